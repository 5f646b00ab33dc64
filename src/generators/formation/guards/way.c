#include "generators/formation/guards/way.h"

enum { MOST_SEGMENTS = 100000 };

static double way_step(const way *way) {
    return (way->points[0].y - way->points[way->count - 1].y) / (double)(way->count - 1);
}

bool way_straight(arena *arena, double length, way *way) {
    TRY(ALLOCATE(arena, way->points, 2));
    way->points[1].y = -length;
    way->count = 2;
    return true;
}

bool way_divide(arena *arena, const way *coarse, double spacing, way *fine) {
    size_t segments = coarse->count - 1;
    size_t parts =
        (size_t)greater(lesser(ceil(way_step(coarse) / spacing - 1e-9), MOST_SEGMENTS / (double)segments), 1);
    vec3 *points;
    TRY(ALLOCATE_RAW(arena, points, segments * parts + 1));
    for (size_t i = 0; i < segments * parts; i++) {
        const vec3 *from = &coarse->points[i / parts];
        points[i] = vec3_mix(from[0], from[1], (double)(i % parts) / (double)parts);
    }
    points[segments * parts] = coarse->points[segments];
    *fine = (way){points, segments * parts + 1};
    return true;
}

double way_distance(const way *way, const placed_hull *placed, double limit) {
    box3 bounds = hull_bounds(placed);
    double step = way_step(way), last = (double)way->count - 2;
    size_t first = (size_t)clamp((-bounds.high.y - limit) / step - 0.01, 0, last);
    size_t end = (size_t)clamp((-bounds.low.y + limit) / step + 0.01, 0, last) + 1;
    for (size_t i = first; i < end; i++) limit = hull_distance(placed, way->points[i], way->points[i + 1], limit);
    return box3_contains(bounds, (box3){way->points[0], way->points[0]}) && hull_holds(placed, way->points[0])
               ? 0
               : limit;
}

double way_steepest(const way *way, vec3 *place) {
    double steepest = 0;
    *place = way->points[0];
    for (size_t i = 1; i < way->count; i++) {
        vec3 move = vec3_subtract(way->points[i], way->points[i - 1]);
        double slope = move.y < 0 ? sqrt(move.x * move.x + move.z * move.z) / -move.y : INFINITY;
        if (slope > steepest) steepest = slope, *place = way->points[i];
    }
    return steepest;
}
