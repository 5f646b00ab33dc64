/* level.json: the plan, with the options and assets that it rests on. docs/saved-levels.md gives the format. */
#ifndef GENERATORS_SAVED_LEVEL_H
#define GENERATORS_SAVED_LEVEL_H

#include "generators/generator.h"

bool saved_level_write(output_set *set, const mw_level *model, const char *path);

/* Whether the document claims to be a saved level rather than a recipe. */
bool saved_level_recognise(const document *root);

/* Builds the level of a document read from `path`. Returns NULL on failure. */
level *saved_level_open(context *context, const char *path, const document *root);

/* Whether the two documents, if they lie in one folder, rest on the same recipe. */
bool saved_levels_share_recipe(const document *root, const document *other);

/* As saved_level_open, with the recipe of a level that shares it. Preparing a kit costs far more than building. */
level *saved_level_open_with(context *context, const char *path, const document *root, const mw_recipe *recipe);

#endif
