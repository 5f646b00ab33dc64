/* An endless Poisson-disk pattern: points at random, no two of them nearer than the spacing. It is a function of
 * the seed and the spacing alone, so any two windows agree wherever they overlap, however far out they are. */
#ifndef GEOMETRY_POISSON_H
#define GEOMETRY_POISSON_H

#include "base/arena.h"

/* About how many points a square of one spacing holds. */
#define POISSON_DENSITY 0.58

/* The side of a cell, in spacings. A little over the root of a half, so that rounding never costs distance. */
#define POISSON_CELL 0.7072

typedef struct poisson_point {
    double x, z;
    int64_t column, row; /* of its cell, which holds no other point and so names it */
} poisson_point;

typedef struct poisson_window {
    double x0, z0, x1, z1; /* edges included; within 1e11 spacings of the origin */
} poisson_window;

typedef LIST(poisson_point) poisson_points;

/* Sets `points` to those in the window, cell after cell and row after row. They and about 100 bytes of scratch
 * memory a point come from the arena. */
bool poisson_find(arena *arena, uint64_t seed, double spacing, poisson_window window, poisson_points *points);

#endif
