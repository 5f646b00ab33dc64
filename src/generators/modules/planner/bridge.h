/* Joins two open sockets with a short chain: bent to fit if the kit can bend, and searched for if it is rigid. */
#ifndef MODULES_BRIDGE_H
#define MODULES_BRIDGE_H

#include "generators/modules/planner/site.h"

/* What the kit's corridors can do. */
typedef struct reach {
    range lengths;
    double radius; /* of a turn that leaves the dials something to spare */
    double climb;  /* metres of height a metre */
} reach;

reach reach_of(const kit *kit);

/* About how many pieces it takes, with a fraction; INFINITY if the sockets are too far apart in height. */
double bridge_estimate(const site *site, const reach *reach, uint32_t from, uint32_t to);

/* With `least` to `most` pieces. If it is blocked, the site is as it was. */
block bridge_build(site *site, const reach *reach, uint32_t from, uint32_t to, int32_t least, int32_t most);

#endif
