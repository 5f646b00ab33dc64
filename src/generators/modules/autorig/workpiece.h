/* A model while it is being rigged, and the stages that rig it. */
#ifndef MODULES_WORKPIECE_H
#define MODULES_WORKPIECE_H

#include "generators/modules/autorig/autorig.h"
#include "geometry/topology.h"
#include "geometry/triangle.h"

/* Places along the piece that differ by less than this share of its length are the same. */
#define SAME_PLACE 1e-4

typedef struct anchor {
    bool is_rigid; /* it is weighted as if it were at `along`, as is all of its part */
    double along;
} anchor;

/* A primitive in the model's space. Each vertex is one row of floats, so that a cut blends all of its data alike:
 * position, then normal, tangent and attributes as far as `source` has them. */
typedef struct patch {
    mw_primitive source;
    size_t stride;
    LIST(float) rows;
    LIST(anchor) anchors; /* one a vertex */
    LIST(uint32_t) indices;
} patch;

/* What is drawn, or the collider. */
typedef struct layer {
    LIST(patch) patches;
    /* All patches as one mesh, before they are cut. */
    LIST(vec3) points;
    LIST(anchor) anchors;
    LIST(corners) triangles;
    topology topology;
} layer;

/* Planes across an axis, in rising order. The first and the last are the piece's sides, and cut nothing. */
typedef struct planes {
    int axis;
    const double *places;
    size_t count;
} planes;

typedef struct workpiece {
    arena *arena, *scratch;
    const model *source;
    const rig_options *options;
    layer visible, collider;
    box3 bounds;
    int axis; /* 0 or 2 */
    double length;
    vec3 ends[2];       /* of the centre line: where the sockets are */
    double turn, slope; /* in degrees */
    LIST(double) rings; /* rising places along the axis, both ends included; each has a cut and a bone */
    planes strips;      /* lengthwise cuts, for a piece that twists; there may be none */
} workpiece;

/* In the order that they run. */
bool layers_flatten(workpiece *work);
bool course_find(workpiece *work);
bool parts_anchor(const workpiece *work, layer *layer);
bool rings_choose(workpiece *work);
bool collider_derive(workpiece *work);
bool patch_slice(const workpiece *work, patch *patch);
bool patch_thin(const workpiece *work, patch *patch, int axis, size_t first_cut); /* called by patch_slice */
bool meshes_build(const workpiece *work, model *model);
bool skeleton_build(const workpiece *work, model *model);

/* The index of the plane at or before this place, but never the last one. */
size_t plane_before(const planes *planes, double place);

static inline planes ring_planes(const workpiece *work) {
    return (planes){work->axis, work->rings.items, work->rings.count};
}

static inline float *patch_row(const patch *patch, size_t vertex) {
    return patch->rows.items + vertex * patch->stride;
}

static inline triangle layer_triangle(const layer *layer, size_t index) {
    const uint32_t *at = layer->triangles.items[index].at;
    return (triangle){{layer->points.items[at[0]], layer->points.items[at[1]], layer->points.items[at[2]]}};
}

static inline double end_place(const workpiece *work, int end) {
    return vec3_axis(end ? work->bounds.high : work->bounds.low, work->axis);
}

/* Whether it lies flat in the first or the last plane across that axis. */
static inline bool is_end_face(const triangle *face, box3 bounds, int axis) {
    double slack = SAME_PLACE * vec3_axis(box3_size(bounds), axis);
    double middle = vec3_axis(triangle_centre(face), axis);
    return middle < vec3_axis(bounds.low, axis) + slack || middle > vec3_axis(bounds.high, axis) - slack;
}

#endif
