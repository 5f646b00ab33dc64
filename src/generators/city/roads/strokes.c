/* Makes a planar graph of a turtle's strokes. */
#include "generators/city/roads/draft.h"

enum { MOST_STOPS = 32 /* along one stroke */, MOST_NODES = MOST_SIDE * MOST_SIDE };

typedef struct joiner {
    drafter *drafter;
    road_graph *graph;
    grid nodes, edges; /* an edge keeps its box when it is split */
    table pairs;       /* of nodes that have been joined */
    double snap;
} joiner;

static box3 box_round(vec3 a, vec3 b, double margin) {
    box3 box = box3_grown(box3_with((box3){a, a}, b), margin);
    box.low.y = box.high.y = 0;
    return box;
}

static bool add_edge(joiner *joiner, uint32_t from, uint32_t to, uint8_t lanes) {
    arena *scratch = joiner->drafter->scratch;
    uint32_t index = (uint32_t)joiner->graph->edges.count;
    TRY(table_intern(scratch, &joiner->pairs, pair_key(from, to), &index));
    if (index == joiner->graph->edges.count)
        return LIST_PUSH(scratch, joiner->graph->edges, (road_edge){{from, to}, .lanes = {lanes, lanes}}) &&
               grid_add(&joiner->edges,
                        box_round(node_place(joiner->graph, from), node_place(joiner->graph, to), 0));
    road_edge *edge = &joiner->graph->edges.items[index];
    if (lanes > edge->lanes[0]) edge->lanes[0] = edge->lanes[1] = lanes;
    return true;
}

static uint32_t nearest_node(joiner *joiner, vec3 place) {
    uint32_t nearest = NO_INDEX;
    double least = joiner->snap;
    grid_search(&joiner->nodes, box_round(place, place, joiner->snap));
    for (size_t i = 0; i < joiner->nodes.found.count; i++) {
        double distance = vec3_distance(node_place(joiner->graph, joiner->nodes.found.items[i]), place);
        if (distance < least) least = distance, nearest = joiner->nodes.found.items[i];
    }
    return nearest;
}

/* Moves the place onto it. */
static uint32_t nearest_edge(joiner *joiner, vec3 *place) {
    uint32_t nearest = NO_INDEX;
    double least = joiner->snap;
    vec3 wanted = *place;
    grid_search(&joiner->edges, box_round(wanted, wanted, joiner->snap));
    for (size_t i = 0; i < joiner->edges.found.count; i++) {
        const uint32_t *ends = joiner->graph->edges.items[joiner->edges.found.items[i]].nodes;
        vec3 a = node_place(joiner->graph, ends[0]), b = node_place(joiner->graph, ends[1]);
        vec3 foot = vec3_mix(a, b, segment_share(a, b, wanted));
        if (vec3_distance(foot, wanted) < least)
            least = vec3_distance(foot, wanted), nearest = joiner->edges.found.items[i], *place = foot;
    }
    return nearest;
}

/* A node that is near, or else a new one: on an edge if one is near. */
static bool find_node(joiner *joiner, vec3 place, uint32_t *node) {
    road_graph *graph = joiner->graph;
    arena *scratch = joiner->drafter->scratch;
    *node = nearest_node(joiner, place);
    if (*node != NO_INDEX) return true;
    uint32_t edge = nearest_edge(joiner, &place);
    if (edge != NO_INDEX) *node = nearest_node(joiner, place);
    if (*node != NO_INDEX) return true;
    if (graph->nodes.count == MOST_NODES)
        return fail(scratch->context, MW_ERROR_LIMIT,
                    "the L-system draws more than %d junctions; lower \"iterations\" or give a \"size\"",
                    MOST_NODES);
    *node = (uint32_t)graph->nodes.count;
    TRY(LIST_PUSH(scratch, graph->nodes, (road_node){.position = place}) &&
        grid_add(&joiner->nodes, (box3){place, place}));
    if (edge == NO_INDEX) return true;
    road_edge whole = graph->edges.items[edge];
    graph->edges.items[edge].nodes[1] = *node;
    return add_edge(joiner, *node, whole.nodes[1], whole.lanes[0]);
}

/* Where the way from one node to another first crosses an edge or grazes a node. False if it does neither. */
static bool find_stop(joiner *joiner, uint32_t from, uint32_t to, vec3 *stop) {
    vec3 a = node_place(joiner->graph, from), b = node_place(joiner->graph, to);
    double first = 1;
    grid_search(&joiner->edges, box_round(a, b, joiner->snap));
    for (size_t i = 0; i < joiner->edges.found.count; i++) {
        const uint32_t *ends = joiner->graph->edges.items[joiner->edges.found.items[i]].nodes;
        vec3 places[] = {node_place(joiner->graph, ends[0]), node_place(joiner->graph, ends[1])};
        double share = segments_cross(a, b, places[0], places[1]);
        if (share > 0 && share < first) first = share, *stop = vec3_mix(a, b, share);
        for (int end = 0; end < 2; end++) {
            share = segment_share(a, b, places[end]);
            if (ends[end] != to && share > 0 && share < first &&
                segment_distance(a, b, places[end]) < joiner->snap / 2)
                first = share, *stop = places[end];
        }
    }
    return first < 1;
}

static bool add_stroke(joiner *joiner, const stroke *stroke) {
    uint32_t from, to;
    TRY(find_node(joiner, stroke->from, &from) && find_node(joiner, stroke->to, &to));
    if (stroke->ends_in_ring) joiner->graph->nodes.items[to].marks |= NODE_WANTS_RING;
    for (int i = 0; i < MOST_STOPS && from != to; i++) {
        uint32_t next = to;
        vec3 stop;
        if (find_stop(joiner, from, to, &stop)) TRY(find_node(joiner, stop, &next));
        if (next == from) break;
        TRY(add_edge(joiner, from, next, stroke->lanes));
        from = next;
    }
    return true;
}

bool strokes_join(drafter *drafter, const stroke *strokes, size_t count, double snap) {
    double cell = greater(drafter->city->options->block, snap);
    joiner joiner = {drafter, &drafter->graph, grid_make(drafter->scratch, cell), grid_make(drafter->scratch, cell),
                     .snap = snap};
    for (size_t i = 0; i < count; i++) {
        if (i % 4096 == 0) TRY(progress(drafter->scratch->context, "joining streets", (double)i / (double)count));
        TRY(add_stroke(&joiner, &strokes[i]));
    }
    return true;
}
