/* For each generator, every allocation fails in turn and every progress call cancels in turn. Each time the call
 * must say so, give no result, and give back all of its memory, on one thread and on several.
 *
 * Without the argument "all", only a sample of the later allocations and calls is tried. */
#include "support/small_levels.h"

#include <mapwright/search.h>

#include <string.h>

static bool tries_all;

#ifdef MAPWRIGHT_HAS_RECAST
static const char corridors[] = "pieces=[{file: kits/mine/junction.glb, start: true}, kits/mine/tunnel.glb,"
                                "{file: kits/mine/cap.glb, cap: true}]";
#endif

/* What the small levels leave out, as it takes longer or needs an optional library. */
static const small_level further_levels[] = {
#ifdef MAPWRIGHT_HAS_RECAST
    {EXAMPLE("dungeon"),
     {"count=9", "main_path=5", "loops=0", "locks=1", corridors,
      "props=[{file: kits/props/torch.glb, count: 2, place: wall}]", "markers=[{type: enemy, count: 1}]"},
     "pin m1",
     {"a.navmesh"}},
#endif
#if defined MAPWRIGHT_HAS_SNDFILE && defined MAPWRIGHT_HAS_KISSFFT
    {EXAMPLE("formations/song"),
     {"speed=1", "steps=[{ring: {radius: 6 + bass}}, {column: {layers_at: beats}, move: [9, 0, 0]}]"},
     "reroll 2..9",
     {NULL}},
#endif
    {EXAMPLE("cavern"),
     {"solver=clingo", "rooms=[2, 1]", "room_size=8", "keys=0", "loops=0", "collectibles=0"},
     "reroll r1_0",
     {NULL}},
    {EXAMPLE("cities/coast"),
     {"terrain=../../tests/data/saved/format1-town-land.yaml", "size=3", "avenues=0"},
     "pin d0_0",
     {"a.xodr"}},
};

enum { SUBJECT_COUNT = SMALL_LEVEL_COUNT + COUNT_OF(further_levels) };

typedef struct subject {
    const small_level *small;
    mw_recipe *recipe;
    mw_level *level;
    scratch_path saved;
    bool is_slow;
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
    call->setting_count = count_texts(call->settings);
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

static mw_output discarding(void) {
    mw_output output;
    mw_output_init(&output);
    output.write = discard, output.picture_size = 32;
    return output;
}

static mw_status write_files(const subject *subject, mw_call *call, mw_error *error) {
    const char *paths[8] = {"a.glb", "a.json", "a.png"};
    size_t count = 3;
    for (const char *const *name = subject->small->formats; *name; name++) paths[count++] = *name;
    mw_output output = discarding();
    return mw_level_write(subject->level, paths, count, &output, call, error);
}

static mw_status run_batch(const subject *subject, mw_call *call, mw_error *error) {
    mw_output output = discarding();
    mw_batch batch;
    mw_batch_init(&batch);
    batch.last_seed = 2, batch.output = &output, batch.paths = SETTINGS("a.csv", "{seed}.json"),
    batch.path_count = 2;
    return mw_batch_run(subject->recipe, &batch, call, error);
}

static mw_status run_search(const subject *subject, mw_call *call, mw_error *error) {
    mw_output output = discarding();
    mw_search search;
    mw_search_init(&search);
    search.budget = 2, search.objective = subject->level->metrics[0].name;
    search.output = &output, search.paths = SETTINGS("a.population.json"), search.path_count = 1;
    return mw_search_run(subject->recipe, &search, call, NULL, error);
}

static const struct {
    const char *name;
    action *run;
    bool is_slow;
} actions[] = {{"loading", load_recipe, false}, {"generating", generate, false}, {"opening", open_saved, false},
               {"editing", edit, false},        {"checking", check, false},      {"writing", write_files, false},
               {"a batch of", run_batch, true}, {"searching", run_search, true}};

typedef struct patience {
    size_t calls, cancel_at;
} patience;

static bool go_on(void *user, const char *stage, double done) {
    patience *patience = user;
    assert_true(*stage && done >= 0 && done <= 1);
    return ++patience->calls != patience->cancel_at;
}

/* Gives false once there is no such allocation or progress call. */
static bool try_fault(const subject *subject, size_t action, uint32_t threads, mw_status fault, size_t at) {
    counting_allocator counter = {.fail_at = fault == MW_ERROR_MEMORY ? at : 0};
    patience patience = {.cancel_at = fault == MW_ERROR_CANCELLED ? at : 0};
    mw_call call;
    mw_error error;
    mw_call_init(&call);
    call.allocator = counting_allocator_use(&counter), call.progress = go_on, call.user = &patience;
    call.threads = threads;
    mw_status status = actions[action].run(subject, &call, &error);
    bool has_struck = (fault == MW_ERROR_MEMORY ? counter.calls : patience.calls) >= at;
    if (status != (has_struck ? fault : MW_OK) || (has_struck && !*error.message) || counter.live_bytes > 0)
        fail_msg("%s %s on %u threads, with fault %d at %zu: status %d, %zu bytes left. %s", actions[action].name,
                 subject->small->path, threads, fault, at, status, (size_t)counter.live_bytes, error.message);
    return has_struck;
}

static size_t next_place(size_t at, bool is_slow) {
    return at + 1 + (tries_all ? 0 : is_slow ? 3 * at : at / 4);
}

static void try_everywhere(const subject subjects[SUBJECT_COUNT], uint32_t threads, mw_status fault) {
    for (const subject *subject = subjects; subject < subjects + SUBJECT_COUNT; subject++) {
        size_t count = 0;
        if (subject->is_slow && threads > 1 && !tries_all) continue;
        for (size_t action = 0; action < COUNT_OF(actions); action++) {
            /* They only repeat what the other actions do with the level. */
            if (actions[action].is_slow && subject->is_slow) continue;
            bool is_slow = actions[action].is_slow || subject->is_slow || threads > 1;
            for (size_t at = 1; try_fault(subject, action, threads, fault, at); at = next_place(at, is_slow))
                count++;
        }
        assert_true(count >= 3);
    }
}

static void each_allocation_may_fail(void **state) {
    try_everywhere(*state, 1, MW_ERROR_MEMORY);
}

static void each_progress_call_may_cancel(void **state) {
    try_everywhere(*state, 1, MW_ERROR_CANCELLED);
}

static void either_may_happen_on_several_threads(void **state) {
    try_everywhere(*state, 3, MW_ERROR_MEMORY);
    try_everywhere(*state, 3, MW_ERROR_CANCELLED);
}

static int set_up(void **state) {
    static subject subjects[SUBJECT_COUNT];
    for (size_t i = 0; i < SUBJECT_COUNT; i++) {
        bool is_slow = i >= SMALL_LEVEL_COUNT;
        const small_level *small = is_slow ? &further_levels[i - SMALL_LEVEL_COUNT] : &small_levels[i];
        mw_recipe *recipe = given_recipe(small->path, small->settings);
        mw_level *level = given_level(recipe, 1);
        const char name[] = {(char)('a' + i), '.', 'j', 's', 'o', 'n', '\0'};
        subjects[i] = (subject){small, recipe, level, level_saved_as(level, name), is_slow};
    }
    *state = subjects;
    return 0;
}

static int tear_down(void **state) {
    subject *subjects = *state;
    for (size_t i = 0; subjects && i < SUBJECT_COUNT; i++)
        mw_level_free(subjects[i].level), mw_recipe_free(subjects[i].recipe);
    return 0;
}

int main(int count, char **arguments) {
    tries_all = count > 1 && strcmp(arguments[1], "all") == 0;
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_allocation_may_fail),
                                       cmocka_unit_test(each_progress_call_may_cancel),
                                       cmocka_unit_test(either_may_happen_on_several_threads)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
