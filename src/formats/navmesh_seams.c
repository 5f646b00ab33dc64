#include "formats/navmesh_seams.h"

#include "base/maths.h"

#include <stdlib.h>

/* A vertex on a border. One at a tile's corner is on two. */
typedef struct stitch {
    int64_t border; /* even for those that run along z, and odd for those along x */
    double along;
    uint32_t vertex;
} stitch;

typedef struct facet {
    uint32_t corners[3];
} facet;

typedef struct seams {
    const float *positions;
    double tile_size;
    double tolerance; /* on the ground: well under a cell */
    double reach;     /* in height: separate floors are twice this apart */
    LIST(stitch) stitches;
    uint32_t *welded_to; /* for each vertex: itself or a lower one */
} seams;

static double height_of(const seams *seams, uint32_t vertex) {
    return seams->positions[3 * (size_t)vertex + 1];
}

/* `way` is 0 for the borders that run along z, or 1. */
static bool find_stitch(const seams *seams, uint32_t vertex, size_t way, stitch *found) {
    const float *position = seams->positions + 3 * (size_t)vertex;
    double across = position[2 * way], line = round(across / seams->tile_size);
    *found = (stitch){2 * (int64_t)line + (int64_t)way, position[2 - 2 * way], vertex};
    return fabs(across - line * seams->tile_size) <= seams->tolerance;
}

static int compare_stitches(const void *first, const void *second) {
    const stitch *a = first, *b = second;
    if (a->border != b->border) return a->border < b->border ? -1 : 1;
    if (a->along != b->along) return a->along < b->along ? -1 : 1;
    return (a->vertex > b->vertex) - (a->vertex < b->vertex);
}

static uint32_t welded(const seams *seams, uint32_t vertex) {
    while (seams->welded_to[vertex] != vertex) vertex = seams->welded_to[vertex];
    return vertex;
}

static void weld(seams *seams) {
    for (size_t i = 0; i < seams->stitches.count; i++) {
        const stitch *own = &seams->stitches.items[i];
        for (size_t j = i + 1; j < seams->stitches.count; j++) {
            const stitch *other = &seams->stitches.items[j];
            if (other->border != own->border || other->along - own->along > seams->tolerance) break;
            if (fabs(height_of(seams, own->vertex) - height_of(seams, other->vertex)) > seams->reach) continue;
            uint32_t a = welded(seams, own->vertex), b = welded(seams, other->vertex);
            seams->welded_to[a > b ? a : b] = a > b ? b : a;
        }
    }
}

static size_t count_before(const seams *seams, const stitch *place) {
    size_t low = 0, high = seams->stitches.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (compare_stitches(&seams->stitches.items[middle], place) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The ends of an edge that runs along a border, in order. */
static bool lies_on_border(const seams *seams, uint32_t a, uint32_t b, size_t way, stitch ends[2]) {
    stitch first, second;
    TRY(find_stitch(seams, a, way, &first) && find_stitch(seams, b, way, &second) && first.border == second.border);
    ends[first.along > second.along] = first, ends[first.along <= second.along] = second;
    return true;
}

/* A vertex of the next tile that lies between the ends. */
static bool find_between(const seams *seams, const stitch ends[2], uint32_t *vertex) {
    for (size_t i = count_before(seams, &ends[0]); i < seams->stitches.count; i++) {
        const stitch *each = &seams->stitches.items[i];
        if (each->border != ends[1].border || each->along >= ends[1].along) break;
        if (each->along <= ends[0].along || seams->welded_to[each->vertex] != each->vertex) continue;
        double share = (each->along - ends[0].along) / (ends[1].along - ends[0].along);
        double height = mix(height_of(seams, ends[0].vertex), height_of(seams, ends[1].vertex), share);
        *vertex = each->vertex;
        if (fabs(height_of(seams, each->vertex) - height) <= seams->reach) return true;
    }
    return false;
}

/* It has no area: welding has joined two corners, or all three are on one border. */
static bool is_sliver(const seams *seams, facet facet) {
    const uint32_t *at = facet.corners;
    stitch ends[2];
    for (size_t way = 0; way < 2; way++)
        if (lies_on_border(seams, at[0], at[1], way, ends) && lies_on_border(seams, at[1], at[2], way, ends))
            return true;
    return at[0] == at[1] || at[1] == at[2] || at[2] == at[0];
}

static bool split(const seams *seams, facet whole, facet halves[2]) {
    for (size_t i = 0; i < 3; i++) {
        uint32_t a = whole.corners[i], b = whole.corners[(i + 1) % 3], c = whole.corners[(i + 2) % 3], middle;
        stitch ends[2];
        for (size_t way = 0; way < 2; way++) {
            if (!lies_on_border(seams, a, b, way, ends) || !find_between(seams, ends, &middle)) continue;
            halves[0] = (facet){{a, middle, c}}, halves[1] = (facet){{middle, b, c}};
            return true;
        }
    }
    return false;
}

static bool find_seams(arena *arena, seams *seams, size_t vertex_count) {
    TRY(ALLOCATE_RAW(arena, seams->welded_to, vertex_count));
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++) {
        seams->welded_to[vertex] = vertex;
        stitch found;
        for (size_t way = 0; way < 2; way++)
            if (find_stitch(seams, vertex, way, &found)) TRY(LIST_PUSH(arena, seams->stitches, found));
    }
    if (seams->stitches.count > 0)
        qsort(seams->stitches.items, seams->stitches.count, sizeof(stitch), compare_stitches);
    weld(seams);
    return true;
}

bool navmesh_close_seams(arena *arena, const mw_navmesh *navmesh, mw_primitive *surface) {
    seams seams = {.positions = surface->positions,
                   .tile_size = navmesh->tile_size,
                   .tolerance = navmesh->tile_size / 2048,
                   .reach = navmesh->height / 2};
    TRY(find_seams(arena, &seams, surface->vertex_count));
    LIST(facet) waiting = {0};
    LIST(uint32_t) indices = {0};
    for (size_t i = 0; i < surface->index_count; i += 3) {
        const uint32_t *at = surface->indices + i;
        facet whole = {{welded(&seams, at[0]), welded(&seams, at[1]), welded(&seams, at[2])}}, halves[2];
        TRY(LIST_PUSH(arena, waiting, whole));
        while (waiting.count > 0) {
            facet next = waiting.items[--waiting.count];
            if (is_sliver(&seams, next)) continue;
            if (split(&seams, next, halves))
                TRY(LIST_PUSH(arena, waiting, halves[0]) && LIST_PUSH(arena, waiting, halves[1]));
            else
                for (size_t corner = 0; corner < 3; corner++) TRY(LIST_PUSH(arena, indices, next.corners[corner]));
        }
    }
    surface->indices = indices.items, surface->index_count = indices.count;
    return true;
}
