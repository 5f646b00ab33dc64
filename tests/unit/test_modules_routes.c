/* Waypoints, and the metrics of the way. */
#include "support/fixtures.h"
#include "support/toy_kit.h"

#include <stdlib.h>

static vec3 waypoint_at(const mw_route *route, size_t index) {
    return vec3_from_doubles(route->waypoints[index % route->waypoint_count].position);
}

/* Evenly spaced, turning by at most that many degrees at a waypoint, and on the floor with up as its normal. */
static void assert_follows_floor(const mw_level *level, double spacing, double turn) {
    const mw_route *route = level->routes;
    size_t steps = route->waypoint_count - !route->is_closed;
    assert_near(route->length / (double)steps, spacing, 0.02 * spacing);
    assert_near(metric_of(level, "path_length"), route->length, 1e-3);
    for (size_t i = 0; i < steps; i++) {
        const mw_waypoint *waypoint = &route->waypoints[i],
                          *next = &route->waypoints[(i + 1) % route->waypoint_count];
        vec3 step = vec3_subtract(waypoint_at(route, i + 1), waypoint_at(route, i));
        vec3 up = vec3_from_doubles(waypoint->up), forward = vec3_from_doubles(waypoint->forward);
        assert_near(vec3_length(step), route->length / (double)steps, 0.02 * spacing);
        assert_near(vec3_dot(up, forward), 0, 1e-9);
        assert_true(vec3_dot(forward, vec3_normalize(step)) > cos(turn * DEGREE));
        assert_true(vec3_dot(up, vec3_from_doubles(next->up)) > cos(turn * DEGREE));
        soup floor = soup_of(level, &level->pieces[waypoint->piece]);
        vec3 above = vec3_add_scaled(vec3_mix(waypoint_at(route, i), waypoint_at(route, i + 1), 0.01), up, 0.5);
        for (int side = -1; side <= 1 && next->piece == waypoint->piece && i > 0; side++)
            assert_near(
                soup_ray(&floor, vec3_add_scaled(above, vec3_cross(up, forward), 0.5 * side), vec3_scale(up, -1)),
                0.5, 0.25);
        free(floor.points);
    }
}

static void a_circuit_has_a_closed_route(void **state) {
    (void)state;
    mw_recipe *recipe = given_recipe(SOURCE_FOLDER "/examples/race.yaml", SETTINGS("waypoint_spacing=2"));
    for (uint64_t seed = 1; seed <= 4; seed++) {
        mw_level *level = given_level(recipe, seed);
        assert_true(level->route_count == 1 && level->routes->is_closed);
        assert_follows_floor(level, 2, 10);
        assert_near(metric_of(level, "main_path"), metric_of(level, "pieces"), 0);
        assert_near(metric_of(level, "linearity"), 0, 0);
        assert_true(metric_of(level, "curviness") * metric_of(level, "path_length") >= 359);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
}

static void up_follows_a_twisting_surface(void **state) {
    (void)state;
    mw_recipe *recipe = given_recipe(SOURCE_FOLDER "/examples/ribbon.yaml", SETTINGS("waypoint_spacing=1"));
    double lowest = 1;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        mw_level *level = given_level(recipe, seed);
        assert_false(level->routes->is_closed);
        assert_follows_floor(level, 1, 15);
        for (size_t i = 0; i < level->routes->waypoint_count; i++)
            lowest = lesser(lowest, level->routes->waypoints[i].up[1]);
        mw_level_free(level);
    }
    assert_true(lowest < -0.5);
    mw_recipe_free(recipe);
}

static void a_straight_row_measures_as_by_hand(void **state) {
    (void)state;
    scratch_path path = toy_recipe("layout: path\ncount: 7\n"
                                   "pieces: [{file: cap.gltf, start: true, cap: true}, straight.gltf]");
    mw_level *level = given_level_from(path.text, NULL, 1);
    /* Each cap is 2 by 4 m with its centre 2 m from its socket, and each straight is 2 by 6 m. The last straight is
     * the goal. */
    assert_near(metric_of(level, "main_path"), 6, 0);
    assert_near(metric_of(level, "path_length"), 2 + 4 * 6 + 3, 1e-3);
    assert_near(metric_of(level, "floor_area"), 2 * 8 + 5 * 12, 1e-3);
    assert_near(metric_of(level, "curviness"), 0, 0);
    assert_near(metric_of(level, "linearity"), 1, 0);
    assert_near(metric_of(level, "crossings"), 0, 0);
    mw_level_free(level);
}

static double side_of(vec3 from, vec3 to, vec3 point) {
    return vec3_cross(vec3_subtract(to, from), vec3_subtract(point, from)).y;
}

static size_t self_crossings(const mw_route *route) {
    size_t count = 0;
    for (size_t i = 0; i < route->waypoint_count; i++) {
        for (size_t k = i + 2; k < route->waypoint_count - (i == 0); k++) {
            vec3 a = waypoint_at(route, i), b = waypoint_at(route, i + 1);
            vec3 c = waypoint_at(route, k), d = waypoint_at(route, k + 1);
            count += side_of(a, b, c) * side_of(a, b, d) < 0 && side_of(c, d, a) * side_of(c, d, b) < 0;
        }
    }
    return count;
}

static void crossings_are_where_a_track_passes_over_itself(void **state) {
    (void)state;
    mw_recipe *recipe = given_recipe(SOURCE_FOLDER "/examples/race.yaml", NULL);
    size_t total = 0;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        mw_level *level = given_level(recipe, seed);
        total += self_crossings(level->routes);
        assert_near(metric_of(level, "crossings"), (double)self_crossings(level->routes), 0);
        mw_level_free(level);
    }
    assert_true(total > 0);
    mw_recipe_free(recipe);
}

static void metrics_and_markers_do_not_depend_on_the_parts(void **state) {
    (void)state;
    mw_recipe *recipe = given_recipe(EXAMPLE_DUNGEON, SETTINGS(NAVMESH, "main_path=12"));
    mw_level *whole = given_level(recipe, 3), *bare;
    mw_call call;
    mw_error error;
    mw_call_init(&call);
    call.parts = 0;
    assert_ok(mw_generate(recipe, 3, &call, &bare, &error), &error);
    assert_near(metric_of(whole, "main_path"), 12, 0);
    assert_int_equal(bare->hash, whole->hash);
    assert_int_equal(bare->mesh_count, 0);
    for (size_t i = 0; i < whole->metric_count; i++)
        assert_near(bare->metrics[i].number, whole->metrics[i].number, 0);
    assert_near(vec3_distance(position_of(given_piece(bare, "key1")), position_of(given_piece(whole, "key1"))), 0,
                0);
    mw_level_free(bare);
    mw_level_free(whole);
    mw_recipe_free(recipe);
}

static void the_gltf_holds_the_route(void **state) {
    (void)state;
    mw_level *level = given_level_from(toy_maze().text, NULL, 1);
    json_t *file = json_load_file(level_saved_as(level, "maze.gltf").text, 0, NULL);
    json_t *waypoints = json_at(file, "scenes/0/extras/routes/0/waypoints");
    assert_int_equal(json_array_size(waypoints), level->routes->waypoint_count);
    assert_near(json_number_value(json_at(waypoints, "5/position/2")), waypoint_at(level->routes, 5).z, 1e-6);
    assert_near(json_number_value(json_at(waypoints, "5/up/1")), 1, 1e-6);
    json_decref(file);
    mw_level_free(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_circuit_has_a_closed_route),
        cmocka_unit_test(up_follows_a_twisting_surface),
        cmocka_unit_test(a_straight_row_measures_as_by_hand),
        cmocka_unit_test(crossings_are_where_a_track_passes_over_itself),
        cmocka_unit_test(metrics_and_markers_do_not_depend_on_the_parts),
        cmocka_unit_test(the_gltf_holds_the_route),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
