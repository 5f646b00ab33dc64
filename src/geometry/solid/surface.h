/* A triangle mesh that knows its neighbours and can be changed in place.
 *
 * Side 3t + k of triangle t runs from its corner k to the next corner. Its twin runs the other way along the
 * neighbouring triangle. */
#ifndef GEOMETRY_SOLID_SURFACE_H
#define GEOMETRY_SOLID_SURFACE_H

#include "geometry/solid.h"

#define NO_INDEX UINT32_MAX

typedef LIST(uint32_t) index_list;

typedef struct surface {
    arena *arena;
    LIST(vec3) positions;
    index_list starts; /* each side's first vertex; NO_INDEX once its triangle is removed */
    index_list twins;  /* NO_INDEX unless exactly two triangles meet there, running opposite ways */
    index_list tags;   /* the user's own number for each side, which flips and splits carry along */
    index_list paints;
    index_list leaving; /* for each vertex, a side that starts there, or NO_INDEX */
    index_list marks;   /* one a vertex, for surface_can_collapse */
    uint32_t mark;
} surface;

static inline uint32_t side_next(uint32_t side) {
    return side % 3 == 2 ? side - 2 : side + 1;
}

static inline uint32_t side_previous(uint32_t side) {
    return side % 3 == 0 ? side + 2 : side - 1;
}

static inline uint32_t surface_start(const surface *surface, uint32_t side) {
    return surface->starts.items[side];
}

static inline uint32_t surface_end(const surface *surface, uint32_t side) {
    return surface->starts.items[side_next(side)];
}

/* The corner that faces the side. */
static inline uint32_t surface_apex(const surface *surface, uint32_t side) {
    return surface->starts.items[side_previous(side)];
}

/* Where the side starts. */
static inline vec3 surface_point(const surface *surface, uint32_t side) {
    return surface->positions.items[surface->starts.items[side]];
}

static inline vec3 surface_along(const surface *surface, uint32_t side) {
    return vec3_subtract(surface_point(surface, side_next(side)), surface_point(surface, side));
}

/* Of the side's triangle, twice its area long. */
static inline vec3 surface_normal(const surface *surface, uint32_t side) {
    return vec3_cross(surface_along(surface, side), surface_along(surface, side_next(side)));
}

/* The next side that leaves the same vertex, counter-clockwise. */
static inline uint32_t surface_turn(const surface *surface, uint32_t side) {
    return surface->twins.items[side_previous(side)];
}

static inline void surface_link(surface *surface, uint32_t side, uint32_t twin) {
    if (side != NO_INDEX) surface->twins.items[side] = twin;
    if (twin != NO_INDEX) surface->twins.items[twin] = side;
}

/* For each side, its twin and the first side between the same two vertices. `firsts` may be NULL. */
bool sides_match(context *context, const solid *solid, uint32_t *twins, uint32_t *firsts);

/* For each vertex, whether its triangles form one closed fan. */
bool vertices_find_inner(context *context, const solid *solid, const uint32_t *twins, bool *is_inner);

/* Numbers the connected surfaces in the order of their first vertices. `parts` has one entry a vertex, which is
 * NO_INDEX if no triangle uses it. */
size_t vertices_find_parts(const solid *solid, uint32_t *parts);

bool surface_make(arena *arena, const solid *solid, surface *surface);

/* Leaves out removed triangles and unused vertices. */
bool surface_to_solid(arena *arena, const surface *surface, solid *result);

/* Whether the mesh stays a manifold if the side's ends, both inner vertices, become one: the link condition. */
bool surface_can_collapse(surface *surface, uint32_t side);

/* The rest is for vertices that are inner. */

/* Removes the side's start and its two triangles. Returns a side that leaves its end. */
uint32_t surface_collapse(surface *surface, uint32_t side);

void surface_remove_triangle(surface *surface, uint32_t side);

/* The new vertex is the last. */
bool surface_add_vertex(surface *surface, vec3 position);

/* NO_INDEX if there is none. */
uint32_t surface_find_side(const surface *surface, uint32_t from, uint32_t to);

/* Turns the edge to join the two apexes. The side then ends at the apex that it had. */
void surface_flip(surface *surface, uint32_t side);

/* Makes three triangles of the side's one. The side keeps its ends, so flipping it next splits its edge instead. */
bool surface_split(surface *surface, uint32_t side, uint32_t vertex);

/* Whether a flip would make the two triangles plumper: the Delaunay condition. */
bool surface_wants_flip(const surface *surface, uint32_t side);

#endif
