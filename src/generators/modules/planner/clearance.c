/* Whether a seated piece may stand where it is. The cheap tests come first. */
#include "generators/modules/planner/fitting.h"

#include "generators/modules/rules.h"

static const hull *hull_of(const piece *piece, int which) {
    return which ? &piece->collider.hull : &piece->visible.hull;
}

/* Memory is taken when a slot is first used, so a small level pays for few. */
static bool skin_bodies(site *site, pose *pose, vec3 position, quat rotation, bodies *bodies) {
    const kit_sizes *sizes = &site->kit->sizes;
    affine turn = affine_rigid(position, rotation);
    pose_palette(pose, &turn);
    for (int i = 0; i < 2; i++) {
        if (!bodies->of[i].points)
            TRY(body_allocate(site->arena, sizes->points[i], sizes->boxes[i], &bodies->of[i]));
        pose_body(pose, hull_of(pose->piece, i), position, &bodies->of[i]);
    }
    return true;
}

/* Only the latest are kept: skinning one again costs less than holding all in memory. NULL on failure. */
static bodies *bodies_of(site *site, uint32_t index) {
    bodies *slot = &site->cache[index % BODY_CACHE_SIZE];
    if (slot->node == (int32_t)index) return slot;
    const node *node = &site->nodes.items[index];
    const piece *piece = site_piece(site, index);
    const double *values = site->values.items + node->first_value;
    pose_dials(&site->other_pose, piece, values);
    pose_twist(&site->other_pose, values + piece->rig.dials.count);
    slot->node = (int32_t)index;
    return skin_bodies(site, &site->other_pose, node->position, node->rotation, slot) ? slot : NULL;
}

/* Whether only the points that belong in the socket's plane reach it. Two such pieces cannot overlap at their
 * joint, whatever their shapes. */
static bool is_clean(const body *body, const affine *frame, uint32_t plane_points) {
    vec3 out = frame_out(frame);
    double plane = vec3_dot(vec3_subtract(frame->origin, body->origin), out);
    float4 x = float4_all((float)out.x), y = float4_all((float)out.y), z = float4_all((float)out.z);
    float4 near = float4_all((float)(plane - 1.5 * PLANNING_TOLERANCE.flat));
    float4 beyond = float4_all((float)(plane + PLANNING_TOLERANCE.depth / 2));
    size_t count = body->shape->point_count, reaching = 0;
    for (size_t i = 0; i < count; i += 4) {
        float4 lanes[4];
        for (size_t k = 0; k < 4; k++) lanes[k] = body->points[i + k < count ? i + k : i];
        float4_transpose(lanes);
        float4 heights =
            float4_add_product(float4_add_product(float4_multiply(lanes[0], x), lanes[1], y), lanes[2], z);
        unsigned bits = float4_above(heights, near);
        if (bits == 0) continue;
        TRY(!float4_above(heights, beyond));
        for (size_t k = 0; k < 4 && i + k < count; k++) reaching += bits >> k & 1;
    }
    return reaching == plane_points;
}

static block test_region(const modules_options *options, box3 box) {
    if (options->bounds.source && !box3_contains(box3_grown(box_options_box(&options->bounds), 1e-5), box))
        return BLOCK_BOUNDS;
    for (size_t i = 0; i < options->keep_out.count; i++)
        if (box3_overlaps(box3_grown(box_options_box(&options->keep_out.items[i]), -1e-5), box))
            return BLOCK_KEEP_OUT;
    return BLOCK_NONE;
}

static block test_neighbour(site *site, const piece *piece, uint32_t index) {
    const fitting *fitting = &site->fitting;
    overlap_rules rules = {.tolerance = PLANNING_TOLERANCE};
    for (size_t s = 0; s < piece->sockets.count; s++) {
        const port *mate = fitting->mates[s] < 0 ? NULL : &site->ports.items[fitting->mates[s]];
        if (!mate || mate->node != index) continue;
        if (mate->is_clean && fitting->is_clean[s]) return BLOCK_NONE;
        rules.excused_a |= (uint64_t)1 << s, rules.excused_b |= (uint64_t)1 << mate->socket;
    }
    bodies *other = bodies_of(site, index);
    if (!other) return BLOCK_ERROR;
    body *ours = site->trial.of, *theirs = other->of;
    vec3 place;
    /* Colliders are crude, and may well overlap at a joint. */
    if (!rules.excused_a && bodies_meet(&ours[1], &theirs[1], &rules, &place)) return BLOCK_OVERLAP;
    bool is_met =
        bodies_meet(ours, theirs, &rules, &place) || body_encloses(ours, theirs) || body_encloses(theirs, ours);
    return is_met ? BLOCK_OVERLAP : BLOCK_NONE;
}

/* Where a ray enters and leaves a box. It misses if the range is empty. */
static range ray_through(box3 box, vec3 from, vec3 direction) {
    range inside = {0, INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        double step = vec3_axis(direction, axis) == 0 ? 1e-30 : vec3_axis(direction, axis);
        double low = (vec3_axis(box.low, axis) - vec3_axis(from, axis)) / step,
               high = (vec3_axis(box.high, axis) - vec3_axis(from, axis)) / step;
        inside = (range){greater(inside.low, lesser(low, high)), lesser(inside.high, greater(low, high))};
    }
    return inside;
}

double site_free_distance(site *site, uint32_t own, vec3 from, vec3 direction, double limit) {
    const modules_options *options = site->options;
    if (options->bounds.source)
        limit = clamp(ray_through(box_options_box(&options->bounds), from, direction).high, 0, limit);
    for (size_t i = 0; i < options->keep_out.count; i++) {
        range inside = ray_through(box_options_box(&options->keep_out.items[i]), from, direction);
        if (inside.low <= inside.high) limit = lesser(limit, inside.low);
    }
    grid_search(&site->grid, box3_with((box3){from, from}, vec3_add_scaled(from, direction, limit)));
    for (size_t i = 0; i < site->grid.found.count; i++) {
        uint32_t index = site->grid.found.items[i];
        range inside = ray_through(site->grid.items.items[index].box, from, direction);
        if (index >= own || site->nodes.items[index].is_hidden || inside.low > lesser(inside.high, limit)) continue;
        bodies *other = bodies_of(site, index);
        if (!other) return -1;
        limit = lesser(limit, body_ray(&other->of[other->of[1].shape->tree.node_count > 0], from, direction, NULL));
    }
    return limit;
}

block fitting_place(site *site) {
    fitting *fitting = &site->fitting;
    const piece *piece = &site->kit->pieces[fitting->way.piece];
    body *bodies = site->trial.of;
    if (!skin_bodies(site, &site->pose, fitting->position, fitting->rotation, &site->trial)) return BLOCK_ERROR;
    box3 box = box3_join(bodies[0].bounds, bodies[1].bounds);
    if (!(vec3_length(box3_size(box)) < 1e7)) return BLOCK_FOLD;
    TRY_BLOCK(test_region(site->options, box));
    for (int i = 0; i < 2; i++)
        if (hull_steep_floor(hull_of(piece, i), bodies[i].points, site->options->max_slope + SLOPE_TOLERANCE / 2))
            return BLOCK_SLOPE;

    for (size_t s = 0; s < piece->sockets.count; s++)
        fitting->is_clean[s] = is_clean(bodies, &fitting->frames[s], piece->sockets.items[s].plane_points);
    grid_search(&site->grid, box3_grown(box, PLANNING_TOLERANCE.flat));
    for (size_t i = 0; i < site->grid.found.count; i++)
        if (!site->nodes.items[site->grid.found.items[i]].is_hidden)
            TRY_BLOCK(test_neighbour(site, piece, site->grid.found.items[i]));
    vec3 place;
    if (piece->can_fold && body_folds(bodies, PLANNING_TOLERANCE, &place)) return BLOCK_FOLD;
    return site_add(site) ? BLOCK_NONE : BLOCK_ERROR;
}
