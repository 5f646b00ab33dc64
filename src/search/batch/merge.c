/* Joins the tables of several batches, each in the order of its seeds, by always taking the lowest next row. A
 * table is open only while its seeds are being taken, so there may be more than a process can hold open. */
#include "search/batch.h"

#include "base/text.h"
#include "search/batch/results.h"
#include "search/batch/table.h"
#include "search/page.h"

#include <stdlib.h>
#include <string.h>

typedef struct source {
    const char *path;
    table_reader reader;
    batch_notes *notes; /* NULL if it has none */
    uint64_t first_seed;
} source;

typedef struct merge {
    context *context;
    const mw_batch *batch;
    batch_layout layout;
    batch_results results;
    mw_recipe *noted_recipe;
    source *sources;
    size_t source_count;
    source **queue; /* by their first seeds: those that are finished, then the open ones, then those that wait */
    size_t finished_count, begun_count;
    const source *noted; /* the first that has notes */
    uint64_t row_count, merged_count;
    uint64_t first_seed, last_seed;      /* that the rows or the notes tell of */
    uint64_t seed;                       /* of the latest row */
    const source *givers[MOST_VARIANTS]; /* of that seed's rows */
} merge;

/* ---- Getting to know the tables ---- */

static bool check_rows(merge *merge, source *source, uint64_t *rows_hash) {
    table_reader *reader = &source->reader;
    source->first_seed = UINT64_MAX;
    for (uint64_t before = 0;; before = reader->row.seed) {
        TRY(table_next(reader) &&
            progress(merge->context, "reading", (double)(source - merge->sources) / (double)merge->source_count));
        if (!reader->has_row) return true;
        if (reader->row.seed < before)
            return fail(merge->context, MW_ERROR_INPUT,
                        "%s:%llu: seed %llu follows seed %llu; sort the rows by seed", source->path,
                        (unsigned long long)reader->line, (unsigned long long)reader->row.seed,
                        (unsigned long long)before);
        *rows_hash = table_hash_row(*rows_hash, &reader->row);
        merge->row_count++;
        if (reader->row.seed < source->first_seed) source->first_seed = reader->row.seed;
        if (reader->row.seed < merge->first_seed) merge->first_seed = reader->row.seed;
        if (reader->row.seed > merge->last_seed) merge->last_seed = reader->row.seed;
    }
}

static bool take_notes(merge *merge, source *source, uint64_t rows_hash) {
    TRY(notes_read(merge->layout.arena, source->path, &source->notes));
    if (source->notes && source->notes->rows_hash != rows_hash) {
        warn(merge->context, "%s: has changed since its .shard.json was written, so that is not used",
             source->path);
        source->notes = NULL;
    }
    const batch_notes *notes = source->notes;
    if (!notes) return true;
    if (!merge->noted) merge->noted = source;
    if (notes->recipe_hash != merge->noted->notes->recipe_hash)
        return fail(
            merge->context, MW_ERROR_INPUT,
            "%s: was made with another recipe, assets, settings or release than %s; run every shard with the same",
            source->path, merge->noted->path);
    if (notes->first_seed < merge->first_seed) merge->first_seed = notes->first_seed;
    if (notes->last_seed > merge->last_seed) merge->last_seed = notes->last_seed;
    return true;
}

/* A first pass finds every variant, and any fault in a table, before a row is handed on. */
static bool survey(merge *merge) {
    merge->first_seed = UINT64_MAX;
    for (size_t i = 0; i < merge->source_count; i++) {
        source *source = &merge->sources[i];
        uint64_t rows_hash = 0;
        TRY(table_open(&source->reader, &merge->layout, source->path, i ? merge->sources[0].path : NULL) &&
            check_rows(merge, source, &rows_hash) && take_notes(merge, source, rows_hash));
        table_close(&source->reader);
    }
    return merge->row_count > 0 || fail(merge->context, MW_ERROR_INPUT, "%s: has no rows%s", merge->sources[0].path,
                                        merge->source_count > 1 ? ", and nor has any other table" : "");
}

/* The report can do without the recipe, at the cost of its pictures. */
static bool load_noted_recipe(merge *merge) {
    const batch_notes *notes = merge->noted->notes;
    batch_layout *layout = &merge->layout;
    context *context = merge->context;
    mw_call call = context->call;
    bytes text;
    layout->path = notes->recipe;
    context->call.settings = layout->settings = notes->settings.items;
    context->call.setting_count = layout->setting_count = notes->settings.count;
    if (merge->results.pages.count > 0 && input_read(layout->arena, notes->recipe, &text))
        layout->recipe = merge->noted_recipe = recipe_parse(context, notes->recipe, text);
    context->call = call;
    if (context->error.status != MW_ERROR_IO && context->error.status != MW_ERROR_INPUT)
        return context->error.status == MW_OK;
    warn(context, "the report has no pictures; name the recipe beside the tables to get them. %s",
         context->error.message);
    context_clear(context);
    return true;
}

/* ---- Joining them ---- */

static bool refuse_gap(merge *merge, uint64_t seed, const char *label) {
    merge->results.facts.has_gaps = true;
    if (merge->batch->allow_gaps) return true;
    const batch_notes *notes = merge->noted ? merge->noted->notes : NULL;
    char shard[80] = "";
    if (notes && seed >= notes->first_seed && seed <= notes->last_seed)
        text_append(shard, sizeof shard, ", which belongs to shard %llu/%llu",
                    (unsigned long long)((seed - notes->first_seed) % notes->shard_count) + 1,
                    (unsigned long long)notes->shard_count);
    return fail(merge->context, MW_ERROR_INPUT,
                "no table has seed %llu%s%s%s; add the table that has it, or pass --allow-gaps",
                (unsigned long long)seed, *label ? " with " : "", label, shard);
}

static bool leave_seed(merge *merge) {
    for (uint32_t i = 0; i < merge->layout.variant_count; i++) {
        if (!merge->givers[i]) TRY(refuse_gap(merge, merge->seed, merge->layout.variants[i].label));
        merge->givers[i] = NULL;
    }
    return true;
}

static bool place_row(merge *merge, const source *source) {
    const batch_row *row = &source->reader.row;
    bool is_first = merge->merged_count == 0;
    if (is_first || row->seed != merge->seed) {
        uint64_t expected = is_first ? merge->first_seed : merge->seed + 1;
        TRY((is_first || leave_seed(merge)) && (row->seed == expected || refuse_gap(merge, expected, "")));
        merge->seed = row->seed;
    }
    if (merge->givers[row->variant])
        return fail(
            merge->context, MW_ERROR_INPUT,
            "%s:%llu: seed %llu is already in %s; give each shard once, and tables whose seeds do not overlap",
            source->path, (unsigned long long)source->reader.line, (unsigned long long)row->seed,
            merge->givers[row->variant]->path);
    merge->givers[row->variant] = source;
    return true;
}

static int compare_first_seeds(const void *left, const void *right) {
    const source *a = *(source *const *)left, *b = *(source *const *)right;
    if (a->first_seed != b->first_seed) return a->first_seed < b->first_seed ? -1 : 1;
    return (a > b) - (a < b);
}

/* Of rows with one seed, that of the table which was named first. */
static bool comes_before(const source *a, const source *b) {
    return a->reader.row.seed != b->reader.row.seed ? a->reader.row.seed < b->reader.row.seed : a < b;
}

/* Closes the tables that have no more rows. NULL if no open one has any. */
static source *lowest_open_source(merge *merge) {
    source *lowest = NULL;
    for (size_t i = merge->finished_count; i < merge->begun_count; i++) {
        source *other = merge->queue[i];
        if (!other->reader.has_row) {
            table_close(&other->reader);
            merge->queue[i] = merge->queue[merge->finished_count];
            merge->queue[merge->finished_count++] = other;
        } else if (!lowest || comes_before(other, lowest)) {
            lowest = other;
        }
    }
    return lowest;
}

/* NULL at the end, and on failure. */
static source *lowest_source(merge *merge) {
    source *lowest = lowest_open_source(merge);
    while (merge->begun_count < merge->source_count) {
        source *next = merge->queue[merge->begun_count];
        if (lowest && lowest->reader.row.seed < next->first_seed) break;
        if (!table_open(&next->reader, &merge->layout, next->path, merge->sources[0].path) ||
            !table_next(&next->reader))
            return NULL;
        merge->begun_count++;
        lowest = lowest_open_source(merge);
    }
    return lowest;
}

static bool join(merge *merge) {
    TRY(ALLOCATE(merge->layout.arena, merge->queue, merge->source_count));
    for (source *source = merge->sources; source < merge->sources + merge->source_count; source++) {
        merge->queue[source - merge->sources] = source;
        for (size_t i = 0; source->notes && i < source->notes->causes.count; i++)
            causes_add_group(&merge->results.summary.causes, source->notes->causes.items[i]);
    }
    qsort(merge->queue, merge->source_count, sizeof(source *), compare_first_seeds);
    for (source *source; (source = lowest_source(merge)); merge->merged_count++) {
        batch_row *row = &source->reader.row;
        if (row->status != MW_OK && !source->notes)
            row->message = row->has_level ? "the check failed; the table does not say why"
                                          : "the rules could not be met; the table does not say why";
        TRY(place_row(merge, source) && results_add(&merge->results, row));
        layout_announce_row(&merge->layout, merge->batch, row, NULL, true);
        TRY(progress(merge->context, "merging", (double)merge->merged_count / (double)merge->row_count) &&
            table_next(&source->reader));
    }
    TRY(merge->context->error.status == MW_OK);
    return leave_seed(merge) && (merge->seed == merge->last_seed || refuse_gap(merge, merge->seed + 1, ""));
}

/* ---- Results ---- */

static bool are_parts_of_one_batch(const merge *merge) {
    for (const source *source = merge->sources; source < merge->sources + merge->source_count; source++)
        TRY(source->notes && source->notes->flags && strcmp(source->notes->flags, merge->noted->notes->flags) == 0);
    return !merge->results.facts.has_gaps;
}

/* That makes the report again; for the parts of one batch, without their tables. NULL on failure. */
static const char *command_of(const merge *merge) {
    arena *arena = merge->layout.arena;
    if (are_parts_of_one_batch(merge)) {
        const batch_notes *notes = merge->noted->notes;
        const char *command = page_command(arena, "batch", merge->layout.path ? merge->layout.path : notes->recipe,
                                           notes->settings.items, notes->settings.count);
        return command ? text_format(arena, "%s%s --seeds %llu..%llu", command, notes->flags,
                                     (unsigned long long)merge->first_seed, (unsigned long long)merge->last_seed)
                       : NULL;
    }
    sink *command = sink_in_memory(arena);
    if (!command) return NULL;
    sink_text(command, "mapwright merge");
    for (size_t i = 0; i < merge->source_count; i++) {
        const char *word = page_shell_word(arena, merge->sources[i].path);
        if (!word) return NULL;
        sink_format(command, " %s", word);
    }
    bytes text;
    return sink_contents(command, &text) ? (const char *)text.data : NULL;
}

static bool write_results(merge *merge) {
    output_set *set = &merge->results.set;
    for (size_t i = 0; i < merge->source_count; i++)
        if (!set->options.write && output_set_has(set, merge->sources[i].path))
            return fail(merge->context, MW_ERROR_USAGE,
                        "%s: is being merged, and would be lost; give the output another name",
                        merge->sources[i].path);
    if (!merge->layout.recipe && merge->noted) TRY(load_noted_recipe(merge));
    TRY(join(merge));
    merge->results.facts.command = command_of(merge);
    return merge->results.facts.command && results_finish(&merge->results, NULL);
}

static bool run_stages(merge *merge, const char *const *tables, size_t table_count) {
    TRY(ALLOCATE(merge->layout.arena, merge->sources, table_count));
    merge->source_count = table_count;
    for (size_t i = 0; i < table_count; i++) {
        if (!tables[i]) return fail(merge->context, MW_ERROR_USAGE, "a table to merge is NULL");
        merge->sources[i].path = tables[i];
    }
    TRY(survey(merge));
    if (results_open(&merge->results, merge->context, &merge->layout, merge->batch)) write_results(merge);
    return results_close(&merge->results);
}

bool batch_merge(context *context, const char *const *tables, size_t table_count, const mw_recipe *recipe,
                 const mw_batch *batch) {
    if (table_count == 0) return fail(context, MW_ERROR_USAGE, "there is no table to merge; name a batch's .csv");
    TRY(results_check_paths(context, batch, false));
    arena arena = arena_make(context);
    merge *merge;
    TRY(ALLOCATE(&arena, merge, 1));
    merge->context = context, merge->batch = batch;
    merge->layout.arena = &arena;
    if (recipe)
        merge->layout = (batch_layout){
            &arena, recipe, recipe->path, context->call.settings, context->call.setting_count, .variant_count = 0};
    bool is_done = run_stages(merge, tables, table_count);
    for (size_t i = 0; i < merge->source_count; i++) table_close(&merge->sources[i].reader);
    layout_release(&merge->layout);
    recipe_release(merge->noted_recipe);
    arena_free(&arena);
    return is_done;
}
