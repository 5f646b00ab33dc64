/* For each generator, every allocation fails in turn and every progress call cancels in turn. Each time the call
 * must say so, give no result, and give back all of its memory.
 *
 * Without the argument "all", only a sample of the later allocations and calls is tried. */
#include "support/small_levels.h"

#include <string.h>

static bool tries_all;

typedef struct subject {
    const small_level *small;
    mw_recipe *recipe;
    mw_level *level;
    scratch_path saved;
} subject;

/* Frees what it makes. */
typedef mw_status action(const subject *subject, mw_call *call, mw_error *error);

static mw_status freeing(mw_status status, mw_level *level) {
    assert_int_equal(level != NULL, status == MW_OK);
    mw_level_free(level);
    return status;
}

static mw_status load_recipe(const subject *subject, mw_call *call, mw_error *error) {
    mw_recipe *recipe;
    call->settings = subject->small->settings;
    while (call->settings[call->setting_count]) call->setting_count++;
    mw_status status = mw_recipe_load(subject->small->path, call, &recipe, error);
    assert_int_equal(recipe != NULL, status == MW_OK);
    mw_recipe_free(recipe);
    return status;
}

static mw_status generate(const subject *subject, mw_call *call, mw_error *error) {
    mw_level *level;
    mw_status status = mw_generate(subject->recipe, 1, call, &level, error);
    /* A failure that was swallowed would give another level. */
    if (level) assert_int_equal(level->hash, subject->level->hash);
    return freeing(status, level);
}

static mw_status open_saved(const subject *subject, mw_call *call, mw_error *error) {
    mw_level *level;
    call->parts = 0;
    mw_status status = mw_level_load(subject->saved.text, call, &level, error);
    return freeing(status, level);
}

static mw_status edit(const subject *subject, mw_call *call, mw_error *error) {
    mw_level *level;
    mw_status status = mw_level_edit_copy(subject->level, &subject->small->edit, 1, 1, call, &level, error);
    return freeing(status, level);
}

static mw_status check(const subject *subject, mw_call *call, mw_error *error) {
    return mw_level_check(subject->level, call, NULL, error);
}

static bool discard(void *user, const char *path, const void *data, size_t size) {
    (void)user, (void)path, (void)data, (void)size;
    return true;
}

static mw_status write_files(const subject *subject, mw_call *call, mw_error *error) {
    const char *paths[8] = {"a.glb", "a.json", "a.png"};
    size_t count = 3;
    for (const char *const *name = subject->small->formats; *name; name++) paths[count++] = *name;
    mw_output output;
    mw_output_init(&output);
    output.write = discard, output.picture_size = 32;
    return mw_level_write(subject->level, paths, count, &output, call, error);
}

static const struct {
    const char *name;
    action *run;
} actions[] = {{"loading", load_recipe}, {"generating", generate}, {"opening", open_saved},
               {"editing", edit},        {"checking", check},      {"writing", write_files}};

typedef struct patience {
    size_t calls, cancel_at;
} patience;

static bool go_on(void *user, const char *stage, double done) {
    patience *patience = user;
    assert_true(*stage && done >= 0 && done <= 1);
    return ++patience->calls != patience->cancel_at;
}

/* Gives false once there is no such allocation or progress call. */
static bool try_fault(const subject *subject, size_t action, mw_status fault, size_t at) {
    counting_allocator counter = {.fail_at = fault == MW_ERROR_MEMORY ? at : 0};
    patience patience = {.cancel_at = fault == MW_ERROR_CANCELLED ? at : 0};
    mw_call call;
    mw_error error;
    mw_call_init(&call);
    call.allocator = counting_allocator_use(&counter), call.progress = go_on, call.user = &patience;
    mw_status status = actions[action].run(subject, &call, &error);
    bool has_struck = (fault == MW_ERROR_MEMORY ? counter.calls : patience.calls) >= at;
    if (status != (has_struck ? fault : MW_OK) || (has_struck && !*error.message) || counter.live_bytes > 0)
        fail_msg("%s %s, with fault %d at %zu: status %d, %zu bytes left. %s", actions[action].name,
                 subject->small->path, fault, at, status, (size_t)counter.live_bytes, error.message);
    return has_struck;
}

static void try_everywhere(const subject subjects[SMALL_LEVEL_COUNT], mw_status fault) {
    for (size_t i = 0; i < SMALL_LEVEL_COUNT; i++) {
        size_t count = 0;
        for (size_t action = 0; action < COUNT_OF(actions); action++)
            for (size_t at = 1; try_fault(&subjects[i], action, fault, at); at += tries_all ? 1 : 1 + at / 4)
                count++;
        assert_true(count >= 3);
    }
}

static void each_allocation_may_fail(void **state) {
    try_everywhere(*state, MW_ERROR_MEMORY);
}

static void each_progress_call_may_cancel(void **state) {
    try_everywhere(*state, MW_ERROR_CANCELLED);
}

static int set_up(void **state) {
    static subject subjects[SMALL_LEVEL_COUNT];
    for (size_t i = 0; i < SMALL_LEVEL_COUNT; i++) {
        mw_recipe *recipe = given_recipe(small_levels[i].path, small_levels[i].settings);
        mw_level *level = given_level(recipe, 1);
        const char name[] = {(char)('a' + i), '.', 'j', 's', 'o', 'n', '\0'};
        subjects[i] = (subject){&small_levels[i], recipe, level, level_saved_as(level, name)};
    }
    *state = subjects;
    return 0;
}

static int tear_down(void **state) {
    subject *subjects = *state;
    for (size_t i = 0; subjects && i < SMALL_LEVEL_COUNT; i++)
        mw_level_free(subjects[i].level), mw_recipe_free(subjects[i].recipe);
    return 0;
}

int main(int count, char **arguments) {
    tries_all = count > 1 && strcmp(arguments[1], "all") == 0;
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_allocation_may_fail),
                                       cmocka_unit_test(each_progress_call_may_cancel)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
