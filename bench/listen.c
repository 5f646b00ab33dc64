/* listen FILE ROUNDS: prints the processor seconds of decoding an audio file and of analysing it, by turns.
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

static bool analyse(arena *arena, const char *path, music *result) {
    bytes file;
    return input_read(arena, path, &file) && music_from_audio(arena, path, file, result);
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
    bool succeeded = count > 2 ? time_rounds(&arena, arguments[1], strtol(arguments[2], NULL, 10))
                               : print_music(&arena, arguments[1]);
    arena_free(&arena);
    if (!succeeded) (void)fprintf(stderr, "%s\n", context.error.message);
    return succeeded ? 0 : 2;
}
