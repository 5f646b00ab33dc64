/* Builds a set of tiles from a scene, across threads. */
#ifndef NAVMESH_TILES_H
#define NAVMESH_TILES_H

#include "analysis/navmesh/navmesh.h"

typedef struct tile_job {
    int32_t x, z;
    LIST(uint32_t) members; /* what is near it: numbered through the scene's solids, obstacles and gates */
    recast_tile result;
} tile_job;

typedef struct tile_batch {
    arena *arena;
    const navmesh_scene *scene;
    LIST(tile_job) jobs;
    table job_at;
} tile_batch;

static inline uint64_t tile_key(int32_t x, int32_t z) {
    return (uint64_t)(uint32_t)x << 32 | (uint32_t)z;
}

/* Each adds jobs: for the tiles that hold any floor, or for those that a change within the box affects. */
bool tile_batch_add_floors(tile_batch *batch);
bool tile_batch_add_change(tile_batch *batch, box3 box);

/* Whatever this returns, end with tile_batch_release. */
bool tile_batch_run(tile_batch *batch);
void tile_batch_release(tile_batch *batch);

#endif
