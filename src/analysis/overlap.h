/* Whether meshes cross, lie upon or lie inside one another, and whether one is folded through itself. */
#ifndef ANALYSIS_OVERLAP_H
#define ANALYSIS_OVERLAP_H

#include "geometry/bvh.h"
#include "geometry/triangle.h"

/* What all poses of a mesh have in common. */
typedef struct shape {
    bvh tree;
    size_t point_count;
    const uint64_t *marks;      /* for each point; may be NULL if no test excuses any */
    const float4 *rest;         /* for body_folds: the points as modelled, */
    const uint32_t *components; /* and the connected part that each is in */
} shape;

/* A shape in the world. Points are measured from `origin`, so floats stay exact far from the world's. */
typedef struct body {
    const shape *shape;
    vec3 origin;
    float4 *points;
    box3 bounds; /* in the world */
    box4 *boxes; /* one for each node of the tree, filled in by the first test that needs them */
    bool is_fitted;
} body;

typedef struct overlap_rules {
    contact_tolerance tolerance;
    /* Two triangles may lie on one another if all their points have one of these marks: the faces of a joint. */
    uint64_t excused_a, excused_b;
} overlap_rules;

/* Gives the body room for a shape of this size. */
bool body_allocate(arena *arena, size_t point_count, size_t node_count, body *body);

/* Call when the points have been written. `box` is theirs. */
void body_settle(body *body, const shape *shape, vec3 origin, box4 box);

/* Fills in the boxes, unless that is done. */
void body_fit(body *body);

/* Both give a place near the fault, in the world. */
contact bodies_meet(body *a, body *b, const overlap_rules *rules, vec3 *place);
contact body_folds(body *body, contact_tolerance tolerance, vec3 *place);

/* For bodies that do not meet. The outer one may have a few openings, as a room has doors. */
bool body_encloses(body *outer, const body *inner);

/* The distance to the first triangle along a ray in the world, or INFINITY. `hit` may be NULL. */
double body_ray(body *body, vec3 from, vec3 direction, triangle *hit);
double body_ray_corners(body *body, vec3 from, vec3 direction, corners *hit); /* `hit` is needed */

/* Measured from the body's origin. */
static inline triangle corners_triangle(corners corners, const float4 *points) {
    return (triangle){{float4_to_vec3(points[corners.at[0]]), float4_to_vec3(points[corners.at[1]]),
                       float4_to_vec3(points[corners.at[2]])}};
}

#endif
