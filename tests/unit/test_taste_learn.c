/* Learning a taste. Every label here comes from a rule over a metric. */
#include "support/caverns.h"
#include "support/edits.h"
#include "support/shortage.h"

#include "base/random.h"

#include <mapwright/taste.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 30, BAD = 0, GOOD = 1 };

#define CAVERN SOURCE_FOLDER "/examples/cavern.yaml"

typedef struct sorted {
    scratch_path files[2][MOST];
    const char *paths[2][MOST];
    size_t counts[2];
} sorted;

/* A level is good if its metric is above the threshold. */
typedef struct rule {
    const char *recipe, *setting, *metric;
    double threshold;
} rule;

static const rule crossed = {EXAMPLE_MINE, "count=40", "crossings", 0};
static const rule fiery = {CAVERN, "keys=1", "lava_rooms", 3};
static const rule airy = {CAVERN, "keys=1", "open_share", 0.515};
static const rule winding = {CAVERN, "keys=1", "flips", 24};

static char warning[1024];

static void note_warning(void *user, const char *message) {
    (void)user;
    (void)snprintf(warning, sizeof warning, "%s", message);
}

/* The files lie in the scratch folders FOLDER/good and FOLDER/bad. */
static void sort_levels(const rule *rule, const char *folder, size_t count, sorted *sorted) {
    mw_recipe *recipe = given_recipe(rule->recipe, SETTINGS(rule->setting));
    sorted->counts[BAD] = sorted->counts[GOOD] = 0;
    for (uint64_t seed = 1; sorted->counts[BAD] < count || sorted->counts[GOOD] < count; seed++) {
        assert_true(seed < 2000);
        mw_level *level = given_level(recipe, seed);
        bool kind = metric_of(level, rule->metric) > rule->threshold;
        size_t at = sorted->counts[kind];
        if (at < count) {
            char name[64];
            (void)snprintf(name, sizeof name, "%s/%s/%zu.json", folder, kind ? "good" : "bad", at);
            scratch_write(name, "");
            sorted->files[kind][at] = level_saved_as(level, name);
            sorted->paths[kind][sorted->counts[kind]++] = sorted->files[kind][at].text;
        }
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
}

static mw_error try_learning(const sorted *sorted, bool use_metrics, mw_call *call, mw_learnt **learnt) {
    mw_examples examples;
    mw_call plain;
    mw_error error;
    mw_examples_init(&examples);
    mw_call_init(&plain);
    if (!call) call = &plain;
    call->warning = note_warning, warning[0] = '\0';
    examples.good = sorted->paths[GOOD], examples.good_count = sorted->counts[GOOD];
    examples.bad = sorted->paths[BAD], examples.bad_count = sorted->counts[BAD];
    examples.use_metrics = use_metrics;
    mw_taste_learn(&examples, scratch("taste.json").text, NULL, call, learnt, &error);
    return error;
}

static mw_learnt *learn(const sorted *sorted, bool use_metrics, mw_call *call) {
    mw_learnt *learnt;
    mw_error error = try_learning(sorted, use_metrics, call, &learnt);
    assert_ok(error.status, &error);
    return learnt;
}

/* On as many good as bad levels. */
static double accuracy_on_unseen_seeds(const rule *rule) {
    char setting[600];
    (void)snprintf(setting, sizeof setting, "taste=%s", scratch("taste.json").text);
    mw_recipe *recipe = given_recipe(rule->recipe, SETTINGS(rule->setting, setting));
    int counts[2] = {0}, right = 0;
    for (uint64_t seed = 10000; counts[BAD] < 25 || counts[GOOD] < 25; seed++) {
        mw_level *level = given_level(recipe, seed);
        bool kind = metric_of(level, rule->metric) > rule->threshold;
        if (counts[kind]++ < 25) right += (metric_of(level, "taste") > 0.5) == kind;
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
    return right / 50.0;
}

static void two_rules_are_learnt_from_pictures_alone(void **state) {
    (void)state;
    static sorted sorted;
    const rule *rules[] = {&crossed, &airy};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        sort_levels(rules[i], "rule", 20, &sorted);
        mw_learnt *learnt = learn(&sorted, false, NULL);
        assert_true(learnt->beats_chance && learnt->baseline == 0.5);
        assert_string_equal(warning, "");
        assert_in_range((int)(100 * accuracy_on_unseen_seeds(rules[i])), 85, 100);
        mw_learnt_free(learnt);
    }
}

/* With 187 features and 40 levels, any leak from choosing the model would show as a high accuracy. */
static void shuffled_labels_stay_near_a_half_and_are_warned_of(void **state) {
    (void)state;
    enum { COUNT = 20, SHUFFLES = 10 };
    static sorted sorted;
    sort_levels(&fiery, "shuffled", COUNT, &sorted);
    random_stream stream = random_make(1, "labels", 0);
    double total = 0;
    int warned = 0;
    for (int turn = 0; turn < SHUFFLES; turn++) {
        for (uint32_t i = 1; i < 2 * COUNT; i++) {
            uint32_t k = random_below(&stream, i + 1);
            const char *held = sorted.paths[i % 2][i / 2];
            sorted.paths[i % 2][i / 2] = sorted.paths[k % 2][k / 2], sorted.paths[k % 2][k / 2] = held;
        }
        mw_learnt *learnt = learn(&sorted, false, NULL);
        total += learnt->accuracy, warned += !learnt->beats_chance && strstr(warning, "no better than");
        mw_learnt_free(learnt);
    }
    assert_near(total / SHUFFLES, 0.5, 0.07);
    assert_in_range(warned, SHUFFLES - 1, SHUFFLES);
}

static void metrics_teach_what_no_picture_shows(void **state) {
    (void)state;
    static sorted sorted;
    sort_levels(&winding, "winding", 30, &sorted);
    mw_learnt *learnt = learn(&sorted, true, NULL);
    assert_string_equal(learnt->cues[0].name, "flips");
    assert_true(learnt->cues[0].weight > 0 && accuracy_on_unseen_seeds(&winding) >= 0.9);
    mw_learnt_free(learnt);
}

static void order_threads_and_repeats_change_nothing(void **state) {
    (void)state;
    static sorted sorted;
    sort_levels(&fiery, "order", 12, &sorted);
    mw_learnt_free(learn(&sorted, true, NULL));
    char *first = read_whole_file(scratch("taste.json").text, NULL);
    for (size_t i = 0; i < 30; i++) sorted.paths[GOOD][i] = sorted.files[GOOD][11 - i % 12].text;
    sorted.counts[GOOD] = 30;
    mw_call call;
    mw_call_init(&call);
    call.threads = 3;
    mw_learnt *learnt = learn(&sorted, true, &call);
    char *second = read_whole_file(scratch("taste.json").text, NULL);
    assert_int_equal(learnt->good_count, 12);
    assert_string_equal(first, second);
    free(first), free(second), mw_learnt_free(learnt);
}

static void levels_of_several_recipes_may_share_a_folder(void **state) {
    (void)state;
    static sorted sorted;
    sort_levels(&fiery, "mixed", 6, &sorted);
    mw_level *level = given_level_from(CAVERN, SETTINGS("rooms=[3,2]"), 1);
    level_saved_as(level, "mixed/good/2.json");
    mw_level_free(level);
    mw_learnt *learnt = learn(&sorted, false, NULL);
    assert_int_equal(learnt->good_count, 6);
    assert_null(strstr(warning, "hash"));
    mw_learnt_free(learnt);
}

static void assert_unlearnt(const sorted *sorted, mw_status status, const char *words) {
    mw_learnt *learnt;
    scratch_write("taste.json", "old");
    mw_error error = try_learning(sorted, false, NULL, &learnt);
    char *kept = read_whole_file(scratch("taste.json").text, NULL);
    assert_int_equal(error.status, status);
    assert_contains(error.message, words);
    assert_null(learnt);
    assert_string_equal(kept, "old");
    free(kept);
}

static void unfit_examples_are_refused(void **state) {
    (void)state;
    static sorted sorted;
    sort_levels(&fiery, "unfit", 5, &sorted);
    scratch_path absent = scratch("absent.json"), torn = scratch_write("torn.json", "{\"format\": 1, \"se");
    const struct {
        const char *path, *words;
        mw_status status;
    } cases[] = {{sorted.paths[BAD][1], "5 good and 4 bad, without the repeats", MW_ERROR_INPUT},
                 {sorted.paths[GOOD][1], "both good", MW_ERROR_INPUT},
                 {SOURCE_FOLDER "/tests/data/saved/format1-shape.json", "is a shape level, but", MW_ERROR_INPUT},
                 {CAVERN, "is not a saved level", MW_ERROR_INPUT},
                 {torn.text, "torn.json", MW_ERROR_INPUT},
                 {absent.text, "absent.json", MW_ERROR_IO},
                 {NULL, "is NULL", MW_ERROR_USAGE}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sorted.paths[BAD][4] = cases[i].path;
        assert_unlearnt(&sorted, cases[i].status, cases[i].words);
    }
    sorted.counts[BAD] = 4;
    assert_unlearnt(&sorted, MW_ERROR_INPUT, "too few examples: 5 good and 4 bad");
    sorted.counts[BAD] = 0;
    assert_unlearnt(&sorted, MW_ERROR_INPUT, "no bad levels");
}

/* Each is spoilt in turn, and is read just after a sound one of the same folder. */
static void a_level_takes_the_recipe_of_the_one_before_only_if_it_is_its_own(void **state) {
    (void)state;
    static sorted sorted;
    sort_levels(&crossed, "kin", 5, &sorted);
    const struct {
        const char *after, *within, *words;
    } cases[] = {{"\"assets\"", "\"hash\": \"", "has changed since this level was saved"},
                 {"\"options\"", "\"layout\": \"", "layout"}};
    char *sound = read_whole_file(sorted.paths[BAD][4], NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *letter = strstr(strstr(sound, cases[i].after), cases[i].within) + strlen(cases[i].within);
        char held = *letter;
        *letter = 'x';
        scratch_write("kin/bad/4.json", sound);
        *letter = held;
        assert_unlearnt(&sorted, MW_ERROR_INPUT, cases[i].words);
    }
    free(sound);
}

static void failed_allocations_leak_nothing(void **state) {
    (void)state;
    static sorted sorted;
    sort_levels(&fiery, "memory", 5, &sorted);
    for (shortage shortage = {.thinning = 3}; shortage_next(&shortage);)
        shortage.status = try_learning(&sorted, true, &shortage.call, NULL).status;
}

static void assert_command(const char *words, int code, const char *expected) {
    char line[2048];
    (void)snprintf(line, sizeof line, "cd '%s' && '%s/mapwright' learn %s >out 2>&1; test $? = %d",
                   scratch("").text, BUILD_FOLDER, words, code);
    int status = system(line);
    char *printed = read_whole_file(scratch("out").text, NULL);
    assert_contains(printed, expected);
    assert_int_equal(status, 0);
    free(printed);
}

static void the_command_takes_folders_and_patterns(void **state) {
    (void)state;
    static sorted sorted;
    sort_levels(&fiery, "piles", 8, &sorted);
    scratch_write("piles/good/0.png", "a picture"), scratch_write("piles/good/._0.json", "a resource fork");
    scratch_write("empty/notes.txt", "");
    assert_command("piles -o taste.json", 0, "majority baseline 50.0%");
    assert_command("--good piles/good/*.json --bad piles/bad --json", 0, "\"good\": 8, \"bad\": 8");
    assert_command("--good piles/good", 2, "no bad levels");
    assert_command("--good piles/good --bad empty", 2, "empty: holds no saved levels");
    assert_command("empty", 2, "no folder empty/good");
    assert_command("piles -o piles/bad/1.json", 2, "would be lost");
}

int main(void) {
#ifndef MAPWRIGHT_HAS_LIBLINEAR
    return EXIT_SKIPPED;
#endif
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_rules_are_learnt_from_pictures_alone),
        cmocka_unit_test(shuffled_labels_stay_near_a_half_and_are_warned_of),
        cmocka_unit_test(metrics_teach_what_no_picture_shows),
        cmocka_unit_test(order_threads_and_repeats_change_nothing),
        cmocka_unit_test(levels_of_several_recipes_may_share_a_folder),
        cmocka_unit_test(unfit_examples_are_refused),
        cmocka_unit_test(a_level_takes_the_recipe_of_the_one_before_only_if_it_is_its_own),
        cmocka_unit_test(failed_allocations_leak_nothing),
        cmocka_unit_test(the_command_takes_folders_and_patterns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
