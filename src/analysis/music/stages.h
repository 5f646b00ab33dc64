/* The stages of hearing: a source gives a spectrogram, from which everything else is found. */
#ifndef ANALYSIS_MUSIC_STAGES_H
#define ANALYSIS_MUSIC_STAGES_H

#include "analysis/music.h"
#include "base/maths.h"

enum { SLICES_A_SECOND = 100, BAND_COUNT = 32 };

typedef enum pitch_range { RANGE_BASS, RANGE_MID, RANGE_TREBLE, RANGE_COUNT } pitch_range;

/* Each range's first band, and then the end of the last. */
static const int range_starts[RANGE_COUNT + 1] = {0, 5, 24, BAND_COUNT};

/* The fourth root of each band's power. That is close to how loud it seems and, unlike a logarithm, needs no floor:
 * turning a track up only scales it. */
typedef struct slice {
    float levels[BAND_COUNT];
} slice;

/* Slice i is centred on i / SLICES_A_SECOND seconds. There is at least one. */
typedef struct spectrogram {
    LIST(slice) slices;
    double seconds;
} spectrogram;

/* How much new sound each slice brings. */
typedef struct attacks {
    size_t count;
    float *in_range[RANGE_COUNT];
    float *overall; /* weighed as evidence of a beat */
} attacks;

/* Takes interleaved samples, a block at a time, and adds slices to a spectrogram. Only with KISS FFT. */
typedef struct spectrum_maker spectrum_maker;
spectrum_maker *spectrum_start(arena *arena, int rate, int channels, size_t block_frames, spectrogram *result);
bool spectrum_add(spectrum_maker *maker, const float *samples, size_t frames);
bool spectrum_finish(spectrum_maker *maker);

/* Only with libsndfile. */
bool music_decode(arena *scratch, const char *path, bytes file, spectrogram *result);

/* What the result points at is in `arena`, and the rest in `scratch`. */
bool music_find_attacks(arena *scratch, const spectrogram *sound, attacks *result);
bool music_find_onsets(arena *arena, const attacks *attacks, music *result);
bool music_find_series(arena *arena, struct arena *scratch, const spectrogram *sound, const attacks *attacks,
                       music *result);
bool music_find_tempo(arena *scratch, const attacks *attacks, double *tempo);
bool music_find_beats(arena *arena, struct arena *scratch, const attacks *attacks, music *result);
bool music_find_sections(arena *arena, struct arena *scratch, const spectrogram *sound, music *result);

/* In whole milliseconds, and within the track. */
static inline double music_time_of(const music *music, double slice) {
    return clamp(round(slice * (1000.0 / SLICES_A_SECOND)), 0, round(music->seconds * 1000)) / 1000;
}

/* How far from the middle one of three values, from -0.5 to 0.5, the parabola through them peaks. */
static inline double peak_offset(double before, double middle, double after) {
    double bend = before - 2 * middle + after;
    return bend < 0 ? clamp((before - after) / (2 * bend), -0.5, 0.5) : 0;
}

#endif
