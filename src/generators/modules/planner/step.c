#include "generators/modules/planner/step.h"

#include "generators/modules/planner/choice.h"
#include "generators/modules/planner/evolve.h"
#include "generators/modules/planner/failures.h"
#include "generators/modules/planner/fitting.h"

enum { START_TRIES = 200, CAP_TRIES = 4, AIMED_DRAWS = 6 };

static bool has_gravity(const site *site) {
    return site->options->gravity == GRAVITY_DOWN;
}

static double port_pitch(const site *site, uint32_t port) {
    return has_gravity(site) ? frame_pitch(&site->ports.items[port].frame) : NAN;
}

/* A corridor must know whether a room comes next, to level off before it. Were that left to chance, rooms would
 * hardly ever fit, whatever their weight. Returns the pitch that the exit needs, or NAN. */
static double look_ahead(site *site, uint32_t port, bool is_closing) {
    fitting *fitting = &site->fitting;
    const piece *piece = &site->kit->pieces[fitting->way.piece];
    const socket_kind *kind = &site->kit->kinds.items[piece->sockets.items[1 - fitting->way.socket].kind];
    if (kind->needs_level && kind->closers.count > 0) return way_needed_pitch(site->kit, kind->closers.items[0]);
    if (is_closing) return NAN;
    int32_t earlier = site->ports.items[port].intent;
    bool is_still_wanted = earlier >= 0 && kind == site_kind(site, port) &&
                           fabs(way_needed_pitch(site->kit, kind->ways.items[earlier]) - port_pitch(site, port)) >
                               allowed_lean(site->kit);
    is_still_wanted &= site->brief.next != DEMAND_GOAL;
    choice_weigh(site, kind, NAN, site->brief.next);
    fitting->intent = is_still_wanted ? earlier : random_weighted(&site->random, site->weights, kind->ways.count);
    return fitting->intent < 0 ? NAN : way_needed_pitch(site->kit, kind->ways.items[fitting->intent]);
}

static block seat_corridor(site *site, uint32_t port, const affine *entry, bool is_closing) {
    double pitch = look_ahead(site, port, is_closing), steepest = steepest_exit(site->options);
    if (isnan(pitch)) {
        block outcome = fitting_seat(site, entry);
        const affine *exit = &site->fitting.frames[1 - site->fitting.way.socket];
        if (outcome != BLOCK_SLOPE && (outcome != BLOCK_NONE || fabs(frame_pitch(exit)) <= steepest))
            return outcome;
        pitch = random_between(&site->random, -steepest, steepest);
    }
    fitting_aim_pitch(site, entry, pitch);
    return fitting_seat(site, entry);
}

/* How far from the point the nearest exit leaves the level, a piece further on. */
static double miss(const site *site, vec3 point) {
    const fitting *fitting = &site->fitting;
    double nearest = INFINITY;
    for (size_t s = 0; s < site->kit->pieces[fitting->way.piece].sockets.count; s++) {
        vec3 ahead = vec3_add_scaled(fitting->frames[s].origin, fitting->frames[s].z, -site->kit->typical_size);
        if (s != fitting->way.socket) nearest = lesser(nearest, vec3_distance(ahead, point));
    }
    return nearest;
}

static block seat_way(site *site, uint32_t port, way way, const double *dials, bool is_closing) {
    const piece *piece = &site->kit->pieces[way.piece];
    affine entry = frame_mate(&site->ports.items[port].frame, site->options->gap);
    fitting_begin(site, way);
    site->fitting.mates[way.socket] = (int32_t)port;
    if (dials)
        memcpy(site->fitting.dials, dials, piece->rig.dials.count * sizeof *dials);
    else
        fitting_draw_dials(site);
    bool is_steered = has_gravity(site) && piece->pitch_axis >= 0 && !piece->stands_level;
    return is_steered ? seat_corridor(site, port, &entry, is_closing) : fitting_seat(site, &entry);
}

static block place_seated(site *site, uint32_t port, block outcome) {
    if (outcome == BLOCK_NONE) outcome = site_uncap(site, port) ? fitting_place(site) : BLOCK_ERROR;
    return failures_tally(site, port, outcome);
}

static block close_port(site *site, uint32_t port);

static block close_sockets(site *site, uint32_t node, bool opens) {
    uint32_t first = site->nodes.items[node].first_port;
    for (uint32_t port = first; port < first + site_piece(site, node)->sockets.count; port++) {
        if (site->ports.items[port].state.mate >= 0) continue;
        uint32_t first_cap = (uint32_t)site->nodes.count;
        if (site_kind(site, port)->closing_cost != 0) TRY_BLOCK(close_port(site, port));
        port_state state = {site->ports.items[port].state.mate, first_cap, (uint32_t)site->nodes.count - first_cap,
                            true};
        if (opens && !site_change_port(site, port, state)) return BLOCK_ERROR;
    }
    return BLOCK_NONE;
}

/* The closer may be an adapter with sockets of its own. Each of those costs less to close, so this ends. */
static block close_port(site *site, uint32_t port) {
    const socket_kind *kind = site_kind(site, port);
    site_mark mark = site_here(site);
    block outcome = BLOCK_NO_PIECE;
    for (int i = 0; i < CAP_TRIES; i++) {
        choice_weigh_closers(site, kind, port_pitch(site, port));
        int32_t chosen = random_weighted(&site->random, site->weights, kind->closers.count);
        if (chosen < 0) return failures_tally(site, port, BLOCK_NO_PIECE);
        way way = kind->closers.items[chosen];
        outcome = place_seated(site, port, seat_way(site, port, way, NULL, true));
        if (outcome == BLOCK_NONE) {
            site->nodes.items[mark.nodes].is_closer = true;
            outcome = close_sockets(site, (uint32_t)mark.nodes, false);
        }
        if (outcome == BLOCK_NONE || outcome == BLOCK_ERROR) break;
        site_rewind(site, mark);
        if (kind->closers.count == 1 && site->kit->pieces[way.piece].axes.count == 0 && kind->closing_cost == 1)
            break;
    }
    return outcome;
}

block step_close(site *site, uint32_t node) {
    return close_sockets(site, node, true);
}

int32_t step_choose(site *site, uint32_t port, int32_t try) {
    const socket_kind *kind = site_kind(site, port);
    int32_t intent = site->ports.items[port].intent;
    choice_weigh(site, kind, port_pitch(site, port), site->brief.now);
    return intent >= 0 && site->weights[intent] > 0 && try < 2
               ? intent
               : random_weighted(&site->random, site->weights, kind->ways.count);
}

static block finish(site *site, uint32_t port, block outcome) {
    site_mark mark = site_here(site);
    outcome = place_seated(site, port, outcome);
    if (outcome == BLOCK_NONE) outcome = step_close(site, (uint32_t)mark.nodes);
    if (outcome != BLOCK_NONE) site_rewind(site, mark);
    return outcome;
}

block step_try(site *site, uint32_t port, way way, const double *dials) {
    return finish(site, port, seat_way(site, port, way, dials, false));
}

/* Draws several poses, and seats the one that heads best for the brief's aim. A draw is repeated by its stream. */
static block seat_aimed(site *site, uint32_t port, int32_t try) {
    random_stream best = site->random;
    double nearest = INFINITY;
    const way *ways = site_kind(site, port)->ways.items;
    for (int32_t i = 0; i < AIMED_DRAWS - try; i++) {
        random_stream before = site->random;
        block outcome = seat_way(site, port, ways[step_choose(site, port, try)], NULL, false);
        double distance = outcome == BLOCK_NONE ? miss(site, *site->brief.aim) : INFINITY;
        if (distance < nearest) nearest = distance, best = before;
    }
    site->random = best;
    block outcome = seat_way(site, port, ways[step_choose(site, port, try)], NULL, false);
    site_reseed(site, "aim");
    return outcome;
}

block step_grow(site *site, uint32_t port) {
    block outcome = BLOCK_NO_PIECE;
    site_reseed(site, "grow");
    for (int32_t try = 0; try < site->options->tries && outcome != BLOCK_NONE && outcome != BLOCK_ERROR; try++) {
        int32_t chosen = step_choose(site, port, try);
        if (chosen < 0) return failures_tally(site, port, BLOCK_NO_PIECE);
        if (site->brief.aim)
            outcome = finish(site, port, seat_aimed(site, port, try));
        else if (site->options->placing == PLACING_EVOLVE)
            return evolve_at(site, port);
        else
            outcome = step_try(site, port, site_kind(site, port)->ways.items[chosen], NULL);
    }
    return outcome;
}

block step_fix(site *site, const fixed_piece *fixed) {
    uint32_t node = (uint32_t)site->nodes.count;
    site_reseed(site, "fixed");
    fitting_begin(site, (way){.piece = fixed->piece});
    memcpy(site->fitting.dials, fixed->dials, site->kit->pieces[fixed->piece].rig.dials.count * sizeof(double));
    block outcome = fitting_stand(site, fixed->options->at, fixed->rotation);
    TRY_BLOCK(site_tally(site, outcome == BLOCK_NONE ? fitting_place(site) : outcome));
    if (node > 0) site->nodes.items[node].depth = -1;
    return step_close(site, node);
}

/* At the origin if it can; after that, anywhere within the bounds. */
static vec3 start_position(site *site, const piece *piece, int try) {
    const box_options *bounds = &site->options->bounds;
    /* A circuit needs room all round, and may only find it if it starts near an edge. */
    if (site->is_retrying && bounds->source && site->options->layout == LAYOUT_CIRCUIT) try += START_TRIES;
    if (try < site->options->tries || (!bounds->source && site->options->keep_out.count == 0)) return (vec3){0};
    box3 region =
        bounds->source ? box_options_box(bounds) : box3_grown((box3){0}, site->kit->typical_size * try / 8);
    vec3 middle = box3_centre(region), size = box3_size(region), at;
    double spread = clamp((try - 2.0 * site->options->tries) / 50, 0, 1) / 2;
    at.x = middle.x + size.x * random_between(&site->random, -spread, spread);
    at.y = middle.y + size.y * random_between(&site->random, -spread, spread);
    at.z = middle.z + size.z * random_between(&site->random, -spread, spread);
    return vec3_subtract(at, box3_centre(piece->bounds));
}

/* A ring with hardly a piece to spare cannot make up for a straight start, so the start does its share. */
static void bend_start_of_tight_ring(site *site, const piece *piece) {
    if (piece->yaw_axis < 0 || piece->sharpest * (site->target - 3) >= 2 * PI) return;
    const axis *axis = &piece->axes.items[piece->yaw_axis];
    double value = 2 * PI / site->target / axis->yaw;
    if (random_below(&site->random, 2)) value = -value;
    axis_set(axis, clamp(value, axis->range.low, axis->range.high), site->fitting.dials);
}

block step_start(site *site) {
    const kit *kit = site->kit;
    block outcome = BLOCK_NONE;
    if (kit->fixed_start >= 0) return step_fix(site, &kit->fixed[kit->fixed_start]);
    site_reseed(site, "start");
    for (int try = 0; try < START_TRIES + 2 * site->options->tries; try++) {
        for (size_t p = 0; p < kit->piece_count; p++)
            site->weights[p] = kit->pieces[p].can_start ? greater(kit->pieces[p].weight, 1e-12) : 0;
        uint32_t chosen = (uint32_t)random_weighted(&site->random, site->weights, kit->piece_count);
        fitting_begin(site, (way){.piece = chosen});
        fitting_draw_dials(site);
        const piece *piece = &kit->pieces[chosen];
        /* A start is level, and a circuit's is straight too. */
        bool is_circuit = site->options->layout == LAYOUT_CIRCUIT;
        for (const axis *axis = piece->axes.items; axis < piece->axes.items + piece->axes.count; axis++)
            if (is_circuit ? axis->moves_sockets
                           : has_gravity(site) && axis - piece->axes.items == piece->pitch_axis)
                axis_set(axis, clamp(0, axis->range.low, axis->range.high), site->fitting.dials);
        if (is_circuit && site->is_retrying) bend_start_of_tight_ring(site, piece);
        vec3 at = start_position(site, piece, try);
        outcome = fitting_stand(site, at, QUAT_IDENTITY);
        outcome = failures_tally_at(site, at, outcome == BLOCK_NONE ? fitting_place(site) : outcome);
        if (outcome == BLOCK_NONE) outcome = step_close(site, 0);
        if (outcome == BLOCK_NONE || outcome == BLOCK_ERROR) break;
        site_rewind(site, (site_mark){0});
    }
    return outcome;
}
