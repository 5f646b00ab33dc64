#include "generators/modules/planner/route.h"

#include "generators/modules/planner/bridge.h"
#include "generators/modules/planner/chain.h"
#include "generators/modules/planner/choice.h"
#include "generators/modules/planner/step.h"

enum { PATIENCE = 3000, BENT_TAIL = 6, RIGID_TAIL = 9, LONG_CIRCUIT = 60 };

typedef struct stride {
    site_mark mark;
    uint32_t last; /* before it */
} stride;

typedef struct route {
    site *site;
    uint32_t last;
    int32_t to;
    route_length length;
    reach reach;
    vec3 aim;
    LIST(stride) strides;
} route;

static uint32_t first_port(const site *site, uint32_t node) {
    return site->nodes.items[node].first_port;
}

static uint32_t end_port(const site *site, uint32_t node) {
    return first_port(site, node) + (uint32_t)site_piece(site, node)->sockets.count;
}

static int32_t caps_at_first_open(const site *site, uint32_t node) {
    for (uint32_t port = first_port(site, node); port < end_port(site, node); port++)
        if (site->ports.items[port].state.is_open) return (int32_t)site->ports.items[port].state.cap_count;
    return 0;
}

/* The pieces that are still to come between the last one and the end. */
static int32_t pieces_left(const route *route) {
    const site *site = route->site;
    if (route->length == ROUTE_SHORT) return (int32_t)lesser((double)site->limit - site->count, 1e6);
    if (route->length == ROUTE_BY_DEPTH) return site->kit->main_path - 2 - site->nodes.items[route->last].depth;
    int32_t left = site->target - site->count;
    if (route->to >= 0)
        return left + caps_at_first_open(site, route->last) + caps_at_first_open(site, (uint32_t)route->to);
    return left - (site->owed_goal < 0 ? 1 : site->kit->pieces[site->owed_goal].least_step);
}

/* Finds the point in front of the target's nearest open socket, and returns the distance to it. */
static double take_aim(route *route, vec3 from) {
    const site *site = route->site;
    double nearest = INFINITY;
    for (uint32_t port = first_port(site, (uint32_t)route->to); port < end_port(site, (uint32_t)route->to);
         port++) {
        const affine *frame = &site->ports.items[port].frame;
        vec3 point = vec3_add_scaled(frame->origin, frame->z, -2 * route->reach.lengths.low);
        if (site->ports.items[port].state.is_open && vec3_distance(point, from) < nearest)
            nearest = vec3_distance(point, from), route->aim = point;
    }
    return nearest;
}

/* A long circuit that wandered freely would wall itself in, so it keeps near a ring. Returns how far it is off. */
static double follow_ring(route *route, int32_t left) {
    const site *site = route->site;
    const affine *start =
        &site->ports.items[site->nodes.items[route->strides.items[0].mark.nodes].first_port].frame;
    double radius = 0.6 * site->target * route->reach.lengths.low / (2 * PI), sine, cosine;
    vec3 ahead = vec3_normalize(vec3_subtract(start->origin, box3_centre(site->grid.items.items[0].box)));
    vec3 aside = vec3_normalize(vec3_cross(ahead, (vec3){0, site->seed % 2 ? 1 : -1, 0}));
    sine_cosine(2 * PI * (1 - (left - 4.0) / site->target), &sine, &cosine);
    route->aim =
        vec3_add_scaled(vec3_add_scaled(start->origin, ahead, radius * sine), aside, radius * (1 - cosine));
    return vec3_distance(route->aim, site->nodes.items[route->last].position) / radius;
}

static block try_bridges(route *route, int32_t left) {
    site *site = route->site;
    uint32_t to = (uint32_t)route->to;
    int32_t tail = site->kit->can_bend ? BENT_TAIL : RIGID_TAIL;
    bool is_exact = route->length != ROUTE_SHORT;
    block outcome = BLOCK_REACH;
    if (is_exact && (left > tail || (route->length == ROUTE_BY_COUNT && choice_missing_piece(site) >= 0)))
        return outcome;
    for (uint32_t a = first_port(site, route->last); a < end_port(site, route->last); a++) {
        for (uint32_t b = first_port(site, to); b < end_port(site, to); b++) {
            if (a == b || !site->ports.items[a].state.is_open || !site->ports.items[b].state.is_open) continue;
            uint32_t first = (uint32_t)site->nodes.count;
            outcome = bridge_build(site, &route->reach, a, b, is_exact ? left : 1, (int32_t)lesser(left, tail));
            if (outcome == BLOCK_NONE && to > 0) site_label(site, to, first + (uint32_t)site->chain->count - 1);
            if (outcome == BLOCK_NONE || outcome == BLOCK_ERROR) return outcome;
        }
    }
    return outcome;
}

/* A key wants a branch to lie in, so the way forks at least once before each gate if it can. */
static bool wants_fork(const route *route) {
    const site *site = route->site;
    if (site->is_retrying && site->options->layout == LAYOUT_TREE &&
        (site->options->loops > 0 || IS_GIVEN(site->options, "branch_depth")) && site->streams % 2)
        return true;
    if (site->options->locks == 0 || route->length != ROUTE_BY_DEPTH || site->options->layout != LAYOUT_TREE)
        return false;
    size_t unforked = 0, count = route->strides.count;
    while (unforked < count &&
           site_piece(site, (uint32_t)route->strides.items[count - 1 - unforked].mark.nodes)->sockets.count == 2)
        unforked++;
    return 2 * (int32_t)unforked + 2 >= site->kit->main_path / (site->options->locks + 1);
}

static void write_brief(route *route, int32_t left) {
    site *site = route->site;
    const node *last = &site->nodes.items[route->last];
    bool ends_freely = route->to < 0;
    brief *brief = &site->brief;
    brief->now = ends_freely && left <= 0 ? DEMAND_GOAL : DEMAND_ONWARD;
    brief->next = ends_freely && left <= 1 ? DEMAND_GOAL : DEMAND_ONWARD;
    brief->along = route->length == ROUTE_SHORT
                       ? last->along
                       : lesser((last->depth + 1.0) / (last->depth + 1.0 + greater(left, 0)), 1);
    brief->wants_fork = wants_fork(route);
    brief->aim = NULL;
    if (ends_freely) return;
    /* It wanders while it has length to spare. */
    double distance = take_aim(route, last->position) / route->reach.lengths.low;
    if (route->length == ROUTE_SHORT || distance > 0.45 * (left - 3)) brief->aim = &route->aim;
    bool is_long_circuit =
        route->to == 0 && site->target >= LONG_CIRCUIT && left > LONG_CIRCUIT / 3 && route->strides.count > 0;
    if (is_long_circuit && !brief->aim && follow_ring(route, left) > 0.5) brief->aim = &route->aim;
}

static block advance(route *route, int32_t left) {
    site *site = route->site;
    brief outer = site->brief;
    stride stride = {site_here(site), route->last};
    uint32_t first = first_port(site, route->last), count = end_port(site, route->last) - first;
    write_brief(route, left);
    if (route->length == ROUTE_BY_DEPTH) site->brief.reserved += (int32_t)greater(left - 1, 0);
    site_reseed(site, "route");
    uint32_t start = random_below(&site->random, count);
    for (uint32_t i = 0; site->brief.aim && i < count; i++) {
        const port *port = &site->ports.items[first + i], *best = &site->ports.items[first + start];
        if (port->state.is_open && (!best->state.is_open || vec3_distance(port->frame.origin, route->aim) <
                                                                vec3_distance(best->frame.origin, route->aim)))
            start = i;
    }
    block outcome = BLOCK_NO_PIECE;
    for (uint32_t i = 0; i < count && outcome != BLOCK_NONE && outcome != BLOCK_ERROR; i++)
        if (site->ports.items[first + (start + i) % count].state.is_open)
            outcome = step_grow(site, first + (start + i) % count);
    site->brief = outer;
    if (outcome != BLOCK_NONE) return outcome;
    route->last = (uint32_t)stride.mark.nodes;
    return LIST_PUSH(site->arena, route->strides, stride) && site_report(site) ? BLOCK_NONE : BLOCK_ERROR;
}

/* Mostly a piece or two, and now and then far. */
static void retreat(route *route, uint64_t failures) {
    size_t back = 1, count = route->strides.count;
    for (; failures % 2 == 0 && back < count; failures /= 2) back *= 2;
    if (count == 0) return;
    route->strides.count = count > back ? count - back : 0;
    site_rewind(route->site, route->strides.items[route->strides.count].mark);
    route->last = route->strides.items[route->strides.count].last;
}

block route_grow(site *site, uint32_t *last, int32_t to, route_length length) {
    route route = {.site = site, .last = *last, .to = to, .length = length, .reach = reach_of(site->kit)};
    uint64_t best_at = site->attempts, failures = 0;
    size_t longest = 0;
    for (; site->attempts - best_at < PATIENCE; site->attempts++) {
        int32_t left = pieces_left(&route);
        block outcome = to >= 0 ? try_bridges(&route, left) : BLOCK_REACH;
        if (outcome == BLOCK_NONE) *last = (uint32_t)to;
        if (outcome == BLOCK_NONE || outcome == BLOCK_ERROR) return outcome;
        if (to < 0 || left > 3) outcome = advance(&route, left);
        if (outcome == BLOCK_ERROR) return outcome;
        bool has_arrived =
            outcome == BLOCK_NONE && to < 0 &&
            (left <= 0 || (length == ROUTE_BY_COUNT && site->owed_goal < 0 && site->count == site->target));
        if (has_arrived) {
            *last = route.last;
            return BLOCK_NONE;
        }
        if (outcome != BLOCK_NONE) retreat(&route, ++failures);
        if (route.strides.count > longest) longest = route.strides.count, best_at = site->attempts, failures = 0;
    }
    return BLOCK_REACH;
}
