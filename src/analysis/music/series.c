/* The features that have a value at every moment. */
#include "analysis/music/stages.h"

#include <string.h>

enum { SLICES_A_FRAME = SLICES_A_SECOND / MUSIC_FRAMES_A_SECOND };

/* Each band's power around the frame, under a triangle that reaches the frames on either side and a little more. */
static void gather_power(const spectrogram *sound, size_t frame, float power[BAND_COUNT]) {
    enum { REACH = 8 };
    size_t middle = frame * SLICES_A_FRAME;
    float total = 0;
    memset(power, 0, BAND_COUNT * sizeof *power);
    for (size_t i = middle >= REACH ? middle - REACH + 1 : 0; i < middle + REACH && i < sound->slices.count; i++) {
        float weight = (float)(REACH - (i > middle ? i - middle : middle - i)) / (REACH * REACH);
        const float *levels = sound->slices.items[i].levels;
        for (int band = 0; band < BAND_COUNT; band++)
            power[band] += weight * (levels[band] * levels[band]) * (levels[band] * levels[band]);
        total += weight;
    }
    for (int band = 0; total > 0 && band < BAND_COUNT; band++) power[band] /= total;
}

static void measure_frame(const spectrogram *sound, const attacks *attacks, size_t frame, double *const *series) {
    float power[BAND_COUNT];
    gather_power(sound, frame, power);
    double whole = 0, amplitude = 0, moment = 0, attack = 0;
    for (int range = 0; range < RANGE_COUNT; range++) {
        double sum = 0;
        for (int band = range_starts[range]; band < range_starts[range + 1]; band++) {
            sum += power[band];
            amplitude += sqrtf(power[band]);
            moment += (double)band * sqrtf(power[band]);
        }
        series[MUSIC_BASS + range][frame] = sqrt(sqrt(sum));
        whole += sum;
    }
    size_t middle = frame * SLICES_A_FRAME, reach = SLICES_A_FRAME / 2;
    for (size_t i = middle > reach ? middle - reach : 0; i <= middle + reach && i < attacks->count; i++)
        for (int range = 0; range < RANGE_COUNT; range++) attack += attacks->in_range[range][i];
    series[MUSIC_LOUDNESS][frame] = sqrt(sqrt(whole));
    series[MUSIC_BRIGHTNESS][frame] = amplitude > 0 && isfinite(amplitude) ? moment / amplitude : 0;
    series[MUSIC_ONSET][frame] = attack;
}

/* The values that 1% of frames lie below and above, so that one bang or gap does not flatten the rest. */
static void find_extremes(const double *values, size_t count, double *low, double *high) {
    enum { STEPS = 1024 };
    size_t tally[STEPS + 1] = {0}, first = 0, last = STEPS;
    double most = 0;
    for (size_t i = 0; i < count; i++) most = greater(most, values[i]);
    *low = *high = 0;
    if (!(most > 0 && isfinite(most))) return;
    for (size_t i = 0; i < count; i++) tally[(size_t)(values[i] / most * STEPS)]++;
    for (size_t seen = tally[first]; seen <= count / 100;) seen += tally[++first];
    for (size_t seen = tally[last]; seen <= count / 100;) seen += tally[--last];
    *low = most * (double)first / STEPS;
    *high = greater(most * (double)last / STEPS, most / 4);
}

/* Stretching has limits, or a steady tone would flicker and the hiss of an empty band would fill it. */
static void scale_series(music_feature feature, const double *values, size_t count, double loudest,
                         uint8_t *scaled) {
    double low, high;
    find_extremes(values, count, &low, &high);
    if (feature == MUSIC_BRIGHTNESS) {
        double slack = greater(2 - (high - low), 0); /* in bands, shared out by where the sound lies among them */
        low -= slack * high / BAND_COUNT;
        high += slack * (1 - high / BAND_COUNT);
    } else {
        high = greater(high, (feature == MUSIC_ONSET ? 0.5 : 0.12) * loudest);
        low = lesser(low, 0.8 * high);
    }
    for (size_t i = 0; i < count; i++)
        scaled[i] = high > low ? (uint8_t)lround(255 * clamp((values[i] - low) / (high - low), 0, 1)) : 0;
}

bool music_find_series(arena *arena, struct arena *scratch, const spectrogram *sound, const attacks *attacks,
                       music *result) {
    size_t count = result->frame_count = music_frame_count(result->seconds);
    double *series[MUSIC_FEATURE_COUNT], quietest, loudest;
    for (int feature = 0; feature < MUSIC_FEATURE_COUNT; feature++) TRY(ALLOCATE(scratch, series[feature], count));
    for (size_t frame = 0; frame < count; frame++) measure_frame(sound, attacks, frame, series);
    find_extremes(series[MUSIC_LOUDNESS], count, &quietest, &loudest);
    /* What is 50 dB down has no colour that anyone hears. */
    for (size_t frame = 0; frame < count; frame++)
        if (series[MUSIC_LOUDNESS][frame] < 0.056 * loudest) series[MUSIC_BRIGHTNESS][frame] = 0;
    for (int feature = 0; feature < MUSIC_FEATURE_COUNT; feature++) {
        uint8_t *scaled;
        TRY(ALLOCATE(arena, scaled, count));
        scale_series((music_feature)feature, series[feature], count, loudest, scaled);
        result->series[feature] = scaled;
    }
    return true;
}
