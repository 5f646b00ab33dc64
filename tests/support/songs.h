/* Synthesised tracks whose tempo and beats are known. */
#ifndef TESTS_SONGS_H
#define TESTS_SONGS_H

#include <stddef.h>
#include <stdint.h>

typedef enum song_voice { CLICK, KICK, SNARE, HAT, BASS, KEYS, PAD, VOICE_COUNT } song_voice;

/* A pattern has a character a step, and repeats: '.' is a rest, and a digit is how hard the voice is struck. */
typedef struct song_style {
    const char *name;
    int steps_a_beat;
    const char *patterns[VOICE_COUNT];
    double hiss;      /* amplitude of noise beneath it all */
    double looseness; /* seconds by which a note may be early or late */
} song_style;

extern const song_style song_styles[];
extern const size_t song_style_count;

typedef struct song {
    int rate;
    size_t count;
    float *samples; /* mono */
} song;

/* Silent. Free its samples. */
song song_make(int rate, double seconds);

/* Adds the style between two times, with a beat at the first. */
void song_play(song *song, const song_style *style, double tempo, double from, double to, uint64_t seed);

#endif
