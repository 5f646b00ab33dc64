#include "geometry/skin.h"

#include <stddef.h>

bool skin_add_group(arena *arena, skin *skin, const skin_influence *influences, uint32_t count, int32_t then,
                    uint32_t *group) {
    uint64_t key = hash_bytes((uint64_t)then, influences, count * sizeof *influences);
    *group = (uint32_t)skin->groups.count;
    TRY(table_intern(arena, &skin->known_groups, key, group));
    if (*group < skin->groups.count) return true;
    TRY(LIST_PUSH(arena, skin->groups, (skin_group){(uint32_t)skin->influences.count, count, then}));
    for (uint32_t i = 0; i < count; i++) TRY(LIST_PUSH(arena, skin->influences, influences[i]));
    return true;
}

static bool select_morphs(arena *arena, const skin *from, const uint32_t *new_index, skin *to) {
    to->morph_count = from->morph_count;
    TRY(ALLOCATE(arena, to->morphs, to->morph_count));
    for (size_t m = 0; m < from->morph_count; m++) {
        TRY(LIST_RESERVE(arena, to->morphs[m], from->morphs[m].count));
        for (size_t i = 0; i < from->morphs[m].count; i++) {
            skin_offset offset = from->morphs[m].items[i];
            offset.vertex = new_index[offset.vertex];
            if (offset.vertex != UINT32_MAX) TRY(LIST_PUSH(arena, to->morphs[m], offset));
        }
    }
    return true;
}

bool skin_select(arena *arena, const skin *from, const uint32_t *vertices, size_t count, bool with_directions,
                 skin *to) {
    uint32_t *new_index;
    *to = (skin){.vertex_count = count};
    TRY(ALLOCATE(arena, to->positions, count) && ALLOCATE(arena, to->group_of, count));
    const float4 *normals = with_directions ? from->normals : NULL,
                 *tangents = with_directions ? from->tangents : NULL;
    if (normals) TRY(ALLOCATE(arena, to->normals, count));
    if (tangents) TRY(ALLOCATE(arena, to->tangents, count));
    TRY(ALLOCATE_RAW(arena, new_index, from->vertex_count));
    memset(new_index, 0xff, from->vertex_count * sizeof *new_index);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t source = vertices ? vertices[i] : i;
        skin_group group = from->groups.items[from->group_of[source]];
        new_index[source] = i;
        to->positions[i] = from->positions[source];
        if (normals) to->normals[i] = normals[source];
        if (tangents) to->tangents[i] = tangents[source];
        TRY(skin_add_group(arena, to, from->influences.items + group.first, group.count, group.then,
                           &to->group_of[i]));
    }
    return select_morphs(arena, from, new_index, to);
}

static void blend_groups(const skin *skin, const skin_pose *pose) {
    for (size_t g = 0; g < skin->groups.count; g++) {
        skin_group group = skin->groups.items[g];
        const skin_influence *influences = skin->influences.items + group.first;
        matrix4 sum = {float4_all(0), float4_all(0), float4_all(0), float4_all(0)};
        for (uint32_t i = 0; i < group.count; i++) {
            const matrix4 *slot = &pose->palette[influences[i].slot];
            float4 weight = float4_all(influences[i].weight);
            sum = (matrix4){float4_add_product(sum.x, slot->x, weight), float4_add_product(sum.y, slot->y, weight),
                            float4_add_product(sum.z, slot->z, weight),
                            float4_add_product(sum.origin, slot->origin, weight)};
        }
        pose->matrices[g] = group.then < 0 ? sum : matrix4_multiply(&pose->palette[group.then], &sum);
    }
}

/* `field` is the offset of a member of skin_offset. Returns `rest` itself if no morph is in use. */
static const float4 *morph(const skin *skin, const skin_pose *pose, const float4 *rest, size_t field) {
    const float4 *result = rest;
    for (size_t m = 0; m < skin->morph_count; m++) {
        if (pose->morph_weights[m] == 0 || skin->morphs[m].count == 0) continue;
        if (result == rest) result = memcpy(pose->morphed, rest, skin->vertex_count * sizeof *rest);
        float4 weight = float4_all((float)pose->morph_weights[m]), *morphed = pose->morphed;
        const skin_offset *offset = skin->morphs[m].items, *end = offset + skin->morphs[m].count;
        for (; offset < end; offset++) {
            float4 change;
            memcpy(&change, (const char *)offset + field, sizeof change);
            morphed[offset->vertex] = float4_add_product(morphed[offset->vertex], change, weight);
        }
    }
    return result;
}

box4 skin_points(const skin *skin, const skin_pose *pose, float4 *points) {
    blend_groups(skin, pose);
    const float4 *source = morph(skin, pose, skin->positions, offsetof(skin_offset, position));
    const matrix4 *matrices = pose->matrices;
    const uint32_t *group_of = skin->group_of;
    box4 box = box4_empty();
    for (size_t i = 0, count = skin->vertex_count; i < count; i++) {
        float4 point = matrix4_point(&matrices[group_of[i]], source[i]);
        points[i] = point;
        box = box4_with(box, point);
    }
    return box;
}

/* Turns the matrices into those for normals: the cofactors, negated for a mirror. */
static void take_cofactors(matrix4 *matrices, size_t count) {
    for (size_t g = 0; g < count; g++) {
        matrix4 *m = &matrices[g];
        float4 x = float4_cross(m->y, m->z), y = float4_cross(m->z, m->x), z = float4_cross(m->x, m->y);
        float4 terms = float4_multiply(m->x, x);
        float4 sign =
            float4_all(float4_lane(terms, 0) + float4_lane(terms, 1) + float4_lane(terms, 2) < 0 ? -1 : 1);
        m->x = float4_multiply(x, sign), m->y = float4_multiply(y, sign), m->z = float4_multiply(z, sign);
    }
}

/* Four at a time, to share one square root. A direction that has collapsed becomes +Y, as glTF wants unit length.
 */
static inline void normalize_four(float4 v[4]) {
    float4 squares[4];
    for (int k = 0; k < 4; k++) squares[k] = float4_multiply(v[k], v[k]);
    float4_transpose(squares);
    float4 square = float4_add(float4_add(squares[0], squares[1]), squares[2]);
    float4 factor = float4_divide(float4_all(1), float4_root(square));
    v[0] = float4_multiply(v[0], float4_spread(factor, 0)), v[1] = float4_multiply(v[1], float4_spread(factor, 1));
    v[2] = float4_multiply(v[2], float4_spread(factor, 2)), v[3] = float4_multiply(v[3], float4_spread(factor, 3));
    unsigned sound = float4_above(square, float4_all(1e-36f)) & float4_above(float4_all(INFINITY), square);
    for (int k = 0; sound != 15 && k < 4; k++)
        if (!(sound >> k & 1)) v[k] = float4_make(0, 1, 0, 0);
}

static inline void bake_directions(const skin *skin, const matrix4 *matrices, const float4 *source, float *out,
                                   size_t stride) {
    const uint32_t *group_of = skin->group_of;
    size_t count = skin->vertex_count, i = 0;
    float4 v[4];
    for (; i + 4 <= count; i += 4) {
        for (size_t k = 0; k < 4; k++) v[k] = matrix4_direction(&matrices[group_of[i + k]], source[i + k]);
        normalize_four(v);
        for (size_t k = 0; k < 4; k++) memcpy(out + (i + k) * stride, &v[k], sizeof *v);
    }
    for (; i < count; i++) {
        v[0] = v[1] = v[2] = v[3] = matrix4_direction(&matrices[group_of[i]], source[i]);
        normalize_four(v);
        memcpy(out + i * stride, v, sizeof *v);
    }
}

void skin_bake(const skin *skin, const skin_pose *pose, float *positions, float *normals, float *tangents) {
    blend_groups(skin, pose);
    const float4 *source = morph(skin, pose, skin->positions, offsetof(skin_offset, position));
    const matrix4 *matrices = pose->matrices;
    const uint32_t *group_of = skin->group_of;
    for (size_t i = 0, count = skin->vertex_count; i < count; i++) {
        float4 point = matrix4_point(&matrices[group_of[i]], source[i]);
        memcpy(positions + 3 * i, &point, sizeof point);
    }
    if (skin->tangents) {
        source = morph(skin, pose, skin->tangents, offsetof(skin_offset, tangent));
        bake_directions(skin, matrices, source, tangents, 4);
        for (size_t i = 0; i < skin->vertex_count; i++) tangents[4 * i + 3] = float4_lane(skin->tangents[i], 3);
    }
    if (skin->normals) {
        take_cofactors(pose->matrices, skin->groups.count);
        bake_directions(skin, matrices, morph(skin, pose, skin->normals, offsetof(skin_offset, normal)), normals,
                        3);
    }
}
