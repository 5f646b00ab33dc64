#include "search/batch.h"

#include "base/os.h"
#include "base/tasks.h"
#include "base/text.h"

#include <string.h>

/* Seeds run in rounds, so that memory does not grow with their number. Threads wait for each other at the end of a
 * round, so it holds many seeds a thread, unless levels are so large that they would fill the memory. */
enum { MOST_SEEDS_A_THREAD = 32, ROUND_BYTES = 64 << 20 };

typedef struct outcome {
    level *level;
    mw_error error;
    double generate_seconds, check_seconds;
} outcome;

typedef struct run {
    context *context;
    const mw_recipe *recipe;
    const mw_batch *batch;
    uint64_t first_seed; /* of the round */
    outcome *outcomes;
    sink **tables;
} run;

static bool check(context *task, outcome *outcome) {
    double start = os_seconds();
    report *report = report_make(task);
    bool is_sound = report && level_check(outcome->level, report) && report_verdict(report, task);
    report_free(report);
    outcome->check_seconds = os_seconds() - start;
    return is_sound;
}

static double share_done(const run *run) {
    const mw_batch *batch = run->batch;
    return (double)(run->first_seed - batch->first_seed) / ((double)(batch->last_seed - batch->first_seed) + 1);
}

/* Lets the caller cancel in the middle of a large level. */
static bool relay_progress(void *user, const char *stage, double done) {
    (void)stage, (void)done;
    const run *run = user;
    return progress(run->context, "generating", share_done(run));
}

static bool run_seed(context *task, void *user, size_t index, uint32_t worker) {
    run *run = user;
    if (worker == 0) task->call.progress = relay_progress, task->call.user = run;
    outcome *outcome = &run->outcomes[index];
    double start = os_seconds();
    outcome->level = level_generate(task, run->recipe, run->first_seed + index);
    outcome->generate_seconds = os_seconds() - start;
    if (outcome->level && run->batch->check) check(task, outcome);
    if (outcome->level) outcome->level->arena.context = run->context; /* the task's context ends first */
    mw_status status = context_finish(task, &outcome->error);
    if (status != MW_OK && status != MW_ERROR_RULES && status != MW_ERROR_CHECK) return false;
    context_clear(task);
    return true;
}

/* Metric names come from users' file names. */
static void write_field(sink *table, const char *text) {
    bool is_quoted = strpbrk(text, ",\"\r\n") != NULL;
    sink_text(table, is_quoted ? ",\"" : ",");
    for (; *text; text++) sink_write(table, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    sink_text(table, is_quoted ? "\"" : "");
}

static void write_milliseconds(sink *table, double seconds) {
    write_field(table, number_text(floor(seconds * 1e6 + 0.5) / 1000).text);
}

static void write_row(sink *table, const mw_recipe *recipe, const mw_batch_row *row, const outcome *outcome) {
    const mw_level *level = row->level;
    sink_format(table, "%llu,%d,", (unsigned long long)row->seed, row->error->status == MW_OK);
    if (level) sink_format(table, "%016llx", (unsigned long long)level->hash);
    write_milliseconds(table, level ? level->plan_seconds : outcome->generate_seconds);
    write_milliseconds(table, level ? level->build_seconds : 0);
    write_milliseconds(table, row->check_seconds);
    for (size_t i = 0; i < recipe->metric_names.count; i++)
        write_field(table, level ? number_text(level->metrics[i].number).text : "");
    sink_text(table, "\n");
}

static bool open_tables(run *run, output_set *set) {
    TRY(ALLOCATE(&set->arena, run->tables, run->batch->path_count));
    for (size_t i = 0; i < run->batch->path_count; i++) {
        const char *path = run->batch->paths[i];
        if (!path) return fail(run->context, MW_ERROR_USAGE, "a path of the mw_batch is NULL");
        if (!text_ends_loosely(path, ".csv"))
            return fail(run->context, MW_ERROR_USAGE, "%s: a batch writes a table; end the name in .csv", path);
        sink *table = run->tables[i] = output_set_open(set, path);
        TRY(table);
        sink_text(table, "seed,ok,hash,plan_ms,build_ms,check_ms");
        for (size_t k = 0; k < run->recipe->metric_names.count; k++)
            write_field(table, run->recipe->metric_names.items[k]);
        sink_text(table, "\n");
    }
    return true;
}

/* Sets `held` to the bytes that the round's levels took. */
static bool run_round(run *run, size_t count, uint64_t *held) {
    const mw_batch *batch = run->batch;
    uint64_t before = run->context->root->held;
    memset(run->outcomes, 0, count * sizeof *run->outcomes);
    bool is_run = tasks_run(run->context, NULL, count, run_seed, run);
    *held = run->context->root->held - before;
    for (size_t i = 0; i < count; i++) {
        outcome *outcome = &run->outcomes[i];
        mw_batch_row row = {run->first_seed + i, &outcome->error, (mw_level *)outcome->level,
                            outcome->check_seconds};
        for (size_t k = 0; is_run && k < batch->path_count; k++)
            write_row(run->tables[k], run->recipe, &row, outcome);
        if (is_run && batch->row) batch->row(batch->user, &row);
        level_free(outcome->level);
    }
    return run->context->error.status == MW_OK;
}

static bool run_rounds(run *run, arena *arena) {
    const mw_batch *batch = run->batch;
    size_t threads = run->context->call.threads, seeds_a_thread = 1;
    TRY(ALLOCATE(arena, run->outcomes, threads * MOST_SEEDS_A_THREAD));
    for (run->first_seed = batch->first_seed;;) {
        TRY(progress(run->context, "generating", share_done(run)));
        uint64_t others = batch->last_seed - run->first_seed, held;
        size_t count = others < threads * seeds_a_thread ? (size_t)others + 1 : threads * seeds_a_thread;
        double start = os_seconds();
        TRY(run_round(run, count, &held));
        if (count > others) return true;
        run->first_seed += count;
        /* Short rounds also keep progress moving, and cancelling quick. */
        if (threads > 1 && held < threads * (ROUND_BYTES / 2) && os_seconds() - start < 0.25 &&
            seeds_a_thread < MOST_SEEDS_A_THREAD)
            seeds_a_thread *= 2;
    }
}

bool batch_run(context *context, const mw_recipe *recipe, const mw_batch *batch) {
    if (batch->first_seed > batch->last_seed)
        return fail(context, MW_ERROR_USAGE, "the first seed, %llu, is after the last, %llu",
                    (unsigned long long)batch->first_seed, (unsigned long long)batch->last_seed);
    run run = {.context = context, .recipe = recipe, .batch = batch};
    output_set set;
    bool is_run =
        output_set_init(&set, context, batch->output) && open_tables(&run, &set) && run_rounds(&run, &set.arena);
    return output_set_finish(&set) && is_run;
}
