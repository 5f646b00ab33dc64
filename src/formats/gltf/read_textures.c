/* Textures, with their samplers and images. */
#include "formats/gltf/read.h"

#include "formats/gltf/constants.h"
#include "formats/image_type.h"

enum { NEAREST = 9728, LINEAR = 9729 };

/* Each ends with 0. The last four minifying filters use mipmaps. */
static const int32_t mag_filters[] = {NEAREST, LINEAR, 0};
static const int32_t min_filters[] = {NEAREST, LINEAR, 9984, 9985, 9986, 9987, 0};
static const int32_t wraps[] = {WRAP_CLAMP_TO_EDGE, WRAP_MIRRORED_REPEAT, WRAP_REPEAT, 0};

static bool add_image(gltf_reader *reader, int32_t source, int32_t *index) {
    gltf_item item;
    bytes contents;
    size_t stride;
    mw_image image = {.name = ""};
    TRY(gltf_list_item(reader, "images", (size_t)source, &item) &&
        gltf_get_text(reader, &item, "name", &image.name));
    TRY(gltf_member(&item, "bufferView") ? gltf_read_view(reader, &item, &contents, &stride)
                                         : gltf_read_uri(reader, &item, &contents));
    image.mime_type = image_mime_type(contents);
    image.data = contents.data;
    image.size = contents.size;
    if (image.mime_type && !image_is_cut_short(contents))
        return materials_add_image(reader->destination->materials, &image, index);
    return gltf_malformed(reader, &item, NULL, "%.200s is %s", gltf_source_name(&item),
                          image.mime_type ? "cut short" : "not a PNG, JPEG, WebP, AVIF, KTX2 or DDS image");
}

/* The library's index for the item's "source", or -1. */
static bool read_source(gltf_reader *reader, const gltf_item *item, int32_t *index) {
    int32_t source;
    TRY(gltf_get_index(reader, item, "source", "images", &source));
    *index = -1;
    if (source < 0) return true;
    uint32_t known = table_get(&reader->images, (uint64_t)source);
    if (known != TABLE_NONE) *index = (int32_t)known;
    return known != TABLE_NONE ||
           (add_image(reader, source, index) &&
            table_set(&reader->scratch, &reader->images, (uint64_t)source, (uint32_t)*index));
}

static bool get_constant(gltf_reader *reader, const gltf_item *item, const char *key, const int32_t *allowed,
                         int32_t *value) {
    size_t given = 0;
    TRY(gltf_get_size(reader, item, key, &given));
    if (given == 0) return true;
    while (*allowed && (size_t)*allowed != given) allowed++;
    *value = *allowed;
    return *allowed || gltf_malformed(reader, item, key, "%zu is not one of glTF's values for it", given);
}

static bool read_sampler(gltf_reader *reader, const gltf_item *item, mw_texture *texture) {
    int32_t index;
    gltf_item sampler;
    TRY(gltf_get_index(reader, item, "sampler", "samplers", &index));
    return index < 0 || (gltf_list_item(reader, "samplers", (size_t)index, &sampler) &&
                         get_constant(reader, &sampler, "magFilter", mag_filters, &texture->mag_filter) &&
                         get_constant(reader, &sampler, "minFilter", min_filters, &texture->min_filter) &&
                         get_constant(reader, &sampler, "wrapS", wraps, &texture->wrap_s) &&
                         get_constant(reader, &sampler, "wrapT", wraps, &texture->wrap_t));
}

/* Rewrites each "source" in the document itself, which is safe as a texture is read only once. */
static bool read_extensions(gltf_reader *reader, const gltf_item *item, mw_texture *texture) {
    gltf_item extensions, extension;
    TRY(gltf_get_object(reader, item, "extensions", &extensions));
    if (json_object_size(extensions.json) == 0) return true;
    for (void *at = json_object_iter(extensions.json); at; at = json_object_iter_next(extensions.json, at)) {
        int32_t image;
        TRY(gltf_get_object(reader, &extensions, json_object_iter_key(at), &extension) &&
            read_source(reader, &extension, &image));
        if (image >= 0) json_real_set(gltf_member(&extension, "source"), image);
    }
    return gltf_canonical_text(reader, &extensions, &texture->extensions);
}

bool gltf_read_texture(gltf_reader *reader, int32_t source, int32_t *index) {
    uint32_t known = table_get(&reader->textures, (uint64_t)source);
    *index = known == TABLE_NONE ? -1 : (int32_t)known;
    if (source < 0 || *index >= 0) return true;
    gltf_item item;
    mw_texture texture = {.wrap_s = WRAP_REPEAT, .wrap_t = WRAP_REPEAT};
    return gltf_list_item(reader, "textures", (size_t)source, &item) &&
           read_source(reader, &item, &texture.image) && read_sampler(reader, &item, &texture) &&
           read_extensions(reader, &item, &texture) &&
           materials_add_texture(reader->destination->materials, &texture, index) &&
           table_set(&reader->scratch, &reader->textures, (uint64_t)source, (uint32_t)*index);
}
