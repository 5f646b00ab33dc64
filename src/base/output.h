/* Writing: a sink takes bytes, and an output set puts all of its files in place together or not at all. */
#ifndef BASE_OUTPUT_H
#define BASE_OUTPUT_H

#include "base/input.h"

#include <mapwright/mapwright.h>

#include <string.h>

/* A failure is recorded in the context and makes later writes do nothing, so check only at the end. */
typedef struct sink sink;

/* Gathers its bytes in the arena. */
sink *sink_in_memory(arena *arena);

/* What a sink in memory holds, followed by a zero byte. False if a write failed. */
bool sink_contents(sink *sink, bytes *contents);

void sink_write(sink *sink, const void *data, size_t size);

/* Not for floating-point conversions, which follow the locale: use number_text. */
void sink_format(sink *sink, const char *format, ...) PRINTF_LIKE(2, 3);

/* Inline, so that the compiler works out the length of a literal. */
static inline void sink_text(sink *sink, const char *text) {
    sink_write(sink, text, strlen(text));
}

bool sink_is_sound(const sink *sink);

typedef struct output_set {
    arena arena;
    mw_output options;
    LIST(sink *) files;
    bytes tile_sheet; /* for Tiled maps, once it is drawn; whoever writes many sets may lend one */
} output_set;

/* `options` may be NULL. Whatever this returns, end with output_set_finish. */
bool output_set_init(output_set *set, context *context, const mw_output *options);

/* A new file of the set. Two of one path are an error. */
sink *output_set_open(output_set *set, const char *path);

/* Whether the set has opened this file, however its path was spelt. */
bool output_set_has(output_set *set, const char *path);

/* Fails if a file of the set would replace one of these. */
bool output_set_spare(output_set *set, const asset_list *assets);

/* Puts the files in place if no error is recorded, and otherwise discards them. Frees the set. */
bool output_set_finish(output_set *set);

#endif
