/* Buffer views compressed with EXT_meshopt_compression. */
#include "formats/gltf/read.h"

#include <meshoptimizer.h>
#include <string.h>

/* At best the format spends two bits on sixteen bytes. */
enum { BEST_RATIO = 64 };

typedef int mode_decoder(void *elements, size_t count, size_t stride, const unsigned char *data, size_t size);

/* The pairs that the extension allows. A stride is a multiple of the least. */
static const struct codec {
    const char *mode, *filter;
    size_t least_stride, most_stride, count_step;
    mode_decoder *decode;
    void (*unfilter)(void *elements, size_t count, size_t stride);
} codecs[] = {
    {"ATTRIBUTES", "NONE", 4, 256, 1, meshopt_decodeVertexBuffer, NULL},
    {"ATTRIBUTES", "OCTAHEDRAL", 4, 8, 1, meshopt_decodeVertexBuffer, meshopt_decodeFilterOct},
    {"ATTRIBUTES", "QUATERNION", 8, 8, 1, meshopt_decodeVertexBuffer, meshopt_decodeFilterQuat},
    {"ATTRIBUTES", "EXPONENTIAL", 4, 256, 1, meshopt_decodeVertexBuffer, meshopt_decodeFilterExp},
    {"TRIANGLES", "NONE", 2, 4, 3, meshopt_decodeIndexBuffer, NULL},
    {"INDICES", "NONE", 2, 4, 1, meshopt_decodeIndexSequence, NULL},
};

static bool find_codec(gltf_reader *reader, const gltf_item *item, const struct codec **codec) {
    const char *mode = "", *filter = "NONE";
    TRY(gltf_get_text(reader, item, "mode", &mode) && gltf_get_text(reader, item, "filter", &filter));
    for (*codec = codecs; *codec < codecs + COUNT_OF(codecs); ++*codec)
        if (strcmp((*codec)->mode, mode) == 0 && strcmp((*codec)->filter, filter) == 0) return true;
    return gltf_malformed(reader, item, NULL, "mode \"%.20s\" with filter \"%.20s\" is not a way to compress", mode,
                          filter);
}

bool gltf_inflate_meshopt(gltf_reader *reader, const gltf_item *item, bytes *contents) {
    const struct codec *codec;
    bytes packed;
    size_t count = 0, stride = 0;
    TRY(find_codec(reader, item, &codec) && gltf_read_range(reader, item, &packed) &&
        gltf_require(reader, item, "count") && gltf_get_size(reader, item, "count", &count) &&
        gltf_get_size(reader, item, "byteStride", &stride));
    if (stride == 0 || stride > codec->most_stride || stride % codec->least_stride != 0)
        return gltf_malformed(reader, item, "byteStride", "%zu does not suit mode %s with filter %s", stride,
                              codec->mode, codec->filter);
    if (count % codec->count_step != 0)
        return gltf_malformed(reader, item, "count", "%zu is not a multiple of %zu", count, codec->count_step);
    if ((uint64_t)count * stride / BEST_RATIO > packed.size)
        return gltf_malformed(reader, item, "count", "%zu is more than %zu bytes can hold", count, packed.size);

    uint8_t *elements = arena_allocate(&reader->scratch, count, stride);
    TRY(elements);
    if (codec->decode(elements, count, stride, packed.data, packed.size) != 0)
        return gltf_malformed(reader, item, NULL, "its compressed data is damaged");
    if (codec->unfilter) codec->unfilter(elements, count, stride);
    *contents = (bytes){elements, count * stride};
    return true;
}
