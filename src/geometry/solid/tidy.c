/* Short edges are collapsed, and thin or folded triangles are flipped away, whatever that does to the topology:
 * pinch.c makes a manifold of it again after each step. */
#include "geometry/solid/tidy.h"

enum { MOST_ROUNDS = 8, CHANGES_A_TRIANGLE = 16 };

#define TOLERANCE 4e-6 /* as a share of the size */
#define FLOAT_SHARE                                                                                                \
    0.25 /* of the distance from the origin, which counts as a size, as floats are coarse out there */
/* Many tools weld within 0.01 mm whatever the size, so a finished solid is tidied more coarsely if it can bear it.
 */
#define FINAL_TOLERANCE 4e-5 /* metres */
#define MOST_COARSENING 25.0

#define FLATNESS 0.25 /* in tolerances: what counts as one plane when nothing forces a change */

static double height_of(vec3 a, vec3 b, vec3 c, vec3 up) {
    double longest = greater(vec3_distance(a, b), greater(vec3_distance(b, c), vec3_distance(c, a)));
    return longest > 0 ? vec3_dot(up, vec3_cross(vec3_subtract(b, a), vec3_subtract(c, a))) / longest : 0;
}

static double squared_length(const surface *mesh, uint32_t side) {
    vec3 along = surface_along(mesh, side);
    return vec3_dot(along, along);
}

double triangle_thinness(const surface *mesh, uint32_t *side) {
    uint32_t first = *side - *side % 3;
    double longest = -1;
    for (uint32_t at = first; at < first + 3; at++)
        if (squared_length(mesh, at) > longest) longest = squared_length(mesh, at), *side = at;
    vec3 normal = surface_normal(mesh, first);
    return longest > 0 ? sqrt(vec3_dot(normal, normal) / longest) : 0;
}

static bool is_removed(const surface *mesh, uint32_t side) {
    return surface_start(mesh, side) == NO_INDEX;
}

static bool collapse(tidying *work, uint32_t side) {
    uint32_t kept = surface_end(&work->mesh, side);
    surface_collapse(&work->mesh, side);
    return tidy_settle(work, kept);
}

/* Collapses the triangle's shortest edge if it is shorter than the limit. */
static bool collapse_short(tidying *work, uint32_t side, double limit) {
    surface *mesh = &work->mesh;
    uint32_t shortest = side;
    for (uint32_t at = side_next(side); at != side; at = side_next(at))
        if (squared_length(mesh, at) < squared_length(mesh, shortest)) shortest = at;
    if (squared_length(mesh, shortest) >= limit * limit) return true;
    uint32_t from = surface_start(mesh, shortest), to = surface_end(mesh, shortest);
    const vertex_rank *ranks = work->ranks.items;
    bool keeps_start = ranks[from] != ranks[to] ? ranks[from] > ranks[to] : from < to;
    return collapse(work, keeps_start ? mesh->twins.items[shortest] : shortest);
}

static bool is_border(const surface *mesh, uint32_t side) {
    return mesh->paints.items[side / 3] != mesh->paints.items[mesh->twins.items[side] / 3];
}

/* Whether the side's start can slide to its end with the surface and the paints' borders staying within `slack`. */
static bool can_slide(tidying *work, uint32_t side, double slack) {
    surface *mesh = &work->mesh;
    vec3 from = surface_point(mesh, side), to = surface_point(mesh, side_next(side)),
         along = vec3_subtract(to, from);
    double growth = -vec3_length(surface_normal(mesh, side)), outline = 0; /* a fold would add to the area */
    for (uint32_t at = surface_turn(mesh, side), last = side_next(mesh->twins.items[side]); at != side;
         at = surface_turn(mesh, at)) {
        vec3 b = surface_point(mesh, side_next(at)), c = surface_point(mesh, side_previous(at));
        if (is_border(mesh, at) &&
            vec3_length(vec3_cross(along, vec3_subtract(b, from))) > slack * vec3_distance(b, to))
            return false;
        growth += vec3_length(vec3_cross(vec3_subtract(b, to), vec3_subtract(c, b))) -
                  vec3_length(surface_normal(mesh, at));
        outline += vec3_distance(b, c);
        if (at == last) continue;
        vec3 before = surface_normal(mesh, at),
             up = vec3_normalize(vec3_cross(vec3_subtract(b, to), vec3_subtract(c, b)));
        double height = height_of(from, b, c, up);
        if (fabs(vec3_dot(up, along)) > slack || (vec3_dot(up, before) <= 0 && height < -slack) ||
            height_of(to, b, c, up) < lesser(work->tolerance, greater(height, slack)))
            return false;
    }
    return growth < slack * outline && surface_can_collapse(mesh, side);
}

/* Removes the vertex, along its shortest edge that serves, if the surface does not need it. */
static bool dissolve(tidying *work, uint32_t vertex, double slack) {
    surface *mesh = &work->mesh;
    uint32_t side = mesh->leaving.items[vertex], best = NO_INDEX;
    do {
        if ((best == NO_INDEX || squared_length(mesh, side) < squared_length(mesh, best)) &&
            can_slide(work, side, slack))
            best = side;
    } while ((side = surface_turn(mesh, side)) != mesh->leaving.items[vertex]);
    return best == NO_INDEX || collapse(work, best);
}

/* The lesser height of the triangles that a flip would make, negative if one would face away from `up`. */
static double height_after_flip(const surface *mesh, uint32_t side, vec3 up) {
    vec3 apex = surface_point(mesh, side_previous(side));
    vec3 far = surface_point(mesh, side_previous(mesh->twins.items[side]));
    return lesser(height_of(apex, surface_point(mesh, side), far, up),
                  height_of(far, surface_point(mesh, side_next(side)), apex, up));
}

/* Gets rid of a triangle whose apex nearly lies on its longest side, by splitting the neighbour there. */
static bool remove_cap(tidying *work, uint32_t side) {
    surface *mesh = &work->mesh;
    double height = triangle_thinness(mesh, &side);
    if (height >= work->tolerance) return true;
    uint32_t twin = mesh->twins.items[side], their_longest = twin, apex = surface_apex(mesh, side);
    bool is_among_caps = triangle_thinness(mesh, &their_longest) < work->tolerance && their_longest == twin;
    double new_length =
        vec3_distance(surface_point(mesh, side_previous(side)), surface_point(mesh, side_previous(twin)));
    if (is_among_caps ? new_length * new_length < squared_length(mesh, side)
                      : height_after_flip(mesh, side, vec3_normalize(surface_normal(mesh, twin))) >
                            1.01 * height + 1e-3 * work->tolerance) {
        mesh->paints.items[side / 3] = mesh->paints.items[twin / 3];
        surface_flip(mesh, side);
        return tidy_settle(work, apex);
    }
    size_t before = work->changes;
    for (int k = 0; k < 3 && work->changes == before; k++, side = side_previous(side))
        TRY(dissolve(work, surface_apex(mesh, side), work->tolerance));
    return true;
}

/* Cuts back the side's triangle, which sticks out from under the one that is folded onto it. */
static bool trim_fold(tidying *work, uint32_t side, vec3 up) {
    surface *mesh = &work->mesh;
    vec3 a = surface_point(mesh, side), b = surface_point(mesh, side_next(side)),
         c = surface_point(mesh, side_previous(side));
    vec3 far = surface_point(mesh, side_previous(mesh->twins.items[side]));
    vec3 inward = vec3_cross(up, vec3_subtract(far, b));
    double at_start = vec3_dot(inward, vec3_subtract(a, b)), at_apex = vec3_dot(inward, vec3_subtract(c, b));
    if (at_start <= 0 || at_apex >= 0 || work->trims_left == 0) return true;
    vec3 place = vec3_mix(a, c, at_start / (at_start - at_apex));
    if (lesser(vec3_distance(place, a), vec3_distance(place, c)) < 2 * work->tolerance) return true;
    work->trims_left--;
    uint32_t vertex = (uint32_t)mesh->positions.count, edge = side_previous(side);
    uint32_t from = surface_start(mesh, side), to = surface_end(mesh, side);
    uint32_t beyond = mesh->paints.items[mesh->twins.items[edge] / 3];
    TRY(surface_add_vertex(mesh, place) && LIST_PUSH(mesh->arena, work->ranks, RANK_ACCIDENT) &&
        surface_split(mesh, edge, vertex));
    mesh->paints.items[edge / 3] = beyond;
    surface_flip(mesh, edge);
    surface_flip(mesh, surface_find_side(mesh, from, to));
    return tidy_settle(work, vertex);
}

/* Where two triangles lie back to back, takes away what they both cover. */
static bool remove_fold(tidying *work, uint32_t side) {
    surface *mesh = &work->mesh;
    uint32_t twin = mesh->twins.items[side], apex = surface_apex(mesh, side), longest = side;
    vec3 own = surface_normal(mesh, side), other = surface_normal(mesh, twin);
    if (vec3_dot(own, other) >= 0) return true;
    double own_area = vec3_length(own), other_area = vec3_length(other);
    if (own_area > other_area || vec3_dot(own, other) > -0.9 * own_area * other_area ||
        triangle_thinness(mesh, &longest) < FLATNESS * work->tolerance)
        return true;
    vec3 up = vec3_scale(other, 1 / other_area), a = surface_point(mesh, side),
         b = surface_point(mesh, side_next(side));
    vec3 c = surface_point(mesh, side_previous(side)), far = surface_point(mesh, side_previous(twin));
    if (fabs(vec3_dot(up, vec3_subtract(c, a))) > work->thinnest_wall) return true;
    double first = vec3_dot(up, vec3_cross(vec3_subtract(a, c), vec3_subtract(far, c)));
    double second = vec3_dot(up, vec3_cross(vec3_subtract(far, c), vec3_subtract(b, c)));
    if (fabs(first) + fabs(second) > other_area + 0.9 * own_area)
        return trim_fold(work, second < 0 ? side : twin, second < 0 ? vec3_scale(up, -1) : up);
    mesh->paints.items[side / 3] = mesh->paints.items[twin / 3];
    surface_flip(mesh, side);
    return tidy_settle(work, apex);
}

static bool reshape(tidying *work, uint32_t side) {
    size_t before = work->changes;
    TRY(remove_cap(work, side));
    for (int k = 0; k < 3 && work->changes == before; k++, side = side_next(side)) TRY(remove_fold(work, side));
    return true;
}

/* Collapses must end, but flips may undo one another, so each triangle starts only a few. */
static bool remove_thin(tidying *work, double shortest, bool reshapes) {
    surface *mesh = &work->mesh;
    uint8_t *changes;
    TRY(ALLOCATE(mesh->arena, changes, mesh->paints.count + 2 * work->trims_left));
    work->waiting.count = 0;
    for (uint32_t next = 0; next < mesh->starts.count || work->waiting.count > 0;) {
        uint32_t side = work->waiting.count > 0 ? work->waiting.items[--work->waiting.count] : (next += 3) - 3;
        if (!is_removed(mesh, side)) TRY(collapse_short(work, side, shortest));
        if (!reshapes || is_removed(mesh, side) || changes[side / 3] == CHANGES_A_TRIANGLE) continue;
        size_t before = work->changes;
        TRY(reshape(work, side));
        if (work->changes != before) changes[side / 3]++;
    }
    return true;
}

static bool is_flat(const tidying *work, uint32_t vertex) {
    const surface *mesh = &work->mesh;
    uint32_t first = mesh->leaving.items[vertex];
    vec3 up = vec3_normalize(surface_normal(mesh, first));
    for (uint32_t at = surface_turn(mesh, first); at != first; at = surface_turn(mesh, at))
        if (is_border(mesh, at) || vec3_dot(up, vec3_normalize(surface_normal(mesh, at))) < 1 - 1e-8) return false;
    return true;
}

/* Removes the new vertices that mark nothing. Those along a straight crease stay if it took real edges to make
 * them, so that a finely divided solid has fine seams. */
static bool remove_needless(tidying *work) {
    for (uint32_t vertex = 0; vertex < work->mesh.positions.count; vertex++) {
        vertex_rank rank = work->ranks.items[vertex];
        if (rank == RANK_GIVEN || work->mesh.leaving.items[vertex] == NO_INDEX) continue;
        if (rank == RANK_ACCIDENT || is_flat(work, vertex)) TRY(dissolve(work, vertex, FLATNESS * work->tolerance));
    }
    return true;
}

/* Makes flat regions round new vertices Delaunay, which subdivision and shading both favour. */
static void plump_up(tidying *work) {
    surface *mesh = &work->mesh;
    const vertex_rank *ranks = work->ranks.items;
    for (uint32_t side = 0; side < mesh->starts.count; side++) {
        if (is_removed(mesh, side) || ranks[surface_apex(mesh, side)] == RANK_GIVEN || is_border(mesh, side) ||
            !surface_wants_flip(mesh, side))
            continue;
        uint32_t twin = mesh->twins.items[side], longest = side, their_longest = twin;
        vec3 up = vec3_normalize(vec3_add(surface_normal(mesh, side), surface_normal(mesh, twin)));
        vec3 across = vec3_subtract(surface_point(mesh, side_previous(side)), surface_point(mesh, side));
        double height = lesser(triangle_thinness(mesh, &longest), triangle_thinness(mesh, &their_longest));
        if (fabs(vec3_dot(up, across)) > 0.01 * work->tolerance || height_after_flip(mesh, side, up) <= height ||
            surface_find_side(mesh, surface_apex(mesh, side), surface_apex(mesh, twin)) != NO_INDEX)
            continue;
        surface_flip(mesh, side);
        work->changes++;
    }
}

/* Lists the part's triangles in `waiting`, and is true if on average it is too thin. */
static bool is_thin_part(tidying *work, uint32_t first, bool *is_seen) {
    const surface *mesh = &work->mesh;
    double volume = 0, area = 0;
    work->waiting.items[0] = first, work->waiting.count = 1, is_seen[first] = true;
    for (size_t i = 0; i < work->waiting.count; i++) {
        uint32_t side = 3 * work->waiting.items[i];
        vec3 normal = surface_normal(mesh, side);
        area += vec3_length(normal) / 2;
        volume += vec3_dot(normal, vec3_subtract(surface_point(mesh, side), surface_point(mesh, 3 * first))) / 6;
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t next = mesh->twins.items[side + k] / 3;
            if (!is_seen[next]) is_seen[next] = true, work->waiting.items[work->waiting.count++] = next;
        }
    }
    return 2 * fabs(volume) <= work->thinnest_wall * area;
}

static bool remove_thin_parts(tidying *work) {
    surface *mesh = &work->mesh;
    bool *is_seen;
    TRY(ALLOCATE(mesh->arena, is_seen, mesh->paints.count) &&
        LIST_RESERVE(mesh->arena, work->waiting, mesh->paints.count));
    for (uint32_t first = 0; first < mesh->paints.count; first++) {
        if (is_seen[first] || is_removed(mesh, 3 * first) || !is_thin_part(work, first, is_seen)) continue;
        for (size_t i = 0; i < work->waiting.count; i++) {
            uint32_t side = 3 * work->waiting.items[i];
            for (uint32_t k = 0; k < 3; k++) mesh->leaving.items[surface_start(mesh, side + k)] = NO_INDEX;
            surface_remove_triangle(mesh, side);
        }
    }
    return true;
}

bool tidy_remove_slivers(tidying *work) {
    work->trims_left = 64 + work->mesh.paints.count;
    /* Points that are the same go first, so that none is drawn away to a mere neighbour. */
    TRY(tidy_detach_fans(work) && remove_thin(work, 1e-3 * work->tolerance, false) &&
        remove_thin(work, work->tolerance, false));
    for (size_t round = 0, before = SIZE_MAX; round < MOST_ROUNDS && work->changes != before; round++) {
        before = work->changes;
        TRY(remove_thin(work, work->tolerance, true) && remove_needless(work));
        plump_up(work);
    }
    return remove_thin_parts(work);
}

double tidy_tolerance(box3 bounds) {
    if (!(bounds.low.x <= bounds.high.x)) return 0;
    double reach = greater(vec3_length(bounds.low), vec3_length(bounds.high));
    return TOLERANCE * greater(vec3_length(box3_size(bounds)), FLOAT_SHARE * reach);
}

static bool tidy(arena *scratch, const solid *input, tidying *work) {
    solid_facts facts;
    bool is_separate;
    TRY(solid_examine(scratch->context, input, &facts) && surface_make(scratch, input, &work->mesh));
    work->tolerance = work->thinnest_wall = tidy_tolerance(facts.bounds);
    work->tolerance = clamp(FINAL_TOLERANCE, work->tolerance, MOST_COARSENING * work->tolerance);
    if (!facts.is_closed || !(work->tolerance > 0 && facts.area < INFINITY)) return true;
    for (size_t i = 0; i < input->vertex_count; i++) TRY(LIST_PUSH(scratch, work->ranks, RANK_GIVEN));
    return tidy_remove_slivers(work) && tidy_separate(work, &is_separate);
}

bool solid_tidy(arena *arena, const solid *input, solid *result) {
    struct arena scratch = arena_make(arena->context);
    tidying work = {0};
    bool is_done = tidy(&scratch, input, &work) && surface_to_solid(arena, &work.mesh, result);
    if (is_done && result->triangle_count == 0) /* It is all thin, so that is what it is meant to be. */
        is_done = surface_make(&scratch, input, &work.mesh) && surface_to_solid(arena, &work.mesh, result);
    arena_free(&scratch);
    return is_done;
}
