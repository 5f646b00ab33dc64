#include "commands.h"

#ifdef MAPWRIGHT_HAS_CIVETWEB

#include "server/server.h"
#include "system.h"

#include <stdlib.h>
#include <string.h>

static void print_address(const server_options *options, unsigned port) {
    const char *address = options->address;
    if (strcmp(address, "0.0.0.0") == 0) address = "127.0.0.1";
    if (strcmp(address, "::") == 0) address = "::1";
    bool is_six = strchr(address, ':');
    printf("Serving at http://%s%s%s:%u/%s%s\n", is_six ? "[" : "", address, is_six ? "]" : "", port,
           options->token ? "#token=" : "", options->token ? options->token : "");
    printf("Open that in a browser to work on the recipes in %s. Ctrl-C stops the server.\n", options->folder);
    (void)fflush(stdout);
}

bool run_serve(request *request) {
    const serving *serving = &request->serving;
    const char *token = serving->token ? serving->token : getenv("MAPWRIGHT_TOKEN");
    server_options options = {.folder = request->operands.items[0],
                              .program = request->program,
                              .address =
                                  strcmp(serving->address, "localhost") == 0 ? "127.0.0.1" : serving->address,
                              .port = (uint16_t)serving->port,
                              .token = token && *token ? token : NULL,
                              .hosts = serving->hosts.items,
                              .host_count = serving->hosts.count,
                              .workers = (uint32_t)serving->workers,
                              .queue = (uint32_t)serving->queue,
                              .max_body = serving->max_body,
                              .max_seconds = (double)serving->max_seconds,
                              .call = request->call};
    system_keep_freed_memory();
    system_share_freed_memory();
    server *server = server_start(&options, &request->error);
    TRY(server);
    print_address(&options, server_port(server));
    system_await_stop_signal();
    server_stop(server);
    return true;
}

#else

bool run_serve(request *request) {
    return fail(request, MW_ERROR_INPUT, "this build cannot serve; install libcivetweb-dev and build again");
}

#endif
