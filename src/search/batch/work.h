/* Makes the rows of a batch across threads, and hands them over in order on the calling one. */
#ifndef SEARCH_BATCH_WORK_H
#define SEARCH_BATCH_WORK_H

#include "search/batch/journal.h"
#include "search/batch/patterns.h"

/* Row N is of variant N % variants, and of seed first_seed + seed_step * (N / variants). */
typedef struct batch_work {
    const batch_layout *layout;
    const batch_patterns *patterns;
    const mw_batch *batch;
    uint64_t first_seed, seed_step;
    uint64_t first_row, row_count; /* the rows before the first are already made */
    row_function *take;
    void *user;
} batch_work;

bool work_run(context *context, const batch_work *work);

#endif
