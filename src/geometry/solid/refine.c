/* A long edge is cut into equal steps, which its triangles share. Each triangle is then laced up between its two
 * longer edges, and the pieces are treated alike. Halving edges instead would give a thin triangle, such as those
 * of a cylinder, three pieces for each doubling rather than two. */
#include "geometry/solid/surface.h"

#include "base/hash.h"
#include "base/text.h"

/* Steps are shorter than they need be, so that most laces across them are short enough too. */
#define STEP_SHARE 0.8

typedef struct refinement {
    surface mesh;
    table cuts; /* from an edge to the first of its new vertices, which run from its lower end */
    double longest_edge;
    size_t most_triangles;
} refinement;

typedef struct cut_edge {
    uint32_t from, to, first, steps;
} cut_edge;

static bool refuse(const refinement *work) {
    return fail(work->mesh.arena->context, MW_ERROR_LIMIT,
                "edges of at most %s m would take more than %zu triangles", number_rounded(work->longest_edge).text,
                work->most_triangles);
}

static bool cut(refinement *work, uint32_t from, uint32_t to, double length, cut_edge *edge) {
    surface *mesh = &work->mesh;
    double steps = length > work->longest_edge ? ceil(length / (STEP_SHARE * work->longest_edge)) : 1;
    if (!(steps <= (double)work->most_triangles)) return refuse(work);
    *edge = (cut_edge){from, to, (uint32_t)mesh->positions.count, (uint32_t)steps};
    if (edge->steps == 1) return true;
    uint32_t low = from < to ? from : to, high = from < to ? to : from;
    TRY(table_intern(mesh->arena, &work->cuts, (uint64_t)low << 32 | high, &edge->first));
    if (edge->first < mesh->positions.count) return true;
    if (mesh->positions.count + edge->steps > 4 * work->most_triangles) return refuse(work);
    vec3 start = mesh->positions.items[low], end = mesh->positions.items[high];
    for (uint32_t i = 1; i < edge->steps; i++)
        TRY(LIST_PUSH(mesh->arena, mesh->positions, vec3_mix(start, end, i / steps)));
    return true;
}

static uint32_t vertex_at(const cut_edge *edge, uint32_t step) {
    if (step == 0) return edge->from;
    if (step == edge->steps) return edge->to;
    return edge->first + (edge->from < edge->to ? step : edge->steps - step) - 1;
}

static double length_between(const refinement *work, uint32_t a, uint32_t b) {
    return vec3_distance(work->mesh.positions.items[a], work->mesh.positions.items[b]);
}

static bool lace(refinement *work, uint32_t a, uint32_t b, uint32_t c, uint32_t paint) {
    surface *mesh = &work->mesh;
    double ab = length_between(work, a, b), bc = length_between(work, b, c), ca = length_between(work, c, a);
    if (!(greater(ab, greater(bc, ca)) > work->longest_edge)) {
        if (mesh->paints.count == work->most_triangles) return refuse(work);
        return LIST_PUSH(mesh->arena, mesh->starts, a) && LIST_PUSH(mesh->arena, mesh->starts, b) &&
               LIST_PUSH(mesh->arena, mesh->starts, c) && LIST_PUSH(mesh->arena, mesh->paints, paint);
    }
    if (ab < bc || ca < bc) return lace(work, b, c, a, paint);
    cut_edge left, right;
    TRY(cut(work, a, b, ab, &left) && cut(work, a, c, ca, &right));
    TRY(lace(work, a, vertex_at(&left, 1), vertex_at(&right, 1), paint));
    for (uint32_t i = 1, j = 1; i < left.steps || j < right.steps;) {
        uint32_t on_left = vertex_at(&left, i), on_right = vertex_at(&right, j);
        bool goes_left =
            j == right.steps || (i < left.steps && length_between(work, vertex_at(&left, i + 1), on_right) <=
                                                       length_between(work, on_left, vertex_at(&right, j + 1)));
        TRY(lace(work, on_left, goes_left ? vertex_at(&left, ++i) : vertex_at(&right, ++j), on_right, paint));
    }
    return true;
}

static bool refine(arena *arena, refinement *work, const solid *input, solid *result) {
    surface *mesh = &work->mesh;
    solid_facts facts;
    TRY(solid_examine(arena->context, input, &facts));
    double largest_area = 0.4331 * work->longest_edge * work->longest_edge;
    if (!(work->longest_edge > 0 && facts.area <= largest_area * (double)work->most_triangles)) return refuse(work);
    for (size_t i = 0; i < input->vertex_count; i++)
        TRY(LIST_PUSH(mesh->arena, mesh->positions, input->positions[i]));
    for (size_t i = 0; i < input->triangle_count; i++) {
        const uint32_t *at = &input->indices[3 * i];
        TRY(lace(work, at[0], at[1], at[2], input->paints ? input->paints[i] : 0));
    }
    return surface_to_solid(arena, mesh, result);
}

bool solid_refine(arena *arena, const solid *input, double longest_edge, size_t most_triangles, solid *result) {
    struct arena scratch = arena_make(arena->context);
    refinement work = {.mesh = {.arena = &scratch},
                       .longest_edge = longest_edge,
                       .most_triangles = most_triangles < UINT32_MAX / 8 ? most_triangles : UINT32_MAX / 8};
    bool is_done = refine(arena, &work, input, result);
    arena_free(&scratch);
    return is_done;
}
