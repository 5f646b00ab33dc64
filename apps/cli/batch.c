/* The commands batch and merge. */
#include "commands.h"
#include "console.h"
#include "median.h"
#include "result.h"
#include "system.h"
#include "words.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_KEPT_FAILURES = 5 };

/* A batch that is cancelled or fails sooner leaves nothing behind, as with any other command. */
static const double SECONDS_WORTH_KEEPING = 10;

typedef struct tally {
    uint64_t passed, failed, recalled;
    struct {
        uint64_t seed;
        char sweep[256];
        mw_error error;
    } failures[MAX_KEPT_FAILURES];
    size_t failure_count;
    median plan, build, check; /* of the seeds that gave a level */
    bool is_checking;
    double seconds;
} tally;

static void count_row(void *user, const mw_batch_row *row) {
    tally *tally = user;
    tally->recalled += row->is_recalled;
    if (row->had_level) {
        median_add(&tally->plan, row->plan_seconds);
        median_add(&tally->build, row->build_seconds);
        if (tally->is_checking) median_add(&tally->check, row->check_seconds);
    }
    if (row->error->status == MW_OK) {
        tally->passed++;
        return;
    }
    tally->failed++;
    if (tally->failure_count == MAX_KEPT_FAILURES) return;
    tally->failures[tally->failure_count].seed = row->seed;
    (void)snprintf(tally->failures[tally->failure_count].sweep, sizeof tally->failures->sweep, "%s", row->sweep);
    tally->failures[tally->failure_count++].error = *row->error;
}

static amount amount_of_rows(const request *request, const tally *tally) {
    return amount_of(tally->passed + tally->failed, request->sweeps.count > 0 ? "run" : "seed");
}

static void print_summary(const request *request, const tally *tally) {
    printf("%s in %s: %" PRIu64 " %s, %" PRIu64 " failed\n", amount_of_rows(request, tally).text,
           amount_of_time(tally->seconds).text, tally->passed, tally->is_checking ? "passed" : "generated",
           tally->failed);
    if (tally->recalled > 0) printf("Resumed after %s of an earlier run\n", amount_of(tally->recalled, "row").text);
    for (size_t i = 0; i < tally->failure_count; i++)
        printf("  seed %" PRIu64 "%s%s: %s\n", tally->failures[i].seed, *tally->failures[i].sweep ? " with " : "",
               tally->failures[i].sweep, tally->failures[i].error.message);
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
    if (tally->recalled > 0) result_count(&result, "resumed", tally->recalled);
    result_open(&result, "failures", '[');
    for (size_t i = 0; i < tally->failure_count; i++) {
        result_open(&result, NULL, '{');
        result_count(&result, "seed", tally->failures[i].seed);
        if (*tally->failures[i].sweep) result_text(&result, "sweep", tally->failures[i].sweep);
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

static mw_batch batch_of(const request *request, tally *tally) {
    mw_batch batch;
    mw_batch_init(&batch);
    batch.paths = request->outputs.items;
    batch.path_count = request->outputs.count;
    batch.compare = request->compare;
    batch.row = count_row;
    batch.user = tally;
    return batch;
}

/* ---- batch ---- */

static bool read_shard(request *request, mw_batch *batch) {
    const char *text = request->shard;
    if (!text ||
        (word_take_number(&text, &batch->shard) && *text++ == '/' && word_take_number(&text, &batch->shard_count) &&
         !*text && batch->shard_count > 0 && batch->shard <= batch->shard_count))
        return true;
    return fail(request, MW_ERROR_USAGE, "--shard takes I/N with I from 1 to N, such as 2/8, not \"%s\"",
                request->shard);
}

static bool is_pattern(const char *path) {
    return strstr(path, "{seed") != NULL;
}

static bool has_pattern(const request *request) {
    for (size_t i = 0; i < request->outputs.count; i++)
        if (is_pattern(request->outputs.items[i])) return true;
    return false;
}

/* Beside the first table or report. If there is none, it lies in the levels' folder, which batches of other seeds
 * may be writing to at the same time. */
static void name_journal(const request *request, const mw_batch *batch, char name[PATH_SIZE]) {
    for (size_t i = 0; i < request->outputs.count; i++) {
        if (is_pattern(request->outputs.items[i])) continue;
        (void)snprintf(name, PATH_SIZE, "%s.resume", request->outputs.items[i]);
        return;
    }
    const char *pattern = request->outputs.items[0];
    size_t folder = strcspn(pattern, "{");
    while (folder > 0 && pattern[folder - 1] != '/') folder--;
    (void)snprintf(name, PATH_SIZE, "%.*sseeds-%" PRIu64 "-%" PRIu64 "-shard-%" PRIu64 ".resume", (int)folder,
                   pattern, batch->first_seed, batch->last_seed, batch->shard);
}

static bool run_seeds(request *request, const mw_recipe *recipe, mw_batch *batch, tally *tally) {
    char journal[PATH_SIZE] = "";
    if (request->outputs.count > 0) name_journal(request, batch, journal);
    mw_batch resumable = *batch;
    resumable.journal = *journal ? journal : NULL;
    bool is_new = system_entry(journal) == ENTRY_NONE;
    system_keep_freed_memory();
    double start = system_seconds();
    mw_status status = mw_batch_run(recipe, &resumable, &request->call, &request->error);
    tally->seconds = system_seconds() - start;
    uint64_t rows = tally->passed + tally->failed;
    /* Another thread may have written a level before the first row was counted. */
    request->has_written = has_pattern(request);
    if (status == MW_OK || rows == 0 || !*journal) return status == MW_OK;

    if (is_new && !request->resume && tally->seconds < SECONDS_WORTH_KEEPING) {
        (void)remove(journal);
    } else {
        console_clear(&request->call);
        fprintf(stderr, "%s keeps %s; the same command goes on from there.\n", journal,
                amount_of(rows, "finished row").text);
    }
    return false;
}

bool run_batch(request *request) {
    const char *path = request->operands.items[0];
    tally tally = {.is_checking = request->check};
    mw_output output = request_output(request);
    mw_batch batch = batch_of(request, &tally);
    batch.first_seed = request->seeds.first, batch.last_seed = request->seeds.last;
    batch.sweeps = request->sweeps.items, batch.sweep_count = request->sweeps.count;
    batch.check = request->check;
    batch.output = &output;
    if (request->no_colliders) request->call.parts &= ~MW_PART_COLLIDERS;
    if (word_ends_with(path, ".csv"))
        return fail(request, MW_ERROR_USAGE,
                    "%s: is a table, not a recipe; \"mapwright merge\" makes a report of tables", path);
    /* A table may lie in the folder that the library makes for the levels, so then it checks them all. */
    TRY(read_shard(request, &batch) && (has_pattern(request) || request_check_outputs(request, path)));
    mw_recipe *recipe;
    TRY(mw_recipe_load(path, &request->call, &recipe, &request->error) == MW_OK);
    bool has_run = run_seeds(request, recipe, &batch, &tally);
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
    return fail(request, first->status, "%" PRIu64 " of %s failed, the first being seed %" PRIu64 "%s%s: %s",
                tally.failed, amount_of_rows(request, &tally).text, tally.failures[0].seed,
                *tally.failures[0].sweep ? " with " : "", tally.failures[0].sweep, first->message);
}

/* ---- merge ---- */

/* Leaves only the tables among the operands. */
static bool take_recipe(request *request, const char **recipe) {
    word_list *operands = &request->operands;
    size_t count = 0;
    for (size_t i = 0; i < operands->count; i++) {
        const char *word = operands->items[i];
        if (word_ends_with(word, ".shard.json")) continue; /* a shell's "part*" brings these along */
        if (word_ends_with(word, ".csv")) {
            operands->items[count++] = word;
        } else if (*recipe) {
            return fail(request, MW_ERROR_USAGE,
                        "neither %s nor %s ends in .csv; merge takes tables and at most one recipe", *recipe, word);
        } else {
            *recipe = word;
        }
    }
    operands->count = count;
    if (count == 0) return fail(request, MW_ERROR_USAGE, "merge needs a table, whose name ends in .csv");
    return *recipe || request->settings.count == 0 ||
           fail(request, MW_ERROR_USAGE, "--set changes a recipe; name that beside the tables");
}

static void print_merged(const request *request, const tally *tally) {
    if (request->json) {
        result result = result_begin();
        result_count(&result, "passed", tally->passed);
        result_count(&result, "failed", tally->failed);
        result_texts(&result, "files", request->outputs.items, request->outputs.count);
        result_end();
    } else if (!request->quiet) {
        printf("Merged %s of %s, of which %" PRIu64 " failed\n", amount_of(tally->recalled, "row").text,
               amount_of(request->operands.count, "table").text, tally->failed);
        request_print_outputs(request);
    }
}

bool run_merge(request *request) {
    const char *path = NULL;
    mw_recipe *recipe = NULL;
    TRY(take_recipe(request, &path) && request_check_outputs(request, path));
    TRY(!path || mw_recipe_load(path, &request->call, &recipe, &request->error) == MW_OK);
    tally tally = {0};
    mw_batch batch = batch_of(request, &tally);
    batch.allow_gaps = request->allow_gaps;
    mw_status status = mw_batch_merge(request->operands.items, request->operands.count, recipe, &batch,
                                      &request->call, &request->error);
    mw_recipe_free(recipe);
    TRY(status == MW_OK);
    console_clear(&request->call);
    print_merged(request, &tally);
    return true;
}
