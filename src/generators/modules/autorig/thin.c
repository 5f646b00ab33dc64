/* Removes the vertices that cutting left in the middle of flat faces, as on a quad's diagonal. That halves the
 * triangles of a plain piece. Each slides along its cut onto a neighbour. */
#include "generators/modules/autorig/workpiece.h"

enum { MOST_NEIGHBOURS = 16, NO_CORNER = -1 };

/* What a vertex may differ by from the blend of its neighbours, for values near 1. */
#define SAME_VALUE 2e-6

typedef struct thinner {
    patch *patch;
    int axis;
    int64_t *first, *next; /* the corners that each vertex is at, as a chain */
} thinner;

static const uint32_t *triangle_of(const thinner *thinner, int64_t corner) {
    return thinner->patch->indices.items + (corner - corner % 3);
}

static bool is_collapsed(const uint32_t *at) {
    return at[0] == at[1] || at[1] == at[2] || at[2] == at[0];
}

/* Finds its two neighbours in its cut. False unless its triangles close round it. */
static bool find_sides(const thinner *thinner, uint32_t vertex, uint32_t sides[2]) {
    uint32_t neighbours[MOST_NEIGHBOURS];
    size_t uses[MOST_NEIGHBOURS] = {0}, count = 0, found = 0;
    for (int64_t corner = thinner->first[vertex]; corner != NO_CORNER; corner = thinner->next[corner]) {
        const uint32_t *at = triangle_of(thinner, corner);
        for (int k = 1; k < 3 && !is_collapsed(at); k++) {
            uint32_t other = at[(corner + k) % 3];
            size_t i = 0;
            while (i < count && neighbours[i] != other) i++;
            TRY(i < MOST_NEIGHBOURS);
            neighbours[i] = other, uses[i]++, count += i == count;
        }
    }
    for (size_t i = 0; i < count; i++) {
        TRY(uses[i] == 2);
        if (patch_row(thinner->patch, neighbours[i])[thinner->axis] !=
            patch_row(thinner->patch, vertex)[thinner->axis])
            continue;
        TRY(found < 2);
        sides[found++] = neighbours[i];
    }
    return found == 2;
}

static bool is_between(const patch *patch, uint32_t vertex, const uint32_t sides[2]) {
    const float *own = patch_row(patch, vertex), *a = patch_row(patch, sides[0]), *b = patch_row(patch, sides[1]);
    double span = vec3_distance(vec3_from_floats(a), vec3_from_floats(b));
    TRY(span > 0);
    double share = vec3_distance(vec3_from_floats(a), vec3_from_floats(own)) / span;
    for (size_t i = 0; i < patch->stride; i++)
        TRY(fabs(mix(a[i], b[i], share) - own[i]) <= SAME_VALUE * (fabsf(a[i]) + fabsf(b[i]) + (i < 3 ? span : 1)));
    return share < 1;
}

static bool keeps_faces(const thinner *thinner, uint32_t vertex, uint32_t target) {
    for (int64_t corner = thinner->first[vertex]; corner != NO_CORNER; corner = thinner->next[corner]) {
        const uint32_t *at = triangle_of(thinner, corner);
        if (is_collapsed(at) || at[0] == target || at[1] == target || at[2] == target) continue;
        triangle face;
        for (int k = 0; k < 3; k++) face.at[k] = vec3_from_floats(patch_row(thinner->patch, at[k]));
        vec3 before = vec3_normalize(triangle_normal(&face));
        face.at[corner % 3] = vec3_from_floats(patch_row(thinner->patch, target));
        TRY(vec3_dot(before, vec3_normalize(triangle_normal(&face))) > 1 - SAME_VALUE);
    }
    return true;
}

static void attach(const thinner *thinner, int64_t corner, uint32_t vertex) {
    thinner->patch->indices.items[corner] = vertex;
    thinner->next[corner] = thinner->first[vertex];
    thinner->first[vertex] = corner;
}

static void merge(const thinner *thinner, uint32_t vertex, uint32_t target) {
    for (int64_t corner = thinner->first[vertex], next; corner != NO_CORNER; corner = next) {
        next = thinner->next[corner];
        attach(thinner, corner, target);
    }
}

static bool is_between_strips(const workpiece *work, const patch *patch, uint32_t vertex) {
    const planes *strips = &work->strips;
    double place = patch_row(patch, vertex)[strips->axis];
    return strips->count > 0 && strips->places[plane_before(strips, place)] == place;
}

bool patch_thin(const workpiece *work, patch *patch, int axis, size_t first_cut) {
    thinner thinner = {.patch = patch, .axis = axis};
    uint32_t *indices = patch->indices.items, sides[2];
    TRY(ALLOCATE(work->scratch, thinner.first, patch->anchors.count) &&
        ALLOCATE(work->scratch, thinner.next, patch->indices.count));
    for (size_t i = 0; i < patch->anchors.count; i++) thinner.first[i] = NO_CORNER;
    for (size_t i = 0; i < patch->indices.count; i++) attach(&thinner, (int64_t)i, indices[i]);
    for (uint32_t vertex = (uint32_t)first_cut; vertex < patch->anchors.count; vertex++)
        if ((axis != work->axis || !is_between_strips(work, patch, vertex)) &&
            find_sides(&thinner, vertex, sides) && is_between(patch, vertex, sides) &&
            keeps_faces(&thinner, vertex, sides[0]))
            merge(&thinner, vertex, sides[0]);
    size_t kept = 0;
    for (size_t i = 0; i < patch->indices.count; i += 3) {
        if (is_collapsed(indices + i)) continue;
        memmove(indices + kept, indices + i, 3 * sizeof *indices);
        kept += 3;
    }
    /* A primitive must not be empty, even if it had only collapsed triangles from the start. */
    if (kept > 0) patch->indices.count = kept;
    return true;
}
