#include "formats/gltf/write_json.h"

#include "base/text.h"

#include <jansson.h>
#include <string.h>

/* Masked rather than blended, so that it is discarded whole: no sorting, highlight or shadow. */
static const char invisible_material[] =
    "{\"name\":\"Invisible\",\"alphaMode\":\"MASK\","
    "\"pbrMetallicRoughness\":{\"baseColorFactor\":[0,0,0,0],\"metallicFactor\":0}}";

typedef struct extension_names {
    arena *arena;
    LIST(const char *) list;
} extension_names;

static bool note_name(extension_names *names, const char *name) {
    for (size_t i = 0; i < names->list.count; i++)
        if (strcmp(names->list.items[i], name) == 0) return true;
    const char *copy = text_copy(names->arena, name);
    return copy && LIST_PUSH(names->arena, names->list, copy);
}

/* Jansson's parser caps the depth. */
static bool note_extensions(extension_names *names, json_t *value, bool is_extensions) {
    for (size_t i = 0; i < json_array_size(value); i++)
        TRY(note_extensions(names, json_array_get(value, i), false));
    for (void *member = json_object_iter(value); member; member = json_object_iter_next(value, member)) {
        const char *key = json_object_iter_key(member);
        if (is_extensions) TRY(note_name(names, key));
        if (strcmp(key, "extras") == 0) continue;
        TRY(note_extensions(names, json_object_iter_value(member), strcmp(key, "extensions") == 0));
    }
    return true;
}

static bool note_extensions_in_text(extension_names *names, const char *text, bool is_extensions) {
    if (!is_extensions && !strstr(text, "\"extensions\"")) return true;
    json_error_t error;
    json_t *value = json_loads(text, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &error);
    if (!value) return fail(names->arena->context, MW_ERROR_INPUT, "a material cannot be written: %s", error.text);
    bool is_noted = note_extensions(names, value, is_extensions);
    json_decref(value);
    return is_noted;
}

static void put_names(json_writer *json, const char *key, const extension_names *names) {
    if (names->list.count == 0) return;
    json_open_array(json, key);
    for (size_t i = 0; i < names->list.count; i++) json_put_text(json, NULL, names->list.items[i]);
    json_close_array(json);
}

/* An extension is required only where there is nothing to fall back on: no ordinary image for a texture, and no
 * node for an instance. */
static bool put_extension_lists(json_writer *json, const gltf_layout *layout) {
    const mw_level *level = layout->level;
    extension_names used = {.arena = layout->arena}, required = {.arena = layout->arena};
    for (size_t i = 0; i < level->material_count; i++)
        TRY(note_extensions_in_text(&used, level->materials[i].json, false));
    for (size_t i = 0; i < level->texture_count; i++) {
        const mw_texture *texture = &level->textures[i];
        if (!texture->extensions) continue;
        TRY(note_extensions_in_text(&used, texture->extensions, true));
        if (texture->image < 0) TRY(note_extensions_in_text(&required, texture->extensions, true));
    }
    if (layout->batches.count > 0)
        TRY(note_name(&used, INSTANCING_EXTENSION) && note_name(&required, INSTANCING_EXTENSION));
    put_names(json, "extensionsUsed", &used);
    put_names(json, "extensionsRequired", &required);
    return true;
}

static void put_materials(json_writer *json, const gltf_layout *layout) {
    const mw_level *level = layout->level;
    if (level->material_count == 0 && !layout->has_invisible_mesh) return;
    json_open_array(json, "materials");
    for (size_t i = 0; i < level->material_count; i++) json_put_raw(json, NULL, level->materials[i].json);
    if (layout->has_invisible_mesh) json_put_raw(json, NULL, invisible_material);
    json_close_array(json);
}

static bool samplers_equal(const mw_texture *a, const mw_texture *b) {
    return a->mag_filter == b->mag_filter && a->min_filter == b->min_filter && a->wrap_s == b->wrap_s &&
           a->wrap_t == b->wrap_t;
}

static void put_sampler(json_writer *json, const mw_texture *texture) {
    json_open_object(json, NULL);
    if (texture->mag_filter) json_put_integer(json, "magFilter", texture->mag_filter);
    if (texture->min_filter) json_put_integer(json, "minFilter", texture->min_filter);
    if (texture->wrap_s) json_put_integer(json, "wrapS", texture->wrap_s);
    if (texture->wrap_t) json_put_integer(json, "wrapT", texture->wrap_t);
    json_close_object(json);
}

static bool put_textures(json_writer *json, const gltf_layout *layout) {
    const mw_level *level = layout->level;
    if (level->texture_count == 0) return true;
    LIST(const mw_texture *) samplers = {0};
    json_open_array(json, "textures");
    for (size_t i = 0; i < level->texture_count; i++) {
        const mw_texture *texture = &level->textures[i];
        size_t sampler = 0;
        while (sampler < samplers.count && !samplers_equal(samplers.items[sampler], texture)) sampler++;
        if (sampler == samplers.count) TRY(LIST_PUSH(layout->arena, samplers, texture));
        json_open_object(json, NULL);
        json_put_integer(json, "sampler", (int64_t)sampler);
        if (texture->image >= 0) json_put_integer(json, "source", texture->image);
        if (texture->extensions) json_put_raw(json, "extensions", texture->extensions);
        json_close_object(json);
    }
    json_close_array(json);
    json_open_array(json, "samplers");
    for (size_t i = 0; i < samplers.count; i++) put_sampler(json, samplers.items[i]);
    json_close_array(json);
    return true;
}

static void put_images(json_writer *json, const gltf_layout *layout, const char *const *uris) {
    const mw_level *level = layout->level;
    if (level->image_count == 0) return;
    json_open_array(json, "images");
    for (size_t i = 0; i < level->image_count; i++) {
        const mw_image *image = &level->images[i];
        json_open_object(json, NULL);
        if (*image->name) json_put_text(json, "name", image->name);
        json_put_text(json, "mimeType", image->mime_type);
        if (uris)
            json_put_text(json, "uri", uris[i]);
        else
            json_put_integer(json, "bufferView", (int64_t)(layout->view_count + i));
        json_close_object(json);
    }
    json_close_array(json);
}

bool gltf_put_materials(json_writer *json, const gltf_layout *layout, const char *const *image_uris) {
    TRY(put_extension_lists(json, layout));
    put_materials(json, layout);
    TRY(put_textures(json, layout));
    put_images(json, layout, image_uris);
    return true;
}
