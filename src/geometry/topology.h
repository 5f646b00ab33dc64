/* How a mesh hangs together, whatever its exporter split for normals and UVs. */
#ifndef GEOMETRY_TOPOLOGY_H
#define GEOMETRY_TOPOLOGY_H

#include "geometry/bvh.h"

typedef struct mesh_edge {
    uint32_t from, to;
} mesh_edge;

typedef struct topology {
    uint32_t *welded;           /* for each vertex, the first one at the same place */
    uint32_t *components;       /* for each vertex, the first one that triangles connect it to */
    LIST(mesh_edge) open_edges; /* between welded vertices: those of one triangle only, wound as it is */
} topology;

/* Vertices within `tolerance` of each other along every axis are at the same place. */
bool topology_find(arena *arena, const vec3 *points, size_t point_count, const corners *triangles,
                   size_t triangle_count, double tolerance, topology *topology);

/* Disjoint sets, each named for its lowest member. `sets` starts as 0, 1, 2, ... */
uint32_t sets_find(uint32_t *sets, uint32_t member);
void sets_join(uint32_t *sets, uint32_t a, uint32_t b);

#endif
