/* Ground that moves from cell to cell, carried by water or sliding by itself. Each round reads the round before
 * and writes another plane, so the order of the cells does not matter. */
#include "generators/terrain/erosion_patch.h"

#include <math.h>
#include <stdbool.h>

enum { NEIGHBOURS = 8 };

/* Neighbour k ^ 1 is opposite neighbour k. */
static const int step_x[NEIGHBOURS] = {1, -1, 0, 0, 1, -1, 1, -1}, step_z[NEIGHBOURS] = {0, 0, 1, -1, 1, -1, -1, 1};
static const float distance[NEIGHBOURS] = {1, 1, 1, 1, 1.4142135f, 1.4142135f, 1.4142135f, 1.4142135f};

/* The cells of a row that are not spoilt, as indices into a plane. */
typedef struct span {
    ptrdiff_t first, end;
} span;

static span span_of(const erosion_patch *patch, ptrdiff_t row) {
    return (span){row * patch->width + patch->spoilt, (row + 1) * patch->width - patch->spoilt};
}

static void swap(float **a, float **b) {
    float *was = *a;
    *a = *b, *b = was;
}

/* The slope down to a neighbour, to the fourth power: water spreads a little, and mostly takes the steepest way. */
static inline float pull(float slope) {
    float squared = (slope + fabsf(slope)) * slope;
    return squared * squared;
}

typedef struct flow {
    float **shares; /* NEIGHBOURS planes: how much of a cell's water goes to each */
    float *slope;   /* the steepest way down */
    float *water, *load, *next_water, *next_load;
    float *change;
} flow;

static void route(erosion_patch *patch, const flow *flow) {
    patch->spoilt++;
    const float *heights = patch->heights;
    float *restrict total = flow->next_water, *restrict steepest = flow->slope;
    for (ptrdiff_t j = patch->spoilt; j < patch->length - patch->spoilt; j++) {
        span row = span_of(patch, j);
        for (ptrdiff_t i = row.first; i < row.end; i++) total[i] = 1e-12f, steepest[i] = 0;
        for (int k = 0; k < NEIGHBOURS; k++) {
            float *restrict share = flow->shares[k], to_slope = 1 / (distance[k] * patch->cell);
            const float *neighbours = heights + step_z[k] * patch->width + step_x[k];
            for (ptrdiff_t i = row.first; i < row.end; i++) {
                float slope = erosion_tamed((heights[i] - neighbours[i]) * to_slope);
                steepest[i] = erosion_greater(steepest[i], slope);
                share[i] = pull(slope);
                total[i] += share[i];
            }
        }
        for (int k = 0; k < NEIGHBOURS; k++)
            for (ptrdiff_t i = row.first; i < row.end; i++) flow->shares[k][i] /= total[i];
        for (ptrdiff_t i = row.first; i < row.end; i++) flow->water[i] = 1, flow->load[i] = 0;
    }
}

static void gather(const flow *flow, ptrdiff_t width, span row, const float *restrict from, float *restrict to) {
    const float *shares[NEIGHBOURS];
    for (int k = 0; k < NEIGHBOURS; k++) shares[k] = flow->shares[k ^ 1];
    for (ptrdiff_t i = row.first; i < row.end; i++) {
        float sum = 0;
        for (int k = 0; k < NEIGHBOURS; k++) {
            ptrdiff_t neighbour = i + step_z[k] * width + step_x[k];
            sum += shares[k][neighbour] * from[neighbour];
        }
        to[i] = sum;
    }
}

/* Water takes up, or drops, a share of the gap between its load and what it can carry. */
static void exchange(span row, const float *restrict slope, float *restrict water, float *restrict load,
                     float *restrict change) {
    for (ptrdiff_t i = row.first; i < row.end; i++) {
        water[i] += 1;
        float capacity = water[i] * slope[i] / (1 + slope[i]);
        change[i] = 0.2f * (load[i] - capacity);
        load[i] -= change[i];
    }
}

static void flow_once(erosion_patch *patch, flow *flow) {
    patch->spoilt++;
    for (ptrdiff_t j = patch->spoilt; j < patch->length - patch->spoilt; j++) {
        span row = span_of(patch, j);
        gather(flow, patch->width, row, flow->water, flow->next_water);
        gather(flow, patch->width, row, flow->load, flow->next_load);
        exchange(row, flow->slope, flow->next_water, flow->next_load, flow->change);
    }
    swap(&flow->water, &flow->next_water);
    swap(&flow->load, &flow->next_load);
}

/* What one cell gives, the other takes, so no ground is lost. */
static void slide_row(const float *restrict heights, float *restrict result, span row, ptrdiff_t width,
                      ptrdiff_t stride, float limit, float rate) {
    for (ptrdiff_t i = row.first; i < row.end; i++) {
        float gain = 0;
        for (int k = 0; k < NEIGHBOURS; k++) {
            float rise = heights[i + stride * (step_z[k] * width + step_x[k])] - heights[i];
            gain += rise - erosion_lesser(erosion_greater(rise, -limit * distance[k]), limit * distance[k]);
        }
        result[i] = heights[i] + rate * gain;
    }
}

/* A long stride moves far more ground for the cells that it spoils, and the shorter ones then smooth its steps. */
static void slide(erosion_patch *patch, int32_t cells, const erosion_forces *forces) {
    while (cells > 0) {
        int32_t stride = (cells + 3) / 4;
        cells -= stride;
        patch->spoilt += stride;
        for (ptrdiff_t j = patch->spoilt; j < patch->length - patch->spoilt; j++)
            slide_row(patch->heights, patch->spare[0], span_of(patch, j), patch->width, stride,
                      forces->talus * patch->cell * (float)stride, forces->slide / 9);
        swap(&patch->heights, &patch->spare[0]);
    }
}

static void blur_row(const float *restrict from, float *restrict to, span row, ptrdiff_t across, ptrdiff_t along) {
    for (ptrdiff_t i = row.first; i < row.end; i++) {
        const float *at = from + i;
        float sides = at[-across] + at[across] + at[-along] + at[along];
        float corners = at[-along - across] + at[-along + across] + at[along - across] + at[along + across];
        to[i] = (4 * at[0] + 2 * sides + corners) / 16;
    }
}

/* Blurs a plane over `cells`. It takes the patch by value, as the caller counts the spoilt cells. */
static void blur(erosion_patch patch, int32_t cells, float **plane, float **spare) {
    while (cells > 0) {
        int32_t stride = (cells + 1) / 2;
        cells -= stride;
        patch.spoilt += stride;
        for (ptrdiff_t j = patch.spoilt; j < patch.length - patch.spoilt; j++)
            blur_row(*plane, *spare, span_of(&patch, j), stride, stride * patch.width);
        swap(plane, spare);
    }
}

/* Sediment has a smooth surface of its own, which shows wherever it is above the ground: as fans where a load is
 * dropped, and as flat floors in gentle valleys. On a steep slope it lies too deep to show. */
static void settle(erosion_patch *patch, flow *flow, int32_t cells, const erosion_forces *forces) {
    float *cuts = flow->water, *sediment = flow->load, *heights = patch->heights, cell = patch->cell;
    for (ptrdiff_t j = patch->spoilt; j < patch->length - patch->spoilt; j++) {
        span row = span_of(patch, j);
        for (ptrdiff_t i = row.first; i < row.end; i++) {
            float change = flow->change[i], slope = flow->slope[i];
            float taken = 0.5f * (fabsf(change) - change), dropped = 0.5f * (fabsf(change) + change);
            float steep = slope * slope / (slope * slope + 0.25f), wash = slope / (slope + 0.1f);
            float lift = forces->deposit * (1.2f * steep + 0.5f * wash + 8 * dropped / (dropped + 1));
            cuts[i] = forces->cut * cell * 2 * taken / (taken + 1);
            sediment[i] = heights[i] + cell * (lift - 3 * steep * steep - 0.02f) - cuts[i];
        }
    }
    blur(*patch, 1, &cuts, &flow->next_water);
    blur(*patch, cells, &sediment, &flow->next_load);
    patch->spoilt += cells;
    float cover = erosion_lesser(4 * erosion_lesser(forces->deposit, forces->cut), 1);
    for (ptrdiff_t j = patch->spoilt; j < patch->length - patch->spoilt; j++) {
        span row = span_of(patch, j);
        for (ptrdiff_t i = row.first; i < row.end; i++) {
            /* A thin layer follows the ground under it, or bumps would stand out of it like pimples. */
            float ground = heights[i] - cuts[i], above = sediment[i] - ground,
                  depth = 0.5f * (fabsf(above) + above);
            heights[i] = ground + cover * depth * depth / (depth + 0.15f * cell);
        }
    }
}

void erosion_transport(erosion_patch *patch, int32_t cells, const erosion_forces *forces) {
    float **rest = patch->spare + NEIGHBOURS;
    flow flow = {patch->spare, rest[0], rest[1], rest[2], rest[3], rest[4], rest[5]};
    bool has_water = forces->cut > 0;
    int32_t settling = has_water ? cells / 3 : 0, moving = cells - settling;
    if (has_water) {
        /* Water and sliding start from the same ground, so they can spoil the same cells. */
        erosion_patch wet = *patch;
        route(&wet, &flow);
        for (int32_t round = 1; round < moving; round++) flow_once(&wet, &flow);
    }
    if (forces->slide > 0)
        slide(patch, moving, forces);
    else
        patch->spoilt += moving;
    if (has_water) settle(patch, &flow, settling, forces);
}
