/* The navmesh of a module level: a solid for each piece, an obstacle for each prop, and a gate for each lock. */
#ifndef MODULES_WALKABLE_H
#define MODULES_WALKABLE_H

#include "analysis/navmesh/navmesh.h"
#include "generators/modules/plan.h"

/* Refuses a navmesh that cannot be built. Needs the kit's footings. */
bool walkable_validate(context *context, const kit *kit);

static inline bool walkable_is_wanted(const level *level, const kit *kit) {
    return kit->options->navmesh.source && level->model.parts & MW_PART_NAVMESH;
}

/* Gives the level its navmesh, and fills in the piece that shows it. `mesh` is number `mesh_index` of the level. */
bool walkable_build(level *level, arena *scratch, mw_piece *piece, mw_mesh *mesh, int32_t mesh_index);

#endif
