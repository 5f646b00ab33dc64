#include "generators/modules/planner/loops.h"

#include "generators/modules/planner/bridge.h"
#include "generators/modules/planner/chain.h"
#include "generators/modules/planner/choice.h"
#include "generators/modules/planner/growth.h"
#include "generators/modules/rules.h"

#include <stdlib.h>

enum {
    USUAL_SPAN = 5,
    LONGEST_SPAN = 12,
    BRIDGES_A_ROUND = 6,
    TRIES_A_PAIR = 3,
    MOST_SOURCES = 48,
    IDLE_ROUNDS = 60
};

typedef struct pair {
    uint32_t from, to;
    int32_t least; /* pieces */
    uint32_t tries;
    double cost;
} pair;

typedef struct looper {
    site *site;
    reach reach;
    bool is_choosy;
    double span; /* in pieces: pairs further apart are not considered */
    table tried;
    LIST(pair) pairs;
    LIST(uint32_t) queue;
    LIST(int32_t) from_start, from_goal, nearby; /* joints to each node, or FAR */
} looper;

enum { FAR = 1 << 28 };

int32_t loops_reserve(const site *site, int32_t loops) {
    return (int32_t)lesser(3.0 * loops, site->limit / 4.0);
}

/* Lists what it reaches in `queue`. */
static void measure_from(looper *looper, uint32_t first, int32_t limit, int32_t *distances) {
    const site *site = looper->site;
    uint32_t *queue = looper->queue.items;
    size_t tail = 1;
    distances[queue[0] = first] = 0;
    for (size_t head = 0; head < tail && distances[queue[head]] < limit; head++) {
        for (uint32_t s = 0; s < site_piece(site, queue[head])->sockets.count; s++) {
            int32_t next = site_neighbour(site, queue[head], s);
            if (next >= 0 && distances[next] == FAR)
                distances[queue[tail++] = (uint32_t)next] = distances[queue[head]] + 1;
        }
    }
    looper->queue.count = tail;
}

static bool survey(looper *looper) {
    site *site = looper->site;
    size_t count = site->nodes.count + 1;
    TRY(LIST_RESERVE(site->arena, looper->from_start, count) &&
        LIST_RESERVE(site->arena, looper->from_goal, count) && LIST_RESERVE(site->arena, looper->nearby, count) &&
        LIST_RESERVE(site->arena, looper->queue, count));
    for (size_t i = 0; i < count; i++)
        looper->from_start.items[i] = looper->from_goal.items[i] = looper->nearby.items[i] = FAR;
    if (site->goal < 0) return true;
    measure_from(looper, 0, FAR, looper->from_start.items);
    measure_from(looper, (uint32_t)site->goal, FAR, looper->from_goal.items);
    return true;
}

/* The fewest pieces that make a real detour and no short cut to the goal. */
static int32_t least_pieces(const looper *looper, uint32_t a, uint32_t b) {
    const site *site = looper->site;
    const int32_t *start = looper->from_start.items, *goal = looper->from_goal.items;
    double least = greater(2, SHORTEST_LOOP - 1 - looper->nearby.items[b]);
    if (site->goal >= 0)
        least = greater(least, start[site->goal] - 1 - lesser(start[a] + goal[b], start[b] + goal[a]));
    return (int32_t)least;
}

static uint64_t pair_key(const site *site, uint32_t from, uint32_t to) {
    return hash_number(hash_number(0, site->ports.items[from].frame.origin.x),
                       site->ports.items[to].frame.origin.z) ^
           ((uint64_t)from << 32 | to);
}

static bool consider(looper *looper, uint32_t from, uint32_t to) {
    site *site = looper->site;
    const port *a = &site->ports.items[from], *b = &site->ports.items[to];
    if (!b->state.is_open || to >= from || site->nodes.items[a->node].zone != site->nodes.items[b->node].zone)
        return true;
    int32_t least = least_pieces(looper, a->node, b->node);
    if (least > looper->span ||
        vec3_distance(a->frame.origin, b->frame.origin) > looper->span * looper->reach.lengths.high)
        return true;
    uint32_t tries = table_get(&looper->tried, pair_key(site, from, to));
    if (tries == TABLE_NONE) tries = 0;
    if (tries == TRIES_A_PAIR) return true;
    double estimate = bridge_estimate(site, &looper->reach, from, to);
    /* A chain that must be longer than the way needs has to bulge, and then runs into more. */
    double cost = greater(estimate, 2 * least - estimate) + 2.0 * (tries + a->has_failed + b->has_failed);
    /* One that comes back to where it left leads nowhere. */
    if (looper->is_choosy && looper->nearby.items[b->node] < 2) return true;
    cost += 1.5 * greater(3 - looper->nearby.items[b->node], 0) + random_between(&site->random, 0, 1.5);
    return estimate > looper->span ||
           LIST_PUSH(
               site->arena, looper->pairs,
               (pair){from, to, (int32_t)greater(least, tries > 0 ? estimate + tries - 0.5 : 0), tries, cost});
}

static bool find_pairs_from(looper *looper, uint32_t from) {
    site *site = looper->site;
    vec3 at = site->ports.items[from].frame.origin;
    measure_from(looper, site->ports.items[from].node, SHORTEST_LOOP, looper->nearby.items);
    grid_search(&site->grid, box3_grown((box3){at, at}, looper->span * looper->reach.lengths.low * 0.75));
    for (size_t i = 0; i < site->grid.found.count; i++) {
        uint32_t index = site->grid.found.items[i], first = site->nodes.items[index].first_port;
        for (uint32_t s = 0; s < site_piece(site, index)->sockets.count; s++)
            TRY(consider(looper, from, first + s));
    }
    for (size_t i = 0; i < looper->queue.count; i++) looper->nearby.items[looper->queue.items[i]] = FAR;
    return true;
}

static int compare_pairs(const void *left, const void *right) {
    const pair *a = left, *b = right;
    if (a->cost != b->cost) return a->cost < b->cost ? -1 : 1;
    return a->from != b->from ? (a->from < b->from ? -1 : 1) : (a->to > b->to) - (a->to < b->to);
}

static bool find_pairs(looper *looper) {
    site *site = looper->site;
    looper->pairs.count = 0;
    TRY(survey(looper));
    site_reseed(site, "pairs");
    for (uint32_t port = 0; port < site->ports.count; port++)
        if (site->ports.items[port].state.is_open &&
            random_below(&site->random, (uint32_t)site->open_count) < MOST_SOURCES)
            TRY(find_pairs_from(looper, port));
    if (looper->pairs.count > 0) qsort(looper->pairs.items, looper->pairs.count, sizeof(pair), compare_pairs);
    return true;
}

static int32_t most_pieces(const looper *looper, const pair *pair) {
    const site *site = looper->site;
    const port *a = &site->ports.items[pair->from], *b = &site->ports.items[pair->to];
    double most =
        lesser(looper->span + 1, (double)choice_spare_count(site) + a->state.cap_count + b->state.cap_count);
    if (IS_GIVEN(site->options, "branch_depth"))
        most = lesser(most, 2.0 * site->options->branch_depth - site->nodes.items[a->node].branch -
                                site->nodes.items[b->node].branch);
    if (IS_GIVEN(site->options, "depth"))
        most = lesser(most, 2.0 * site->options->depth - site->nodes.items[a->node].depth -
                                site->nodes.items[b->node].depth);
    return (int32_t)most;
}

static block close_one(looper *looper, bool is_last) {
    site *site = looper->site;
    if (!find_pairs(looper)) return BLOCK_ERROR;
    for (size_t i = 0; i < looper->pairs.count && i < BRIDGES_A_ROUND; i++) {
        pair pair = looper->pairs.items[i];
        site_mark mark = site_here(site);
        if (!table_set(site->arena, &looper->tried, pair_key(site, pair.from, pair.to), pair.tries + 1))
            return BLOCK_ERROR;
        site->brief.along = site->nodes.items[site->ports.items[pair.from].node].along;
        block outcome =
            bridge_build(site, &looper->reach, pair.from, pair.to, pair.least, most_pieces(looper, &pair));
        /* The level must still have somewhere to grow. */
        if (outcome == BLOCK_NONE && site->open_count < (is_last ? 1 : 2) && site->count < site->limit &&
            site->target != NEVER) {
            site_rewind(site, mark);
            continue;
        }
        for (size_t k = 0; outcome == BLOCK_NONE && k < site->chain->count; k++) {
            node *link = &site->nodes.items[mark.nodes + k];
            link->branch = (int32_t)lesser(link->branch, site->nodes.items[site->ports.items[pair.to].node].branch +
                                                             (double)(site->chain->count - k));
        }
        if (outcome == BLOCK_NONE || outcome == BLOCK_ERROR) return outcome;
    }
    return BLOCK_REACH;
}

block loops_close(site *site, int32_t *closed) {
    looper looper = {.site = site, .reach = reach_of(site->kit)};
    int32_t wanted = site->options->loops, first = site->count, idle = 0;
    double usual = greater(USUAL_SPAN, 4.5 * looper.reach.radius / looper.reach.lengths.low);
    looper.span = usual;
    for (int32_t done = 0; done < wanted;) {
        /* Loops are spread over the first half of the growth, so that they are not all at the start. */
        double room = site->limit == NEVER ? 20.0 * wanted : site->limit - first;
        if (IS_GIVEN(site->options, "branch_depth")) room = 0;
        int32_t before = site->count;
        site->brief.reserved = loops_reserve(site, wanted - done);
        site->brief.wants_fork =
            site->open_count < lesser(4 + 2 * (wanted - done), 8 + site->count / 6.0) && site->streams % 3 > 0;
        TRY_BLOCK(growth_advance(site, (int32_t)greater(first + room * 0.5 * (done + 0.5) / wanted,
                                                        idle % 2 ? site->count + 2 + site->count / 100 : 0)));
        site->brief.reserved = loops_reserve(site, wanted - done - 1);
        looper.is_choosy = idle < 8 && !site->is_retrying;
        block outcome = close_one(&looper, done + 1 == wanted);
        if (outcome == BLOCK_ERROR || !site_report(site)) return BLOCK_ERROR;
        done += outcome == BLOCK_NONE;
        if (done > *closed) *closed = done;
        idle = outcome == BLOCK_NONE ? 0 : idle + 1;
        if (idle > IDLE_ROUNDS) return BLOCK_REACH;
        looper.span =
            idle == 0 ? usual
                      : lesser(looper.span + (site->count == before ? 1 : 0.4), usual + LONGEST_SPAN - USUAL_SPAN);
    }
    site->brief = (brief){0};
    return BLOCK_NONE;
}
