#include "base/input.h"

#include "base/hash.h"
#include "base/os.h"
#include "base/text.h"

#include <string.h>

static uint8_t *make_room(arena *arena, const char *path, uint64_t size, bytes *contents) {
    uint64_t limit = arena->context->call.max_file_size;
    if (size > limit || size >= SIZE_MAX) {
        context_record(arena->context, MW_ERROR_LIMIT,
                       "%s: its %llu bytes are over the limit of %llu; use a smaller file, or raise max_file_size",
                       path, (unsigned long long)size, (unsigned long long)limit);
        return NULL;
    }
    uint8_t *data = arena_allocate_raw(arena, (size_t)size + 1, 1);
    if (data) data[size] = 0;
    *contents = (bytes){data, (size_t)size};
    return data;
}

static bool read_through_reader(arena *arena, const mw_reader *reader, const char *path, bytes *contents) {
    const void *source = NULL;
    size_t size = 0;
    if (!reader->open(reader->user, path, &source, &size))
        return fail(arena->context, MW_ERROR_IO, "%s: the reader has no such file; check the path", path);
    uint8_t *data = make_room(arena, path, size, contents);
    if (data && size > 0) memcpy(data, source, size);
    if (reader->close) reader->close(reader->user, source, size);
    return data != NULL;
}

bool input_read(arena *arena, const char *path, bytes *contents) {
    context *context = arena->context;
    if (context->call.reader.open) return read_through_reader(arena, &context->call.reader, path, contents);

    uint64_t size = 0;
    const char *reason = NULL;
    FILE *file = os_open_to_read(path, &size, &reason);
    if (!file) return fail(context, MW_ERROR_IO, "%s: cannot be read: %s; check the path", path, reason);
    uint8_t *data = make_room(arena, path, size, contents);
    bool done = data && fread(data, 1, contents->size, file) == contents->size;
    (void)fclose(file);
    return done || fail(context, MW_ERROR_IO, "%s: reading stopped before its end; is it being written?", path);
}

bool input_read_asset(arena *arena, asset_list *assets, const char *path, bytes *contents) {
    TRY(input_read(arena, path, contents));
    if (!assets) return true;
    for (size_t i = 0; i < assets->files.count; i++)
        if (strcmp(assets->files.items[i].path, path) == 0) return true;
    asset file = {text_copy(assets->arena, path), hash_bytes(0, contents->data, contents->size)};
    return file.path && LIST_PUSH(assets->arena, assets->files, file);
}

static size_t put_character(char *text, uint32_t code) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    size_t more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    text[0] = (char)(leads[more] | code >> 6 * more);
    for (size_t i = 1; i <= more; i++) text[i] = (char)(0x80 | (code >> 6 * (more - i) & 0x3f));
    return more + 1;
}

static uint32_t unit_at(bytes file, size_t at) {
    bool is_low_first = file.data[0] == 0xff;
    return at + 1 < file.size ? file.data[at + !is_low_first] | (uint32_t)file.data[at + is_low_first] << 8 : 0;
}

char *input_as_text(arena *arena, bytes file) {
    enum { REPLACEMENT = 0xfffd };
    bool is_wide =
        file.size >= 2 && (memcmp(file.data, "\xff\xfe", 2) == 0 || memcmp(file.data, "\xfe\xff", 2) == 0);
    size_t at = is_wide ? 2 : file.size >= 3 && memcmp(file.data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0, length = 0;
    char *text = arena_allocate(arena, file.size + 1, is_wide || memchr(file.data, 0, file.size) ? 3 : 1);
    for (; text && !is_wide && at < file.size; at++) {
        if (file.data[at] == 0)
            length += put_character(text + length, REPLACEMENT);
        else
            text[length++] = (char)file.data[at];
    }
    for (; text && at < file.size; at += 2) {
        uint32_t code = unit_at(file, at);
        if (code >> 10 == 0x36 && unit_at(file, at + 2) >> 10 == 0x37)
            code = 0x10000 + ((code & 0x3ff) << 10 | (unit_at(file, at += 2) & 0x3ff));
        length += put_character(text + length, code == 0 || code >> 11 == 0x1b ? REPLACEMENT : code);
    }
    return text;
}

bool bytes_hold(bytes data, size_t offset, const char *mark) {
    return data.size >= offset + strlen(mark) && memcmp(data.data + offset, mark, strlen(mark)) == 0;
}
