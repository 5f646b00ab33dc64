/* listen FILE ROUNDS: prints the processor seconds of decoding an audio file and of analysing it, by turns.
 * listen FILE SECONDS OUT.ogg: repeats the file for that long, as Ogg Vorbis.
 * listen FILE: prints what the analysis finds, as a plan stores it. */
#include "analysis/music.h"

#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double processor_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static bool decode(const char *path) {
    static float block[8192];
    SF_INFO info = {0};
    SNDFILE *audio = sf_open(path, SFM_READ, &info);
    TRY(audio);
    while (sf_readf_float(audio, block, (sf_count_t)COUNT_OF(block) / info.channels) > 0) continue;
    return sf_close(audio) == 0;
}

static bool repeat(const char *path, long seconds, const char *output) {
    static float block[8192];
    SF_INFO info = {0};
    SNDFILE *from = sf_open(path, SFM_READ, &info);
    TRY(from && info.frames > 0);
    info.format = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
    SNDFILE *to = sf_open(output, SFM_WRITE, &info);
    TRY(to);
    for (sf_count_t left = seconds * info.samplerate; left > 0;) {
        sf_count_t frames = sf_readf_float(from, block, (sf_count_t)COUNT_OF(block) / info.channels);
        TRY(frames > 0 ? sf_writef_float(to, block, frames) == frames : sf_seek(from, 0, SEEK_SET) == 0);
        left -= frames;
    }
    return sf_close(from) == 0 && sf_close(to) == 0;
}

static bool analyse(arena *arena, const char *path, music *result) {
    bytes file;
    return input_read(arena, path, &file) && music_from_audio(arena, path, file, 0, result);
}

static bool time_rounds(arena *arena, const char *path, long rounds) {
    for (long round = 0; round < rounds; round++) {
        music music;
        double start = processor_seconds();
        TRY(analyse(arena, path, &music));
        double middle = processor_seconds();
        TRY(decode(path));
        printf("{\"analysing\": %f, \"decoding\": %f}\n", middle - start, processor_seconds() - middle);
    }
    return true;
}

static bool print_music(arena *arena, const char *path) {
    music music;
    bytes text;
    json_writer writer = {.sink = sink_in_memory(arena)};
    TRY(writer.sink && analyse(arena, path, &music) && music_write(arena, &writer, NULL, &music));
    return sink_contents(writer.sink, &text) && printf("%.*s\n", (int)text.size, (const char *)text.data) > 0;
}

int main(int count, char **arguments) {
    context context;
    if (count < 2 || !context_init(&context, NULL)) return 2;
    arena arena = arena_make(&context);
    bool succeeded = count > 3   ? repeat(arguments[1], strtol(arguments[2], NULL, 10), arguments[3])
                     : count > 2 ? time_rounds(&arena, arguments[1], strtol(arguments[2], NULL, 10))
                                 : print_music(&arena, arguments[1]);
    arena_free(&arena);
    if (!succeeded) (void)fprintf(stderr, "%s\n", context.error.message);
    return succeeded ? 0 : 2;
}
