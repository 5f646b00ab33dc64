/* A layer's tile numbers: as a list, as CSV, or as base64 of plain, zlib or gzip bytes. */
#include "formats/tiled/read.h"

#include "base/base64.h"
#include "base/text.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

static bool refuse_count(tiled_reader *reader, const document *data, size_t count, bool has_more) {
    return fail_at(reader->context, data,
                   "has %s than the %zu tiles of its width and height; save the map from Tiled again",
                   has_more ? "more" : "fewer", count);
}

static bool decode_list(tiled_reader *reader, const document *list, size_t count, uint32_t *numbers) {
    if (list->children.count != count) return refuse_count(reader, list, count, list->children.count > count);
    for (size_t i = 0; i < count; i++) {
        const document *item = list->children.items[i];
        if (item->kind == DOCUMENT_MAP) item = document_find(item, "gid"); /* an XML element a tile */
        uint64_t number = 0;
        if (item &&
            (item->kind != DOCUMENT_SCALAR || !number_parse_unsigned(item->text, &number) || number > UINT32_MAX))
            return fail_at(reader->context, item, "must be the number of a tile, or 0 for none");
        numbers[i] = (uint32_t)number;
    }
    return true;
}

static bool decode_csv(tiled_reader *reader, const document *data, size_t count, uint32_t *numbers) {
    static const char gaps[] = ", \t\r\n";
    size_t found = 0;
    for (const char *at = data->text + strspn(data->text, gaps); *at; at += strspn(at, gaps)) {
        uint64_t number = 0;
        for (; *at >= '0' && *at <= '9' && number <= UINT32_MAX; at++) number = 10 * number + (uint64_t)(*at - '0');
        if (number > UINT32_MAX || (*at && !strchr(gaps, *at)))
            return fail_at(reader->context, data, "value %zu must be the number of a tile, or 0 for none",
                           found + 1);
        if (found == count) return refuse_count(reader, data, count, true);
        numbers[found++] = (uint32_t)number;
    }
    return found == count || refuse_count(reader, data, count, false);
}

static void *allocate_for_zlib(void *arena, uInt count, uInt size) {
    return arena_allocate_raw(arena, count, size);
}

static void leave_to_arena(void *arena, void *memory) {
    (void)arena, (void)memory;
}

/* Stops one byte past `size`, however much more the stream holds. */
static bool inflate_bytes(tiled_reader *reader, const document *data, size_t size, bytes *contents) {
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    uint8_t *plain;
    TRY(ALLOCATE_RAW(reader->arena, plain, size + 1));
    arena scratch = arena_make(reader->context);
    z_stream stream = {.next_in = contents->data,
                       .avail_in = (uInt)contents->size,
                       .next_out = plain,
                       .avail_out = (uInt)size + 1,
                       .zalloc = allocate_for_zlib,
                       .zfree = leave_to_arena,
                       .opaque = &scratch};
    int status = inflateInit2(&stream, ZLIB_OR_GZIP);
    if (status == Z_OK) status = inflate(&stream, Z_FINISH);
    arena_free(&scratch);
    *contents = (bytes){plain, stream.total_out};
    TRY(reader->context->error.status == MW_OK);
    return status == Z_STREAM_END || contents->size > size ||
           fail_at(reader->context, data, "the compressed tiles are damaged; save the map from Tiled again");
}

static bool decode_base64(tiled_reader *reader, const document *layer, const document *data, size_t count,
                          uint32_t *numbers) {
    const char *compression = tiled_text(layer, "compression");
    if (*compression && !text_equals_loosely(compression, "zlib") && !text_equals_loosely(compression, "gzip"))
        return fail_at(
            reader->context, data,
            "tiles compressed by %.20s cannot be read; in Tiled's Map Properties, set Tile Layer Format to "
            "CSV or zlib",
            compression);
    bytes contents;
    size_t fault;
    TRY(base64_decode(reader->arena, (bytes){(const uint8_t *)data->text, strlen(data->text)}, &contents, &fault));
    if (fault)
        return fail_at(reader->context, data, "character %zu is not base64; save the map from Tiled again", fault);
    if (*compression) TRY(inflate_bytes(reader, data, 4 * count, &contents));
    if (contents.size != 4 * count) return refuse_count(reader, data, count, contents.size > 4 * count);
    for (size_t i = 0; i < contents.size; i++) numbers[i / 4] |= (uint32_t)contents.data[i] << 8 * (i % 4);
    return true;
}

bool tiled_decode(tiled_reader *reader, const document *layer, const document *holder, size_t count,
                  uint32_t **numbers) {
    const document *data = document_find(holder, "tiles");
    if (!data) data = document_find(holder, "data");
    if (!data) return fail_at(reader->context, holder, "\"data\" is missing");
    TRY(ALLOCATE(reader->arena, *numbers, count));
    if (data->kind != DOCUMENT_SCALAR) return decode_list(reader, data, count, *numbers);
    return text_equals_loosely(tiled_text(layer, "encoding"), "base64")
               ? decode_base64(reader, layer, data, count, *numbers)
               : decode_csv(reader, data, count, *numbers);
}
