/* Cuts lots along the streets. Each is placed only if its oriented box touches nothing paved and no other lot. */
#ifndef CITY_TOWN_LOTS_H
#define CITY_TOWN_LOTS_H

#include "generators/city/town/catalogue.h"
#include "generators/city/town/paving.h"

enum { ZONE_BINS = 1024 };

typedef struct surveyor {
    arena *arena, *scratch; /* the first is the plan's */
    const town_site *site;
    town_plan *plan;
    paving paving;
    footprint_set taken;
    size_t paved_count;       /* the first of those */
    footprint_set structures; /* the paving of bridges and tunnels */
    vec3 centre;
    double zones[ZONE_BINS + 1]; /* by distance from it: the share of the streets that are nearer */
    area district;               /* holds all new lots */
    uint64_t seed;
    random_stream random;
    uint32_t *deck;
    size_t dealt;
    vec3 smallest; /* of the buildings' sizes */
} surveyor;

/* With the paving taken, and none of the plan's lots. */
bool surveyor_make(arena *arena, struct arena *scratch, const town_site *site, town_plan *plan, uint64_t seed,
                   surveyor *surveyor);
bool surveyor_take(surveyor *surveyor, const lot *lot);

/* Whether it is free, dry and not too steep. */
bool surveyor_allows(surveyor *surveyor, const lot *lot);

/* Whether there is paving within `reach` of the middle of its front. */
bool surveyor_finds_street(surveyor *surveyor, const lot *lot, double reach);

/* Adds parks and buildings wherever the district has room. */
bool surveyor_fill(surveyor *surveyor);

#endif
