#include "analysis/music/stages.h"

#include "base/random.h"

static bool hear(arena *arena, struct arena *scratch, const spectrogram *sound, double tempo, music *result) {
    attacks attacks;
    *result = (music){.seconds = greater(round(sound->seconds * 1000), 1) / 1000, .tempo = tempo};
    return music_find_attacks(scratch, sound, &attacks) &&
           music_find_series(arena, scratch, sound, &attacks, result) &&
           music_find_onsets(arena, &attacks, result) &&
           (tempo > 0 || music_find_tempo(scratch, &attacks, &result->tempo)) &&
           music_find_beats(arena, scratch, &attacks, result) && music_find_sections(arena, scratch, sound, result);
}

bool music_from_audio(arena *arena, const char *path, bytes file, double tempo, music *result) {
#if defined(MAPWRIGHT_HAS_SNDFILE) && defined(MAPWRIGHT_HAS_KISSFFT)
    struct arena scratch = arena_make(arena->context);
    spectrogram sound = {0};
    bool succeeded = music_decode(&scratch, path, file, &sound) && hear(arena, &scratch, &sound, tempo, result);
    arena_free(&scratch);
    return succeeded;
#else
    (void)file, (void)tempo, (void)result;
    return fail(
        arena->context, MW_ERROR_INPUT,
        "%s: this build reads no audio; install libsndfile1-dev and libkissfft-dev and build Mapwright again",
        path);
#endif
}

/* Spreads the byte values over the bands by how common they are, so that a text fills the spectrum as well as a
 * picture does. */
static void assign_bands(bytes file, uint8_t band_of[256]) {
    uint64_t counts[256] = {0}, below = 0;
    for (size_t i = 0; i < file.size; i++) counts[file.data[i]]++;
    for (size_t value = 0; value < 256; below += counts[value++])
        band_of[value] = (uint8_t)lesser(
            ((double)below + (double)counts[value] / 2) / (double)file.size * BAND_COUNT, BAND_COUNT - 1);
}

/* Which bytes there are sets the chord. In a long run of bytes that hardly varies, so their hash sets the touch. */
static slice chord_of(bytes run, const uint8_t band_of[256], double accent) {
    uint64_t counts[BAND_COUNT] = {0};
    for (size_t i = 0; i < run.size; i++) counts[band_of[run.data[i]]]++;
    random_stream random = {hash_bytes(0, run.data, run.size), 0};
    slice chord;
    for (int range = 0; range < RANGE_COUNT; range++) {
        double touch = accent * random_between(&random, 0.6, 1);
        for (int band = range_starts[range]; band < range_starts[range + 1]; band++)
            chord.levels[band] = (float)(touch * sqrt(sqrt((double)counts[band] / (double)run.size)));
    }
    return chord;
}

/* Plays the file: each half beat strikes a chord made from its share of the bytes, which then fades. */
static bool play_bytes(arena *scratch, bytes file, spectrogram *sound) {
    static const double accents[] = {1, 0.6, 0.9, 0.6};
    size_t count = (size_t)(sound->seconds * SLICES_A_SECOND) + 1;
    TRY(ALLOCATE(scratch, sound->slices.items, count));
    sound->slices.count = count;
    if (file.size == 0) return true;
    uint8_t band_of[256];
    assign_bands(file, band_of);
    size_t note_length = 20 + hash_bytes(0, file.data, file.size) % 11; /* 150 down to 100 beats a minute */
    uint64_t notes = (count + note_length - 1) / note_length;
    slice chord = {0};
    for (size_t i = 0; i < count; i++) {
        uint64_t note = i / note_length, first = note * file.size / notes, end = (note + 1) * file.size / notes;
        if (i % note_length == 0)
            chord = chord_of((bytes){file.data + first, end > first ? end - first : 1}, band_of, accents[note % 4]);
        sound->slices.items[i] = chord;
        for (int band = 0; band < BAND_COUNT; band++) chord.levels[band] *= 0.975f;
    }
    return true;
}

bool music_from_bytes(arena *arena, bytes file, double seconds, music *result) {
    if (!(seconds >= 0 && seconds <= MUSIC_MOST_SECONDS))
        return fail(arena->context, MW_ERROR_INPUT,
                    "a file can be played for at most %d minutes; shorten the level or raise its speed",
                    MUSIC_MOST_SECONDS / 60);
    struct arena scratch = arena_make(arena->context);
    spectrogram sound = {.seconds = seconds};
    bool succeeded = play_bytes(&scratch, file, &sound) && hear(arena, &scratch, &sound, 0, result);
    arena_free(&scratch);
    return succeeded;
}
