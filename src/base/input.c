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
    /* What "kits\new\tower.glb" becomes in YAML or JSON. */
    bool has_escape = strpbrk(path, "\a\b\t\n\v\f\r\x1b") != NULL;
    if (!file)
        return fail(context, MW_ERROR_IO, "%s: cannot be read: %s; %s", path, reason,
                    has_escape
                        ? "in double quotes a backslash starts an escape, so write paths with forward slashes"
                        : "check the path");
    uint8_t *data = make_room(arena, path, size, contents);
    bool done = data && fread(data, 1, contents->size, file) == contents->size;
    (void)fclose(file);
    return done || fail(context, MW_ERROR_IO, "%s: reading stopped before its end; is it being written?", path);
}

/* ---- Text ---- */

enum { REPLACEMENT = 0xfffd };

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

bool input_is_utf16(bytes text) {
    return bytes_hold(text, 0, "\xff\xfe") || bytes_hold(text, 0, "\xfe\xff");
}

bool input_as_utf8(arena *arena, bytes *text) {
    const bytes file = *text;
    if (bytes_hold(file, 0, "\xef\xbb\xbf")) *text = (bytes){file.data + 3, file.size - 3};
    if (!input_is_utf16(file)) return true;
    char *narrow = arena_allocate(arena, file.size / 2 + 1, 3);
    TRY(narrow);
    *text = (bytes){(const uint8_t *)narrow, 0};
    for (size_t at = 2; at < file.size; at += 2) {
        uint32_t code = unit_at(file, at);
        if (code >> 10 == 0x36 && unit_at(file, at + 2) >> 10 == 0x37)
            code = 0x10000 + ((code & 0x3ff) << 10 | (unit_at(file, at += 2) & 0x3ff));
        text->size += put_character(narrow + text->size, code >> 11 == 0x1b ? REPLACEMENT : code);
    }
    return true;
}

char *input_as_text(arena *arena, bytes file) {
    if (!input_as_utf8(arena, &file)) return NULL;
    char *text = arena_allocate(arena, file.size + 1, memchr(file.data, 0, file.size) ? 3 : 1);
    for (size_t at = 0, length = 0; text && at < file.size; at++) {
        if (file.data[at] == 0)
            length += put_character(text + length, REPLACEMENT);
        else if (file.data[at] != '\r')
            text[length++] = (char)file.data[at];
        else if (at + 1 == file.size || file.data[at + 1] != '\n')
            text[length++] = '\n';
    }
    return text;
}

bool bytes_hold(bytes data, size_t offset, const char *mark) {
    return data.size >= offset + strlen(mark) && memcmp(data.data + offset, mark, strlen(mark)) == 0;
}

/* ---- Assets ---- */

static bool is_text_format(const char *path) {
    static const char *const endings[] = {".yaml", ".yml", ".json", ".lp", ".gltf", ".obj", ".mtl", ".dae"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (text_ends_loosely(path, endings[i])) return true;
    return false;
}

static bool hash_tidied(context *context, bytes file, uint64_t *hash) {
    arena scratch = arena_make(context);
    const char *text = input_as_text(&scratch, file);
    if (text) text = text_tidy_lines(&scratch, text);
    if (text) *hash = hash_bytes(0, text, strlen(text));
    arena_free(&scratch);
    return text != NULL;
}

static asset *find_asset(asset_list *assets, const char *path) {
    for (size_t i = 0; i < assets->files.count; i++)
        if (strcmp(assets->files.items[i].path, path) == 0) return &assets->files.items[i];
    return NULL;
}

bool input_read_asset(arena *arena, asset_list *assets, const char *path, bytes *contents) {
    TRY(input_read(arena, path, contents));
    if (!assets || find_asset(assets, path)) return true;
    uint64_t hash = hash_bytes(0, contents->data, contents->size);
    asset file = {text_copy(assets->arena, path), hash, hash};
    bool is_text = is_text_format(path) && !bytes_hold(*contents, 0, "glTF");
    return file.path && (!is_text || hash_tidied(arena->context, *contents, &file.hash)) &&
           LIST_PUSH(assets->arena, assets->files, file);
}

void asset_set_hash(asset_list *assets, const char *path, uint64_t hash) {
    asset *file = find_asset(assets, path);
    if (file) file->hash = hash;
}
