/* Kits of bare floors, which have no walls or roof to keep a walker on the way. */
#include "support/toy_kit.h"

#include <stdio.h>
#include <string.h>

#define ENDS "sockets: [{side: +z}, {side: -z}]"
#define CROSS "{file: tile.gltf, sockets: [{side: +z}, {side: -z}, {side: +x}, {side: -x}]}"
#define CAP "{file: end.gltf, cap: true, sockets: [{side: +z}]}"
#define RIGID_KIT                                                                                                  \
    "pieces: [" CROSS ", {file: road.gltf, weight: 3, " ENDS "}, " CAP                                             \
    ", {file: bend.gltf, weight: 2, sockets: [{side: +z}, {side: +x}]}]"

/* All of the pieces are one slab, 4 m square and 0.2 m thick. */
static scratch_path recipe_of(const char *lines) {
    static const char *const names[] = {"tile", "road", "bend", "end"};
    char text[2000];
    for (size_t i = 0; i < COUNT_OF(names); i++) toy_solid(names[i], &(box3){{-2, 0, -2}, {2, 0.2, 2}}, 1);
    snprintf(text, sizeof text, "generator: modules\n%s\n", lines);
    return scratch_write("floors.yaml", text);
}

static vec3 place_of(const mw_piece *piece) {
    return vec3_from_doubles(piece->transform.position);
}

/* A walker steps from any tile to one beside it, joined or not, but not through the gate. */
static bool can_walk(const mw_level *level, size_t count, vec3 gate, vec3 goal) {
    bool is_seen[100] = {true};
    size_t queue[100] = {0}, tail = 1;
    for (size_t head = 0; head < tail; head++) {
        vec3 here = place_of(&level->pieces[queue[head]]);
        if (fabs(here.x - goal.x) < 2 && fabs(here.z - goal.z) < 2) return true;
        for (size_t i = 0; i < count; i++) {
            vec3 there = place_of(&level->pieces[i]);
            if (is_seen[i] || vec3_distance(here, there) > 4.1) continue;
            if (vec3_distance(vec3_mix(here, there, 0.5), gate) > 1) is_seen[i] = true, queue[tail++] = i;
        }
    }
    return false;
}

static void no_tile_leads_round_a_gate(void **state) {
    (void)state;
    mw_recipe *recipe = given_recipe(recipe_of("count: 50\nlocks: 2\n" RIGID_KIT).text, NULL);
    for (uint64_t seed = 1; seed <= 20; seed++) {
        mw_level *level = given_level(recipe, seed);
        vec3 goal = place_of(given_piece(level, "goal"));
        assert_true(can_walk(level, 50, (vec3){0, 100, 0}, goal));
        assert_false(can_walk(level, 50, place_of(given_piece(level, "gate1")), goal));
        assert_false(can_walk(level, 50, place_of(given_piece(level, "gate2")), goal));
        assert_near(property_of(given_piece(level, "gate1"), "height"), 1.8, 1e-9);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
}

static void a_road_leaves_headroom_over_another(void **state) {
    (void)state;
    mw_recipe *recipe = given_recipe(
        recipe_of("layout: path\ncount: 80\nwinding: 1\npieces: [{file: road.gltf, rig: {turn: 45}}]").text, NULL);
    size_t crossings = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        mw_level *level = given_level(recipe, seed);
        const mw_waypoint *first = level->routes->waypoints, *end = first + level->routes->waypoint_count;
        for (const mw_waypoint *a = first; a < end; a++) {
            for (const mw_waypoint *b = a; b < end; b++) {
                vec3 offset = vec3_subtract(vec3_from_doubles(a->position), vec3_from_doubles(b->position));
                if (b->piece < a->piece + 3 || fabs(offset.x) + fabs(offset.z) > 1) continue;
                assert_true(fabs(offset.y) > 2);
                crossings++;
            }
        }
        mw_level_free(level);
    }
    assert_true(crossings > 0);
    mw_recipe_free(recipe);
}

static bool check_says(const char *path, const char *words) {
    mw_report *report;
    mw_error error;
    bool is_said = false;
    assert_ok(mw_file_check(path, 1, NULL, &report, &error), &error);
    for (size_t i = 0; i < report->finding_count; i++)
        is_said |= strstr(report->findings[i].message, words) != NULL;
    mw_report_free(report);
    return is_said;
}

static void check_warns_of_tiles_that_do_not_line_up(void **state) {
    (void)state;
    assert_false(check_says(recipe_of("count: 20\n" RIGID_KIT).text, "beside the middle"));
    assert_false(check_says(recipe_of("count: 20\n" RIGID_KIT).text, "with a step"));
    assert_true(check_says(
        recipe_of("count: 5\npieces: [{file: road.gltf, sockets: [{at: [0.3, 0, 2], out: [0, 0, 1]}, {side: -z}]}]")
            .text,
        "0.3 m beside the middle of its end, so joined pieces may not line up. Move it to (0, 0, 2)"));
    assert_true(
        check_says(recipe_of("count: 5\npieces: [{file: tile.gltf, " ENDS "}, {file: road.gltf, rig: true}]").text,
                   "joins that of tile with a step of 0.2 m"));
}

static void a_goal_alone_gets_its_marker(void **state) {
    (void)state;
    mw_level *level = given_level_from(
        recipe_of("count: 30\nfixed: [{piece: tile, at: [24, 0, 20], goal: true}]\n" RIGID_KIT).text, NULL, 1);
    assert_true(vec3_distance(place_of(given_piece(level, "goal")), (vec3){24, 0.2, 20}) < 1);
    mw_level_free(level);
}

static void the_start_of_a_tight_ring_turns_too(void **state) {
    (void)state;
    mw_recipe *recipe = given_recipe(
        recipe_of("layout: circuit\ncount: 9\npieces: [{file: road.gltf, rig: {turn: 46}}]").text, NULL);
    for (uint64_t seed = 1; seed <= 4; seed++) {
        mw_level *level = given_level(recipe, seed);
        assert_near(metric_of(level, "loops"), 1, 0);
        assert_int_equal(mw_level_check(level, NULL, NULL, NULL), MW_OK);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
}

static void assert_refused(const char *lines, const char *words) {
    mw_error error = refusal_of(recipe_of(lines).text, NULL, MW_ERROR_RULES);
    assert_contains(error.message, words);
}

static void refusals_name_the_grid_and_the_part_of_the_way(void **state) {
    (void)state;
    assert_refused("count: 20\nfixed: [{piece: tile, at: [13, 0, 12], goal: true}]\n" RIGID_KIT, "on their grid");
    assert_refused("layout: circuit\ncount: 9\n" RIGID_KIT, "one more or less");
    assert_refused("layout: path\ncount: 10\npieces: [{file: road.gltf, along: [0, 0.3], " ENDS "}]", "\"along\"");
}

static void sides_that_share_a_corner_are_both_whole(void **state) {
    (void)state;
    toy_solid("paved", (box3[]){{{-2, 0, -2}, {-1, 0.2, 2}}, {{-1, 0, -2}, {1, 0.2, 2}}, {{1, 0, -2}, {2, 0.2, 2}}},
              3);
    mw_recipe *recipe = given_recipe(recipe_of("layout: path\ncount: 5\nlocks: 1\n"
                                               "pieces: [{file: paved.gltf, sockets: [{side: +x}, {side: +z}]}]")
                                         .text,
                                     NULL);
    for (uint64_t seed = 1; seed <= 8; seed++) {
        mw_level *level = given_level(recipe, seed);
        assert_near(property_of(given_piece(level, "gate1"), "width"), 4, 1e-3);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_tile_leads_round_a_gate),
        cmocka_unit_test(a_road_leaves_headroom_over_another),
        cmocka_unit_test(check_warns_of_tiles_that_do_not_line_up),
        cmocka_unit_test(a_goal_alone_gets_its_marker),
        cmocka_unit_test(the_start_of_a_tight_ring_turns_too),
        cmocka_unit_test(refusals_name_the_grid_and_the_part_of_the_way),
        cmocka_unit_test(sides_that_share_a_corner_are_both_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
