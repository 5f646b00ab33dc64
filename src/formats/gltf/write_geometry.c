#include "formats/gltf/write_json.h"

#include "formats/export.h"
#include "formats/gltf/constants.h"

static void put_attributes(json_writer *json, const gltf_layout *layout, const mw_primitive *primitive,
                           bool is_visible) {
    size_t count = primitive->vertex_count;
    json_open_object(json, "attributes");
    json_put_integer(json, "POSITION", layout_find_accessor(layout, primitive->positions, count, 3));
    if (is_visible && primitive->normals)
        json_put_integer(json, "NORMAL", layout_find_accessor(layout, primitive->normals, count, 3));
    if (is_visible && primitive->tangents)
        json_put_integer(json, "TANGENT", layout_find_accessor(layout, primitive->tangents, count, 4));
    for (size_t i = 0; is_visible && i < primitive->attribute_count; i++) {
        const mw_attribute *attribute = &primitive->attributes[i];
        json_put_integer(json, attribute->name,
                         layout_find_accessor(layout, attribute->values, count, attribute->components));
    }
    json_close_object(json);
}

static void put_primitive(json_writer *json, const gltf_layout *layout, const mw_primitive *primitive,
                          bool is_visible) {
    json_open_object(json, NULL);
    put_attributes(json, layout, primitive, is_visible);
    json_put_integer(json, "indices",
                     layout_find_accessor(layout, primitive->indices, primitive->index_count, LAYOUT_INDEX_SLOT));
    int64_t material = is_visible ? primitive->material : (int64_t)layout->level->material_count;
    if (material >= 0) json_put_integer(json, "material", material);
    if (primitive->topology != MW_TRIANGLES)
        json_put_integer(json, "mode", primitive->topology == MW_LINES ? MODE_LINES : MODE_POINTS);
    json_close_object(json);
}

static bool put_meshes(json_writer *json, const gltf_layout *layout) {
    json_open_array(json, "meshes");
    for (size_t i = 0; i < layout->meshes.count; i++) {
        TRY(export_progress(layout->arena->context, "write meshes", i, layout->meshes.count));
        const layout_mesh *mesh = &layout->meshes.items[i];
        json_open_object(json, NULL);
        if (*mesh->name) json_put_text(json, "name", mesh->name);
        json_open_array(json, "primitives");
        for (size_t j = 0; j < mesh->source->primitive_count; j++) {
            const mw_primitive *primitive = &mesh->source->primitives[j];
            if (layout_keeps(primitive)) put_primitive(json, layout, primitive, mesh->is_visible);
        }
        json_close_array(json);
        json_close_object(json);
    }
    json_close_array(json);
    return true;
}

static void put_accessors(json_writer *json, const gltf_layout *layout) {
    static const char *const types[LAYOUT_SLOT_COUNT] = {"SCALAR", "SCALAR", "VEC2", "VEC3", "VEC4"};
    json_open_array(json, "accessors");
    for (size_t i = 0; i < layout->accessors.count; i++) {
        const layout_accessor *accessor = &layout->accessors.items[i];
        int index_type = accessor->is_short ? COMPONENT_UNSIGNED_SHORT : COMPONENT_UNSIGNED_INT;
        json_open_object(json, NULL);
        json_put_integer(json, "bufferView", layout->views[accessor->slot].index);
        json_put_integer(json, "byteOffset", (int64_t)accessor->offset);
        json_put_integer(json, "componentType", accessor->slot == LAYOUT_INDEX_SLOT ? index_type : COMPONENT_FLOAT);
        json_put_integer(json, "count", (int64_t)accessor->count);
        json_put_text(json, "type", types[accessor->slot]);
        if (accessor->has_bounds) {
            json_put_floats(json, "min", accessor->low, 3);
            json_put_floats(json, "max", accessor->high, 3);
        }
        json_close_object(json);
    }
    json_close_array(json);
}

void gltf_open_view(json_writer *json, uint64_t offset, uint64_t size) {
    json_open_object(json, NULL);
    json_put_integer(json, "buffer", 0);
    json_put_integer(json, "byteOffset", (int64_t)offset);
    json_put_integer(json, "byteLength", (int64_t)size);
}

static void put_views(json_writer *json, const gltf_layout *layout) {
    json_open_array(json, "bufferViews");
    for (int slot = 0; slot < LAYOUT_SLOT_COUNT; slot++) {
        const layout_view *view = &layout->views[slot];
        if (view->size == 0) continue;
        gltf_open_view(json, view->offset, view->size);
        if (slot != LAYOUT_INDEX_SLOT) json_put_integer(json, "byteStride", 4 * slot);
        json_put_integer(json, "target", slot == LAYOUT_INDEX_SLOT ? TARGET_INDICES : TARGET_VERTICES);
        json_close_object(json);
    }
    uint64_t offset = layout->geometry_size;
    for (size_t i = 0; layout->embeds_images && i < layout->level->image_count; i++) {
        gltf_open_view(json, offset, layout->level->images[i].size);
        json_close_object(json);
        offset += layout_padded(layout->level->images[i].size);
    }
    json_close_array(json);
}

void gltf_put_buffer(json_writer *json, uint64_t size, const char *uri) {
    json_open_array(json, "buffers");
    json_open_object(json, NULL);
    if (uri) json_put_text(json, "uri", uri);
    json_put_integer(json, "byteLength", (int64_t)size);
    json_close_object(json);
    json_close_array(json);
}

bool gltf_put_geometry(json_writer *json, const gltf_layout *layout, const char *buffer_uri) {
    if (layout->meshes.count > 0) {
        TRY(put_meshes(json, layout));
        put_accessors(json, layout);
    }
    if (layout->buffer_size == 0) return true;
    put_views(json, layout);
    gltf_put_buffer(json, layout->buffer_size, buffer_uri);
    return true;
}
