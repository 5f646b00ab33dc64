/* A mesh made ready for questions of distance, at any place and scale. */
#ifndef FORMATION_HULL_H
#define FORMATION_HULL_H

#include "analysis/probe.h"
#include "level/level.h"

typedef struct hull {
    shape shape;
    const box4 *boxes; /* at rest, for each node of the tree */
    box3 box;
} hull;

bool hull_make(arena *arena, const mw_mesh *mesh, hull *hull);

/* A hull in the world. Its scale is positive. */
typedef struct placed_hull {
    const hull *hull;
    affine placement;
    vec3 scale;
} placed_hull;

static inline placed_hull hull_place(const hull *hull, mw_transform transform) {
    return (placed_hull){hull, transform_to_affine(&transform), vec3_from_doubles(transform.scale)};
}

/* The upright box round its own box. */
box3 hull_bounds(const placed_hull *placed);
turned_box hull_turned_box(const placed_hull *placed);

/* From a segment to the nearest triangle, or `limit` if none is nearer than that. */
double hull_distance(const placed_hull *placed, vec3 from, vec3 to, double limit);

/* Whether the point is in the solid that the surface closes. */
bool hull_holds(const placed_hull *placed, vec3 point);

/* Room for testing a pair, which grows as need be. Start with all but the arena zero. */
typedef struct hull_bench {
    arena *arena;
    body bodies[2];
    size_t point_room, node_room;
} hull_bench;

/* Whether they cross, or one is inside the other. Touching is neither. Returns false only if memory runs out. */
bool hulls_intersect(hull_bench *bench, const placed_hull *a, const placed_hull *b, bool *do_intersect);

#endif
