#include "bundle.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { MOST_BYTES = 1 << 30, MOST_FILES = 10000 }; /* both within what a plain ZIP archive holds */

buffer *bundle_find(const bundle *bundle, const char *path) {
    for (size_t i = bundle->count; i-- > 0;)
        if (strcmp(bundle->files[i].path.data, path) == 0) return &bundle->files[i].contents;
    return NULL;
}

static buffer *add_file(bundle *bundle, const char *path) {
    bundled_file *files = realloc(bundle->files, (bundle->count + 1) * sizeof *files);
    if (!files) return NULL;
    bundle->files = files;
    files[bundle->count] = (bundled_file){0};
    return buffer_add_text(&files[bundle->count].path, path) ? &files[bundle->count++].contents : NULL;
}

/* A .glb starts with its length, so it need not be copied as it grows. Otherwise 0. */
static size_t announced_size(const uint8_t *start, size_t size) {
    if (size < 12 || memcmp(start, "glTF", 4) != 0 || start[11] >= MOST_BYTES >> 24) return 0;
    return start[8] | (size_t)start[9] << 8 | (size_t)start[10] << 16 | (size_t)start[11] << 24;
}

static bool take_bytes(void *user, const char *path, const void *data, size_t size) {
    bundle *bundle = user;
    exchange *exchange = bundle->job->exchange;
    if ((bundle->size += size) > MOST_BYTES || bundle->count > MOST_FILES)
        return refuse(exchange, PROBLEM_LIMIT, "%s: is too large for a reply; write it with the command", path);
    buffer *contents = bundle_find(bundle, path);
    if (!contents && (contents = add_file(bundle, path))) buffer_reserve(contents, announced_size(data, size));
    return (contents && buffer_add(contents, data, size)) || refuse_for_memory(exchange);
}

void bundle_attach(bundle *bundle, job *job, mw_output *options) {
    bundle->job = job;
    options->write = take_bytes, options->user = bundle;
}

bool bundle_write_level(bundle *bundle, job *job, const mw_level *level, const char *path,
                        const mw_output *options) {
    mw_output output;
    mw_output_init(&output);
    if (options) output = *options;
    bundle_attach(bundle, job, &output);
    TRY(job_take_turn(job) && job_accept(job, mw_level_write(level, &path, 1, &output, &job->call, &job->error)));
    return bundle_find(bundle, path) || add_file(bundle, path) || refuse_for_memory(job->exchange);
}

static void put_number(buffer *archive, uint64_t number, int size) {
    for (int i = 0; i < size; i++) buffer_add(archive, &(uint8_t){(uint8_t)(number >> 8 * i)}, 1);
}

/* What a file's own header shares with its line in the directory. */
static void put_description(buffer *archive, const bundled_file *file, uint64_t checksum) {
    enum { VERSION = 10, NAMES_ARE_UTF8 = 0x800, START_OF_1980 = 0x210000 };
    put_number(archive, VERSION, 2);
    put_number(archive, NAMES_ARE_UTF8, 2);
    put_number(archive, 0, 2); /* stored as it is */
    put_number(archive, START_OF_1980, 4);
    put_number(archive, checksum, 4);
    put_number(archive, file->contents.size, 4);
    put_number(archive, file->contents.size, 4);
    put_number(archive, file->path.size, 2);
    put_number(archive, 0, 2); /* no extra field */
}

bool bundle_zip(const bundle *bundle, buffer *archive) {
    buffer directory = {0};
    for (const bundled_file *file = bundle->files; file < bundle->files + bundle->count; file++) {
        uint64_t checksum = crc32(0, (const Bytef *)file->contents.data, (uInt)file->contents.size);
        buffer_add(&directory, "PK\1\2\12\0", 6);
        put_description(&directory, file, checksum);
        buffer_add(&directory, (char[10]){0}, 10); /* no comment, the first disk, no attributes */
        put_number(&directory, archive->size, 4);
        buffer_add(&directory, file->path.data, file->path.size);

        buffer_add_text(archive, "PK\3\4");
        put_description(archive, file, checksum);
        buffer_add(archive, file->path.data, file->path.size);
        buffer_add(archive, file->contents.data, file->contents.size);
    }
    size_t start = archive->size;
    buffer_add(archive, directory.data, directory.size);
    buffer_add(archive, "PK\5\6\0\0\0\0", 8);
    put_number(archive, bundle->count, 2);
    put_number(archive, bundle->count, 2);
    put_number(archive, directory.size, 4);
    put_number(archive, start, 4);
    put_number(archive, 0, 2); /* no comment */
    bool is_whole = !directory.is_lost && !archive->is_lost;
    buffer_free(&directory);
    return is_whole;
}

void bundle_free(bundle *bundle) {
    for (size_t i = 0; i < bundle->count; i++) {
        buffer_free(&bundle->files[i].path);
        buffer_free(&bundle->files[i].contents);
    }
    free(bundle->files);
    *bundle = (struct bundle){0};
}
