/* Hands each rim to its socket, so that no pose can bend it, and makes the skins and hulls that the kit keeps. */
#include "generators/modules/kit/draft.h"

static float4 in_socket(const affine *to_local, vec3 direction, float4 was) {
    vec3 local = vec3_normalize(affine_direction(to_local, direction));
    return float4_make((float)local.x, (float)local.y, (float)local.z, float4_lane(was, 3));
}

static void move_to_socket(const draft *draft, draft_surface *surface, size_t i) {
    skin *skin = &surface->skin;
    const draft_vertex *vertex = &surface->vertices[i];
    affine rest = draft_vertex_rest(draft, surface, i), undo = AFFINE_IDENTITY;
    affine to_local = affine_inverse_rigid(&draft->piece->sockets.items[vertex->socket].rest);
    skin->positions[i] = float4_from_vec3(vertex->local);
    if (skin->tangents)
        skin->tangents[i] =
            in_socket(&to_local, affine_direction(&rest, float4_to_vec3(skin->tangents[i])), skin->tangents[i]);
    if (skin->normals && affine_inverse(&rest, &undo)) {
        vec3 normal = float4_to_vec3(skin->normals[i]);
        normal = (vec3){vec3_dot(undo.x, normal), vec3_dot(undo.y, normal), vec3_dot(undo.z, normal)};
        skin->normals[i] = in_socket(&to_local, normal, skin->normals[i]);
    }
}

static bool regroup(draft *draft, draft_surface *surface) {
    skin *skin = &surface->skin;
    uint32_t first_socket = (uint32_t)draft->piece->rig.slots.count;
    int32_t first_station = (int32_t)(first_socket + draft->piece->sockets.count);
    LIST(skin_influence) influences = {0};
    for (size_t i = 0; i < skin->vertex_count; i++) {
        const draft_vertex *vertex = &surface->vertices[i];
        skin_group group = skin->groups.items[skin->group_of[i]];
        influences.count = 0;
        if (vertex->socket >= 0) {
            move_to_socket(draft, surface, i);
            TRY(LIST_PUSH(draft->scratch, influences,
                          (skin_influence){first_socket + (uint32_t)vertex->socket, 1}));
        }
        for (uint32_t k = 0; vertex->socket < 0 && k < group.count; k++)
            TRY(LIST_PUSH(draft->scratch, influences, skin->influences.items[group.first + k]));
        TRY(skin_add_group(draft->scratch, skin, influences.items, (uint32_t)influences.count,
                           vertex->station < 0 ? -1 : first_station + vertex->station, &skin->group_of[i]));
    }
    for (skin_morph *morph = skin->morphs; morph < skin->morphs + skin->morph_count; morph++) {
        size_t kept = 0;
        for (size_t i = 0; i < morph->count; i++)
            if (surface->vertices[morph->items[i].vertex].socket < 0) morph->items[kept++] = morph->items[i];
        morph->count = kept;
    }
    return true;
}

/* Vertices with equal keys are at the same place in every pose. */
static uint64_t *motion_keys(arena *scratch, const skin *skin) {
    uint64_t *keys;
    if (!ALLOCATE(scratch, keys, skin->vertex_count)) return NULL;
    for (size_t i = 0; i < skin->vertex_count; i++)
        keys[i] = hash_bytes(skin->group_of[i], &skin->positions[i], sizeof(float4));
    for (size_t m = 0; m < skin->morph_count; m++) {
        for (size_t i = 0; i < skin->morphs[m].count; i++) {
            const skin_offset *offset = &skin->morphs[m].items[i];
            if (vec3_length(float4_to_vec3(offset->position)) > 0)
                keys[offset->vertex] =
                    hash_bytes(hash_integer(keys[offset->vertex], m), &offset->position, sizeof(float4));
        }
    }
    return keys;
}

static bool describe_points(draft *draft, const draft_surface *surface, size_t count) {
    hull *hull = &surface->result->hull;
    uint64_t *marks;
    uint32_t *components;
    float4 *rest;
    TRY(ALLOCATE(draft->arena, marks, count) && ALLOCATE(draft->arena, components, count) &&
        ALLOCATE(draft->arena, rest, count));
    for (size_t i = 0; i < count; i++) {
        uint32_t source = hull->sources[i];
        marks[i] = surface->vertices[source].planes;
        components[i] = surface->topology.components[source];
        rest[i] = float4_from_vec3(surface->rest[source]);
        for (size_t s = 0; surface == draft->surfaces && s < draft->piece->sockets.count; s++)
            draft->piece->sockets.items[s].plane_points += (uint32_t)(marks[i] >> s & 1);
    }
    hull->shape = (shape){.point_count = count, .marks = marks, .rest = rest, .components = components};
    return true;
}

static bool make_hull(draft *draft, const draft_surface *surface) {
    hull *hull = &surface->result->hull;
    const skin *skin = &surface->skin;
    uint64_t *keys = motion_keys(draft->scratch, skin);
    uint32_t *sources, *point_of, count = 0;
    corners *triangles;
    table known = {0};
    TRY(keys && ALLOCATE(draft->arena, sources, skin->vertex_count) &&
        ALLOCATE(draft->scratch, point_of, skin->vertex_count));
    for (uint32_t i = 0; i < skin->vertex_count; i++) {
        point_of[i] = count;
        TRY(table_intern(draft->scratch, &known, keys[i], &point_of[i]));
        if (point_of[i] == count) sources[count++] = i;
    }
    hull->sources = sources;
    TRY(describe_points(draft, surface, count) &&
        skin_select(draft->arena, skin, sources, count, false, &hull->skin));
    TRY(ALLOCATE(draft->arena, triangles, surface->triangles.count));
    size_t kept = 0;
    for (size_t t = 0; t < surface->triangles.count; t++) {
        const uint32_t *at = surface->triangles.items[t].at;
        uint32_t a = point_of[at[0]], b = point_of[at[1]], c = point_of[at[2]];
        if (a != b && b != c && c != a) triangles[kept++] = (corners){{a, b, c}};
    }
    return bvh_build(draft->arena, triangles, kept, hull->shape.rest, &hull->shape.tree);
}

bool surfaces_finish(draft *draft) {
    for (draft_surface *surface = draft->surfaces; surface < draft->surfaces + 2; surface++)
        TRY(regroup(draft, surface) && make_hull(draft, surface) &&
            skin_select(draft->arena, &surface->skin, NULL, surface->skin.vertex_count, true,
                        &surface->result->skin));
    return true;
}
