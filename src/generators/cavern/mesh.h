#ifndef GENERATORS_CAVERN_MESH_H
#define GENERATORS_CAVERN_MESH_H

#include "base/arena.h"

#include <mapwright/level.h>

/* Gives a level that has its tile map the pieces, meshes and materials of that map extruded by `depth` metres. Does
 * nothing unless its parts include meshes or colliders. */
bool cavern_extrude(arena *arena, mw_level *level, double depth);

/* Refuses, before it is planned, a map of that many solved tiles whose model cannot fit the call's memory. */
bool cavern_afford_meshes(context *context, uint32_t parts, double tiles);

#endif
