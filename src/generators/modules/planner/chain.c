#include "generators/modules/planner/chain.h"

#include "generators/modules/planner/choice.h"
#include "generators/modules/planner/failures.h"
#include "generators/modules/planner/fitting.h"
#include "generators/modules/planner/step.h"
#include "generators/modules/rules.h"

enum { DRAWS = 16 };

static bool make_room(site *site, chain *chain, size_t capacity) {
    double *dials;
    size_t stride = site->kit->sizes.dials;
    if (capacity <= chain->capacity) return true;
    chain->capacity = 2 * capacity;
    TRY(ALLOCATE(site->arena, chain->links, chain->capacity) &&
        ALLOCATE(site->arena, dials, chain->capacity * stride));
    for (size_t i = 0; i < chain->capacity; i++) chain->links[i].dials = dials + i * stride;
    return true;
}

chain *chain_begin(site *site, uint32_t from, uint32_t to, size_t capacity) {
    if (!site->chain && !ALLOCATE(site->arena, site->chain, 1)) return NULL;
    chain *chain = site->chain;
    chain->from = from, chain->to = to, chain->count = 0;
    chain->start = site->ports.items[from].frame;
    chain->end = frame_mate(&site->ports.items[to].frame, site->options->gap);
    chain->is_upright = site->options->gravity == GRAVITY_DOWN;
    bool is_banked = chain->is_upright && site->options->banking > 0;
    chain->start_roll = is_banked ? -frame_roll(&chain->start) : 0;
    chain->end_roll = is_banked ? -frame_roll(&chain->end) : 0;
    if (chain->start_roll != 0) chain->start = frame_twisted(&chain->start, -chain->start_roll);
    return make_room(site, chain, capacity) ? chain : NULL;
}

const socket_kind *chain_next_kind(const site *site, const chain *chain) {
    if (chain->count == 0) return site_kind(site, chain->from);
    const link *last = &chain->links[chain->count - 1];
    return &site->kit->kinds.items[link_piece(site, last)->sockets.items[last->exit].kind];
}

link *chain_push(site *site, chain *chain, way way) {
    const piece *piece = &site->kit->pieces[way.piece];
    link *link = &chain->links[chain->count++];
    uint32_t others = (uint32_t)piece->sockets.count - 1;
    *link = (struct link){.way = way,
                          .exit = (way.socket + 1 + random_below(&site->random, others)) % (others + 1),
                          .dials = link->dials};
    fitting_begin(site, way);
    fitting_draw_dials(site);
    memcpy(link->dials, site->fitting.dials, piece->rig.dials.count * sizeof(double));
    for (const axis *axis = piece->axes.items; axis < piece->axes.items + piece->axes.count; axis++) {
        bool stretches = axis->yaw + axis->pitch < 1 * DEGREE && axis->negative < 0 && site->kit->can_bend;
        if (axis->moves_sockets)
            axis_set(axis,
                     stretches ? (axis->range.low + axis->range.high) / 2
                               : clamp(0, axis->range.low, axis->range.high),
                     link->dials);
    }
    link_pose(site, link);
    return link;
}

/* The pieces are counted while they are drawn, so that each one's `min` and `max` hold for the chain as a whole. */
static bool draw_once(site *site, chain *chain, int32_t count, bool must_bend) {
    int32_t left = count;
    double along = site->brief.along;
    for (chain->count = 0; left > 0;) {
        const socket_kind *kind = chain_next_kind(site, chain);
        if (site->options->layout == LAYOUT_CIRCUIT && !must_bend) site->brief.along = 1 - (double)left / count;
        choice_weigh_links(site, kind, left, must_bend);
        int32_t chosen = random_weighted(&site->random, site->weights, kind->ways.count);
        if (chosen < 0) break;
        const link *link = chain_push(site, chain, kind->ways.items[chosen]);
        site->counts[link->way.piece]++;
        left--;
        for (uint32_t s = 0; s < link_piece(site, link)->sockets.count; s++)
            if (s != link->way.socket && s != link->exit)
                left -= site->kit->kinds.items[link_piece(site, link)->sockets.items[s].kind].closing_cost;
    }
    bool is_whole = left == 0 && (must_bend || choice_missing_piece(site) < 0 ||
                                  site->kit->pieces[choice_missing_piece(site)].is_cap);
    for (size_t i = 0; i < chain->count; i++) site->counts[chain->links[i].way.piece]--;
    site->brief.along = along;
    return is_whole &&
           kit_sockets_fit(site->kit, chain_next_kind(site, chain)->example, site_kind(site, chain->to)->example);
}

bool chain_draw(site *site, chain *chain, int32_t count, bool must_bend) {
    for (int i = 0; i < DRAWS; i++)
        if (draw_once(site, chain, count, must_bend)) return true;
    return false;
}

void link_pose(site *site, link *link) {
    pose_dials(&site->pose, link_piece(site, link), link->dials);
    affine before = frame_mate(&site->pose.sockets[link->way.socket], site->options->gap);
    affine undo = affine_inverse_rigid(&before);
    link->step = affine_multiply(&undo, &site->pose.sockets[link->exit]);
}

affine chain_advance(const chain *chain, const affine *frame, const affine *step, double twist) {
    affine next = affine_multiply(frame, step);
    if (!chain->is_upright) return twist == 0 ? next : frame_twisted(&next, twist);
    if (fabs(next.z.y) > 0.99) return next;
    next.x = vec3_normalize((vec3){next.z.z, 0, -next.z.x});
    next.y = vec3_cross(next.z, next.x);
    return next;
}

void chain_trace(chain *chain) {
    const affine *frame = &chain->start;
    for (link *link = chain->links; link < chain->links + chain->count; frame = &link++->frame)
        link->frame = chain_advance(chain, frame, &link->step, link->twist);
}

double link_turn(const link *link) {
    return arc_tangent(link->step.z.x, link->step.z.z);
}

static double turn_at(site *site, link *link, const axis *axis, double value) {
    axis_set(axis, value, link->dials);
    link_pose(site, link);
    return link_turn(link);
}

range link_turns(site *site, link *link) {
    const piece *piece = link_piece(site, link);
    if (piece->yaw_axis < 0) return (range){link_turn(link), link_turn(link)};
    const axis *axis = &piece->axes.items[piece->yaw_axis];
    struct link was = *link;
    double value = axis_get(axis, link->dials), low = turn_at(site, link, axis, axis->range.low);
    double high = turn_at(site, link, axis, axis->range.high);
    axis_set(axis, value, link->dials);
    *link = was;
    return (range){lesser(low, high), greater(low, high)};
}

void link_set_turn(site *site, link *link, double turn) {
    const piece *piece = link_piece(site, link);
    if (piece->yaw_axis < 0) return;
    const axis *axis = &piece->axes.items[piece->yaw_axis];
    double value = axis_get(axis, link->dials), now = link_turn(link);
    double other = mix(value, value < axis->range.high ? axis->range.high : axis->range.low, 0.5);
    double then = turn_at(site, link, axis, other);
    if (then != now) value += (other - value) * (turn - now) / (then - now);
    turn_at(site, link, axis, clamp(value, axis->range.low, axis->range.high));
}

bool frames_meet(const affine *a, const affine *b) {
    return vec3_distance(a->origin, b->origin) < SEAM_TOLERANCE / 3 && vec3_distance(a->z, b->z) < 2e-6 &&
           vec3_distance(a->y, b->y) < 2e-6;
}

/* A banked link keeps its body upright and twists both ends, so that its dials work as they did for the solver. In
 * a corkscrew the body rolls along, which makes no difference to a straight one. */
static block seat_link(site *site, const chain *chain, const link *link, const affine *entry) {
    fitting *fitting = &site->fitting;
    double roll_before = link > chain->links ? link[-1].roll : chain->start_roll;
    double roll = link->roll + (link + 1 == chain->links + chain->count ? chain->end_roll : 0);
    if (site->options->gravity == GRAVITY_DOWN && roll_before == 0 && roll == 0) return fitting_seat(site, entry);
    affine wanted = frame_twisted(&link->frame, roll);
    fitting->twists[link->way.socket] = link->is_rigid ? 0 : -roll_before;
    fitting_seat_twisted(site, entry);
    const affine *exit = &fitting->frames[link->exit];
    double twist = arc_tangent(vec3_dot(wanted.y, exit->x), vec3_dot(wanted.y, exit->y)) / DEGREE;
    if (fabs(twist) < 1e-6) return BLOCK_NONE;
    fitting->twists[link->exit] = twist;
    fitting_seat_twisted(site, entry);
    return fabs(twist) <= MAX_TWIST ? BLOCK_NONE : BLOCK_TWIST;
}

static block place_link(site *site, const chain *chain, const link *link, uint32_t port) {
    fitting *fitting = &site->fitting;
    bool is_last = link == chain->links + chain->count - 1;
    affine entry = frame_mate(&site->ports.items[port].frame, site->options->gap);
    fitting_begin(site, link->way);
    memcpy(fitting->dials, link->dials, link_piece(site, link)->rig.dials.count * sizeof(double));
    fitting->mates[link->way.socket] = (int32_t)port;
    if (is_last) fitting->mates[link->exit] = (int32_t)chain->to;
    TRY_BLOCK(seat_link(site, chain, link, &entry));
    return !is_last || frames_meet(&fitting->frames[link->exit], &chain->end) ? fitting_place(site) : BLOCK_REACH;
}

block chain_place(site *site, const chain *chain) {
    site_mark mark = site_here(site);
    block outcome = site_uncap(site, chain->from) && site_uncap(site, chain->to) ? BLOCK_NONE : BLOCK_ERROR;
    uint32_t port = chain->from;
    for (const link *link = chain->links; link < chain->links + chain->count && outcome == BLOCK_NONE; link++) {
        uint32_t first_port = (uint32_t)site->ports.count;
        outcome = failures_tally(site, port, place_link(site, chain, link, port));
        port = first_port + link->exit;
        size_t placed = (size_t)(link - chain->links) + 1;
        if (placed % 256 == 0 && !progress(site->context, "planning", (double)placed / (double)chain->count))
            outcome = BLOCK_ERROR;
    }
    for (size_t i = 0; i < chain->count && outcome == BLOCK_NONE; i++)
        outcome = step_close(site, (uint32_t)(mark.nodes + i));
    if (outcome != BLOCK_NONE) site_rewind(site, mark);
    return outcome;
}
