/* Where hills shade the ground from the sun and from the sky, on a grid of bounded size. */
#ifndef FORMATS_PICTURE_SUNLIGHT_H
#define FORMATS_PICTURE_SUNLIGHT_H

#include "base/arena.h"
#include "base/maths.h"

#include <mapwright/level.h>

/* Values over a rectangle, from corner to corner. */
typedef struct float_grid {
    const float *values;
    uint32_t columns, rows; /* 2 at least */
} float_grid;

/* The first of the four samples round a place, and how far the place is towards the others. */
typedef struct grid_place {
    size_t index;
    double across, down;
} grid_place;

/* `u` and `v` run from 0 to 1, and are clamped. */
static inline grid_place grid_place_of(uint32_t columns, uint32_t rows, double u, double v) {
    double x = clamp(u, 0, 1) * (columns - 1), z = clamp(v, 0, 1) * (rows - 1);
    size_t column = (size_t)lesser(x, columns - 2), row = (size_t)lesser(z, rows - 2);
    return (grid_place){row * columns + column, x - (double)column, z - (double)row};
}

static inline double float_grid_at(const float_grid *grid, double u, double v) {
    grid_place at = grid_place_of(grid->columns, grid->rows, u, v);
    const float *near = grid->values + at.index, *far = near + grid->columns;
    return mix(mix(near[0], near[1], at.across), mix(far[0], far[1], at.across), at.down);
}

/* The sun stands over the corner of the lowest x and z, which is the top left of a map. */
#define TO_MAP_SUN ((vec3){-0.579228, 0.573576, -0.579228})

typedef struct sunlight {
    float_grid sun, sky; /* the share of each that reaches the ground */
} sunlight;

/* The field has its heights. */
bool sunlight_make(arena *arena, const mw_height_field *field, sunlight *result);

#endif
