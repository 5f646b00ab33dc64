/* Chooses where the piece is cut. */
#include "generators/modules/autorig/workpiece.h"

/* Degrees that one slice bends by at the most, unless the recipe sets the number of bones. */
#define SMOOTH_BEND 5.0

enum { FEWEST_SLICES = 4, MOST_CORNER_RINGS = 16, STRIPS = 8 };

static bool insert_ring(workpiece *work, double along) {
    size_t index = 0;
    for (size_t i = 0; i < work->rings.count; i++) {
        if (fabs(work->rings.items[i] - along) <= SAME_PLACE * work->length) return true;
        index += work->rings.items[i] < along;
    }
    TRY(LIST_PUSH(work->scratch, work->rings, along));
    double *rings = work->rings.items;
    memmove(rings + index + 1, rings + index, (work->rings.count - 1 - index) * sizeof *rings);
    rings[index] = along;
    return true;
}

static bool keep_only_ends(workpiece *work) {
    work->rings.count = 0;
    return insert_ring(work, end_place(work, 0)) && insert_ring(work, end_place(work, 1));
}

static bool has_too_many(const workpiece *work) {
    return work->rings.count > 2 + MOST_CORNER_RINGS;
}

static bool add_corner_ring(workpiece *work, size_t point) {
    return work->visible.anchors.items[point].is_rigid || has_too_many(work) ||
           insert_ring(work, vec3_axis(work->visible.points.items[point], work->axis));
}

/* A corner may rest against a face that has no corner there, as paint does on a road. The two stay together in a
 * bend only if both are cut at that place. If there are too many places, those on open edges matter most. */
static bool add_corner_rings(workpiece *work) {
    const layer *layer = &work->visible;
    TRY(keep_only_ends(work));
    for (size_t i = 0; i < layer->points.count; i++) TRY(add_corner_ring(work, i));
    if (!has_too_many(work)) return true;
    TRY(keep_only_ends(work));
    for (size_t i = 0; i < layer->topology.open_edges.count; i++)
        TRY(add_corner_ring(work, layer->topology.open_edges.items[i].from));
    return !has_too_many(work) || keep_only_ends(work);
}

/* A twist warps a face, and its two triangles then make a ridge as high as the face is wide. */
static bool add_strips(workpiece *work) {
    int axis = 2 - work->axis;
    double *places, low = vec3_axis(work->bounds.low, axis), high = vec3_axis(work->bounds.high, axis);
    if (work->options->twist == 0 || high - low < 0.01 * work->length) return true;
    TRY(ALLOCATE(work->scratch, places, STRIPS + 1));
    for (int i = 0; i <= STRIPS; i++) places[i] = (float)mix(low, high, (double)i / STRIPS);
    work->strips = (planes){axis, places, STRIPS + 1};
    return true;
}

bool rings_choose(workpiece *work) {
    const rig_options *options = work->options;
    double bend = greater(greater(work->turn, work->slope), options->twist);
    double slices =
        IS_GIVEN(options, "bones") ? options->bones - 1 : greater(FEWEST_SLICES, ceil(bend / SMOOTH_BEND));
    TRY(add_corner_rings(work));
    for (size_t i = work->rings.count - 1; i > 0; i--) {
        double low = work->rings.items[i - 1], high = work->rings.items[i];
        int count = (int)ceil((high - low) / work->length * slices - 0.01);
        /* Vertices are floats, and must lie exactly in their ring. */
        for (int k = 1; k < count; k++) TRY(insert_ring(work, (float)mix(low, high, (double)k / count)));
    }
    return add_strips(work);
}

size_t plane_before(const planes *planes, double place) {
    size_t low = 0, high = planes->count - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(planes->places[middle] <= place ? &low : &high) = middle;
    }
    return low;
}
