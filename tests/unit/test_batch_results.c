/* Sweeps, files for each level, journals, shards and reports, through the library. */
#include "support/support.h"

#include "search/batch/summary.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define CAVERN "generator: cavern\nrooms: [2, 2]\nroom_size: [8, 8]\n"
/* About half of its seeds fail. */
#define CHOOSY CAVERN "require: solution_length % 2 == 0\nattempts: 1\n"
#define LIST_OF_TEXTS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct trial {
    const char *recipe; /* its text; CAVERN if NULL */
    const char *const *paths, *const *sweeps, *const *settings;
    const char *journal, *compare;
    uint64_t first, last, shard, shard_count, cancel_at, engine;
    bool allow_gaps;
    mw_allocator allocator;
    uint64_t made, recalled, failed;
    mw_error error, warning;
} trial;

static int set_up(void **state) {
    (void)state;
    scratch_write("work/empty", "");
    return chdir(scratch("work").text);
}

static void count_row(void *user, const mw_batch_row *row) {
    trial *trial = user;
    assert_int_equal(row->level != NULL, row->had_level && !row->is_recalled);
    *(row->is_recalled ? &trial->recalled : &trial->made) += 1;
    trial->failed += row->error->status != MW_OK;
}

static bool go_on(void *user, const char *stage, double done) {
    (void)stage, (void)done;
    const trial *trial = user;
    return trial->cancel_at == 0 || trial->made < trial->cancel_at;
}

static void keep_warning(void *user, const char *message) {
    snprintf(((trial *)user)->warning.message, sizeof(mw_error){0}.message, "%s", message);
}

/* Merges `tables` if there are any. */
static mw_status run_or_merge(trial *trial, const char *const *tables) {
    mw_call call;
    mw_call_init(&call);
    call.threads = trial->cancel_at || trial->allocator.allocate ? 1 : 3, call.parts = 0;
    call.progress = go_on, call.warning = keep_warning, call.user = trial;
    call.settings = trial->settings, call.setting_count = count_texts(trial->settings);
    mw_batch batch;
    mw_batch_init(&batch);
    batch.first_seed = trial->first ? trial->first : 1, batch.last_seed = trial->last ? trial->last : 12;
    batch.paths = trial->paths, batch.path_count = count_texts(trial->paths);
    batch.sweeps = trial->sweeps, batch.sweep_count = count_texts(trial->sweeps);
    batch.shard = trial->shard, batch.shard_count = trial->shard_count;
    batch.journal = trial->journal, batch.compare = trial->compare, batch.allow_gaps = trial->allow_gaps;
    mw_output output;
    mw_output_init(&output);
    output.engine = trial->engine, batch.output = &output;
    batch.row = count_row, batch.user = trial;
    trial->made = trial->recalled = trial->failed = 0;
    mw_recipe *recipe = NULL;
    if (!tables) scratch_write("work/cave.yaml", trial->recipe ? trial->recipe : CAVERN);
    if (!tables) assert_ok(mw_recipe_load("cave.yaml", &call, &recipe, &trial->error), &trial->error);
    call.allocator = trial->allocator;
    mw_status status = tables ? mw_batch_merge(tables, count_texts(tables), NULL, &batch, &call, &trial->error)
                              : mw_batch_run(recipe, &batch, &call, &trial->error);
    mw_recipe_free(recipe);
    return status;
}

static trial succeed(trial trial, const char *const *tables) {
    assert_ok(run_or_merge(&trial, tables), &trial.error);
    return trial;
}

static void assert_refused(trial trial, const char *const *tables, const char *message) {
    assert_int_not_equal(run_or_merge(&trial, tables), MW_OK);
    assert_contains(trial.error.message, message);
}

static size_t count_in_file(const char *path, const char *part) {
    char *text = read_whole_file(path, NULL);
    size_t count = 0;
    assert_non_null(text);
    for (const char *at = text; (at = strstr(at, part)); at++) count++;
    free(text);
    return count;
}

static char *read_without_times(const char *path) {
    char *text = read_whole_file(path, NULL), *end = text;
    size_t column = 0;
    assert_non_null(text);
    for (const char *at = text; *at; at++) {
        column = *at == '\n' ? 0 : column + (*at == ',');
        if (column < 3 || column > 5) *end++ = *at;
    }
    *end = '\0';
    return text;
}

static void assert_same_rows(const char *path, const char *other) {
    char *rows = read_without_times(path), *others = read_without_times(other);
    assert_string_equal(rows, others);
    free(rows), free(others);
}

/* ---- Sweeps and files ---- */

static void a_sweep_runs_each_seed_with_each_value(void **state) {
    (void)state;
    trial swept = {.paths = LIST_OF_TEXTS("swept.csv", "levels/{value}/{seed:03}.json"),
                   .sweeps = LIST_OF_TEXTS("rooms=[2,2], [3, 2]", "keys=0..1"),
                   .last = 3};
    assert_int_equal(succeed(swept, NULL).made, 12);
    assert_int_equal(count_in_file("swept.csv", ",dead_ends,set:rooms,set:keys\n"), 1);
    assert_int_equal(count_in_file("swept.csv", ",\"[3, 2]\",1\n"), 3);

    trial plain = {.paths = LIST_OF_TEXTS("plain/a/{seed}.json"),
                   .settings = LIST_OF_TEXTS("rooms=[3,2]", "keys=1")};
    succeed(plain, NULL);
    char *one = read_whole_file("levels/3_2_1/002.json", NULL), *other = read_whole_file("plain/a/2.json", NULL);
    assert_true(one && other);
    assert_string_equal(one, other);
    free(one), free(other);
}

static void a_metric_that_one_value_lacks_is_left_empty(void **state) {
    (void)state;
    succeed(
        (trial){.paths = LIST_OF_TEXTS("s.csv"), .sweeps = LIST_OF_TEXTS("score=null,-rooms,max(1, 2)"), .last = 2},
        NULL);
    assert_int_equal(count_in_file("s.csv", ",score,set:score\n"), 1);
    assert_int_equal(count_in_file("s.csv", ",,null\n"), 2);
    assert_int_equal(count_in_file("s.csv", ",2,\"max(1, 2)\"\n"), 2);
    /* A spreadsheet would run the value, but not the number. */
    assert_int_equal(count_in_file("s.csv", ",-4,'-rooms\n"), 2);
    succeed((trial){.paths = LIST_OF_TEXTS("again.csv", "again.html")}, LIST_OF_TEXTS("s.csv"));
    assert_same_rows("s.csv", "again.csv");
    assert_true(count_in_file("again.html", "--set score=-rooms") > 0);
}

static void bad_requests_are_refused(void **state) {
    (void)state;
    static const char *const sweeps[][2] = {
        {"keys", "KEY=A,B,C"},        {"keys=1,1", "has 1 twice"},  {"keys=1,", "a value is empty"},
        {"rooms=[2,2", "no partner"}, {"keys=0..99", "at most 64"}, {"kyes=0,1", "did you mean \"keys\""},
    };
    for (size_t i = 0; i < COUNT_OF(sweeps); i++)
        assert_refused((trial){.sweeps = LIST_OF_TEXTS(sweeps[i][0])}, NULL, sweeps[i][1]);
    assert_refused((trial){.sweeps = LIST_OF_TEXTS("keys=0,1"), .paths = LIST_OF_TEXTS("{seed}.tmx")}, NULL,
                   "put {value}");
    assert_refused((trial){.paths = LIST_OF_TEXTS("{seed}.doc")}, NULL, "the extension picks the format");
    assert_refused((trial){.paths = LIST_OF_TEXTS("empty/{seed}.tmx")}, NULL, "cannot be written");
    assert_refused((trial){.shard = 3, .shard_count = 2}, NULL, "no shard 3 of 2");
    assert_refused((trial){.compare = "plan_ms,lava"}, NULL, "there is no \"lava\"");
}

/* ---- Resuming ---- */

static void a_journal_resumes_wherever_it_was_cut(void **state) {
    (void)state;
    trial whole = succeed((trial){CHOOSY, LIST_OF_TEXTS("whole.csv"), .last = 8}, NULL);
    assert_in_range(whole.failed, 1, 7);
    trial cut = {CHOOSY, LIST_OF_TEXTS("cut.csv"), .journal = "rows", .last = 8, .cancel_at = 5};
    scratch_write("work/cut.csv", "old");
    assert_int_equal(run_or_merge(&cut, NULL), MW_ERROR_CANCELLED);
    assert_int_equal(count_in_file("cut.csv", "old"), 1);
    size_t size;
    char *journal = read_whole_file("rows", &size);
    cut.cancel_at = 0;
    uint64_t most_recalled = 5;
    for (size_t lost = 0; lost <= size; lost += 1 + lost / 2) {
        scratch_write_bytes("work/rows", journal, size - lost);
        trial resumed = succeed(cut, NULL);
        assert_true(lost == 0 ? resumed.recalled == 5 : resumed.recalled <= most_recalled && resumed.recalled < 5);
        most_recalled = resumed.recalled;
        assert_int_equal(resumed.recalled + resumed.made, 8);
        assert_int_equal(resumed.failed, whole.failed);
        assert_same_rows("cut.csv", "whole.csv");
        assert_int_not_equal(access("rows", F_OK), 0);
    }
    journal[size / 2] ^= 1;
    scratch_write_bytes("work/rows", journal, size);
    assert_in_range(succeed(cut, NULL).recalled, 1, 4);
    assert_same_rows("cut.csv", "whole.csv");
    free(journal);
}

static void the_journal_of_another_batch_is_refused_and_kept(void **state) {
    (void)state;
    const trial same = {.paths = LIST_OF_TEXTS("kept.csv"), .journal = "kept"};
    trial first = same, others[] = {same, same, same, same, same, same};
    first.cancel_at = 3;
    assert_int_equal(run_or_merge(&first, NULL), MW_ERROR_CANCELLED);
    others[0].recipe = CAVERN "keys: 1\n";
    others[1].settings = LIST_OF_TEXTS("hazards=none");
    others[2].first = 2;
    others[3].sweeps = LIST_OF_TEXTS("keys=0,1");
    others[4].paths = LIST_OF_TEXTS("kept.csv", "{seed}.tmx");
    others[5].engine = MW_ENGINE_UNITY;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_refused(others[i], NULL, "kept: holds the rows of an unfinished");
    assert_int_equal(succeed(same, NULL).recalled, 3);

    scratch_write("work/kept", "my notes");
    assert_refused(same, NULL, "is another file");
    assert_int_equal(count_in_file("kept", "my notes"), 1);
}

/* ---- Shards ---- */

static void run_shards(trial trial) {
    static const char *const names[] = {"1.csv", "2.csv", "3.csv"};
    trial.shard_count = 3;
    for (trial.shard = 1; trial.shard <= 3; trial.shard++) {
        trial.paths = LIST_OF_TEXTS(names[trial.shard - 1]);
        succeed(trial, NULL);
    }
}

static void shards_merge_into_the_whole_batch(void **state) {
    (void)state;
    trial batch = {CHOOSY, LIST_OF_TEXTS("whole.csv"), LIST_OF_TEXTS("keys=0,1"), LIST_OF_TEXTS("loops=0"),
                   .last = 10};
    uint64_t failed = succeed(batch, NULL).failed;
    run_shards(batch);
    trial merged =
        succeed((trial){.paths = LIST_OF_TEXTS("m.csv", "m.html")}, LIST_OF_TEXTS("3.csv", "1.csv", "2.csv"));
    assert_string_equal(merged.warning.message, "");
    assert_same_rows("m.csv", "whole.csv");
    char count[64];
    snprintf(count, sizeof count, "class=\"card cause\"><p><b>%llu</b>", (unsigned long long)failed);
    assert_int_equal(count_in_file("m.html", count), 1);
    assert_int_equal(count_in_file("m.html", "does not say why"), 0);
    assert_true(count_in_file("m.html", "cave.yaml --set loops=0 --set keys=1 --seed") > 0);
    assert_true(count_in_file("m.html", "<img ") > 4);
    assert_int_equal(
        count_in_file("m.html", "batch cave.yaml --set loops=0 --sweep keys=0,1 --seeds 1..10 -o report.html<"), 1);

    scratch_write("work/cave.yaml", CHOOSY "hazards: none\n");
    merged = succeed((trial){.paths = LIST_OF_TEXTS("m.html")}, LIST_OF_TEXTS("1.csv", "2.csv", "3.csv"));
    assert_contains(merged.warning.message, "no picture");
    remove("cave.yaml");
    merged = succeed((trial){.paths = LIST_OF_TEXTS("m.html")}, LIST_OF_TEXTS("1.csv", "2.csv", "3.csv"));
    assert_contains(merged.warning.message, "name the recipe");
    assert_int_equal(count_in_file("m.html", "<img "), 0);
}

static void more_tables_merge_than_can_be_open(void **state) {
    (void)state;
    enum { COUNT = 40 };
    char names[COUNT][16];
    const char *tables[COUNT + 1] = {NULL};
    for (uint64_t i = 0; i < COUNT; i++) {
        snprintf(names[i], sizeof names[i], "range%d.csv", (int)i);
        tables[i * 7 % COUNT] = names[i];
        succeed((trial){.paths = LIST_OF_TEXTS(names[i]), .first = 2 * i + 1, .last = 2 * i + 2}, NULL);
    }
    succeed((trial){.paths = LIST_OF_TEXTS("whole.csv"), .last = (uint64_t)2 * COUNT}, NULL);
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){COUNT / 2, usual.rlim_max}), 0);
    trial merge = {.paths = LIST_OF_TEXTS("m.csv")};
    mw_status status = run_or_merge(&merge, tables);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &usual), 0);
    assert_ok(status, &merge.error);
    assert_same_rows("m.csv", "whole.csv");
}

static void shards_that_do_not_fit_together_are_refused(void **state) {
    (void)state;
    trial merge = {.paths = LIST_OF_TEXTS("never.csv")};
    run_shards((trial){.last = 3});
    assert_refused(merge, LIST_OF_TEXTS("1.csv", "3.csv"), "no table has seed 2, which belongs to shard 2/3");
    assert_refused(merge, LIST_OF_TEXTS("1.csv", "2.csv"), "no table has seed 3");
    assert_refused(merge, LIST_OF_TEXTS("2.csv", "3.csv"), "no table has seed 1");
    assert_refused(merge, LIST_OF_TEXTS("1.csv", "2.csv", "2.csv", "3.csv"), "2.csv:2: seed 2 is already in 2.csv");
    assert_refused((trial){.paths = LIST_OF_TEXTS("./1.csv")}, LIST_OF_TEXTS("1.csv"), "would be lost");
    succeed((trial){.paths = LIST_OF_TEXTS("gaps.html"), .allow_gaps = true}, LIST_OF_TEXTS("1.csv", "3.csv"));
    assert_int_equal(count_in_file("gaps.html", "Some seeds are missing"), 1);
    assert_int_equal(count_in_file("gaps.html", "mapwright merge 1.csv 3.csv --allow-gaps -o report.html<"), 1);

    succeed((trial){CAVERN "keys: 1\n", LIST_OF_TEXTS("3.csv"), .last = 3, .shard = 0, .shard_count = 3}, NULL);
    assert_refused(merge, LIST_OF_TEXTS("1.csv", "2.csv", "3.csv"), "3.csv: was made with another recipe");
    succeed((trial){CAVERN "score: flips\n", LIST_OF_TEXTS("3.csv"), .first = 3, .last = 3}, NULL);
    assert_refused(merge, LIST_OF_TEXTS("1.csv", "2.csv", "3.csv"), "is \"score\" here, but \"\" in 1.csv");
    assert_int_not_equal(access("never.csv", F_OK), 0);
}

#define HEADER "seed,ok,hash,plan_ms,build_ms,check_ms,"
#define HASH "0123456789abcdef"

static void a_table_is_read_as_a_spreadsheet_saves_it_or_refused(void **state) {
    (void)state;
    trial merge = {.paths = LIST_OF_TEXTS("read.csv")};
    scratch_write("work/t.csv", "\xef\xbb\xbf" HEADER "\"'=a,\"\"b\"\"\"\r\n\r\n\"1\",1," HASH
                                ",1,2,0,5\r\n,,,,,,\r\n2,0,,1,0,0,");
    succeed(merge, LIST_OF_TEXTS("t.csv"));
    assert_int_equal(count_in_file("read.csv", HEADER "\"'=a,\"\"b\"\"\"\n1,1," HASH ",1,2,0,5\n2,0,,1,0,0,\n"), 1);
    static const char *const faults[][2] = {
        {"", "t.csv:1: is not the table of a batch"},
        {"seed;ok;hash\n", "with commas between"},
        {HEADER "a\n", "has no rows"},
        {HEADER "a\n1,1," HASH ",1,2", "t.csv:2: has 5 fields where the header has 7"},
        {HEADER "a\n1,1,1.2E+15,1,2,0,5\n", "16 hexadecimal digits"},
        {HEADER "a\n1,1," HASH ",1,2,0,many\n", "\"a\" must be a number"},
        {HEADER "a\n1,1," HASH ",1,2,0,\"5\n", "never closed"},
        {HEADER "a\n2,0,,1,0,0,\n1,0,,1,0,0,\n", "t.csv:3: seed 1 follows seed 2"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        scratch_write("work/t.csv", faults[i][0]);
        assert_refused(merge, LIST_OF_TEXTS("t.csv"), faults[i][1]);
    }
}

/* ---- Summaries ---- */

static void numbers_and_ids_do_not_tell_causes_apart(void **state) {
    (void)state;
    assert_string_equal(cause_pattern("m12 (\"rock2\") is -1.5e-3 m from p3_4, 96% in.").message,
                        "# (\"rock2\") is # m from #, #% in.");
    batch_causes causes = {0};
    static const char *const messages[] = {"seam: m1 has 1 gap", "4 faults, the first being seam: m20 has 3 gaps",
                                           "overlap: m1 and m2"};
    for (size_t i = 0; i < COUNT_OF(messages); i++)
        causes_add_group(&causes, (batch_cause){.count = 1, .seed = 9 - i, .message = messages[i]});
    assert_int_equal(causes.count, 2);
    assert_int_equal(causes.items[0].count, 2);
    assert_int_equal(causes.items[0].seed, 8);
}

static void a_summary_stops_growing_and_stays_fair(void **state) {
    (void)state;
    enum { ROWS = 20 * SAMPLE_SIZE };
    context context;
    assert_true(context_init(&context, NULL));
    arena arena = arena_make(&context);
    batch_layout layout = {.arena = &arena, .variant_count = 1};
    batch_summary summary;
    assert_true(LIST_PUSH(&arena, layout.metrics, "seed") && summary_init(&summary, &layout));
    uint64_t held = 0;
    for (uint64_t seed = 1; seed <= ROWS; seed++) {
        double metric = (double)seed;
        batch_row row = {seed, .milliseconds = {(double)(seed % 70001)}, .has_level = true, .metrics = &metric};
        assert_true(summary_add(&summary, &row));
        if (seed == SAMPLE_SIZE) held = context.held;
    }
    assert_int_equal(context.held, held);
    summary_finish(&summary);
    const column_summary *column = &summary.columns[COLUMN_METRICS];
    assert_true(column->lowest.seed == 1 && column->highest.seed == ROWS);
    assert_near(column->mean, (ROWS + 1) / 2.0, 1e-6);
    assert_true(summary.slowest[0].seed == 70000 && summary.slowest[1].seed == 140001 &&
                summary.slowest[2].seed == 69999);
    static double values[SAMPLE_SIZE];
    assert_int_equal(summary_sorted_values(&summary, COLUMN_METRICS, -1, values), SAMPLE_SIZE);
    for (int tenth = 1; tenth < 10; tenth++)
        assert_near(summary_quantile(values, SAMPLE_SIZE, tenth / 10.0) / ROWS, tenth / 10.0, 0.02);
    for (size_t i = 0; i < SAMPLE_SIZE; i++) assert_near(values[i], (double)summary.sample.items[i].seed, 0);
    arena_free(&arena);
}

static void a_failed_allocation_is_an_error_and_leaks_nothing(void **state) {
    (void)state;
    enum { MOST_TRIALS = 12 };
    counting_allocator counter = {0};
    trial trial = {CAVERN,
                   LIST_OF_TEXTS("few.csv", "few.html", "few/{value}-{seed}.tmj"),
                   LIST_OF_TEXTS("keys=0,1"),
                   .last = 1,
                   .shard = 1,
                   .shard_count = 1,
                   .allocator = counting_allocator_use(&counter)};
    const char *const *tables[] = {NULL, LIST_OF_TEXTS("few.csv")}, *const *page = LIST_OF_TEXTS("few.html");
    for (size_t i = 0; i < COUNT_OF(tables); i++, trial.paths = page) {
        counter.calls = counter.fail_at = 0;
        succeed(trial, tables[i]);
        for (size_t calls = counter.calls, failing = 1; failing <= calls; failing += 1 + calls / MOST_TRIALS) {
            counter.calls = 0;
            counter.fail_at = failing;
            assert_int_equal(run_or_merge(&trial, tables[i]), MW_ERROR_MEMORY);
            assert_int_equal(counter.live_bytes, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sweep_runs_each_seed_with_each_value),
        cmocka_unit_test(a_metric_that_one_value_lacks_is_left_empty),
        cmocka_unit_test(bad_requests_are_refused),
        cmocka_unit_test(a_journal_resumes_wherever_it_was_cut),
        cmocka_unit_test(the_journal_of_another_batch_is_refused_and_kept),
        cmocka_unit_test(shards_merge_into_the_whole_batch),
        cmocka_unit_test(more_tables_merge_than_can_be_open),
        cmocka_unit_test(shards_that_do_not_fit_together_are_refused),
        cmocka_unit_test(a_table_is_read_as_a_spreadsheet_saves_it_or_refused),
        cmocka_unit_test(numbers_and_ids_do_not_tell_causes_apart),
        cmocka_unit_test(a_summary_stops_growing_and_stays_fair),
        cmocka_unit_test(a_failed_allocation_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
