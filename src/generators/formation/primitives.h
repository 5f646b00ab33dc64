/* The models that need no file. Each is closed, centred, and fills a cube of one metre as far as its form allows.
 */
#ifndef FORMATION_PRIMITIVES_H
#define FORMATION_PRIMITIVES_H

#include "base/arena.h"

#include <mapwright/level.h>

enum { PRIMITIVE_COUNT = 9, PRIMITIVE_CUBE = 0 };

/* The mesh has the primitive's name and no material. */
bool primitive_make(arena *arena, size_t index, mw_mesh *mesh);

#endif
