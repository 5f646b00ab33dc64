/* A tree of boxes over triangles. Its shape is built once; its boxes are fitted again to each pose. */
#ifndef GEOMETRY_BVH_H
#define GEOMETRY_BVH_H

#include "base/arena.h"
#include "geometry/float4.h"

enum { BVH_LEAF_SIZE = 4, BVH_MAX_DEPTH = 32 };

typedef struct corners {
    uint32_t at[3];
} corners;

/* A branch's first child follows it. */
typedef struct bvh_node {
    uint32_t first; /* a leaf's first triangle, or a branch's second child */
    uint32_t count; /* 0 for a branch */
} bvh_node;

typedef struct bvh {
    const corners *triangles;
    size_t triangle_count;
    bvh_node *nodes;
    size_t node_count; /* 0 if there are no triangles */
} bvh;

/* Reorders the triangles, and keeps pointing at them. */
bool bvh_build(arena *arena, corners *triangles, size_t count, const float4 *points, bvh *tree);

/* Writes a box for each node. */
void bvh_refit(const bvh *tree, const float4 *points, box4 *boxes);

static inline box4 corners_box(corners triangle, const float4 *points) {
    box4 box = {points[triangle.at[0]], points[triangle.at[0]]};
    return box4_with(box4_with(box, points[triangle.at[1]]), points[triangle.at[2]]);
}

/* Twice the area long. */
static inline float4 corners_normal(corners triangle, const float4 *points) {
    float4 first = points[triangle.at[0]];
    return float4_cross(float4_subtract(points[triangle.at[1]], first),
                        float4_subtract(points[triangle.at[2]], first));
}

#endif
