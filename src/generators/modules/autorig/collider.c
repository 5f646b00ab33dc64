/* Makes a collider from the visible mesh: welded and, with meshoptimizer, simplified. */
#include "generators/modules/autorig/workpiece.h"

#include "base/hash.h"

#ifdef MAPWRIGHT_HAS_MESHOPTIMIZER
#include <meshoptimizer.h>

/* How far the collider may leave the mesh, as a share of the piece's longest side. */
#define COLLIDER_ERROR 0.004f

static bool simplify(const workpiece *work, patch *patch) {
    uint32_t *simpler;
    TRY(ALLOCATE(work->scratch, simpler, patch->indices.count));
    size_t count = meshopt_simplify(simpler, patch->indices.items, patch->indices.count, patch->rows.items,
                                    patch->anchors.count, 3 * sizeof(float), 0, COLLIDER_ERROR,
                                    meshopt_SimplifyLockBorder, NULL);
    memcpy(patch->indices.items, simpler, count * sizeof *simpler);
    if (count > 0) patch->indices.count = count;
    return true;
}
#endif

typedef struct gatherer {
    const workpiece *work;
    patch patch;
    table known; /* from a visible point to its vertex */
} gatherer;

static bool add_corner(gatherer *gatherer, uint32_t point) {
    const layer *visible = &gatherer->work->visible;
    arena *scratch = gatherer->work->scratch;
    patch *patch = &gatherer->patch;
    uint32_t vertex = (uint32_t)patch->anchors.count;
    TRY(table_intern(scratch, &gatherer->known, point, &vertex) && LIST_PUSH(scratch, patch->indices, vertex));
    if (vertex < patch->anchors.count) return true;
    for (int axis = 0; axis < 3; axis++)
        TRY(LIST_PUSH(scratch, patch->rows, (float)vec3_axis(visible->points.items[point], axis)));
    return LIST_PUSH(scratch, patch->anchors, visible->anchors.items[point]);
}

static bool add_faces(gatherer *gatherer, bool at_ends) {
    const workpiece *work = gatherer->work;
    const uint32_t *welded = work->visible.topology.welded;
    for (size_t t = 0; t < work->visible.triangles.count; t++) {
        const uint32_t *at = work->visible.triangles.items[t].at;
        triangle face = layer_triangle(&work->visible, t);
        bool is_collapsed = false;
        for (int k = 0; k < 3; k++) is_collapsed |= welded[at[k]] == welded[at[(k + 1) % 3]];
        if (is_collapsed || is_end_face(&face, work->bounds, work->axis) != at_ends) continue;
        for (int k = 0; k < 3; k++) TRY(add_corner(gatherer, welded[at[k]]));
    }
    return true;
}

bool collider_derive(workpiece *work) {
    gatherer gatherer = {.work = work,
                         .patch = {.source = {.topology = MW_TRIANGLES, .material = -1}, .stride = 3}};
    /* Without the faces that close the ends, the rims are borders, which simplifying leaves as they are. */
    TRY(add_faces(&gatherer, false));
#ifdef MAPWRIGHT_HAS_MESHOPTIMIZER
    if (gatherer.patch.indices.count > 0) TRY(simplify(work, &gatherer.patch));
#endif
    TRY(add_faces(&gatherer, true));
    return gatherer.patch.indices.count == 0 || LIST_PUSH(work->scratch, work->collider.patches, gatherer.patch);
}
