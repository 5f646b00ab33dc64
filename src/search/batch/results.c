#include "search/batch/results.h"

#include "base/text.h"
#include "search/batch/patterns.h"
#include "search/batch/table.h"
#include "search/page.h"

static bool is_page(const char *path) {
    return !batch_path_is_pattern(path) && (text_ends_loosely(path, ".html") || text_ends_loosely(path, ".htm"));
}

static bool is_table(const char *path) {
    return !batch_path_is_pattern(path) && text_ends_loosely(path, ".csv");
}

bool results_check_paths(context *context, const mw_batch *batch, bool allows_patterns) {
    for (size_t i = 0; i < batch->path_count; i++) {
        const char *path = batch->paths[i];
        if (is_page(path) || is_table(path) || (allows_patterns && batch_path_is_pattern(path))) continue;
        return fail(context, MW_ERROR_USAGE, "%s: end the name in .csv for a table or in .html for a report%s",
                    path, allows_patterns ? ", or put {seed} in it to write each level" : "");
    }
    return true;
}

bool results_open(batch_results *results, context *context, batch_layout *layout, const mw_batch *batch) {
    *results = (batch_results){.layout = layout, .batch = batch};
    output_set *set = &results->set;
    TRY(output_set_init(set, context, batch->output));
    for (size_t i = 0; i < batch->path_count; i++) {
        if (batch_path_is_pattern(batch->paths[i])) continue;
        sink *file = output_set_open(set, batch->paths[i]);
        TRY(file);
        if (is_page(batch->paths[i])) {
            TRY(LIST_PUSH(&set->arena, results->pages, file));
        } else {
            TRY(LIST_PUSH(&set->arena, results->tables, file));
            table_write_header(file, layout);
        }
    }
    results->is_summarised = results->pages.count > 0 || batch->shard_count > 0;
    return (!layout->recipe || batch_spare_recipe(set, layout->recipe)) &&
           summary_init(&results->summary, layout) &&
           report_choose_columns(&results->facts, &results->summary, batch->compare);
}

bool results_add(void *user, const batch_row *row) {
    batch_results *results = user;
    for (size_t i = 0; i < results->tables.count; i++)
        table_write_row(results->tables.items[i], results->layout, row);
    results->rows_hash = table_hash_row(results->rows_hash, row);
    return (!results->is_summarised || summary_add(&results->summary, row)) &&
           results->set.arena.context->error.status == MW_OK;
}

/* So that it makes this page again, and not only the rows. */
static bool complete_command(batch_results *results) {
    arena *arena = &results->set.arena;
    report_facts *facts = &results->facts;
    const char *compare = results->batch->compare ? page_shell_word(arena, results->batch->compare) : "";
    TRY(compare);
    facts->command = text_format(arena, "%s%s%s%s -o report.html", facts->command,
                                 facts->has_gaps ? " --allow-gaps" : "", *compare ? " --compare " : "", compare);
    return facts->command != NULL;
}

bool results_finish(batch_results *results, batch_notes *notes) {
    summary_finish(&results->summary);
    if (notes) notes->rows_hash = results->rows_hash, notes->causes = results->summary.causes;
    for (size_t i = 0; notes && i < results->batch->path_count; i++)
        if (is_table(results->batch->paths[i])) TRY(notes_write(&results->set, results->batch->paths[i], notes));
    if (results->pages.count == 0) return true;
    batch_gallery gallery;
    TRY(complete_command(results));
    TRY(gallery_make(&gallery, results->layout, &results->summary));
    for (size_t i = 0; i < results->pages.count; i++)
        TRY(report_write_page(results->pages.items[i], &results->summary, &gallery, &results->facts));
    return true;
}

bool results_close(batch_results *results) {
    return output_set_finish(&results->set);
}
