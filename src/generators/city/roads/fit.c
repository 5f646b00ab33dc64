/* Picks the edges that have room. Every test allows for a place to turn at each node, so what is left when any of
 * the built edges are removed again has room too. */
#include "generators/city/roads/draft.h"

#define SHARPEST_COSINE 0.77 /* between two arms: about 40 degrees */
#define GAP 2.0              /* between sidewalks */

enum { MOST_LINKS = 6 };

typedef struct polyline {
    vec3 points[MOST_LINKS + 1];
    int links;
} polyline;

static polyline polyline_of(const drafter *drafter, uint32_t edge) {
    const road_edge *own = &drafter->graph.edges.items[edge];
    polyline line;
    line.links = own->bends[0] == 0 && own->bends[1] == 0 ? 1 : MOST_LINKS;
    line.points[0] = node_place(&drafter->graph, own->nodes[0]);
    line.points[line.links] = node_place(&drafter->graph, own->nodes[1]);
    for (int i = 1; i < line.links; i++)
        line.points[i] = curve_point(&drafter->layout.curves[edge], (double)i / line.links);
    return line;
}

static double polyline_distance(const polyline *line, vec3 point) {
    double least = INFINITY;
    for (int i = 0; i < line->links; i++)
        least = lesser(least, segment_distance(line->points[i], line->points[i + 1], point));
    return least;
}

static bool polylines_are_apart(const polyline *a, const polyline *b, double distance) {
    for (int i = 0; i < a->links; i++)
        for (int k = 0; k < b->links; k++)
            if (segments_cross(a->points[i], a->points[i + 1], b->points[k], b->points[k + 1]) >= 0) return false;
    for (int i = 1; i < a->links; i++) TRY(polyline_distance(b, a->points[i]) >= distance);
    for (int i = 1; i < b->links; i++) TRY(polyline_distance(a, b->points[i]) >= distance);
    return true;
}

/* From the middle to the far side of the sidewalk. */
static double edge_reach(const drafter *drafter, const road_edge *edge) {
    return edge_room(&drafter->city->sizes, edge) + drafter->city->sizes.sidewalk;
}

static double node_reach(const drafter *drafter, uint32_t end) {
    const road_layout *layout = &drafter->layout;
    const road_sizes *sizes = layout->sizes;
    uint32_t node = end_node(layout, end);
    if (node_is(layout, node, NODE_ROUNDABOUT))
        return ring_radius(layout, node) + sizes->lane + sizes->sidewalk + GAP;
    return greater(sizes->turning_radius + sizes->lane + sizes->sidewalk,
                   edge_reach(drafter, end_edge(layout, end)));
}

/* Whether the node at this end keeps clear of an edge that does not meet it. */
static bool node_is_clear(const drafter *drafter, uint32_t end, uint32_t edge, const polyline *line) {
    const road_edge *other = &drafter->graph.edges.items[edge];
    uint32_t node = end_node(&drafter->layout, end), beyond = end_node(&drafter->layout, end ^ 1);
    if (other->nodes[0] == node || other->nodes[1] == node) return true;
    vec3 place = node_place(&drafter->graph, node);
    double reach = node_reach(drafter, end) + GAP;
    for (uint32_t i = 0; i < 2; i++)
        TRY(other->nodes[i] == beyond || vec3_distance(place, node_place(&drafter->graph, other->nodes[i])) >=
                                             reach + node_reach(drafter, 2 * edge + i));
    return polyline_distance(line, place) >= reach + edge_reach(drafter, other);
}

/* Two edges whose boxes do not overlap are clear of each other. */
static box3 box_of(const drafter *drafter, uint32_t edge, const polyline *line) {
    box3 box = BOX3_EMPTY;
    for (int i = 0; i <= line->links; i++) box = box3_with(box, line->points[i]);
    box = box3_grown(box, greater(node_reach(drafter, 2 * edge), node_reach(drafter, 2 * edge + 1)) + GAP);
    box.low.y = box.high.y = 0;
    return box;
}

static bool is_clear(drafter *drafter, uint32_t edge) {
    const road_edge *edges = drafter->graph.edges.items;
    const uint32_t *own = edges[edge].nodes;
    polyline line = polyline_of(drafter, edge);
    grid_search(&drafter->boxes, box_of(drafter, edge, &line));
    for (size_t i = 0; i < drafter->boxes.found.count; i++) {
        uint32_t other = drafter->boxed.items[drafter->boxes.found.items[i]];
        const uint32_t *theirs = edges[other].nodes;
        if (other == edge || !layout_has(&drafter->layout, other)) continue;
        polyline other_line = polyline_of(drafter, other);
        for (uint32_t end = 0; end < 2; end++)
            TRY(node_is_clear(drafter, 2 * edge + end, other, &other_line) &&
                node_is_clear(drafter, 2 * other + end, edge, &line));
        bool meets = own[0] == theirs[0] || own[0] == theirs[1] || own[1] == theirs[0] || own[1] == theirs[1];
        TRY(meets ||
            polylines_are_apart(&line, &other_line,
                                edge_reach(drafter, &edges[edge]) + edge_reach(drafter, &edges[other]) + GAP));
    }
    return true;
}

static vec3 chord_from(const drafter *drafter, uint32_t end) {
    return vec3_scale(vec3_normalize(edge_chord(&drafter->graph, end_edge(&drafter->layout, end))),
                      end % 2 ? -1 : 1);
}

static bool has_wide_angles(const drafter *drafter, uint32_t end) {
    const road_layout *layout = &drafter->layout;
    const node_arms *arms = &layout->arms[end_node(layout, end)];
    for (uint32_t i = 0; i < arms->count; i++) {
        double cosine = vec3_dot(layout->directions[end], layout->directions[arms->ends[i]]);
        TRY(cosine <= SHARPEST_COSINE &&
            (cosine < 0.01 ||
             vec3_dot(chord_from(drafter, end), chord_from(drafter, arms->ends[i])) <= SHARPEST_COSINE));
    }
    return arms->count < MOST_ARMS;
}

static bool arms_are_long_enough(const drafter *drafter, uint32_t node, bool have_heights) {
    const node_arms *arms = &drafter->layout.arms[node];
    for (uint32_t i = 0; i < arms->count; i++) {
        uint32_t edge = arms->ends[i] / 2;
        TRY(edge_slack(&drafter->layout, edge) >= SHORTEST_STREET);
        if (have_heights || drafter->graph.edges.items[edge].is_kept) TRY(land_is_gentle(drafter, edge));
    }
    return true;
}

static bool try_edge(drafter *drafter, uint32_t edge) {
    const uint32_t *nodes = drafter->graph.edges.items[edge].nodes;
    TRY(table_get(&drafter->banned, pair_key(nodes[0], nodes[1])) == TABLE_NONE &&
        drafter->layout.curves[edge].length > SHORTEST_STREET && has_wide_angles(drafter, 2 * edge) &&
        has_wide_angles(drafter, 2 * edge + 1));
    layout_attach(&drafter->layout, edge);
    if (arms_are_long_enough(drafter, nodes[0], false) && arms_are_long_enough(drafter, nodes[1], false) &&
        land_admits(drafter, edge) && is_clear(drafter, edge))
        return true;
    layout_detach(&drafter->layout, edge);
    return false;
}

static bool add_box(drafter *drafter, uint32_t edge) {
    polyline line = polyline_of(drafter, edge);
    return grid_add(&drafter->boxes, box_of(drafter, edge, &line)) &&
           LIST_PUSH(drafter->scratch, drafter->boxed, edge);
}

bool fit_roundabout(drafter *drafter, uint32_t node) {
    const node_arms *arms = &drafter->layout.arms[node];
    uint32_t *marks = &drafter->graph.nodes.items[node].marks;
    if (table_get(&drafter->banned, pair_key(node, node)) != TABLE_NONE) return true;
    *marks |= NODE_ROUNDABOUT;
    bool has_room = arms_are_long_enough(drafter, node, true);
    for (uint32_t i = 0; has_room && i < arms->count; i++) has_room = is_clear(drafter, arms->ends[i] / 2);
    if (!has_room) *marks &= ~(uint32_t)NODE_ROUNDABOUT;
    return !has_room || add_box(drafter, arms->ends[0] / 2);
}

/* Streets make way for avenues. */
static int rank_of(const road_edge *edge) {
    return edge->is_spare ? 2 : !edge_is_avenue(edge);
}

static bool build_rank(drafter *drafter, int rank, uint32_t *parts) {
    road_graph *graph = &drafter->graph;
    for (uint32_t i = 0; i < graph->edges.count; i++) {
        road_edge *edge = &graph->edges.items[i];
        if (i % 16384 == 0)
            TRY(progress(drafter->scratch->context, "fitting streets", i / (double)graph->edges.count));
        if (edge->is_kept || rank_of(edge) != rank) continue;
        if (edge->is_spare && sets_find(parts, edge->nodes[0]) == sets_find(parts, edge->nodes[1])) continue;
        if (try_edge(drafter, i)) {
            sets_join(parts, edge->nodes[0], edge->nodes[1]);
            TRY(add_box(drafter, i));
        } else if (edge_is_avenue(edge)) {
            edge->lanes[0] = edge->lanes[1] = 1;
        }
    }
    return true;
}

static bool refuse(const drafter *drafter) {
    return fail(drafter->scratch->context, MW_ERROR_RULES,
                "none of the %zu streets that were drafted has room for its junctions. Raise \"block\"%s",
                drafter->graph.edges.count,
                drafter->city->method == ROADS_LSYSTEM ? " or \"size\", or let the rules draw more" : "");
}

static bool keep_largest_part(drafter *drafter, uint32_t *parts) {
    road_graph *graph = &drafter->graph;
    uint32_t *sizes, largest = 0;
    TRY(ALLOCATE(drafter->scratch, sizes, graph->nodes.count + 1));
    for (size_t i = 0; i < drafter->boxed.count; i++) {
        uint32_t part = sets_find(parts, graph->edges.items[drafter->boxed.items[i]].nodes[0]);
        if (++sizes[part] > sizes[largest]) largest = part;
    }
    uint32_t fewest = drafter->ground ? 3 : 1;
    if (sizes[largest] < fewest && !drafter->district && !drafter->ground) return refuse(drafter);
    drafter->is_spoilt |= sizes[largest] < fewest;
    for (size_t i = 0; i < drafter->boxed.count; i++) {
        const road_edge *edge = &graph->edges.items[drafter->boxed.items[i]];
        if (sets_find(parts, edge->nodes[0]) == largest) continue;
        layout_detach(&drafter->layout, drafter->boxed.items[i]);
        drafter->is_spoilt |= edge->is_kept;
    }
    /* A bridge or a tunnel may do better where a few streets stand alone. */
    for (uint32_t i = 0; drafter->ground && i < graph->nodes.count; i++)
        if (sizes[sets_find(parts, i)] < fewest) graph->nodes.items[i].marks |= NODE_UNBUILDABLE;
    return true;
}

bool fit_edges(drafter *drafter) {
    road_graph *graph = &drafter->graph;
    uint32_t *parts = sets_singly(drafter->scratch, graph->nodes.count);
    TRY(parts && layout_survey_loose(drafter->scratch, graph, &drafter->city->sizes, &drafter->layout));
    drafter->boxes = grid_make(drafter->scratch, 1.5 * drafter->city->options->block);
    drafter->boxed.count = 0;
    drafter->is_spoilt = false;
    for (uint32_t i = 0; i < graph->edges.count; i++) {
        if (!graph->edges.items[i].is_kept) continue;
        layout_attach(&drafter->layout, i);
        sets_join(parts, graph->edges.items[i].nodes[0], graph->edges.items[i].nodes[1]);
    }
    for (uint32_t i = 0; i < graph->edges.count; i++)
        if (graph->edges.items[i].is_kept) TRY(add_box(drafter, i));
    for (int rank = 0; rank < 3; rank++) TRY(build_rank(drafter, rank, parts));
    return keep_largest_part(drafter, parts);
}
