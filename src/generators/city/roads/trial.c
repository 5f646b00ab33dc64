/* Fitting judges a junction by the angles of its arms. Where those curve or differ much in width, only paving it
 * tells whether each turn can be driven. */
#include "analysis/roads/check.h"
#include "generators/city/roads/draft.h"
#include "generators/city/roads/network.h"

/* The sizes are made for right angles between plain streets. */
static bool is_plain_grid(const road_graph *graph) {
    for (const road_edge *edge = graph->edges.items; edge < graph->edges.items + graph->edges.count; edge++) {
        vec3 chord = edge_chord(graph, edge);
        TRY(edge->bends[0] == 0 && edge->bends[1] == 0 && edge->lanes[0] == 1 && edge->lanes[1] == 1 &&
            chord.x * chord.z == 0);
    }
    for (size_t i = 0; i < graph->nodes.count; i++) TRY(!(graph->nodes.items[i].marks & NODE_ROUNDABOUT));
    return true;
}

typedef struct culprit {
    uint32_t nodes[2];
    int worth; /* of keeping it; 0 while there is none */
} culprit;

static void offer_edge(const paver *paver, uint32_t end, int worth, culprit *culprit) {
    const road_edge *edge = end_edge(&paver->layout, end);
    worth += 2 * edge_is_avenue(edge);
    if (!edge->is_kept && (culprit->worth == 0 || worth < culprit->worth))
        *culprit = (struct culprit){{edge->nodes[0], edge->nodes[1]}, worth};
}

/* The roundabout that the road is part of, or else an edge at its junction or along it: a street before an avenue,
 * and one that the road joins before any other. */
static culprit find_culprit(const paver *paver, int32_t index) {
    const road_layout *layout = &paver->layout;
    const mw_road *road = &paver->roads[index];
    culprit culprit = {.worth = 0};
    if ((size_t)index < paver->chains.count) {
        chain chain = paver->chains.items[index];
        double sharpest = -2;
        for (uint32_t end = chain.first_end; (end ^ 1) != chain.last_end; end = end_beyond(layout, end ^ 1)) {
            double cosine = vec3_dot(layout->directions[end ^ 1], layout->directions[end_beyond(layout, end ^ 1)]);
            if (cosine > sharpest && !end_edge(layout, end)->is_kept)
                sharpest = cosine, culprit.worth = 0, offer_edge(paver, end, 1, &culprit);
        }
        offer_edge(paver, chain.last_end, 4, &culprit);
        return culprit;
    }
    uint32_t node = paver->nodes[road->junction < 0 ? road->ends[0] : road->junction];
    if (node_is(layout, node, NODE_ROUNDABOUT) && !node_is(layout, node, NODE_KEPT))
        return (struct culprit){{node, node}, 1};
    for (uint32_t i = 0; i < layout->arms[node].count; i++) {
        uint32_t end = layout->arms[node].ends[i];
        offer_edge(paver, end,
                   paver->arms[end].road == road->ends[0] || paver->arms[end].road == road->ends[1] ? 1 : 2,
                   &culprit);
    }
    return culprit;
}

static bool ban_culprits(drafter *drafter, arena *arena, const road_graph *graph, const uint32_t *origins) {
    paver paver = {arena, arena, drafter->city, .ground = NULL};
    bool *is_cramped;
    TRY(network_pave(&paver, graph) && ALLOCATE(arena, is_cramped, paver.network->road_count) &&
        road_network_find_cramped(arena, paver.network, is_cramped));
    for (int32_t i = 0, latest = -1; (size_t)i < paver.network->road_count; i++) {
        /* One ban at a junction may well cure all of its turns. */
        if (!is_cramped[i] || (latest >= 0 && paver.roads[i].junction == latest)) continue;
        latest = paver.roads[i].junction;
        culprit culprit = find_culprit(&paver, i);
        drafter->is_spoilt |= culprit.worth == 0;
        if (culprit.worth > 0)
            TRY(table_set(drafter->scratch, &drafter->banned,
                          pair_key(origins[culprit.nodes[0]], origins[culprit.nodes[1]]), 0));
    }
    return true;
}

bool trial_pave(drafter *drafter, const road_graph *graph, const uint32_t *origins) {
    if (is_plain_grid(graph)) return true;
    arena arena = arena_make(drafter->scratch->context);
    bool has_run = ban_culprits(drafter, &arena, graph, origins);
    arena_free(&arena);
    return has_run;
}
