/* Helpers for code that fills in or walks the level model. */
#ifndef LEVEL_LEVEL_H
#define LEVEL_LEVEL_H

#include "base/maths.h"

#include <mapwright/level.h>

affine transform_to_affine(const mw_transform *transform);
mw_transform transform_from_affine(const affine *a);
mw_transform transform_rigid(vec3 position, quat rotation);

/* One of its properties, or 0. */
double piece_number(const mw_piece *piece, const char *name);

/* The box round the mesh's vertices once `placement` has moved them. */
box3 mesh_bounds(const mw_mesh *mesh, const affine *placement);

#endif
