/* Whether a seated piece may stand where it is. The cheap tests come first. */
#include "generators/modules/planner/fitting.h"

#include "generators/modules/planner/berth.h"
#include "generators/modules/planner/bodies.h"
#include "generators/modules/rules.h"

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

/* Whether the trial body is wholly in front of a socket that the node is wholly behind. */
static bool is_ahead_of(const site *site, const body *body, uint32_t node) {
    const port *first = &site->ports.items[site->nodes.items[node].first_port];
    vec3 middle = box3_centre(body->bounds), half = vec3_scale(box3_size(body->bounds), 0.5);
    for (const port *port = first; port < first + site_piece(site, node)->sockets.count; port++) {
        vec3 in = port->frame.z, extent = {fabs(in.x), fabs(in.y), fabs(in.z)};
        if (port->is_clean && vec3_dot(vec3_subtract(middle, port->frame.origin), in) + vec3_dot(half, extent) <
                                  -2 * PLANNING_TOLERANCE.flat)
            return true;
    }
    return false;
}

static block test_neighbour(site *site, const piece *piece, uint32_t index, surface_kind which) {
    const fitting *fitting = &site->fitting;
    body *ours = &site->trial[which];
    overlap_rules rules = {.tolerance = PLANNING_TOLERANCE};
    bool may_enclose = which == SURFACE_VISIBLE;
    for (size_t s = 0; s < piece->sockets.count; s++) {
        const port *mate = fitting->mates[s] < 0 ? NULL : &site->ports.items[fitting->mates[s]];
        if (!mate || mate->node != index) continue;
        /* Colliders are crude, and may well overlap at a joint. */
        if (which == SURFACE_COLLIDER || (mate->is_clean && fitting->is_clean[s])) return BLOCK_NONE;
        rules.excused_a |= (uint64_t)1 << s, rules.excused_b |= (uint64_t)1 << mate->socket;
        may_enclose &=
            !joint_is_outside(&piece->sockets.items[s], &site_piece(site, index)->sockets.items[mate->socket]);
    }
    if (piece_hull(site_piece(site, index), which)->shape.point_count == 0 || is_ahead_of(site, ours, index))
        return BLOCK_NONE;
    body *theirs = bodies_of(site, index, which);
    vec3 place;
    if (!theirs) return BLOCK_ERROR;
    if (bodies_meet(ours, theirs, &rules, &place)) return BLOCK_OVERLAP;
    return may_enclose && (body_encloses(ours, theirs) || body_encloses(theirs, ours)) ? BLOCK_OVERLAP : BLOCK_NONE;
}

static block test_surface(site *site, const piece *piece, surface_kind which) {
    const hull *hull = piece_hull(piece, which);
    body *body = &site->trial[which];
    if (!bodies_skin_trial(site, which)) return BLOCK_ERROR;
    if (hull->shape.point_count == 0) return BLOCK_NONE;
    if (!(vec3_length(box3_size(body->bounds)) < 1e7)) return BLOCK_FOLD;
    TRY_BLOCK(test_region(site->options, body->bounds));
    if (hull_steep_floor(hull, body->points, site->options->max_slope + SLOPE_TOLERANCE / 2)) return BLOCK_SLOPE;
    for (size_t s = 0; which == SURFACE_VISIBLE && s < piece->sockets.count; s++)
        site->fitting.is_clean[s] = is_clean(body, &site->fitting.frames[s], piece->sockets.items[s].plane_points);
    grid_search(&site->grid, box3_grown(body->bounds, PLANNING_TOLERANCE.flat));
    for (size_t i = 0; i < site->grid.found.count; i++)
        if (!site->nodes.items[site->grid.found.items[i]].is_hidden)
            TRY_BLOCK(test_neighbour(site, piece, site->grid.found.items[i], which));
    return BLOCK_NONE;
}

static bool may_fold(const piece *piece, const double *twists) {
    for (size_t s = 0; s < piece->sockets.count; s++)
        if (fabs(twists[s]) > piece->safe_twist) return true;
    return false;
}

bool fitting_measure(site *site, box3 *box) {
    fitting *fitting = &site->fitting;
    const piece *piece = &site->kit->pieces[fitting->way.piece];
    affine turn = affine_rigid(fitting->position, fitting->rotation);
    pose_palette(&site->pose, &turn);
    TRY(bodies_skin_trial(site, SURFACE_COLLIDER) && bodies_skin_trial(site, SURFACE_VISIBLE));
    for (size_t s = 0; s < piece->sockets.count; s++)
        fitting->is_clean[s] =
            is_clean(&site->trial[SURFACE_VISIBLE], &fitting->frames[s], piece->sockets.items[s].plane_points);
    *box = box3_join(site->trial[SURFACE_VISIBLE].bounds, site->trial[SURFACE_COLLIDER].bounds);
    return true;
}

block fitting_place(site *site) {
    const fitting *fitting = &site->fitting;
    const piece *piece = &site->kit->pieces[fitting->way.piece];
    affine turn = affine_rigid(fitting->position, fitting->rotation);
    vec3 place;
    pose_palette(&site->pose, &turn);
    TRY_BLOCK(test_surface(site, piece, SURFACE_COLLIDER));
    TRY_BLOCK(test_surface(site, piece, SURFACE_VISIBLE));
    box3 box = box3_join(site->trial[SURFACE_VISIBLE].bounds, site->trial[SURFACE_COLLIDER].bounds);
    TRY_BLOCK(test_region(site->options, box));
    TRY_BLOCK(berth_test(site));
    if (may_fold(piece, fitting->twists) && body_folds(&site->trial[SURFACE_VISIBLE], PLANNING_TOLERANCE, &place))
        return BLOCK_FOLD;
    if (!site_add(site, box)) return BLOCK_ERROR;
    bodies_keep_trial(site, (uint32_t)site->nodes.count - 1);
    return BLOCK_NONE;
}
