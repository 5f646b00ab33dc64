#include "support/constrained.h"

#include <stdlib.h>

const char given_height[] = "constraints.heights=[{at: [330, 640], height: 75}]";
const char two_pads[] =
    "constraints.pads=[{at: [512, 500], radius: 22}, {at: [250, 420], size: [60, 36], turn: 90}]";
const char one_sight[] = "constraints.sights=[{from: [512, 500], to: [700, 720], eyes: [14, 4]}]";
const char two_roads[] = "constraints.roads=[{from: [250, 420], to: [512, 500], grade: 10, name: climb},"
                         "{from: [420, 260], to: [400, 760]}]";
const char three_points[] = "constraints.reachable=[{points: [[250, 420], [680, 400], [600, 620]]}]";

static vec3 sample(const mw_height_field *field, size_t column, size_t row) {
    return (vec3){field->size[0] * (double)column / (field->columns - 1),
                  field->heights[row * field->columns + column], field->size[2] * (double)row / (field->rows - 1)};
}

static vec3 triangle_normal(const mw_height_field *field, size_t column, size_t row, bool is_lower) {
    vec3 a = sample(field, column, row), b = sample(field, column + is_lower, row + !is_lower);
    return vec3_normalize(vec3_cross(vec3_subtract(b, a), vec3_subtract(sample(field, column + 1, row + 1), a)));
}

static size_t cell_at(const mw_height_field *field, double x, double z) {
    double column = (x - field->origin[0]) / field->size[0] * (field->columns - 1);
    double row = (z - field->origin[2]) / field->size[2] * (field->rows - 1);
    return (size_t)clamp(row, 0, field->rows - 2) * field->columns + (size_t)clamp(column, 0, field->columns - 2);
}

double ground_at(const mw_level *level, double x, double z) {
    const mw_height_field *field = level->height_field;
    size_t cell = cell_at(field, x, z), column = cell % field->columns, row = cell / field->columns;
    vec3 corner = sample(field, column, row), size = vec3_subtract(sample(field, column + 1, row + 1), corner);
    x -= field->origin[0] + corner.x, z -= field->origin[2] + corner.z;
    vec3 normal = triangle_normal(field, column, row, x / size.x >= z / size.z);
    return corner.y - (normal.x * x + normal.z * z) / normal.y;
}

double steepest_grade(const mw_level *level, const mw_route *route) {
    double steepest = 0;
    for (size_t i = 1; i < route->waypoint_count; i++) {
        const double *a = route->waypoints[i - 1].position, *b = route->waypoints[i].position;
        double rise = ground_at(level, b[0], b[2]) - ground_at(level, a[0], a[2]);
        steepest = greater(steepest, 100 * fabs(rise) / hypot(b[0] - a[0], b[2] - a[2]));
    }
    return steepest;
}

double sight_clearance(const mw_level *level, vec3 from, vec3 to) {
    double least = INFINITY;
    from.y += ground_at(level, from.x, from.z), to.y += ground_at(level, to.x, to.z);
    for (int i = 0; i <= 20000; i++) {
        vec3 at = vec3_mix(from, to, i / 20000.0);
        least = lesser(least, at.y - ground_at(level, at.x, at.z));
    }
    return least;
}

static bool is_walkable(const mw_height_field *field, size_t cell, double degrees) {
    size_t column = cell % field->columns, row = cell / field->columns;
    bool is_fit = column + 1 < field->columns && row + 1 < field->rows;
    for (size_t i = 0; i < 4 && is_fit; i++)
        is_fit = (field->sea_level == 0 || sample(field, column + i % 2, row + i / 2).y > field->sea_level) &&
                 fabs(triangle_normal(field, column, row, i % 2).y) >= cos(degrees * DEGREE) - 1e-9;
    return is_fit;
}

bool can_walk(const mw_level *level, vec3 from, vec3 to, double degrees) {
    const mw_height_field *field = level->height_field;
    size_t count = (size_t)field->columns * field->rows, waiting = 0, goal = cell_at(field, to.x, to.z);
    size_t *stack = calloc(count, sizeof *stack);
    bool *is_seen = calloc(count, sizeof *is_seen), has_arrived = false;
    if (!stack || !is_seen) abort();
    stack[waiting++] = cell_at(field, from.x, from.z), is_seen[stack[0]] = true;
    while (waiting > 0 && !has_arrived) {
        size_t cell = stack[--waiting], next[] = {cell - 1, cell + 1, cell - field->columns, cell + field->columns};
        if (!is_walkable(field, cell, degrees)) continue;
        has_arrived = cell == goal;
        for (size_t i = 0; i < 4; i++)
            if (next[i] < count && !is_seen[next[i]]) is_seen[next[i]] = true, stack[waiting++] = next[i];
    }
    free(stack), free(is_seen);
    return has_arrived;
}

static void assert_road(const mw_level *level, const mw_route *route, vec3 from, vec3 to, double grade) {
    const double *first = route->waypoints[0].position,
                 *last = route->waypoints[route->waypoint_count - 1].position;
    assert_near(hypot(first[0] - from.x, first[2] - from.z) + hypot(last[0] - to.x, last[2] - to.z), 0, 1e-3);
    assert_near(steepest_grade(level, route), 0, grade + 0.05);
    for (const mw_waypoint *at = route->waypoints; at < route->waypoints + route->waypoint_count; at++) {
        double y = ground_at(level, at->position[0], at->position[2]);
        assert_true(y > level->height_field->sea_level);
        assert_near(at->position[1], y, 0.4);
    }
}

void assert_constraints_hold(const mw_level *level, double walkable_slope) {
    assert_near(ground_at(level, 330, 640), 75, 1e-3);
    for (int i = 0; i < 400; i++) {
        assert_near(ground_at(level, 512 + 22 * cos(i) * (i % 5) / 4, 500 + 22 * sin(i) * (i % 5) / 4),
                    ground_at(level, 512, 500), 1e-3);
        int column = i % 20, row = i / 20;
        assert_near(ground_at(level, 232 + 36.0 * column / 19, 390 + 60.0 * row / 19), ground_at(level, 250, 420),
                    1e-3);
    }
    assert_true(sight_clearance(level, (vec3){512, 14, 500}, (vec3){700, 4, 720}) > 0);
    assert_int_equal(level->route_count, 2);
    assert_road(level, &level->routes[0], (vec3){250, 0, 420}, (vec3){512, 0, 500}, 10);
    assert_road(level, &level->routes[1], (vec3){420, 0, 260}, (vec3){400, 0, 760}, 12);
    assert_true(can_walk(level, (vec3){250, 0, 420}, (vec3){680, 0, 400}, walkable_slope));
    assert_true(can_walk(level, (vec3){250, 0, 420}, (vec3){600, 0, 620}, walkable_slope));
    mw_error error;
    assert_ok(mw_level_check(level, NULL, NULL, &error), &error);
}

size_t count_changed_outside(const mw_level *level, const float *heights, box3 box) {
    const mw_height_field *field = level->height_field;
    size_t count = 0;
    for (size_t i = 0; i < (size_t)field->columns * field->rows; i++) {
        vec3 at = sample(field, i % field->columns, i / field->columns);
        bool is_inside = box.low.x <= at.x && at.x <= box.high.x && box.low.z <= at.z && at.z <= box.high.z;
        count += !is_inside && field->heights[i] != heights[i];
    }
    return count;
}
