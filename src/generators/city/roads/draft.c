/* The stages of planning the streets. */
#include "generators/city/roads/draft.h"

enum { MOST_TRIALS = 40 };

bool draft_grid_nodes(drafter *drafter) {
    const city *city = drafter->city;
    double block = city->options->block;
    TRY(LIST_RESERVE(drafter->scratch, drafter->graph.nodes, (size_t)city->columns * city->rows));
    for (uint32_t z = 0; z < city->rows; z++)
        for (uint32_t x = 0; x < city->columns; x++)
            drafter->graph.nodes.items[drafter->graph.nodes.count++] =
                (road_node){.position = {city->origin.x + x * block, 0, city->origin.z + z * block}};
    return true;
}

bool neighbours_find(const drafter *drafter, neighbours *neighbours) {
    const road_graph *graph = &drafter->graph;
    uint32_t ends = 2 * (uint32_t)graph->edges.count;
    TRY(ALLOCATE_RAW(drafter->scratch, neighbours->first, graph->nodes.count) &&
        ALLOCATE_RAW(drafter->scratch, neighbours->next, ends));
    for (size_t i = 0; i < graph->nodes.count; i++) neighbours->first[i] = NO_INDEX;
    for (uint32_t end = 0; end < ends; end++)
        neighbours->next[end] = neighbours->first[node_of(graph, end)],
        neighbours->first[node_of(graph, end)] = end;
    return true;
}

/* The edges that are built, and their nodes. */
static bool gather(const drafter *drafter, road_graph *graph, uint32_t *origins) {
    const road_layout *layout = &drafter->layout;
    uint32_t *renumbered;
    *graph = (road_graph){0};
    TRY(ALLOCATE_RAW(drafter->scratch, renumbered, drafter->graph.nodes.count) &&
        LIST_RESERVE(drafter->scratch, graph->nodes, drafter->graph.nodes.count) &&
        LIST_RESERVE(drafter->scratch, graph->edges, drafter->graph.edges.count));
    for (size_t i = 0; i < drafter->graph.nodes.count; i++) {
        renumbered[i] = (uint32_t)graph->nodes.count, origins[graph->nodes.count] = (uint32_t)i;
        if (layout->arms[i].count > 0) graph->nodes.items[graph->nodes.count++] = drafter->graph.nodes.items[i];
    }
    for (uint32_t i = 0; i < drafter->graph.edges.count; i++) {
        road_edge edge = drafter->graph.edges.items[i];
        edge.nodes[0] = renumbered[edge.nodes[0]], edge.nodes[1] = renumbered[edge.nodes[1]];
        if (layout_has(layout, i)) graph->edges.items[graph->edges.count++] = edge;
    }
    return true;
}

bool draft_sketch(drafter *drafter) {
    static bool (*const methods[])(struct drafter *) = {patterns_draft, tiles_draft, lsystem_draft};
    return methods[drafter->city->method](drafter);
}

bool draft_settle(drafter *drafter, road_graph *graph) {
    distort_graph(drafter);
    if (drafter->district) TRY(district_splice(drafter));
    road_graph draft = drafter->graph;
    uint32_t *origins;
    TRY(ALLOCATE_RAW(drafter->scratch, origins, draft.nodes.count));
    for (int trial = 0; trial < MOST_TRIALS; trial++) {
        size_t banned = drafter->banned.count;
        TRY(graph_copy(drafter->scratch, &draft, &drafter->graph) &&
            (drafter->ground ? land_fit_edges(drafter) : fit_edges(drafter)) && traffic_arrange(drafter) &&
            gather(drafter, graph, origins) && reach_repair(drafter, graph) &&
            (drafter->is_spoilt || trial_pave(drafter, graph, origins)));
        if (drafter->is_spoilt || drafter->banned.count == banned) return true;
    }
    drafter->is_spoilt = true;
    return true;
}
