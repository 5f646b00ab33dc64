/* Many seeds of one recipe, across threads, with results in seed order. The parts are in batch/. */
#ifndef SEARCH_BATCH_H
#define SEARCH_BATCH_H

#include "generators/generator.h"

/* Writes a level to each path, in the format that its extension names. */
typedef bool level_writer(output_set *set, const mw_level *level, const char *const *paths, size_t path_count);

/* Whether the path is a pattern for the file of each level, and not that of a table or a page. */
bool batch_path_is_pattern(const char *path);

bool batch_run(context *context, const mw_recipe *recipe, const mw_batch *batch, level_writer *write_level);

/* `recipe` may be NULL. */
bool batch_merge(context *context, const char *const *tables, size_t table_count, const mw_recipe *recipe,
                 const mw_batch *batch);

#endif
