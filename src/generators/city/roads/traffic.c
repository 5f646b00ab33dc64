/* The rules of the road, on a graph whose edges are settled. */
#include "generators/city/roads/draft.h"

#include <stdlib.h>

typedef struct ranked_node {
    double score;
    uint32_t node;
} ranked_node;

typedef LIST(ranked_node) ranking;

static int by_score(const void *left, const void *right) {
    const ranked_node *a = left, *b = right;
    if (a->score != b->score) return a->score < b->score ? 1 : -1;
    return (a->node > b->node) - (a->node < b->node);
}

/* The junctions that may yet be given a roundabout or lights, in a random order that favours the busy ones. */
static bool rank_junctions(const drafter *drafter, const char *purpose, double chance, ranking *ranking) {
    const road_layout *layout = &drafter->layout;
    random_stream stream = random_make(drafter->seed, purpose, 0);
    for (uint32_t node = 0; node < drafter->graph.nodes.count; node++) {
        const node_arms *arms = &layout->arms[node];
        if (arms->count < 3 || node_is(layout, node, NODE_KEPT | NODE_ROUNDABOUT)) continue;
        stream.counter = node; /* so that no other junction bears on its draw */
        double score = chance * random_unit(&stream);
        for (uint32_t i = 0; i < arms->count; i++)
            score += edge_is_avenue(end_edge(layout, arms->ends[i])) ? 1.4 : 1;
        TRY(LIST_PUSH(drafter->scratch, *ranking, (ranked_node){score, node}));
    }
    if (ranking->count > 0) qsort(ranking->items, ranking->count, sizeof *ranking->items, by_score);
    return true;
}

static size_t share_of(const drafter *drafter, const char *purpose, double share, size_t count) {
    random_stream random = random_make(drafter->seed, purpose, 1);
    return (size_t)(share * (double)count + random_unit(&random));
}

static bool add_roundabouts(drafter *drafter) {
    const road_layout *layout = &drafter->layout;
    ranking ranking = {0};
    for (uint32_t node = 0; node < drafter->graph.nodes.count; node++)
        if (node_is(layout, node, NODE_WANTS_RING) && layout->arms[node].count > 1)
            TRY(fit_roundabout(drafter, node));
    if (drafter->city->options->roundabouts == 0) return true;
    TRY(rank_junctions(drafter, "roundabouts", 6, &ranking));
    size_t wanted = share_of(drafter, "roundabouts", drafter->city->options->roundabouts, ranking.count);
    for (size_t i = 0; i < ranking.count && wanted > 0; i++) {
        TRY(fit_roundabout(drafter, ranking.items[i].node));
        wanted -= node_is(layout, ranking.items[i].node, NODE_ROUNDABOUT);
    }
    return true;
}

bool traffic_add_signals(drafter *drafter) {
    ranking ranking = {0};
    TRY(rank_junctions(drafter, "signals", 1, &ranking));
    size_t wanted = share_of(drafter, "signals", drafter->city->options->signals, ranking.count);
    for (size_t i = 0; i < wanted && i < ranking.count; i++)
        drafter->graph.nodes.items[ranking.items[i].node].marks |= NODE_SIGNALS;
    return true;
}

/* On a plain ring of streets nobody could ever change direction, so it gets a roundabout or else a gap. */
static bool break_ring(drafter *drafter) {
    road_layout *layout = &drafter->layout;
    uint32_t last = NO_INDEX;
    for (uint32_t node = 0; node < drafter->graph.nodes.count; node++)
        if ((layout->arms[node].count != 0 && layout->arms[node].count != 2) ||
            node_is(layout, node, NODE_ROUNDABOUT))
            return true;
    for (uint32_t node = 0; node < drafter->graph.nodes.count; node++) {
        if (layout->arms[node].count == 0 || node_is(layout, node, NODE_KEPT)) continue;
        TRY(fit_roundabout(drafter, node));
        if (node_is(layout, node, NODE_ROUNDABOUT)) return true;
        last = layout->arms[node].ends[0] / 2;
    }
    drafter->is_spoilt |= last == NO_INDEX || drafter->graph.edges.items[last].is_kept;
    if (last != NO_INDEX) layout_detach(layout, last);
    return true;
}

static bool passes_through(const road_layout *layout, uint32_t node) {
    return layout->arms[node].count == 2 && !node_is(layout, node, NODE_ROUNDABOUT);
}

/* The way to a dead end has one lane in and one out. */
static void calm_dead_ends(drafter *drafter) {
    const road_layout *layout = &drafter->layout;
    for (uint32_t node = 0; node < drafter->graph.nodes.count; node++) {
        if (layout->arms[node].count != 1) continue;
        for (uint32_t end = layout->arms[node].ends[0];; end = end_beyond(layout, end ^ 1)) {
            road_edge *edge = end_edge(layout, end);
            drafter->is_spoilt |= edge->is_kept && (edge->lanes[0] != 1 || edge->lanes[1] != 1);
            edge->lanes[0] = edge->lanes[1] = 1;
            if (!passes_through(layout, end_node(layout, end ^ 1))) break;
        }
    }
}

/* Neighbouring lines of the grid run opposite ways, so that one can always drive round a block. */
static bool runs_forward(const drafter *drafter, uint32_t end) {
    const road_layout *layout = &drafter->layout;
    vec3 from = node_place(&drafter->graph, end_node(layout, end)),
         to = node_place(&drafter->graph, end_node(layout, end ^ 1));
    vec3 middle = vec3_subtract(vec3_mix(from, to, 0.5), drafter->city->origin), chord = vec3_subtract(to, from);
    bool is_along_x = fabs(chord.x) > fabs(chord.z);
    int64_t line = (int64_t)floor((is_along_x ? middle.z : middle.x) / drafter->city->options->block + 0.5);
    return (line % 2 == 0) == (is_along_x ? chord.x > 0 : chord.z < 0);
}

static void add_one_way_streets(drafter *drafter) {
    const road_layout *layout = &drafter->layout;
    for (uint32_t first = 0; first < 2 * drafter->graph.edges.count; first++) {
        if (!layout_has(layout, first / 2) || passes_through(layout, end_node(layout, first))) continue;
        uint32_t last = first;
        bool is_plain = true;
        for (;; last = end_beyond(layout, last ^ 1)) {
            const road_edge *edge = end_edge(layout, last);
            is_plain &= !edge->is_kept && edge->lanes[0] == 1 && edge->lanes[1] == 1;
            if (!passes_through(layout, end_node(layout, last ^ 1))) break;
        }
        random_stream random = random_make(drafter->seed, "one way", first);
        if (!is_plain || (last ^ 1) < first || layout->arms[end_node(layout, first)].count == 1 ||
            layout->arms[end_node(layout, last ^ 1)].count == 1 ||
            random_unit(&random) >= drafter->city->options->one_way)
            continue;
        uint32_t closed = runs_forward(drafter, first);
        for (uint32_t end = first;; end = end_beyond(layout, end ^ 1)) {
            end_edge(layout, end)->lanes[(end ^ closed) % 2] = 0;
            if (end == last) break;
        }
    }
}

bool traffic_arrange(drafter *drafter) {
    calm_dead_ends(drafter);
    TRY(add_roundabouts(drafter) && break_ring(drafter));
    calm_dead_ends(drafter); /* those of a gap */
    if (drafter->city->options->one_way > 0) add_one_way_streets(drafter);
    return traffic_add_signals(drafter);
}
