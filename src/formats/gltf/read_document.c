/* From the file's bytes to its JSON, and whether we can read what that describes. */
#include "formats/gltf/read.h"

#include "base/text.h"

#include <string.h>

enum { GLB_HEADER = 12, CHUNK_HEADER = 8 };

static const char *const top_level_lists[] = {
    "accessors", "animations", "buffers", "bufferViews", "extensionsRequired",
    "images",    "materials",  "meshes",  "nodes",       "samplers",
    "scenes",    "skins",      "textures"};

/* Those that we decode, pass through, or can leave out without changing a piece (lights and variants). */
static const char *const known_extensions[] = {
#ifdef MAPWRIGHT_HAS_DRACO
    "KHR_draco_mesh_compression",
#endif
#ifdef MAPWRIGHT_HAS_MESHOPTIMIZER
    "EXT_meshopt_compression",
#endif
    "EXT_mesh_gpu_instancing",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "MSFT_texture_dds"};

static uint32_t word_at(const uint8_t *data) {
    return data[0] | (uint32_t)data[1] << 8 | (uint32_t)data[2] << 16 | (uint32_t)data[3] << 24;
}

static bool cut_short(gltf_reader *reader, size_t size, uint64_t needed) {
    return fail(reader->context, MW_ERROR_INPUT,
                "%s: is cut short: it has %zu bytes and needs %llu; copy or export it again", reader->path, size,
                (unsigned long long)needed);
}

static bool split_glb(gltf_reader *reader, bytes file, bytes *text) {
    if (file.size < GLB_HEADER + CHUNK_HEADER) return cut_short(reader, file.size, GLB_HEADER + CHUNK_HEADER);
    if (word_at(file.data + 4) != 2)
        return fail(reader->context, MW_ERROR_INPUT, "%s: is binary glTF version %u; export it as glTF 2.0",
                    reader->path, word_at(file.data + 4));
    size_t end = word_at(file.data + 8);
    if (end > file.size) return cut_short(reader, file.size, end);
    if (end < GLB_HEADER + CHUNK_HEADER || memcmp(file.data + GLB_HEADER + 4, "JSON", 4) != 0)
        return fail(reader->context, MW_ERROR_INPUT, "%s: does not start with a JSON chunk; export the model again",
                    reader->path);

    for (size_t at = GLB_HEADER; end - at >= CHUNK_HEADER;) {
        bytes chunk = {file.data + at + CHUNK_HEADER, word_at(file.data + at)};
        if (chunk.size > end - at - CHUNK_HEADER)
            return cut_short(reader, end, (uint64_t)at + CHUNK_HEADER + chunk.size);
        if (at == GLB_HEADER) *text = chunk;
        if (!reader->binary_chunk.data && memcmp(file.data + at + 4, "BIN", 4) == 0) reader->binary_chunk = chunk;
        at += CHUNK_HEADER + chunk.size;
    }
    return true;
}

static bool parse(gltf_reader *reader, bytes text) {
    if (bytes_hold(text, 0, "\xef\xbb\xbf")) text = (bytes){text.data + 3, text.size - 3};
    /* Some exporters pad the JSON chunk with zeros instead of spaces. */
    while (text.size > 0 && text.data[text.size - 1] == 0) text.size--;

    json_error_t error;
    reader->root.json =
        json_loadb((const char *)text.data, text.size, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    if (reader->root.json) return true;
    text_make_printable(error.text);
    return fail(reader->context, MW_ERROR_INPUT, "%s:%d:%d: is not valid glTF JSON: %s; export the model again",
                reader->path, error.line, error.column, error.text);
}

static bool check_version(gltf_reader *reader) {
    gltf_item asset;
    const char *version = "", *least = "2.0";
    TRY(gltf_get_object(reader, &reader->root, "asset", &asset));
    if (!asset.json)
        return fail(reader->context, MW_ERROR_INPUT,
                    "is JSON but not glTF, as it has no \"asset\"; check the path");
    TRY(gltf_require(reader, &asset, "version") && gltf_get_text(reader, &asset, "version", &version) &&
        gltf_get_text(reader, &asset, "minVersion", &least));
    if (strncmp(version, "2.", 2) != 0 && strcmp(version, "2") != 0)
        return gltf_malformed(reader, &asset, "version", "is \"%.20s\", and only glTF 2.0 can be read", version);
    return strcmp(least, "2.0") == 0 ||
           gltf_malformed(reader, &asset, "minVersion", "is \"%.20s\", and only glTF 2.0 can be read", least);
}

static bool check_extension(gltf_reader *reader, const char *name) {
    for (size_t i = 0; i < COUNT_OF(known_extensions); i++)
        if (strcmp(name, known_extensions[i]) == 0) return true;
    const char *package = strcmp(name, "KHR_draco_mesh_compression") == 0 ? "libdraco-dev"
                          : strcmp(name, "EXT_meshopt_compression") == 0  ? "libmeshoptimizer-dev"
                                                                          : NULL;
    if (package)
        return fail(reader->context, MW_ERROR_INPUT,
                    "requires the extension %s, which this build cannot read; install %s and build Mapwright "
                    "again, or export the model without compression",
                    name, package);
    char shown[100] = "";
    text_append(shown, sizeof shown, "%s", name);
    text_make_printable(shown);
    return fail(reader->context, MW_ERROR_INPUT,
                "requires the extension %s, which cannot be read; export the model without %s", shown,
                strstr(name, "_compression") ? "compression" : "it");
}

static bool check_document(gltf_reader *reader) {
    gltf_item list;
    TRY(check_version(reader));
    for (size_t i = 0; i < COUNT_OF(top_level_lists); i++)
        TRY(gltf_get_array(reader, &reader->root, top_level_lists[i], &list));
    TRY(gltf_get_array(reader, &reader->root, "extensionsRequired", &list));
    for (size_t i = 0; i < json_array_size(list.json); i++) {
        const char *name = json_string_value(json_array_get(list.json, i));
        TRY(name ? check_extension(reader, name) : gltf_malformed(reader, &list, NULL, "must hold strings"));
    }
    return true;
}

bool gltf_read_document(gltf_reader *reader) {
    bytes file;
    TRY(model_read_bytes(&reader->scratch, reader->destination, reader->path, &file));

    /* The contents decide, as a file may have been renamed. */
    bytes text = file;
    if (bytes_hold(file, 0, "glTF")) TRY(split_glb(reader, file, &text));
    TRY(parse(reader, text));
    if (check_document(reader)) return true;
    context_prefix(reader->context, "%s: ", reader->path);
    return false;
}
