/* glTF asks an importer to shade triangles without normals flat. Godot 3 leaves them unlit instead. */
#ifndef FORMATS_FLAT_NORMALS_H
#define FORMATS_FLAT_NORMALS_H

#include "base/hash.h"

#include <mapwright/level.h>

/* Remembers what it has made, so that the poses of a model still share their attributes. Start from zeros. */
typedef struct flattener {
    table known;
    LIST(struct spread_array) arrays;
} flattener;

/* The mesh, or a copy in which each triangle without normals has its own vertices and theirs. NULL on failure. */
const mw_mesh *flat_normals_add(arena *arena, flattener *flattener, const mw_mesh *mesh);

#endif
