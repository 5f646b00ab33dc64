/* What a report needs of any number of rows, in a fixed amount of memory: exact totals and extremes, and a sample
 * for the charts. The sample is the rows whose seeds have the lowest hashes, so it is the same for any order of
 * rows, and compares the variants on the same seeds. Only rows with a level are measured. */
#ifndef SEARCH_BATCH_SUMMARY_H
#define SEARCH_BATCH_SUMMARY_H

#include "search/batch/causes.h"

enum { SAMPLE_SIZE = 10000, SLOWEST_COUNT = 4 };

/* The columns are the three times, their sum, and then the metrics. */
enum { COLUMN_TOTAL = TIME_COUNT, COLUMN_METRICS };

/* A level, and its value in some column. */
typedef struct batch_pick {
    uint64_t seed, hash;
    uint32_t variant;
    double value;
} batch_pick;

typedef struct column_summary {
    const char *name;
    uint64_t count;
    double mean, squares; /* the sum of squared differences from the mean */
    batch_pick lowest, highest;
} column_summary;

typedef struct sampled_row {
    uint64_t seed, hash, rank;
    uint32_t variant;
    double *values; /* NAN where it has none */
} sampled_row;

typedef struct variant_summary {
    uint64_t rows, failures, levels;
} variant_summary;

typedef struct batch_summary {
    const batch_layout *layout;
    uint64_t first_seed, last_seed;
    variant_summary all, variants[MOST_VARIANTS];
    column_summary *columns;
    size_t column_count;
    batch_pick slowest[SLOWEST_COUNT];
    size_t slowest_count;
    LIST(sampled_row) sample; /* a heap until summary_finish puts it in the order of the table */
    double *values;           /* of the row being added */
    batch_causes causes;
} batch_summary;

bool summary_init(batch_summary *summary, const batch_layout *layout);

/* Rows come in the order of their seeds. A failed one without a message is counted but given no cause. */
bool summary_add(batch_summary *summary, const batch_row *row);
void summary_finish(batch_summary *summary);

double summary_deviation(const column_summary *column);

/* Fills `values`, which has room for the sample, with the column's in rising order. Returns how many there are.
 * `variant` may be -1 for all. */
size_t summary_sorted_values(const batch_summary *summary, size_t column, int32_t variant, double *values);

/* Of sorted values, of which there is at least one. */
double summary_quantile(const double *values, size_t count, double share);

#endif
