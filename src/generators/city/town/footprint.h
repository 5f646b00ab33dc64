/* Convex shapes as seen from above, and a grid that finds those that touch. */
#ifndef CITY_TOWN_FOOTPRINT_H
#define CITY_TOWN_FOOTPRINT_H

#include "geometry/grid.h"

/* A convex quadrilateral, wound either way. A triangle repeats its last corner. */
typedef struct footprint {
    vec3 corners[4];
} footprint;

/* The oriented box that `placement` makes of the bottom of `box`. */
footprint footprint_of_box(const affine *placement, box3 box);

/* With all heights 0. */
box3 footprint_bounds(const footprint *shape);

/* True unless a line separates them with room to spare. */
bool footprints_touch(const footprint *a, const footprint *b);

typedef struct footprint_set {
    grid grid;
    LIST(footprint) shapes;
} footprint_set;

footprint_set footprint_set_make(arena *arena);
bool footprint_set_add(footprint_set *set, const footprint *shape);

/* The index of a shape that touches this one, or -1. */
int64_t footprint_set_find(footprint_set *set, const footprint *shape);

#endif
