#include "generators/formation/guards/guards.h"

#include <stdlib.h>

/* Metres. Without it, rounding would decide whether two layers that are just a stretch apart share one. */
#define SLACK 1e-5

static int compare_distances(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

bool tally_make(arena *arena, double *distances, size_t count, double stretch, tally *tally) {
    *tally = (struct tally){.stretch = stretch, .starts = distances, .leaves = 1};
    qsort(distances, count, sizeof *distances, compare_distances);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || distances[i] != distances[tally->count - 1]) distances[tally->count++] = distances[i];
    while (tally->leaves < tally->count) tally->leaves *= 2;
    return ALLOCATE(arena, tally->added, 2 * tally->leaves) && ALLOCATE(arena, tally->most, 2 * tally->leaves);
}

/* How many stretches begin at the distance or before it. */
static size_t count_to(const tally *tally, double distance) {
    size_t low = 0, high = tally->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (tally->starts[middle] <= distance)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

typedef struct addition {
    size_t first, end;
    int64_t triangles;
} addition;

static void add_below(tally *tally, const addition *addition, size_t node, size_t first, size_t end) {
    if (end <= addition->first || first >= addition->end) return;
    if (addition->first <= first && end <= addition->end) {
        tally->added[node] += addition->triangles, tally->most[node] += addition->triangles;
        return;
    }
    add_below(tally, addition, 2 * node, first, (first + end) / 2);
    add_below(tally, addition, 2 * node + 1, (first + end) / 2, end);
    int64_t left = tally->most[2 * node], right = tally->most[2 * node + 1];
    tally->most[node] = tally->added[node] + (left > right ? left : right);
}

void tally_add(tally *tally, double distance, int64_t triangles) {
    addition addition = {count_to(tally, distance - tally->stretch + SLACK), count_to(tally, distance), triangles};
    add_below(tally, &addition, 1, 0, tally->leaves);
}
