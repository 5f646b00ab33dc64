/* Puts a district of a new draft into an earlier graph. */
#include "generators/city/roads/draft.h"

#define SNAP 0.3 /* in blocks: a new node that is this near to an earlier one is that one */

static bool is_free(const district *district, vec3 place) {
    for (size_t i = 0; i < district->pinned_count; i++) TRY(!area_holds(district->pinned[i], place.x, place.z));
    return area_holds(district->area, place.x, place.z);
}

static bool edge_is_free(const district *district, const road_graph *graph, const road_edge *edge) {
    for (int i = 0; i <= 8; i++)
        TRY(is_free(district,
                    vec3_mix(node_place(graph, edge->nodes[0]), node_place(graph, edge->nodes[1]), i / 8.0)));
    return true;
}

static bool keep_the_rest(drafter *drafter, road_graph *graph) {
    const district *district = drafter->district;
    const road_graph *earlier = district->earlier;
    TRY(graph_copy(drafter->scratch, earlier, graph));
    graph->edges.count = 0;
    for (road_node *node = graph->nodes.items; node < graph->nodes.items + graph->nodes.count; node++)
        node->marks = is_free(district, node->position) ? 0 : (node->marks & SAVED_MARKS) | NODE_KEPT;
    for (size_t i = 0; i < earlier->edges.count; i++) {
        road_edge edge = earlier->edges.items[i];
        if (edge_is_free(district, earlier, &edge)) continue;
        edge.is_kept = true, edge.is_spare = false;
        for (int end = 0; end < 2; end++) graph->nodes.items[edge.nodes[end]].marks |= NODE_HEIGHT_KEPT;
        TRY(LIST_PUSH(drafter->scratch, graph->edges, edge));
    }
    return true;
}

/* Sets `renumbered` for each node of the draft: NO_INDEX if it lies outside. */
static bool add_new_nodes(drafter *drafter, road_graph *graph, uint32_t *renumbered) {
    double snap = SNAP * drafter->city->options->block;
    grid places = grid_make(drafter->scratch, 2 * snap);
    for (uint32_t i = 0; i < graph->nodes.count; i++)
        TRY(grid_add(&places, (box3){node_place(graph, i), node_place(graph, i)}));
    for (size_t i = 0; i < drafter->graph.nodes.count; i++) {
        road_node node = drafter->graph.nodes.items[i];
        renumbered[i] = NO_INDEX;
        if (!is_free(drafter->district, node.position)) continue;
        grid_search(&places, box3_grown((box3){node.position, node.position}, snap));
        double nearest = snap;
        renumbered[i] = (uint32_t)graph->nodes.count;
        for (size_t k = 0; k < places.found.count; k++) {
            double distance = vec3_distance(node_place(graph, places.found.items[k]), node.position);
            if (distance < nearest) nearest = distance, renumbered[i] = places.found.items[k];
        }
        if (nearest == snap) TRY(LIST_PUSH(drafter->scratch, graph->nodes, node));
        uint32_t *marks = &graph->nodes.items[renumbered[i]].marks;
        if (!(*marks & NODE_KEPT)) *marks |= node.marks;
    }
    return true;
}

bool district_splice(drafter *drafter) {
    const district *district = drafter->district;
    road_graph graph = {0};
    uint32_t *renumbered;
    TRY(ALLOCATE_RAW(drafter->scratch, renumbered, drafter->graph.nodes.count) && keep_the_rest(drafter, &graph) &&
        add_new_nodes(drafter, &graph, renumbered));
    for (size_t i = 0; i < drafter->graph.edges.count; i++) {
        road_edge edge = drafter->graph.edges.items[i];
        edge.nodes[0] = renumbered[edge.nodes[0]], edge.nodes[1] = renumbered[edge.nodes[1]];
        if (edge.nodes[0] != NO_INDEX && edge.nodes[1] != NO_INDEX && edge.nodes[0] != edge.nodes[1] &&
            edge_is_free(district, &graph, &edge))
            TRY(LIST_PUSH(drafter->scratch, graph.edges, edge));
    }
    /* The earlier streets come back where nothing else joins what they joined. */
    for (size_t i = 0; i < district->earlier->edges.count; i++) {
        road_edge edge = district->earlier->edges.items[i];
        edge.is_kept = false, edge.is_spare = true;
        if (edge_is_one_way(&edge)) edge.lanes[0] = edge.lanes[1] = 1;
        if (edge_is_free(district, &graph, &edge)) TRY(LIST_PUSH(drafter->scratch, graph.edges, edge));
    }
    drafter->graph = graph;
    return true;
}
