/* Samples to a spectrogram.
 *
 * Channels are never mixed, as those out of phase would cancel. Instead two at a time are the real and imaginary
 * parts of one transform Z, and their power in bin k is half of |Z[k]|^2 + |Z[N - k]|^2. */
#include "analysis/music/stages.h"

#include <kissfft/kiss_fftr.h>
#include <string.h>

/* In hertz. The lowest are a bin each, and the rest some three semitones. */
static const float band_edges[BAND_COUNT + 1] = {20,   65,   108,  151,  194,  237,  280,  323,  366,  452,  538,
                                                 624,  710,  840,  970,  1140, 1310, 1530, 1790, 2090, 2430, 2820,
                                                 3250, 3680, 4150, 4750, 5400, 6150, 7000, 7900, 8850, 9900, 11025};

enum { WORKING_RATE = 22050 };

struct spectrum_maker {
    arena *arena;
    spectrogram *result;
    size_t channels, pairs;
    size_t step;    /* this many frames are summed into a sample, to come near the working rate */
    double rate;    /* of samples */
    size_t size;    /* of the window */
    size_t summed;  /* frames in the sample after the last whole one */
    size_t held;    /* whole samples in each pair's queue */
    size_t dropped; /* samples that have left the queues */
    size_t capacity;
    kiss_fft_cpx *queues, *windowed, *transform;
    float *window, *lone, *power;
    kiss_fft_cfg of_pair;
    kiss_fftr_cfg of_lone; /* a last channel with no partner costs half as much this way */
    size_t first_bins[BAND_COUNT + 1];
};

static bool prepare_transforms(spectrum_maker *maker) {
    size_t pair_size = 0, lone_size = 0;
    (void)kiss_fft_alloc((int)maker->size, 0, NULL, &pair_size);
    (void)kiss_fftr_alloc((int)maker->size, 0, NULL, &lone_size);
    char *pair_memory, *lone_memory;
    TRY(ALLOCATE(maker->arena, pair_memory, pair_size) && ALLOCATE(maker->arena, lone_memory, lone_size));
    maker->of_pair = kiss_fft_alloc((int)maker->size, 0, pair_memory, &pair_size);
    maker->of_lone = kiss_fftr_alloc((int)maker->size, 0, lone_memory, &lone_size);
    return true;
}

spectrum_maker *spectrum_start(arena *arena, int rate, int channels, size_t block_frames, spectrogram *result) {
    spectrum_maker *maker;
    if (!ALLOCATE(arena, maker, 1)) return NULL;
    *maker = (spectrum_maker){arena, result, (size_t)channels, .pairs = ((size_t)channels + 1) / 2};
    maker->step = (size_t)greater(round((double)rate / WORKING_RATE), 1);
    maker->rate = (double)rate / (double)maker->step;
    size_t size = 16;
    while ((double)size < 0.02 * maker->rate) size *= 2;
    maker->size = size;
    maker->held = size / 2; /* silence before the start, so that the first window is centred on it */
    maker->capacity = 2 * size + block_frames;
    if (!ALLOCATE(arena, maker->queues, maker->pairs * maker->capacity) ||
        !ALLOCATE(arena, maker->windowed, size) || !ALLOCATE(arena, maker->transform, size) ||
        !ALLOCATE(arena, maker->window, size) || !ALLOCATE(arena, maker->lone, size) ||
        !ALLOCATE(arena, maker->power, size) || !prepare_transforms(maker))
        return NULL;
    for (size_t i = 0; i < size; i++) /* Hann's, scaled so that levels do not depend on the rate */
        maker->window[i] = (float)((1 - cosine(2 * PI * (double)i / (double)size)) / (double)(size * maker->step));
    for (int band = 0; band <= BAND_COUNT; band++)
        maker->first_bins[band] =
            (size_t)clamp(ceil(band_edges[band] * (double)size / maker->rate), 1, (double)size / 2);
    return maker;
}

static float power_of(kiss_fft_cpx bin) {
    return bin.r * bin.r + bin.i * bin.i;
}

/* Through Hann's window, a constant offset puts minus half of bin 0 in each neighbour, where it would seem bass. */
static void remove_offset(kiss_fft_cpx *neighbour, kiss_fft_cpx offset) {
    neighbour->r += offset.r / 2;
    neighbour->i += offset.i / 2;
}

static void add_power_of_pair(spectrum_maker *maker, const kiss_fft_cpx *samples) {
    size_t size = maker->size;
    kiss_fft_cpx *bins = maker->transform;
    for (size_t i = 0; i < size; i++)
        maker->windowed[i] = (kiss_fft_cpx){samples[i].r * maker->window[i], samples[i].i * maker->window[i]};
    kiss_fft(maker->of_pair, maker->windowed, bins);
    remove_offset(&bins[1], bins[0]);
    remove_offset(&bins[size - 1], bins[0]);
    for (size_t k = 1; k < size / 2; k++) maker->power[k] += (power_of(bins[k]) + power_of(bins[size - k])) / 2;
}

static void add_power_of_lone(spectrum_maker *maker, const kiss_fft_cpx *samples) {
    kiss_fft_cpx *bins = maker->transform;
    for (size_t i = 0; i < maker->size; i++) maker->lone[i] = samples[i].r * maker->window[i];
    kiss_fftr(maker->of_lone, maker->lone, bins);
    remove_offset(&bins[1], bins[0]);
    for (size_t k = 1; k < maker->size / 2; k++) maker->power[k] += power_of(bins[k]);
}

static bool add_slice(spectrum_maker *maker, size_t start) {
    memset(maker->power, 0, maker->size / 2 * sizeof *maker->power);
    for (size_t pair = 0; pair < maker->pairs; pair++)
        (2 * pair + 1 < maker->channels ? add_power_of_pair
                                        : add_power_of_lone)(maker, maker->queues + pair * maker->capacity + start);
    slice slice;
    for (int band = 0; band < BAND_COUNT; band++) {
        float sum = 0;
        for (size_t k = maker->first_bins[band]; k < maker->first_bins[band + 1]; k++) sum += maker->power[k];
        slice.levels[band] = isfinite(sum) ? sqrtf(sqrtf(sum)) : 0; /* a file of floats may hold anything */
    }
    return LIST_PUSH(maker->arena, maker->result->slices, slice);
}

/* Where the next slice's window begins, counting the silence before the start. */
static size_t next_start(const spectrum_maker *maker) {
    return (size_t)((double)maker->result->slices.count * maker->rate / SLICES_A_SECOND);
}

static void queue_pair(const spectrum_maker *maker, size_t pair, const float *samples, size_t frames) {
    kiss_fft_cpx *next = maker->queues + pair * maker->capacity + maker->held, sum = *next;
    size_t partner = 2 * pair + 1 < maker->channels, summed = maker->summed;
    samples += 2 * pair;
    for (size_t i = 0; i < frames; i++, samples += maker->channels) {
        sum.r += samples[0];
        sum.i += samples[partner];
        if (++summed < maker->step) continue;
        *next++ = sum;
        sum = (kiss_fft_cpx){0, 0};
        summed = 0;
    }
    *next = sum;
}

bool spectrum_add(spectrum_maker *maker, const float *samples, size_t frames) {
    for (size_t pair = 0; pair < maker->pairs; pair++) queue_pair(maker, pair, samples, frames);
    maker->held += (maker->summed + frames) / maker->step;
    maker->summed = (maker->summed + frames) % maker->step;
    size_t start;
    while ((start = next_start(maker) - maker->dropped) + maker->size <= maker->held) TRY(add_slice(maker, start));
    maker->held -= start;
    maker->dropped += start;
    for (size_t pair = 0; pair < maker->pairs; pair++) {
        kiss_fft_cpx *queue = maker->queues + pair * maker->capacity;
        memmove(queue, queue + start, (maker->held + 1) * sizeof *queue);
    }
    return true;
}

/* The last whole window stands for the rest: one that ran into silence would hear the cut as a click. */
bool spectrum_finish(spectrum_maker *maker) {
    spectrogram *result = maker->result;
    if (result->slices.count == 0) TRY(add_slice(maker, 0));
    slice last = result->slices.items[result->slices.count - 1];
    while ((double)result->slices.count < result->seconds * SLICES_A_SECOND)
        TRY(LIST_PUSH(maker->arena, result->slices, last));
    return true;
}
