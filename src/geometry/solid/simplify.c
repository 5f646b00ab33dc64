/* Garland and Heckbert's simplification: the edge whose collapse strays least from the original planes goes first.
 *
 * The link condition keeps the mesh a manifold. A vertex on the border between two paints only moves along it, to a
 * neighbour; where borders meet, and on an open edge, vertices stay. */
#include "geometry/solid/surface.h"

#define BORDER_WEIGHT 10.0
#define LENGTH_WEIGHT 1e-6  /* makes short edges go first where the surface is flat */
#define LEAST_ALIGNMENT 0.2 /* the cosine of the most that a collapse may turn a triangle */
#define LEAST_PLUMPNESS 1e-3
#define EVEN_SLACK 0.04 /* of the shortest edge: how far evening out may move the surface */

enum { MOST_ROUNDS = 8 };

/* The sum of squared distances from planes: p . (matrix p) + 2 linear . p + constant. */
typedef struct quadric {
    affine terms; /* the matrix, with the linear term as its origin */
    double constant;
} quadric;

typedef struct candidate {
    double cost;
    uint32_t side, age; /* `age` is the number of collapses made before it was costed */
} candidate;

typedef struct simplifier {
    surface mesh;
    vec3 origin; /* of the quadrics, so that a far-off solid loses no digits */
    quadric *quadrics;
    bool *is_inner;
    uint32_t *border_counts, *changed_at, age;
    LIST(candidate) heap;
    double slack; /* metres: the most that a collapse may cost, as a distance */
    double length_weight;
} simplifier;

static quadric quadric_of_plane(vec3 normal, vec3 point, double weight) {
    double offset = -vec3_dot(normal, point);
    vec3 scaled = vec3_scale(normal, weight);
    return (quadric){{vec3_scale(scaled, normal.x), vec3_scale(scaled, normal.y), vec3_scale(scaled, normal.z),
                      vec3_scale(scaled, offset)},
                     weight * offset * offset};
}

static void quadric_add(quadric *sum, const quadric *more) {
    affine *a = &sum->terms;
    const affine *b = &more->terms;
    *a = (affine){vec3_add(a->x, b->x), vec3_add(a->y, b->y), vec3_add(a->z, b->z), vec3_add(a->origin, b->origin)};
    sum->constant += more->constant;
}

static double quadric_at(const quadric *error, vec3 point) {
    return vec3_dot(point, vec3_add(affine_point(&error->terms, point), error->terms.origin)) + error->constant;
}

static double quadric_weight(const quadric *error) {
    return error->terms.x.x + error->terms.y.y + error->terms.z.z;
}

/* A weak pull towards `near` settles the directions that the planes leave free. */
static vec3 quadric_least(const quadric *error, vec3 near) {
    double pull = 1e-4 * quadric_weight(error);
    affine m = error->terms;
    m.x.x += pull, m.y.y += pull, m.z.z += pull;
    double determinant = affine_determinant(&m);
    if (!(determinant > 0)) return near;
    vec3 slope = affine_point(&error->terms, near);
    vec3 step = {vec3_dot(slope, vec3_cross(m.y, m.z)), vec3_dot(slope, vec3_cross(m.z, m.x)),
                 vec3_dot(slope, vec3_cross(m.x, m.y))};
    return vec3_add_scaled(near, step, -1 / determinant);
}

static bool is_border(const surface *mesh, uint32_t side) {
    uint32_t twin = mesh->twins.items[side];
    return twin == NO_INDEX || mesh->paints.items[side / 3] != mesh->paints.items[twin / 3];
}

static void gather_quadrics(simplifier *work) {
    const surface *mesh = &work->mesh;
    for (uint32_t side = 0; side < mesh->starts.count; side++) {
        vec3 normal = surface_normal(mesh, side), along = surface_along(mesh, side);
        vec3 point = vec3_subtract(surface_point(mesh, side), work->origin);
        quadric plane = quadric_of_plane(vec3_normalize(normal), point, vec3_length(normal));
        quadric_add(&work->quadrics[surface_start(mesh, side)], &plane);
        if (!is_border(mesh, side)) continue;
        plane = quadric_of_plane(vec3_normalize(vec3_cross(normal, along)), point,
                                 BORDER_WEIGHT * vec3_dot(along, along));
        quadric_add(&work->quadrics[surface_start(mesh, side)], &plane);
        quadric_add(&work->quadrics[surface_end(mesh, side)], &plane);
        work->border_counts[surface_start(mesh, side)]++;
    }
}

/* The cost of removing the side's start and putting its end at `place`; INFINITY if that is not allowed. */
static double cost_of(const simplifier *work, uint32_t side, vec3 *place) {
    const surface *mesh = &work->mesh;
    uint32_t from = surface_start(mesh, side), to = surface_end(mesh, side);
    *place = mesh->positions.items[to];
    if (!work->is_inner[from] || !work->is_inner[to]) return INFINITY;
    if (work->border_counts[from] != (is_border(mesh, side) ? 2 : 0)) return INFINITY;
    if (work->border_counts[from] == 0 && work->border_counts[to] == 0 && from < to)
        return INFINITY; /* as its twin */
    quadric error = work->quadrics[from];
    quadric_add(&error, &work->quadrics[to]);
    vec3 along = surface_along(mesh, side), local = vec3_subtract(*place, work->origin);
    if (work->border_counts[to] == 0) {
        local = quadric_least(&error, vec3_add_scaled(local, along, -0.5));
        *place = vec3_add(local, work->origin);
    }
    double cost = quadric_at(&error, local) + work->length_weight * quadric_weight(&error) * vec3_dot(along, along);
    return cost > work->slack * work->slack * quadric_weight(&error) ? INFINITY : cost;
}

static bool is_cheaper(candidate a, candidate b) {
    return a.cost != b.cost ? a.cost < b.cost : a.side < b.side;
}

static bool offer(simplifier *work, uint32_t side) {
    vec3 place;
    candidate added = {cost_of(work, side, &place), side, work->age};
    if (!(added.cost < INFINITY)) return true;
    size_t at = work->heap.count;
    TRY(LIST_PUSH(work->mesh.arena, work->heap, added));
    candidate *heap = work->heap.items;
    for (; at > 0 && is_cheaper(added, heap[(at - 1) / 2]); at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = added;
    return true;
}

static candidate take_cheapest(simplifier *work) {
    candidate *heap = work->heap.items, cheapest = heap[0], last = heap[--work->heap.count];
    size_t at = 0, count = work->heap.count;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && is_cheaper(heap[child + 1], heap[child]);
        if (!is_cheaper(heap[child], last)) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return cheapest;
}

/* Twice the area over the sum of the squared edges. */
static double plumpness(vec3 a, vec3 b, vec3 c) {
    vec3 ab = vec3_subtract(b, a), bc = vec3_subtract(c, b), ca = vec3_subtract(a, c);
    double size = vec3_dot(ab, ab) + vec3_dot(bc, bc) + vec3_dot(ca, ca);
    return size > 0 ? vec3_length(vec3_cross(ab, bc)) / size : 0;
}

/* Whether no triangle that stays round the side's start turns over or becomes a sliver when that moves. */
static bool can_move(const surface *mesh, uint32_t side, vec3 place) {
    uint32_t last = side_next(mesh->twins.items[side]);
    for (uint32_t at = surface_turn(mesh, side); at != last; at = surface_turn(mesh, at)) {
        vec3 a = surface_point(mesh, at), b = surface_point(mesh, side_next(at));
        vec3 c = surface_point(mesh, side_previous(at));
        vec3 before = surface_normal(mesh, at), after = vec3_cross(vec3_subtract(b, place), vec3_subtract(c, b));
        if (vec3_dot(before, after) < LEAST_ALIGNMENT * vec3_length(before) * vec3_length(after)) return false;
        double shape = plumpness(place, b, c);
        if (shape < LEAST_PLUMPNESS && shape < plumpness(a, b, c)) return false;
    }
    return true;
}

/* A border that would close up on itself takes a patch of paint with it. */
static bool keeps_border(const surface *mesh, uint32_t side) {
    return !is_border(mesh, side_next(side)) || !is_border(mesh, side_previous(side));
}

static bool try_collapse(simplifier *work, candidate chosen) {
    surface *mesh = &work->mesh;
    uint32_t side = chosen.side, from = surface_start(mesh, side), to = surface_end(mesh, side);
    if (from == NO_INDEX || work->changed_at[from] > chosen.age || work->changed_at[to] > chosen.age) return true;
    uint32_t twin = mesh->twins.items[side];
    vec3 place;
    if (!(cost_of(work, side, &place) < INFINITY) || !keeps_border(mesh, side) || !keeps_border(mesh, twin) ||
        !surface_can_collapse(mesh, side) || !can_move(mesh, side, place) || !can_move(mesh, twin, place))
        return true;
    uint32_t first = surface_collapse(mesh, side), at = first;
    mesh->positions.items[to] = place;
    quadric_add(&work->quadrics[to], &work->quadrics[from]);
    work->changed_at[to] = ++work->age;
    do TRY(offer(work, at) && offer(work, mesh->twins.items[at]));
    while ((at = surface_turn(mesh, at)) != first);
    return true;
}

static bool simplify(arena *scratch, simplifier *work, const solid *input, size_t triangle_count) {
    surface *mesh = &work->mesh;
    size_t count = input->vertex_count;
    TRY(surface_make(scratch, input, mesh));
    if (input->triangle_count <= triangle_count) return true;
    TRY(ALLOCATE(scratch, work->quadrics, count) && ALLOCATE(scratch, work->is_inner, count) &&
        ALLOCATE(scratch, work->border_counts, count) && ALLOCATE(scratch, work->changed_at, count) &&
        vertices_find_inner(scratch->context, input, mesh->twins.items, work->is_inner));
    work->origin = surface_point(mesh, 0);
    gather_quadrics(work);
    size_t wanted = (input->triangle_count - triangle_count + 1) / 2, taken = 0;
    /* A collapse that was refused may be possible once others have been made. */
    for (uint32_t round = 0, before = NO_INDEX; round < MOST_ROUNDS && work->age != before; round++) {
        before = work->age;
        for (uint32_t side = 0; side < mesh->starts.count && work->age < wanted; side++)
            if (surface_start(mesh, side) != NO_INDEX) TRY(offer(work, side));
        while (work->heap.count > 0 && work->age < wanted) {
            if (++taken % 65536 == 0) TRY(progress(scratch->context, "simplifying", work->age / (double)wanted));
            TRY(try_collapse(work, take_cheapest(work)));
        }
    }
    return true;
}

static bool run(arena *arena, simplifier work, const solid *input, size_t triangle_count, solid *result) {
    struct arena scratch = arena_make(arena->context);
    bool is_done = simplify(&scratch, &work, input, triangle_count) && surface_to_solid(arena, &work.mesh, result);
    arena_free(&scratch);
    return is_done;
}

bool solid_simplify(arena *arena, const solid *input, size_t triangle_count, solid *result) {
    return run(arena, (simplifier){.slack = INFINITY, .length_weight = LENGTH_WEIGHT}, input, triangle_count,
               result);
}

bool solid_even_out(arena *arena, const solid *input, double shortest_edge, solid *result) {
    simplifier work = {.slack = EVEN_SLACK * shortest_edge, .length_weight = EVEN_SLACK * EVEN_SLACK};
    return run(arena, work, input, input->triangle_count / 3, result);
}
