/* Where the music changes: the moments at which the bars before sound least like the bars after. */
#include "analysis/music/stages.h"

enum { SLICES_A_STEP = 10, STEPS_A_SECOND = SLICES_A_SECOND / SLICES_A_STEP };

/* A change of about this share of the sound, or more, is a new section. */
static const double least_change = 0.13;

/* Bands are pooled by about the octave, or every new chord would be a section. */
enum { POOL_SIZE = 4, POOL_COUNT = BAND_COUNT / POOL_SIZE };

/* Each pool's level summed from the start up to a step. */
typedef struct running_sum {
    double levels[POOL_COUNT];
} running_sum;

static bool sum_levels(arena *scratch, const spectrogram *sound, size_t steps, running_sum **result) {
    running_sum *sums;
    TRY(ALLOCATE(scratch, sums, steps + 1));
    for (size_t step = 0; step < steps; step++) {
        sums[step + 1] = sums[step];
        for (size_t i = step * SLICES_A_STEP; i < (step + 1) * SLICES_A_STEP; i++)
            for (int band = 0; band < BAND_COUNT; band++)
                sums[step + 1].levels[band / POOL_SIZE] += sound->slices.items[i].levels[band];
    }
    *result = sums;
    return true;
}

/* The difference between the two sides as a share of their size, which counts the track's mean as well so that
 * rustling in a quiet passage is no change. */
static double change_at(const running_sum *sums, size_t steps, size_t step, size_t reach) {
    size_t back = reach < step ? reach : step, ahead = reach < steps - step ? reach : steps - step;
    double rises[POOL_COUNT + 2] = {0}, difference = 0, size = 0;
    for (int pool = 0; pool < POOL_COUNT; pool++) {
        double before = (sums[step].levels[pool] - sums[step - back].levels[pool]) / (double)back;
        double after = (sums[step + ahead].levels[pool] - sums[step].levels[pool]) / (double)ahead;
        rises[pool + 1] = after - before;
        size += (before + after + sums[steps].levels[pool] / (double)steps) / 3;
    }
    /* What one pool gains from the next is a tune that has moved, and mostly cancels. */
    for (int pool = 0; pool < POOL_COUNT; pool++)
        difference += fabs(rises[pool] + rises[pool + 1] + rises[pool + 2]) / 3;
    return size > 0 ? difference / size : 0;
}

/* The nearest of the times, if one is within half a second. */
static double snap(music_times times, double seconds) {
    double nearest = seconds, distance = 0.5;
    for (size_t i = 0; i < times.count; i++) {
        if (fabs(times.items[i] - seconds) >= distance) continue;
        nearest = times.items[i];
        distance = fabs(nearest - seconds);
    }
    return nearest;
}

static bool is_greatest(const double *changes, size_t steps, size_t step, size_t reach) {
    for (size_t k = step > reach ? step - reach : 0; k <= step + reach && k < steps; k++)
        TRY(k < step ? changes[k] < changes[step] : changes[k] <= changes[step]);
    return true;
}

bool music_find_sections(arena *arena, struct arena *scratch, const spectrogram *sound, music *result) {
    size_t steps = sound->slices.count / SLICES_A_STEP;
    size_t reach = (size_t)round(STEPS_A_SECOND * (result->tempo > 0 ? 8 * 60 / result->tempo : 4));
    running_sum *sums;
    double *changes;
    TRY(sum_levels(scratch, sound, steps, &sums) && ALLOCATE(scratch, changes, steps));
    /* A change must show over 8, 12 and 16 beats, one of which is whole bars in any common metre. */
    for (size_t step = reach / 2; step + reach / 2 < steps; step++) {
        changes[step] = INFINITY;
        for (size_t halves = 2; halves <= 4; halves++)
            changes[step] = lesser(changes[step], change_at(sums, steps, step, reach * halves / 2));
    }
    LIST(double) times = {0};
    for (size_t step = reach * 7 / 8; step + reach * 7 / 8 < steps; step++) {
        if (changes[step] < least_change || !is_greatest(changes, steps, step, reach)) continue;
        double time = music_time_of(result, (double)(step * SLICES_A_STEP));
        TRY(LIST_PUSH(arena, times, snap(result->beats, time)));
    }
    result->sections = (music_times){times.items, times.count};
    return true;
}
