/* Where the lattice cuts one axis. Knot N is the place of the points in column N before they are dispersed. */
#ifndef TERRAIN_KNOTS_H
#define TERRAIN_KNOTS_H

#include "generators/terrain/options.h"

typedef struct knots {
    int32_t count; /* of cuboids; there is one more knot */
    double size;
    double widest;    /* cuboid */
    const double *at; /* NULL if they are evenly spaced, and then they go on beyond both ends */
} knots;

/* `widths` may be NULL for the default. Errors are placed at `source`. */
bool knots_make(arena *arena, const document *source, const number_list *widths, double size, knots *knots);

double knots_position(const knots *knots, int64_t index);

/* The inverse, with a fraction. */
double knots_index(const knots *knots, double position);

/* The same two along the B-spline of the knots, as subdivision has them. They differ only if the knots are uneven.
 */
double knots_smooth_position(const knots *knots, double index);
double knots_smooth_index(const knots *knots, double position);

/* Of the knot that is nearest, from 0 to `count`. */
int32_t knots_nearest(const knots *knots, double position);

/* Of the cuboid that holds it, below `count`. */
int32_t knots_cuboid(const knots *knots, double position);

#endif
