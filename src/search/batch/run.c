/* A batch: load the variants, take up any journal, make the rows that are left, and write the results. */
#include "search/batch.h"

#include "base/hash.h"
#include "base/text.h"
#include "search/batch/results.h"
#include "search/batch/work.h"
#include "search/page.h"

typedef struct run {
    context *context;
    const mw_batch *batch;
    batch_layout layout;
    batch_patterns patterns;
    batch_work work;
    batch_journal journal;
    batch_results results;
} run;

static bool check_request(context *context, const mw_batch *batch) {
    if (batch->first_seed > batch->last_seed)
        return fail(context, MW_ERROR_USAGE, "the first seed, %llu, is after the last, %llu",
                    (unsigned long long)batch->first_seed, (unsigned long long)batch->last_seed);
    if (batch->shard > batch->shard_count)
        return fail(context, MW_ERROR_USAGE,
                    "there is no shard %llu of %llu; count them from 1 to the second number",
                    (unsigned long long)batch->shard, (unsigned long long)batch->shard_count);
    return results_check_paths(context, batch, true);
}

/* Shards take turns at the seeds. Shard 0 is the last, so that they may be counted from 0 or from 1. */
static void share_out(run *run) {
    const mw_batch *batch = run->batch;
    uint64_t step = batch->shard_count ? batch->shard_count : 1, offset = (batch->shard ? batch->shard : step) - 1;
    uint64_t span = batch->last_seed - batch->first_seed, variants = run->layout.variant_count;
    run->work = (batch_work){&run->layout, &run->patterns, batch, batch->first_seed + offset, step, .row_count = 0};
    if (offset > span) return;
    uint64_t others = (span - offset) / step;
    run->work.row_count = others < UINT64_MAX / variants ? (others + 1) * variants : UINT64_MAX;
}

/* ---- Resuming ---- */

/* Of all that decides the rows and the levels' files. Threads, tables and pages may differ from run to run. */
static bool identify(const run *run, uint64_t *hash) {
    const mw_output *output = &run->patterns.output;
    const uint64_t numbers[] = {run->work.first_seed,   run->work.seed_step,      run->work.row_count,
                                run->batch->check != 0, run->context->call.parts, output->view,
                                output->picture_size,   output->overlays,         output->instancing};
    *hash = hash_bytes(0, numbers, sizeof numbers);
    /* Only if there is one, so that the journals of releases without engines still resume. */
    if (output->engine != MW_ENGINE_ANY) *hash = hash_integer(*hash, output->engine);
    for (size_t i = 0; i < run->patterns.paths.count; i++) *hash = hash_text(*hash, run->patterns.paths.items[i]);
    for (uint32_t i = 0; i < run->layout.variant_count; i++) {
        *hash = hash_text(*hash, run->layout.variants[i].label);
        TRY(layout_hash_recipe(run->context, run->layout.variants[i].recipe, hash));
    }
    return true;
}

/* With a journal the results are opened last, so that a killed process leaves no half of one behind. This finds
 * before the work what would stop them then. */
static bool try_results(run *run) {
    context *context = run->context;
    bool can_open = results_open(&run->results, context, &run->layout, run->batch);
    context_record(context, MW_ERROR_CANCELLED, "only a trial");
    results_close(&run->results);
    if (can_open) context_clear(context);
    return can_open;
}

static bool recall_row(void *user, const batch_row *row) {
    run *run = user;
    layout_announce_row(&run->layout, run->batch, row, NULL, true);
    return progress(run->context, "generating", (double)run->journal.row_count / (double)run->work.row_count);
}

static bool keep_row(void *journal, const batch_row *row) {
    return journal_add(journal, row);
}

static bool fill_journal(run *run) {
    uint64_t identity;
    TRY(try_results(run) && identify(run, &identity) &&
        journal_open(&run->journal, &run->layout, run->batch->journal, identity) &&
        journal_replay(&run->journal, recall_row, run));
    run->work.first_row = run->journal.row_count;
    run->work.take = keep_row, run->work.user = &run->journal;
    return work_run(run->context, &run->work);
}

/* ---- Results ---- */

static bool fill_results(run *run) {
    if (!run->batch->journal) {
        run->work.take = results_add, run->work.user = &run->results;
        return work_run(run->context, &run->work);
    }
    TRY(journal_replay(&run->journal, results_add, &run->results));
    return run->journal.row_count == run->work.row_count ||
           fail(run->context, MW_ERROR_IO,
                "%s: was damaged while the batch ran; run it again to make the lost rows", run->batch->journal);
}

static const char *flags_of(const run *run) {
    const mw_batch *batch = run->batch;
    arena *arena = run->layout.arena;
    const char *flags = "";
    for (size_t i = 0; flags && i < batch->sweep_count; i++) {
        const char *word = page_shell_word(arena, batch->sweeps[i]);
        flags = word ? text_format(arena, "%s --sweep %s", flags, word) : NULL;
    }
    return flags && batch->check ? text_format(arena, "%s --check", flags) : flags;
}

static const char *command_of(const run *run, const char *flags) {
    const mw_batch *batch = run->batch;
    arena *arena = run->layout.arena;
    const char *command = layout_command(arena, &run->layout, "batch", NULL);
    if (command && batch->shard_count > 0)
        command = text_format(arena, "%s --shard %llu/%llu", command, (unsigned long long)batch->shard,
                              (unsigned long long)batch->shard_count);
    return command ? text_format(arena, "%s%s --seeds %llu..%llu", command, flags,
                                 (unsigned long long)batch->first_seed, (unsigned long long)batch->last_seed)
                   : NULL;
}

static bool finish_results(run *run) {
    const mw_batch *batch = run->batch;
    const batch_layout *layout = &run->layout;
    const char *flags = flags_of(run);
    run->results.facts.command = flags ? command_of(run, flags) : NULL;
    TRY(run->results.facts.command);
    if (batch->shard_count == 0) return results_finish(&run->results, NULL);
    batch_notes notes = {layout->path,
                         .flags = flags,
                         .first_seed = batch->first_seed,
                         .last_seed = batch->last_seed,
                         .shard = batch->shard,
                         .shard_count = batch->shard_count};
    for (size_t i = 0; i < layout->setting_count; i++)
        TRY(LIST_PUSH(layout->arena, notes.settings, layout->settings[i]));
    return layout_hash_recipe(run->context, layout->recipe, &notes.recipe_hash) &&
           results_finish(&run->results, &notes);
}

static bool run_stages(run *run, level_writer *write_level) {
    const mw_batch *batch = run->batch;
    TRY(layout_from_sweeps(&run->layout, batch->sweeps, batch->sweep_count) &&
        patterns_prepare(&run->patterns, &run->layout, batch, write_level));
    share_out(run);
    if (batch->journal) TRY(fill_journal(run));
    if (results_open(&run->results, run->context, &run->layout, batch) && fill_results(run)) finish_results(run);
    return results_close(&run->results);
}

bool batch_run(context *context, const mw_recipe *recipe, const mw_batch *batch, level_writer *write_level) {
    TRY(check_request(context, batch));
    arena arena = arena_make(context);
    run *run;
    TRY(ALLOCATE(&arena, run, 1));
    run->context = context, run->batch = batch;
    run->layout = (batch_layout){
        &arena, recipe, recipe->path, context->call.settings, context->call.setting_count, .variant_count = 0};
    bool is_done = run_stages(run, write_level);
    journal_close(&run->journal, is_done);
    layout_release(&run->layout);
    arena_free(&arena);
    return is_done;
}
