/* The steps of erosion, on part of a square grid that is fixed to the world. Each step reads only so many cells
 * around a cell, and then counts that many more at the patch's border as spoilt. What is left has the same bits
 * whichever patch it was part of. */
#ifndef TERRAIN_EROSION_PATCH_H
#define TERRAIN_EROSION_PATCH_H

#include <stddef.h>
#include <stdint.h>

enum { EROSION_SPARE_PLANES = 14, EROSION_GULLY_CELLS = 4 };

/* Gullies that are fewer cells apart would show the grid. */
#define EROSION_SHORTEST_WAVE_CELLS 3.5

typedef struct erosion_patch {
    int64_t first_x, first_z; /* in cells from the origin */
    ptrdiff_t width, length;
    ptrdiff_t spoilt;                   /* cells along each border */
    float cell;                         /* metres */
    float *heights;                     /* width * length, in metres */
    float *spare[EROSION_SPARE_PLANES]; /* each as large; a step may swap one with `heights` */
} erosion_patch;

/* Cuts branching gullies down the slopes, the largest `spacing` metres apart. Spoils EROSION_GULLY_CELLS. */
void erosion_cut_gullies(erosion_patch *patch, uint64_t seed, double spacing, float strength);

typedef struct erosion_forces {
    float cut;     /* 0 to 1: how deep water cuts where it gathers; with 0 there is no water */
    float deposit; /* 0 to 1: how much it leaves where the ground levels out */
    float slide;   /* 0 to 1: how readily ground moves to the foot of a slope that is too steep */
    float talus;   /* the rise over the run of such a slope */
} erosion_forces;

/* Runs rain downhill and lets steep ground slide. Spoils `cells`, which is at least 6. */
void erosion_transport(erosion_patch *patch, int32_t cells, const erosion_forces *forces);

static inline float erosion_lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float erosion_greater(float a, float b) {
    return a > b ? a : b;
}

/* Keeps a slope's powers finite, whatever the recipe's sizes. */
static inline float erosion_tamed(float slope) {
    return erosion_lesser(erosion_greater(slope, -1000), 1000);
}

#endif
