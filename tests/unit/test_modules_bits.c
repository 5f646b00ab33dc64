/* A recipe and a seed give the same bits, however the level is made. */
#include "support/digest.h"
#include "support/levels.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>

static mw_level *generate_with(const mw_recipe *recipe, uint32_t threads, uint32_t parts) {
    mw_call call;
    mw_level *level;
    mw_error error;
    mw_call_init(&call);
    call.threads = threads, call.parts = parts;
    assert_ok(mw_generate(recipe, 3, &call, &level, &error), &error);
    return level;
}

static uint64_t digest_and_free(mw_level *level) {
    uint64_t digest = level_digest(level);
    mw_level_free(level);
    return digest;
}

static void the_number_of_threads_changes_no_bit(void **state) {
    uint64_t alone = digest_and_free(generate_with(*state, 1, MW_PART_ALL));
    for (uint32_t threads = 0; threads < 8; threads++)
        assert_int_equal(digest_and_free(generate_with(*state, threads, MW_PART_ALL)), alone);
}

static void posing_leaves_the_kit_as_it_was(void **state) {
    uint64_t first = digest_and_free(given_level(*state, 1));
    for (uint64_t seed = 2; seed < 6; seed++)
        assert_int_not_equal(digest_and_free(given_level(*state, seed)), first);
    assert_int_equal(digest_and_free(given_level(*state, 1)), first);
}

static void assert_part(const mw_level *level, int32_t mesh, bool is_wanted, const mw_mesh *whole) {
    assert_int_equal(mesh >= 0, is_wanted);
    if (is_wanted) assert_int_equal(mesh_digest(&level->meshes[mesh]), mesh_digest(whole));
}

static void each_part_is_the_same_with_or_without_the_others(void **state) {
    mw_level *whole = generate_with(*state, 1, MW_PART_ALL);
    for (uint32_t parts = 0; parts < 8; parts++) {
        mw_level *level = generate_with(*state, 1, parts);
        assert_int_equal(level->hash, whole->hash);
        assert_int_equal(level->mesh_count > 0, (parts & (MW_PART_MESHES | MW_PART_COLLIDERS)) != 0);
        for (size_t i = 0; i < whole->piece_count; i++) {
            const mw_piece *piece = &level->pieces[i], *full = &whole->pieces[i];
            assert_part(level, piece->mesh, parts & MW_PART_MESHES, &whole->meshes[full->mesh]);
            assert_part(level, piece->collider, parts & MW_PART_COLLIDERS, &whole->meshes[full->collider]);
            assert_int_equal(piece->bone_count, parts & MW_PART_BONES ? full->bone_count : 0);
            assert_memory_equal(&piece->sockets->transform, &full->sockets->transform, sizeof(mw_transform));
        }
        mw_level_free(level);
    }
    mw_level_free(whole);
}

static uint64_t scalar_digest(const char *path, const char *setting) {
    const char *program = BUILD_FOLDER "/tests/scalar_digest";
    const char *const arguments[] = {program, path, "5", setting, NULL};
    scratch_path output = scratch_write("digest", "");
    posix_spawn_file_actions_t actions;
    pid_t child;
    int status;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, output.text, O_WRONLY, 0);
    assert_int_equal(posix_spawn(&child, arguments[0], &actions, NULL, (char *const *)arguments, (char *[]){NULL}),
                     0);
    assert_true(waitpid(child, &status, 0) == child && status == 0);
    posix_spawn_file_actions_destroy(&actions);
    char *text = read_whole_file(output.text, NULL);
    uint64_t digest = strtoull(text, NULL, 16);
    free(text);
    return digest;
}

static void plain_unoptimised_c_gives_the_same_bits_as_simd(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {UNTIDY, "count=150"}, {UNTIDY, "gravity=surface"}, {EXAMPLE_MINE, "count=40"}, {SHARED_MINE, "count=100"}};
    for (size_t i = 0; i < COUNT_OF(cases) - !has_shared(); i++)
        assert_int_equal(scalar_digest(cases[i][0], cases[i][1]),
                         digest_and_free(given_level_from(cases[i][0], SETTINGS(cases[i][1]), 5)));
}

static void tries_allocate_nothing(void **state) {
    (void)state;
    mw_recipe *recipe =
        given_recipe(UNTIDY, SETTINGS("count=300", "bounds={min: [-25, -9, -25], max: [25, 9, 25]}"));
    counting_allocator counter = {0};
    mw_call call;
    mw_level *level;
    mw_call_init(&call);
    call.allocator = counting_allocator_use(&counter);
    /* It gives up after some 15,000 tries. */
    assert_int_equal(mw_generate(recipe, 1, &call, &level, NULL), MW_ERROR_RULES);
    assert_in_range(counter.calls, 1, 1000);
    assert_int_equal(counter.live_bytes, 0);
    mw_recipe_free(recipe);
}

static int set_up(void **state) {
    *state = given_recipe(UNTIDY, SETTINGS("count=200"));
    return 0;
}

static int tear_down(void **state) {
    mw_recipe_free(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_number_of_threads_changes_no_bit),
        cmocka_unit_test(posing_leaves_the_kit_as_it_was),
        cmocka_unit_test(each_part_is_the_same_with_or_without_the_others),
        cmocka_unit_test(plain_unoptimised_c_gives_the_same_bits_as_simd),
        cmocka_unit_test(tries_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
