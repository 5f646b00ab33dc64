/* The line that the player can follow from the top of a formation to its bottom. */
#ifndef FORMATION_WAY_H
#define FORMATION_WAY_H

#include "generators/formation/guards/hull.h"

/* At least two points, from the origin down, and evenly spaced in height. */
typedef struct way {
    vec3 *points;
    size_t count;
} way;

/* Straight down the axis. */
bool way_straight(arena *arena, double length, way *way);

/* The same line with points at most `spacing` apart in height, unless that would take too many. */
bool way_divide(arena *arena, const way *coarse, double spacing, way *fine);

/* From the way to the hull, or `limit` if that is less. It is 0 for a hull that the way lies within. */
double way_distance(const way *way, const placed_hull *placed, double limit);

/* The most metres sideways for each metre down, and where that is. */
double way_steepest(const way *way, vec3 *place);

#endif
