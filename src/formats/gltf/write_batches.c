/* Gathers repeated pieces into batches for EXT_mesh_gpu_instancing. */
#include "formats/gltf/write_layout.h"

#include "base/maths.h"
#include "formats/export.h"

#include <string.h>

/* Instances are floats, so a batch keeps to a cube of this many metres, in which they are good to 0.03 mm. */
static const double cell_size = 1000;

/* Sockets, bones, dials and simplified meshes need a node of their own to be described on. */
static bool can_be_instance(const gltf_layout *layout, const mw_piece *piece) {
    return piece->socket_count == 0 && piece->bone_count == 0 && piece->dial_count == 0 &&
           export_piece_is_visible(piece) && export_piece_lods(piece) == 0 && layout_piece_mesh(layout, piece) >= 0;
}

/* The transform of the node that would hold the piece. Engines choose the side of a triangle that faces out by the
 * node alone, so the node holds any mirror. */
static mw_transform frame_of(const mw_piece *piece) {
    const double *scale = piece->transform.scale;
    mw_transform frame = {.rotation = {0, 0, 0, 1}, .scale = {scale[0] * scale[1] * scale[2] < 0 ? -1 : 1, 1, 1}};
    for (int axis = 0; axis < 3; axis++)
        frame.position[axis] = round(piece->transform.position[axis] / cell_size) * cell_size + 0.0;
    return frame;
}

static bool belongs_in(const layout_batch *batch, const mw_piece *piece, const mw_transform *frame) {
    const mw_piece *first = batch->first;
    for (int axis = 0; axis < 3; axis++) TRY(batch->frame.position[axis] == frame->position[axis]);
    return batch->frame.scale[0] == frame->scale[0] && first->mesh == piece->mesh &&
           first->collider == piece->collider && strcmp(first->kind, piece->kind) == 0 &&
           (first->name && piece->name ? strcmp(first->name, piece->name) == 0 : first->name == piece->name);
}

static bool find_batch(gltf_layout *layout, table *known, const mw_piece *piece, uint32_t *index) {
    mw_transform frame = frame_of(piece);
    uint64_t key = hash_integer(hash_integer(frame.scale[0] < 0, (uint32_t)piece->mesh), (uint32_t)piece->collider);
    key = hash_text(hash_text(key, piece->kind), piece->name ? piece->name : "");
    for (int axis = 0; axis < 3; axis++) key = hash_number(key, frame.position[axis]);
    for (;; key++) {
        *index = (uint32_t)layout->batches.count;
        TRY(table_intern(layout->arena, known, key, index));
        if (*index == layout->batches.count)
            return LIST_PUSH(layout->arena, layout->batches, (layout_batch){.first = piece, .frame = frame});
        if (belongs_in(&layout->batches.items[*index], piece, &frame)) return true;
    }
}

/* With M the frame's mirror in x, the piece's T R S is M T' R' S', where T' = M T M, R' = M R M and S' = M S. */
static void add_instance(layout_batch *batch, const mw_piece *piece) {
    const mw_transform *transform = &piece->transform;
    size_t index = batch->count++;
    batch->pieces[index] = piece;
    size_t id_size = strlen(piece->id) + 1;
    memcpy(batch->ids + batch->ids_size, piece->id, id_size);
    batch->ids_size += id_size;
    batch->has_properties |= piece->property_count > 0;
    for (size_t axis = 0; axis < 3; axis++) {
        double mirror = batch->frame.scale[axis];
        batch->translations[3 * index + axis] =
            (float)(mirror * (transform->position[axis] - batch->frame.position[axis]));
        batch->rotations[4 * index + axis] = (float)(mirror * batch->frame.scale[0] * transform->rotation[axis]);
        batch->scales[3 * index + axis] = (float)(mirror * transform->scale[axis]);
    }
    batch->rotations[4 * index + 3] = (float)transform->rotation[3];
}

static bool open_batch(arena *arena, layout_batch *batch) {
    size_t count = batch->count;
    TRY(ALLOCATE_RAW(arena, batch->ids, batch->ids_size));
    batch->count = batch->ids_size = 0;
    return ALLOCATE_RAW(arena, batch->pieces, count) && ALLOCATE_RAW(arena, batch->translations, 3 * count) &&
           ALLOCATE_RAW(arena, batch->rotations, 4 * count) && ALLOCATE_RAW(arena, batch->scales, 3 * count);
}

bool layout_find_batches(gltf_layout *layout) {
    const mw_level *level = layout->level;
    uint32_t *batch_of;
    table known = {0};
    TRY(ALLOCATE_RAW(layout->arena, batch_of, level->piece_count) &&
        ALLOCATE(layout->arena, layout->is_instance, level->piece_count));
    for (size_t i = 0; i < level->piece_count; i++) {
        batch_of[i] = TABLE_NONE;
        TRY(export_progress(layout->arena->context, "gather instances", i, level->piece_count));
        if (!can_be_instance(layout, &level->pieces[i])) continue;
        TRY(find_batch(layout, &known, &level->pieces[i], &batch_of[i]));
        layout->batches.items[batch_of[i]].count++;
        layout->batches.items[batch_of[i]].ids_size += strlen(level->pieces[i].id) + 1;
    }
    for (size_t i = 0; i < level->piece_count; i++) {
        if (batch_of[i] == TABLE_NONE) continue;
        layout_batch *batch = &layout->batches.items[batch_of[i]];
        if (!batch->pieces && batch->count == 1) continue;
        if (!batch->pieces) TRY(open_batch(layout->arena, batch));
        add_instance(batch, &level->pieces[i]);
        layout->is_instance[i] = true;
        layout->instance_count++;
    }
    size_t kept = 0;
    for (size_t i = 0; i < layout->batches.count; i++)
        if (layout->batches.items[i].pieces) layout->batches.items[kept++] = layout->batches.items[i];
    layout->batches.count = kept;
    return true;
}
