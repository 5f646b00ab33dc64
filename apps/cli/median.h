/* The median of any number of times, to within 1%, in a fixed amount of memory. */
#ifndef CLI_MEDIAN_H
#define CLI_MEDIAN_H

#include <stdint.h>

/* The bins are even on a logarithmic scale, from a microsecond to over an hour. */
enum { MEDIAN_BINS_A_DOUBLING = 70, MEDIAN_BINS = 32 * MEDIAN_BINS_A_DOUBLING };

/* Starts as zeros. */
typedef struct median {
    uint64_t count;
    struct {
        uint64_t count;
        double sum;
    } bins[MEDIAN_BINS];
} median;

void median_add(median *median, double seconds);

/* NAN if nothing was added. */
double median_seconds(const median *median);

#endif
