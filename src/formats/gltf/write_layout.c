#include "formats/gltf/write_layout.h"

#include "formats/export.h"
#include "formats/gltf/write_names.h"
#include "formats/navmesh_seams.h"

#include <string.h>

/* The key under which the array is, or would be, in the table. */
static uint64_t accessor_key(const gltf_layout *layout, const void *values, size_t count, uint32_t slot) {
    for (uint64_t key = hash_integer(hash_integer(slot, (uintptr_t)values), count);; key++) {
        uint32_t index = table_get(&layout->accessor_of_array, key);
        if (index == TABLE_NONE) return key;
        const layout_accessor *known = &layout->accessors.items[index];
        if (known->values == values && known->count == count && known->slot == slot) return key;
    }
}

uint32_t layout_find_accessor(const gltf_layout *layout, const void *values, size_t count, uint32_t slot) {
    return table_get(&layout->accessor_of_array, accessor_key(layout, values, count, slot));
}

/* The largest 16-bit value would restart a strip, so glTF forbids it. */
static bool indices_are_short(const uint32_t *indices, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (indices[i] >= UINT16_MAX) return false;
    return true;
}

static uint64_t accessor_size(const layout_accessor *accessor) {
    uint64_t element_size = accessor->slot != LAYOUT_INDEX_SLOT ? 4u * accessor->slot : accessor->is_short ? 2 : 4;
    return element_size * accessor->count;
}

/* The result lasts until the next call. */
static layout_accessor *add_accessor(gltf_layout *layout, const void *values, size_t count, uint32_t slot) {
    uint32_t index = (uint32_t)layout->accessors.count;
    uint64_t key = accessor_key(layout, values, count, slot);
    if (!table_intern(layout->arena, &layout->accessor_of_array, key, &index)) return NULL;
    if (index == layout->accessors.count) {
        layout_view *view = &layout->views[slot];
        layout_accessor added = {.values = values, .count = count, .offset = view->size, .slot = (uint8_t)slot};
        added.is_short = slot == LAYOUT_INDEX_SLOT && indices_are_short(values, count);
        view->size += layout_padded(accessor_size(&added));
        if (!LIST_PUSH(layout->arena, layout->accessors, added)) return NULL;
    }
    return &layout->accessors.items[index];
}

static void measure_bounds(layout_accessor *accessor) {
    const float *values = accessor->values;
    memcpy(accessor->low, values, sizeof accessor->low);
    memcpy(accessor->high, values, sizeof accessor->high);
    for (size_t i = 0; i < accessor->count; i++) {
        for (size_t axis = 0; axis < 3; axis++) {
            float value = values[3 * i + axis];
            accessor->low[axis] = value < accessor->low[axis] ? value : accessor->low[axis];
            accessor->high[axis] = value > accessor->high[axis] ? value : accessor->high[axis];
        }
    }
    accessor->has_bounds = true;
}

static bool add_primitive(gltf_layout *layout, const mw_primitive *primitive, bool is_visible) {
    size_t count = primitive->vertex_count;
    layout_accessor *positions = add_accessor(layout, primitive->positions, count, 3);
    TRY(positions);
    if (!positions->has_bounds) measure_bounds(positions);
    TRY(add_accessor(layout, primitive->indices, primitive->index_count, LAYOUT_INDEX_SLOT));
    if (!is_visible) return true;
    if (primitive->normals) TRY(add_accessor(layout, primitive->normals, count, 3));
    if (primitive->tangents) TRY(add_accessor(layout, primitive->tangents, count, 4));
    for (size_t i = 0; i < primitive->attribute_count; i++)
        TRY(add_accessor(layout, primitive->attributes[i].values, count, primitive->attributes[i].components));
    return true;
}

static uint64_t mesh_key(int32_t mesh, bool is_visible) {
    return (uint64_t)mesh << 1 | is_visible;
}

static int32_t find_mesh(const gltf_layout *layout, int32_t mesh, bool is_visible) {
    uint32_t index = table_get(&layout->mesh_of_source, mesh_key(mesh, is_visible));
    return index == TABLE_NONE ? -1 : (int32_t)index;
}

int32_t layout_piece_mesh(const gltf_layout *layout, const mw_piece *piece) {
    return find_mesh(layout, piece->mesh, export_piece_is_visible(piece));
}

int32_t layout_piece_collider(const gltf_layout *layout, const mw_piece *piece) {
    return find_mesh(layout, piece->collider, false);
}

/* `mesh` stands for the level's of that index. */
static bool add_mesh_as(gltf_layout *layout, const mw_mesh *mesh, int32_t index, bool is_visible) {
    bool is_empty = true;
    for (size_t i = 0; i < mesh->primitive_count; i++) {
        if (!layout_keeps(&mesh->primitives[i])) continue;
        TRY(add_primitive(layout, &mesh->primitives[i], is_visible));
        is_empty = false;
    }
    if (is_empty) return true;
    layout->has_invisible_mesh |= !is_visible;
    uint32_t position = (uint32_t)layout->meshes.count;
    return table_set(layout->arena, &layout->mesh_of_source, mesh_key(index, is_visible), position) &&
           LIST_PUSH(layout->arena, layout->meshes, (layout_mesh){.source = mesh, .is_visible = is_visible});
}

static bool add_mesh(gltf_layout *layout, int32_t index, bool is_visible) {
    if (index < 0 || find_mesh(layout, index, is_visible) >= 0) return true;
    const mw_mesh *mesh = &layout->level->meshes[index];
    if (is_visible && layout->engine != MW_ENGINE_ANY)
        mesh = flat_normals_add(layout->arena, &layout->flattener, mesh);
    return mesh && add_mesh_as(layout, mesh, index, is_visible);
}

static bool add_navmesh(gltf_layout *layout, int32_t index) {
    const mw_level *level = layout->level;
    /* Unreal builds its own, and would make an obstacle of this one. */
    if (layout->engine == MW_ENGINE_UNREAL) return true;
    if (layout->engine != MW_ENGINE_GODOT || !level->navmesh || index < 0) return add_mesh(layout, index, false);
    mw_mesh *mesh = arena_copy(layout->arena, &level->meshes[index], 1, sizeof *mesh);
    mw_primitive *surface = mesh ? arena_copy(layout->arena, mesh->primitives, 1, sizeof *surface) : NULL;
    TRY(surface && navmesh_close_seams(layout->arena, level->navmesh, surface));
    mesh->primitives = surface;
    return add_mesh_as(layout, mesh, index, false);
}

static bool add_batches(gltf_layout *layout) {
    TRY(layout_find_batches(layout));
    for (size_t i = 0; i < layout->batches.count; i++) {
        const layout_batch *batch = &layout->batches.items[i];
        TRY(add_accessor(layout, batch->translations, batch->count, 3) &&
            add_accessor(layout, batch->rotations, batch->count, 4) &&
            add_accessor(layout, batch->scales, batch->count, 3));
    }
    return true;
}

bool layout_make(arena *arena, const mw_level *level, const mw_output *options, bool embeds_images,
                 gltf_layout *layout) {
    *layout = (gltf_layout){
        .arena = arena, .level = level, .engine = (mw_engine)options->engine, .embeds_images = embeds_images};
    if (options->instancing && layout->engine == MW_ENGINE_GODOT)
        return fail(arena->context, MW_ERROR_USAGE,
                    "Godot cannot import EXT_mesh_gpu_instancing; write its glTF without instancing");
    for (size_t i = 0; i < level->piece_count; i++) {
        const mw_piece *piece = &level->pieces[i];
        TRY(strcmp(piece->kind, "navmesh") == 0 ? add_navmesh(layout, piece->mesh)
                                                : add_mesh(layout, piece->mesh, export_piece_is_visible(piece)));
        TRY(add_mesh(layout, piece->collider, false));
        for (int32_t lod = 1; lod <= export_piece_lods(piece); lod++)
            TRY(add_mesh(layout, piece->mesh + lod, true));
    }
    TRY(names_give_to_meshes(layout));
    if (options->instancing) TRY(add_batches(layout));
    for (size_t slot = 0; slot < LAYOUT_SLOT_COUNT; slot++) {
        layout_view *view = &layout->views[slot];
        if (view->size == 0) continue;
        view->index = layout->view_count++;
        view->offset = layout->geometry_size;
        layout->geometry_size += view->size;
    }
    layout->buffer_size = layout->geometry_size;
    for (size_t i = 0; embeds_images && i < level->image_count; i++)
        layout->buffer_size += layout_padded(level->images[i].size);
    return true;
}

static void write_padding(sink *sink, uint64_t size) {
    sink_write(sink, "\0\0\0", (size_t)(layout_padded(size) - size));
}

static bool machine_is_little_endian(void) {
    const uint16_t one = 1;
    return *(const uint8_t *)&one == 1;
}

void layout_write_words(sink *sink, const uint8_t *words, size_t count, size_t width) {
    if (width == 4 && machine_is_little_endian()) {
        sink_write(sink, words, 4 * count);
        return;
    }
    uint8_t block[1024];
    for (size_t i = 0; i < count;) {
        size_t size = 0;
        for (; i < count && size < sizeof block; i++) {
            uint32_t word;
            memcpy(&word, words + 4 * i, sizeof word);
            for (size_t byte = 0; byte < width; byte++) block[size++] = (uint8_t)(word >> 8 * byte);
        }
        sink_write(sink, block, size);
    }
}

bool layout_write_buffer(const gltf_layout *layout, sink *sink) {
    size_t written = 0;
    for (size_t slot = 0; slot < LAYOUT_SLOT_COUNT; slot++) {
        for (size_t i = 0; i < layout->accessors.count; i++) {
            const layout_accessor *accessor = &layout->accessors.items[i];
            if (accessor->slot != slot) continue;
            TRY(export_progress(layout->arena->context, "write geometry", written++, layout->accessors.count));
            size_t word_count = accessor->count * (slot == LAYOUT_INDEX_SLOT ? 1 : slot);
            layout_write_words(sink, accessor->values, word_count, accessor->is_short ? 2 : 4);
            write_padding(sink, accessor_size(accessor));
        }
    }
    for (size_t i = 0; layout->embeds_images && i < layout->level->image_count; i++) {
        const mw_image *image = &layout->level->images[i];
        sink_write(sink, image->data, image->size);
        write_padding(sink, image->size);
    }
    return sink_is_sound(sink);
}
