/* Assimp's materials as glTF's. */
#include "formats/assimp/read.h"

#include "base/json_writer.h"
#include "base/path.h"
#include "base/text.h"
#include "formats/gltf/constants.h"
#include "formats/image_type.h"

#include <assimp/material.h>

#include <string.h>

typedef struct texture_use {
    int32_t index, uv_set;
} texture_use;

typedef struct material_draft {
    assimp_reader *reader;
    const struct aiMaterial *source;
    uint32_t uv_set_count;
    mw_material material;
    texture_use base, normal, emissive;
} material_draft;

static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
    uint64_t index;
    if (name[0] == '*' && number_parse_unsigned(name + 1, &index))
        return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    for (size_t i = 0; i < scene->mNumTextures; i++)
        if (strcmp(scene->mTextures[i]->mFilename.data, name) == 0) return scene->mTextures[i];
    return NULL;
}

/* These formats often hold a path on the artist's machine, so the bare name is tried too. */
static bool read_image_file(assimp_reader *reader, const char *name, bytes *contents) {
    const char *folder = reader->material_file ? path_folder(&reader->scratch, reader->material_file) : "";
    const char *named = folder ? path_join(&reader->scratch, folder, name) : NULL;
    return named &&
           (assimp_read_beside(reader, named, contents) || assimp_read_beside(reader, path_name(named), contents));
}

static bool find_image(assimp_reader *reader, const char *name, bytes *contents) {
    const struct aiTexture *embedded = find_embedded(reader->scene, name);
    if (!embedded) return read_image_file(reader, name, contents);
    /* One with a height holds bare pixels. */
    *contents = (bytes){(const uint8_t *)embedded->pcData, embedded->mHeight == 0 ? embedded->mWidth : 0};
    return true;
}

static int32_t wrap_from(enum aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Wrap     ? WRAP_REPEAT
           : mode == aiTextureMapMode_Mirror ? WRAP_MIRRORED_REPEAT
                                             : WRAP_CLAMP_TO_EDGE;
}

static bool read_texture(material_draft *draft, enum aiTextureType type, texture_use *use) {
    assimp_reader *reader = draft->reader;
    struct aiString name;
    unsigned uv_set = 0;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    if (use->index >= 0 ||
        aiGetMaterialTexture(draft->source, type, 0, &name, NULL, &uv_set, NULL, NULL, modes, NULL) !=
            aiReturn_SUCCESS ||
        uv_set >= draft->uv_set_count)
        return true;

    for (char *slash = name.data; (slash = strchr(slash, '\\'));) *slash = '/';
    bytes contents = {0};
    bool is_found = find_image(reader, name.data, &contents);
    TRY(reader->context->error.status == MW_OK);
    mw_image image = {path_stem(&reader->scratch, name.data), image_mime_type(contents), contents.data,
                      contents.size};
    TRY(image.name);
    if (!image.mime_type ||
        (strcmp(image.mime_type, "image/png") != 0 && strcmp(image.mime_type, "image/jpeg") != 0) ||
        image_is_cut_short(contents)) {
        text_make_printable(name.data);
        warn(reader->context, "%s: the texture \"%s\" is left out, as it is %s", reader->path, name.data,
             is_found ? "not a whole PNG or JPEG file; save it as one" : "missing; put it beside the model");
        return true;
    }
    mw_texture texture = {.wrap_s = wrap_from(modes[0]), .wrap_t = wrap_from(modes[1])};
    use->uv_set = (int32_t)uv_set;
    return materials_add_image(reader->destination->materials, &image, &texture.image) &&
           materials_add_texture(reader->destination->materials, &texture, &use->index);
}

static double get_number(const material_draft *draft, const char *key, unsigned type, unsigned index,
                         double fallback) {
    ai_real value;
    unsigned count = 1;
    bool is_given = aiGetMaterialFloatArray(draft->source, key, type, index, &value, &count) == aiReturn_SUCCESS;
    return is_given && isfinite(value) ? value : fallback;
}

static float share(double value) {
    return (float)clamp(value, 0, 1);
}

/* A texture stands in for the colour, as it does in the programs that write these formats. */
static void get_colour(const material_draft *draft, const char *key, unsigned type, unsigned index, texture_use use,
                       float *colour) {
    struct aiColor4D given;
    if (use.index >= 0)
        colour[0] = colour[1] = colour[2] = 1;
    else if (aiGetMaterialColor(draft->source, key, type, index, &given) == aiReturn_SUCCESS)
        colour[0] = share(given.r), colour[1] = share(given.g), colour[2] = share(given.b);
}

static void read_values(material_draft *draft) {
    mw_material *material = &draft->material;
    get_colour(draft, AI_MATKEY_COLOR_DIFFUSE, draft->base, material->base_color);
    get_colour(draft, AI_MATKEY_COLOR_EMISSIVE, draft->emissive, material->emissive);
    material->base_color[3] = share(get_number(draft, AI_MATKEY_OPACITY, 1));
    material->alpha_mode = material->base_color[3] < 1 ? MW_ALPHA_BLEND : MW_ALPHA_OPAQUE;
    material->double_sided = get_number(draft, AI_MATKEY_TWOSIDED, 0) != 0;

    /* Both undo what Blender's exporters do. Shininess runs up to 1000 in OBJ. */
    double shine = get_number(draft, AI_MATKEY_SHININESS, 0) / (draft->reader->format == ASSIMP_OBJ ? 1000 : 100);
    double metallic = draft->reader->is_from_blender ? get_number(draft, AI_MATKEY_REFLECTIVITY, 0) : 0;
    material->roughness = share(get_number(draft, AI_MATKEY_ROUGHNESS_FACTOR, 1 - sqrt(clamp(shine, 0, 1))));
    material->metallic = share(get_number(draft, AI_MATKEY_METALLIC_FACTOR, metallic));

    material->base_color_texture = draft->base.index;
    material->base_color_uv_set = draft->base.uv_set;
    material->normal_texture = draft->normal.index;
    material->emissive_texture = draft->emissive.index;
}

static void put_texture(json_writer *json, const char *key, texture_use use) {
    if (use.index < 0) return;
    json_open_object(json, key);
    json_put_integer(json, "index", use.index);
    if (use.uv_set > 0) json_put_integer(json, "texCoord", use.uv_set);
    json_close_object(json);
}

/* Keys are in sorted order, as the glTF reader writes them. */
static void put_material(json_writer *json, const material_draft *draft) {
    const mw_material *material = &draft->material;
    json_open_object(json, NULL);
    if (material->alpha_mode == MW_ALPHA_BLEND) json_put_text(json, "alphaMode", "BLEND");
    if (material->double_sided) json_put_bool(json, "doubleSided", true);
    json_put_floats(json, "emissiveFactor", material->emissive, 3);
    put_texture(json, "emissiveTexture", draft->emissive);
    json_put_text(json, "name", material->name);
    put_texture(json, "normalTexture", draft->normal);
    json_open_object(json, "pbrMetallicRoughness");
    json_put_floats(json, "baseColorFactor", material->base_color, 4);
    put_texture(json, "baseColorTexture", draft->base);
    json_put_raw(json, "metallicFactor", number_text_float(material->metallic).text);
    json_put_raw(json, "roughnessFactor", number_text_float(material->roughness).text);
    json_close_object(json);
    json_close_object(json);
}

static bool add_material(assimp_reader *reader, const struct aiMaterial *source, uint32_t uv_set_count,
                         int32_t *index) {
    struct aiString name = {0};
    (void)aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    material_draft draft = {.reader = reader,
                            .source = source,
                            .uv_set_count = uv_set_count,
                            .material = {.name = name.data,
                                         .base_color = {1, 1, 1, 1},
                                         .alpha_cutoff = 0.5f,
                                         .base_color_uv_transform = {1, 0, 0, 0, 1, 0}},
                            .base.index = -1,
                            .normal.index = -1,
                            .emissive.index = -1};
    TRY(read_texture(&draft, aiTextureType_BASE_COLOR, &draft.base) &&
        read_texture(&draft, aiTextureType_DIFFUSE, &draft.base) &&
        read_texture(&draft, aiTextureType_NORMALS, &draft.normal) &&
        read_texture(&draft, aiTextureType_EMISSIVE, &draft.emissive));
    read_values(&draft);

    json_writer json = {.sink = sink_in_memory(&reader->scratch)};
    bytes text;
    TRY(json.sink);
    put_material(&json, &draft);
    TRY(sink_contents(json.sink, &text));
    draft.material.json = (const char *)text.data;
    return materials_add(reader->destination->materials, &draft.material, index);
}

bool assimp_read_material(assimp_reader *reader, uint32_t source, uint32_t uv_set_count, int32_t *index) {
    uint64_t key = (uint64_t)source << 32 | uv_set_count;
    uint32_t known = table_get(&reader->materials, key);
    *index = known == TABLE_NONE ? -1 : (int32_t)known;
    if (*index >= 0 || source >= reader->scene->mNumMaterials) return true;
    return add_material(reader, reader->scene->mMaterials[source], uv_set_count, index) &&
           table_set(&reader->scratch, &reader->materials, key, (uint32_t)*index);
}
