#include "geometry/solid/surface.h"

#include "geometry/topology.h"

#include <string.h>

/* The vertices of a side, the lower first. */
typedef struct ends {
    uint32_t at[2];
} ends;

static void find_ends(const solid *solid, ends *ends) {
    for (size_t first = 0; first < 3 * solid->triangle_count; first += 3) {
        for (size_t k = 0; k < 3; k++) {
            uint32_t from = solid->indices[first + k], to = solid->indices[first + (k + 1) % 3];
            uint32_t lower = from < to ? from : to;
            ends[first + k] = (struct ends){{lower, from ^ to ^ lower}};
        }
    }
}

/* A stable counting sort, which stays linear however many triangles meet at a vertex. */
static void sort_sides(const solid *solid, const ends *ends, int by, const uint32_t *sides, uint32_t *places,
                       uint32_t *sorted) {
    uint32_t count = (uint32_t)(3 * solid->triangle_count);
    memset(places, 0, (solid->vertex_count + 1) * sizeof *places);
    for (uint32_t i = 0; i < count; i++) places[ends[i].at[by] + 1]++;
    for (size_t i = 0; i < solid->vertex_count; i++) places[i + 1] += places[i];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t side = sides ? sides[i] : i;
        sorted[places[ends[side].at[by]]++] = side;
    }
}

static bool are_same(ends a, ends b) {
    return a.at[0] == b.at[0] && a.at[1] == b.at[1];
}

bool sides_match(context *context, const solid *solid, uint32_t *twins, uint32_t *firsts) {
    arena scratch = arena_make(context);
    size_t count = 3 * solid->triangle_count;
    uint32_t *places, *sorted;
    ends *ends;
    bool is_done = ALLOCATE_RAW(&scratch, places, solid->vertex_count + 1) &&
                   ALLOCATE_RAW(&scratch, sorted, count) && ALLOCATE_RAW(&scratch, ends, count);
    if (is_done) {
        find_ends(solid, ends);
        sort_sides(solid, ends, 1, NULL, places, twins);
        sort_sides(solid, ends, 0, twins, places, sorted);
    }
    for (size_t first = 0, end; is_done && first < count; first = end) {
        for (end = first + 1; end < count && are_same(ends[sorted[first]], ends[sorted[end]]);) end++;
        uint32_t a = sorted[first], b = sorted[end - 1];
        for (size_t i = first; i < end; i++) {
            twins[sorted[i]] = NO_INDEX;
            if (firsts) firsts[sorted[i]] = a;
        }
        if (end - first == 2 && solid->indices[a] != solid->indices[b] && a / 3 != b / 3)
            twins[a] = b, twins[b] = a;
    }
    arena_free(&scratch);
    return is_done;
}

bool vertices_find_inner(context *context, const solid *solid, const uint32_t *twins, bool *is_inner) {
    arena scratch = arena_make(context);
    uint32_t *uses, side_count = (uint32_t)(3 * solid->triangle_count);
    TRY(ALLOCATE(&scratch, uses, solid->vertex_count));
    memset(is_inner, 0, solid->vertex_count * sizeof *is_inner);
    for (uint32_t side = 0; side < side_count; side++) uses[solid->indices[side]]++;
    for (uint32_t side = 0; side < side_count; side++) {
        uint32_t vertex = solid->indices[side], at = side, steps = 0;
        if (uses[vertex] == 0) continue;
        do at = twins[side_previous(at)], steps++;
        while (at != side && at != NO_INDEX);
        is_inner[vertex] = at == side && steps == uses[vertex];
        uses[vertex] = 0;
    }
    arena_free(&scratch);
    return true;
}

size_t vertices_find_parts(const solid *solid, uint32_t *parts) {
    const uint32_t *indices = solid->indices;
    for (size_t i = 0; i < solid->vertex_count; i++) parts[i] = NO_INDEX;
    for (size_t i = 0; i < 3 * solid->triangle_count; i++) parts[indices[i]] = indices[i];
    for (size_t i = 0; i < 3 * solid->triangle_count; i += 3) {
        sets_join(parts, indices[i], indices[i + 1]);
        sets_join(parts, indices[i], indices[i + 2]);
    }
    /* Each vertex points at a lower one of its set, which has its number by then. */
    uint32_t count = 0;
    for (size_t i = 0; i < solid->vertex_count; i++)
        if (parts[i] != NO_INDEX) parts[i] = parts[i] == i ? count++ : parts[parts[i]];
    return count;
}

static bool copy_list(arena *arena, index_list *list, const uint32_t *items, size_t count) {
    list->items =
        items ? arena_copy(arena, items, count, sizeof *items) : arena_allocate(arena, count, sizeof *items);
    list->count = list->capacity = count;
    return list->items != NULL;
}

bool surface_make(arena *arena, const solid *solid, surface *surface) {
    *surface = (struct surface){.arena = arena};
    TRY(surface->positions.items = arena_copy(arena, solid->positions, solid->vertex_count, sizeof(vec3)));
    surface->positions.count = surface->positions.capacity = solid->vertex_count;
    TRY(copy_list(arena, &surface->starts, solid->indices, 3 * solid->triangle_count) &&
        copy_list(arena, &surface->twins, NULL, 3 * solid->triangle_count) &&
        copy_list(arena, &surface->tags, NULL, 3 * solid->triangle_count) &&
        copy_list(arena, &surface->paints, solid->paints, solid->triangle_count) &&
        copy_list(arena, &surface->leaving, NULL, solid->vertex_count) &&
        copy_list(arena, &surface->marks, NULL, solid->vertex_count));
    for (size_t i = 0; i < solid->vertex_count; i++) surface->leaving.items[i] = NO_INDEX;
    for (uint32_t side = 0; side < surface->starts.count; side++)
        surface->leaving.items[solid->indices[side]] = side;
    return sides_match(arena->context, solid, surface->twins.items, NULL);
}

bool surface_to_solid(arena *arena, const surface *surface, solid *result) {
    uint32_t *numbers, *indices, *paints, vertex_count = 0;
    size_t side_count = 0;
    vec3 *positions;
    TRY(ALLOCATE(surface->arena, numbers, surface->positions.count));
    for (uint32_t side = 0; side < surface->starts.count; side++) {
        uint32_t vertex = surface_start(surface, side);
        if (vertex == NO_INDEX) continue;
        if (numbers[vertex] == 0) numbers[vertex] = ++vertex_count;
        side_count++;
    }
    TRY(ALLOCATE_RAW(arena, positions, vertex_count) && ALLOCATE_RAW(arena, indices, side_count) &&
        ALLOCATE_RAW(arena, paints, side_count / 3));
    for (size_t i = 0; i < surface->positions.count; i++)
        if (numbers[i] > 0) positions[numbers[i] - 1] = surface->positions.items[i];
    for (uint32_t side = 0, made = 0; side < surface->starts.count; side++) {
        if (surface_start(surface, side) == NO_INDEX) continue;
        paints[made / 3] = surface->paints.items[side / 3];
        indices[made++] = numbers[surface_start(surface, side)] - 1;
    }
    *result = (solid){positions, vertex_count, indices, paints, side_count / 3};
    return true;
}

bool surface_can_collapse(surface *surface, uint32_t side) {
    uint32_t twin = surface->twins.items[side], *marks = surface->marks.items, mark = ++surface->mark;
    uint32_t shared = 0, neighbours = 0;
    for (uint32_t at = surface_turn(surface, side); at != side; at = surface_turn(surface, at))
        marks[surface_end(surface, at)] = mark, neighbours++;
    for (uint32_t at = surface_turn(surface, twin); at != twin; at = surface_turn(surface, at))
        shared += marks[surface_end(surface, at)] == mark, neighbours++;
    /* With just four, the part is a tetrahedron, which would be flattened. */
    return shared == 2 && neighbours > 4;
}

void surface_remove_triangle(surface *surface, uint32_t side) {
    for (uint32_t k = 0; k < 3; k++) surface->starts.items[side - side % 3 + k] = NO_INDEX;
}

static void remove_between_neighbours(surface *surface, uint32_t side) {
    uint32_t from_apex = surface->twins.items[side_next(side)];
    surface->leaving.items[surface_apex(surface, side)] = from_apex;
    surface_link(surface, from_apex, surface->twins.items[side_previous(side)]);
    surface_remove_triangle(surface, side);
}

uint32_t surface_collapse(surface *surface, uint32_t side) {
    uint32_t twin = surface->twins.items[side], kept = surface_end(surface, side);
    uint32_t leaving = surface_turn(surface, side);
    surface->leaving.items[surface_start(surface, side)] = NO_INDEX;
    for (uint32_t at = leaving; at != side; at = surface_turn(surface, at)) surface->starts.items[at] = kept;
    remove_between_neighbours(surface, side);
    remove_between_neighbours(surface, twin);
    return surface->leaving.items[kept] = leaving;
}

bool surface_add_vertex(surface *surface, vec3 position) {
    return LIST_PUSH(surface->arena, surface->positions, position) &&
           LIST_PUSH(surface->arena, surface->leaving, NO_INDEX) && LIST_PUSH(surface->arena, surface->marks, 0);
}

/* Goes round both ends at once, as one of them may have a great many sides. */
uint32_t surface_find_side(const surface *surface, uint32_t from, uint32_t to) {
    uint32_t out = surface->leaving.items[from], back = surface->leaving.items[to];
    do {
        if (surface_end(surface, out) == to) return out;
        if (surface_end(surface, back) == from) return surface->twins.items[back];
        out = surface_turn(surface, out), back = surface_turn(surface, back);
    } while (out != surface->leaving.items[from] && back != surface->leaving.items[to]);
    return NO_INDEX;
}

typedef struct side_state {
    uint32_t start, twin, tag;
} side_state;

static side_state take_side(const surface *surface, uint32_t side) {
    return (side_state){surface->starts.items[side], surface->twins.items[side], surface->tags.items[side]};
}

static void put_side(surface *surface, uint32_t side, side_state state) {
    surface->starts.items[side] = state.start;
    surface->tags.items[side] = state.tag;
    surface->leaving.items[state.start] = side;
    surface_link(surface, side, state.twin);
}

void surface_flip(surface *surface, uint32_t side) {
    uint32_t twin = surface->twins.items[side];
    side_state to_apex = take_side(surface, side_next(side)), from_apex = take_side(surface, side_previous(side));
    side_state to_far = take_side(surface, side_next(twin)), from_far = take_side(surface, side_previous(twin));
    put_side(surface, side, (side_state){from_far.start, twin, 0});
    put_side(surface, side_next(side), from_apex);
    put_side(surface, side_previous(side), to_far);
    put_side(surface, twin, (side_state){from_apex.start, side, 0});
    put_side(surface, side_next(twin), from_far);
    put_side(surface, side_previous(twin), to_apex);
}

bool surface_split(surface *surface, uint32_t side, uint32_t vertex) {
    uint32_t added = (uint32_t)surface->starts.count, paint = surface->paints.items[side / 3];
    arena *arena = surface->arena;
    TRY(LIST_RESERVE(arena, surface->starts, added + 6) && LIST_RESERVE(arena, surface->twins, added + 6) &&
        LIST_RESERVE(arena, surface->tags, added + 6) && LIST_PUSH(arena, surface->paints, paint) &&
        LIST_PUSH(arena, surface->paints, paint));
    surface->starts.count = surface->twins.count = surface->tags.count = added + 6;
    uint32_t bases[3] = {side, added, added + 3};
    side_state outer[3] = {take_side(surface, side), take_side(surface, side_next(side)),
                           take_side(surface, side_previous(side))};
    for (int k = 0; k < 3; k++) {
        uint32_t spoke = side_previous(bases[(k + 1) % 3]);
        put_side(surface, bases[k], outer[k]);
        put_side(surface, side_next(bases[k]), (side_state){outer[(k + 1) % 3].start, spoke, 0});
        put_side(surface, spoke, (side_state){vertex, side_next(bases[k]), 0});
    }
    return true;
}

bool surface_wants_flip(const surface *surface, uint32_t side) {
    uint32_t twin = surface->twins.items[side];
    /* Each apex's sine and cosine, times the lengths of the sides that meet there. */
    double near_sine = vec3_length(surface_normal(surface, side)),
           far_sine = vec3_length(surface_normal(surface, twin));
    double near_cosine =
        -vec3_dot(surface_along(surface, side_next(side)), surface_along(surface, side_previous(side)));
    double far_cosine =
        -vec3_dot(surface_along(surface, side_next(twin)), surface_along(surface, side_previous(twin)));
    double a = near_cosine * far_sine, b = far_cosine * near_sine;
    return a + b < -1e-4 * (fabs(a) + fabs(b) + near_sine * far_sine);
}
