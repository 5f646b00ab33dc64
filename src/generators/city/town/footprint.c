#include "generators/city/town/footprint.h"

#define CELL_SIZE 32

footprint footprint_of_box(const affine *placement, box3 box) {
    vec3 low = box.low, high = box.high;
    return (footprint){{affine_point(placement, low), affine_point(placement, (vec3){low.x, low.y, high.z}),
                        affine_point(placement, (vec3){high.x, low.y, high.z}),
                        affine_point(placement, (vec3){high.x, low.y, low.z})}};
}

box3 footprint_bounds(const footprint *shape) {
    box3 bounds = BOX3_EMPTY;
    for (int i = 0; i < 4; i++) bounds = box3_with(bounds, (vec3){shape->corners[i].x, 0, shape->corners[i].z});
    return bounds;
}

static void project(const footprint *shape, double x, double z, double *low, double *high) {
    *low = INFINITY, *high = -INFINITY;
    for (int i = 0; i < 4; i++) {
        double along = shape->corners[i].x * x + shape->corners[i].z * z;
        *low = lesser(*low, along), *high = greater(*high, along);
    }
}

static bool has_separating_edge(const footprint *a, const footprint *b) {
    for (int i = 0; i < 4; i++) {
        vec3 edge = vec3_subtract(a->corners[(i + 1) % 4], a->corners[i]);
        double a_low, a_high, b_low, b_high;
        project(a, -edge.z, edge.x, &a_low, &a_high);
        project(b, -edge.z, edge.x, &b_low, &b_high);
        if (a_high < b_low || b_high < a_low) return true;
    }
    return false;
}

bool footprints_touch(const footprint *a, const footprint *b) {
    return !has_separating_edge(a, b) && !has_separating_edge(b, a);
}

footprint_set footprint_set_make(arena *arena) {
    return (footprint_set){.grid = grid_make(arena, CELL_SIZE)};
}

bool footprint_set_add(footprint_set *set, const footprint *shape) {
    return LIST_PUSH(set->grid.arena, set->shapes, *shape) && grid_add(&set->grid, footprint_bounds(shape));
}

int64_t footprint_set_find(footprint_set *set, const footprint *shape) {
    grid_search(&set->grid, footprint_bounds(shape));
    for (size_t i = 0; i < set->grid.found.count; i++)
        if (footprints_touch(shape, &set->shapes.items[set->grid.found.items[i]])) return set->grid.found.items[i];
    return -1;
}
