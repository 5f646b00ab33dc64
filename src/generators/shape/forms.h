/* The geometry behind a shape's nodes, in plain numbers. As in geometry/solid.h, nothing changes its input, and
 * each result is in the arena. Angles are in radians, and an axis is 0, 1 or 2. */
#ifndef SHAPE_FORMS_H
#define SHAPE_FORMS_H

#include "geometry/solid.h"

/* A solid in the making. */
typedef struct sculpture {
    arena *arena;
    size_t most_triangles;
    LIST(vec3) positions;
    LIST(uint32_t) indices;
    LIST(uint32_t) paints;
} sculpture;

/* Fails with MW_ERROR_LIMIT if there are too many. */
bool triangles_afford(context *context, double count, size_t most_triangles);

/* Leaves out a triangle that has a vertex twice. */
bool sculpture_add_triangle(sculpture *sculpture, uint32_t a, uint32_t b, uint32_t c, uint32_t paint);

/* A mirror image keeps its outside out. */
bool sculpture_add_solid(sculpture *sculpture, const solid *part, const affine *placement);

solid sculpture_solid(const sculpture *sculpture);

box3 solid_bounds(const solid *solid);
bool solid_copy(arena *arena, const solid *input, solid *result);

/* Twice the area long. */
vec3 solid_face_normal(const solid *solid, size_t triangle);

/* Each fills an empty sculpture with a closed surface of paint 0 whose middle is the origin, round the Y axis.
 * `segments` is how many edges make a full circle, and `round` is the radius of the edges, if it fits. */
bool primitive_sphere(sculpture *sculpture, double radius, uint32_t segments);
bool primitive_box(sculpture *sculpture, vec3 size, double round, uint32_t segments);
bool primitive_cylinder(sculpture *sculpture, double radius, double length, double round, uint32_t segments);
bool primitive_cone(sculpture *sculpture, double radius, double top, double length, uint32_t segments);
bool primitive_torus(sculpture *sculpture, double radius, double tube, uint32_t segments);

/* Fills an empty sculpture with the same surface, which has edges where it is cut into `steps` equal slabs along
 * the axis. A vertex within `slack` of a slab's thickness from a cut serves for it. */
bool solid_slice(sculpture *sculpture, const solid *input, int axis, uint32_t steps, double slack);

/* The same surface without the vertices that mark nothing. Scratch memory stays in the arena. */
bool solid_prune(arena *arena, const solid *input, solid *result);

/* Factors from the low end of a solid to its high end. */
typedef struct profile {
    const double *factors;
    const double *positions; /* rising from 0 to 1; NULL for even distances */
    size_t count;
    bool is_smooth; /* a curve that never overshoots them, rather than straight lines */
} profile;

/* Each of these moves the sculpture's vertices, about the line along the axis through the middle of its bounds. */
void deform_by_profile(sculpture *sculpture, int axis, const bool scales_axis[3], const profile *profile);
void deform_bend(sculpture *sculpture, int axis, int towards, double angle);
void deform_twist(sculpture *sculpture, int axis, double angle);

typedef struct bumps {
    uint64_t seed;
    double amount, wavelength; /* metres */
    int32_t octaves;
} bumps;

/* Moves them along their normals. */
bool deform_by_noise(sculpture *sculpture, const bumps *bumps);

#endif
