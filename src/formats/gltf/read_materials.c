/* Materials: all of each as JSON, and its commonly used values as fields. */
#include "formats/gltf/read.h"

#include "base/text.h"

#include <float.h>
#include <string.h>

enum { DEEPEST_TEXTURE = 8 };

/* These index top-level lists that a level does not carry. */
static const char *const dropped_extensions[] = {"KHR_techniques_webgl", "KHR_xmp", "KHR_xmp_json_ld", "MSFT_lod",
                                                 "NV_materials_mdl"};

/* Rewrites texture indices in the document itself, which is safe as a material is read only once. Extensions that
 * we do not know follow the specification's habit of naming each reference "...Texture". */
static bool renumber_textures(gltf_reader *reader, const gltf_item *item, int depth) {
    for (void *at = json_object_iter(item->json); at; at = json_object_iter_next(item->json, at)) {
        const char *key = json_object_iter_key(at);
        gltf_item member;
        bool is_reference = text_ends_loosely(key, "Texture");
        if (strcmp(key, "extras") == 0 || !json_is_object(json_object_iter_value(at))) continue;
        TRY(gltf_get_object(reader, item, key, &member));
        if (is_reference) {
            int32_t source, index;
            TRY(gltf_require(reader, &member, "index") &&
                gltf_get_index(reader, &member, "index", "textures", &source) &&
                gltf_read_texture(reader, source, &index));
            json_real_set(gltf_member(&member, "index"), index);
        } else if (depth < DEEPEST_TEXTURE) {
            TRY(renumber_textures(reader, &member, depth + 1));
        }
    }
    return true;
}

static bool get_floats(gltf_reader *reader, const gltf_item *item, const char *key, float *values, size_t count) {
    double numbers[4] = {0};
    if (!gltf_member(item, key)) return true;
    TRY(count == 1 ? gltf_get_number(reader, item, key, numbers)
                   : gltf_get_numbers(reader, item, key, numbers, count));
    for (size_t i = 0; i < count; i++) values[i] = (float)numbers[i];
    return true;
}

/* After renumber_textures. */
static bool get_texture(gltf_reader *reader, const gltf_item *item, const char *key, gltf_item *reference,
                        int32_t *index) {
    TRY(gltf_get_object(reader, item, key, reference));
    *index = reference->json ? (int32_t)json_number_value(gltf_member(reference, "index")) : -1;
    return true;
}

static bool read_base_texture(gltf_reader *reader, const gltf_item *item, const char *key, mw_material *material) {
    gltf_item reference, transform;
    size_t set = 0;
    double offset[2] = {0, 0}, scale[2] = {1, 1}, angle = 0, s, c;
    TRY(get_texture(reader, item, key, &reference, &material->base_color_texture) &&
        gltf_get_size(reader, &reference, "texCoord", &set) &&
        gltf_get_extension(reader, &reference, "KHR_texture_transform", &transform) &&
        gltf_get_size(reader, &transform, "texCoord", &set) &&
        gltf_get_numbers(reader, &transform, "offset", offset, 2) &&
        gltf_get_numbers(reader, &transform, "scale", scale, 2) &&
        gltf_get_number(reader, &transform, "rotation", &angle));
    if (set > INT32_MAX) return gltf_malformed(reader, &reference, "texCoord", "%zu is out of range", set);
    material->base_color_uv_set = (int32_t)set;
    sine_cosine(fmod(angle, 2 * PI), &s, &c);
    double matrix[6] = {c * scale[0], s * scale[1], offset[0], 0 - s * scale[0], c * scale[1], offset[1]};
    for (size_t i = 0; i < 6; i++) material->base_color_uv_transform[i] = (float)matrix[i];
    return true;
}

static bool read_surface(gltf_reader *reader, const gltf_item *item, mw_material *material) {
    gltf_item metal, gloss;
    TRY(gltf_get_object(reader, item, "pbrMetallicRoughness", &metal) &&
        gltf_get_extension(reader, item, "KHR_materials_pbrSpecularGlossiness", &gloss));
    if (metal.json || !gloss.json)
        return get_floats(reader, &metal, "baseColorFactor", material->base_color, 4) &&
               get_floats(reader, &metal, "metallicFactor", &material->metallic, 1) &&
               get_floats(reader, &metal, "roughnessFactor", &material->roughness, 1) &&
               read_base_texture(reader, &metal, "baseColorTexture", material);

    float glossiness = 1;
    TRY(get_floats(reader, &gloss, "diffuseFactor", material->base_color, 4) &&
        get_floats(reader, &gloss, "glossinessFactor", &glossiness, 1));
    material->metallic = 0;
    material->roughness = 1 - glossiness;
    return read_base_texture(reader, &gloss, "diffuseTexture", material);
}

static bool read_emission(gltf_reader *reader, const gltf_item *item, mw_material *material) {
    gltf_item extension, reference;
    double strength = 1;
    TRY(get_floats(reader, item, "emissiveFactor", material->emissive, 3) &&
        gltf_get_extension(reader, item, "KHR_materials_emissive_strength", &extension) &&
        gltf_get_number(reader, &extension, "emissiveStrength", &strength));
    for (size_t i = 0; i < 3; i++)
        material->emissive[i] = (float)clamp(material->emissive[i] * strength, 0, FLT_MAX);
    return get_texture(reader, item, "emissiveTexture", &reference, &material->emissive_texture);
}

static bool read_alpha(gltf_reader *reader, const gltf_item *item, mw_material *material) {
    const char *mode = "OPAQUE";
    TRY(gltf_get_text(reader, item, "alphaMode", &mode) &&
        get_floats(reader, item, "alphaCutoff", &material->alpha_cutoff, 1));
    if (strcmp(mode, "MASK") == 0)
        material->alpha_mode = MW_ALPHA_MASK;
    else if (strcmp(mode, "BLEND") == 0)
        material->alpha_mode = MW_ALPHA_BLEND;
    else if (strcmp(mode, "OPAQUE") != 0)
        return gltf_malformed(reader, item, "alphaMode", "is \"%.20s\" and must be OPAQUE, MASK or BLEND", mode);
    return true;
}

static void drop_extensions(const gltf_item *item) {
    json_t *extensions = gltf_member(item, "extensions");
    for (size_t i = 0; i < COUNT_OF(dropped_extensions); i++) json_object_del(extensions, dropped_extensions[i]);
    if (json_is_object(extensions) && json_object_size(extensions) == 0) json_object_del(item->json, "extensions");
}

bool gltf_read_material(gltf_reader *reader, int32_t source, int32_t *index) {
    uint32_t known = table_get(&reader->materials, (uint64_t)source);
    *index = known == TABLE_NONE ? -1 : (int32_t)known;
    if (source < 0 || *index >= 0) return true;

    gltf_item item, reference;
    mw_material material = {
        .name = "", .base_color = {1, 1, 1, 1}, .metallic = 1, .roughness = 1, .alpha_cutoff = 0.5f};
    TRY(gltf_list_item(reader, "materials", (size_t)source, &item));
    drop_extensions(&item);
    return renumber_textures(reader, &item, 0) && gltf_get_text(reader, &item, "name", &material.name) &&
           read_surface(reader, &item, &material) && read_emission(reader, &item, &material) &&
           read_alpha(reader, &item, &material) &&
           gltf_get_bool(reader, &item, "doubleSided", &material.double_sided) &&
           get_texture(reader, &item, "normalTexture", &reference, &material.normal_texture) &&
           gltf_canonical_text(reader, &item, &material.json) &&
           materials_add(reader->destination->materials, &material, index) &&
           table_set(&reader->scratch, &reader->materials, (uint64_t)source, (uint32_t)*index);
}
