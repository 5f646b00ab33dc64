#include "support/constrained.h"

#include <stdlib.h>
#include <string.h>

/* A live level must be what building its plan afresh gives. */
static void assert_is_current(const mw_level *level) {
    mw_level *fresh = level_from_json(level_as_json(level));
    assert_true(fresh->hash == level->hash);
    assert_int_equal(count_changed_outside(level, fresh->height_field->heights, BOX3_EMPTY), 0);
    mw_level_free(fresh);
}

static void rerolls_keep_the_rules_and_stay_local(void **state) {
    (void)state;
    size_t made = 0, mended = 0;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        mw_level *level = terrain_of(
            seed, SETTINGS(ALL_CONSTRAINTS, seed % 2 ? "type=island" : "type=noise", "walkable_slope=25"));
        float *before = copy_heights(level);
        double length = level->routes[0].length + level->routes[1].length;
        mw_error error;
        if (mw_level_edit(&level, SETTINGS("reroll 330,330,470,470"), 1, seed, NULL, &error) == MW_OK) {
            made++, mended += level->routes[0].length + level->routes[1].length != length;
            assert_true(count_changed_outside(level, before, BOX3_EMPTY) > 1000);
            assert_int_equal(count_changed_outside(level, before, (box3){{138, 0, 138}, {662, 0, 662}}), 0);
            assert_is_current(level);
        } else {
            print_message("%s\n", error.message);
            assert_contains(error.message, "cannot be mended within 3 steps of the edit");
            assert_int_equal(count_changed_outside(level, before, BOX3_EMPTY), 0);
        }
        assert_constraints_hold(level, 25);
        free(before), mw_level_free(level);
    }
    assert_in_range(made, 9, 12);
    assert_in_range(mended, 2, 12);
}

static void a_road_goes_round_a_new_hill(void **state) {
    (void)state;
    mw_level *level =
        terrain_of(1, SETTINGS("type=levelled", "constraints.roads={from: [40, 512], to: [990, 512]}"));
    float *before = copy_heights(level);
    double length = level->routes->length;
    edit_terrain(&level, SETTINGS("move p8_8=512,150,512"));
    assert_true(level->routes->length > length + 10);
    assert_near(steepest_grade(level, level->routes), 0, 12);
    assert_int_equal(count_changed_outside(level, before, (box3){{320, 0, 320}, {704, 0, 704}}), 0);
    assert_is_current(level);
    free(before), mw_level_free(level);
}

static void a_new_hill_is_notched_for_a_sight(void **state) {
    (void)state;
    mw_level *level =
        terrain_of(1, SETTINGS("type=levelled", "constraints.sights={from: [40, 512], to: [990, 512], eyes: 20}"));
    float *before = copy_heights(level);
    edit_terrain(&level, SETTINGS("move p8_8=512,150,512"));
    assert_near(sight_clearance(level, (vec3){40, 20, 512}, (vec3){990, 20, 512}), 0.5, 0.5);
    assert_int_equal(count_changed_outside(level, before, (box3){{320, 0, 320}, {704, 0, 704}}), 0);
    assert_is_current(level);
    free(before), mw_level_free(level);
}

static void a_point_on_a_new_hill_gets_a_path(void **state) {
    (void)state;
    vec3 from = {40, 0, 512}, to = {512, 0, 512};
    mw_level *level = terrain_of(1, SETTINGS("type=levelled", "walkable_slope=15",
                                             "constraints.reachable={points: [[40, 512], [512, 512]]}"));
    mw_level *bare = terrain_of(1, SETTINGS("type=levelled"));
    float *before = copy_heights(level);
    edit_terrain(&level, SETTINGS("move p8_8=512,160,512")), edit_terrain(&bare, SETTINGS("move p8_8=512,160,512"));
    assert_false(can_walk(bare, from, to, 15));
    assert_true(can_walk(level, from, to, 15));
    assert_int_equal(count_changed_outside(level, before, (box3){{320, 0, 320}, {704, 0, 704}}), 0);
    assert_is_current(level);
    free(before), mw_level_free(level), mw_level_free(bare);
}

static void what_cannot_be_mended_is_refused(void **state) {
    (void)state;
    mw_level *level =
        terrain_of(1, SETTINGS("type=levelled", "displace=[]", "dispersion=0",
                               "constraints.roads={from: [40, 512], to: [512, 512], grade: 1, earthworks: 2}"));
    mw_error error = refused_edit(&level, SETTINGS("move p8_8=512,160,512"), MW_ERROR_RULES);
    assert_contains(error.message, "cannot be mended within 3 steps of the edit: constraints.roads.0");
    mw_level_free(level);
}

static void a_distant_edit_leaves_the_shapes(void **state) {
    (void)state;
    mw_level *level = terrain_of(1, SETTINGS(ALL_CONSTRAINTS));
    json_t *before = level_as_json(level);
    edit_terrain(&level, SETTINGS("move p15_1=30"));
    json_t *after = level_as_json(level);
    assert_true(json_equal(json_at(before, "plan/shapes"), json_at(after, "plan/shapes")));
    assert_true(level->height_field->changed[2] < 257);
    json_decref(before), json_decref(after), mw_level_free(level);
}

static void setting_one_rule_leaves_the_others(void **state) {
    (void)state;
    mw_level *level = terrain_of(1, SETTINGS(ALL_CONSTRAINTS));
    double first = level->routes[0].length, second = level->routes[1].length;
    edit_terrain(&level, SETTINGS("set constraints.roads.1.grade=6"));
    assert_true(level->routes[0].length == first && level->routes[1].length != second);
    assert_near(steepest_grade(level, &level->routes[1]), 0, 6.05);
    assert_is_current(level);

    edit_terrain(&level, SETTINGS("set constraints.pads.0.height=135"));
    assert_near(ground_at(level, 512, 500), 135, 1e-3);
    assert_constraints_hold(level, 35);
    assert_is_current(level);

    second = level->routes[1].length;
    edit_terrain(&level, SETTINGS("set constraints.roads={from: [420, 260], to: [400, 760], grade: 6}"));
    assert_true(level->route_count == 1 && level->routes->length == second);
    assert_is_current(level);
    mw_level_free(level);
}

static void going_on_from_an_earlier_stage_solves_them(void **state) {
    (void)state;
    mw_level *level = terrain_of(1, SETTINGS(ALL_CONSTRAINTS, "until=displace"));
    mw_level *bare = terrain_of(1, NULL), *whole = terrain_of(1, SETTINGS(ALL_CONSTRAINTS));
    assert_int_equal(count_changed_outside(level, bare->height_field->heights, BOX3_EMPTY), 0);
    edit_terrain(&level, SETTINGS("set until=scatter"));
    assert_int_equal(count_changed_outside(level, whole->height_field->heights, BOX3_EMPTY), 0);
    edit_terrain(&level, SETTINGS("set constraints=false"));
    assert_int_equal(count_changed_outside(level, bare->height_field->heights, BOX3_EMPTY), 0);
    mw_level_free(level), mw_level_free(bare), mw_level_free(whole);
}

static void an_edited_chunk_still_meets_its_neighbour(void **state) {
    (void)state;
    static const char road[] = "constraints.roads={from: [100, 512], to: [1400, 512]}";
    mw_level *west = terrain_chunk_of(1, 0, 0, SETTINGS("unbounded=true", "type=levelled"));
    mw_level *east = terrain_chunk_of(1, 1, 0, SETTINGS("unbounded=true", "type=levelled", road));
    mw_error error;
    edit_terrain(&west,
                 SETTINGS("move p8_8=512,150,512", "set constraints.roads={from: [100, 512], to: [1400, 512]}"));
    for (size_t row = 0; row < 257; row++)
        assert_true(west->height_field->heights[row * 257 + 256] == east->height_field->heights[row * 257]);
    assert_ok(mw_level_check(west, NULL, NULL, &error), &error);
    mw_level_free(west), mw_level_free(east);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rerolls_keep_the_rules_and_stay_local),
        cmocka_unit_test(a_road_goes_round_a_new_hill),
        cmocka_unit_test(a_new_hill_is_notched_for_a_sight),
        cmocka_unit_test(a_point_on_a_new_hill_gets_a_path),
        cmocka_unit_test(what_cannot_be_mended_is_refused),
        cmocka_unit_test(a_distant_edit_leaves_the_shapes),
        cmocka_unit_test(setting_one_rule_leaves_the_others),
        cmocka_unit_test(going_on_from_an_earlier_stage_solves_them),
        cmocka_unit_test(an_edited_chunk_still_meets_its_neighbour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
