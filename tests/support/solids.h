/* Simple solids, and an outsider's view of whether one is sound. */
#ifndef TESTS_SOLIDS_H
#define TESTS_SOLIDS_H

#include "geometry/solid.h"

solid solids_box(arena *arena, vec3 low, vec3 high);

/* These are centred on the origin, round the Y axis. */
solid solids_sphere(arena *arena, double radius, uint32_t segments);
solid solids_cylinder(arena *arena, double radius, double length, uint32_t segments);
solid solids_cone(arena *arena, double radius, double length, uint32_t segments);
solid solids_torus(arena *arena, double radius, double thickness, uint32_t segments);

solid solids_placed(arena *arena, solid input, affine place);
solid solids_moved(arena *arena, solid input, vec3 by);
solid solids_painted(arena *arena, solid input, uint32_t paint);

/* One solid with the parts of all, which may overlap. */
solid solids_gathered(arena *arena, const solid *inputs, size_t count);

solid_facts solids_facts(arena *arena, solid input);
double solids_painted_area(arena *arena, solid input, uint32_t paint);

/* What is wrong with the solid once it is rounded to floats and vertices within a millionth of its size are welded,
 * or NULL. */
const char *solids_fault(arena *arena, solid input);

#endif
