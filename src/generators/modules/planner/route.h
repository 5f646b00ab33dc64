/* Grows a single way, piece by piece: the main path, or a way to a piece that is already placed. */
#ifndef MODULES_PLANNER_ROUTE_H
#define MODULES_PLANNER_ROUTE_H

#include "generators/modules/planner/site.h"

typedef enum route_length {
    ROUTE_SHORT,    /* no longer than it needs to be */
    ROUTE_BY_DEPTH, /* it ends as the last piece of the kit's main path */
    ROUTE_BY_COUNT  /* it uses up the count */
} route_length;

/* From the node `*last` to the node `to`, or to a new goal if that is -1. `*last` becomes the node that it ends in.
 */
block route_grow(site *site, uint32_t *last, int32_t to, route_length length);

#endif
