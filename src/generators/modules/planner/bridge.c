#include "generators/modules/planner/bridge.h"

#include "generators/modules/planner/chain.h"
#include "generators/modules/planner/choice.h"
#include "generators/modules/planner/failures.h"
#include "generators/modules/planner/fitting.h"

enum { SEARCH_BUDGET = 4000, LONGEST_SEARCH = 16, MOST_MOVES = 32 };

reach reach_of(const kit *kit) {
    reach reach = {{0, 0}, 0, 0};
    double total = 0, sharpest = 1e-3;
    for (const piece *piece = kit->pieces; piece < kit->pieces + kit->piece_count; piece++) {
        if (piece->sockets.count != 2 || piece->weight == 0 || (kit->can_bend && piece->yaw_axis < 0)) continue;
        total += piece->weight;
        reach.lengths.low += piece->weight * (piece->lengths.low + kit->options->gap);
        reach.lengths.high += piece->weight * (piece->lengths.high + kit->options->gap);
        sharpest = kit->can_bend ? sharpest + piece->weight * piece->sharpest : greater(sharpest, piece->sharpest);
    }
    if (total == 0) return (struct reach){{kit->typical_size, kit->typical_size}, kit->typical_size, 0};
    reach.lengths = (range){reach.lengths.low / total + 1e-9, reach.lengths.high / total + 1e-9};
    reach.radius = kit->can_bend ? 1.2 * (reach.lengths.low + reach.lengths.high) / 2 / (sharpest / total)
                                 : reach.lengths.low / 2;
    reach.climb = kit->options->gravity != GRAVITY_DOWN ? 1
                  : kit->can_pitch || !kit->can_bend    ? 0.6 * sine(steepest_exit(kit->options))
                                                        : 0;
    return reach;
}

/* A turn, a straight and a turn, as seen from above. Turns are to the left, in radians. */
typedef struct curve {
    double first, straight, second, length;
} curve;

static double wrap_turn(double angle, double side) {
    double turn = side * angle + 0.2;
    return side * (turn - 2 * PI * floor(turn / (2 * PI)) - 0.2);
}

/* The shortest such curve. A turn may be a little the wrong way, which spares it a full circle. */
static curve shortest_curve(const affine *start, const affine *end, double radius, bool is_upright) {
    affine flat = is_upright
                      ? affine_facing(start->origin, (vec3){-start->z.x, 0, -start->z.z + 1e-12}, (vec3){0, 1, 0})
                      : *start;
    affine undo = affine_inverse_rigid(&flat), goal = affine_multiply(&undo, end);
    double x = -goal.origin.z, y = -goal.origin.x, heading = arc_tangent(goal.z.x, goal.z.z), sine, cosine;
    sine_cosine(heading, &sine, &cosine);
    curve best = {.length = INFINITY};
    for (int i = 0; i < 4; i++) {
        double a = i & 1 ? 1 : -1, b = i & 2 ? 1 : -1;
        double dx = x - b * radius * sine, dy = y + b * radius * cosine - a * radius, offset = (a - b) * radius;
        double square = dx * dx + dy * dy - offset * offset;
        if (square < -0.1 * offset * offset) continue;
        double straight = sqrt(greater(square, 0)),
               middle = arc_tangent(dy, dx) + (a == b ? 0 : arc_tangent(offset, straight));
        curve curve = {wrap_turn(middle, a), straight, wrap_turn(heading - middle, b), 0};
        curve.length = straight + radius * (fabs(curve.first) + fabs(curve.second));
        if (curve.length < best.length) best = curve;
    }
    return best;
}

static double heading_at(const curve *curve, double radius, double distance) {
    double first = radius * fabs(curve->first), second = radius * fabs(curve->second);
    return curve->first * clamp(distance / (first + 1e-9), 0, 1) +
           curve->second * clamp((distance - first - curve->straight) / (second + 1e-9), 0, 1);
}

double bridge_estimate(const site *site, const reach *reach, uint32_t from, uint32_t to) {
    const affine *start = &site->ports.items[from].frame;
    affine end = frame_mate(&site->ports.items[to].frame, site->options->gap);
    double length = shortest_curve(start, &end, reach->radius, site->options->gravity == GRAVITY_DOWN).length;
    double rise = end.origin.y - start->origin.y + (start->z.y + end.z.y) * reach->lengths.low / 2;
    if (site->options->gravity == GRAVITY_DOWN && fabs(rise) > reach->climb * length + 1e-3) return INFINITY;
    return vec3_length((vec3){length, rise, 0}) / ((reach->lengths.low + reach->lengths.high) / 2);
}

/* The first guess follows the curve. Spare length goes into a bulge and an arch, as the solver would not know to
 * which side. */
static block bend(site *site, const reach *reach, chain *chain, int32_t count) {
    curve curve = shortest_curve(&chain->start, &chain->end, reach->radius, chain->is_upright);
    if (!chain_draw(site, chain, count, true)) return site_tally(site, BLOCK_NO_PIECE);
    double spare = greater(count * reach->lengths.low / (curve.length + 1e-9) - 1, 0), before = 0;
    double bulge = (random_below(&site->random, 2) ? 1 : -1) * lesser(2 * sqrt(spare), 1.5);
    double arch = site->kit->can_pitch && spare > 0 ? random_between(&site->random, -1, 1) : 0;
    for (int32_t i = 0; i < count; i++) {
        const piece *piece = link_piece(site, &chain->links[i]);
        const axis *pitch = piece->pitch_axis < 0 ? NULL : &piece->axes.items[piece->pitch_axis];
        if (pitch)
            axis_set(pitch, clamp(arch * cosine(2 * PI * (i + 0.5) / count), pitch->range.low, pitch->range.high),
                     chain->links[i].dials);
        link_pose(site, &chain->links[i]);
        double share = (i + 1.0) / count;
        double heading = heading_at(&curve, reach->radius, share * curve.length) + bulge * sine(2 * PI * share);
        link_set_turn(site, &chain->links[i], heading - before);
        before += link_turn(&chain->links[i]);
    }
    TRY_BLOCK(chain_solve(site, chain));
    return chain_place(site, chain);
}

/* A depth-first search over pieces at rest, which tests for overlap only what lands exactly. */
typedef struct search {
    site *site;
    chain *chain;
    int32_t least, most, budget;
    double longest, sharpest;
    block outcome;
} search;

static bool is_repeat(const link *link, const struct link *tried, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (tried[i].way.piece == link->way.piece && frames_meet(&tried[i].step, &link->step)) return true;
    return false;
}

static bool descend(search *search, const affine *frame);

static bool follow(search *search, const affine *frame, link *link) {
    site *site = search->site;
    chain *chain = search->chain;
    double left = (double)search->most - (double)chain->count;
    link->frame = chain_advance(chain, frame, &link->step, 0);
    if (frames_meet(&link->frame, &chain->end)) {
        if ((int32_t)chain->count < search->least ||
            !kit_sockets_fit(site->kit, chain_next_kind(site, chain)->example, site_kind(site, chain->to)->example))
            return false;
        search->budget -= SEARCH_BUDGET / 8;
        for (size_t i = 0; i + 1 < chain->count; i++) site->counts[chain->links[i].way.piece]--;
        search->outcome = chain_place(site, chain);
        for (size_t i = 0; i + 1 < chain->count; i++) site->counts[chain->links[i].way.piece]++;
        return search->outcome == BLOCK_NONE || search->outcome == BLOCK_ERROR;
    }
    if (vec3_distance(link->frame.origin, chain->end.origin) > left * search->longest + 1e-3 ||
        vec3_distance(link->frame.z, chain->end.z) > left * search->sharpest + 1e-3)
        return false;
    site->counts[link->way.piece]++;
    bool is_over = descend(search, &link->frame);
    site->counts[link->way.piece]--;
    return is_over;
}

static bool descend(search *search, const affine *frame) {
    site *site = search->site;
    chain *chain = search->chain;
    const socket_kind *kind = chain_next_kind(site, chain);
    int32_t order[MOST_MOVES];
    link tried[MOST_MOVES];
    size_t count = 0, depth = chain->count;
    choice_weigh_links(site, kind, 0, false);
    while (count < MOST_MOVES &&
           (order[count] = random_weighted(&site->random, site->weights, kind->ways.count)) >= 0)
        site->weights[order[count++]] = 0;
    for (size_t i = 0; i < count && (int32_t)depth < search->most && search->budget-- > 0; i++) {
        chain->count = depth;
        link *link = chain_push(site, chain, kind->ways.items[order[i]]);
        tried[i] = *link;
        if (!is_repeat(link, tried, i) && follow(search, frame, link)) return true;
    }
    return false;
}

static block search_rigid(site *site, chain *chain, int32_t least, int32_t most) {
    search search = {site, chain, least, (int32_t)lesser(most, LONGEST_SEARCH), SEARCH_BUDGET, 0, 0, BLOCK_REACH};
    for (const piece *piece = site->kit->pieces; piece < site->kit->pieces + site->kit->piece_count; piece++) {
        if (piece->sockets.count != 2) continue;
        search.longest = greater(search.longest, piece->lengths.high + site->options->gap);
        search.sharpest = greater(search.sharpest, piece->sharpest);
    }
    descend(&search, &chain->start);
    /* Its cost counts towards giving up, as that of tries does. */
    site->attempts += (uint64_t)(SEARCH_BUDGET - search.budget) / 64;
    return search.outcome == BLOCK_REACH ? failures_tally(site, chain->from, BLOCK_REACH) : search.outcome;
}

block bridge_build(site *site, const reach *reach, uint32_t from, uint32_t to, int32_t least, int32_t most) {
    double estimate = bridge_estimate(site, reach, from, to),
           stretch = 2 * reach->lengths.high / (reach->lengths.low + reach->lengths.high);
    if (most < least || most < 1 || estimate > most * (site->kit->can_bend ? 1.1 * stretch : 3))
        return failures_tally(site, from, BLOCK_REACH);
    int32_t count = (int32_t)clamp(ceil(estimate - 0.3), greater(least, 1), most);
    chain *chain = chain_begin(site, from, to, (size_t)(site->kit->can_bend ? count : LONGEST_SEARCH));
    if (!chain) return BLOCK_ERROR;
    site_reseed(site, "bridge");
    return site->kit->can_bend ? bend(site, reach, chain, count)
                               : search_rigid(site, chain, least, (int32_t)lesser(most, count + 3));
}
