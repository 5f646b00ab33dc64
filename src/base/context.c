#include "base/context.h"

#include "base/os.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_THREADS = 256 };

static void *default_allocate(void *user, size_t size) {
    (void)user;
    return os_allocate(size);
}

static void default_release(void *user, void *memory, size_t size) {
    (void)user;
    (void)size;
    free(memory);
}

void mw_call_init_sized(mw_call *call, size_t size) {
    const mw_call defaults = {
        .size = size,
        .threads = 1,
        .parts = MW_PART_ALL,
        .max_memory = (uint64_t)8 << 30,
        .max_file_size = (uint64_t)1 << 30,
        .max_pieces = 1000000,
    };
    memset(call, 0, size);
    memcpy(call, &defaults, size < sizeof defaults ? size : sizeof defaults);
}

bool context_take_sized(context *context, void *defaults, size_t size, const void *given, const char *type) {
    if (!given) return true;
    size_t given_size;
    memcpy(&given_size, given, sizeof given_size);
    if (given_size < 2 * sizeof given_size || given_size > 4096)
        return fail(context, MW_ERROR_USAGE, "the %s has no valid size; fill it with %s_init first", type, type);
    memcpy(defaults, given, given_size < size ? given_size : size);
    return true;
}

bool context_init(context *context, const mw_call *call) {
    memset(context, 0, sizeof *context);
    context->root = context;
    mw_call_init(&context->call);
    bool usable = context_take_sized(context, &context->call, sizeof context->call, call, "mw_call");

    mw_allocator *allocator = &context->call.allocator;
    if (!allocator->allocate != !allocator->release)
        usable = fail(context, MW_ERROR_USAGE, "an mw_allocator needs both \"allocate\" and \"release\"");
    if (!allocator->allocate || !allocator->release)
        *allocator = (mw_allocator){default_allocate, default_release, NULL};
    if (context->call.setting_count > 0 && !context->call.settings)
        usable = fail(context, MW_ERROR_USAGE, "the mw_call has a setting_count but no settings");
    if (context->call.threads == 0) context->call.threads = os_processor_count();
    if (context->call.threads > MAX_THREADS) context->call.threads = MAX_THREADS;
    return usable;
}

void context_init_task(context *task, context *parent) {
    memset(task, 0, sizeof *task);
    task->call = parent->call;
    task->call.progress = NULL;
    task->call.warning = NULL;
    task->call.threads = 1;
    task->root = parent->root;
}

mw_status context_finish(const context *context, mw_error *error) {
    if (error) *error = context->error;
    return context->error.status;
}

void context_record(context *context, mw_status status, const char *format, ...) {
    if (context->error.status != MW_OK) return;
    context->error.status = status;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(context->error.message, sizeof context->error.message, format, arguments);
    va_end(arguments);
    text_make_printable(context->error.message);
}

void context_prefix(context *context, const char *format, ...) {
    char text[2 * sizeof context->error.message];
    char *message = context->error.message;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof context->error.message, format, arguments);
    va_end(arguments);
    memcpy(text + strlen(text), message, strlen(message) + 1);
    text[sizeof context->error.message - 1] = '\0';
    memcpy(message, text, strlen(text) + 1);
    text_make_printable(message);
}

void context_clear(context *context) {
    context->error.status = MW_OK;
    context->error.message[0] = '\0';
}

void warn(context *context, const char *format, ...) {
    if (!context->call.warning) return;
    char message[sizeof context->error.message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    text_make_printable(message);
    context->call.warning(context->call.user, message);
}

bool progress(context *context, const char *stage, double done) {
    struct context *root = context->root;
    if (!root->is_cancelled && context->call.progress && !context->call.progress(context->call.user, stage, done))
        root->is_cancelled = true;
    return !root->is_cancelled || fail(context, MW_ERROR_CANCELLED, "cancelled");
}

void *context_allocate(context *context, size_t size) {
    uint64_t limit = context->call.max_memory;
    if (size > limit || atomic_fetch_add(&context->root->held, size) > limit - size) {
        if (size <= limit) atomic_fetch_sub(&context->root->held, size);
        context_record(context, MW_ERROR_LIMIT,
                       "this needs more than the memory limit of %llu MiB; ask for less, or raise max_memory",
                       (unsigned long long)(limit >> 20));
        return NULL;
    }
    void *memory = context->call.allocator.allocate(context->call.allocator.user, size);
    if (!memory) {
        atomic_fetch_sub(&context->root->held, size);
        context_record(context, MW_ERROR_MEMORY, "out of memory: could not allocate %zu bytes", size);
    }
    return memory;
}

void context_release(context *context, void *memory, size_t size) {
    if (!memory) return;
    atomic_fetch_sub(&context->root->held, size);
    context->call.allocator.release(context->call.allocator.user, memory, size);
}
