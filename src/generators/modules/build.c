/* Poses and bakes each piece of a plan. */
#include "generators/modules/kit/pose.h"
#include "generators/modules/metrics.h"

#include "base/tasks.h"
#include "base/text.h"
#include "level/level.h"

enum { PIECES_A_TASK = 32 };

/* Where a placement's vertices go. NULL if it has none, or shares those of an earlier one in the same pose. */
typedef struct baking {
    float *vertices[2];
} baking;

typedef struct builder {
    level *level;
    arena *scratch;
    const kit *kit;
    const plan *plan;
    mw_piece *pieces;
    LIST(mw_mesh) meshes;
    baking *bakings;
    pose *poses; /* one a worker */
} builder;

/* Each array is followed by the spare float that skin_bake needs. */
typedef struct float_layout {
    size_t normals, tangents, size; /* in floats */
} float_layout;

static float_layout layout_of(const skin *skin) {
    size_t vectors = 3 * skin->vertex_count + 1, tangents = skin->normals ? 2 * vectors : vectors;
    return (float_layout){vectors, tangents, tangents + (skin->tangents ? 4 * skin->vertex_count : 0)};
}

static bool add_mesh(builder *builder, const char *name, const surface *surface, float **vertices, int32_t *index) {
    arena *arena = &builder->level->arena;
    float_layout layout = layout_of(&surface->skin);
    mw_primitive *primitives = arena_copy(arena, surface->primitives, surface->primitive_count, sizeof *primitives);
    TRY(primitives && ALLOCATE_RAW(arena, *vertices, layout.size));
    for (size_t p = 0, first = 0; p < surface->primitive_count; first += primitives[p++].vertex_count) {
        primitives[p].positions = *vertices + 3 * first;
        if (primitives[p].normals) primitives[p].normals = *vertices + layout.normals + 3 * first;
        if (primitives[p].tangents) primitives[p].tangents = *vertices + layout.tangents + 4 * first;
    }
    *index = (int32_t)builder->meshes.count;
    return LIST_PUSH(arena, builder->meshes, (mw_mesh){name, primitives, surface->primitive_count});
}

static bool add_meshes(builder *builder, size_t index, const piece *piece) {
    mw_piece *built = &builder->pieces[index];
    float **vertices = builder->bakings[index].vertices;
    bool wants_mesh = builder->level->model.parts & MW_PART_MESHES;
    bool wants_collider = builder->level->model.parts & MW_PART_COLLIDERS;
    if (wants_mesh) TRY(add_mesh(builder, piece->name, &piece->visible, &vertices[0], &built->mesh));
    if (!wants_collider) return true;
    if (piece->collider.primitive_count > 0)
        return add_mesh(builder, piece->collider_name, &piece->collider, &vertices[1], &built->collider);
    built->collider = built->mesh;
    return wants_mesh || add_mesh(builder, piece->name, &piece->visible, &vertices[0], &built->collider);
}

static uint64_t hash_pose(const piece *piece, const placement *placement) {
    uint64_t hash = hash_integer(0, placement->piece);
    for (size_t d = 0; d < piece->rig.dials.count; d++) hash = hash_number(hash, placement->dials[d]);
    for (size_t s = 0; s < piece->sockets.count; s++) hash = hash_number(hash, placement->twists[s]);
    return hash;
}

static uint64_t hash_place(uint64_t hash, const mw_transform *transform) {
    for (int k = 0; k < 3; k++) hash = hash_number(hash, transform->position[k]);
    for (int k = 0; k < 4; k++) hash = hash_number(hash, transform->rotation[k]);
    return hash;
}

/* All but what posing gives. */
static bool describe(builder *builder, size_t index, int32_t depth) {
    arena *arena = &builder->level->arena;
    const placement *placement = &builder->plan->placements[index];
    const piece *piece = &builder->kit->pieces[placement->piece];
    size_t bone_count = builder->level->model.parts & MW_PART_BONES ? piece->bones.count : 0;
    const char *id = text_copy(arena, placement_id(placement).text);
    mw_socket *sockets;
    mw_bone *bones;
    mw_value *dials, *properties;
    TRY(id && ALLOCATE_RAW(arena, sockets, piece->sockets.count) && ALLOCATE_RAW(arena, bones, bone_count));
    TRY(ALLOCATE_RAW(arena, dials, piece->rig.dials.count) && ALLOCATE_RAW(arena, properties, 1));
    for (size_t d = 0; d < piece->rig.dials.count; d++)
        dials[d] = (mw_value){piece->rig.dials.items[d], placement->dials[d], NULL};
    properties[0] = (mw_value){"depth", depth, NULL};
    builder->pieces[index] = (mw_piece){.id = id,
                                        .kind = "module",
                                        .name = piece->name,
                                        .transform = transform_rigid(placement->position, placement->rotation),
                                        .mesh = -1,
                                        .collider = -1,
                                        .bones = bones,
                                        .bone_count = bone_count,
                                        .sockets = sockets,
                                        .socket_count = piece->sockets.count,
                                        .dials = dials,
                                        .dial_count = piece->rig.dials.count,
                                        .properties = properties,
                                        .property_count = 1};
    return true;
}

static bool lay_out(builder *builder, const int32_t *depths) {
    mw_level *model = &builder->level->model;
    table first_in_pose = {0};
    for (uint32_t i = 0; i < builder->plan->count; i++) {
        const placement *placement = &builder->plan->placements[i];
        const piece *piece = &builder->kit->pieces[placement->piece];
        uint64_t pose = hash_pose(piece, placement);
        uint32_t first = i;
        TRY(describe(builder, i, depths[i]) && table_intern(builder->scratch, &first_in_pose, pose, &first));
        if (first == i) TRY(add_meshes(builder, i, piece));
        builder->pieces[i].mesh = builder->pieces[first].mesh;
        builder->pieces[i].collider = builder->pieces[first].collider;
        model->hash =
            hash_place(hash_integer(hash_integer(model->hash, pose), piece->hash), &builder->pieces[i].transform);
    }
    return true;
}

static void bake(const builder *builder, size_t index, pose *pose) {
    const placement *placement = &builder->plan->placements[index];
    const piece *piece = &builder->kit->pieces[placement->piece];
    const mw_piece *built = &builder->pieces[index];
    pose_dials(pose, piece, placement->dials);
    pose_twist(pose, placement->twists);
    for (size_t s = 0; s < built->socket_count; s++) {
        const affine *frame = &pose->sockets[s];
        ((mw_socket *)built->sockets)[s] = (mw_socket){piece->sockets.items[s].name, piece->sockets.items[s].type,
                                                       transform_rigid(frame->origin, affine_rotation(frame)),
                                                       placement->joints[s].placement, placement->joints[s].socket};
    }
    for (size_t b = 0; b < built->bone_count; b++) {
        const kit_bone *bone = &piece->bones.items[b];
        affine posed = pose_bone(pose, bone);
        ((mw_bone *)built->bones)[b] =
            (mw_bone){piece->rig.nodes[bone->node].name, bone->parent, transform_from_affine(&posed)};
    }
    float *const *vertices = builder->bakings[index].vertices;
    if (vertices[0] || vertices[1]) pose_palette(pose, &AFFINE_IDENTITY);
    for (int i = 0; i < 2; i++) {
        const skin *skin = i ? &piece->collider.skin : &piece->visible.skin;
        float_layout layout = layout_of(skin);
        if (vertices[i])
            skin_bake(skin, &pose->skin, vertices[i], vertices[i] + layout.normals, vertices[i] + layout.tangents);
    }
}

static bool bake_some(context *task, void *user, size_t index, uint32_t worker) {
    const builder *builder = user;
    (void)task;
    for (size_t i = index * PIECES_A_TASK; i < (index + 1) * PIECES_A_TASK && i < builder->plan->count; i++)
        bake(builder, i, &builder->poses[worker]);
    return true;
}

static bool build(builder *builder) {
    level *level = builder->level;
    context *context = level->arena.context;
    size_t count = builder->plan->count, tasks = (count + PIECES_A_TASK - 1) / PIECES_A_TASK;
    uint32_t workers = tasks_worker_count(context, tasks);
    const int32_t *depths = plan_distances(builder->scratch, builder->kit, builder->plan, 0);
    TRY(depths && ALLOCATE_RAW(&level->arena, builder->pieces, count) &&
        ALLOCATE(builder->scratch, builder->bakings, count));
    TRY(ALLOCATE(builder->scratch, builder->poses, workers));
    for (uint32_t i = 0; i < workers; i++)
        TRY(pose_allocate(builder->scratch, &builder->kit->sizes, &builder->poses[i]));
    TRY(lay_out(builder, depths) && tasks_run(context, "building", tasks, bake_some, builder));
    level->model.pieces = builder->pieces, level->model.piece_count = count;
    level->model.meshes = builder->meshes.items, level->model.mesh_count = builder->meshes.count;
    metrics_measure(level, depths);
    return true;
}

bool modules_build(level *level) {
    arena scratch = arena_make(level->arena.context);
    builder builder = {.level = level, .scratch = &scratch, .kit = level->recipe->prepared, .plan = level->plan};
    bool is_built = build(&builder);
    arena_free(&scratch);
    return is_built;
}
