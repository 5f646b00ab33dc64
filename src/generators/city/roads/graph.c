#include "generators/city/roads/graph.h"

#include "base/hash.h"

#define LEAST_TRIM 8.0
#define LEAST_RING_RADIUS 14.0
#define ARM_REACH 12.0 /* an arm's direction is that of its point this far out, where its junction ends */

road_sizes road_sizes_make(double lane, double sidewalk) {
    road_sizes sizes = {lane, sidewalk, .kerb_radius = greater(6, sidewalk + 3), .turning_radius = 5};
    /* The lane swings right round the kerb before it turns left. */
    double swing = lane + sizes.kerb_radius, apart = swing + sizes.turning_radius;
    sizes.turning_reach = sqrt(apart * apart - swing * swing);
    return sizes;
}

static mw_curve edge_curve(const road_graph *graph, const road_edge *edge) {
    vec3 start = levelled(graph->nodes.items[edge->nodes[0]].position);
    vec3 end = levelled(graph->nodes.items[edge->nodes[1]].position);
    vec3 third = vec3_scale(vec3_subtract(end, start), 1.0 / 3), aside = right_of(third);
    return curve_through(start, vec3_add(start, vec3_add_scaled(third, aside, edge->bends[0])),
                         vec3_subtract(end, vec3_add_scaled(third, aside, edge->bends[1])), end);
}

bool layout_survey_loose(arena *arena, road_graph *graph, const road_sizes *sizes, road_layout *layout) {
    *layout = (road_layout){.graph = graph, .sizes = sizes};
    TRY(ALLOCATE_RAW(arena, layout->curves, graph->edges.count) &&
        ALLOCATE_RAW(arena, layout->directions, 2 * graph->edges.count) &&
        ALLOCATE(arena, layout->arms, graph->nodes.count));
    for (size_t i = 0; i < graph->edges.count; i++) {
        mw_curve *curve = &layout->curves[i];
        *curve = edge_curve(graph, &graph->edges.items[i]);
        double share = lesser(ARM_REACH / curve->length, 0.5);
        layout->directions[2 * i] = vec3_normalize(vec3_subtract(curve_point(curve, share), curve_point(curve, 0)));
        layout->directions[2 * i + 1] =
            vec3_normalize(vec3_subtract(curve_point(curve, 1 - share), curve_point(curve, 1)));
    }
    return true;
}

/* Grows counter-clockwise from +X, like the angle. */
static double bearing(vec3 direction) {
    return direction.z <= 0 ? 1 - direction.x : 3 + direction.x;
}

void layout_attach(road_layout *layout, uint32_t edge) {
    for (uint32_t end = 2 * edge; end < 2 * edge + 2; end++) {
        node_arms *arms = &layout->arms[end_node(layout, end)];
        uint32_t at = arms->count++;
        for (; at > 0 && bearing(layout->directions[arms->ends[at - 1]]) > bearing(layout->directions[end]); at--)
            arms->ends[at] = arms->ends[at - 1];
        arms->ends[at] = end;
    }
}

void layout_detach(road_layout *layout, uint32_t edge) {
    for (uint32_t end = 2 * edge; end < 2 * edge + 2; end++) {
        node_arms *arms = &layout->arms[end_node(layout, end)];
        uint32_t count = 0;
        for (uint32_t i = 0; i < arms->count; i++)
            if (arms->ends[i] != end) arms->ends[count++] = arms->ends[i];
        arms->count = count;
    }
}

bool layout_has(const road_layout *layout, uint32_t edge) {
    const node_arms *arms = &layout->arms[end_node(layout, 2 * edge)];
    for (uint32_t i = 0; i < arms->count; i++)
        if (arms->ends[i] == 2 * edge) return true;
    return false;
}

bool layout_survey(arena *arena, road_graph *graph, const road_sizes *sizes, road_layout *layout) {
    TRY(layout_survey_loose(arena, graph, sizes, layout));
    for (uint32_t i = 0; i < graph->edges.count; i++) {
        for (int end = 0; end < 2; end++)
            if (layout->arms[graph->edges.items[i].nodes[end]].count == MOST_ARMS)
                return fail(arena->context, MW_ERROR_INPUT, "node %u of the plan has more than %d edges",
                            graph->edges.items[i].nodes[end], MOST_ARMS);
        layout_attach(layout, i);
    }
    return true;
}

bool node_is_bend(const road_layout *layout, uint32_t node) {
    const node_arms *arms = &layout->arms[node];
    if (arms->count != 2 || node_is(layout, node, NODE_ROUNDABOUT)) return false;
    uint32_t a = arms->ends[0], b = arms->ends[1];
    return end_edge(layout, a)->lanes[a % 2] == end_edge(layout, b)->lanes[1 - b % 2] &&
           end_edge(layout, a)->lanes[1 - a % 2] == end_edge(layout, b)->lanes[b % 2];
}

uint32_t end_beyond(const road_layout *layout, uint32_t end) {
    const node_arms *arms = &layout->arms[end_node(layout, end)];
    return arms->ends[arms->ends[0] == end];
}

double ring_trim(const road_layout *layout, uint32_t end) {
    return edge_room(layout->sizes, end_edge(layout, end)) + layout->sizes->kerb_radius - 1;
}

double ring_radius(const road_layout *layout, uint32_t node) {
    const node_arms *arms = &layout->arms[node];
    double radius = LEAST_RING_RADIUS;
    for (uint32_t i = 0; arms->count > 1 && i < arms->count; i++) {
        uint32_t end = arms->ends[i], next = arms->ends[(i + 1) % arms->count];
        double gap = greater(fabs(turn_between(layout->directions[end], layout->directions[next])), 1e-3);
        radius = greater(radius, (ring_trim(layout, end) + ring_trim(layout, next) + SHORTEST_STREET) / gap);
    }
    return radius;
}

/* Along an arm, to where the rounded kerb between it and another arm begins. */
static double corner_trim(const road_layout *layout, uint32_t end, uint32_t other) {
    const road_sizes *sizes = layout->sizes;
    double own = edge_room(sizes, end_edge(layout, end)), theirs = edge_room(sizes, end_edge(layout, other));
    double cosine = clamp(vec3_dot(layout->directions[end], layout->directions[other]), -1, 0.999999);
    double half_cotangent = sqrt((1 + cosine) / (1 - cosine));
    /* The kerbs of arms that are nearly in line would meet far away, so the lanes taper instead. */
    double wider = greater(own, theirs), taper = wider - sizes->lane;
    if (cosine < -0.2)
        return greater((wider + sizes->kerb_radius) * half_cotangent + 1.2 * taper, LEAST_TRIM + taper);
    return (theirs + own * greater(cosine, 0)) / sqrt(1 - cosine * cosine) + sizes->kerb_radius * half_cotangent;
}

double end_trim(const road_layout *layout, uint32_t end) {
    const road_sizes *sizes = layout->sizes;
    uint32_t node = end_node(layout, end);
    const node_arms *arms = &layout->arms[node];
    if (node_is(layout, node, NODE_ROUNDABOUT))
        return ring_radius(layout, node) + sizes->kerb_radius + edge_room(sizes, end_edge(layout, end)) / 2;
    if (arms->count == 1) return sizes->turning_reach;
    double trim = LEAST_TRIM;
    for (uint32_t i = 0; i < arms->count; i++)
        if (arms->ends[i] != end) trim = greater(trim, corner_trim(layout, end, arms->ends[i]));
    /* A sharp corner sets its arms far back, and the turns into those need room at their other end too. */
    for (uint32_t i = 0; i < arms->count; i++)
        for (uint32_t k = 0; k < arms->count; k++)
            if (i != k && vec3_dot(layout->directions[arms->ends[i]], layout->directions[arms->ends[k]]) > 0.2)
                trim = greater(trim, 0.65 * corner_trim(layout, arms->ends[i], arms->ends[k]));
    return trim;
}

double end_reserve(const road_layout *layout, uint32_t end) {
    return greater(end_trim(layout, end), layout->sizes->turning_reach);
}

double edge_slack(const road_layout *layout, uint32_t edge) {
    return layout->curves[edge].length - end_reserve(layout, 2 * edge) - end_reserve(layout, 2 * edge + 1);
}

bool graph_copy(arena *arena, const road_graph *from, road_graph *to) {
    *to = *from;
    to->nodes.capacity = from->nodes.count, to->edges.capacity = from->edges.count;
    to->nodes.items = arena_copy(arena, from->nodes.items, from->nodes.count, sizeof(road_node));
    to->edges.items = arena_copy(arena, from->edges.items, from->edges.count, sizeof(road_edge));
    return to->nodes.items && to->edges.items;
}

box3 graph_bounds(const road_graph *graph) {
    box3 bounds = BOX3_EMPTY;
    for (size_t i = 0; i < graph->nodes.count; i++) bounds = box3_with(bounds, graph->nodes.items[i].position);
    return bounds;
}

uint64_t graph_hash(uint64_t hash, const road_graph *graph) {
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const road_node *node = &graph->nodes.items[i];
        hash = hash_number(hash_number(hash_number(hash, node->position.x), node->position.y), node->position.z);
        hash = hash_integer(hash, node->marks & SAVED_MARKS);
    }
    for (size_t i = 0; i < graph->edges.count; i++) {
        const road_edge *edge = &graph->edges.items[i];
        for (int end = 0; end < 2; end++)
            hash = hash_number(hash_integer(hash, (uint64_t)edge->nodes[end] << 8 | edge->lanes[end]),
                               edge->bends[end]);
    }
    return hash;
}

uint32_t *sets_singly(arena *arena, size_t count) {
    uint32_t *parents;
    if (!ALLOCATE_RAW(arena, parents, count)) return NULL;
    for (uint32_t i = 0; i < count; i++) parents[i] = i;
    return parents;
}
