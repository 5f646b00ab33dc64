/* Flattens a model's nodes and meshes into two skins: what is drawn, and the collider. */
#include "generators/modules/kit/draft.h"

#include "base/text.h"

/* Floats in the piece's space are too coarse for seamless joints beyond this many metres. */
#define LARGEST_PIECE 1e5

enum { MOST_VERTICES = 1 << 24 };

size_t name_length(const char *name) {
    size_t length = strlen(name), end = length;
    while (end > 0 && name[end - 1] >= '0' && name[end - 1] <= '9') end--;
    return end < length && end > 0 && name[end - 1] == '.' ? end - 1 : length;
}

bool name_is(const char *name, const char *word) {
    return name_length(name) == strlen(word) && text_starts_loosely(name, word);
}

bool node_is_collider(const model *model, const model_node *node) {
    if (name_is(model->meshes[node->mesh].name, "TrueCollider")) return true;
    return name_is(node->name, "TrueCollider") ||
           (node->parent >= 0 && name_is(model->nodes[node->parent].name, "TrueCollider"));
}

affine draft_vertex_rest(const draft *draft, const draft_surface *surface, size_t vertex) {
    const skin *skin = &surface->skin;
    skin_group group = skin->groups.items[skin->group_of[vertex]];
    affine sum = {0};
    double total = 0;
    for (uint32_t i = group.first; i < group.first + group.count; i++) total += skin->influences.items[i].weight;
    for (uint32_t i = group.first; i < group.first + group.count; i++) {
        affine slot = rig_slot_rest(&draft->piece->rig, skin->influences.items[i].slot);
        double weight = skin->influences.items[i].weight / total;
        sum = (affine){vec3_add_scaled(sum.x, slot.x, weight), vec3_add_scaled(sum.y, slot.y, weight),
                       vec3_add_scaled(sum.z, slot.z, weight), vec3_add_scaled(sum.origin, slot.origin, weight)};
    }
    return sum;
}

/* One primitive of one node, on its way into a surface. */
typedef struct intake {
    draft *draft;
    draft_surface *surface;
    uint32_t node; /* of the model */
    const model_primitive *primitive;
    uint32_t first; /* vertex */
} intake;

static bool take_weights(const intake *intake, size_t vertex, skin_influence *influences) {
    draft *draft = intake->draft;
    const model_primitive *primitive = intake->primitive;
    int32_t skin_index = draft->model.nodes[intake->node].skin;
    const model_skin *bones = skin_index < 0 ? NULL : &draft->model.skins[skin_index];
    rig *rig = &draft->piece->rig;
    uint32_t count = 0;
    for (size_t k = 0; bones && k < primitive->influence_count; k++) {
        size_t at = vertex * primitive->influence_count + k;
        if (primitive->weights[at] == 0) continue;
        uint32_t joint = primitive->joints[at];
        influences[count].weight = primitive->weights[at];
        TRY(rig_add_slot(draft->arena, rig, bones->joints[joint] + 1, &bones->inverse_binds[joint],
                         &influences[count++].slot));
    }
    if (count == 0) {
        /* A vertex that no bone holds stays where the skin has it at rest. */
        bool is_skinned = bones && bones->joint_count > 0 && primitive->influence_count > 0;
        affine bind = AFFINE_IDENTITY, undo;
        if (is_skinned && affine_inverse(&rig->nodes[0].rest, &undo)) {
            bind = affine_multiply(&rig->nodes[bones->joints[0] + 1].rest, &bones->inverse_binds[0]);
            bind = affine_multiply(&undo, &bind);
        }
        influences[count].weight = 1;
        TRY(rig_add_slot(draft->arena, rig, is_skinned ? 0 : intake->node + 1, &bind, &influences[count++].slot));
    }
    skin *skin = &intake->surface->skin;
    return skin_add_group(draft->scratch, skin, influences, count, -1, &skin->group_of[intake->first + vertex]);
}

static float4 offset_at(const float *values, size_t vertex) {
    return values ? float4_from_floats(values + 3 * vertex) : float4_all(0);
}

static bool is_zero(float4 a) {
    return !float4_above(a, float4_all(0)) && !float4_above(float4_all(0), a);
}

static bool take_morphs(const intake *intake) {
    const model *model = &intake->draft->model;
    skin_morph *morphs =
        intake->surface->skin.morphs + intake->draft->piece->rig.nodes[intake->node + 1].first_morph;
    for (size_t m = 0; m < model->meshes[model->nodes[intake->node].mesh].morph_count; m++) {
        const model_morph *morph = &intake->primitive->morphs[m];
        for (uint32_t i = 0; i < intake->primitive->base.vertex_count; i++) {
            skin_offset offset = {offset_at(morph->positions, i), offset_at(morph->normals, i),
                                  offset_at(morph->tangents, i), intake->first + i};
            if (!is_zero(offset.position) || !is_zero(offset.normal) || !is_zero(offset.tangent))
                TRY(LIST_PUSH(intake->draft->scratch, morphs[m], offset));
        }
    }
    return true;
}

/* Baking a mirror into the vertices turns the triangles inside out, unless they are wound the other way. */
static bool take_triangles(const intake *intake, bool is_mirrored, mw_primitive *base) {
    if (base->topology != MW_TRIANGLES) return true;
    if (is_mirrored) {
        uint32_t *indices;
        TRY(ALLOCATE(intake->draft->arena, indices, base->index_count));
        for (size_t i = 0; i < base->index_count; i++) indices[i] = base->indices[i - i % 3 + (3 - i % 3) % 3];
        base->indices = indices;
    }
    for (size_t i = 0; i + 2 < base->index_count; i += 3) {
        const uint32_t *at = base->indices + i, first = intake->first;
        TRY(LIST_PUSH(intake->draft->scratch, intake->surface->triangles,
                      (corners){{first + at[0], first + at[1], first + at[2]}}));
    }
    return true;
}

static bool take_primitive(const intake *intake, mw_primitive *base) {
    skin *skin = &intake->surface->skin;
    skin_influence *influences;
    *base = intake->primitive->base;
    TRY(ALLOCATE(intake->draft->scratch, influences, intake->primitive->influence_count + 1));
    for (size_t i = 0; i < base->vertex_count; i++) TRY(take_weights(intake, i, influences));
    affine rest = draft_vertex_rest(intake->draft, intake->surface, intake->first);
    bool is_mirrored = affine_determinant(&rest) < 0;
    if (intake->surface != intake->draft->surfaces)
        *base = (mw_primitive){base->topology,           -1,
                               base->vertex_count,       base->positions,
                               .indices = base->indices, .index_count = base->index_count};
    for (size_t i = 0; i < base->vertex_count; i++) {
        const float *tangent = base->tangents ? base->tangents + 4 * i : NULL;
        skin->positions[intake->first + i] = float4_from_floats(base->positions + 3 * i);
        if (base->normals) skin->normals[intake->first + i] = float4_from_floats(base->normals + 3 * i);
        if (tangent)
            skin->tangents[intake->first + i] =
                float4_make(tangent[0], tangent[1], tangent[2], (tangent[3] < 0) != is_mirrored ? -1 : 1);
    }
    /* In glTF the mesh's node decides the winding, even where a skin, and not the node, places the vertices. */
    bool is_rewound = affine_determinant(&intake->draft->piece->rig.nodes[intake->node + 1].rest) < 0;
    return take_morphs(intake) && take_triangles(intake, is_rewound, base);
}

static const model_mesh *mesh_for(const model *model, size_t node, bool wants_collider) {
    const model_node *at = &model->nodes[node];
    return at->mesh >= 0 && node_is_collider(model, at) == wants_collider ? &model->meshes[at->mesh] : NULL;
}

static bool allocate_surface(draft *draft, draft_surface *surface, bool is_for_collider) {
    skin *skin = &surface->skin;
    bool has_normals = false, has_tangents = false;
    for (size_t n = 0; n < draft->model.node_count; n++) {
        const model_mesh *mesh = mesh_for(&draft->model, n, is_for_collider);
        for (size_t p = 0; mesh && p < mesh->primitive_count; p++) {
            const mw_primitive *base = &mesh->primitives[p].base;
            surface->result->primitive_count++;
            skin->vertex_count += base->vertex_count;
            has_normals |= base->normals && !is_for_collider, has_tangents |= base->tangents && !is_for_collider;
        }
    }
    size_t count = skin->vertex_count;
    arena *scratch = draft->scratch;
    if (count > MOST_VERTICES)
        return fail(scratch->context, MW_ERROR_LIMIT,
                    "%s: has %zu vertices, and a piece may have %d; simplify or split it", draft->model.path, count,
                    MOST_VERTICES);
    skin->morph_count = draft->piece->rig.morph_count;
    return ALLOCATE(scratch, skin->positions, count) && ALLOCATE(scratch, skin->group_of, count) &&
           (!has_normals || ALLOCATE(scratch, skin->normals, count)) &&
           (!has_tangents || ALLOCATE(scratch, skin->tangents, count)) &&
           ALLOCATE(scratch, skin->morphs, skin->morph_count) && ALLOCATE(scratch, surface->rest, count) &&
           ALLOCATE(scratch, surface->vertices, count);
}

static bool gather(draft *draft, draft_surface *surface, bool is_for_collider) {
    mw_primitive *primitives;
    TRY(allocate_surface(draft, surface, is_for_collider));
    TRY(ALLOCATE(draft->arena, primitives, surface->result->primitive_count));
    surface->result->primitives = primitives;
    intake intake = {.draft = draft, .surface = surface};
    for (; intake.node < draft->model.node_count; intake.node++) {
        const model_mesh *mesh = mesh_for(&draft->model, intake.node, is_for_collider);
        for (size_t p = 0; mesh && p < mesh->primitive_count; p++) {
            intake.primitive = &mesh->primitives[p];
            TRY(take_primitive(&intake, primitives++));
            intake.first += (uint32_t)intake.primitive->base.vertex_count;
        }
    }
    for (size_t i = 0; i < surface->skin.vertex_count; i++) {
        affine rest = draft_vertex_rest(draft, surface, i);
        surface->rest[i] = affine_point(&rest, float4_to_vec3(surface->skin.positions[i]));
        surface->vertices[i] = (draft_vertex){.socket = -1, .station = -1};
        if (!(vec3_length(surface->rest[i]) < 1e9))
            return fail(draft->arena->context, MW_ERROR_INPUT,
                        "%s: has a vertex more than a million kilometres away; check its scale", draft->model.path);
    }
    return true;
}

/* Keeps the artist's origin unless it is far from the piece, where floats would be coarse. */
static void centre(draft *draft) {
    box3 *bounds = &draft->piece->bounds;
    if (box3_contains(box3_grown(*bounds, vec3_length(box3_size(*bounds)) / 4), (box3){0})) return;
    vec3 middle = box3_centre(*bounds), by = {-middle.x, -bounds->low.y, -middle.z};
    rig_shift(&draft->piece->rig, by);
    *bounds = box3_moved(*bounds, by);
    for (draft_surface *surface = draft->surfaces; surface < draft->surfaces + 2; surface++)
        for (size_t i = 0; i < surface->skin.vertex_count; i++) surface->rest[i] = vec3_add(surface->rest[i], by);
}

bool surfaces_gather(draft *draft) {
    piece *piece = draft->piece;
    context *context = draft->arena->context;
    draft_surface *visible = &draft->surfaces[0], *collider = &draft->surfaces[1];
    visible->result = &piece->visible, collider->result = &piece->collider;
    TRY(gather(draft, visible, false) && gather(draft, collider, true));
    if (visible->skin.vertex_count == 0)
        return fail(context, MW_ERROR_INPUT, "%s: has no visible mesh; export the piece's mesh with it",
                    draft->model.path);
    piece->bounds = BOX3_EMPTY;
    for (size_t i = 0; i < visible->skin.vertex_count; i++)
        piece->bounds = box3_with(piece->bounds, visible->rest[i]);
    double size = vec3_length(box3_size(piece->bounds));
    if (size > LARGEST_PIECE)
        return fail(context, MW_ERROR_INPUT, "%s: is %s m across, and a piece may be %s m; give it a \"scale\"",
                    draft->model.path, number_rounded(size).text, number_rounded(LARGEST_PIECE).text);
    centre(draft);
    for (draft_surface *surface = visible; surface <= collider; surface++)
        TRY(topology_find(draft->scratch, surface->rest, surface->skin.vertex_count, surface->triangles.items,
                          surface->triangles.count, clamp(size * 1e-5, 1e-7, 5e-5), &surface->topology));
    return true;
}
