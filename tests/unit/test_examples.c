/* The recipes in examples/, and a published kit of flat tiles that has no sockets of its own. */
#include "support/judge.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

static void refuse_warning(void *user, const char *message) {
    (void)user;
    fail_msg("warning: %s", message);
}

static void assert_passes(const mw_level *level, const char *path) {
    mw_error error;
    if (mw_level_check(level, NULL, NULL, &error) != MW_OK)
        fail_msg("%s, seed %llu: %s", path, (unsigned long long)level->seed, error.message);
}

static void every_example_loads_without_a_warning_and_passes_its_check(void **state) {
    (void)state;
    glob_t found;
    mw_call call;
    mw_call_init(&call);
    call.warning = refuse_warning;
    assert_int_equal(glob(SOURCE_FOLDER "/examples/*.yaml", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        mw_recipe *recipe;
        mw_error error;
#ifndef MAPWRIGHT_HAS_RECAST
        if (strstr(found.gl_pathv[i], "/dungeon.yaml")) continue;
#endif
        assert_ok(mw_recipe_load(found.gl_pathv[i], &call, &recipe, &error), &error);
        for (uint64_t seed = 1; seed <= 3; seed++) {
            mw_level *level = given_level(recipe, seed);
            assert_passes(level, found.gl_pathv[i]);
            mw_level_free(level);
        }
        mw_recipe_free(recipe);
    }
    globfree(&found);
}

/* How far up the most tilted socket's up points: 1 is upright and -1 upside down. */
static double least_uprightness(const mw_level *level) {
    double least = 1;
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++)
        for (size_t s = 0; s < piece->socket_count; s++)
            least = lesser(least, frame_in_world(piece, &piece->sockets[s].transform).y.y);
    return least;
}

static void the_race_track_is_closed_and_seamless(void **state) {
    (void)state;
    mw_level *level = given_level_from(SOURCE_FOLDER "/examples/race.yaml", NULL, 1);
    assert_sound(level, NULL, 0);
    assert_int_equal(metric_of(level, "loops"), 1);
    assert_int_equal(count_named(level, "gantry"), 1);
    mw_level_free(level);
}

static void the_ribbon_is_seamless_and_turns_upside_down(void **state) {
    (void)state;
    mw_level *level = given_level_from(SOURCE_FOLDER "/examples/ribbon.yaml", NULL, 1);
    assert_sound(level, NULL, 0);
    assert_true(least_uprightness(level) < 0);
    assert_int_equal(count_named(level, "pad"), 2);
    mw_level_free(level);
}

static void the_islands_float_level_at_different_heights(void **state) {
    (void)state;
    mw_level *level = given_level_from(SOURCE_FOLDER "/examples/islands.yaml", NULL, 1);
    assert_sound(level, NULL, 0);
    assert_near(least_uprightness(level), 1, 1e-6);
    assert_true(metric_of(level, "height_range") > 4);
    mw_level_free(level);
}

static void the_start_is_on_its_island_and_not_in_the_rock(void **state) {
    (void)state;
    mw_level *level = given_level_from(SOURCE_FOLDER "/examples/islands.yaml", NULL, 1);
    double height = INFINITY;
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++)
        if (strcmp(piece->id, "start") == 0) height = piece->transform.position[1];
    assert_near(height, 0, 0.1);
    mw_level_free(level);
}

/* ---- Kenney's racing kit ---- */

/* The recipe is the one in the guide, read as if it lay among the kit's files. */
static mw_recipe *tiles_recipe(const char *layout) {
    char *guide = read_whole_file(SOURCE_FOLDER "/docs/artists.md", NULL);
    const char *start = guide ? strstr(guide, "# tiles.yaml") : NULL, *end = start ? strstr(start, "```") : NULL;
    assert_non_null(end);
    mw_call call;
    mw_recipe *recipe;
    mw_error error;
    mw_call_init(&call);
    call.settings = &layout, call.setting_count = 1;
    const char *path = SHARED_FOLDER "/assets/kenney-racing-kit/tiles.yaml";
    assert_ok(mw_recipe_parse(start, (size_t)(end - start), path, &call, &recipe, &error), &error);
    free(guide);
    return recipe;
}

/* Whether two tiles share an edge whose middle is here: that of the asphalt, which lies 1 cm above the socket. */
static bool road_runs_through(const world *world, vec3 place) {
    for (const world_edge *edge = world->edges; edge < world->edges + world->edge_count; edge++) {
        vec3 middle = vec3_mix(world->points[edge->low], world->points[edge->high], 0.5);
        if (edge->mate >= 0 && vec3_distance(middle, place) < 0.02) return true;
    }
    return false;
}

static void assert_tiles_fit(const mw_level *level) {
    world world = world_of_level(level);
    overlaps found = judge_overlaps(&world);
    assert_int_equal(found.flat + found.crossing + found.inside, 0);
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++)
        for (size_t s = 0; s < piece->socket_count; s++)
            if (!road_runs_through(&world, frame_in_world(piece, &piece->sockets[s].transform).origin))
                fail_msg("seed %llu: the road breaks off at %s", (unsigned long long)level->seed, piece->name);
    world_free(&world);
}

static void flat_tiles_join_and_never_lie_on_one_another(void **state) {
    (void)state;
    if (!has_shared()) skip();
    static const char *const layouts[] = {"layout=circuit", "layout=path", "layout=tree"};
    for (size_t i = 0; i < 3; i++) {
        mw_recipe *recipe = tiles_recipe(layouts[i]);
        for (uint64_t seed = 1; seed <= 8; seed++) {
            mw_level *level = given_level(recipe, seed);
            assert_passes(level, layouts[i]);
            assert_tiles_fit(level);
            assert_int_equal(metric_of(level, "pieces"), 40);
            assert_int_equal(metric_of(level, "loops"), i == 0);
            mw_level_free(level);
        }
        mw_recipe_free(recipe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_example_loads_without_a_warning_and_passes_its_check),
        cmocka_unit_test(the_race_track_is_closed_and_seamless),
        cmocka_unit_test(the_ribbon_is_seamless_and_turns_upside_down),
        cmocka_unit_test(the_islands_float_level_at_different_heights),
        cmocka_unit_test(the_start_is_on_its_island_and_not_in_the_rock),
        cmocka_unit_test(flat_tiles_join_and_never_lie_on_one_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
