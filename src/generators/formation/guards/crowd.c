#include "generators/formation/guards/guards.h"

crowd crowd_make(arena *arena, double size) {
    return (crowd){.grid = grid_make(arena, 2 * size), .bench = {.arena = arena}};
}

bool crowd_join(crowd *crowd, const placed_hull *placed, uint32_t *other) {
    box3 bounds = hull_bounds(placed);
    grid_search(&crowd->grid, bounds);
    for (size_t i = 0; i < crowd->grid.found.count; i++) {
        bool do_intersect;
        *other = crowd->grid.found.items[i];
        /* Rounding could tell the two orders apart, and a check may meet the pair in the other one. */
        const placed_hull *member = &crowd->members.items[*other];
        vec3 apart = vec3_subtract(member->placement.origin, placed->placement.origin);
        bool is_first = (apart.y != 0 ? apart.y : apart.x != 0 ? apart.x : apart.z) > 0;
        TRY(hulls_intersect(&crowd->bench, is_first ? member : placed, is_first ? placed : member, &do_intersect));
        if (do_intersect) return true;
    }
    *other = TABLE_NONE;
    return grid_add(&crowd->grid, bounds) && LIST_PUSH(crowd->bench.arena, crowd->members, *placed);
}
