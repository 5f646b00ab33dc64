/* Chooses a model, trains it, and measures both by nested cross-validation. */
#ifndef SEARCH_LEARN_TRAINING_H
#define SEARCH_LEARN_TRAINING_H

#include "search/learn/cues.h"

typedef struct trained {
    const cue **cues;
    double *weights; /* for each cue, and then the bias */
    size_t cue_count;
} trained;

/* `right` counts the bad and the good examples that were judged rightly when their fold was held out. */
bool training_run(arena *arena, const example_table *table, trained *model, size_t right[2]);

#endif
