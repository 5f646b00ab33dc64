/* Planning the streets. A method drafts more than may fit, and the later stages pick from the draft and furnish it.
 */
#ifndef CITY_ROADS_DRAFT_H
#define CITY_ROADS_DRAFT_H

#include "generators/city/city.h"

typedef struct drafter {
    arena *scratch;
    const city *city;
    const mw_height_field *ground; /* NULL on a plain */
    uint64_t seed;
    road_graph graph; /* of two edges that conflict, the earlier is built */
} drafter;

/* The methods. Each fills the empty graph, with straight edges at height 0. */
bool patterns_draft(drafter *drafter);

/* Adds the nodes of a full grid, row after row. */
bool draft_grid_nodes(drafter *drafter, uint32_t columns, uint32_t rows, vec3 origin);

#endif
