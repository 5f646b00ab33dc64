/* An input is a request: "METHOD TARGET", lines of headers, an empty line and a body. No socket is opened. */
#include "fuzz/fuzz.h"

#ifdef MAPWRIGHT_HAS_CIVETWEB

#include "server/service.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_HEADERS = 8 };

typedef struct request {
    char *headers[MOST_HEADERS];
    size_t header_count;
    const char *body;
    size_t left;
} request;

static const char *header_of(void *user, const char *name) {
    const request *request = user;
    size_t length = strlen(name);
    for (size_t i = 0; i < request->header_count; i++)
        if (strncasecmp(request->headers[i], name, length) == 0 && request->headers[i][length] == ':')
            return request->headers[i] + length + 1;
    return strcmp(name, "Host") == 0 ? "localhost" : NULL;
}

static int read_body(void *user, char *data, size_t size) {
    request *request = user;
    size_t count = request->left < size ? request->left : size;
    memcpy(data, request->body, count);
    request->body += count, request->left -= count;
    return (int)count;
}

static char *cut_at(char *text, char letter) {
    char *found = strchr(text, letter);
    if (found) *found++ = '\0';
    return found;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

/* Each request has a new folder, as it may write there. */
static int answer(exchange *exchange) {
    char folder[] = BUILD_FOLDER "/fuzz-service-XXXXXX", path[sizeof folder + 16];
    if (!mkdtemp(folder)) abort();
    (void)snprintf(path, sizeof path, "%s/cave.yaml", folder);
    FILE *file = fopen(path, "w");
    if (!file || fputs("{generator: cavern, rooms: [2, 1], room_size: 8, hazards: []}", file) < 0 || fclose(file))
        abort();
    server_options options = {.folder = folder,
                              .program = "",
                              .address = "127.0.0.1",
                              .workers = 1,
                              .max_body = 1 << 16,
                              .max_seconds = FUZZ_MILLISECONDS / 1e3};
    mw_call_init(&options.call);
    options.call.max_memory = 48 << 20, options.call.max_pieces = 2000;
    service service;
    mw_error error;
    if (!service_open(&service, &options, &error)) abort();
    service_answer(&service, exchange);
    buffer_free(&exchange->reply);
    service_close(&service);
    if (nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) != 0) abort();
    return exchange->status;
}

bool fuzz_service(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    if (!text) return false;
    if (size > 0) memcpy(text, data, size);
    request request = {.body = ""};
    char *line = cut_at(text, '\n'), *target = cut_at(text, ' ');
    for (; line && *line != '\n' && request.header_count < MOST_HEADERS; line = cut_at(line, '\n'))
        request.headers[request.header_count++] = line;
    if (line && *line == '\n') request.body = line + 1, request.left = size - (size_t)(line + 1 - text);
    exchange exchange = {
        .method = text, .target = target ? target : "/", .query = target ? cut_at(target, '?') : NULL};
    exchange.transport = (transport){.header = header_of, .read = read_body, .user = &request};
    int status = answer(&exchange);
    if (status < 200 || status > 599) abort();
    free(text);
    return status < 300;
}

#endif
