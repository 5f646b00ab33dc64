/* The types: how high each wants the land to be. */
#ifndef TERRAIN_RELIEF_H
#define TERRAIN_RELIEF_H

#include "generators/terrain/terrain.h"

typedef struct wish {
    double height;
    double freedom; /* from 0 to 1: how much of it is a type that takes its heights as they are, with no cuboids */
} wish;

/* Of the whole land's type with the regions blended in. */
wish relief_wish(const terrain *terrain, uint64_t seed, double x, double z);

/* Of the imported heightmap alone. */
double relief_heightmap(const terrain *terrain, double x, double z);

#endif
