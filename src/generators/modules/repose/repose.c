/* Poses one piece of a built level again. All that can fail comes first, and then the level is changed. */
#include "generators/modules/repose/change.h"

#include "analysis/navmesh/navmesh.h"
#include "base/text.h"
#include "generators/modules/build.h"
#include "generators/modules/kit/bake.h"
#include "generators/modules/metrics.h"
#include "level/level.h"

/* What a level keeps between changes. */
typedef struct memory {
    box3 *bounds; /* of each piece */
    LIST(mw_mesh) meshes;
    LIST(mw_waypoint) waypoints;
} memory;

typedef struct renewal {
    way_measures way;
    mw_mesh meshes[2]; /* for a piece that has shared its meshes so far; with no primitives if it keeps them */
    float4 *points;    /* scratch */
} renewal;

static bool read_dial(const change *change, const piece *piece, const mw_value *dial, double *dials) {
    char known[400] = "";
    if (!dial->name || dial->text) return fail(change->context, MW_ERROR_USAGE, "a dial needs a name and a number");
    for (size_t d = 0; d < piece->rig.dials.count; d++) {
        range range = piece->dial_ranges[d];
        text_append(known, sizeof known, "%s%s", d ? ", " : "; it has ", piece->rig.dials.items[d]);
        if (!text_equals_loosely(piece->rig.dials.items[d], dial->name)) continue;
        dials[d] = dial->number;
        return (dial->number >= range.low && dial->number <= range.high) ||
               fail(change->context, MW_ERROR_USAGE, "dial \"%s\" of %s must be from %s to %s", dial->name,
                    change->label, number_rounded(range.low).text, number_rounded(range.high).text);
    }
    return fail(change->context, MW_ERROR_USAGE, "%s has no dial \"%.80s\"%s", change->label, dial->name, known);
}

/* A copy of the plan with the new dials. */
static bool plan_change(change *change, const mw_value *dials, size_t dial_count) {
    const plan *current = change->level->plan;
    const piece *piece = &change->kit->pieces[current->placements[change->index].piece];
    plan *plan = arena_copy(change->scratch, current, 1, sizeof *plan);
    placement *placements = arena_copy(change->scratch, current->placements, current->count, sizeof *placements);
    double *values = arena_copy(change->scratch, current->placements[change->index].dials, piece->rig.dials.count,
                                sizeof *values);
    TRY(plan && placements && values);
    for (size_t i = 0; i < dial_count; i++) TRY(read_dial(change, piece, &dials[i], values));
    placements[change->index].dials = values;
    plan->placements = placements;
    change->plan = plan;
    TRY(posed_allocate(change->scratch, change->kit, &change->before) &&
        posed_allocate(change->scratch, change->kit, &change->other) &&
        host_allocate(change->scratch, change->kit, &change->after));
    posed_set(&change->before, change->kit, &current->placements[change->index]);
    host_set(&change->after, &placements[change->index]);
    return true;
}

static bool remember(change *change) {
    level *level = change->level;
    const plan *plan = level->plan;
    if (!level->memory) {
        memory *memory;
        TRY(ALLOCATE(&level->arena, memory, 1) && ALLOCATE_RAW(&level->arena, memory->bounds, plan->count));
        for (size_t i = 0; i < plan->count; i++) {
            posed_set(&change->other, change->kit, &plan->placements[i]);
            memory->bounds[i] = posed_bounds(&change->other);
        }
        memory->meshes.items = (mw_mesh *)level->model.meshes;
        memory->meshes.count = memory->meshes.capacity = level->model.mesh_count;
        level->memory = memory;
    }
    change->bounds = ((memory *)level->memory)->bounds;
    return true;
}

/* Whether the piece has a mesh (0), or a collider (1) that is not that mesh. */
static bool has_mesh(const mw_piece *built, int which) {
    return which == 0 ? built->mesh >= 0 : built->collider >= 0 && built->collider != built->mesh;
}

static const surface *surface_of(const change *change, int which) {
    const piece *piece = change->before.piece;
    return which == 1 && piece->collider.primitive_count > 0 ? &piece->collider : &piece->visible;
}

static bool shares_meshes(const change *change) {
    const mw_piece *pieces = change->level->model.pieces, *built = &pieces[change->index];
    for (size_t i = 0; i < change->plan->count; i++)
        if (i != change->index && pieces[i].mesh == built->mesh && pieces[i].collider == built->collider)
            return true;
    return false;
}

static bool find_memory(change *change, renewal *renewal) {
    arena *arena = &change->level->arena;
    memory *memory = change->level->memory;
    const mw_piece *built = &change->level->model.pieces[change->index];
    const kit_sizes *sizes = &change->kit->sizes;
    for (int i = 0; i < 2 && shares_meshes(change); i++) {
        mw_primitive *primitives;
        float *vertices;
        if (!has_mesh(built, i)) continue;
        TRY(surface_allocate(arena, surface_of(change, i), &primitives, &vertices) &&
            LIST_RESERVE(arena, memory->meshes, memory->meshes.count + 2));
        renewal->meshes[i] = memory->meshes.items[i ? built->collider : built->mesh];
        renewal->meshes[i].primitives = primitives;
    }
    return ALLOCATE_RAW(change->scratch, renewal->points, sizes->points[0] + sizes->points[1]) &&
           way_measure(change->scratch, change->scratch, change->kit, change->plan, &renewal->way) &&
           LIST_RESERVE(arena, memory->waypoints, renewal->way.route->waypoint_count + 1);
}

static void put_in_scene(change *change, navmesh_scene *scene, posed *posed, bool are_moved) {
    const body *body = posed_walked(posed);
    navmesh_solid *solid = &scene->solids[change->index];
    memcpy(solid->points, body->points, body->shape->point_count * sizeof *body->points);
    solid->bounds = body->bounds;
    for (size_t i = 0; i < change->props.count; i++) {
        const move *move = &change->props.items[i];
        scene->obstacles[move->index] =
            prop_box(change->kit, are_moved ? &move->to : &change->plan->props[move->index]);
    }
}

static bool update_navmesh(change *change) {
    navmesh *navmesh = (struct navmesh *)change->level->model.navmesh;
    if (!navmesh) return true;
    const body *before = posed_walked(&change->before), *after = posed_walked(&change->after.posed);
    const bvh *tree = &before->shape->tree;
    LIST(box3) changes = {0};
    for (const corners *at = tree->triangles; at < tree->triangles + tree->triangle_count; at++) {
        triangle was = corners_triangle(*at, before->points), is = corners_triangle(*at, after->points);
        box4 box = box4_join(corners_box(*at, before->points), corners_box(*at, after->points));
        if (vec3_distance(was.at[0], is.at[0]) + vec3_distance(was.at[1], is.at[1]) +
                vec3_distance(was.at[2], is.at[2]) >
            0)
            TRY(LIST_PUSH(change->scratch, changes, box3_moved(box4_to_box3(box), before->origin)));
    }
    for (size_t i = 0; i < change->props.count; i++) {
        const move *move = &change->props.items[i];
        turned_box was = navmesh->scene.obstacles[move->index], is = prop_box(change->kit, &move->to);
        if (vec3_distance(was.frame.origin, is.frame.origin) > 0)
            TRY(LIST_PUSH(change->scratch, changes, box3_join(turned_box_bounds(&was), turned_box_bounds(&is))));
    }
    put_in_scene(change, &navmesh->scene, &change->after.posed, true);
    if (navmesh_update(&change->level->arena, navmesh, changes.items, changes.count)) return true;
    put_in_scene(change, &navmesh->scene, &change->before, false);
    return false;
}

/* In the piece's own space, as when the level was built. */
static double floor_area(const change *change, pose *pose, float4 *points) {
    pose_palette(pose, &AFFINE_IDENTITY);
    return footing_area(&change->kit->footings[change->before.placement->piece], pose, points);
}

static void commit_piece(change *change, const renewal *renewal) {
    level *level = change->level;
    memory *memory = level->memory;
    mw_piece *built = (mw_piece *)&level->model.pieces[change->index];
    pose *pose = &change->after.posed.pose;
    memory->bounds[change->index] = posed_bounds(&change->after.posed);
    metrics_add_floor(level, -floor_area(change, &change->before.pose, renewal->points));
    metrics_add_floor(level, floor_area(change, pose, renewal->points));
    const bool has_meshes[] = {has_mesh(built, 0), has_mesh(built, 1)};
    bool is_own_collider = built->collider == built->mesh;
    for (int i = 0; i < 2; i++) {
        int32_t *index = i ? &built->collider : &built->mesh;
        if (!has_meshes[i]) continue;
        if (renewal->meshes[i].primitives)
            memory->meshes.items[ *index = (int32_t)memory->meshes.count++] = renewal->meshes[i];
        surface_bake(surface_of(change, i), pose, (float *)memory->meshes.items[*index].primitives->positions);
    }
    if (is_own_collider) built->collider = built->mesh;
    level->model.meshes = memory->meshes.items, level->model.mesh_count = memory->meshes.count;
    bones_describe(pose, built);
    for (size_t d = 0; d < built->dial_count; d++)
        ((mw_value *)built->dials)[d].number = ((double *)change->before.placement->dials)[d] =
            change->after.posed.placement->dials[d];
}

static void commit_moves(const move_list *moves, const fixture *fixtures, mw_piece *pieces) {
    for (size_t i = 0; i < moves->count; i++) {
        const move *move = &moves->items[i];
        ((fixture *)fixtures)[move->index] = move->to;
        pieces[move->index].transform = transform_rigid(move->to.position, move->to.rotation);
    }
}

static void commit_rest(change *change, renewal *renewal) {
    level *level = change->level;
    memory *memory = level->memory;
    const plan *plan = level->plan;
    mw_piece *props = (mw_piece *)level->model.pieces + plan->count, *landmarks = props + plan->prop_count;
    size_t count = landmark_count(change->kit, plan);
    commit_moves(&change->props, plan->props, props);
    commit_moves(&change->markers, plan->markers, landmarks + count);
    for (size_t i = 0; i < count; i++)
        landmarks[i].transform = transform_rigid(change->landmarks[i].position, change->landmarks[i].rotation);
    mw_route *route = (mw_route *)level->model.routes;
    *route = *renewal->way.route;
    route->waypoints =
        memcpy(memory->waypoints.items, route->waypoints, route->waypoint_count * sizeof(mw_waypoint));
    renewal->way.route = route;
    metrics_set_way(level, &renewal->way);
    level->model.hash = modules_hash(level_hash_of_assets(level), change->kit, plan);
}

static bool repose(change *change, const mw_value *dials, size_t dial_count) {
    const mw_piece *built = &change->level->model.pieces[change->index];
    renewal renewal = {0};
    TRY((change->label = text_format(change->scratch, "%s %s", built->name, built->id)) &&
        plan_change(change, dials, dial_count) && remember(change));
    TRY(change_vet(change) && change_carry(change) && find_memory(change, &renewal) && update_navmesh(change));
    commit_piece(change, &renewal);
    commit_rest(change, &renewal);
    return true;
}

bool modules_pose(level *level, size_t piece, const mw_value *dials, size_t dial_count) {
    context *context = level->arena.context;
    const mw_piece *built = &level->model.pieces[piece];
    if (piece >= ((const plan *)level->plan)->count)
        return fail(context, MW_ERROR_USAGE, "%s is a %s, and only a module can be posed", built->id, built->kind);
    arena scratch = arena_make(context);
    change change = {.level = level,
                     .scratch = &scratch,
                     .context = context,
                     .kit = level->recipe->prepared,
                     .index = (uint32_t)piece};
    bool is_posed = repose(&change, dials, dial_count);
    arena_free(&scratch);
    return is_posed;
}
