/* The mapwright command. It uses nothing of the library but what include/mapwright/ promises. */
#include "commands.h"
#include "console.h"
#include "system.h"

#include <errno.h>
#include <string.h>

enum { EXIT_DONE = 0, EXIT_UNMET = 1, EXIT_ERROR = 2 };

/* The library's messages name the fields of mw_call, such as max_memory; here they are flags. */
static void name_flags_in(const char *message, const command *command) {
    for (const flag *const *flag = command->flags; *flag; flag++) {
        char field[64];
        (void)snprintf(field, sizeof field, "%s", (*flag)->name);
        for (char *dash = strchr(field, '-'); dash; dash = strchr(dash, '-')) *dash = '_';
        if (strchr(field, '_') && strstr(message, field))
            fprintf(stderr, "The flag for %s is --%s.\n", field, (*flag)->name);
    }
}

static int report_failure(const request *request) {
    const mw_error *error = &request->error;
    const command *command = request->command;
    if (error->status == MW_ERROR_CANCELLED) {
        fputs(request->has_written ? "Cancelled; the levels written so far are whole.\n"
                                   : "Cancelled; no file was changed.\n",
              stderr);
        return EXIT_ERROR;
    }
    fprintf(stderr, "%s\n", error->message);
    if (command) name_flags_in(error->message, command);
    if (error->status == MW_ERROR_USAGE)
        fprintf(stderr, "See \"mapwright %s%s--help\".\n", command ? command->name : "", command ? " " : "");
    return error->status == MW_ERROR_RULES || error->status == MW_ERROR_CHECK ? EXIT_UNMET : EXIT_ERROR;
}

static bool run(request *request, console *console) {
    if (request->help) {
        help_print_command(request->command);
        return true;
    }
    request_prepare_call(request);
    console_attach(console, &request->call, request->quiet);
    bool is_done = request->command->run(request);
    console_clear(&request->call);
    return is_done;
}

int main(int count, char **words) {
    system_start();
    if (count < 2) {
        help_print_overview(stderr);
        return EXIT_ERROR;
    }
    request request;
    console console;
    bool is_done = request_init(&request, count, words[0]) && arguments_parse(&request, count - 1, words + 1) &&
                   run(&request, &console);

    /* Results come before the error that sums them up, also where both streams go to one file. */
    bool is_printed = fflush(stdout) == 0 && !ferror(stdout);
    is_printed = is_printed || errno == EPIPE; /* a reader such as `head` has all that it wants */
    if (!is_printed)
        fprintf(stderr, "standard output cannot be written: %s; check where it leads\n", strerror(errno));
    int code = is_done ? EXIT_DONE : report_failure(&request);
    request_free(&request);
    system_obey_stop_signal();
    return is_printed ? code : EXIT_ERROR;
}
