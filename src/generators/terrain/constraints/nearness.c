#include "generators/terrain/constraints/nearness.h"

static bool is_wanted(const shape *shape, nearness_to what) {
    return what == NEAR_PAD ? shape->kind == SHAPE_PAD : shape->kind == SHAPE_ROAD || shape->kind == SHAPE_PATH;
}

double nearness_at(const land *land, nearness_to what, double x, double z, double limit) {
    const shape_list *shapes = &land->plan->shapes;
    for (size_t i = 0; i < shapes->count; i++)
        if (is_wanted(&shapes->items[i], what)) limit = shape_foot(&shapes->items[i], x, z, limit).distance;
    return limit;
}

bool nearness_touches(const land *land, nearness_to what, area area, double limit) {
    const shape_list *shapes = &land->plan->shapes;
    area = area_grown(area, limit, limit);
    for (size_t s = 0; s < shapes->count; s++) {
        const shape *shape = &shapes->items[s];
        if (!is_wanted(shape, what) || !area_overlaps(shape->bounds, area)) continue;
        for (size_t i = 0; i < shape_stretches(shape); i++)
            if (area_overlaps(stretch_bounds(shape, i), area)) return true;
    }
    return false;
}

window_part window_part_in(const window *window, area area) {
    double x = (double)window->first_x, z = (double)window->first_z;
    double columns = (double)window->count_x, rows = (double)window->count_z;
    window_part part = {(size_t)clamp(ceil(area.x0 / window->spacing_x) - x, 0, columns),
                        (size_t)clamp(floor(area.x1 / window->spacing_x) + 1 - x, 0, columns),
                        (size_t)clamp(ceil(area.z0 / window->spacing_z) - z, 0, rows),
                        (size_t)clamp(floor(area.z1 / window->spacing_z) + 1 - z, 0, rows)};
    return part.first_x < part.end_x && part.first_z < part.end_z ? part : (window_part){0};
}

static void approach(const shape *shape, size_t stretch, const window *window, double limit, float *distances) {
    window_part part = window_part_in(window, area_grown(stretch_bounds(shape, stretch), limit, limit));
    for (size_t j = part.first_z; j < part.end_z; j++) {
        for (size_t i = part.first_x; i < part.end_x; i++) {
            float *least = &distances[j * window->count_x + i];
            *least = (float)lesser(*least,
                                   stretch_foot(shape, stretch, window_x(window, i), window_z(window, j)).distance);
        }
    }
}

void nearness_fill(const land *land, nearness_to what, const window *window, double limit, float *distances) {
    const shape_list *shapes = &land->plan->shapes;
    area near = area_grown(window_area(window), limit, limit);
    for (size_t i = 0; i < window->count_x * window->count_z; i++) distances[i] = (float)limit;
    for (size_t s = 0; s < shapes->count; s++) {
        const shape *shape = &shapes->items[s];
        if (!is_wanted(shape, what) || !area_overlaps(shape->bounds, near)) continue;
        for (size_t i = 0; i < shape_stretches(shape); i++) approach(shape, i, window, limit, distances);
    }
}
