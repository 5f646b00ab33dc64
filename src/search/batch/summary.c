#include "search/batch/summary.h"

#include "base/hash.h"

#include <stdlib.h>

bool summary_init(batch_summary *summary, const batch_layout *layout) {
    static const char *const times[COLUMN_METRICS] = {"plan_ms", "build_ms", "check_ms", "total_ms"};
    *summary = (batch_summary){.layout = layout, .column_count = COLUMN_METRICS + layout->metrics.count};
    TRY(ALLOCATE(layout->arena, summary->columns, summary->column_count) &&
        ALLOCATE(layout->arena, summary->values, summary->column_count));
    for (size_t i = 0; i < summary->column_count; i++)
        summary->columns[i].name = i < COLUMN_METRICS ? times[i] : layout->metrics.items[i - COLUMN_METRICS];
    return true;
}

/* Welford's method, which stays exact where sums of squares would cancel. */
static void add_to_column(column_summary *column, batch_pick pick) {
    if (column->count == 0 || pick.value < column->lowest.value) column->lowest = pick;
    if (column->count == 0 || pick.value > column->highest.value) column->highest = pick;
    double difference = pick.value - column->mean;
    column->mean += difference / (double)++column->count;
    column->squares += difference * (pick.value - column->mean);
}

static void add_to_slowest(batch_summary *summary, batch_pick pick) {
    size_t place = summary->slowest_count;
    if (place < SLOWEST_COUNT) summary->slowest_count++;
    for (; place > 0 && summary->slowest[place - 1].value < pick.value; place--)
        if (place < SLOWEST_COUNT) summary->slowest[place] = summary->slowest[place - 1];
    if (place < SLOWEST_COUNT) summary->slowest[place] = pick;
}

static bool ranks_after(const sampled_row *a, const sampled_row *b) {
    return a->rank != b->rank ? a->rank > b->rank : a->variant > b->variant;
}

/* The heap has its last-ranked row on top. A row that enters keeps the array of values that it came with, and the
 * summary takes another. */
static bool add_to_sample(batch_summary *summary, sampled_row row) {
    arena *arena = summary->layout->arena;
    size_t place = summary->sample.count;
    if (place < SAMPLE_SIZE) {
        TRY(LIST_PUSH(arena, summary->sample, row) && ALLOCATE(arena, summary->values, summary->column_count));
        sampled_row *heap = summary->sample.items;
        for (; place > 0 && ranks_after(&row, &heap[(place - 1) / 2]); place = (place - 1) / 2)
            heap[place] = heap[(place - 1) / 2];
        heap[place] = row;
        return true;
    }
    sampled_row *heap = summary->sample.items;
    if (!ranks_after(&heap[0], &row)) return true;
    summary->values = heap[0].values;
    place = 0;
    for (size_t child = 1; child < SAMPLE_SIZE; place = child, child = 2 * place + 1) {
        if (child + 1 < SAMPLE_SIZE && ranks_after(&heap[child + 1], &heap[child])) child++;
        if (!ranks_after(&heap[child], &row)) break;
        heap[place] = heap[child];
    }
    heap[place] = row;
    return true;
}

static void count_row(variant_summary *counts, const batch_row *row) {
    counts->rows++;
    counts->failures += row->status != MW_OK;
    counts->levels += row->has_level;
}

bool summary_add(batch_summary *summary, const batch_row *row) {
    if (summary->all.rows == 0) summary->first_seed = row->seed;
    summary->last_seed = row->seed;
    count_row(&summary->all, row);
    count_row(&summary->variants[row->variant], row);
    if (row->status != MW_OK && row->message) TRY(causes_add_row(&summary->causes, summary->layout, row));
    if (!row->has_level) return true;

    double *values = summary->values, total = 0;
    for (size_t i = 0; i < TIME_COUNT; i++) total += values[i] = row->milliseconds[i];
    values[COLUMN_TOTAL] = total;
    for (size_t i = COLUMN_METRICS; i < summary->column_count; i++)
        values[i] = isfinite(row->metrics[i - COLUMN_METRICS]) ? row->metrics[i - COLUMN_METRICS] : NAN;
    for (size_t i = 0; i < summary->column_count; i++)
        if (!isnan(values[i]))
            add_to_column(&summary->columns[i], (batch_pick){row->seed, row->hash, row->variant, values[i]});
    add_to_slowest(summary, (batch_pick){row->seed, row->hash, row->variant, total});
    return add_to_sample(summary,
                         (sampled_row){row->seed, row->hash, hash_integer(0, row->seed), row->variant, values});
}

static int compare_rows(const void *left, const void *right) {
    const sampled_row *a = left, *b = right;
    if (a->seed != b->seed) return a->seed < b->seed ? -1 : 1;
    return (a->variant > b->variant) - (a->variant < b->variant);
}

void summary_finish(batch_summary *summary) {
    if (summary->sample.count > 0)
        qsort(summary->sample.items, summary->sample.count, sizeof *summary->sample.items, compare_rows);
    causes_sort(&summary->causes);
}

double summary_deviation(const column_summary *column) {
    return column->count > 1 ? sqrt(column->squares / (double)(column->count - 1)) : 0;
}

static int compare_numbers(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

size_t summary_sorted_values(const batch_summary *summary, size_t column, int32_t variant, double *values) {
    size_t count = 0;
    for (size_t i = 0; i < summary->sample.count; i++) {
        const sampled_row *row = &summary->sample.items[i];
        if (!isnan(row->values[column]) && (variant < 0 || row->variant == (uint32_t)variant))
            values[count++] = row->values[column];
    }
    qsort(values, count, sizeof *values, compare_numbers);
    return count;
}

double summary_quantile(const double *values, size_t count, double share) {
    double place = share * (double)(count - 1);
    size_t below = (size_t)place;
    return below + 1 < count ? values[below] + (values[below + 1] - values[below]) * (place - (double)below)
                             : values[below];
}
