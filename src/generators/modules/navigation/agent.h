/* Who walks the level: props keep out of its way, and the navmesh is made for it. */
#ifndef MODULES_AGENT_H
#define MODULES_AGENT_H

#include "generators/modules/kit/kit.h"

typedef struct agent {
    double radius, height, climb; /* metres */
    double slope;                 /* degrees */
    double cell;                  /* of the navmesh */
    double lane;                  /* how far props stay from the middle of its way */
} agent;

/* The recipe's, or without a navmesh one that fits the kit's doorways. Needs the kit's footings. */
agent agent_of(const kit *kit);

#endif
