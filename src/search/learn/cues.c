#include "search/learn/cues.h"

#include <stdlib.h>

/* A distance is the less likely taste, so it has to tell clearly more than a plain value. */
#define DISTANCE_HANDICAP 0.9

double cue_value(const cue *cue, const example *example) {
    double away = example->values[cue->source] - cue->centre;
    return ((cue->is_distance ? fabs(away) : away) - cue->mean) / cue->deviation;
}

static double dot(const double *a, const double *b, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += a[i] * b[i];
    return sum;
}

static bool add_cue(arena *arena, const example *const *rows, cue cue, lesson *lesson) {
    size_t count = lesson->row_count;
    double good = 0, centre = 0, mean = 0, squares = 0;
    for (size_t i = 0; i < count; i++)
        if (rows[i]->is_good) good++, centre += rows[i]->values[cue.source];
    cue.centre = centre / good, cue.deviation = 1;
    for (size_t i = 0; i < count; i++) mean += cue_value(&cue, rows[i]);
    cue.mean = mean / (double)count;
    for (size_t i = 0; i < count; i++) squares += cue_value(&cue, rows[i]) * cue_value(&cue, rows[i]);
    cue.deviation = sqrt(squares / (double)count);
    if (cue.deviation <= 1e-6 * fabs(cue.centre) + 1e-12) return true; /* it varies only by rounding */
    TRY(ALLOCATE_RAW(arena, cue.column, count));
    for (size_t i = 0; i < count; i++) cue.column[i] = cue_value(&cue, rows[i]);
    lesson->cues[lesson->cue_count++] = cue;
    return true;
}

typedef struct ranked {
    double value;
    bool is_good;
} ranked;

static int by_value(const void *first, const void *second) {
    const ranked *a = first, *b = second;
    return a->value != b->value ? (a->value > b->value) - (a->value < b->value) : a->is_good - b->is_good;
}

/* From 0, if a good level is as often above a bad one as below it, to 1 if a threshold parts them. */
static double separation(const lesson *lesson, const cue *cue, ranked *order) {
    size_t count = lesson->row_count;
    for (size_t i = 0; i < count; i++) order[i] = (ranked){cue->column[i], lesson->is_good[i]};
    qsort(order, count, sizeof *order, by_value);
    double below[2] = {0}, lead = 0;
    for (size_t first = 0, next = 0; first < count; first = next) {
        double tied[2] = {0};
        while (next < count && order[next].value == order[first].value) tied[order[next++].is_good]++;
        lead += tied[1] * below[0] - tied[0] * below[1];
        below[0] += tied[0], below[1] += tied[1];
    }
    return fabs(lead) / (below[0] * below[1]);
}

/* Takes out of `values` what `direction` explains. */
static void remove_direction(double *values, const double *direction, size_t count) {
    double share = dot(values, direction, count) / dot(direction, direction, count);
    for (size_t i = 0; i < count; i++) values[i] -= share * direction[i];
}

/* Forward selection by least squares. The first goes by rank instead, which a skewed value does not mislead. */
static bool pick(arena *arena, lesson *lesson) {
    size_t count = lesson->row_count;
    double *labels, **rests;
    ranked *order;
    TRY(ALLOCATE(arena, labels, count) && ALLOCATE(arena, order, count) &&
        ALLOCATE(arena, rests, lesson->cue_count));
    for (size_t i = 0; i < count; i++) labels[i] = lesson->is_good[i];
    for (size_t k = 0; k < lesson->cue_count; k++)
        TRY((rests[k] = arena_copy(arena, lesson->cues[k].column, count, sizeof(double))) != NULL);

    while (lesson->pick_count < MOST_PICKS) {
        size_t best = SIZE_MAX;
        double most = -1;
        for (size_t k = 0; k < lesson->cue_count; k++) {
            double left = dot(rests[k], rests[k], count);
            if (left < 1e-3 * (double)count) continue; /* it is picked, or the picks imply it */
            double fit = fabs(dot(rests[k], labels, count)) / sqrt(left);
            double merit = lesson->pick_count > 0
                               ? fit
                               : separation(lesson, &lesson->cues[k], order) + 1e-6 * fit / sqrt((double)count);
            if (lesson->cues[k].is_distance) merit *= DISTANCE_HANDICAP;
            if (merit > most) most = merit, best = k;
        }
        if (best == SIZE_MAX) break;
        lesson->picks[lesson->pick_count++] = &lesson->cues[best];
        for (size_t k = 0; k < lesson->cue_count; k++)
            if (k != best) remove_direction(rests[k], rests[best], count);
        for (size_t i = 0; i < count; i++) rests[best][i] = 0;
    }
    return true;
}

bool lesson_make(arena *arena, const example_table *table, uint32_t folds, lesson *lesson) {
    const example **rows;
    *lesson = (struct lesson){0};
    TRY(ALLOCATE(arena, rows, table->count) && ALLOCATE(arena, lesson->is_good, table->count) &&
        ALLOCATE(arena, lesson->cues, 2 * table->width));
    for (const example *example = table->examples; example < table->examples + table->count; example++) {
        if (!(folds >> example->fold & 1)) continue;
        lesson->is_good[lesson->row_count] = example->is_good;
        rows[lesson->row_count++] = example;
    }
    for (uint32_t source = 0; source < table->width; source++)
        TRY(add_cue(arena, rows, (cue){.source = source}, lesson));
    lesson->plain_count = lesson->cue_count;
    for (size_t k = 0; k < lesson->plain_count; k++)
        TRY(add_cue(arena, rows, (cue){.source = lesson->cues[k].source, .is_distance = true}, lesson));
    return pick(arena, lesson);
}
