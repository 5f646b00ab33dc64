#include "support/songs.h"

#include "base/maths.h"
#include "base/random.h"

#include <stdlib.h>
#include <string.h>

const song_style song_styles[] = {
    {"clicks", 1, .patterns = {[CLICK] = "9"}},
    {"a metronome in noise", 1, {[CLICK] = "9555"}, .hiss = 0.04},
    {"kick and off-beat hats", 2, .patterns = {[KICK] = "9.", [HAT] = ".9"}},
    {"kick and off-beat noise", 2, .patterns = {[KICK] = "7.", [SNARE] = ".9"}},
    {"rock", 2, {[KICK] = "9...98..", [SNARE] = "..9.", [HAT] = "64", [BASS] = "6"}, 0.005, 0.008},
    {"house", 4,
     .patterns =
         {[KICK] = "9...", [SNARE] = "....6...", [HAT] = "3393", [BASS] = "..6.", [PAD] = "4..............."}},
    {"swing",
     3,
     {[KICK] = "4.....", [SNARE] = "...4..", [HAT] = "7..8.6", [BASS] = "8..", [KEYS] = "5....6......"},
     0,
     0.01},
    {"a shuffle", 3, {[KICK] = "9....69.....", [SNARE] = "...9..", [HAT] = "7.5", [BASS] = "6.5"}, 0.01, 0.005},
    {"a breakbeat", 4, {[KICK] = "9.8.......87....", [SNARE] = "....9..4.4..9..4", [HAT] = "5."}, 0.01, 0.004},
    {"a waltz", 2, {[BASS] = "9.....", [KEYS] = "..6.6.", [PAD] = "3....."}, 0, 0.01},
    {"dembow", 4, .patterns = {[KICK] = "9...", [SNARE] = "...7..7.", [BASS] = "7..7..7.", [HAT] = "4."}},
    {"a bass line", 2, {[BASS] = "9.759.6."}, 0.002, 0.006},
    {"arpeggios", 4, {[KEYS] = "8454", [PAD] = "5...............", [BASS] = "6......."}, 0, 0.004},
    {"half time", 4,
     .patterns =
         {[KICK] = "9.....7.........", [SNARE] = "........9.......", [HAT] = "6.4.", [BASS] = "7.....6........."}},
    {"funk",
     4,
     {[KICK] = "9..7..7...8..6..", [SNARE] = "....9..3.3..9...", [HAT] = "6343", [BASS] = "8..6..6.5.7..6.."},
     0.003,
     0.006},
};
const size_t song_style_count = COUNT_OF(song_styles);

song song_make(int rate, double seconds) {
    size_t count = (size_t)(seconds * rate);
    return (song){rate, count, calloc(count + 1, sizeof(float))};
}

static const struct sound {
    double seconds, rise; /* to fade away, and to start */
    double pitch, drop;   /* hertz, and how much higher it starts */
    double tone, overtone, noise;
} sounds[VOICE_COUNT] = {
    [CLICK] = {0.03, 0, 1500, 0, 0.6, 0, 0},    [KICK] = {0.3, 0, 50, 110, 0.5, 0, 0},
    [SNARE] = {0.2, 0, 190, 0, 0.12, 0, 0.2},   [HAT] = {0.08, 0, 0, 0, 0, 0, 0.15},
    [BASS] = {0.5, 0.005, 55, 0, 0.2, 0.12, 0}, [KEYS] = {0.6, 0.003, 330, 0, 0.15, 0.06, 0},
    [PAD] = {3, 0.3, 220, 0, 0.2, 0.1, 0},
};

/* A parabola stands in for the sine, at a fraction of its cost. */
static double wave(double turns) {
    double x = 2 * (turns - (double)(int64_t)turns) - 1;
    return 4 * x * (fabs(x) - 1);
}

static void strike(song *song, song_voice voice, double time, double gain, random_stream *random) {
    static const double scale[] = {1, 1.122, 1.335, 1.498, 1.682, 2};
    const struct sound *sound = &sounds[voice];
    double pitch = sound->pitch * (voice >= BASS ? scale[random_below(random, COUNT_OF(scale))] : 1);
    double fade = exponential(-6 / (sound->seconds * song->rate)), fall = exponential(-30.0 / song->rate);
    double drop = sound->drop, turns = 0, last = 0;
    size_t first = (size_t)greater(time * song->rate, 0), length = (size_t)(sound->seconds * song->rate);
    for (size_t i = 0; i < length && first + i < song->count; i++) {
        double noise = sound->noise > 0 ? random_between(random, -1, 1) : 0;
        double value = sound->tone * wave(turns) + sound->overtone * wave(3 * turns) +
                       sound->noise * (voice == HAT ? noise - last : noise);
        song->samples[first + i] +=
            (float)(gain * value * lesser((double)(i + 1) / (sound->rise * song->rate + 1), 1));
        turns += (pitch + drop) / song->rate;
        gain *= fade, drop *= fall, last = noise;
    }
}

void song_play(song *song, const song_style *style, double tempo, double from, double to, uint64_t seed) {
    random_stream random = random_make(seed, style->name, 0);
    double step_seconds = 60 / tempo / style->steps_a_beat;
    for (size_t step = 0; from + (double)step * step_seconds < to; step++) {
        for (int voice = 0; voice < VOICE_COUNT; voice++) {
            const char *pattern = style->patterns[voice];
            if (!pattern || pattern[step % strlen(pattern)] == '.') continue;
            double slip = random_between(&random, -style->looseness, style->looseness);
            double touch = 1 + random_between(&random, -20, 20) * style->looseness;
            strike(song, (song_voice)voice, from + (double)step * step_seconds + slip,
                   touch * (pattern[step % strlen(pattern)] - '0') / 10, &random);
        }
    }
    for (size_t i = (size_t)(from * song->rate); style->hiss > 0 && i < song->count && (double)i < to * song->rate;
         i++)
        song->samples[i] += (float)random_between(&random, -style->hiss, style->hiss);
}
