/* Without Recast no navmesh is ever made, so these only let the rest link. */
#include "analysis/navmesh/recast.h"

#ifndef MAPWRIGHT_HAS_RECAST
#pragma GCC diagnostic ignored "-Wunused-parameter"

bool recast_tile_build(const recast_tile_input *input, recast_tile *tile) {
    return false;
}

void recast_tile_free(recast_tile *tile) {}

recast_counts recast_tile_counts(const uint8_t *data) {
    return (recast_counts){0};
}

recast_mesh *recast_mesh_make(float tile_size, uint32_t most_tiles, uint32_t most_polygons) {
    return NULL;
}

void recast_mesh_free(recast_mesh *mesh) {}

void recast_mesh_add(recast_mesh *mesh, uint8_t *data, size_t size) {}

void recast_mesh_remove(recast_mesh *mesh, int32_t x, int32_t z) {}

void recast_mesh_triangles(const recast_mesh *mesh, int32_t x, int32_t z, uint32_t first, float *positions,
                           uint32_t *indices) {}

recast_polygon recast_mesh_nearest(const recast_mesh *mesh, const float point[3], float reach, float nearest[3]) {
    return 0;
}

int32_t recast_mesh_gate(const recast_mesh *mesh, recast_polygon polygon) {
    return -1;
}

bool recast_mesh_next_portal(const recast_mesh *mesh, recast_polygon polygon, uint32_t *cursor,
                             recast_portal *portal) {
    return false;
}

size_t recast_mesh_straighten(const recast_mesh *mesh, const float from[3], const float to[3],
                              const recast_polygon *polygons, size_t count, float *points) {
    return 0;
}
#endif
