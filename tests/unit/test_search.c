/* Searches, through the public API. */
#include "support/caverns.h"
#include "support/edits.h"

#include <mapwright/search.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RECIPE(generator) SOURCE_FOLDER "/bench/scored/" generator ".yaml"
#define CAVERN RECIPE("cavern")
#define VARIED "vary={keys: [0, 2], rooms: [3, 4], movement: [flip]}"

typedef struct outcome {
    mw_error error;
    mw_level *best;
    mw_search_state last;
    char settings[256];
    double scores[64]; /* of each new best that was reported */
    size_t score_count;
    uint64_t stop_at; /* evaluations */
} outcome;

static bool note(void *user, const mw_search_state *state) {
    outcome *outcome = user;
    outcome->last = *state;
    if (state->has_new_best && outcome->score_count < 64) outcome->scores[outcome->score_count++] = state->score;
    for (size_t i = 0; state->is_final && i < state->setting_count; i++)
        snprintf(outcome->settings + strlen(outcome->settings), 64, "%s ", state->settings[i]);
    return outcome->stop_at == 0 || state->evaluations < outcome->stop_at;
}

static mw_search search_of(uint64_t budget) {
    mw_search search;
    mw_search_init(&search);
    search.budget = budget;
    return search;
}

static mw_call bare_call(void) {
    mw_call call;
    mw_call_init(&call);
    call.parts = 0;
    return call;
}

static outcome attempt(const char *path, const char *const *settings, mw_search search, mw_call call) {
    outcome outcome = {0};
    mw_recipe *recipe = given_recipe(path, settings);
    if (!search.score) search.report = note, search.user = &outcome;
    mw_search_run(recipe, &search, &call, &outcome.best, &outcome.error);
    mw_recipe_free(recipe);
    return outcome;
}

static outcome searched(const char *path, const char *const *settings, mw_search search, mw_call call) {
    outcome outcome = attempt(path, settings, search, call);
    assert_ok(outcome.error.status, &outcome.error);
    assert_ok(mw_level_check(outcome.best, NULL, NULL, &outcome.error), &outcome.error);
    return outcome;
}

static void assert_search_fails(const char *const *settings, mw_search search, mw_status status, const char *text) {
    outcome outcome = attempt(CAVERN, settings, search, bare_call());
    assert_contains(outcome.error.message, text);
    assert_int_equal(outcome.error.status, status);
    assert_null(outcome.best);
}

static void search_beats_as_many_seeds(void **state) {
    (void)state;
    enum { RUNS = 10, BUDGET = 120 };
    mw_recipe *recipe = given_recipe(RECIPE("shape"), NULL);
    mw_call call = bare_call();
    int wins = 0;
    for (uint64_t run = 0; run < RUNS; run++) {
        double drawn = 0;
        mw_level *level;
        for (uint64_t seed = 1; seed <= BUDGET; seed++) {
            assert_int_equal(mw_generate(recipe, run * BUDGET + seed, &call, &level, NULL), MW_OK);
            drawn = fmax(drawn, metric_of(level, "score"));
            mw_level_free(level);
        }
        mw_search search = search_of(BUDGET);
        search.seed = run + 1;
        assert_int_equal(mw_search_run(recipe, &search, &call, &level, NULL), MW_OK);
        wins += metric_of(level, "score") > drawn;
        mw_level_free(level);
    }
    assert_in_range(wins, 9, RUNS);
    mw_recipe_free(recipe);
}

static void every_generator_gives_the_same_sound_level_on_any_threads(void **state) {
    (void)state;
    const char *cases[][3] = {{RECIPE("modules"), "vary={count: [6, 9]}", "count=8"},
                              {RECIPE("terrain"), "vary=[size.1]", "resolution=33"},
                              {CAVERN, VARIED, "keys=1"},
                              {RECIPE("formation"), "vary=steps.0.scatter.count", "length=60"},
                              {RECIPE("shape"), "vary=[nodes.a.box.size.1]", "crease=10"},
                              {RECIPE("city"), "vary={remove: [0.1, 0.3]}", "size=[4, 4]"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mw_call call = bare_call();
        outcome alone = searched(cases[i][0], SETTINGS(cases[i][1], cases[i][2]), search_of(21), call);
        call.threads = 3;
        outcome shared = searched(cases[i][0], SETTINGS(cases[i][1], cases[i][2]), search_of(21), call);
        assert_int_equal(alone.last.evaluations, 21);
        assert_int_equal(alone.best->hash, shared.best->hash);
        assert_string_equal(alone.settings, shared.settings);
        mw_level *opened;
        mw_error error;
        assert_ok(mw_level_load(level_saved_as(alone.best, "best.json").text, &call, &opened, &error), &error);
        assert_int_equal(opened->hash, alone.best->hash);
        assert_true(metric_of(opened, "score") == alone.last.score);
        mw_level_free(opened), mw_level_free(alone.best), mw_level_free(shared.best);
    }
}

static void options_vary_within_their_ranges_and_conditions_hold(void **state) {
    (void)state;
    mw_search search = search_of(120);
    search.objective = "rooms", search.minimize = true;
    outcome outcome = searched(CAVERN, SETTINGS(VARIED, "require=flips >= 12"), search, bare_call());
    assert_int_equal(metric_of(outcome.best, "rooms"), 9);
    assert_true(metric_of(outcome.best, "flips") >= 12);
    assert_contains(outcome.settings, "rooms.0=3 rooms.1=3 movement=flip");
    for (size_t i = 1; i < outcome.score_count; i++) assert_true(outcome.scores[i] <= outcome.scores[i - 1]);
    mw_level_free(outcome.best);
}

static void what_cannot_be_searched_is_refused(void **state) {
    (void)state;
    mw_call call = bare_call();
    mw_recipe *recipe;
    mw_error error;
    call.settings = SETTINGS("taste=absent.json"), call.setting_count = 1;
    assert_int_equal(mw_recipe_load(CAVERN, &call, &recipe, &error), MW_ERROR_IO);
    assert_contains(error.message, "relative to the recipe");
    mw_search search = search_of(16);
    assert_search_fails(SETTINGS("require=rooms > 20"), search, MW_ERROR_RULES,
                        "misses \"rooms > 20\" with rooms 16");
    assert_search_fails(SETTINGS("score="), search, MW_ERROR_USAGE, "Its metrics are rooms, ");
    search.objective = "flipz";
    assert_search_fails(NULL, search, MW_ERROR_INPUT, "did you mean \"flips\"");
    search.objective = "1 / (rooms - 16)";
    assert_search_fails(NULL, search, MW_ERROR_INPUT, "all 16 evaluations failed");
    search.objective = NULL, search.paths = SETTINGS("best.gbl"), search.path_count = 1;
    assert_search_fails(NULL, search, MW_ERROR_USAGE, ".html");
}

static void a_faulty_vary_is_refused_at_load(void **state) {
    (void)state;
    const char *cases[][2] = {{"vary=[kyes]", "did you mean \"keys\"?"},
                              {"vary={keys: [3, 1]}", "the lower first"},
                              {"vary={keys: [0.5, 2]}", "must be a whole number"},
                              {"vary={movement: [flip, jmp]}", "did you mean \"jump\"?"},
                              {"vary=[rooms, rooms.1]", "is varied already"},
                              {"vary=[generator]", "keeps its generator"},
                              {"vary=[keys.low]", "is a single value"},
                              {"vary={keys: []}", "a list of values"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal_of(CAVERN, SETTINGS(cases[i][0]), MW_ERROR_INPUT).message, cases[i][1]);
}

typedef struct seen {
    double flips[300], length[300], open[300];
    size_t count;
} seen;

static double score_openness(void *user, const mw_level *level) {
    seen *seen = user;
    seen->flips[seen->count] = metric_of(level, "flips");
    seen->length[seen->count] = metric_of(level, "solution_length");
    return seen->open[seen->count++] = metric_of(level, "open_share");
}

static double cell_of(json_t *file, int axis, double value) {
    return floor(value / json_number_value(json_at(file, axis ? "diverse/1/step" : "diverse/0/step")));
}

/* Every level that the game's function saw is judged against the grid as it ended. */
static void each_cell_holds_the_best_level_that_fell_in_it(void **state) {
    (void)state;
    seen seen = {0};
    scratch_path path = scratch("cells.population.json");
    mw_search search = search_of(300);
    search.score = score_openness, search.user = &seen;
    search.diverse[0] = "flips", search.diverse[1] = "solution_length", search.cells = 6;
    search.paths = SETTINGS(path.text), search.path_count = 1;
    mw_level_free(searched(CAVERN, NULL, search, bare_call()).best);
    json_t *file = json_load_file(path.text, 0, NULL), *levels = json_at(file, "levels");
    assert_in_range(json_array_size(levels), 8, 36);
    assert_in_range(seen.count, 250, 300);
    for (size_t i = 0; i < seen.count; i++) {
        int holders = 0;
        for (size_t k = 0; k < json_array_size(levels); k++) {
            json_t *kept = json_array_get(levels, k);
            if (cell_of(file, 0, json_number_value(json_at(kept, "diverse/0"))) !=
                    cell_of(file, 0, seen.flips[i]) ||
                cell_of(file, 1, json_number_value(json_at(kept, "diverse/1"))) != cell_of(file, 1, seen.length[i]))
                continue;
            holders++;
            assert_true(json_number_value(json_at(kept, "score")) >= seen.open[i]);
        }
        assert_int_equal(holders, 1);
    }
    json_decref(file);
}

static void a_population_is_written_picked_from_and_gone_on_with(void **state) {
    (void)state;
    scratch_path file = scratch("a.population.json"), page = scratch("a.html"),
                 each = scratch("new/a{rank:02}.json");
    mw_search search = search_of(40);
    search.objective = "(flips < 99) * flips", search.population = 5;
    search.paths = SETTINGS(file.text, page.text, each.text), search.path_count = 3;
    outcome first = searched(CAVERN, SETTINGS(VARIED), search, bare_call());
    char *html = read_whole_file(page.text, NULL);
    assert_contains(html, "(flips &#60; 99)");
    assert_contains(html, "--budget 0 --pick 5 -o");
    free(html);

    search = search_of(0);
    search.from = file.text, search.pick = 4;
    outcome fourth = searched(CAVERN, SETTINGS(VARIED), search, bare_call());
    mw_level *written;
    assert_int_equal(mw_level_load(scratch("new/a04.json").text, NULL, &written, NULL), MW_OK);
    assert_int_equal(fourth.best->hash, written->hash);
    search.pick = 6;
    assert_search_fails(SETTINGS(VARIED), search, MW_ERROR_RULES, "kept 5 levels");
    search.pick = 1;
    assert_search_fails(SETTINGS("keys=2"), search, MW_ERROR_INPUT, "is of another recipe");
    assert_search_fails(NULL, search, MW_ERROR_RULES, "none of its levels suits");
    search.budget = 100;
    outcome later = searched(CAVERN, SETTINGS(VARIED), search, bare_call());
    assert_true(later.last.score > first.last.score);
    file = scratch_write("new.population.json", "{\"kind\": \"mapwright population\", \"format\": 2}");
    search.from = file.text;
    assert_search_fails(NULL, search, MW_ERROR_INPUT, "newer than this release");
    mw_level_free(first.best), mw_level_free(fourth.best), mw_level_free(later.best), mw_level_free(written);
}

static void outputs_that_cannot_be_written_are_refused_early(void **state) {
    (void)state;
    scratch_path roads = scratch("best.xodr"), seeded = scratch("{seed}.json");
    mw_search search = search_of(200);
    search.paths = SETTINGS(roads.text), search.path_count = 1;
    outcome outcome = attempt(CAVERN, NULL, search, bare_call());
    assert_int_equal(outcome.error.status, MW_ERROR_USAGE);
    assert_contains(outcome.error.message, "best.xodr");
    assert_in_range(outcome.last.evaluations, 0, 8);
    search.paths = SETTINGS(seeded.text);
    assert_search_fails(NULL, search, MW_ERROR_USAGE, "number them with {rank}");
}

static void a_huge_budget_that_is_cut_short_has_evolved(void **state) {
    (void)state;
    outcome outcomes[2];
    for (int i = 0; i < 2; i++) {
        mw_search search = search_of(i == 0 ? 3072 : 1000000000);
        mw_recipe *recipe = given_recipe(CAVERN, SETTINGS("rooms=[2,2]"));
        mw_call call = bare_call();
        outcomes[i] = (outcome){.stop_at = 640};
        search.report = note, search.user = &outcomes[i];
        assert_int_equal(mw_search_run(recipe, &search, &call, &outcomes[i].best, NULL), MW_OK);
        mw_recipe_free(recipe);
    }
    assert_int_equal(outcomes[0].best->hash, outcomes[1].best->hash);
    mw_level_free(outcomes[0].best), mw_level_free(outcomes[1].best);
}

/* The varied recipes borrow the kit of the first, but for those with another slope. */
static void levels_of_a_varied_kit_open_as_they_were_found(void **state) {
    (void)state;
    const char *varied[] = {"vary={count: [8, 14], pieces.0.weight: [1, 3]}",
                            "vary={count: [8, 14], max_slope: {values: [25, 35]}}"};
    for (size_t i = 0; i < COUNT_OF(varied); i++) {
        mw_search search = search_of(i == 0 ? 24 : 4);
        mw_call call;
        mw_call_init(&call);
        call.threads = 2;
        outcome outcome = searched(RECIPE("modules"), SETTINGS(varied[i]), search, call);
        size_t materials = outcome.best->material_count;
        reopen(&outcome.best);
        assert_int_equal(outcome.best->material_count, materials);
        mw_level_free(outcome.best);
    }
}

static void a_population_of_format_1_opens(void **state) {
    (void)state;
    mw_search search = search_of(0);
    search.from = SOURCE_FOLDER "/tests/data/saved/format1.population.json";
    outcome outcome =
        searched(SOURCE_FOLDER "/tests/data/saved/format1-population.yaml", NULL, search, bare_call());
    json_t *file = json_load_file(search.from, 0, NULL);
    assert_int_equal(outcome.last.kept, json_array_size(json_at(file, "levels")));
    assert_int_equal(outcome.best->hash, strtoull(json_string_value(json_at(file, "levels/0/hash")), NULL, 16));
    assert_true(outcome.last.score == json_number_value(json_at(file, "levels/0/score")));
    json_decref(file);
    mw_level_free(outcome.best);
}

static bool cancel_halfway(void *user, const char *stage, double done) {
    (void)user, (void)stage;
    return done < 0.5;
}

static void a_search_that_is_stopped_gives_the_best_so_far(void **state) {
    (void)state;
    scratch_path path = scratch("stopped.json");
    mw_search search = search_of(64);
    mw_call call = bare_call();
    call.progress = cancel_halfway;
    search.paths = SETTINGS(path.text), search.path_count = 1;
    outcome outcome = attempt(CAVERN, NULL, search, call);
    mw_level *written;
    assert_int_equal(outcome.error.status, MW_ERROR_CANCELLED);
    assert_int_equal(outcome.last.evaluations, 32);
    assert_int_equal(mw_level_load(path.text, NULL, &written, NULL), MW_OK);
    assert_int_equal(written->hash, outcome.best->hash);
    mw_level_free(written), mw_level_free(outcome.best);

    mw_recipe *recipe = given_recipe(CAVERN, NULL);
    outcome.stop_at = 16, search.report = note, search.user = &outcome;
    assert_int_equal(mw_search_run(recipe, &search, NULL, NULL, NULL), MW_OK);
    assert_int_equal(outcome.last.evaluations, 16);
    mw_recipe_free(recipe);
}

static void memory_is_bounded_and_given_back(void **state) {
    (void)state;
    mw_call call = bare_call();
    call.max_memory = 6 << 20; /* a fraction of what all of its recipes and levels take */
    mw_level_free(searched(CAVERN, SETTINGS(VARIED), search_of(400), call).best);
    for (size_t turn = 1;; turn += 1 + turn / 3) {
        counting_allocator counter = {.fail_at = turn};
        call.allocator = counting_allocator_use(&counter);
        outcome outcome = attempt(CAVERN, SETTINGS(VARIED), search_of(12), call);
        mw_level_free(outcome.best);
        assert_int_equal(counter.live_bytes, 0);
        if (counter.calls < turn) break;
        assert_int_equal(outcome.error.status, MW_ERROR_MEMORY);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(search_beats_as_many_seeds),
        cmocka_unit_test(every_generator_gives_the_same_sound_level_on_any_threads),
        cmocka_unit_test(options_vary_within_their_ranges_and_conditions_hold),
        cmocka_unit_test(what_cannot_be_searched_is_refused),
        cmocka_unit_test(a_faulty_vary_is_refused_at_load),
        cmocka_unit_test(each_cell_holds_the_best_level_that_fell_in_it),
        cmocka_unit_test(a_population_is_written_picked_from_and_gone_on_with),
        cmocka_unit_test(a_population_of_format_1_opens),
        cmocka_unit_test(outputs_that_cannot_be_written_are_refused_early),
        cmocka_unit_test(a_huge_budget_that_is_cut_short_has_evolved),
        cmocka_unit_test(levels_of_a_varied_kit_open_as_they_were_found),
        cmocka_unit_test(a_search_that_is_stopped_gives_the_best_so_far),
        cmocka_unit_test(memory_is_bounded_and_given_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
