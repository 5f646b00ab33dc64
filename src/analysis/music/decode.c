/* Audio files in memory, through libsndfile, a block at a time. */
#include "analysis/music/stages.h"

#include "base/text.h"

#include <sndfile.h>
#include <string.h>

enum { BLOCK_SAMPLES = 8192 };

typedef struct cursor {
    bytes file;
    sf_count_t at; /* may be past the end, as in a real file */
} cursor;

static sf_count_t cursor_length(void *user) {
    return (sf_count_t)((cursor *)user)->file.size;
}

static sf_count_t cursor_tell(void *user) {
    return ((cursor *)user)->at;
}

static sf_count_t cursor_seek(sf_count_t offset, int whence, void *user) {
    cursor *cursor = user;
    sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? cursor->at : cursor_length(user);
    if (offset < -from || offset > SF_COUNT_MAX - from) return -1;
    return cursor->at = from + offset;
}

static sf_count_t cursor_read(void *destination, sf_count_t count, void *user) {
    cursor *cursor = user;
    sf_count_t left = cursor_length(user) - cursor->at;
    if (count > left) count = left;
    if (count <= 0) return 0;
    memcpy(destination, cursor->file.data + cursor->at, (size_t)count);
    cursor->at += count;
    return count;
}

/* Taggers leave zeros after an ID3 tag, and libsndfile then does not see the MP3 behind them. */
static bytes without_tag(bytes file) {
    if (!bytes_hold(file, 0, "ID3") || file.size < 10) return file;
    size_t start = 0;
    for (int i = 6; i < 10; i++) start = start << 7 | (file.data[i] & 0x7fu);
    start += file.data[5] & 0x10 ? 20 : 10; /* the header, and perhaps a footer */
    while (start < file.size && file.data[start] == 0) start++;
    return start < file.size ? (bytes){file.data + start, file.size - start} : file;
}

static bool refuse_file(context *context, const char *path, bytes file) {
    static const struct {
        size_t offset;
        const char *mark, *cause;
    } signs[] = {
        {0, "version https://git-lfs", "is a Git LFS pointer and no audio; run \"git lfs pull\""},
        {4, "ftyp", "is an MP4 or M4A file, which cannot be decoded; convert it to WAV, FLAC, Ogg or MP3"},
        {0, "MThd", "is MIDI, which holds notes and no sound; render it to WAV, FLAC, Ogg or MP3"},
    };
    if (file.size == 0) return fail(context, MW_ERROR_INPUT, "%s: is empty; copy or export it again", path);
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (bytes_hold(file, signs[i].offset, signs[i].mark))
            return fail(context, MW_ERROR_INPUT, "%s: %s", path, signs[i].cause);
    return fail(context, MW_ERROR_INPUT,
                "%s: no audio can be decoded from it; export it again as WAV, FLAC, Ogg or MP3, or give it as "
                "\"media\" to use its bytes",
                path);
}

static bool refuse_length(context *context, const char *path) {
    return fail(context, MW_ERROR_INPUT, "%s: is longer than the limit of %d minutes; cut it shorter", path,
                MUSIC_MOST_SECONDS / 60);
}

static bool decode_blocks(arena *scratch, const char *path, cursor *cursor, SNDFILE *audio, const SF_INFO *info,
                          spectrogram *result) {
    context *context = scratch->context;
    double stated = info->frames == SF_COUNT_MAX ? 0 : (double)info->frames / info->samplerate;
    if (stated > MUSIC_MOST_SECONDS) return refuse_length(context, path);
    TRY(LIST_RESERVE(scratch, result->slices, (size_t)(greater(stated, 0) * SLICES_A_SECOND) + 2));
    sf_count_t block_frames = BLOCK_SAMPLES / info->channels + 1, total = 0;
    spectrum_maker *maker = spectrum_start(scratch, info->samplerate, info->channels, (size_t)block_frames, result);
    float *block;
    TRY(maker && ALLOCATE_RAW(scratch, block, (size_t)(block_frames * info->channels)));
    for (sf_count_t frames; (frames = sf_readf_float(audio, block, block_frames)) > 0;) {
        total += frames;
        result->seconds = (double)total / info->samplerate;
        if (result->seconds > MUSIC_MOST_SECONDS) return refuse_length(context, path);
        TRY(spectrum_add(maker, block, (size_t)frames));
        TRY(progress(context, "listening", lesser((double)cursor->at / (double)cursor->file.size, 1)));
    }
    if (total == 0) return refuse_file(context, path, cursor->file);
    /* An MP3 with no header that counts its frames states only an estimate. */
    if (result->seconds < 0.9 * stated - 0.5)
        warn(context, "%s: only the first %s of %s seconds could be decoded; is it cut short?", path,
             number_rounded(result->seconds).text, number_rounded(stated).text);
    return spectrum_finish(maker);
}

bool music_decode(arena *scratch, const char *path, bytes file, spectrogram *result) {
    SF_VIRTUAL_IO functions = {cursor_length, cursor_seek, cursor_read, NULL, cursor_tell};
    SF_INFO info = {0};
    cursor cursor = {without_tag(file), 0};
    SNDFILE *audio = file.size > 0 ? sf_open_virtual(&functions, SFM_READ, &info, &cursor) : NULL;
    if (!audio) return refuse_file(scratch->context, path, file);
    bool succeeded = decode_blocks(scratch, path, &cursor, audio, &info, result);
    sf_close(audio);
    return succeeded;
}
