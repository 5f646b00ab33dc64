/* Where sounds begin. */
#include "analysis/music/stages.h"

/* A band counts only as far as it rises above all of these last slices, and by this factor: held notes waver. */
enum { REMEMBERED = 4 };
static const float least_rise = 1.04f;

/* Drums and bass mark the beat, while cymbals often fall between. */
static const float range_weights[RANGE_COUNT] = {1.4f, 1, 0.25f};

static float larger(float a, float b) {
    return a > b ? a : b;
}

bool music_find_attacks(arena *scratch, const spectrogram *sound, attacks *result) {
    size_t count = result->count = sound->slices.count;
    TRY(ALLOCATE(scratch, result->overall, count));
    for (int range = 0; range < RANGE_COUNT; range++) TRY(ALLOCATE(scratch, result->in_range[range], count));
    for (size_t i = 0; i < count; i++) {
        const slice *now = &sound->slices.items[i];
        float before[BAND_COUNT] = {0}, level = 0;
        for (size_t back = 1; back <= REMEMBERED && back <= i; back++)
            for (int band = 0; band < BAND_COUNT; band++)
                before[band] = larger(before[band], (now - back)->levels[band]);
        /* What is far quieter than the loudest band is masked by it. */
        for (int band = 0; band < BAND_COUNT; band++) level = larger(level, before[band]);
        for (int range = 0; range < RANGE_COUNT; range++) {
            float squares = 0;
            for (int band = range_starts[range]; band < range_starts[range + 1]; band++) {
                float rise = larger(now->levels[band] - least_rise * before[band] - 0.02f * level, 0);
                result->in_range[range][i] += rise;
                squares += rise * rise;
            }
            /* Not the plain sum, in which a hiss across many bands would outweigh a thump in a few. */
            result->overall[i] += range_weights[range] * sqrtf(squares);
        }
    }
    return true;
}

/* An attack often spans two slices. */
static double strength_at(const attacks *attacks, size_t i) {
    double sum = 0;
    for (int range = 0; range < RANGE_COUNT; range++) {
        const float *values = attacks->in_range[range];
        sum += values[i] + ((i > 0 ? values[i - 1] : 0) + (i + 1 < attacks->count ? values[i + 1] : 0)) / 2;
    }
    return sum;
}

/* The strongest for 50 ms either way, well above the mean of the second around it, and not lost beside its peak. */
static bool is_onset(const attacks *attacks, size_t i, double least) {
    enum { ALONE = 5, AROUND = 50 };
    double strength = strength_at(attacks, i), sum = 0, peak = 0;
    TRY(strength > least);
    for (size_t k = i > ALONE ? i - ALONE : 0; k <= i + ALONE && k < attacks->count; k++)
        TRY(k < i ? strength_at(attacks, k) < strength : strength_at(attacks, k) <= strength);
    size_t first = i > AROUND ? i - AROUND : 0, end = i + AROUND < attacks->count ? i + AROUND : attacks->count;
    for (size_t k = first; k < end; k++) {
        sum += strength_at(attacks, k);
        peak = greater(peak, strength_at(attacks, k));
    }
    return strength > 3 * sum / (double)(end - first) && strength > 0.08 * peak;
}

bool music_find_onsets(arena *arena, const attacks *attacks, music *result) {
    double strongest = 0;
    for (size_t i = 0; i < attacks->count; i++) strongest = greater(strongest, strength_at(attacks, i));
    LIST(double) times = {0};
    for (size_t i = 0; i < attacks->count; i++) {
        if (!is_onset(attacks, i, 0.04 * strongest)) continue;
        TRY(LIST_PUSH(arena, times, music_time_of(result, (double)i)));
    }
    result->onsets = (music_times){times.items, times.count};
    return true;
}
