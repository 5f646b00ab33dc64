/* Loops, main paths, locks and fixed pieces, as they are found in the exported geometry. */
#include "support/atlas.h"
#include "support/judge.h"
#include "support/toy_kit.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct survey {
    const mw_level *level;
    atlas *atlas;
    json_t *plan;
    size_t goal;
} survey;

static size_t piece_at(const survey *survey, json_t *object, const char *key) {
    return atlas_find(survey->atlas, json_string_value(json_at(object, key)));
}

static size_t option_of(const survey *survey, const char *name) {
    return (size_t)json_number_value(json_object_get(json_at(survey->plan, "options"), name));
}

static void assert_loops(survey *survey) {
    assert_int_equal(atlas_loops(survey->atlas), option_of(survey, "loops"));
    assert_near(metric_of(survey->level, "loops"), (double)option_of(survey, "loops"), 0);
    assert_true(atlas_shortest_loop(survey->atlas) >= 6);
}

static void set_gate(survey *survey, size_t index, bool is_open) {
    json_t *lock = json_array_get(json_at(survey->plan, "locks"), index);
    size_t piece = piece_at(survey, lock, "gate");
    int32_t mate = survey->level->pieces[piece].sockets[json_integer_value(json_at(lock, "socket"))].piece;
    assert_int_not_equal(survey->atlas->is_joined[piece][mate], is_open);
    atlas_join(survey->atlas, piece, (size_t)mate, is_open);
}

/* Each gate alone cuts the goal off, so no loop goes round it. With all shut, each key is in reach once the gate
 * before it is open, and no sooner. */
static void assert_locks(survey *survey) {
    json_t *locks = json_at(survey->plan, "locks");
    size_t count = json_array_size(locks);
    assert_int_equal(count, option_of(survey, "locks"));
    for (size_t i = 0; i < count; i++) {
        set_gate(survey, i, false);
        assert_int_equal(atlas_distance(survey->atlas, 0, survey->goal), UNREACHABLE);
        set_gate(survey, i, true);
    }
    for (size_t i = 0; i < count; i++) set_gate(survey, i, false);
    for (size_t i = 0; i < count; i++) {
        assert_true(atlas_distance(survey->atlas, 0, piece_at(survey, json_array_get(locks, i), "key")) <
                    UNREACHABLE);
        size_t next = i + 1 < count ? piece_at(survey, json_array_get(locks, i + 1), "key") : survey->goal;
        assert_int_equal(atlas_distance(survey->atlas, 0, next), UNREACHABLE);
        set_gate(survey, i, true);
    }
}

/* Holds each level to all that its own options promise, and then to `more`, if that is not NULL. */
static void survey_seeds(const char *path, const char *const *settings, uint64_t seeds,
                         void (*more)(const survey *)) {
    mw_recipe *recipe = given_recipe(path, settings);
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        mw_level *level = given_level(recipe, seed);
        json_t *saved = level_as_json(level);
        survey survey = {.level = level, .atlas = atlas_of(level), .plan = json_at(saved, "plan")};
        survey.goal = piece_at(&survey, survey.plan, "goal");
        assert_sound(level, SETTINGS("hall", "Gabelung-分岐", "chamber", "junction", "cavern", "grotto"), 30);
        if (option_of(&survey, "count")) assert_int_equal(survey.atlas->count, option_of(&survey, "count"));
        if (option_of(&survey, "main_path"))
            assert_int_equal(atlas_distance(survey.atlas, 0, survey.goal) + 1, option_of(&survey, "main_path"));
        assert_near(metric_of(level, "main_path"), (double)atlas_distance(survey.atlas, 0, survey.goal) + 1, 0);
        assert_loops(&survey);
        assert_locks(&survey);
        if (more) more(&survey);
        free(survey.atlas);
        json_decref(saved);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
}

static void loops_close_as_tightly_as_any_joint(void **state) {
    (void)state;
    survey_seeds(UNTIDY, SETTINGS("loops=3"), 6, NULL);
    survey_seeds(UNTIDY, SETTINGS("count=", "depth=8", "loops=2"), 2, NULL);
    survey_seeds(EXAMPLE_MINE, SETTINGS("count=50", "loops=2"), 2, NULL);
}

static void rigid_pieces_close_loops_on_their_grid(void **state) {
    (void)state;
    survey_seeds(toy_maze().text, SETTINGS("count=80", "loops=3"), 6, NULL);
}

static void loops_are_no_short_cut_and_go_round_no_gate(void **state) {
    (void)state;
    survey_seeds(UNTIDY, SETTINGS("count=100", "main_path=15", "loops=3", "locks=2"), 8, NULL);
    survey_seeds(UNTIDY, SETTINGS("count=40", "main_path=5", "locks=4"), 3, NULL);
}

static void the_shared_dungeon_has_its_structure(void **state) {
    (void)state;
    if (!has_shared()) skip();
    survey_seeds(SHARED_FOLDER "/recipes/dungeon.yaml", SETTINGS("navmesh="), 3, NULL);
}

static void has_no_branch(const survey *survey) {
    for (size_t i = 0; i < survey->atlas->count; i++) {
        size_t detour = atlas_distance(survey->atlas, 0, i) + atlas_distance(survey->atlas, i, survey->goal) -
                        atlas_distance(survey->atlas, 0, survey->goal);
        assert_true(detour == 0 || (detour == 2 && is_named(&survey->level->pieces[i], "plug")));
    }
}

static void a_path_has_no_branch(void **state) {
    (void)state;
    survey_seeds(UNTIDY, SETTINGS("layout=path", "count=40"), 5, has_no_branch);
    survey_seeds(UNTIDY, SETTINGS("layout=path", "count=", "main_path=17", "locks=1"), 3, has_no_branch);
}

static void has_short_branches(const survey *survey) {
    size_t longest = 0;
    for (size_t i = 0; i < survey->atlas->count; i++) {
        size_t detour = atlas_distance(survey->atlas, 0, i) + atlas_distance(survey->atlas, i, survey->goal) -
                        atlas_distance(survey->atlas, 0, survey->goal);
        if (!is_named(&survey->level->pieces[i], "plug") && detour / 2 > longest) longest = detour / 2;
    }
    assert_int_equal(longest, 2);
}

static void branches_keep_to_their_depth(void **state) {
    (void)state;
    survey_seeds(UNTIDY, SETTINGS("count=45", "main_path=20", "branch_depth=2"), 5, has_short_branches);
}

static void has_the_lair_last_and_crypts_late(const survey *survey) {
    const mw_level *level = survey->level;
    assert_true(is_named(&level->pieces[survey->goal], "lair"));
    assert_int_equal(count_named(level, "lair"), 1);
    assert_true(count_named(level, "crypt") >= 2);
    for (size_t i = 0; i < survey->atlas->count; i++) {
        /* Where its branch leaves the main path of 20 joints. */
        size_t fork =
            (atlas_distance(survey->atlas, 0, i) + 20 - atlas_distance(survey->atlas, i, survey->goal)) / 2;
        if (is_named(&level->pieces[i], "crypt")) assert_in_range(fork, 12, 20);
    }
}

static void pieces_keep_to_their_part_of_the_way(void **state) {
    (void)state;
    toy_piece("lair", "socket", NULL, NULL, NULL);
    toy_piece("crypt", "socket", NULL, "socket.001", NULL);
    survey_seeds(toy_maze().text,
                 SETTINGS("count=70", "main_path=21", "pieces.5={file: lair.gltf, goal: true}",
                          "pieces.6={file: crypt.gltf, weight: 4, min: 2, along: [0.6, 1]}"),
                 8, has_the_lair_last_and_crypts_late);
}

static size_t find_fixed(const survey *survey, const char *name, vec3 at, double yaw) {
    for (size_t i = 0; i < survey->atlas->count; i++) {
        affine frame = frame_in_world(&survey->level->pieces[i], NULL);
        if (!is_named(&survey->level->pieces[i], name) || vec3_distance(frame.origin, at) > 1e-9) continue;
        assert_near(vec3_distance(frame.z, (vec3){sin(yaw * DEGREE), 0, cos(yaw * DEGREE)}), 0, 1e-9);
        return i;
    }
    fail_msg("the fixed %s is not where it was put", name);
    return 0;
}

static void has_its_fixed_rooms(const survey *survey) {
    size_t grotto = find_fixed(survey, "grotto", (vec3){70, 6, -30}, 40);
    assert_near(dial_of(&survey->level->pieces[grotto], "Tall"), 0.5, 0);
    assert_int_equal(find_fixed(survey, "furnace", (vec3){-20, -8, 90}, -100), survey->goal);
}

static void fixed_pieces_stay_put_and_are_connected(void **state) {
    (void)state;
    const char *fixed = "fixed=[{piece: grotto, at: [70, 6, -30], yaw: 40, dials: {Tall: 0.5}},"
                        " {piece: furnace, at: [-20, -8, 90], yaw: -100, goal: true}]";
    survey_seeds(EXAMPLE_MINE, SETTINGS("count=50", fixed), 2, has_its_fixed_rooms);
    survey_seeds(EXAMPLE_MINE, SETTINGS("count=50", "layout=path", fixed), 1, has_its_fixed_rooms);
}

static void evolved_levels_keep_every_rule(void **state) {
    (void)state;
    survey_seeds(UNTIDY, SETTINGS("placement=evolve", "count=60", "loops=1", "main_path=10", "locks=1"), 3, NULL);
}

static void evolution_grows_towards_its_target(void **state) {
    (void)state;
    for (int side = -1; side <= 1; side += 2) {
        char target[40];
        snprintf(target, sizeof target, "target=[%d, 0, 0]", 1000 * side);
        mw_level *level = given_level_from(EXAMPLE_MINE, SETTINGS("placement=evolve", "count=60", target), 1);
        world world = world_of_level(level);
        box3 box = world_box(&world);
        assert_true(side * box3_centre(box).x > box3_size(box).x / 4);
        world_free(&world);
        mw_level_free(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_close_as_tightly_as_any_joint),
        cmocka_unit_test(rigid_pieces_close_loops_on_their_grid),
        cmocka_unit_test(loops_are_no_short_cut_and_go_round_no_gate),
        cmocka_unit_test(the_shared_dungeon_has_its_structure),
        cmocka_unit_test(a_path_has_no_branch),
        cmocka_unit_test(branches_keep_to_their_depth),
        cmocka_unit_test(pieces_keep_to_their_part_of_the_way),
        cmocka_unit_test(fixed_pieces_stay_put_and_are_connected),
        cmocka_unit_test(evolved_levels_keep_every_rule),
        cmocka_unit_test(evolution_grows_towards_its_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
