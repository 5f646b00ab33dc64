#include "support/constrained.h"
#include "support/shortage.h"

#include <stdlib.h>
#include <string.h>

static void all_hold_together_on_every_type(void **state) {
    (void)state;
    static const char *const types[] = {"type=island", "type=mountains", "type=valley",  "type=crater",
                                        "type=noise",  "type=rising",    "type=levelled"};
    static const char *const resolutions[] = {"resolution=257", "resolution=129", "resolution=[385, 300]"};
    for (uint64_t seed = 0; seed < 3 * COUNT_OF(types); seed++) {
        mw_level *level = terrain_of(
            seed, SETTINGS(ALL_CONSTRAINTS, types[seed / 3], resolutions[seed % 3], "walkable_slope=22"));
        assert_constraints_hold(level, 22);
        mw_level_free(level);
    }
}

static void a_road_winds_up_a_slope_and_does_not_trench(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        mw_level *bare = terrain_of(seed, SETTINGS("type=rising", "size=[512, 160, 512]"));
        mw_level *level =
            terrain_of(seed, SETTINGS("type=rising", "size=[512, 160, 512]",
                                      "constraints.roads={from: [60, 256], to: [450, 256], grade: 8}"));
        const mw_route *road = level->routes;
        double climb = ground_at(bare, 450, 256) - ground_at(bare, 60, 256), moved = 0;
        size_t reversals = 0;
        assert_string_equal(road->name, "road0");
        assert_true(climb > 80 && road->length > climb / 0.08 && road->length < 1.7 * climb / 0.08);
        assert_near(steepest_grade(level, road), 0, 8);
        for (const mw_waypoint *at = road->waypoints + 1; at < road->waypoints + road->waypoint_count; at++) {
            moved += fabs(at->position[1] - ground_at(bare, at->position[0], at->position[2]));
            reversals += (at->forward[2] > 0) != (at[-1].forward[2] > 0);
            assert_true(vec3_dot(vec3_from_doubles(at->forward), vec3_from_doubles(at[-1].forward)) >
                        cos(45 * DEGREE));
            /* Level from side to side, on a hillside of one in four. */
            double x = 2 * at->forward[2], z = -2 * at->forward[0];
            assert_near(ground_at(level, at->position[0] + x, at->position[2] + z),
                        ground_at(level, at->position[0] - x, at->position[2] - z), 0.25);
        }
        assert_true(reversals >= 2);
        assert_near(moved / (double)road->waypoint_count, 0, 2);
        mw_level_free(level), mw_level_free(bare);
    }
}

static void roads_cross_on_the_level(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        mw_level *level =
            terrain_of(seed, SETTINGS("type=noise", "constraints.roads=[{from: [0, 500], to: [1024, 520]},"
                                                    "{from: [500, 0], to: [520, 1024], grade: 8}]"));
        assert_near(steepest_grade(level, &level->routes[0]), 0, 12.05);
        assert_near(steepest_grade(level, &level->routes[1]), 0, 8.05);
        mw_level_free(level);
    }
}

static void what_holds_already_changes_nothing(void **state) {
    (void)state;
    mw_level *bare = terrain_of(1, NULL);
    mw_level *level =
        terrain_of(1, SETTINGS(three_points, "constraints.sights={from: [300, 300], to: [700, 700], eyes: 150}"));
    assert_int_equal(count_changed_outside(level, bare->height_field->heights, BOX3_EMPTY), 0);
    mw_level_free(level), mw_level_free(bare);
}

static void a_sight_only_cuts_and_only_near_its_line(void **state) {
    (void)state;
    vec3 from = {300, 20, 512}, to = {740, 60, 512};
    mw_level *bare = terrain_of(1, SETTINGS("size=[1024, 100, 1024]"));
    mw_level *level =
        terrain_of(1, SETTINGS("size=[1024, 100, 1024]",
                               "constraints.sights={from: [300, 512], to: [740, 512], eyes: [20, 60]}"));
    assert_true(sight_clearance(bare, from, to) < -2);
    assert_near(sight_clearance(level, from, to), 0.8, 0.8);
    for (size_t i = 0; i < (size_t)257 * 257; i++)
        assert_true(level->height_field->heights[i] <= bare->height_field->heights[i]);
    assert_int_equal(
        count_changed_outside(level, bare->height_field->heights, (box3){{300, 0, 400}, {740, 0, 624}}), 0);
    mw_level_free(level), mw_level_free(bare);
}

static void a_path_is_cut_where_there_is_no_way(void **state) {
    (void)state;
    size_t blocked = 0;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        vec3 from = {60, 0, 60}, to = {512, 0, 512};
        mw_level *bare = terrain_of(seed, SETTINGS("type=crater", "size=[1024, 300, 1024]"));
        mw_level *level = terrain_of(seed, SETTINGS("type=crater", "size=[1024, 300, 1024]", "walkable_slope=20",
                                                    "constraints.reachable={points: [[60, 60], [512, 512]]}"));
        blocked += !can_walk(bare, from, to, 20);
        assert_true(can_walk(level, from, to, 20));
        assert_true(count_changed_outside(level, bare->height_field->heights, BOX3_EMPTY) < 257 * 257 / 10);
        mw_level_free(level), mw_level_free(bare);
    }
    assert_true(blocked >= 4);
}

static void refusals_name_the_rule_and_the_remedy(void **state) {
    (void)state;
    static const struct {
        mw_status status;
        const char *setting, *message;
    } cases[] = {
        {MW_ERROR_INPUT, "constraints.heights={at: [5, 1025], height: 3}", "5, 1025 is outside the volume"},
        {MW_ERROR_INPUT, "constraints.heights={at: [5, 5], height: 161}", "160 m high"},
        {MW_ERROR_INPUT, "constraints.pads={at: [5, 500], radius: 9}", "reaches outside the volume"},
        {MW_ERROR_INPUT, "constraints.pads={at: [500, 500]}", "either a \"radius\" or a \"size\""},
        {MW_ERROR_INPUT, "constraints.roads={from: [9, 9], to: [9, 9]}", "the same place"},
        {MW_ERROR_INPUT, "constraints.sights={from: [-1, 9], to: [9, 9]}", "outside the volume"},
        {MW_ERROR_INPUT, "constraints.reachable={points: [[9, 9], [2000, 9]]}", "outside the volume"},
        {MW_ERROR_RULES, "constraints.roads={from: [9, 9], to: [500, 500]}", "m under the sea. Move it"},
        {MW_ERROR_RULES, "constraints.reachable={points: [[9, 9], [500, 500]]}", "m under the sea. Move it"},
        {MW_ERROR_RULES, "constraints.roads={from: [250, 420], to: [512, 500], grade: 0.5, earthworks: 1}",
         "Raise \"grade\""},
        {MW_ERROR_RULES,
         "constraints.pads=[{at: [500, 500], radius: 20, height: 90}, {at: [510, 500], radius: 20, height: 99}]",
         "constraints.pads.1: the pad at 510, 500 is not flat"},
        {MW_ERROR_RULES,
         "constraints={pads: {at: [500, 500], radius: 20, height: 160}, sights: {from: [300, 500], to: [700, "
         "500]}}",
         "Raise \"eyes\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal_of(bare_terrain().text, SETTINGS(cases[i].setting), cases[i].status).message,
                        cases[i].message);
}

static void a_saved_level_has_the_same_bits(void **state) {
    (void)state;
    mw_level *level = terrain_of(2, SETTINGS(ALL_CONSTRAINTS, "walkable_slope=15"));
    mw_level *again = level_from_json(level_as_json(level));
    assert_true(again->hash == level->hash);
    assert_int_equal(count_changed_outside(again, level->height_field->heights, BOX3_EMPTY), 0);
    mw_level_free(level), mw_level_free(again);
}

static void check_finds_each_broken_rule(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {given_height, "spot", "height", "should be 75 m"},
        {two_pads, "pad", "pad", "is not flat"},
        {"constraints.sights={from: [300, 512], to: [740, 512], eyes: 30}", "notch", "sight", "under the ground"},
        {two_roads, "road", "road", "no road runs"},
        {three_points, "path", "reachable", "m short of"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mw_level *level = terrain_of(1, SETTINGS(cases[i][0], "walkable_slope=12"));
        json_t *saved = level_as_json(level), *shapes = json_at(saved, "plan/shapes");
        for (size_t k = json_array_size(shapes); k-- > 0;)
            if (strcmp(json_string_value(json_at(json_array_get(shapes, k), "kind")), cases[i][1]) == 0)
                json_array_remove(shapes, k);
        mw_level *broken = level_from_json(saved);
        mw_report *report;
        mw_error error;
        assert_true(broken->hash != level->hash);
        assert_int_equal(mw_level_check(broken, NULL, &report, &error), MW_ERROR_CHECK);
        assert_contains(error.message, cases[i][3]);
        assert_string_equal(report->findings[1].rule, cases[i][2]);
        mw_report_free(report), mw_level_free(broken), mw_level_free(level);
    }
}

static void check_finds_a_step_in_a_road(void **state) {
    (void)state;
    mw_level *level = terrain_of(1, SETTINGS(two_roads));
    json_t *saved = level_as_json(level);
    json_t *height = json_at(saved, "plan/shapes/0/nodes/40/1");
    json_edit(saved, "plan/shapes/0/nodes/40/1", "%d", (int)json_number_value(height) + 4);
    mw_level *broken = level_from_json(saved);
    mw_error error;
    assert_int_equal(mw_level_check(broken, NULL, NULL, &error), MW_ERROR_CHECK);
    assert_contains(error.message, "the road's grade, which may be 10%, is");
    mw_level_free(broken), mw_level_free(level);
}

static void chunks_agree_along_a_road(void **state) {
    (void)state;
    const char *const *settings = SETTINGS("unbounded=true", "size=[512, 80, 512]", "resolution=129",
                                           "constraints.pads={at: [1024000, -300], radius: 30}",
                                           "constraints.roads={from: [1023700, -100], to: [1024300, -400]}");
    mw_level *west = terrain_chunk_of(3, 1999, -1, settings), *east = terrain_chunk_of(3, 2000, -1, settings);
    mw_error error;
    for (size_t row = 0; row < 129; row++) {
        assert_true(west->height_field->heights[row * 129 + 128] == east->height_field->heights[row * 129]);
        assert_memory_equal(west->height_field->normals + 3 * (row * 129 + 128),
                            east->height_field->normals + 3 * row * 129, 12);
    }
    assert_true(west->routes->length == east->routes->length);
    assert_near(ground_at(west, 1023975, -300), ground_at(east, 1024025, -300), 1e-4);
    assert_ok(mw_level_check(west, NULL, NULL, &error), &error);
    assert_ok(mw_level_check(east, NULL, NULL, &error), &error);
    mw_level_free(west), mw_level_free(east);
}

static void running_out_of_memory_is_an_error(void **state) {
    (void)state;
    mw_recipe *recipe = given_recipe(bare_terrain().text,
                                     SETTINGS(ALL_CONSTRAINTS, "resolution=65", "type=noise", "walkable_slope=12"));
    for (shortage shortage = {.thinning = 20}; shortage_next(&shortage);) {
        mw_level *level;
        shortage.call.parts = MW_PART_HEIGHTS;
        shortage.status = mw_generate(recipe, 1, &shortage.call, &level, NULL);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_hold_together_on_every_type),
        cmocka_unit_test(a_road_winds_up_a_slope_and_does_not_trench),
        cmocka_unit_test(roads_cross_on_the_level),
        cmocka_unit_test(what_holds_already_changes_nothing),
        cmocka_unit_test(a_sight_only_cuts_and_only_near_its_line),
        cmocka_unit_test(a_path_is_cut_where_there_is_no_way),
        cmocka_unit_test(refusals_name_the_rule_and_the_remedy),
        cmocka_unit_test(a_saved_level_has_the_same_bits),
        cmocka_unit_test(check_finds_each_broken_rule),
        cmocka_unit_test(check_finds_a_step_in_a_road),
        cmocka_unit_test(chunks_agree_along_a_road),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
