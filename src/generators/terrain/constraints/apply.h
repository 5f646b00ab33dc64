/* How far a shape bears on the heights. */
#ifndef TERRAIN_CONSTRAINTS_APPLY_H
#define TERRAIN_CONSTRAINTS_APPLY_H

#include "generators/terrain/constraints/constraints.h"

/* Across a cell, from corner to corner. A shape's level part fades into its banks over this distance. */
static inline double cell_diagonal(const terrain *terrain) {
    return flat_length(terrain->spacing_x, terrain->spacing_z);
}

/* How far past its edge a shape is level, so that it is still level between the samples. */
static inline double shape_margin(const terrain *terrain, const shape *shape) {
    double diagonal = cell_diagonal(terrain);
    if (shape->kind == SHAPE_NOTCH) return diagonal / 2;
    return shape->kind == SHAPE_ROAD || shape->kind == SHAPE_PATH ? greater(diagonal / 2, diagonal - shape->radius)
                                                                  : diagonal;
}

/* constraints_apply, leaving out roads and paths. */
bool constraints_apply_without_ways(const terrain *terrain, const shape_list *shapes, const window *window,
                                    workspace *workspace, float *heights);

#endif
