#include "generators/terrain/constraints/line.h"

#include "base/text.h"

bool line_respace(arena *arena, line *line, double gap) {
    const vec3 *from = line->items;
    double length = 0, passed = 0;
    for (size_t i = 1; i < line->count; i++) length += flat_distance(from[i - 1], from[i]);
    size_t count = 1 + (size_t)clamp(ceil(length / gap), 1, 1e6), at = 0;
    vec3 *points;
    TRY(ALLOCATE(arena, points, count));
    for (size_t i = 0; i + 1 < count; i++) {
        double wanted = length * (double)i / (double)(count - 1), run = flat_distance(from[at], from[at + 1]);
        while (passed + run < wanted && at + 2 < line->count) {
            passed += run, at++;
            run = flat_distance(from[at], from[at + 1]);
        }
        points[i] = vec3_mix(from[at], from[at + 1], run > 0 ? (wanted - passed) / run : 0);
    }
    points[count - 1] = from[line->count - 1];
    line->items = points, line->count = line->capacity = count;
    return true;
}

void line_smooth(const line *line, int passes) {
    for (int pass = 0; pass < passes; pass++) {
        vec3 before = line->items[0];
        for (size_t i = 1; i + 1 < line->count; i++) {
            vec3 own = line->items[i];
            line->items[i] = vec3_mix(own, vec3_mix(before, line->items[i + 1], 0.5), 0.5);
            before = own;
        }
    }
}

static bool make_route(arena *arena, const shape *road, mw_route *route) {
    line line = {0};
    mw_waypoint *waypoints;
    TRY(ALLOCATE(arena, line.items, road->node_count));
    for (; line.count < road->node_count; line.count++)
        line.items[line.count] = node_place(&road->nodes[line.count]);
    TRY(line_respace(arena, &line, greater(road->longest, 1e-3)) && ALLOCATE(arena, waypoints, line.count));
    for (size_t i = 0; i < line.count; i++) {
        vec3 at = line.items[i], before = line.items[i - (i > 0)];
        vec3 forward = vec3_normalize(vec3_subtract(line.items[i + (i + 1 < line.count)], before));
        vec3_to_doubles(at, waypoints[i].position);
        vec3_to_doubles(forward, waypoints[i].forward);
        vec3_to_doubles(vec3_normalize(vec3_add_scaled((vec3){0, 1, 0}, forward, -forward.y)), waypoints[i].up);
        waypoints[i].piece = -1;
        route->length += vec3_distance(before, at);
    }
    route->waypoints = waypoints, route->waypoint_count = line.count;
    return true;
}

bool constraints_add_routes(level *level) {
    land land = land_of(level);
    size_t count = rule_count(land.options, RULE_ROAD);
    mw_route *routes;
    if (count == 0) return true;
    TRY(ALLOCATE(&level->arena, routes, count));
    level->model.routes = routes;
    for (uint32_t i = 0; i < count; i++) {
        const shape *road = rule_shape(&land.plan->shapes, SHAPE_ROAD, i);
        const char *name = land.options->constraints.roads.items[i].name;
        if (!road || !rule_is_near(&land, rule_of_shape(road), land_area(&land))) continue;
        mw_route *route = &routes[level->model.route_count++];
        route->name = name ? name : text_format(&level->arena, "road%u", i);
        TRY(route->name && make_route(&level->arena, road, route));
    }
    return true;
}
