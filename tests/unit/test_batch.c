#include "support/example.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 200 };

typedef struct rows {
    size_t count, cancel_at;
    uint64_t seeds[MOST_ROWS], hashes[MOST_ROWS];
    mw_status statuses[MOST_ROWS];
} rows;

static void keep_row(void *user, const mw_batch_row *row) {
    rows *rows = user;
    assert_true(rows->count < MOST_ROWS);
    rows->seeds[rows->count] = row->seed;
    rows->hashes[rows->count] = row->level ? row->level->hash : 0;
    rows->statuses[rows->count++] = row->error->status;
}

static bool go_on(void *user, const char *stage, double done) {
    const rows *rows = user;
    assert_string_equal(stage, "generating");
    assert_true(done >= 0 && done < 1);
    return rows->cancel_at == 0 || rows->count < rows->cancel_at;
}

typedef struct trial {
    const char *setting, *table;
    uint64_t first, last;
    uint32_t threads;
    bool check;
    rows rows;
    mw_error error;
} trial;

static mw_status run(trial *trial) {
    mw_recipe *recipe = small_recipe_load(trial->setting);
    scratch_path table = scratch(trial->table);
    const char *path = table.text;
    mw_batch batch;
    mw_batch_init(&batch);
    batch.first_seed = trial->first, batch.last_seed = trial->last, batch.check = trial->check;
    batch.paths = &path, batch.path_count = 1;
    batch.row = keep_row, batch.user = &trial->rows;
    mw_call call;
    mw_call_init(&call);
    call.threads = trial->threads, call.progress = go_on, call.user = &trial->rows;
    mw_status status = mw_batch_run(recipe, &batch, &call, &trial->error);
    mw_recipe_free(recipe);
    return status;
}

static size_t commas_in_line(const char *line) {
    size_t count = 0;
    for (; *line != '\n'; line++) count += *line == ',';
    return count;
}

static void assert_table_holds(const char *name, const rows *rows) {
    char *table = read_whole_file(scratch(name).text, NULL), start[64];
    const char header[] = "seed,ok,hash,plan_ms,build_ms,check_ms,pieces,";
    assert_memory_equal(table, header, strlen(header));
    const char *line = strchr(table, '\n') + 1;
    for (size_t i = 0; i < rows->count; i++, line = strchr(line, '\n') + 1) {
        snprintf(start, sizeof start, rows->hashes[i] ? "%llu,1,%016llx," : "%llu,0,,",
                 (unsigned long long)rows->seeds[i], (unsigned long long)rows->hashes[i]);
        assert_memory_equal(line, start, strlen(start));
        assert_int_equal(commas_in_line(line), commas_in_line(table));
    }
    assert_string_equal(line, "");
    free(table);
}

static void rows_are_in_seed_order_on_any_number_of_threads(void **state) {
    (void)state;
    trial one = {.table = "one.csv", .first = 5, .last = 104, .threads = 1}, many = one;
    many.table = "many.CSV", many.threads = 5;
    assert_ok(run(&one), &one.error);
    assert_ok(run(&many), &many.error);
    assert_int_equal(many.rows.count, 100);
    for (size_t i = 0; i < many.rows.count; i++) assert_int_equal(many.rows.seeds[i], 5 + i);
    assert_table_holds("one.csv", &many.rows);
    assert_table_holds("many.CSV", &one.rows);

    mw_recipe *recipe = small_recipe_load(NULL);
    mw_level *level;
    assert_ok(mw_generate(recipe, 104, NULL, &level, &one.error), &one.error);
    assert_int_equal(level->hash, many.rows.hashes[99]);
    mw_level_free(level);
    mw_recipe_free(recipe);
}

static void the_last_seed_of_all_ends_the_batch(void **state) {
    (void)state;
    trial trial = {.table = "last.csv", .first = UINT64_MAX - 2, .last = UINT64_MAX, .threads = 2, .check = true};
    assert_ok(run(&trial), &trial.error);
    assert_int_equal(trial.rows.count, 3);
    assert_table_holds("last.csv", &trial.rows);
}

static void a_seed_that_fails_is_a_row(void **state) {
    (void)state;
    /* The start piece has three sockets to cap. */
    trial trial = {.setting = "count=2", .table = "failed.csv", .first = 1, .last = 4, .threads = 2, .check = true};
    assert_ok(run(&trial), &trial.error);
    assert_int_equal(trial.rows.count, 4);
    assert_int_equal(trial.rows.statuses[3], MW_ERROR_RULES);
    assert_table_holds("failed.csv", &trial.rows);
}

static void a_cancelled_batch_leaves_the_old_table(void **state) {
    (void)state;
    scratch_path old = scratch_write("cancel/stats.csv", "old");
    trial trial = {.table = "cancel/stats.csv", .last = UINT64_MAX, .threads = 2, .rows.cancel_at = 5};
    assert_int_equal(run(&trial), MW_ERROR_CANCELLED);
    assert_same_file(old.text, scratch_write("old", "old").text);
    assert_int_equal(scratch_count("cancel"), 1);
}

static void a_bad_batch_is_refused_before_any_work(void **state) {
    (void)state;
    trial backward = {.table = "a.csv", .first = 2, .last = 1}, misnamed = {.table = "a.glb"},
          lost = {.table = "none/a.csv"};
    assert_int_equal(run(&backward), MW_ERROR_USAGE);
    assert_int_equal(run(&misnamed), MW_ERROR_USAGE);
    assert_contains(misnamed.error.message, "end the name in .csv");
    assert_int_equal(run(&lost), MW_ERROR_IO);
    assert_int_equal(backward.rows.count + misnamed.rows.count + lost.rows.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_are_in_seed_order_on_any_number_of_threads),
        cmocka_unit_test(the_last_seed_of_all_ends_the_batch),
        cmocka_unit_test(a_seed_that_fails_is_a_row),
        cmocka_unit_test(a_cancelled_batch_leaves_the_old_table),
        cmocka_unit_test(a_bad_batch_is_refused_before_any_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
