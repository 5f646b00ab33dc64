#include "level/materials.h"

#include "base/json_writer.h"
#include "base/text.h"

#include <string.h>

mw_material material_plain(const char *name) {
    return (mw_material){.name = name,
                         .base_color = {1, 1, 1, 1},
                         .roughness = 1,
                         .alpha_cutoff = 0.5f,
                         .base_color_texture = -1,
                         .normal_texture = -1,
                         .emissive_texture = -1,
                         .base_color_uv_transform = {1, 0, 0, 0, 1, 0}};
}

static void describe_surface(json_writer *json, const mw_material *material) {
    json_open_object(json, "pbrMetallicRoughness");
    if (material->base_color_texture < 0) {
        json_put_floats(json, "baseColorFactor", material->base_color, 4);
    } else {
        json_open_object(json, "baseColorTexture");
        json_put_integer(json, "index", material->base_color_texture);
        json_close_object(json);
    }
    json_put_raw(json, "metallicFactor", number_text_float(material->metallic).text);
    if (material->roughness != 1)
        json_put_raw(json, "roughnessFactor", number_text_float(material->roughness).text);
    json_close_object(json);
}

bool material_describe(arena *arena, mw_material *material) {
    json_writer json = {.sink = sink_in_memory(arena)};
    const float *light = material->emissive;
    bytes text;
    TRY(json.sink);
    json_open_object(&json, NULL);
    if (material->alpha_mode == MW_ALPHA_BLEND) json_put_text(&json, "alphaMode", "BLEND");
    if (material->double_sided) json_put_bool(&json, "doubleSided", true);
    if (light[0] + light[1] + light[2] > 0) json_put_floats(&json, "emissiveFactor", light, 3);
    json_put_text(&json, "name", material->name);
    describe_surface(&json, material);
    json_close_object(&json);
    TRY(sink_contents(json.sink, &text));
    material->json = (const char *)text.data;
    return true;
}

mw_texture texture_clamped(int32_t image) {
    enum { GL_LINEAR = 9729, GL_LINEAR_MIPMAP_LINEAR = 9987, GL_CLAMP_TO_EDGE = 33071 };
    return (mw_texture){image, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE, NULL};
}

bool materials_add_image(material_library *library, const mw_image *image, int32_t *index) {
    for (*index = 0; (size_t)*index < library->images.count; ++*index) {
        const mw_image *known = &library->images.items[*index];
        if (known->size == image->size && memcmp(known->data, image->data, image->size) == 0) return true;
    }
    arena *arena = library->arena;
    mw_image copy = {text_copy(arena, image->name), text_copy(arena, image->mime_type),
                     arena_copy(arena, image->data, image->size, 1), image->size};
    return copy.name && copy.mime_type && copy.data && LIST_PUSH(arena, library->images, copy);
}

static bool textures_equal(const mw_texture *a, const mw_texture *b) {
    return a->image == b->image && a->mag_filter == b->mag_filter && a->min_filter == b->min_filter &&
           a->wrap_s == b->wrap_s && a->wrap_t == b->wrap_t &&
           strcmp(a->extensions ? a->extensions : "", b->extensions ? b->extensions : "") == 0;
}

bool materials_add_texture(material_library *library, const mw_texture *texture, int32_t *index) {
    for (*index = 0; (size_t)*index < library->textures.count; ++*index)
        if (textures_equal(&library->textures.items[*index], texture)) return true;
    mw_texture copy = *texture;
    if (copy.extensions) {
        copy.extensions = text_copy(library->arena, copy.extensions);
        TRY(copy.extensions);
    }
    return LIST_PUSH(library->arena, library->textures, copy);
}

bool materials_add(material_library *library, const mw_material *material, int32_t *index) {
    for (*index = 0; (size_t)*index < library->materials.count; ++*index)
        if (strcmp(library->materials.items[*index].json, material->json) == 0) return true;
    mw_material copy = *material;
    copy.name = text_copy(library->arena, copy.name);
    copy.json = text_copy(library->arena, copy.json);
    return copy.name && copy.json && LIST_PUSH(library->arena, library->materials, copy);
}

/* A list that is as full as its capacity is copied before it grows. */
material_library materials_borrowed(const material_library *lender, arena *arena) {
    material_library library = *lender;
    library.arena = arena;
    library.materials.capacity = library.materials.count;
    library.textures.capacity = library.textures.count;
    library.images.capacity = library.images.count;
    return library;
}

void materials_show(const material_library *library, mw_level *level) {
    level->materials = library->materials.items, level->material_count = library->materials.count;
    level->textures = library->textures.items, level->texture_count = library->textures.count;
    level->images = library->images.items, level->image_count = library->images.count;
}
