#include "generators/modules/navigation/walkable.h"

#include "base/text.h"
#include "generators/modules/dressing/landmarks.h"

/* Recast measures the distance from a wall in 8 bits. */
enum { MOST_CELLS_A_RADIUS = 32 };

bool walkable_validate(context *context, const kit *kit) {
    const document *source = kit->options->navmesh.source;
    if (!source) return true;
    agent agent = agent_of(kit);
    if (!NAVMESH_IS_AVAILABLE)
        return fail_at(context, source,
                       "a navmesh needs Recast, which this build lacks; install librecast-dev and build Mapwright "
                       "again, or set \"navmesh: false\"");
    if (kit->options->gravity != GRAVITY_DOWN)
        return fail_at(context, source,
                       "a navmesh needs \"gravity: down\"; where gravity follows the surface, use the level's "
                       "waypoints");
    if (agent.cell > 2 * agent.radius || agent.cell * MOST_CELLS_A_RADIUS < agent.radius)
        return fail_at(context, option_place(source, "cell"),
                       "\"cell\" must be from %s to %s m for an agent of this \"radius\"",
                       number_rounded(agent.radius / MOST_CELLS_A_RADIUS).text,
                       number_rounded(2 * agent.radius).text);
    if (agent.climb >= agent.height)
        return fail_at(context, option_place(source, "climb"),
                       "\"climb\" must be below the agent's \"height\", %s m", number_rounded(agent.height).text);
    return true;
}

typedef struct staging {
    arena *arena;
    const kit *kit;
    const plan *plan;
    posed posed;
    navmesh_scene scene;
} staging;

static bool add_solids(staging *staging) {
    navmesh_scene *scene = &staging->scene;
    scene->solid_count = staging->plan->count;
    TRY(ALLOCATE_RAW(staging->arena, scene->solids, scene->solid_count));
    for (size_t i = 0; i < scene->solid_count; i++) {
        const placement *placement = &staging->plan->placements[i];
        posed_set(&staging->posed, staging->kit, placement);
        const body *body = posed_walked(&staging->posed);
        float4 *points = arena_copy(staging->arena, body->points, body->shape->point_count, sizeof *points);
        TRY(points);
        scene->solids[i] = (navmesh_solid){staging->kit->footings[placement->piece].triangles,
                                           body->shape->tree.triangle_count, points, body->origin, body->bounds};
    }
    return true;
}

/* From the floor up, with its origin in the middle of the floor. */
static turned_box doorway_box(staging *staging, joint at) {
    const placement *placement = &staging->plan->placements[at.placement];
    const doorway *doorway = &staging->kit->footings[placement->piece].doorways[at.socket];
    vec3 foot = {box3_centre(doorway->opening).x, doorway->foot,
                 staging->kit->options->gap > 0 ? doorway->setback : 0};
    double half = box3_size(doorway->opening).x / 2;
    posed_set(&staging->posed, staging->kit, placement);
    turned_box box = {
        posed_socket(&staging->posed, (size_t)at.socket),
        {{-half, 0, 0}, {half, greater(doorway->opening.high.y - foot.y, staging->scene.settings.height), 0}}};
    box.frame.origin = affine_point(&box.frame, foot);
    return box;
}

static int32_t gate_at(const plan *plan, joint at) {
    for (size_t i = 0; i < plan->lock_count; i++) {
        joint gate = plan->locks[i].gate, other = plan->placements[gate.placement].joints[gate.socket];
        if (memcmp(&gate, &at, sizeof at) == 0 || memcmp(&other, &at, sizeof at) == 0) return (int32_t)i;
    }
    return -1;
}

/* Pieces that a gap sets apart are meant to be jumped between. */
static bool add_jumps(staging *staging) {
    const plan *plan = staging->plan;
    LIST(navmesh_jump) jumps = {0};
    for (int32_t i = 0; staging->kit->options->gap > 0 && i < (int32_t)plan->count; i++) {
        const placement *placement = &plan->placements[i];
        for (int32_t s = 0; s < (int32_t)staging->kit->pieces[placement->piece].sockets.count; s++) {
            if (placement->joints[s].placement < i) continue;
            turned_box near = doorway_box(staging, (joint){i, s}), far = doorway_box(staging, placement->joints[s]);
            double reach = staging->scene.settings.height + 2 * staging->scene.settings.radius;
            /* A little way in, so that each end finds its own side of a narrow gap. */
            vec3 inside = {0, 0, staging->scene.settings.radius};
            navmesh_jump jump = {{affine_point(&near.frame, inside), affine_point(&far.frame, inside)},
                                 reach,
                                 gate_at(plan, (joint){i, s})};
            TRY(LIST_PUSH(staging->arena, jumps, jump));
        }
    }
    staging->scene.jumps = jumps.items, staging->scene.jump_count = jumps.count;
    return true;
}

static bool add_fixtures(staging *staging) {
    navmesh_scene *scene = &staging->scene;
    const plan *plan = staging->plan;
    scene->obstacle_count = plan->prop_count, scene->gate_count = plan->lock_count;
    TRY(ALLOCATE_RAW(staging->arena, scene->obstacles, plan->prop_count) &&
        ALLOCATE_RAW(staging->arena, scene->gates, plan->lock_count));
    for (size_t i = 0; i < plan->prop_count; i++) scene->obstacles[i] = prop_box(staging->kit, &plan->props[i]);
    for (size_t i = 0; i < plan->lock_count; i++) {
        scene->gates[i] = (navmesh_gate){lock_name(staging->arena, i), doorway_box(staging, plan->locks[i].gate)};
        TRY(scene->gates[i].name);
    }
    return true;
}

bool walkable_build(level *level, arena *scratch, mw_piece *piece, mw_mesh *mesh, int32_t mesh_index) {
    staging staging = {.arena = &level->arena, .kit = level->recipe->prepared, .plan = level->plan};
    const agent *agent = &staging.kit->dressing->agent;
    staging.scene.settings = (navmesh_settings){agent->radius, agent->height, agent->climb,
                                                agent->cell,   agent->slope,  staging.kit->options->navmesh.tile};
    TRY(posed_allocate(scratch, staging.kit, &staging.posed) && add_solids(&staging) && add_fixtures(&staging) &&
        add_jumps(&staging));
    const navmesh *navmesh = navmesh_build(&level->arena, &staging.scene);
    TRY(navmesh);
    level->model.navmesh = &navmesh->model;
    *mesh = (mw_mesh){"navmesh", &navmesh->surface, 1};
    *piece = (mw_piece){.id = "navmesh",
                        .kind = "navmesh",
                        .transform = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}},
                        .mesh = navmesh->surface.index_count > 0 ? mesh_index : -1,
                        .collider = -1};
    return true;
}
