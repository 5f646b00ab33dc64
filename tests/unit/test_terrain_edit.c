/* Edits of a terrain change their own part, and a live level ends up as one that is built afresh. */
#include "support/terrains.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 257, SAMPLES = SIDE * SIDE };

/* How many samples differ, and the furthest that one of them is from the rectangle. */
typedef struct change {
    size_t inside;
    double furthest, largest;
} change;

static change change_since(const float *before, const mw_level *level, double x0, double z0, double x1, double z1) {
    change change = {0};
    for (size_t i = 0; i < SAMPLES; i++) {
        size_t column = i % SIDE, row = i / SIDE;
        double x = 4.0 * (double)column, z = 4.0 * (double)row,
               difference = fabs((double)before[i] - level->height_field->heights[i]);
        double distance = fmax(fmax(x0 - x, x - x1), fmax(z0 - z, z - z1));
        if (difference == 0) continue;
        change.inside += distance <= 0;
        change.furthest = fmax(change.furthest, distance), change.largest = fmax(change.largest, difference);
    }
    return change;
}

static void assert_as_if_reopened(const mw_level *level) {
    mw_error error;
    mw_level *again;
    mw_call call;
    scratch_path path = scratch("edited.json");
    mw_call_init(&call);
    call.parts = level->parts, call.threads = 3;
    assert_ok(mw_level_write(level, (const char *[]){path.text}, 1, NULL, NULL, &error), &error);
    assert_ok(mw_level_load(path.text, &call, &again, &error), &error);
    assert_int_equal(again->hash, level->hash);
    assert_memory_equal(again->height_field->heights, level->height_field->heights, SAMPLES * sizeof(float));
    assert_memory_equal(again->height_field->normals, level->height_field->normals, sizeof(float) * 3 * SAMPLES);
    for (size_t i = 0; i < level->metric_count; i++)
        assert_true(again->metrics[i].number == level->metrics[i].number);
    mw_level_free(again);
}

static void a_reroll_stays_within_three_steps(void **state) {
    (void)state;
    static const char *const kinds[][2] = {{"type=island", "dispersion=1"},
                                           {"type=rising", "dispersion=0"},
                                           {"type=noise", "smoothing=8"},
                                           {"type=mountains", "subdivide=false"}};
    for (uint64_t seed = 0; seed < 12; seed++) {
        mw_level *level = terrain_of(seed, SETTINGS(kinds[seed % 4][0], kinds[seed % 4][1]));
        float *before = copy_heights(level);
        edit_terrain(&level, SETTINGS("reroll 384,384,640,640"));
        change change = change_since(before, level, 384, 384, 640, 640);
        assert_true(change.inside > 3000 && change.largest > 1);
        assert_true(change.furthest <= 3 * 64);
        assert_as_if_reopened(level);
        free(before);
        mw_level_free(level);
    }
}

static void an_edited_copy_leaves_the_level(void **state) {
    (void)state;
    mw_error error;
    mw_level *level = terrain_of(1, NULL), *copy;
    const char *edit = "reroll 384,384,640,640";
    float *before = copy_heights(level);
    assert_int_equal(mw_level_edit_copy(level, &edit, 0, 5, NULL, &copy, &error), MW_ERROR_USAGE);
    assert_null(copy);
    assert_ok(mw_level_edit_copy(level, &edit, 1, 5, NULL, &copy, &error), &error);
    assert_memory_equal(level->height_field->heights, before, SAMPLES * sizeof(float));
    assert_ok(mw_level_edit(&level, &edit, 1, 5, NULL, &error), &error);
    assert_int_equal(copy->hash, level->hash);
    assert_memory_equal(copy->height_field->heights, level->height_field->heights, SAMPLES * sizeof(float));
    mw_level_free(level);
    assert_true(change_since(before, copy, 384, 384, 640, 640).inside > 3000);
    free(before);
    mw_level_free(copy);
}

static void to_reroll_again_gives_something_new(void **state) {
    (void)state;
    mw_level *level = terrain_of(1, NULL), *twin = terrain_of(1, NULL);
    edit_terrain(&level, SETTINGS("reroll 0,0,1024,1024"));
    edit_terrain(&twin, SETTINGS("reroll 0,0,1024,1024"));
    assert_int_equal(level->hash, twin->hash);
    edit_terrain(&twin, SETTINGS("reroll 0,0,1024,1024"));
    assert_true(height_at(level, 500, 500) != height_at(twin, 500, 500));
    mw_level_free(level), mw_level_free(twin);
}

static void a_moved_point_changes_only_its_neighbourhood(void **state) {
    (void)state;
    mw_level *level = terrain_of(1, SETTINGS("type=levelled"));
    float *before = copy_heights(level);
    edit_terrain(&level, SETTINGS("move p3_4=223,150,225"));
    assert_true(height_at(level, 220, 228) > 80);
    assert_true(change_since(before, level, 192, 256, 192, 256).furthest <= 3 * 64);
    assert_true(level->height_field->changed[2] * level->height_field->changed[3] < SAMPLES / 3);
    assert_as_if_reopened(level);
    free(before);
    mw_level_free(level);
}

static void pins_survive_rerolls_and_settings(void **state) {
    (void)state;
    mw_level *level = terrain_of(1, NULL);
    float *before = copy_heights(level);
    double height = level->height_field->lattice[3 * (12 * 17 + 12) + 1];
    edit_terrain(&level, SETTINGS("reroll 0,0,1024,1024", "pin 200,200,300,300", "pin p12_12"));
    assert_as_if_reopened(level);
    edit_terrain(&level, SETTINGS("set type=crater"));
    assert_int_equal(change_since(before, level, 200, 200, 300, 300).inside, 0);
    assert_true(change_since(before, level, 600, 600, 700, 700).inside > 500);
    assert_true(level->height_field->lattice[3 * (12 * 17 + 12) + 1] == height);
    assert_contains(refused_edit(&level, SETTINGS("reroll p12_12"), MW_ERROR_RULES).message, "pinned");
    assert_contains(refused_edit(&level, SETTINGS("set step=128"), MW_ERROR_RULES).message, "pins would be lost");
    edit_terrain(&level, SETTINGS("unpin 0,0,1024,1024", "reroll 0,0,1024,1024"));
    assert_true(change_since(before, level, 200, 200, 300, 300).inside > 500);
    free(before);
    mw_level_free(level);
}

static double point_height(const mw_level *level, size_t column, size_t row) {
    return level->height_field->lattice[3 * (row * 17 + column) + 1];
}

static void a_setting_keeps_the_edits_that_it_does_not_touch(void **state) {
    (void)state;
    mw_level *level = terrain_of(1, NULL);
    edit_terrain(&level, SETTINGS("reroll 100,100,400,400", "move p3_3=99"));
    float *before = copy_heights(level);
    edit_terrain(&level, SETTINGS("set regions=[{type: mountains, area: [800, 800, 1024, 1024], blend: 50}]"));
    assert_int_equal(change_since(before, level, 0, 0, 500, 500).inside, 0);
    assert_true(change_since(before, level, 800, 800, 1024, 1024).inside > 500);
    assert_as_if_reopened(level);
    free(before);
    mw_level_free(level);
}

static void a_point_of_the_recipe_can_be_moved_and_dropped(void **state) {
    (void)state;
    mw_level *level = terrain_of(1, SETTINGS("points=[[256, 90, 256]]")),
             *plain = terrain_of(1, SETTINGS("type=crater"));
    edit_terrain(&level, SETTINGS("move p4_4=33", "set type=crater", "set points=[[256, 90, 256], [640, 7, 640]]"));
    assert_true(point_height(level, 4, 4) == 33 && point_height(level, 10, 10) == 7);
    edit_terrain(&level, SETTINGS("set points=[[256, 80, 256]]"));
    assert_true(point_height(level, 4, 4) == 80 && point_height(level, 10, 10) == point_height(plain, 10, 10));
    edit_terrain(&level, SETTINGS("reroll p10_10"));
    edit_terrain(&level, SETTINGS("unpin p4_4", "pin p9_9"));
    assert_contains(refused_edit(&level, SETTINGS("set step=32"), MW_ERROR_RULES).message, "pins would be lost");
    mw_level_free(level), mw_level_free(plain);
}

static void a_later_stage_keeps_the_edits_of_an_earlier_one(void **state) {
    (void)state;
    mw_level *staged = terrain_of(4, SETTINGS("until=lattice")), *whole = terrain_of(4, NULL);
    edit_terrain(&staged, SETTINGS("move p8_2=140", "set until=scatter", "set smoothing=5"));
    edit_terrain(&whole, SETTINGS("set smoothing=5", "move p8_2=140"));
    assert_memory_equal(staged->height_field->heights, whole->height_field->heights, SAMPLES * sizeof(float));
    mw_level_free(staged), mw_level_free(whole);
}

static void a_chunk_still_meets_its_neighbour(void **state) {
    (void)state;
    mw_level *level = terrain_chunk_of(1, -2, 3, SETTINGS("unbounded=true"));
    float *before = copy_heights(level);
    edit_terrain(&level, SETTINGS("reroll -2048,3072,-1024,4096"));
    assert_true(change_since(before, level, 8, 8, 1016, 1016).furthest == 0);
    assert_true(change_since(before, level, 8, 8, 1016, 1016).largest > 1);
    assert_as_if_reopened(level);
    assert_contains(refused_edit(&level, SETTINGS("move p1_8=100"), MW_ERROR_RULES).message, "neighbour");
    assert_contains(refused_edit(&level, SETTINGS("move p3_8=100"), MW_ERROR_RULES).message, "at least 4 steps");
    edit_terrain(&level, SETTINGS("move p4_8=100"));
    free(before);
    mw_level_free(level);
}

static void a_refused_edit_leaves_the_level(void **state) {
    (void)state;
    static const struct {
        const char *edit, *words;
        mw_status status;
    } cases[] = {
        {"shuffle", "one of: reroll", MW_ERROR_USAGE},
        {"reroll 1,2,3", "X0,Z0,X1,Z1", MW_ERROR_USAGE},
        {"reroll 2000,0,3000,100", "spans x 0 to 1024", MW_ERROR_USAGE},
        {"reroll 10,10,20,20", "no lattice point", MW_ERROR_RULES},
        {"reroll 10,10,20,20", "at least 64 m across", MW_ERROR_RULES},
        {"pin 2000,0,3000,100", "spans x 0 to 1024", MW_ERROR_USAGE},
        {"move p17_0=5", "p0_0 to p16_16", MW_ERROR_USAGE},
        {"move p2_2=161", "outside the volume", MW_ERROR_USAGE},
        {"move p2_2=512,9,512", "belongs to p8_8", MW_ERROR_RULES},
        {"move p2_2=high", "ID=X,Y,Z", MW_ERROR_USAGE},
        {"remove p2_2", "only be moved", MW_ERROR_USAGE},
        {"set smothing=1", "did you mean", MW_ERROR_INPUT},
        {"set generator=modules", "cannot change its generator", MW_ERROR_USAGE},
    };
    mw_level *level = terrain_of(1, NULL);
    float *before = copy_heights(level);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(refused_edit(&level, SETTINGS("move p5_5=1", cases[i].edit), cases[i].status).message,
                        cases[i].words);
    assert_memory_equal(before, level->height_field->heights, SAMPLES * sizeof(float));
    free(before);
    mw_level_free(level);
}

static bool stop_at_the_last_tile(void *user, const char *stage, double done) {
    (void)user;
    return strcmp(stage, "shaping") != 0 || done < 0.7;
}

static void a_failure_midway_leaves_the_level(void **state) {
    (void)state;
    const char *edit = "reroll 0,0,1024,1024";
    mw_level *level = terrain_of(1, NULL);
    float *before = copy_heights(level);
    counting_allocator counter = {0};
    mw_call call;
    mw_call_init(&call);
    call.parts = level->parts, call.progress = stop_at_the_last_tile;
    assert_int_equal(mw_level_edit(&level, &edit, 1, 1, &call, NULL), MW_ERROR_CANCELLED);
    call.progress = NULL, call.allocator = counting_allocator_use(&counter);
    for (counter.fail_at = 1;; counter.fail_at++) {
        assert_memory_equal(before, level->height_field->heights, SAMPLES * sizeof(float));
        assert_int_equal(counter.live_bytes, 0);
        counter.calls = 0;
        mw_status status = mw_level_edit(&level, &edit, 1, 1, &call, NULL);
        if (status == MW_OK) break;
        assert_int_equal(status, MW_ERROR_MEMORY);
    }
    assert_true(counter.fail_at > 2);
    assert_as_if_reopened(level);
    free(before);
    mw_level_free(level);
    assert_int_equal(counter.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reroll_stays_within_three_steps),
        cmocka_unit_test(an_edited_copy_leaves_the_level),
        cmocka_unit_test(to_reroll_again_gives_something_new),
        cmocka_unit_test(a_moved_point_changes_only_its_neighbourhood),
        cmocka_unit_test(pins_survive_rerolls_and_settings),
        cmocka_unit_test(a_setting_keeps_the_edits_that_it_does_not_touch),
        cmocka_unit_test(a_point_of_the_recipe_can_be_moved_and_dropped),
        cmocka_unit_test(a_later_stage_keeps_the_edits_of_an_earlier_one),
        cmocka_unit_test(a_chunk_still_meets_its_neighbour),
        cmocka_unit_test(a_refused_edit_leaves_the_level),
        cmocka_unit_test(a_failure_midway_leaves_the_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
