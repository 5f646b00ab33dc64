/* The conditions and the score that any recipe may state. */
#include "support/caverns.h"
#include "support/edits.h"
#include "support/fixtures.h"
#include "support/small_levels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PICKY SMALL_CAVERN "require: [solution_length > 200, lava_rooms >= 3 and spike_rooms >= 3]\n"

static void derived_seeds_are_tried_until_the_conditions_hold(void **state) {
    (void)state;
    int derived = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        mw_level *level = sound_cavern(PICKY, seed), *plain = sound_cavern(SMALL_CAVERN, level->seed);
        assert_true(metric_of(level, "solution_length") > 200 && metric_of(level, "spike_rooms") >= 3);
        assert_int_equal(level->hash, plain->hash);
        derived += level->seed != seed;
        mw_level_free(level), mw_level_free(plain);
    }
    assert_in_range(derived, 5, 20);
}

static void a_refusal_gives_the_closest_miss(void **state) {
    (void)state;
    double longest = 0;
    for (int attempts = 1; attempts <= 64; attempts *= 8) {
        char options[256];
        (void)snprintf(options, sizeof options,
                       SMALL_CAVERN "require: [rooms == 16, solution_length > 5000]\nattempts: %d\n", attempts);
        mw_error error = try_cavern(options, 1, NULL);
        assert_int_equal(error.status, MW_ERROR_RULES);
        assert_null(strstr(error.message, "rooms =="));
        mw_level *level =
            sound_cavern(SMALL_CAVERN, strtoull(strstr(error.message, "closest, seed ") + 14, NULL, 10));
        (void)snprintf(options, sizeof options, "\"solution_length > 5000\" with solution_length %d.",
                       (int)metric_of(level, "solution_length"));
        assert_contains(error.message, options);
        assert_true(metric_of(level, "solution_length") > longest);
        longest = metric_of(level, "solution_length");
        mw_level_free(level);
    }
}

static void the_score_is_a_metric_through_saving_and_editing(void **state) {
    (void)state;
    mw_level *level = sound_cavern(SMALL_CAVERN "score: solution_length + 10 * flips\nrequire: score > 300\n", 1);
    for (int i = 0; i < 3; i++) {
        assert_true(metric_of(level, "score") ==
                    metric_of(level, "solution_length") + 10 * metric_of(level, "flips"));
        assert_true(metric_of(level, "score") > 300);
        reopen(&level);
        (void)try_edit(&level, "reroll r%d_1", i);
    }
    uint64_t hash = level->hash;
    assert_refused(MW_ERROR_RULES, "would miss \"score > 300\" with score 16", &level, "set score=rooms");
    must_edit(&level, "set require=[]");
    assert_int_equal(level->hash, hash);
    json_t *saved = level_as_json(level);
    json_edit(saved, "plan/options/require", "'rooms > 16'");
    mw_level_free(level);
    level = level_from_json(saved);
    assert_fault(level, "require", "with rooms 16");
    mw_level_free(level);
}

static void faulty_expressions_name_their_place(void **state) {
    (void)state;
    mw_error error = try_cavern("require: [rooms > 1, flipz > 2]\n", 1, NULL);
    assert_contains(error.message, "cavern.yaml:2:22");
    assert_contains(error.message, "\"flips\"");
    assert_contains(try_cavern("requires: rooms > 1\n", 1, NULL).message, "did you mean \"require\"");
    assert_contains(try_cavern("require: [max(flips, 3) > 2]\n", 1, NULL).message, "put quotes round");
    error = try_cavern("score: flips / jumps\n", 7, NULL);
    assert_int_equal(error.status, MW_ERROR_INPUT);
    assert_contains(error.message, "cavern.yaml:2:8: for seed 7, column 7");
}

static void chunks_share_the_seed_of_the_origin(void **state) {
    (void)state;
    const char *text =
        "generator: terrain\nunbounded: true\nresolution: 17\nrequire: 1000 * mean_slope % 1 > 0.7\n";
    mw_recipe *recipe;
    mw_error error;
    int derived = 0;
    assert_ok(mw_recipe_parse(text, strlen(text), "land.yaml", NULL, &recipe, &error), &error);
    for (uint64_t seed = 1; seed <= 6; seed++) {
        mw_level *origin = given_level(recipe, seed), *next;
        assert_ok(mw_generate_chunk(recipe, seed, 1, 0, NULL, &next, &error), &error);
        assert_int_equal(next->seed, origin->seed);
        assert_passes(next);
        derived += origin->seed != seed;
        mw_level_free(origin), mw_level_free(next);
    }
    assert_true(derived > 0);
    mw_recipe_free(recipe);
}

static void a_score_changes_no_other_metric(void **state) {
    (void)state;
    for (const small_level *small = small_levels; small < small_levels + SMALL_LEVEL_COUNT; small++) {
        const char *settings[COUNT_OF(small->settings) + 1] = {"score=7"};
        for (size_t i = 0; small->settings[i]; i++) settings[i + 1] = small->settings[i];
        mw_level *plain = given_level_from(small->path, small->settings, 1);
        mw_level *scored = given_level_from(small->path, settings, 1);
        for (const mw_value *metric = plain->metrics; metric < plain->metrics + plain->metric_count; metric++)
            assert_near(metric_of(scored, metric->name), metric->number, 0);
        assert_near(metric_of(scored, "score"), 7, 0);
        mw_level_free(plain), mw_level_free(scored);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(derived_seeds_are_tried_until_the_conditions_hold),
                                       cmocka_unit_test(a_score_changes_no_other_metric),
                                       cmocka_unit_test(a_refusal_gives_the_closest_miss),
                                       cmocka_unit_test(the_score_is_a_metric_through_saving_and_editing),
                                       cmocka_unit_test(faulty_expressions_name_their_place),
                                       cmocka_unit_test(chunks_share_the_seed_of_the_origin)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
