/* The HTML page of a batch. Its text, tables and pictures are written here, and web/batch.js draws the charts. */
#ifndef SEARCH_BATCH_REPORT_H
#define SEARCH_BATCH_REPORT_H

#include "search/batch/gallery.h"

typedef struct report_facts {
    const char *command; /* that makes the report again */
    bool has_gaps;
    bool has_choice;
    size_t compared[2]; /* if it has: the columns that the charts open with, up and across */
} report_facts;

/* `compare` is "A,B", or NULL to leave the choice to the page. */
bool report_choose_columns(report_facts *facts, const batch_summary *summary, const char *compare);

bool report_write_page(sink *page, const batch_summary *summary, const batch_gallery *gallery,
                       const report_facts *facts);

/* The sample, as the JSON that the script reads. NULL on failure. */
const char *report_data(arena *arena, const batch_summary *summary, const report_facts *facts);

#endif
