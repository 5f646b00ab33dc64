#include "generators/modules/planner/fitting.h"

#include "generators/modules/rules.h"

static const piece *piece_of(const site *site) {
    return &site->kit->pieces[site->fitting.way.piece];
}

void fitting_begin(site *site, way way) {
    fitting *fitting = &site->fitting;
    fitting->way = way;
    fitting->intent = -1;
    dials_reset(piece_of(site), fitting->dials);
    for (size_t s = 0; s < piece_of(site)->sockets.count; s++) fitting->mates[s] = -1, fitting->twists[s] = 0;
}

/* Bends a share from 0 to 1 towards either end; a `lean` of one half leaves it be. */
static double biased(double share, double lean) {
    double towards = share * lean, away = (1 - share) * (1 - lean);
    return towards + away > 0 ? towards / (towards + away) : lean;
}

static double draw_axis(site *site, const axis *axis) {
    range range = axis->range;
    double value = random_between(&site->random, range.low, range.high), winding = site->options->winding;
    if (axis->yaw > 1 * DEGREE && winding != 0.5) {
        double straight = clamp(0, range.low, range.high), end = value < straight ? range.low : range.high;
        if (end != straight) value = mix(straight, end, biased((value - straight) / (end - straight), winding));
    }
    /* Four decimals are finer than the eye, and keep a saved level short. */
    return clamp(floor(value * 1e4 + 0.5) / 1e4, range.low, range.high);
}

void fitting_draw_dials(site *site) {
    const piece *piece = piece_of(site);
    for (const axis *axis = piece->axes.items; axis < piece->axes.items + piece->axes.count; axis++) {
        double value = draw_axis(site, axis);
        /* Tipping the doorway that it is entered by would tip the whole room. */
        if (piece->stands_level && site->fitting.mates[site->fitting.way.socket] >= 0 &&
            axis->tipped >> site->fitting.way.socket & 1)
            value = clamp(0, axis->range.low, axis->range.high);
        axis_set(axis, value, site->fitting.dials);
    }
}

static affine placement_for(const affine *entry, const affine *socket) {
    affine undo = affine_inverse_rigid(socket);
    return affine_multiply(entry, &undo);
}

static double exit_rise(site *site, const affine *entry, const axis *axis, double value) {
    uint32_t socket = site->fitting.way.socket;
    axis_set(axis, value, site->fitting.dials);
    pose_dials(&site->pose, piece_of(site), site->fitting.dials);
    affine placement = placement_for(entry, &site->pose.sockets[socket]);
    return -affine_direction(&placement, site->pose.sockets[1 - socket].z).y;
}

void fitting_aim_pitch(site *site, const affine *entry, double pitch) {
    const axis *axis = &piece_of(site)->axes.items[piece_of(site)->pitch_axis];
    range range = axis->range;
    double rise = sine(pitch), before = clamp(0, range.low, range.high);
    double error_before = exit_rise(site, entry, axis, before) - rise;
    double value = before + (before < range.high ? range.high - before : range.low - before) / 2;
    for (int i = 0; i < 12 && fabs(error_before) > 1e-8 && value != before; i++) {
        double error = exit_rise(site, entry, axis, value) - rise;
        if (error == error_before) break;
        double next = clamp(value - error * (value - before) / (error - error_before), range.low, range.high);
        before = value, error_before = error, value = next;
    }
}

double frame_roll(const affine *frame) {
    return fabs(frame->x.y) < 1e-7 && frame->y.y > 0 ? 0 : arc_tangent(frame->x.y, frame->y.y) / DEGREE;
}

double allowed_lean(const kit *kit) {
    return (kit->can_pitch ? EXACT_LEAN : LOOSE_LEAN) * DEGREE;
}

double steepest_exit(const modules_options *options) {
    return 0.75 * options->max_slope * DEGREE;
}

/* The plan stores a quaternion, so all that follows uses the transform that comes back from it. */
static affine settle(fitting *fitting, const affine *placement) {
    fitting->position = placement->origin;
    fitting->rotation = quat_normalize(affine_rotation(placement));
    return affine_rigid(fitting->position, fitting->rotation);
}

static void find_frames(site *site, const affine *placement) {
    pose_twist(&site->pose, site->fitting.twists);
    for (size_t s = 0; s < piece_of(site)->sockets.count; s++)
        site->fitting.frames[s] = affine_multiply(placement, &site->pose.sockets[s]);
}

static block set_upright(site *site, const affine *placement, int32_t entry) {
    const piece *piece = piece_of(site);
    double *twists = site->fitting.twists, lean = allowed_lean(site->kit);
    if (site->options->gravity == GRAVITY_DOWN) {
        if (piece->stands_level && placement->y.y < 1 - lean * lean / 2) return BLOCK_LEAN;
        double highest_rise = sine(site->options->max_slope * DEGREE) + 1e-6;
        for (int32_t s = 0; s < (int32_t)piece->sockets.count; s++) {
            affine frame = affine_multiply(placement, &site->pose.sockets[s]);
            if (piece->sockets.items[s].is_vertical) continue;
            if (s != entry && fabs(frame.z.y) > highest_rise) return BLOCK_SLOPE;
            if (s != entry) twists[s] = frame_roll(&frame);
            if (fabs(twists[s]) > MAX_TWIST) return BLOCK_TWIST;
        }
    }
    find_frames(site, placement);
    return BLOCK_NONE;
}

static affine seat(site *site, const affine *entry) {
    uint32_t socket = site->fitting.way.socket;
    affine own = site->pose.sockets[socket];
    if (site->fitting.twists[socket] != 0) own = frame_twisted(&own, site->fitting.twists[socket]);
    affine placement = placement_for(entry, &own);
    return settle(&site->fitting, &placement);
}

block fitting_seat(site *site, const affine *entry) {
    const piece *piece = piece_of(site);
    uint32_t socket = site->fitting.way.socket;
    pose_dials(&site->pose, piece, site->fitting.dials);
    if (piece->stands_level && !piece->sockets.items[socket].is_vertical)
        site->fitting.twists[socket] = frame_roll(&site->pose.sockets[socket]);
    affine placement = seat(site, entry);
    return set_upright(site, &placement, (int32_t)socket);
}

void fitting_seat_twisted(site *site, const affine *entry) {
    pose_dials(&site->pose, piece_of(site), site->fitting.dials);
    affine placement = seat(site, entry);
    find_frames(site, &placement);
}

void fitting_restore(site *site, const placement *placement, const double *dials) {
    fitting *fitting = &site->fitting;
    fitting_begin(site, (way){.piece = placement->piece});
    memcpy(fitting->dials, dials, piece_of(site)->rig.dials.count * sizeof *dials);
    memcpy(fitting->twists, placement->twists, piece_of(site)->sockets.count * sizeof *fitting->twists);
    fitting->position = placement->position, fitting->rotation = placement->rotation;
    affine transform = affine_rigid(fitting->position, fitting->rotation);
    pose_dials(&site->pose, piece_of(site), dials);
    find_frames(site, &transform);
}

block fitting_stand(site *site, vec3 position, quat rotation) {
    site->fitting.position = position, site->fitting.rotation = rotation;
    affine placement = affine_rigid(position, rotation);
    pose_dials(&site->pose, piece_of(site), site->fitting.dials);
    return set_upright(site, &placement, -1);
}
