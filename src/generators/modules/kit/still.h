/* A model that is never posed, such as a prop or a tree, baked once at rest. Any generator may use this. */
#ifndef MODULES_STILL_H
#define MODULES_STILL_H

#include "generators/generator.h"

struct piece;

/* Puts a model that models_load gave into the recipe, as a zeroed piece with no sockets, which may be NULL if it is
 * not wanted. The meshes are what is drawn, named for the file's stem, and a collider that may have no primitives.
 * Errors are placed at `source`. */
bool still_bake(mw_recipe *recipe, const document *source, const model *model, double scale, struct piece *piece,
                mw_mesh meshes[2]);

/* Appends those that the parts need to `list`, which has room for both, and gives a piece's mesh and collider. */
void still_list(const mw_mesh meshes[2], uint32_t parts, mw_mesh *list, size_t *count, int32_t indices[2]);

#endif
