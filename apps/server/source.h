/* How a request names a level, and how it wants it written. Nothing here touches the disk. */
#ifndef SERVER_SOURCE_H
#define SERVER_SOURCE_H

#include "fields.h"

#define SOURCE_MEMBERS "recipe text level seed set chunk steps channel"
#define OUTPUT_MEMBERS "format name view size overlay instancing colliders engine zip"

enum { MOST_STEPS = 1000, MOST_EDITS = 1000, MOST_SETTINGS = 1000 };

/* It points into the JSON. */
typedef struct source {
    const char *recipe, *level; /* paths; exactly one is set */
    const char *text;           /* in the place of the recipe's file, or NULL */
    uint64_t seed;
    int32_t chunk[2];
    json_t *set, *steps; /* or NULL */
    const char *channel; /* or NULL */
} source;

typedef struct step {
    json_t *edits; /* texts; at least one */
    uint64_t seed;
} step;

typedef struct output {
    char path[128]; /* NAME.FORMAT */
    mw_output options;
    uint32_t parts; /* that the command would ask for */
    bool is_zipped;
} output;

bool source_parse(fields fields, source *source);

/* Cannot fail for a source that has been parsed. */
bool source_step(exchange *exchange, const source *source, size_t index, step *step);

/* Adds "KEY=VALUE" for each setting, with a zero byte after each. */
bool source_write_settings(const source *source, buffer *settings);

bool output_parse(fields fields, output *output);

#endif
