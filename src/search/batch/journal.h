/* The rows of an unfinished batch, in a file that outlives a killed process. Each has a checksum, so one that was
 * half written is seen and made again. The file is in the machine's own byte order, and is no format to rely on. */
#ifndef SEARCH_BATCH_JOURNAL_H
#define SEARCH_BATCH_JOURNAL_H

#include "search/batch/layout.h"

#include <stdio.h>

/* Starts as zeros. */
typedef struct batch_journal {
    context *context;
    const char *path;
    FILE *file;
    uint64_t identity, row_count;
    size_t metric_count;
    double *metrics;
    bool is_ours; /* it is known to hold nothing else */
} batch_journal;

typedef bool row_function(void *user, const batch_row *row);

/* Creates the file, or takes up that of a batch with the same identity and refuses any other. Whatever this
 * returns, end with journal_close. */
bool journal_open(batch_journal *journal, const batch_layout *layout, const char *path, uint64_t identity);

/* Hands on each whole row from the first, counts them, and drops whatever follows. Call it before adding any. */
bool journal_replay(batch_journal *journal, row_function *take, void *user);

bool journal_add(batch_journal *journal, const batch_row *row);

/* Removes the file if the batch is done, or has no rows to lose. */
void journal_close(batch_journal *journal, bool is_done);

#endif
