/* What may be learnt from some of the folds: standardised columns, and those of them that tell most. */
#ifndef SEARCH_LEARN_CUES_H
#define SEARCH_LEARN_CUES_H

#include "search/learn/examples.h"

enum { MOST_PICKS = 8 };

/* One of an example's values, or its distance from `centre`; then less `mean`, over `deviation`. */
typedef struct cue {
    uint32_t source;
    bool is_distance;
    double centre, mean, deviation;
    double *column; /* for each of the lesson's rows */
} cue;

typedef struct lesson {
    size_t row_count;
    bool *is_good;
    cue *cues; /* of the values that vary: first the plain ones, then the distances */
    size_t plain_count, cue_count;
    const cue *picks[MOST_PICKS]; /* each adds most to those before it */
    size_t pick_count;
} lesson;

/* `folds` has a bit for each that is learnt from. Nothing of the others is looked at. */
bool lesson_make(arena *arena, const example_table *table, uint32_t folds, lesson *lesson);

double cue_value(const cue *cue, const example *example);

#endif
