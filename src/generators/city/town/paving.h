/* The outline of everything that is paved, worked out from the lanes. Meshes, lots and earthworks all rest on it.
 * All heights are the carriageway's. */
#ifndef CITY_TOWN_PAVING_H
#define CITY_TOWN_PAVING_H

#include "generators/city/town/footprint.h"

#include <mapwright/roads.h>

#define KERB_WIDTH 0.25

/* A cross-section of a street. Between two of them it is straight. */
typedef struct station {
    vec3 at, right;
    double along;
    mw_structure structure; /* up to the next */
} station;

/* Index 0 is the left side, and offsets are to the right. */
typedef struct paved_street {
    const station *stations;
    uint32_t count;
    double kerbs[2], edges[2]; /* of the carriageway, and of all */
    double length;
    bool is_ring; /* a part of a roundabout */
} paved_street;

/* A cross-section of a sidewalk. From one to the next, the carriageway is on the left. */
typedef struct margin {
    vec3 kerb, edge;
    bool ends_corner; /* the mouth of an arm follows, and no sidewalk */
} margin;

/* It is level, and its margins run all round it. */
typedef struct paved_junction {
    vec3 centre;
    const margin *margins;
    uint32_t count;
    const vec3 *triangles; /* three corners each, which fill the kerbs */
    uint32_t triangle_count;
    mw_structure structure;
} paved_junction;

/* What a roundabout encloses. */
typedef struct island {
    vec3 centre;
    double radius;
    mw_structure structure;
} island;

typedef struct paving {
    const mw_road_network *roads;
    paved_street *streets;
    paved_junction *junctions;
    LIST(island) islands;
    box3 bounds;
} paving;

bool paving_make(arena *arena, const mw_road_network *roads, paving *paving);

/* The cross-section at a distance along the street, which goes straight on beyond its ends. */
station street_at(const paved_street *street, double along);

static inline vec3 station_point(const station *station, double offset) {
    return vec3_add_scaled(station->at, station->right, offset);
}

static inline vec3 station_forward(const station *station) {
    return (vec3){station->right.z, 0, -station->right.x};
}

/* Is given convex patches that cover all that is paved and the islands, counter-clockwise from above. */
typedef bool patch_function(void *user, const footprint *patch, mw_structure structure);
bool paving_visit(const paving *paving, patch_function *function, void *user);

/* Adds shapes that cover the same. */
bool paving_occupy(const paving *paving, footprint_set *set);

#endif
