#include "analysis/taste/region.h"

#include <string.h>

const char *const region_measure_names[REGION_MEASURE_COUNT] = {
    "present", "share",     "area",   "patches", "enclosed",   "largest", "outline", "raggedness", "rim",
    "spread",  "roundness", "offset", "span",    "squareness", "width",   "widest",  "symmetry"};

static size_t size_of(const region *region) {
    return (size_t)region->stride * (size_t)(region->view->rows + 2);
}

bool region_make(arena *arena, const top_view *view, region *region) {
    *region = (struct region){.view = view, .stride = view->columns + 2};
    return ALLOCATE(arena, region->mask, size_of(region)) && ALLOCATE_RAW(arena, region->spare, size_of(region));
}

/* Whole numbers, so that the order of the sums does not matter. x and z are half pixels from the middle. */
typedef struct tally {
    int64_t count, x, z, xx, xz, zz, edges, on_rim, mirrored[2];
    int32_t left, right, first, last;
} tally;

static bool is_on_rim(const top_view *view, int32_t column, int32_t row) {
    return column == 0 || row == 0 || column == view->columns - 1 || row == view->rows - 1;
}

static tally tally_of(const region *region) {
    const top_view *view = region->view;
    tally sum = {.left = INT32_MAX, .first = INT32_MAX};
    for (int32_t row = 0; row < view->rows; row++) {
        for (int32_t column = 0; column < view->columns; column++) {
            const uint8_t *at = region->mask + region_index(region, column, row);
            if (!*at) continue;
            int64_t x = 2 * column + 1 - view->columns, z = 2 * row + 1 - view->rows;
            sum.count++, sum.x += x, sum.z += z, sum.xx += x * x, sum.xz += x * z, sum.zz += z * z;
            sum.edges += 4 - at[-1] - at[1] - at[-region->stride] - at[region->stride];
            sum.on_rim += is_on_rim(view, column, row);
            sum.mirrored[0] += at[-x], sum.mirrored[1] += at[-z * region->stride];
            if (column < sum.left) sum.left = column;
            if (column > sum.right) sum.right = column;
            if (row < sum.first) sum.first = row;
            sum.last = row;
        }
    }
    return sum;
}

static void measure_outline(const top_view *view, const tally *sum, double *measures) {
    double count = (double)sum->count, pixels = (double)view->columns * view->rows;
    double inner = greater(view->columns - 2, 0) * greater(view->rows - 2, 0);
    double width = sum->right - sum->left + 1, length = sum->last - sum->first + 1;
    measures[REGION_PRESENT] = 1;
    measures[REGION_SHARE] = count / pixels;
    measures[REGION_AREA] = sqrt(count) * view->pitch;
    measures[REGION_OUTLINE] = (double)sum->edges * view->pitch;
    measures[REGION_RAGGEDNESS] = (double)sum->edges / (4 * sqrt(count));
    measures[REGION_RIM] = (double)sum->on_rim / (pixels - inner);
    measures[REGION_SPAN] = greater(width, length) * view->pitch;
    measures[REGION_SQUARENESS] = lesser(width, length) / greater(width, length);
    measures[REGION_SYMMETRY] = greater((double)sum->mirrored[0], (double)sum->mirrored[1]) / count;
}

static void measure_moments(const top_view *view, const tally *sum, double *measures) {
    const double own_variance = 1.0 / 3; /* of one pixel, which is two units wide */
    double count = (double)sum->count, x = (double)sum->x / count, z = (double)sum->z / count;
    double xx = (double)sum->xx / count - x * x + own_variance, zz = (double)sum->zz / count - z * z + own_variance;
    double xz = (double)sum->xz / count - x * z;
    double mean = (xx + zz) / 2, lean = sqrt((xx - zz) * (xx - zz) / 4 + xz * xz);
    measures[REGION_SPREAD] = sqrt(xx + zz) * view->pitch / 2;
    measures[REGION_ROUNDNESS] = sqrt(greater(mean - lean, 0) / (mean + lean));
    measures[REGION_OFFSET] = sqrt(x * x + z * z) * view->pitch / 2;
}

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

/* Chamfer distances, in which a step along an axis is 3 and a diagonal one 4. */
static void measure_width(const region *region, const tally *sum, double *measures) {
    int32_t *distances = region->spare, stride = region->stride, widest = 0;
    int32_t first = region_index(region, 0, sum->first), last = region_index(region, sum->right, sum->last);
    int64_t total = 0;
    memset(distances, 0, size_of(region) * sizeof *distances);
    for (int32_t i = first; i <= last; i++) {
        int32_t *at = distances + i;
        if (region->mask[i])
            *at = least(least(at[-1], at[-stride]) + 3, least(at[-stride - 1], at[-stride + 1]) + 4);
    }
    for (int32_t i = last; i >= first; i--) {
        int32_t *at = distances + i;
        if (!*at) continue;
        *at = least(*at, least(least(at[1], at[stride]) + 3, least(at[stride - 1], at[stride + 1]) + 4));
        total += *at;
        if (*at > widest) widest = *at;
    }
    measures[REGION_WIDTH] = (double)total / (double)sum->count * region->view->pitch / 3;
    measures[REGION_WIDEST] = widest * region->view->pitch / 3;
}

/* Takes the patch out of the mask, and gives its size. */
static int32_t erase_patch(const region *region, int32_t start) {
    const int32_t steps[4] = {-1, 1, -region->stride, region->stride};
    int32_t *queue = region->spare, count = 0;
    queue[count++] = start, region->mask[start] = 0;
    for (int32_t done = 0; done < count; done++) {
        for (int k = 0; k < 4; k++) {
            int32_t next = queue[done] + steps[k];
            if (region->mask[next]) queue[count++] = next, region->mask[next] = 0;
        }
    }
    return count;
}

static void measure_patches(const region *region, const tally *sum, double *measures) {
    const top_view *view = region->view;
    int32_t patches[2] = {0}, largest = 0;
    /* Those on the rim go first, so what is left is enclosed. */
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t row = sum->first; row <= sum->last; row++) {
            for (int32_t column = sum->left; column <= sum->right; column++) {
                int32_t index = region_index(region, column, row);
                if (!region->mask[index] || (pass == 0 && !is_on_rim(view, column, row))) continue;
                int32_t size = erase_patch(region, index);
                patches[pass]++;
                if (size > largest) largest = size;
            }
        }
    }
    measures[REGION_PATCHES] = logarithm(1 + patches[0] + patches[1]);
    measures[REGION_ENCLOSED] = logarithm(1 + patches[1]);
    measures[REGION_LARGEST] = largest / (double)sum->count;
}

void region_measure_all(const region *region, double measures[REGION_MEASURE_COUNT]) {
    memset(measures, 0, REGION_MEASURE_COUNT * sizeof *measures);
    tally sum = tally_of(region);
    if (sum.count == 0) return;
    measure_outline(region->view, &sum, measures);
    measure_moments(region->view, &sum, measures);
    measure_width(region, &sum, measures);
    measure_patches(region, &sum, measures);
}
