#include "base/output.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"

#include <stdarg.h>
#include <string.h>

enum { BUFFER_SIZE = 64 << 10 };

struct sink {
    arena *arena;
    LIST(uint8_t) buffer;
    const mw_output *options; /* NULL for a sink in memory */
    const char *path, *identity, *temporary;
    FILE *file; /* NULL if the caller's function takes the bytes */
};

void mw_output_init_sized(mw_output *output, size_t size) {
    const mw_output defaults = {.size = size, .view = MW_VIEW_TOP, .picture_size = 1600};
    memset(output, 0, size);
    memcpy(output, &defaults, size < sizeof defaults ? size : sizeof defaults);
}

sink *sink_in_memory(arena *arena) {
    sink *sink = arena_allocate(arena, 1, sizeof *sink);
    if (sink) sink->arena = arena;
    return sink;
}

bool sink_is_sound(const sink *sink) {
    return sink->arena->context->error.status == MW_OK;
}

bool sink_contents(sink *sink, bytes *contents) {
    TRY(sink_is_sound(sink) && LIST_PUSH(sink->arena, sink->buffer, 0));
    *contents = (bytes){sink->buffer.items, --sink->buffer.count};
    return true;
}

static void report_failure(sink *sink, const char *reason) {
    context_record(sink->arena->context, MW_ERROR_IO,
                   "%s: cannot be written: %s; check the folder, its permissions and its free space", sink->path,
                   reason);
}

static void deliver(sink *sink, const void *data, size_t size) {
    if (size == 0 || !sink_is_sound(sink)) return;
    if (sink->file) {
        if (fwrite(data, 1, size, sink->file) != size) report_failure(sink, os_reason());
    } else if (!sink->options->write(sink->options->user, sink->path, data, size)) {
        context_record(sink->arena->context, MW_ERROR_IO, "%s: the write function failed", sink->path);
    }
}

static void flush(sink *sink) {
    deliver(sink, sink->buffer.items, sink->buffer.count);
    sink->buffer.count = 0;
}

void sink_write(sink *sink, const void *data, size_t size) {
    if (size == 0) return;
    if (size > sink->buffer.capacity - sink->buffer.count) {
        if (sink->options) flush(sink);
        if (sink->options && size > BUFFER_SIZE) {
            deliver(sink, data, size);
            return;
        }
        if (!sink_is_sound(sink) || !LIST_RESERVE(sink->arena, sink->buffer, sink->buffer.count + size)) return;
    }
    memcpy(sink->buffer.items + sink->buffer.count, data, size);
    sink->buffer.count += size;
}

void sink_format(sink *sink, const char *format, ...) {
    char start[512], *text = start;
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(start, sizeof start, format, arguments);
    va_end(arguments);
    if (length >= sizeof start) {
        if (!ALLOCATE_RAW(sink->arena, text, length + 1)) return;
        va_start(arguments, format);
        (void)vsnprintf(text, length + 1, format, arguments);
        va_end(arguments);
    }
    sink_write(sink, text, length);
}

bool output_set_init(output_set *set, context *context, const mw_output *options) {
    *set = (output_set){.arena = arena_make(context)};
    mw_output_init(&set->options);
    TRY(context_take_sized(context, &set->options, sizeof set->options, options, "mw_output"));
    return set->options.engine <= MW_ENGINE_UNREAL ||
           fail(context, MW_ERROR_USAGE, "mw_output.engine is %llu, which is no mw_engine of this release",
                (unsigned long long)set->options.engine);
}

static const char *identity_of(output_set *set, const char *path) {
    return set->options.write ? path : os_absolute_path(&set->arena, path);
}

static bool has_identity(const output_set *set, const char *identity) {
    for (size_t i = 0; i < set->files.count; i++)
        if (strcmp(set->files.items[i]->identity, identity) == 0) return true;
    return false;
}

bool output_set_has(output_set *set, const char *path) {
    const char *identity = identity_of(set, path);
    return identity && has_identity(set, identity);
}

sink *output_set_open(output_set *set, const char *path) {
    arena *arena = &set->arena;
    sink *sink = sink_in_memory(arena);
    if (!sink || !LIST_RESERVE(arena, sink->buffer, BUFFER_SIZE)) return NULL;
    sink->options = &set->options;
    sink->path = text_copy(arena, path);
    sink->identity = sink->path ? identity_of(set, sink->path) : NULL;
    if (!sink->identity) return NULL;
    if (has_identity(set, sink->identity)) {
        context_record(arena->context, MW_ERROR_USAGE, "%s: would be written twice; give each output its own name",
                       path);
        return NULL;
    }
    if (!LIST_PUSH(arena, set->files, sink)) return NULL;
    if (set->options.write) return sink;

    const char *temporary = NULL;
    sink->file = os_create_beside(arena, path, &temporary);
    if (!sink->file) {
        report_failure(sink, os_reason());
        return NULL;
    }
    sink->temporary = temporary;
    return sink;
}

bool output_set_spare(output_set *set, const asset_list *assets) {
    for (size_t i = 0; !set->options.write && i < assets->files.count; i++) {
        const char *identity = os_absolute_path(&set->arena, assets->files.items[i].path);
        TRY(identity);
        for (size_t k = 0; k < set->files.count; k++)
            if (strcmp(set->files.items[k]->identity, identity) == 0)
                return fail(set->arena.context, MW_ERROR_USAGE,
                            "%s: is an asset of this level, which would be lost; give the output another name",
                            set->files.items[k]->path);
    }
    return true;
}

bool output_set_finish(output_set *set) {
    const context *context = set->arena.context;
    for (size_t i = 0; i < set->files.count; i++) {
        sink *sink = set->files.items[i];
        flush(sink);
        if (sink->file && !os_close_written(sink->file)) report_failure(sink, os_reason());
    }
    for (size_t i = 0; i < set->files.count; i++) {
        sink *sink = set->files.items[i];
        if (!sink->temporary) continue;
        if (sink_is_sound(sink) && !os_replace(sink->temporary, sink->path)) report_failure(sink, os_reason());
        if (!sink_is_sound(sink)) os_remove(sink->temporary);
    }
    arena_free(&set->arena);
    return context->error.status == MW_OK;
}
