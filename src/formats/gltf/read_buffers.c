/* The bytes behind URIs, buffers and buffer views. */
#include "formats/gltf/read.h"

#include "base/base64.h"
#include "base/path.h"
#include "base/text.h"

#include <string.h>

static int hex_digit(char digit) {
    char lower = text_lower(digit);
    if (digit >= '0' && digit <= '9') return digit - '0';
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

/* A percent sign without two digits stays, as many exporters encode nothing. A zero byte follows the result. */
static bool decode_percents(arena *arena, const char *text, bytes *decoded) {
    uint8_t *data;
    size_t size = 0;
    TRY(ALLOCATE(arena, data, strlen(text) + 1));
    while (*text) {
        bool is_escape = text[0] == '%' && hex_digit(text[1]) >= 0 && hex_digit(text[2]) >= 0;
        data[size++] = (uint8_t)(is_escape ? hex_digit(text[1]) * 16 + hex_digit(text[2]) : text[0]);
        text += is_escape ? 3 : 1;
    }
    *decoded = (bytes){data, size};
    return true;
}

static bool decode_base64(gltf_reader *reader, const gltf_item *item, bytes text, bytes *contents) {
    size_t fault;
    TRY(base64_decode(&reader->scratch, text, contents, &fault));
    return fault == 0 || gltf_malformed(reader, item, "uri", "character %zu of its data is not base64", fault);
}

static bool read_data_uri(gltf_reader *reader, const gltf_item *item, const char *uri, bytes *contents) {
    static const char base64_mark[] = ";base64";
    const size_t mark_length = sizeof base64_mark - 1;
    const char *comma = strchr(uri, ',');
    if (!comma) return gltf_malformed(reader, item, "uri", "is a data URI without a comma");
    TRY(decode_percents(&reader->scratch, comma + 1, contents));
    bool is_base64 = (size_t)(comma - uri) >= mark_length && text_starts_loosely(comma - mark_length, base64_mark);
    return !is_base64 || decode_base64(reader, item, *contents, contents);
}

bool gltf_read_uri(gltf_reader *reader, const gltf_item *item, bytes *contents) {
    const char *uri = "";
    TRY(gltf_require(reader, item, "uri") && gltf_get_text(reader, item, "uri", &uri));
    if (text_starts_loosely(uri, "data:")) return read_data_uri(reader, item, uri, contents);
    if (strstr(uri, "://"))
        return gltf_malformed(reader, item, "uri", "\"%.200s\" is an address, and must be a path or a data URI",
                              uri);

    bytes name;
    TRY(decode_percents(&reader->scratch, uri, &name));
    if (name.size == 0 || strlen((const char *)name.data) != name.size)
        return gltf_malformed(reader, item, "uri", "\"%.200s\" is not the name of a file", uri);
    const char *path = path_beside(&reader->scratch, reader->path, (const char *)name.data);
    TRY(path);
    if (input_read_asset(&reader->scratch, reader->destination->assets, path, contents)) return true;
    context_prefix(reader->context, "%s: ", item->place);
    return false;
}

const char *gltf_source_name(const gltf_item *item) {
    const char *uri = json_string_value(gltf_member(item, "uri"));
    return uri && !text_starts_loosely(uri, "data:") ? uri : "its data";
}

static bool load_buffer(gltf_reader *reader, int32_t index) {
    gltf_item item;
    size_t length = 0;
    TRY(gltf_list_item(reader, "buffers", (size_t)index, &item) && gltf_require(reader, &item, "byteLength") &&
        gltf_get_size(reader, &item, "byteLength", &length));
    bytes contents = reader->binary_chunk;
    if (index > 0 || !contents.data || gltf_member(&item, "uri")) TRY(gltf_read_uri(reader, &item, &contents));
    if (contents.size < length)
        return gltf_malformed(reader, &item, NULL, "%.200s is cut short: it has %zu bytes and needs %zu",
                              gltf_source_name(&item), contents.size, length);
    reader->buffers[index] = (bytes){contents.data, length};
    return true;
}

bool gltf_read_range(gltf_reader *reader, const gltf_item *item, bytes *contents) {
    int32_t index;
    size_t offset = 0, length = 0;
    TRY(gltf_require(reader, item, "buffer") && gltf_get_index(reader, item, "buffer", "buffers", &index) &&
        gltf_require(reader, item, "byteLength") && gltf_get_size(reader, item, "byteLength", &length) &&
        gltf_get_size(reader, item, "byteOffset", &offset));
    if (!reader->buffers[index].data) TRY(load_buffer(reader, index));
    bytes buffer = reader->buffers[index];
    if (offset > buffer.size || length > buffer.size - offset)
        return gltf_malformed(reader, item, NULL, "ends at byte %llu of buffers[%d], which has %zu",
                              (unsigned long long)offset + length, index, buffer.size);
    *contents = (bytes){buffer.data + offset, length};
    return true;
}

static bool load_view(gltf_reader *reader, const gltf_item *view, bytes *contents) {
#ifdef MAPWRIGHT_HAS_MESHOPTIMIZER
    gltf_item compressed;
    TRY(gltf_get_extension(reader, view, "EXT_meshopt_compression", &compressed));
    if (compressed.json) return gltf_inflate_meshopt(reader, &compressed, contents);
#endif
    return gltf_read_range(reader, view, contents);
}

bool gltf_read_view(gltf_reader *reader, const gltf_item *item, bytes *contents, size_t *stride) {
    int32_t index;
    gltf_item view;
    *stride = 0;
    TRY(gltf_require(reader, item, "bufferView") &&
        gltf_get_index(reader, item, "bufferView", "bufferViews", &index) &&
        gltf_list_item(reader, "bufferViews", (size_t)index, &view) &&
        gltf_get_size(reader, &view, "byteStride", stride));
    bytes *known = &reader->views[index];
    if (!known->data) TRY(load_view(reader, &view, known));
    *contents = *known;
    return true;
}
