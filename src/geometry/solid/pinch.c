/* Where a collapse or a flip leaves two edges between the same vertices, the surface is pinched. Swapping their
 * twins cuts it there, and each end becomes two vertices. A wall or a slit of no thickness thus falls apart into
 * pairs of triangles that lie back to back, which are dropped. */
#include "geometry/solid/tidy.h"

/* Gives the fan that holds this side a copy of its vertex. */
static bool detach_fan(tidying *work, uint32_t side) {
    surface *mesh = &work->mesh;
    uint32_t vertex = surface_start(mesh, side), copy = (uint32_t)mesh->positions.count, at = side;
    TRY(surface_add_vertex(mesh, mesh->positions.items[vertex]) &&
        LIST_PUSH(mesh->arena, work->ranks, work->ranks.items[vertex]));
    do mesh->starts.items[at] = copy;
    while ((at = surface_turn(mesh, at)) != side);
    mesh->leaving.items[copy] = side;
    return true;
}

bool tidy_detach_fans(tidying *work) {
    surface *mesh = &work->mesh;
    size_t count = mesh->positions.count;
    bool *is_in_first_fan;
    TRY(ALLOCATE(mesh->arena, is_in_first_fan, mesh->starts.count));
    for (size_t vertex = 0; vertex < count; vertex++)
        for (uint32_t at = mesh->leaving.items[vertex]; at != NO_INDEX && !is_in_first_fan[at];
             at = surface_turn(mesh, at))
            is_in_first_fan[at] = true;
    for (uint32_t side = 0; side < mesh->starts.count; side++)
        if (!is_in_first_fan[side] && surface_start(mesh, side) < count) TRY(detach_fan(work, side));
    return true;
}

/* A side from the vertex that ends where an earlier one does, or NO_INDEX. */
static uint32_t find_repeat(surface *mesh, uint32_t vertex) {
    uint32_t mark = ++mesh->mark, side = mesh->leaving.items[vertex];
    do {
        uint32_t *seen = &mesh->marks.items[surface_end(mesh, side)];
        if (*seen == mark) return side;
        *seen = mark;
    } while ((side = surface_turn(mesh, side)) != mesh->leaving.items[vertex]);
    return NO_INDEX;
}

static bool cut_at_repeat(tidying *work, uint32_t side) {
    surface *mesh = &work->mesh;
    uint32_t vertex = surface_start(mesh, side), end = surface_end(mesh, side), other = surface_turn(mesh, side);
    while (surface_end(mesh, other) != end) other = surface_turn(mesh, other);
    uint32_t twin = mesh->twins.items[side], other_twin = mesh->twins.items[other];
    surface_link(mesh, side, other_twin);
    surface_link(mesh, other, twin);
    mesh->leaving.items[vertex] = other, mesh->leaving.items[end] = twin;
    return detach_fan(work, side) && detach_fan(work, other_twin) &&
           LIST_PUSH(mesh->arena, work->pinched, vertex) &&
           LIST_PUSH(mesh->arena, work->pinched, surface_start(mesh, side));
}

bool tidy_settle(tidying *work, uint32_t changed) {
    surface *mesh = &work->mesh;
    work->changes++;
    TRY(LIST_PUSH(mesh->arena, work->pinched, changed));
    while (work->pinched.count > 0) {
        uint32_t vertex = work->pinched.items[--work->pinched.count], first = mesh->leaving.items[vertex];
        if (first == NO_INDEX) continue;
        uint32_t repeat = find_repeat(mesh, vertex), at = first, second = surface_turn(mesh, first);
        if (repeat != NO_INDEX) {
            TRY(cut_at_repeat(work, repeat));
        } else if (surface_turn(mesh, second) == first) {
            for (int k = 0; k < 3; k++, at = side_next(at)) mesh->leaving.items[surface_start(mesh, at)] = NO_INDEX;
            surface_remove_triangle(mesh, first);
            surface_remove_triangle(mesh, second);
        } else {
            do TRY(LIST_PUSH(mesh->arena, work->waiting, at));
            while ((at = surface_turn(mesh, at)) != first);
        }
    }
    return true;
}
