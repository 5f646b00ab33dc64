#include "formats/image_type.h"

#include <string.h>

static const struct image_format {
    const char *mime_type, *extension, *mark;
    size_t offset;
    const char *end_mark;
} image_formats[] = {
    {"image/png", ".png", "\x89PNG\r\n\x1a\n", 0, "IEND\xae\x42\x60\x82"},
    {"image/jpeg", ".jpg", "\xff\xd8\xff", 0, "\xff\xd9"},
    {"image/webp", ".webp", "WEBP", 8, NULL},
    {"image/ktx2", ".ktx2", "\xabKTX 20", 0, NULL},
    {"image/avif", ".avif", "ftypavi", 4, NULL},
    {"image/vnd-ms.dds", ".dds", "DDS ", 0, NULL},
};

static const struct image_format *find_format(bytes image) {
    for (size_t i = 0; i < COUNT_OF(image_formats); i++)
        if (bytes_hold(image, image_formats[i].offset, image_formats[i].mark)) return &image_formats[i];
    return NULL;
}

const char *image_mime_type(bytes image) {
    const struct image_format *format = find_format(image);
    return format ? format->mime_type : NULL;
}

const char *image_extension(bytes image) {
    const struct image_format *format = find_format(image);
    return format ? format->extension : "";
}

bool image_is_cut_short(bytes image) {
    const struct image_format *format = find_format(image);
    if (!format || !format->end_mark) return false;
    /* Padding and editors' notes may follow the mark. */
    for (size_t at = image.size; at-- > 0;)
        if (bytes_hold(image, at, format->end_mark)) return false;
    return true;
}
