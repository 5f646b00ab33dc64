/* Whole levels from real kits, before a judge that shares no code with the planner. */
#include "support/judge.h"
#include "support/toy_kit.h"

#include <stdlib.h>
#include <string.h>

static void judge_seeds(const char *path, const char *const *settings, const char *const *rooms, double max_slope,
                        uint64_t seeds) {
    mw_recipe *recipe = given_recipe(path, settings);
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        mw_level *level = given_level(recipe, seed);
        assert_sound(level, rooms, max_slope);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
}

static void the_shared_mine_is_sound(void **state) {
    (void)state;
    if (!has_shared()) skip();
    judge_seeds(SHARED_MINE, NULL, MINE_ROOMS, 30, 3);
}

static void the_example_mine_is_sound(void **state) {
    (void)state;
    judge_seeds(EXAMPLE_MINE, NULL, MINE_ROOMS, 30, 3);
}

static void the_untidy_kit_is_sound(void **state) {
    (void)state;
    judge_seeds(UNTIDY, NULL, UNTIDY_ROOMS, 30, 12);
}

/* Crowding brings pieces close enough for a collider that is too small to matter. */
static void crowded_levels_are_sound(void **state) {
    (void)state;
    const char *const *crowded =
        SETTINGS("count=70", "winding=0.9", "tries=40", "bounds={min: [-60, -12, -60], max: [60, 16, 60]}");
    judge_seeds(UNTIDY, crowded, UNTIDY_ROOMS, 30, 6);
    if (has_shared()) judge_seeds(SHARED_MINE, crowded, MINE_ROOMS, 30, 3);
}

static void pieces_on_a_grid_never_lie_on_one_another(void **state) {
    (void)state;
    judge_seeds(toy_maze().text, SETTINGS("count=120", "branching=0.8"), SETTINGS("cross", "tee", "bend"), 0, 20);
}

static void floors_keep_to_a_lower_max_slope(void **state) {
    (void)state;
    judge_seeds(UNTIDY, SETTINGS("max_slope=8"), UNTIDY_ROOMS, 8, 4);
    judge_seeds(EXAMPLE_MINE, SETTINGS("max_slope=12", "count=50"), MINE_ROOMS, 12, 2);
    if (has_shared()) judge_seeds(SHARED_MINE, SETTINGS("max_slope=10", "count=60"), MINE_ROOMS, 10, 2);
}

/* Pieces of which one passes over the other. */
static size_t count_crossings(const world *world) {
    size_t count = 0;
    for (const world_piece *a = world->pieces; a < world->pieces + world->piece_count; a++) {
        vec3 centre = box3_centre(a->box);
        for (const world_piece *b = world->pieces; b < world->pieces + world->piece_count; b++) {
            vec3 offset = vec3_subtract(box3_centre(b->box), centre);
            count += offset.y > 3 && hypot(offset.x, offset.z) < 3;
        }
    }
    return count;
}

static void corridors_still_climb_and_cross_over_each_other(void **state) {
    (void)state;
    mw_level *level = given_level_from(has_shared() ? SHARED_MINE : EXAMPLE_MINE, SETTINGS("count=300"), 4);
    world world = world_of_level(level);
    assert_true(judge_slope(&world, level) > 15);
    assert_true(box3_size(world_box(&world)).y > 20);
    assert_true(count_crossings(&world) > 0);
    world_free(&world);
    mw_level_free(level);
}

static void surface_gravity_lets_the_twist_run(void **state) {
    (void)state;
    const char *const paths[] = {UNTIDY, EXAMPLE_MINE, SHARED_MINE};
    for (size_t i = 0; i < COUNT_OF(paths) - !has_shared(); i++) {
        mw_level *level = given_level_from(paths[i], SETTINGS("gravity=surface", "count=80"), 1);
        world world = world_of_level(level);
        assert_sound(level, NULL, 0);
        assert_true(judge_roll(&world) > 5);
        assert_true(judge_lean(level, i == 0 ? UNTIDY_ROOMS : MINE_ROOMS) > 10);
        world_free(&world);
        mw_level_free(level);
    }
}

/* Their pieces are solid or have open edges, so only overlaps can be judged. */
static void the_other_examples_have_no_overlap(void **state) {
    (void)state;
    const char *const paths[] = {SOURCE_FOLDER "/examples/race.yaml", SOURCE_FOLDER "/examples/ribbon.yaml",
                                 SOURCE_FOLDER "/examples/islands.yaml"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        mw_level *level = given_level_from(paths[i], NULL, 1);
        world world = world_of_level(level);
        overlaps found = judge_overlaps(&world);
        assert_int_equal(found.crossing + found.inside, 0);
        assert_int_equal(mw_level_check(level, NULL, NULL, NULL), MW_OK);
        world_free(&world);
        mw_level_free(level);
    }
}

static void the_exported_file_is_as_sound_as_the_level(void **state) {
    (void)state;
    mw_level *level = given_level_from(UNTIDY, NULL, 20);
    world world = world_of_glb(level_saved_as(level, "level.glb").text);
    assert_int_equal(world.piece_count, 80);
    assert_watertight(&world);
    assert_true(judge_roll(&world) < 0.02);
    world_free(&world);
    mw_level_free(level);
}

static void a_saved_level_exports_the_same_file(void **state) {
    (void)state;
    const char *const paths[] = {UNTIDY, EXAMPLE_MINE, SHARED_MINE};
    for (size_t i = 0; i < COUNT_OF(paths) - !has_shared(); i++) {
        mw_level *level = given_level_from(paths[i], NULL, 7), *opened;
        mw_error error;
        size_t size, size_again;
        assert_ok(mw_level_load(level_saved_as(level, "level.json").text, NULL, &opened, &error), &error);
        char *file = read_whole_file(level_saved_as(level, "level.glb").text, &size);
        char *again = read_whole_file(level_saved_as(opened, "level.glb").text, &size_again);
        assert_int_equal(opened->hash, level->hash);
        assert_true(size == size_again && memcmp(file, again, size) == 0);
        free(file), free(again);
        mw_level_free(level), mw_level_free(opened);
    }
}

static void count_passes(void *passes, const mw_batch_row *row) {
    if (row->error->status != MW_OK)
        print_error("seed %llu: %s\n", (unsigned long long)row->seed, row->error->message);
    *(size_t *)passes += row->error->status == MW_OK;
}

static void every_seed_of_a_batch_passes_its_check(void **state) {
    (void)state;
    const char *const paths[] = {UNTIDY, EXAMPLE_MINE, SHARED_MINE};
    for (size_t i = 0; i < COUNT_OF(paths) - !has_shared(); i++) {
        mw_recipe *recipe = given_recipe(paths[i], NULL);
        size_t passes = 0;
        mw_batch batch;
        mw_error error;
        mw_batch_init(&batch);
        batch.first_seed = 101, batch.last_seed = 110, batch.check = 1, batch.row = count_passes,
        batch.user = &passes;
        assert_ok(mw_batch_run(recipe, &batch, NULL, &error), &error);
        assert_int_equal(passes, 10);
        mw_recipe_free(recipe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shared_mine_is_sound),
        cmocka_unit_test(the_example_mine_is_sound),
        cmocka_unit_test(the_untidy_kit_is_sound),
        cmocka_unit_test(crowded_levels_are_sound),
        cmocka_unit_test(pieces_on_a_grid_never_lie_on_one_another),
        cmocka_unit_test(floors_keep_to_a_lower_max_slope),
        cmocka_unit_test(corridors_still_climb_and_cross_over_each_other),
        cmocka_unit_test(surface_gravity_lets_the_twist_run),
        cmocka_unit_test(the_other_examples_have_no_overlap),
        cmocka_unit_test(the_exported_file_is_as_sound_as_the_level),
        cmocka_unit_test(a_saved_level_exports_the_same_file),
        cmocka_unit_test(every_seed_of_a_batch_passes_its_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
