/* What can be heard in a piece of music, as a few small series that a plan stores. */
#ifndef ANALYSIS_MUSIC_H
#define ANALYSIS_MUSIC_H

#include "base/input.h"

enum { MUSIC_FRAMES_A_SECOND = 20 };

typedef enum music_feature {
    MUSIC_LOUDNESS,
    MUSIC_BASS,
    MUSIC_MID,
    MUSIC_TREBLE,
    MUSIC_BRIGHTNESS,
    MUSIC_ONSET, /* how sharply a sound begins */
    MUSIC_FEATURE_COUNT
} music_feature;

/* Seconds, rising, in whole milliseconds. */
typedef struct music_times {
    const double *items;
    size_t count;
} music_times;

typedef struct music {
    double seconds;
    double tempo;                               /* beats a minute; 0 if there is no pulse */
    size_t frame_count;                         /* at least 1 */
    const uint8_t *series[MUSIC_FEATURE_COUNT]; /* a value a frame, scaled from 0 to 255 over the track */
    music_times onsets, beats;
    music_times sections; /* where each but the first begins */
} music;

/* WAV, FLAC, Ogg or MP3, whatever the file's name. `path` is for messages. */
bool music_from_audio(arena *arena, const char *path, bytes file, music *result);

/* The same features from any file at all, whose bytes are spread over `seconds`. */
bool music_from_bytes(arena *arena, bytes file, double seconds, music *result);

#endif
