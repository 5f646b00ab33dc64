#include "request.h"

#include "system.h"
#include "words.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool request_init(request *request, int argument_count, const char *program) {
    mw_output output;
    mw_output_init(&output);
    *request = (struct request){.program = program,
                                .seed = 1,
                                .budget = UINT64_MAX,
                                .view = output.view,
                                .picture_size = output.picture_size};
    request->serving =
        (serving){.address = "127.0.0.1", .port = 8080, .queue = 64, .max_body = 8 << 20, .max_seconds = 60};
    mw_call_init(&request->call);

    size_t room = (size_t)argument_count + 1;
    const char **words = calloc(9 * room, sizeof *words);
    if (!words) return fail(request, MW_ERROR_MEMORY, "out of memory");
    request->operands.items = words;
    request->outputs.items = words + room;
    request->settings.items = words + 2 * room;
    request->edits.items = words + 3 * room;
    request->phrases.items = words + 4 * room;
    request->sweeps.items = words + 5 * room;
    request->serving.hosts.items = words + 8 * room;
    request->good.items = words + 6 * room;
    request->bad.items = words + 7 * room;
    return true;
}

void request_free(request *request) {
    for (size_t i = 0; i < request->phrases.count; i++) free((char *)request->phrases.items[i]);
    free(request->operands.items);
}

void request_prepare_call(request *request) {
    mw_call *call = &request->call;
    call->settings = request->settings.items;
    call->setting_count = request->settings.count;
    call->threads = (uint32_t)request->threads;
    call->accept_changed_assets = request->accept_changed_assets;
}

void request_record(request *request, mw_status status, const char *format, ...) {
    request->error.status = status;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(request->error.message, sizeof request->error.message, format, arguments);
    va_end(arguments);
}

void request_explain(request *request, const char *format, ...) {
    size_t length = strlen(request->error.message);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(request->error.message + length, sizeof request->error.message - length, format, arguments);
    va_end(arguments);
}

bool request_may_continue(request *request) {
    return !system_stop_signal() || fail(request, MW_ERROR_CANCELLED, "cancelled");
}

bool request_check_output(request *request, const char *path, const char *recipe) {
    if (recipe && system_is_same_file(path, recipe))
        return fail(request, MW_ERROR_USAGE, "%s: is the recipe, which would be lost; give -o another name", path);
    if (system_entry(path) == ENTRY_FOLDER)
        return fail(request, MW_ERROR_IO, "%s: is a folder; give -o the name of a file", path);

    char folder[PATH_SIZE];
    int length = (int)(word_file_name(path) - path);
    (void)snprintf(folder, sizeof folder, "%.*s", length, path);
    if (length > 0 && system_entry(folder) != ENTRY_FOLDER)
        return fail(request, MW_ERROR_IO, "%s: cannot be written: there is no folder %s; make it first", path,
                    folder);
    return true;
}

bool request_check_outputs(request *request, const char *recipe) {
    for (size_t i = 0; i < request->outputs.count; i++)
        TRY(request_check_output(request, request->outputs.items[i], recipe));
    return true;
}

mw_output request_output(const request *request) {
    mw_output output;
    mw_output_init(&output);
    output.view = (mw_view)request->view;
    output.overlays = (uint32_t)request->overlays;
    output.picture_size = (uint32_t)request->picture_size;
    output.instancing = request->instancing;
    output.engine = request->engine;
    return output;
}

void request_print_outputs(const request *request) {
    for (size_t i = 0; i < request->outputs.count; i++) {
        const char *path = request->outputs.items[i];
        printf("Wrote %s (%s)\n", path, amount_of_bytes(system_file_size(path)).text);
    }
}
