/* Poses and bakes each piece of a plan. */
#include "generators/modules/build.h"

#include "generators/modules/dressing/dressing.h"
#include "generators/modules/kit/bake.h"
#include "generators/modules/metrics.h"
#include "generators/modules/navigation/walkable.h"

#include "base/tasks.h"
#include "base/text.h"
#include "level/level.h"

enum { PIECES_A_TASK = 32 };

typedef struct baking {
    float *vertices[2]; /* NULL if it has none, or shares those of an earlier placement */
    uint32_t first;     /* the first placement in this pose */
    double area;        /* of the floor, if this is that one */
} baking;

typedef struct workspace {
    pose pose;
    float4 *points;
} workspace;

typedef struct builder {
    level *level;
    arena *scratch;
    const kit *kit;
    const plan *plan;
    mw_piece *pieces;
    LIST(mw_mesh) meshes;
    baking *bakings;
    workspace *workspaces; /* one a worker */
} builder;

static bool add_mesh(builder *builder, const char *name, const surface *surface, float **vertices, int32_t *index) {
    arena *arena = &builder->level->arena;
    mw_primitive *primitives;
    TRY(surface_allocate(arena, surface, &primitives, vertices));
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

static uint64_t hash_place(uint64_t hash, vec3 position, quat rotation) {
    const double values[] = {position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w};
    for (size_t i = 0; i < COUNT_OF(values); i++) hash = hash_number(hash, values[i]);
    return hash;
}

static uint64_t hash_module(uint64_t hash, const piece *piece, const placement *placement, uint64_t pose) {
    return hash_place(hash_integer(hash_integer(hash, pose), piece->hash), placement->position,
                      placement->rotation);
}

static uint64_t hash_dressing(uint64_t hash, const kit *kit, const plan *plan) {
    if (kit->options->navmesh.source) {
        const agent *agent = &kit->dressing->agent;
        const double values[] = {agent->radius, agent->height, agent->climb,
                                 agent->slope,  agent->cell,   kit->options->navmesh.tile};
        for (size_t i = 0; i < COUNT_OF(values); i++) hash = hash_number(hash, values[i]);
    }
    for (size_t i = 0; i < plan->prop_count; i++) {
        const fixture *prop = &plan->props[i];
        hash = hash_number(hash_integer(hash, prop->entry), kit->options->props.items[prop->entry].scale);
        hash = hash_place(hash, prop->position, prop->rotation);
        if (prop_variant_index(kit, prop) > 0) hash = hash_integer(hash, prop_variant_index(kit, prop));
    }
    for (size_t i = 0; i < plan->marker_count; i++) {
        const fixture *marker = &plan->markers[i];
        hash = hash_text(hash, kit->options->markers.items[marker->entry].type);
        hash = hash_place(hash, marker->position, marker->rotation);
    }
    return hash;
}

uint64_t modules_hash(uint64_t hash, const kit *kit, const plan *plan) {
    for (const placement *placement = plan->placements; placement < plan->placements + plan->count; placement++) {
        const piece *piece = &kit->pieces[placement->piece];
        hash = hash_module(hash, piece, placement, hash_pose(piece, placement));
    }
    return hash_dressing(hash, kit, plan);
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

/* Placements in one pose share their meshes. */
static bool find_poses(builder *builder) {
    mw_level *model = &builder->level->model;
    table first_in_pose = {0};
    size_t size = 0;
    for (uint32_t i = 0; i < builder->plan->count; i++) {
        const placement *placement = &builder->plan->placements[i];
        const piece *piece = &builder->kit->pieces[placement->piece];
        uint64_t pose = hash_pose(piece, placement);
        uint32_t first = i;
        TRY(table_intern(builder->scratch, &first_in_pose, pose, &first));
        if (first == i && model->parts & MW_PART_MESHES) size += surface_size(&piece->visible);
        if (first == i && model->parts & MW_PART_COLLIDERS) size += surface_size(&piece->collider);
        builder->bakings[i].first = first;
        model->hash = hash_module(model->hash, piece, placement, pose);
    }
    model->hash = hash_dressing(model->hash, builder->kit, builder->plan);
    return arena_reserve(&builder->level->arena, size);
}

static bool lay_out(builder *builder, const int32_t *depths) {
    TRY(find_poses(builder));
    for (uint32_t i = 0; i < builder->plan->count; i++) {
        uint32_t first = builder->bakings[i].first;
        TRY(describe(builder, i, depths[i]));
        if (first == i) TRY(add_meshes(builder, i, &builder->kit->pieces[builder->plan->placements[i].piece]));
        builder->pieces[i].mesh = builder->pieces[first].mesh;
        builder->pieces[i].collider = builder->pieces[first].collider;
    }
    return true;
}

void bones_describe(const pose *pose, const mw_piece *built) {
    for (size_t b = 0; b < built->bone_count; b++) {
        const kit_bone *bone = &pose->piece->bones.items[b];
        affine posed = pose_bone(pose, bone);
        ((mw_bone *)built->bones)[b] =
            (mw_bone){pose->piece->rig.nodes[bone->node].name, bone->parent, transform_from_affine(&posed)};
    }
}

static void bake(const builder *builder, size_t index, workspace *workspace) {
    pose *pose = &workspace->pose;
    baking *baking = &builder->bakings[index];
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
    bones_describe(pose, built);
    if (baking->first != index) return;
    pose_palette(pose, &AFFINE_IDENTITY);
    baking->area = footing_area(&builder->kit->footings[placement->piece], pose, workspace->points);
    if (baking->vertices[0]) surface_bake(&piece->visible, pose, baking->vertices[0]);
    if (baking->vertices[1]) surface_bake(&piece->collider, pose, baking->vertices[1]);
}

static bool bake_some(context *task, void *user, size_t index, uint32_t worker) {
    const builder *builder = user;
    (void)task;
    for (size_t i = index * PIECES_A_TASK; i < (index + 1) * PIECES_A_TASK && i < builder->plan->count; i++)
        bake(builder, i, &builder->workspaces[worker]);
    return true;
}

static bool build_modules(builder *builder, const int32_t *depths) {
    context *context = builder->scratch->context;
    const kit_sizes *sizes = &builder->kit->sizes;
    size_t tasks = (builder->plan->count + PIECES_A_TASK - 1) / PIECES_A_TASK;
    uint32_t workers = tasks_worker_count(context, tasks);
    TRY(ALLOCATE(builder->scratch, builder->bakings, builder->plan->count) &&
        ALLOCATE(builder->scratch, builder->workspaces, workers));
    for (workspace *workspace = builder->workspaces; workspace < builder->workspaces + workers; workspace++)
        TRY(pose_allocate(builder->scratch, sizes, &workspace->pose) &&
            ALLOCATE_RAW(builder->scratch, workspace->points, sizes->points[0] + sizes->points[1]));
    return lay_out(builder, depths) && tasks_run(context, "building", tasks, bake_some, builder);
}

static bool build(builder *builder) {
    level *level = builder->level;
    const kit *kit = builder->kit;
    const plan *plan = builder->plan;
    size_t count = plan->count + dressing_piece_count(kit, plan) + walkable_is_wanted(level, kit);
    const int32_t *depths = plan_distances(builder->scratch, kit, plan, 0);
    TRY(depths && ALLOCATE_RAW(&level->arena, builder->pieces, count) && build_modules(builder, depths));
    TRY(LIST_RESERVE(&level->arena, builder->meshes, builder->meshes.count + dressing_mesh_count(kit) + 1) &&
        dressing_build(level, builder->scratch, builder->pieces, builder->meshes.items, &builder->meshes.count));
    if (walkable_is_wanted(level, kit)) {
        mw_piece *piece = &builder->pieces[count - 1];
        size_t mesh = builder->meshes.count;
        TRY(walkable_build(level, builder->scratch, piece, &builder->meshes.items[mesh], (int32_t)mesh));
        builder->meshes.count += piece->mesh >= 0;
    }
    level->model.pieces = builder->pieces, level->model.piece_count = count;
    level->model.meshes = builder->meshes.items, level->model.mesh_count = builder->meshes.count;
    for (size_t i = 0; i < plan->count; i++)
        metrics_add_floor(level, builder->bakings[builder->bakings[i].first].area);
    way_measures measures;
    TRY(metrics_measure(level, builder->scratch, depths) &&
        way_measure(&level->arena, builder->scratch, kit, plan, &measures));
    metrics_set_way(level, &measures);
    return true;
}

bool modules_build(level *level) {
    arena scratch = arena_make(level->arena.context);
    builder builder = {.level = level, .scratch = &scratch, .kit = level->recipe->prepared, .plan = level->plan};
    bool is_built = build(&builder);
    arena_free(&scratch);
    return is_built;
}
