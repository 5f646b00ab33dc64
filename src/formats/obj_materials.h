/* The .mtl file of an OBJ, and its textures. */
#ifndef FORMATS_OBJ_MATERIALS_H
#define FORMATS_OBJ_MATERIALS_H

#include "base/output.h"

/* Turns a name into one word, in place: OBJ has no quoting. */
void obj_make_word(char *name);

/* `names[1 + N]` becomes the unique name of material N, and `names[0]` that for primitives without one. */
bool obj_write_materials(output_set *set, const mw_level *level, const char *path, const char **names);

#endif
