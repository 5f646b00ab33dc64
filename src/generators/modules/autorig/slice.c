/* Cuts triangles at the rings and between the strips. New vertices are blends of an edge's two, so textures stay
 * where they were. */
#include "generators/modules/autorig/workpiece.h"

#include "base/hash.h"

typedef struct slicer {
    const workpiece *work;
    const planes *planes;
    patch *patch;
    table cuts; /* from an edge and a plane to the vertex there */
    LIST(uint32_t) indices;
} slicer;

/* What of a triangle lies between two planes: convex, with at most five corners. */
typedef struct polygon {
    uint32_t at[9];
    size_t count;
} polygon;

static double place_of(const slicer *slicer, uint32_t vertex) {
    return patch_row(slicer->patch, vertex)[slicer->planes->axis];
}

/* Always blends from the lower vertex, so that both faces of a hard edge get the same bits. */
static bool cut_edge(slicer *slicer, uint32_t low, uint32_t high, size_t plane, uint32_t *vertex) {
    patch *patch = slicer->patch;
    arena *scratch = slicer->work->scratch;
    *vertex = (uint32_t)patch->anchors.count;
    TRY(table_intern(scratch, &slicer->cuts, hash_integer(hash_integer(0, (uint64_t)low << 32 | high), plane),
                     vertex));
    if (*vertex < patch->anchors.count) return true;
    TRY(LIST_PUSH(scratch, patch->anchors, (anchor){0}) &&
        LIST_RESERVE(scratch, patch->rows, patch->rows.count + patch->stride));
    patch->rows.count += patch->stride;
    double place = slicer->planes->places[plane];
    double share = (place - place_of(slicer, low)) / (place_of(slicer, high) - place_of(slicer, low));
    float *row = patch_row(patch, *vertex);
    for (size_t i = 0; i < patch->stride; i++)
        row[i] = (float)mix(patch_row(patch, low)[i], patch_row(patch, high)[i], share);
    row[slicer->planes->axis] = (float)place;
    return true;
}

/* The first and the last slice reach on for ever: a collider may be longer than the piece. */
static range slice_range(const planes *planes, size_t slice) {
    return (range){slice == 0 ? -INFINITY : planes->places[slice],
                   slice + 2 == planes->count ? INFINITY : planes->places[slice + 1]};
}

static bool clip_edge(slicer *slicer, uint32_t from, uint32_t to, size_t slice, polygon *polygon) {
    range within = slice_range(slicer->planes, slice);
    double start = place_of(slicer, from);
    bool is_rising = start < place_of(slicer, to);
    uint32_t low = is_rising ? from : to, high = is_rising ? to : from;
    if (start >= within.low && start <= within.high) polygon->at[polygon->count++] = from;
    for (int i = 0; i < 2; i++) {
        bool is_far_side = is_rising == (i == 1);
        double plane = is_far_side ? within.high : within.low;
        if (place_of(slicer, low) < plane && plane < place_of(slicer, high))
            TRY(cut_edge(slicer, low, high, slice + is_far_side, &polygon->at[polygon->count++]));
    }
    return true;
}

static bool add_polygon(slicer *slicer, const polygon *polygon) {
    arena *scratch = slicer->work->scratch;
    for (size_t i = 2; i < polygon->count; i++)
        TRY(LIST_PUSH(scratch, slicer->indices, polygon->at[0]) &&
            LIST_PUSH(scratch, slicer->indices, polygon->at[i - 1]) &&
            LIST_PUSH(scratch, slicer->indices, polygon->at[i]));
    return true;
}

static bool slice_triangle(slicer *slicer, const uint32_t *at) {
    range span = {INFINITY, -INFINITY};
    for (int k = 0; k < 3; k++)
        span = (range){lesser(span.low, place_of(slicer, at[k])), greater(span.high, place_of(slicer, at[k]))};
    if (slicer->patch->anchors.items[at[0]].is_rigid)
        return add_polygon(slicer, &(polygon){{at[0], at[1], at[2]}, 3});
    for (size_t slice = plane_before(slicer->planes, span.low);; slice++) {
        polygon polygon = {0};
        for (int k = 0; k < 3; k++) TRY(clip_edge(slicer, at[k], at[(k + 1) % 3], slice, &polygon));
        TRY(add_polygon(slicer, &polygon));
        if (slice_range(slicer->planes, slice).high >= span.high) return true;
    }
}

/* A cut just beside a vertex would leave a sliver, and a rim must be flat. */
static void snap_to_planes(const workpiece *work, const planes *planes, patch *patch) {
    for (size_t i = 0; i < patch->anchors.count; i++) {
        float *place = patch_row(patch, i) + planes->axis;
        const double *places = planes->places + plane_before(planes, *place);
        double nearest = *place - places[0] < places[1] - *place ? places[0] : places[1];
        if (fabs(*place - nearest) <= SAME_PLACE * work->length) *place = (float)nearest;
    }
}

static bool cut(const workpiece *work, const planes *planes, patch *patch) {
    slicer slicer = {.work = work, .planes = planes, .patch = patch};
    size_t first_cut = patch->anchors.count;
    snap_to_planes(work, planes, patch);
    if (patch->source.topology != MW_TRIANGLES) return true;
    for (size_t i = 0; i + 2 < patch->indices.count; i += 3) TRY(slice_triangle(&slicer, patch->indices.items + i));
    patch->indices.items = slicer.indices.items;
    patch->indices.count = patch->indices.capacity = slicer.indices.count;
    return patch_thin(work, patch, planes->axis, first_cut);
}

bool patch_slice(const workpiece *work, patch *patch) {
    planes rings = ring_planes(work);
    return (work->strips.count == 0 || cut(work, &work->strips, patch)) && cut(work, &rings, patch);
}
