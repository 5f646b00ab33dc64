/* level.json: the plan, with the options and assets that it rests on. docs/saved-levels.md gives the format. */
#ifndef GENERATORS_SAVED_LEVEL_H
#define GENERATORS_SAVED_LEVEL_H

#include "generators/generator.h"

bool saved_level_write(output_set *set, const mw_level *model, const char *path);

/* Whether the document claims to be a saved level rather than a recipe. */
bool saved_level_recognise(const document *root);

/* Builds the level of a document read from `path`. Returns NULL on failure. */
level *saved_level_open(context *context, const char *path, const document *root);

#endif
