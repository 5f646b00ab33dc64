/* Keeps the promise that every lane leads to every other.
 *
 * With two-way streets and open junctions alone it holds of any connected graph but a plain ring. So the repairs
 * below, which only move towards that, come to an end. */
#include "analysis/roads/lanes.h"
#include "generators/city/roads/draft.h"
#include "generators/city/roads/network.h"

enum { MOST_ROUNDS = 40 };

typedef enum remedy {
    FREE_THE_STREET,
    OPEN_ITS_JUNCTIONS,
    FREE_ITS_NEIGHBOURS,
    FREE_EVERYTHING,
    REMEDY_COUNT
} remedy;

/* Each returns whether it changed anything. */
static bool make_two_way(const paver *paver, int32_t street) {
    const road_layout *layout = &paver->layout;
    bool has_changed = false;
    if ((size_t)street >= paver->chains.count) return false;
    chain chain = paver->chains.items[street];
    for (uint32_t end = chain.first_end;; end = end_beyond(layout, end ^ 1)) {
        road_edge *edge = end_edge(layout, end);
        if (edge_is_one_way(edge) && !edge->is_kept) edge->lanes[0] = edge->lanes[1] = 1, has_changed = true;
        if ((end ^ 1) == chain.last_end) return has_changed;
    }
}

static bool open_junction(const paver *paver, int32_t junction) {
    uint32_t *marks = &paver->layout.graph->nodes.items[paver->nodes[junction]].marks;
    if (*marks & (NODE_OPEN | NODE_KEPT)) return false;
    *marks |= NODE_OPEN;
    return true;
}

static bool apply(const paver *paver, remedy remedy, int32_t street) {
    const mw_road *road = &paver->roads[street];
    bool has_changed = remedy != OPEN_ITS_JUNCTIONS && make_two_way(paver, street);
    for (int end = 0; end < 2; end++) {
        const mw_junction *junction = &paver->junctions[road->ends[end]];
        if (remedy != FREE_THE_STREET && road->type == MW_ROAD_AVENUE)
            has_changed |= open_junction(paver, road->ends[end]);
        for (uint32_t i = 0; remedy == FREE_ITS_NEIGHBOURS && i < junction->arm_count; i++)
            has_changed |= make_two_way(paver, junction->arms[i].road);
    }
    return has_changed;
}

static bool repair_once(drafter *drafter, arena *arena, road_graph *graph, remedy mildest, bool *is_done) {
    paver paver = {arena, arena, drafter->city, .ground = NULL};
    bool *is_cut_off, has_changed = false;
    size_t count;
    TRY(network_pave(&paver, graph) && lanes_find_cut_off(arena, paver.network, &is_cut_off, &count));
    for (remedy remedy = mildest; count > 0 && !has_changed && remedy < REMEDY_COUNT; remedy++)
        for (size_t i = 0; i < paver.network->lane_count && paver.roads[paver.lanes[i].road].junction < 0; i++)
            if (is_cut_off[i] || remedy == FREE_EVERYTHING)
                has_changed |= apply(&paver, remedy, paver.lanes[i].road);
    *is_done = !has_changed;
    drafter->is_spoilt |= count > 0 && !has_changed;
    return true;
}

bool reach_repair(drafter *drafter, road_graph *graph) {
    bool is_done = true;
    for (size_t i = 0; i < graph->edges.count; i++)
        is_done &= graph->edges.items[i].lanes[0] == 1 && graph->edges.items[i].lanes[1] == 1;
    for (int round = 0; !is_done && !drafter->is_spoilt && round < MOST_ROUNDS + 2; round++) {
        arena arena = arena_make(drafter->scratch->context);
        bool has_run =
            repair_once(drafter, &arena, graph, round < MOST_ROUNDS ? FREE_THE_STREET : FREE_EVERYTHING, &is_done);
        arena_free(&arena);
        TRY(has_run);
    }
    return true;
}
