/* The tables and pages of a batch. They take rows one at a time, and are put in place together or not at all. */
#ifndef SEARCH_BATCH_RESULTS_H
#define SEARCH_BATCH_RESULTS_H

#include "search/batch/notes.h"
#include "search/batch/report.h"

typedef struct batch_results {
    output_set set;
    batch_layout *layout;
    const mw_batch *batch;
    LIST(sink *) tables, pages;
    bool is_summarised;
    batch_summary summary;
    uint64_t rows_hash;
    report_facts facts;
} batch_results;

/* Refuses a path that is neither a table, a page nor, if those are allowed, a pattern. */
bool results_check_paths(context *context, const mw_batch *batch, bool allows_patterns);

/* Whatever this returns, end with results_close. */
bool results_open(batch_results *results, context *context, batch_layout *layout, const mw_batch *batch);

/* A row_function. */
bool results_add(void *results, const batch_row *row);

/* Writes the pages, and a shard's notes if `notes` is not NULL. */
bool results_finish(batch_results *results, batch_notes *notes);

/* Puts the files in place unless the context has an error. */
bool results_close(batch_results *results);

#endif
