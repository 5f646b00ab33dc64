/* The files of each level, named by patterns such as "out/{value}/{seed:04}.glb". */
#ifndef SEARCH_BATCH_PATTERNS_H
#define SEARCH_BATCH_PATTERNS_H

#include "search/batch.h"
#include "search/batch/layout.h"

typedef struct batch_patterns {
    text_list paths;
    const char *values[MOST_VARIANTS]; /* what {value} stands for */
    mw_output output;
    bytes tile_sheet; /* if a path is that of a Tiled map */
    level_writer *write_level;
} batch_patterns;

/* Whether the path holds "{NAME}" or "{NAME:04}". */
bool pattern_has(const char *path, const char *name);

/* Puts `number` in the place of those, and `value` (unless NULL) in that of "{value}". NULL on failure. */
const char *pattern_fill_in(arena *arena, const char *pattern, const char *name, uint64_t number,
                            const char *value);

/* Makes any folders that are missing on the way to a file. False if `path` is NULL. */
bool pattern_make_folder(arena *arena, const char *path);

/* Picks the patterns out of the batch's paths, and makes the folders that all of their files share. */
bool patterns_prepare(batch_patterns *patterns, const batch_layout *layout, const mw_batch *batch,
                      level_writer *write_level);

/* Any thread may call it, unless the output has a `write` function. */
bool patterns_write(context *context, const batch_patterns *patterns, const batch_row *row, const level *level);

/* Fails if a file of the set would replace the recipe or one of its assets. */
bool batch_spare_recipe(output_set *set, const mw_recipe *recipe);

#endif
