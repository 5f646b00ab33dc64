#include "commands.h"
#include "console.h"
#include "median.h"
#include "result.h"
#include "system.h"
#include "words.h"

#include <inttypes.h>

enum { MAX_KEPT_FAILURES = 5 };

typedef struct tally {
    uint64_t passed, failed;
    struct {
        uint64_t seed;
        mw_error error;
    } failures[MAX_KEPT_FAILURES];
    size_t failure_count;
    median plan, build, check; /* of the seeds that gave a level */
    bool is_checking;
    double seconds;
} tally;

static void count_row(void *user, const mw_batch_row *row) {
    tally *tally = user;
    if (row->level) {
        median_add(&tally->plan, row->level->plan_seconds);
        median_add(&tally->build, row->level->build_seconds);
        if (tally->is_checking) median_add(&tally->check, row->check_seconds);
    }
    if (row->error->status == MW_OK) {
        tally->passed++;
        return;
    }
    tally->failed++;
    if (tally->failure_count == MAX_KEPT_FAILURES) return;
    tally->failures[tally->failure_count].seed = row->seed;
    tally->failures[tally->failure_count++].error = *row->error;
}

static void print_summary(const request *request, const tally *tally) {
    printf("%s in %s: %" PRIu64 " %s, %" PRIu64 " failed\n", amount_of(tally->passed + tally->failed, "seed").text,
           amount_of_time(tally->seconds).text, tally->passed, tally->is_checking ? "passed" : "generated",
           tally->failed);
    for (size_t i = 0; i < tally->failure_count; i++)
        printf("  seed %" PRIu64 ": %s\n", tally->failures[i].seed, tally->failures[i].error.message);
    if (tally->failed > tally->failure_count)
        printf("  and %" PRIu64 " more\n", tally->failed - tally->failure_count);
    if (tally->plan.count > 0) {
        printf("Median times: plan %s, build %s", amount_of_time(median_seconds(&tally->plan)).text,
               amount_of_time(median_seconds(&tally->build)).text);
        if (tally->is_checking) printf(", check %s", amount_of_time(median_seconds(&tally->check)).text);
        putchar('\n');
    }
    for (size_t i = 0; i < request->outputs.count; i++) printf("Wrote %s\n", request->outputs.items[i]);
}

static void print_json(const request *request, const tally *tally) {
    result result = result_begin();
    result_bool(&result, "ok", tally->failed == 0);
    result_count(&result, "passed", tally->passed);
    result_count(&result, "failed", tally->failed);
    result_open(&result, "failures", '[');
    for (size_t i = 0; i < tally->failure_count; i++) {
        result_open(&result, NULL, '{');
        result_count(&result, "seed", tally->failures[i].seed);
        result_text(&result, "message", tally->failures[i].error.message);
        result_close(&result, '}');
    }
    result_close(&result, ']');
    result_milliseconds(&result, "median_plan_ms", median_seconds(&tally->plan));
    result_milliseconds(&result, "median_build_ms", median_seconds(&tally->build));
    result_milliseconds(&result, "median_check_ms", median_seconds(&tally->check));
    result_milliseconds(&result, "total_ms", tally->seconds);
    result_texts(&result, "files", request->outputs.items, request->outputs.count);
    result_end();
}

static bool run_seeds(request *request, const mw_recipe *recipe, tally *tally) {
    mw_batch batch;
    mw_batch_init(&batch);
    batch.first_seed = request->seeds.first;
    batch.last_seed = request->seeds.last;
    batch.paths = request->outputs.items;
    batch.path_count = request->outputs.count;
    batch.check = request->check;
    batch.row = count_row;
    batch.user = tally;
    double start = system_seconds();
    mw_status status = mw_batch_run(recipe, &batch, &request->call, &request->error);
    tally->seconds = system_seconds() - start;
    return status == MW_OK;
}

bool run_batch(request *request) {
    const char *path = request->operands.items[0];
    TRY(request_check_outputs(request, path));
    mw_recipe *recipe;
    TRY(mw_recipe_load(path, &request->call, &recipe, &request->error) == MW_OK);
    tally tally = {.is_checking = request->check};
    bool has_run = run_seeds(request, recipe, &tally);
    mw_recipe_free(recipe);
    TRY(has_run);

    console_clear(&request->call);
    if (request->json) {
        print_json(request, &tally);
    } else if (!request->quiet) {
        print_summary(request, &tally);
    }
    if (tally.failed == 0) return true;
    const mw_error *first = &tally.failures[0].error;
    return fail(request, first->status, "%" PRIu64 " of %s failed, the first being seed %" PRIu64 ": %s",
                tally.failed, amount_of(tally.passed + tally.failed, "seed").text, tally.failures[0].seed,
                first->message);
}
