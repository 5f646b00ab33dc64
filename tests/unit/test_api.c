/* What mw_call promises: allocator, reader, limits, progress, cancelling and threads. */
#include "support/example.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct fixture {
    mw_recipe *recipe;
    mw_level *level;
    scratch_path recipe_path, saved_path;
} fixture;

static int set_up(void **state) {
    fixture *fixture = *state = calloc(1, sizeof *fixture);
    fixture->recipe_path = small_recipe_write("in");
    fixture->saved_path = scratch("in/level.json");
    const char *saved = fixture->saved_path.text;
    mw_error error;
    assert_ok(mw_recipe_load(fixture->recipe_path.text, NULL, &fixture->recipe, &error), &error);
    assert_ok(mw_generate(fixture->recipe, 1, NULL, &fixture->level, &error), &error);
    assert_ok(mw_level_write(fixture->level, &saved, 1, NULL, NULL, &error), &error);
    scratch_write("out/kept.glb", "old");
    return 0;
}

static int tear_down(void **state) {
    fixture *fixture = *state;
    mw_recipe_free(fixture->recipe);
    mw_level_free(fixture->level);
    free(fixture);
    return 0;
}

static mw_call default_call(void) {
    mw_call call;
    mw_call_init(&call);
    return call;
}

/* ---- Each call of the library, with its result freed ---- */

typedef mw_status operation(const fixture *fixture, const mw_call *call, mw_error *error);

static mw_status load_recipe(const fixture *fixture, const mw_call *call, mw_error *error) {
    mw_recipe *recipe;
    mw_status status = mw_recipe_load(fixture->recipe_path.text, call, &recipe, error);
    assert_int_equal(recipe != NULL, status == MW_OK);
    mw_recipe_free(recipe);
    return status;
}

static mw_status generate(const fixture *fixture, const mw_call *call, mw_error *error) {
    mw_level *level;
    mw_status status = mw_generate(fixture->recipe, 1, call, &level, error);
    assert_int_equal(level ? level->hash : 0, status == MW_OK ? fixture->level->hash : 0);
    mw_level_free(level);
    return status;
}

static mw_status load_level(const fixture *fixture, const mw_call *call, mw_error *error) {
    mw_level *level;
    mw_status status = mw_level_load(fixture->saved_path.text, call, &level, error);
    assert_int_equal(level ? level->hash : 0, status == MW_OK ? fixture->level->hash : 0);
    mw_level_free(level);
    return status;
}

static mw_status check_level(const fixture *fixture, const mw_call *call, mw_error *error) {
    mw_report *report;
    mw_status status = mw_level_check(fixture->level, call, &report, error);
    assert_int_equal(report != NULL, status == MW_OK);
    mw_report_free(report);
    return status;
}

static mw_status check_model(const fixture *fixture, const mw_call *call, mw_error *error) {
    (void)fixture;
    return mw_file_check(scratch("in/kits/mine/cap.glb").text, 1, call, NULL, error);
}

/* After a failure, the folder is as it was. */
static mw_status write_files(const fixture *fixture, const mw_call *call, mw_error *error) {
    scratch_path kept = scratch_write("out/kept.glb", "old"), saved = scratch("out/a.json"),
                 picture = scratch("out/a.png");
    const char *paths[] = {kept.text, saved.text, picture.text};
    mw_output output;
    mw_output_init(&output);
    output.picture_size = 32;
    mw_status status = mw_level_write(fixture->level, paths, 3, &output, call, error);
    char *text = read_whole_file(kept.text, NULL);
    assert_contains(text, status == MW_OK ? "glTF" : "old");
    free(text);
    assert_int_equal(scratch_count("out"), status == MW_OK ? 3 : 1);
    remove(saved.text);
    remove(picture.text);
    return status;
}

static mw_status run_batch(const fixture *fixture, const mw_call *call, mw_error *error) {
    mw_batch batch;
    mw_batch_init(&batch);
    batch.last_seed = 3;
    return mw_batch_run(fixture->recipe, &batch, call, error);
}

static mw_status describe(const fixture *fixture, const mw_call *call, mw_error *error) {
    (void)fixture;
    char *text;
    mw_status status = mw_describe(NULL, MW_DESCRIPTION_JSON_SCHEMA, call, &text, error);
    assert_int_equal(text != NULL, status == MW_OK);
    mw_text_free(text);
    return status;
}

/* The first LONG_OPERATIONS report progress. */
static operation *const operations[] = {generate,    check_level, write_files, run_batch,
                                        load_recipe, load_level,  check_model, describe};
enum { LONG_OPERATIONS = 4, OPERATIONS = sizeof operations / sizeof operations[0] };

/* ---- Memory ---- */

static void a_failed_allocation_is_an_error_and_leaks_nothing(void **state) {
    /* Arenas share no blocks under AddressSanitizer, which makes too many allocations to fail every one. */
    enum { MOST_TRIALS = 60 };
    for (size_t i = 0; i < OPERATIONS; i++) {
        counting_allocator counter = {0};
        mw_call call = default_call();
        call.allocator = counting_allocator_use(&counter);
        mw_error error;
        assert_ok(operations[i](*state, &call, &error), &error);
        size_t calls = counter.calls;
        assert_true(calls > 0 && counter.live_bytes == 0);
        for (size_t failing = 1; failing <= calls; failing += 1 + calls / MOST_TRIALS) {
            counter.calls = 0;
            counter.fail_at = failing;
            if (operations[i](*state, &call, &error) != MW_ERROR_MEMORY || counter.live_bytes != 0)
                fail_msg("operation %zu, allocation %zu: %zu bytes left, \"%s\"", i, failing,
                         (size_t)counter.live_bytes, error.message);
        }
    }
}

static void each_limit_is_an_error(void **state) {
    mw_error error;
    mw_call call = default_call();
    call.max_memory = 4096;
    for (size_t i = 0; i < OPERATIONS; i++) {
        assert_int_equal(operations[i](*state, &call, &error), MW_ERROR_LIMIT);
        assert_contains(error.message, "max_memory");
    }
    call = default_call();
    call.max_file_size = 1000;
    assert_int_equal(load_recipe(*state, &call, &error), MW_ERROR_LIMIT);
    assert_contains(error.message, "junction.glb: ");
    assert_contains(error.message, "max_file_size");

    call = default_call();
    call.max_pieces = 12;
    assert_ok(generate(*state, &call, &error), &error);
    call.max_pieces = 11;
    assert_int_equal(generate(*state, &call, &error), MW_ERROR_LIMIT);
    assert_contains(error.message, "11");
    assert_int_equal(load_level(*state, &call, &error), MW_ERROR_LIMIT);
}

/* ---- Progress ---- */

typedef struct watcher {
    pthread_t thread;
    size_t calls, cancel_at, mistakes;
} watcher;

static bool watch(void *user, const char *stage, double done) {
    watcher *watcher = user;
    watcher->mistakes += !pthread_equal(watcher->thread, pthread_self()) || !*stage || !(done >= 0 && done <= 1);
    return ++watcher->calls != watcher->cancel_at;
}

static void progress_comes_on_the_calling_thread_and_can_cancel(void **state) {
    for (size_t i = 0; i < LONG_OPERATIONS; i++) {
        counting_allocator counter = {0};
        watcher watcher = {.thread = pthread_self()};
        mw_call call = default_call();
        call.allocator = counting_allocator_use(&counter);
        call.progress = watch, call.user = &watcher, call.threads = 3;
        mw_error error;
        assert_ok(operations[i](*state, &call, &error), &error);

        call.threads = 1, watcher.calls = 0;
        assert_ok(operations[i](*state, &call, &error), &error);
        size_t calls = watcher.calls;
        assert_true(calls > 0);
        for (watcher.cancel_at = 1; watcher.cancel_at <= calls; watcher.cancel_at += 1 + calls / 8) {
            watcher.calls = 0;
            assert_int_equal(operations[i](*state, &call, &error), MW_ERROR_CANCELLED);
            assert_int_equal(watcher.calls, watcher.cancel_at);
        }
        assert_true(watcher.mistakes == 0 && counter.live_bytes == 0);
    }
}

/* ---- Archives ---- */

typedef struct archive {
    int open_files;
    char saved[1 << 16];
    size_t saved_size;
} archive;

/* "pak/" stands for the scratch folder "in", and "saves/1.json" for what was last written. */
static bool archive_open(void *user, const char *path, const void **data, size_t *size) {
    archive *archive = user;
    char name[256];
    if (strcmp(path, "saves/1.json") == 0) {
        *data = archive->saved, *size = archive->saved_size;
    } else if (strncmp(path, "pak/", 4) == 0) {
        snprintf(name, sizeof name, "in/%s", path + 4);
        *data = read_whole_file(scratch(name).text, size);
    }
    archive->open_files += *data != NULL;
    return *data != NULL;
}

static void archive_close(void *user, const void *data, size_t size) {
    (void)size;
    archive *archive = user;
    archive->open_files--;
    if (data != archive->saved) free((void *)data);
}

static bool archive_write(void *user, const char *path, const void *data, size_t size) {
    archive *archive = user;
    if (strcmp(path, "saves/1.json") != 0 || size > sizeof archive->saved - archive->saved_size) return false;
    memcpy(archive->saved + archive->saved_size, data, size);
    archive->saved_size += size;
    return true;
}

static void a_game_needs_no_file_system(void **state) {
    static archive archive;
    mw_call call = default_call();
    call.reader = (mw_reader){archive_open, archive_close, &archive};
    mw_output output;
    mw_output_init(&output);
    output.write = archive_write, output.user = &archive;
    const char *saved = "saves/1.json", *refused = "saves/2.json";
    mw_recipe *recipe;
    mw_level *level, *opened;
    mw_error error;
    assert_ok(mw_recipe_load("pak/small.yaml", &call, &recipe, &error), &error);
    assert_ok(mw_generate(recipe, 1, NULL, &level, &error), &error);
    mw_recipe_free(recipe);
    /* The reader is not passed again: the level remembers that its paths are the reader's. */
    assert_ok(mw_level_write(level, &saved, 1, &output, NULL, &error), &error);
    assert_contains(archive.saved, "\"../pak/kits/mine/cap.glb\"");
    assert_int_equal(mw_level_write(level, &refused, 1, &output, &call, &error), MW_ERROR_IO);
    assert_ok(mw_level_load(saved, &call, &opened, &error), &error);
    assert_int_equal(opened->hash, ((fixture *)*state)->level->hash);
    mw_level_free(level);
    mw_level_free(opened);

    assert_int_equal(load_recipe(*state, &call, &error), MW_ERROR_IO);
    assert_contains(error.message, "the reader has no such file");
    assert_int_equal(archive.open_files, 0);
}

/* ---- Threads and parts ---- */

static uint64_t sum_of_position_bits(const mw_level *level) {
    uint64_t sum = 0;
    for (const mw_mesh *mesh = level->meshes; mesh < level->meshes + level->mesh_count; mesh++) {
        for (size_t i = 0; i < mesh->primitive_count; i++) {
            const unsigned char *bytes = (const unsigned char *)mesh->primitives[i].positions;
            for (size_t k = 0; k < 12 * mesh->primitives[i].vertex_count; k++) sum = sum * 31 + bytes[k];
        }
    }
    return sum;
}

typedef struct job {
    pthread_t thread;
    const mw_recipe *recipe;
    mw_call call;
    mw_level *level;
} job;

static void *run_job(void *user) {
    job *job = user;
    mw_generate(job->recipe, 1, &job->call, &job->level, NULL);
    return NULL;
}

static void threads_share_a_recipe_and_get_the_same_level(void **state) {
    const fixture *fixture = *state;
    job jobs[4];
    for (uint32_t i = 0; i < 4; i++) {
        jobs[i] = (job){.recipe = fixture->recipe, .call = default_call()};
        jobs[i].call.threads = i;
        assert_int_equal(pthread_create(&jobs[i].thread, NULL, run_job, &jobs[i]), 0);
    }
    for (size_t i = 0; i < 4; i++) {
        pthread_join(jobs[i].thread, NULL);
        assert_non_null(jobs[i].level);
        assert_int_equal(jobs[i].level->hash, fixture->level->hash);
        assert_int_equal(sum_of_position_bits(jobs[i].level), sum_of_position_bits(fixture->level));
        mw_level_free(jobs[i].level);
    }
}

static void parts_that_are_not_asked_for_are_not_built(void **state) {
    const fixture *fixture = *state;
    mw_call call = default_call();
    call.parts = 0;
    mw_level *level;
    mw_error error;
    assert_ok(mw_generate(fixture->recipe, 1, &call, &level, &error), &error);
    assert_true(level->hash == fixture->level->hash && level->piece_count == 12 && level->mesh_count == 0);
    assert_true(level->pieces[1].mesh == -1 && level->pieces[1].collider == -1 && level->pieces[1].bone_count == 0);
    for (size_t i = 0; i < level->metric_count; i++)
        assert_near(level->metrics[i].number, fixture->level->metrics[i].number, 0);
    assert_ok(mw_level_check(level, NULL, NULL, &error), &error);
    mw_level_free(level);
}

/* ---- Misuse ---- */

static void bad_arguments_are_usage_errors(void **state) {
    const fixture *fixture = *state;
    mw_error error;
    mw_level *level = fixture->level;
    assert_int_equal(mw_generate(NULL, 1, NULL, &level, &error), MW_ERROR_USAGE);
    assert_string_equal(error.message, "mw_generate: \"recipe\" is NULL");
    assert_null(level);
    assert_int_equal(mw_generate(fixture->recipe, 1, NULL, NULL, NULL), MW_ERROR_USAGE);

    const char *none = NULL;
    mw_call calls[] = {{0}, default_call(), default_call(), default_call()};
    calls[1].allocator.allocate = counting_allocator_use(NULL).allocate;
    calls[2].setting_count = calls[3].setting_count = 1;
    calls[3].settings = &none;
    for (size_t i = 0; i < 4; i++) assert_int_equal(load_recipe(fixture, &calls[i], &error), MW_ERROR_USAGE);
}

static void a_call_from_an_older_header_gets_the_later_defaults(void **state) {
    mw_call call;
    memset(&call, 0, sizeof call);
    mw_call_init_sized(&call, offsetof(mw_call, max_memory));
    assert_int_equal(call.max_memory, 0);
    mw_error error;
    assert_ok(generate(*state, &call, &error), &error);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_allocation_is_an_error_and_leaks_nothing),
        cmocka_unit_test(each_limit_is_an_error),
        cmocka_unit_test(progress_comes_on_the_calling_thread_and_can_cancel),
        cmocka_unit_test(a_game_needs_no_file_system),
        cmocka_unit_test(threads_share_a_recipe_and_get_the_same_level),
        cmocka_unit_test(parts_that_are_not_asked_for_are_not_built),
        cmocka_unit_test(bad_arguments_are_usage_errors),
        cmocka_unit_test(a_call_from_an_older_header_gets_the_later_defaults),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
