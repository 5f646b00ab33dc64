/* Streets: runs of edges from junction to junction, rounded at their bends and cut back at their ends. */
#include "generators/city/roads/network.h"

#define WIDEST_BEND 16.0 /* of each edge; more could cut into the room of what lies inside the corner */

static uint32_t chain_last_end(const paver *paver, uint32_t end, uint32_t *edge_count) {
    *edge_count = 1;
    for (; !paver->is_junction[end_node(&paver->layout, end ^ 1)]; ++*edge_count)
        end = end_beyond(&paver->layout, end ^ 1);
    return end ^ 1;
}

/* A street that comes back to its junction gets another half-way, as simulators cannot tell its two ends apart. */
static void break_loop(paver *paver, uint32_t end) {
    uint32_t count, last = chain_last_end(paver, end, &count);
    if (end_node(&paver->layout, last) != end_node(&paver->layout, end)) return;
    for (uint32_t i = 0; i < count / 2; i++) end = end_beyond(&paver->layout, end ^ 1);
    paver->is_junction[end_node(&paver->layout, end)] = true;
}

static bool add_chain(paver *paver, uint32_t first, bool *is_chained) {
    const road_layout *layout = &paver->layout;
    uint32_t count;
    break_loop(paver, first);
    uint32_t last = chain_last_end(paver, first, &count);
    for (uint32_t end = first; is_chained[end / 2] = true, (end ^ 1) != last;) end = end_beyond(layout, end ^ 1);
    bool is_against = end_edge(layout, first)->lanes[first % 2] == 0;
    return LIST_PUSH(paver->scratch, paver->chains, is_against ? (chain){last, first} : (chain){first, last});
}

bool streets_find(paver *paver) {
    const road_layout *layout = &paver->layout;
    const road_graph *graph = layout->graph;
    bool *is_chained;
    TRY(ALLOCATE_RAW(paver->scratch, paver->is_junction, graph->nodes.count) &&
        ALLOCATE(paver->scratch, is_chained, graph->edges.count) &&
        LIST_RESERVE(paver->scratch, paver->chains, graph->edges.count));
    for (uint32_t node = 0; node < graph->nodes.count; node++)
        paver->is_junction[node] = layout->arms[node].count > 0 && !node_is_bend(layout, node);
    /* The second pass finds the far halves of loops, and the last two any ring that has no junction at all. */
    for (int pass = 0; pass < 4; pass++) {
        for (uint32_t end = 0; end < 2 * graph->edges.count; end++) {
            if (is_chained[end / 2]) continue;
            if (pass == 3) paver->is_junction[end_node(layout, end)] = true;
            if (paver->is_junction[end_node(layout, end)]) TRY(add_chain(paver, end, is_chained));
        }
    }
    return true;
}

/* How much of an edge its junction or its bend takes. */
static double trim_at(const paver *paver, uint32_t end) {
    const road_layout *layout = &paver->layout;
    if (paver->is_junction[end_node(layout, end)]) return end_trim(layout, end);
    uint32_t other = end_beyond(layout, end);
    vec3 a = curve_end(&layout->curves[end / 2], (int)(end % 2)).forward;
    vec3 b = curve_end(&layout->curves[other / 2], (int)(other % 2)).forward;
    if (fabs(vec3_dot(right_of(a), b)) < 1e-9) return 0;
    double slack = lesser(edge_slack(layout, end / 2), edge_slack(layout, other / 2)) - SHORTEST_STREET;
    double least = end_reserve(layout, end);
    return clamp(WIDEST_BEND, least, least + greater(slack, 0) / 2);
}

/* The edge as it is driven from this end. */
static bool add_edge(paver *paver, uint32_t end) {
    const mw_curve *whole = &paver->layout.curves[end / 2];
    double near = trim_at(paver, end), far = trim_at(paver, end ^ 1);
    if (!(whole->length - near - far > 0.1))
        return fail(paver->arena->context, MW_ERROR_INPUT, "edge %u of the plan is too short for its junctions",
                    end / 2);
    mw_curve part =
        end % 2 ? curve_part(whole, whole->length - near, far) : curve_part(whole, near, whole->length - far);
    if (paver->curves.count == 0) return LIST_PUSH(paver->scratch, paver->curves, part);
    mw_curve *before = &paver->curves.items[paver->curves.count - 1];
    if (near > 0) TRY(curves_join(paver, curve_end(before, 1), curve_end(&part, 0)));
    if (near > 0 || !curve_is_straight(before) || !curve_is_straight(&part))
        return LIST_PUSH(paver->scratch, paver->curves, part);
    *before = curve_straight(curve_point(before, 0), curve_point(&part, 1));
    return true;
}

bool streets_pave(paver *paver) {
    const road_layout *layout = &paver->layout;
    for (uint32_t i = 0; i < paver->chains.count; i++) {
        chain chain = paver->chains.items[i];
        if (i % 4096 == 0) TRY(progress(paver->arena->context, "paving streets", i / (double)paver->chains.count));
        for (uint32_t end = chain.first_end;; end = end_beyond(layout, end ^ 1)) {
            TRY(add_edge(paver, end));
            if ((end ^ 1) == chain.last_end) break;
        }
        const road_edge *edge = end_edge(layout, chain.first_end);
        const road_node *nodes = layout->graph->nodes.items;
        TRY(profile_lay(paver, nodes[end_node(layout, chain.first_end)].position.y,
                        nodes[end_node(layout, chain.last_end)].position.y) &&
            street_add(paver, edge_is_avenue(edge) ? MW_ROAD_AVENUE : MW_ROAD_STREET,
                       edge->lanes[chain.first_end % 2], edge->lanes[1 - chain.first_end % 2]));
        paver->arms[chain.first_end] = (mw_arm){(int32_t)i, 0};
        paver->arms[chain.last_end] = (mw_arm){(int32_t)i, 1};
    }
    return true;
}
