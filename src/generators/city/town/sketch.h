/* Draws flat-shaded meshes, one after another. Drawing cannot fail: running out of memory is remembered, and
 * reported when the mesh is finished. */
#ifndef CITY_TOWN_SKETCH_H
#define CITY_TOWN_SKETCH_H

#include "base/maths.h"
#include "generators/city/town/paints.h"

#define UP ((vec3){0, 1, 0})

/* The faces of one paint. */
typedef struct sketch_layer {
    LIST(float) positions, normals;
    LIST(uint32_t) indices;
} sketch_layer;

typedef struct sketch {
    arena *scratch;
    material_library *library; /* its arena takes the meshes */
    affine frame;              /* rigid; moves whatever is drawn */
    sketch_layer layers[PAINT_COUNT];
    int32_t materials[PAINT_COUNT]; /* one more than the index, once it is in the library */
    bool has_failed;
} sketch;

/* A convex polygon, counter-clockwise from its front. What has no area is left out. */
void sketch_polygon(sketch *sketch, town_paint paint, const vec3 *corners, size_t count);
void sketch_triangle(sketch *sketch, town_paint paint, vec3 a, vec3 b, vec3 c);
void sketch_quad(sketch *sketch, town_paint paint, vec3 a, vec3 b, vec3 c, vec3 d);

/* A level rectangle that faces up, at the height of `low`. */
void sketch_floor(sketch *sketch, town_paint paint, vec3 low, vec3 high);
void sketch_disc(sketch *sketch, town_paint paint, vec3 centre, double radius, int sides);

/* The sides between two level rectangles, each given by its corners with the least and the most x and z. */
void sketch_taper(sketch *sketch, town_paint paint, box3 foot, box3 head);
void sketch_box(sketch *sketch, town_paint paint, vec3 low, vec3 high);

/* Turns a profile of (radius, height) pairs, from the bottom up, about the upright through `foot`. */
void sketch_lathe(sketch *sketch, town_paint paint, vec3 foot, const double (*profile)[2], size_t count, int sides);

/* Makes a mesh of what is drawn, which may be nothing, and starts afresh. It has room for one more primitive.
 * `*solid_count` is how many of its primitives belong in a collider. */
bool sketch_finish(sketch *sketch, const char *name, mw_mesh *mesh, size_t *solid_count);

static inline vec3 lifted(vec3 point, double by) {
    return (vec3){point.x, point.y + by, point.z};
}

/* The level frame at `origin` whose +Z is along `front`, a level unit vector. */
static inline affine frame_facing(vec3 origin, vec3 front) {
    return (affine){{front.z, 0, -front.x}, {0, 1, 0}, front, origin};
}

#endif
