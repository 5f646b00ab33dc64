/* What can be heard in a piece of music, as a few small series that a plan stores. */
#ifndef ANALYSIS_MUSIC_H
#define ANALYSIS_MUSIC_H

#include "base/json_writer.h"
#include "recipe/document.h"

/* Frame i is centred on i / MUSIC_FRAMES_A_SECOND seconds. */
enum { MUSIC_FRAMES_A_SECOND = 20, MUSIC_MOST_SECONDS = 3600 };

typedef enum music_feature {
    MUSIC_LOUDNESS,
    MUSIC_BASS,
    MUSIC_MID,
    MUSIC_TREBLE,
    MUSIC_BRIGHTNESS,
    MUSIC_ONSET, /* how sharply a sound begins */
    MUSIC_FEATURE_COUNT
} music_feature;

extern const char *const music_feature_names[MUSIC_FEATURE_COUNT];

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

/* WAV, FLAC, Ogg or MP3, whatever the file's name. `path` is for messages. `tempo` is 0 unless it is known. */
bool music_from_audio(arena *arena, const char *path, bytes file, double tempo, music *result);

/* The same features from any file at all, whose bytes are spread over `seconds`. */
bool music_from_bytes(arena *arena, bytes file, double seconds, music *result);

size_t music_frame_count(double seconds);

/* As an object in a plan, of about 200 bytes a second. Reading gives back the same bits, and refuses damage. */
bool music_write(arena *scratch, json_writer *writer, const char *key, const music *music);
bool music_read(arena *arena, const document *map, music *result);

#endif
