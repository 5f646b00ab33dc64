#include "analysis/navmesh/search.h"

typedef struct visit {
    navmesh_place place; /* where the polygon is entered */
    double cost;
    uint32_t before; /* a visit, or TABLE_NONE */
    int32_t landing; /* if it is entered by a jump, or -1 */
    bool is_done;
} visit;

typedef struct candidate {
    double priority;
    uint32_t visit;
} candidate;

/* With a target, a way costs its length; without, the number of the latest gate on it. */
typedef struct search {
    arena *arena;
    const navmesh *navmesh;
    const navmesh_place *target;
    const bool *is_shut;
    LIST(visit) visits;
    table visit_of; /* by polygon */
    LIST(candidate) heap;
    table first_landing; /* by polygon */
    uint32_t *next_landing;
} search;

static bool heap_push(search *search, candidate added) {
    size_t at = search->heap.count;
    TRY(LIST_PUSH(search->arena, search->heap, added));
    candidate *items = search->heap.items;
    for (; at > 0 && added.priority < items[(at - 1) / 2].priority; at = (at - 1) / 2)
        items[at] = items[(at - 1) / 2];
    items[at] = added;
    return true;
}

static uint32_t heap_pop(search *search) {
    candidate *items = search->heap.items, first = items[0], last = items[--search->heap.count];
    size_t at = 0;
    for (size_t child = 1; child < search->heap.count; at = child, child = 2 * at + 1) {
        child += child + 1 < search->heap.count && items[child + 1].priority < items[child].priority;
        if (last.priority <= items[child].priority) break;
        items[at] = items[child];
    }
    items[at] = last;
    return first.visit;
}

static bool offer(search *search, visit offered) {
    uint32_t index = (uint32_t)search->visits.count;
    TRY(table_intern(search->arena, &search->visit_of, offered.place.polygon, &index));
    if (index == search->visits.count)
        TRY(LIST_PUSH(search->arena, search->visits, offered));
    else if (search->visits.items[index].is_done || search->visits.items[index].cost <= offered.cost)
        return true;
    search->visits.items[index] = offered;
    double rest = search->target ? vec3_distance(offered.place.position, search->target->position) : 0;
    return heap_push(search, (candidate){offered.cost + rest, index});
}

static bool step(search *search, uint32_t from, navmesh_place to, int32_t gate, int32_t landing) {
    const visit *before = &search->visits.items[from];
    if (gate >= 0 && search->is_shut && search->is_shut[gate]) return true;
    double cost = search->target ? before->cost + vec3_distance(before->place.position, to.position)
                                 : greater(before->cost, gate + 1);
    return offer(search, (visit){to, cost, from, landing, false});
}

static bool expand(search *search, uint32_t index) {
    const navmesh *navmesh = search->navmesh;
    navmesh_place at = search->visits.items[index].place;
    recast_portal portal;
    for (uint32_t cursor = 0; recast_mesh_next_portal(navmesh->linked, at.polygon, &cursor, &portal);) {
        vec3 entry =
            segment_nearest(vec3_from_floats(portal.ends[0]), vec3_from_floats(portal.ends[1]), at.position);
        TRY(step(search, index, (navmesh_place){portal.to, entry}, recast_mesh_gate(navmesh->linked, portal.to),
                 -1));
    }
    for (uint32_t i = table_get(&search->first_landing, at.polygon); i != TABLE_NONE; i = search->next_landing[i])
        TRY(step(search, index, navmesh->landings[i ^ 1], navmesh->scene.jumps[i / 2].gate, (int32_t)(i ^ 1)));
    return true;
}

static bool list_landings(search *search) {
    const navmesh_place *landings = search->navmesh->landings;
    size_t count = 2 * search->navmesh->scene.jump_count;
    TRY(ALLOCATE_RAW(search->arena, search->next_landing, count));
    for (uint32_t i = 0; i < count; i++) {
        if (!landings[i].polygon || !landings[i ^ 1].polygon) continue;
        search->next_landing[i] = table_get(&search->first_landing, landings[i].polygon);
        TRY(table_set(search->arena, &search->first_landing, landings[i].polygon, i));
    }
    return true;
}

/* Sets `arrival` to the visit of the target, or TABLE_NONE. */
static bool run(search *search, navmesh_place from, uint32_t *arrival) {
    TRY(list_landings(search) && offer(search, (visit){from, 0, TABLE_NONE, -1, false}));
    while (search->heap.count > 0) {
        visit *next = &search->visits.items[ *arrival = heap_pop(search)];
        if (search->target && next->place.polygon == search->target->polygon) return true;
        if (next->is_done) continue;
        next->is_done = true;
        TRY(expand(search, *arrival));
    }
    *arrival = TABLE_NONE;
    return true;
}

/* Appends the points of one stretch between jumps, from its end back to its beginning, where `index` is left. */
static bool walk_back(const search *search, uint32_t *index, vec3 end, navmesh_path *path) {
    const visit *visits = search->visits.items;
    LIST(recast_polygon) polygons = {0};
    for (;; *index = visits[*index].before) {
        TRY(LIST_PUSH(search->arena, polygons, visits[*index].place.polygon));
        if (visits[*index].before == TABLE_NONE || visits[*index].landing >= 0) break;
    }
    float from[3], to[3], *points;
    vec3_to_floats(end, from);
    vec3_to_floats(visits[*index].place.position, to);
    TRY(ALLOCATE_RAW(search->arena, points, 3 * (2 * polygons.count + 2)));
    size_t count =
        recast_mesh_straighten(search->navmesh->linked, from, to, polygons.items, polygons.count, points);
    for (size_t i = 0; i < count; i++) TRY(LIST_PUSH(search->arena, *path, vec3_from_floats(points + 3 * i)));
    return true;
}

bool navmesh_find_path(arena *scratch, const navmesh *navmesh, navmesh_place from, navmesh_place to,
                       const bool *is_shut, navmesh_path *path) {
    /* From the far end, so that walking back gives the points in order. */
    search search = {.arena = scratch, .navmesh = navmesh, .target = &from, .is_shut = is_shut};
    uint32_t index;
    *path = (navmesh_path){0};
    TRY(run(&search, to, &index));
    for (vec3 end = from.position; index != TABLE_NONE; index = search.visits.items[index].before) {
        TRY(walk_back(&search, &index, end, path));
        int32_t landing = search.visits.items[index].landing;
        if (landing >= 0) end = navmesh->landings[landing ^ 1].position;
    }
    return true;
}

bool navmesh_find_stages(arena *arena, const navmesh *navmesh, navmesh_place from, table *stages) {
    search search = {.arena = arena, .navmesh = navmesh};
    uint32_t arrival;
    TRY(run(&search, from, &arrival));
    for (size_t i = 0; i < search.visits.count; i++)
        TRY(table_set(arena, stages, search.visits.items[i].place.polygon, (uint32_t)search.visits.items[i].cost));
    return true;
}
