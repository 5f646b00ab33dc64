/* Water carves a valley over a distance that no local simulation may look across. So the gullies are drawn: waves
 * whose troughs run down the slope. Each finer octave follows the slope that the coarser ones have left, and so
 * branches off them. */
#include "generators/terrain/erosion_patch.h"

#include "base/maths.h"
#include "base/random.h"

enum { MOST_OCTAVES = 5, RUN = 64 };

typedef struct gully_octave {
    double frequency; /* waves a cell */
    double offset_x, offset_z;
    uint32_t key;
    float depth; /* metres from the mean to a trough, on a steep slope */
    float bend;  /* how much of a side's slope the next octave follows */
} gully_octave;

/* Up to RUN cells of a row. */
typedef struct gully_run {
    float slope_x[RUN], slope_z[RUN];
    float weight[RUN], change[RUN];
} gully_run;

/* The cosine of so many turns, within 6%, from two parabolas. */
static inline float wave(float turns) {
    float rounded = (turns + 0x1.8p23f) - 0x1.8p23f, triangle = 1 - 4 * fabsf(turns - rounded);
    return triangle * (2 - fabsf(triangle));
}

static inline float ease(float share) {
    return share * share * (3 - 2 * share);
}

/* In turns. */
static float phase_at(const gully_octave *octave, int64_t x, int64_t z) {
    return (float)(hash_integer(hash_integer(octave->key, (uint64_t)x), (uint64_t)z) >> 40) * 0x1p-24f;
}

/* Each corner of a lattice of one wavelength has a wave of its own, and the four are blended as complex numbers.
 * Where they cancel, a gully ends or forks. */
static void add_octave(const gully_octave *octave, int64_t first_x, int64_t row, ptrdiff_t count, gully_run *run) {
    double along = (double)row * octave->frequency + octave->offset_z;
    int64_t cell_z = (int64_t)floor(along), cell_x = 0;
    float z = (float)(along - (double)cell_z), within[RUN], phases[4][RUN], corners[4];
    for (ptrdiff_t i = 0; i < count; i++) {
        double across = (double)(first_x + i) * octave->frequency + octave->offset_x;
        if (i == 0 || across >= (double)(cell_x + 1)) {
            cell_x = (int64_t)floor(across);
            for (int k = 0; k < 4; k++) corners[k] = phase_at(octave, cell_x + k % 2, cell_z + k / 2);
        }
        within[i] = (float)(across - (double)cell_x);
        for (int k = 0; k < 4; k++) phases[k][i] = corners[k];
    }
    for (ptrdiff_t i = 0; i < count; i++) {
        float slope = sqrtf(run->slope_x[i] * run->slope_x[i] + run->slope_z[i] * run->slope_z[i] + 1e-6f);
        float side_x = -run->slope_z[i] / slope, side_z = run->slope_x[i] / slope;
        float x = within[i], real = 0, imaginary = 0;
        for (int k = 0; k < 4; k++) {
            float away_x = x - (float)(k % 2), away_z = z - (float)(k / 2 == 1);
            float share = ease(1 - fabsf(away_x)) * ease(1 - fabsf(away_z));
            float turns = phases[k][i] + away_x * side_x + away_z * side_z;
            real += share * wave(turns);
            imaginary += share * wave(turns - 0.25f);
        }
        float scale = 1 / sqrtf(real * real + imaginary * imaginary + 0.1f);
        /* A triangle wave, for sharp crests and troughs, where the cosine would give round ones. */
        float profile = real / (fabsf(real) + fabsf(imaginary) + 0.2f), side = imaginary * scale;
        /* On level ground the direction is no guide. */
        float cubed = slope * slope * slope, weight = run->weight[i] * cubed / (cubed + 0.02f);
        run->change[i] += octave->depth * weight * (profile - 0.25f);
        run->slope_x[i] -= octave->bend * weight * side * side_x;
        run->slope_z[i] -= octave->bend * weight * side * side_z;
        run->weight[i] = weight * (0.55f + 0.6f * fabsf(side));
    }
}

static int plan_octaves(uint64_t seed, double spacing, float cell, float strength, gully_octave *octaves) {
    random_stream stream = random_make(seed, "gullies", 0);
    int count = 0;
    for (; count < MOST_OCTAVES && spacing >= EROSION_SHORTEST_WAVE_CELLS * cell; count++) {
        gully_octave *octave = &octaves[count];
        octave->frequency = cell / spacing;
        octave->offset_x = random_unit(&stream);
        octave->offset_z = random_unit(&stream);
        octave->key = (uint32_t)random_bits(&stream);
        octave->depth = 0.16f * strength * (float)spacing;
        octave->bend = 0.7f * strength;
        spacing /= 2.1;
    }
    return count;
}

/* Sums of five by five cells, so that small bumps do not turn the gullies. */
static const float *sum_around(erosion_patch *patch) {
    ptrdiff_t width = patch->width, edge = patch->spoilt;
    float *rows = patch->spare[0], *sums = patch->spare[1];
    for (ptrdiff_t j = edge; j < patch->length - edge; j++) {
        for (ptrdiff_t i = j * width + edge + 2; i < (j + 1) * width - edge - 2; i++) {
            const float *at = patch->heights + i;
            rows[i] = at[-2] + at[-1] + at[0] + at[1] + at[2];
        }
    }
    for (ptrdiff_t j = edge + 2; j < patch->length - edge - 2; j++) {
        for (ptrdiff_t i = j * width + edge + 2; i < (j + 1) * width - edge - 2; i++) {
            const float *at = rows + i;
            sums[i] = at[-2 * width] + at[-width] + at[0] + at[width] + at[2 * width];
        }
    }
    return sums;
}

void erosion_cut_gullies(erosion_patch *patch, uint64_t seed, double spacing, float strength) {
    gully_octave octaves[MOST_OCTAVES];
    int octave_count = plan_octaves(seed, spacing, patch->cell, strength, octaves);
    const float *sums = sum_around(patch);
    ptrdiff_t width = patch->width, edge = patch->spoilt += EROSION_GULLY_CELLS;
    float to_slope = 1 / (25 * 4 * patch->cell);
    for (ptrdiff_t j = edge; j < patch->length - edge; j++) {
        for (ptrdiff_t left = edge; left < width - edge; left += RUN) {
            ptrdiff_t count = width - edge - left < RUN ? width - edge - left : RUN, first = j * width + left;
            gully_run run;
            for (ptrdiff_t i = 0; i < count; i++) {
                const float *at = sums + first + i;
                run.slope_x[i] = erosion_tamed((at[2] - at[-2]) * to_slope);
                run.slope_z[i] = erosion_tamed((at[2 * width] - at[-2 * width]) * to_slope);
                run.weight[i] = 1, run.change[i] = 0;
            }
            for (int k = 0; k < octave_count; k++)
                add_octave(&octaves[k], patch->first_x + left, patch->first_z + j, count, &run);
            for (ptrdiff_t i = 0; i < count; i++) patch->heights[first + i] += run.change[i];
        }
    }
}
