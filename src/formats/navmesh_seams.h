/* The tiles of a navmesh are triangulated each by itself, and Detour links their edges by overlap. Godot joins two
 * triangles only where they have the same two corners. */
#ifndef FORMATS_NAVMESH_SEAMS_H
#define FORMATS_NAVMESH_SEAMS_H

#include "base/arena.h"

#include <mapwright/level.h>

/* Gives `surface` new indices, by which the triangles on both sides of a border between tiles share their corners.
 */
bool navmesh_close_seams(arena *arena, const mw_navmesh *navmesh, mw_primitive *surface);

#endif
