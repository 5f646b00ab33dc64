/* Tells rooms and tunnels from solid things. Blender exports materials as double-sided unless told otherwise, and
 * a room's roof must be cut away all the same. */
#ifndef FORMATS_PICTURE_HOLLOW_H
#define FORMATS_PICTURE_HOLLOW_H

#include "base/maths.h"

#include <mapwright/level.h>

typedef struct hollow {
    vec3 centre;
    double volume; /* that the mesh surrounds with faces turned inward; 0 if it is solid or a sheet */
} hollow;

hollow hollow_of(const mw_mesh *mesh);

/* Whether one of that mesh's primitives is wall, floor or roof, and not something that stands inside. */
bool hollow_is_lined_by(const hollow *hollow, const mw_primitive *primitive);

#endif
