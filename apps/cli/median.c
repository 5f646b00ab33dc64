#include "median.h"

#include <math.h>

void median_add(median *median, double seconds) {
    int bin = (int)fmin(log2(fmax(seconds * 1e6, 1)) * MEDIAN_BINS_A_DOUBLING, MEDIAN_BINS - 1);
    median->bins[bin].count++;
    median->bins[bin].sum += seconds;
    median->count++;
}

/* The mean of the bin that holds the time of that rank, counted from 0. */
static double time_of_rank(const median *median, uint64_t rank) {
    int bin = 0;
    for (; rank >= median->bins[bin].count; bin++) rank -= median->bins[bin].count;
    return median->bins[bin].sum / (double)median->bins[bin].count;
}

double median_seconds(const median *median) {
    if (median->count == 0) return NAN;
    return (time_of_rank(median, (median->count - 1) / 2) + time_of_rank(median, median->count / 2)) / 2;
}
