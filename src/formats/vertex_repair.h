/* Makes the vertex data of a model file keep the promises of level/model.h. */
#ifndef FORMATS_VERTEX_REPAIR_H
#define FORMATS_VERTEX_REPAIR_H

#include "base/arena.h"

#include <mapwright/level.h>

/* Makes normals and tangents unit. A zero normal is taken from the triangles round it, and tangents without normals
 * are dropped. An array is replaced by a copy in `arena` only if it has to change, as primitives may share it. */
bool vertex_repair_directions(arena *arena, mw_primitive *primitive);

/* Scales one vertex's weights, none negative, to a sum of 1, and clears the joints that have no weight. */
void vertex_repair_weights(uint32_t *joints, float *weights, size_t count);

#endif
