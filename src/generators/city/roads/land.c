/* Streets on a terrain: which junctions can be built, the bridges and tunnels past the others, and how high each
 * is. */
#include "base/queue.h"
#include "base/text.h"
#include "generators/city/roads/draft.h"
#include "generators/city/roads/network.h"
#include "generators/terrain/build.h"

#define JUNCTION_REACH 12.0
#define LIGHT_EARTHWORK 5.0
#define HEAVY_EARTHWORK 8.0 /* where that leaves too much of the land unbuilt */
#define FREEBOARD 1.0       /* of a junction above the sea */
#define SHARE_OF_SPANS 0.35 /* that are built although there is a way round */

enum { MOST_ROUNDS = 12 };

static double ground_at(const drafter *drafter, vec3 place) {
    return field_height(drafter->ground, place.x, place.z);
}

static double wanted_height(const drafter *drafter, uint32_t node) {
    const road_node *own = &drafter->graph.nodes.items[node];
    if (own->marks & NODE_HEIGHT_KEPT) return own->position.y;
    return greater(ground_at(drafter, own->position), drafter->ground->sea_level + FREEBOARD);
}

static double greatest_rise(const drafter *drafter, uint32_t edge) {
    return profile_greatest_rise(edge_slack(&drafter->layout, edge), drafter->city->options->grade / 100);
}

bool land_is_gentle(const drafter *drafter, uint32_t edge) {
    const uint32_t *ends = drafter->graph.edges.items[edge].nodes;
    const road_node *nodes = drafter->graph.nodes.items;
    return !drafter->ground ||
           fabs(nodes[ends[0]].position.y - nodes[ends[1]].position.y) <= greatest_rise(drafter, edge) + 1e-6;
}

bool land_admits(const drafter *drafter, uint32_t edge) {
    if (!drafter->ground) return true;
    const road_layout *layout = &drafter->layout;
    const mw_curve *curve = &layout->curves[edge];
    double heights[2], give = 0;
    for (uint32_t end = 0; end < 2; end++) {
        uint32_t node = end_node(layout, 2 * edge + end);
        TRY(!node_is(layout, node, NODE_UNBUILDABLE));
        heights[end] = wanted_height(drafter, node);
        give += node_is(layout, node, NODE_HEIGHT_KEPT) ? 0 : 0.75 * drafter->earthwork;
    }
    TRY(fabs(heights[0] - heights[1]) <= greatest_rise(drafter, edge) + give + 1e-6);
    if (curve->length <= drafter->city->options->longest_span) return true;
    for (int count = (int)(curve->length / 5) + 1, i = 1; i < count; i++) {
        vec3 place = curve_point(curve, (double)i / count);
        place.y = mix(heights[0], heights[1], (double)i / count);
        TRY(structure_at(drafter->ground, place) == MW_ON_GROUND);
    }
    return true;
}

static bool is_on_the_map(const drafter *drafter, vec3 place) {
    const mw_height_field *ground = drafter->ground;
    area whole = {ground->origin[0], ground->origin[2], ground->origin[0] + ground->size[0],
                  ground->origin[2] + ground->size[2]};
    return area_holds(area_grown(whole, -2 * JUNCTION_REACH, -2 * JUNCTION_REACH), place.x, place.z);
}

bool land_is_buildable(const drafter *drafter, vec3 place) {
    double low = INFINITY, high = -INFINITY;
    for (int x = -1; x <= 1; x++) {
        for (int z = -1; z <= 1; z++) {
            double height = ground_at(drafter, vec3_add_scaled(place, (vec3){x, 0, z}, JUNCTION_REACH));
            low = lesser(low, height), high = greater(high, height);
        }
    }
    return low >= drafter->ground->sea_level && high - low <= 2.5 * drafter->earthwork &&
           is_on_the_map(drafter, place);
}

bool land_is_easy(const drafter *drafter, uint32_t edge) {
    const uint32_t *ends = drafter->graph.edges.items[edge].nodes;
    vec3 a = node_place(&drafter->graph, ends[0]), b = node_place(&drafter->graph, ends[1]);
    double from = ground_at(drafter, a), to = ground_at(drafter, b),
           middle = ground_at(drafter, vec3_mix(a, b, 0.5));
    double rise = profile_greatest_rise(vec3_distance(a, b) / 2, drafter->city->options->grade / 100);
    return lesser(lesser(from, to), middle) >= drafter->ground->sea_level + FREEBOARD &&
           fabs(from - middle) + fabs(middle - to) <= rise && is_on_the_map(drafter, a) &&
           is_on_the_map(drafter, b);
}

/* Leads straight on past nodes that cannot be built, to one that can. */
static bool add_span(drafter *drafter, const neighbours *neighbours, uint32_t end) {
    road_graph *graph = &drafter->graph;
    uint32_t start = node_of(graph, end), node = node_of(graph, end ^ 1);
    bool is_avenue = edge_is_avenue(&graph->edges.items[end / 2]);
    vec3 heading = heading_of(graph, end);
    double longest = drafter->city->options->longest_span;
    while (graph->nodes.items[node].marks & NODE_UNBUILDABLE) {
        double straightest = 0.8;
        end = NO_INDEX;
        for (uint32_t other = neighbours->first[node]; other != NO_INDEX; other = neighbours->next[other])
            if (vec3_dot(heading, heading_of(graph, other)) > straightest)
                straightest = vec3_dot(heading, heading_of(graph, other)), end = other;
        if (end == NO_INDEX) return true;
        node = node_of(graph, end ^ 1);
        if (vec3_distance(node_place(graph, start), node_place(graph, node)) > longest) return true;
    }
    random_stream random = random_make(drafter->seed, "span", (uint64_t)start << 32 | node);
    uint8_t lanes = is_avenue ? (uint8_t)drafter->city->options->avenue_lanes : 1;
    road_edge span = {
        {start, node}, .lanes = {lanes, lanes}, .is_spare = !is_avenue && random_unit(&random) > SHARE_OF_SPANS};
    return start > node || LIST_PUSH(drafter->scratch, graph->edges, span);
}

static bool add_spans(drafter *drafter) {
    const road_graph *graph = &drafter->graph;
    uint32_t ends = 2 * (uint32_t)graph->edges.count;
    neighbours neighbours;
    TRY(neighbours_find(drafter, &neighbours));
    for (uint32_t end = 0; end < ends; end++)
        if (!(graph->nodes.items[node_of(graph, end)].marks & NODE_UNBUILDABLE) &&
            (graph->nodes.items[node_of(graph, end ^ 1)].marks & NODE_UNBUILDABLE))
            TRY(add_span(drafter, &neighbours, end));
    return true;
}

/* The greatest heights within the grade that are nowhere above the wanted ones; with a `sign` of -1, the least that
 * are nowhere below. NULL on failure. */
static double *envelope(const drafter *drafter, double sign, bool of_kept_only) {
    const road_layout *layout = &drafter->layout;
    queue queue = {0};
    double *heights;
    if (!ALLOCATE_RAW(drafter->scratch, heights, drafter->graph.nodes.count)) return NULL;
    for (uint32_t node = 0; node < drafter->graph.nodes.count; node++) {
        bool counts = !of_kept_only || node_is(layout, node, NODE_HEIGHT_KEPT);
        heights[node] = counts ? sign * wanted_height(drafter, node) : INFINITY;
        if (counts && !queue_push(drafter->scratch, &queue, (float)heights[node], node)) return NULL;
    }
    while (queue.count > 0) {
        uint32_t node = queue_pop(&queue);
        for (uint32_t i = 0; i < layout->arms[node].count; i++) {
            uint32_t end = layout->arms[node].ends[i], other = end_node(layout, end ^ 1);
            double height = heights[node] + greatest_rise(drafter, end / 2);
            if (height >= heights[other]) continue;
            heights[other] = height;
            if (!queue_push(drafter->scratch, &queue, (float)height, other)) return NULL;
        }
    }
    return heights;
}

/* Means and clamps of heights that keep to the grade keep to it too. Half-way between the two envelopes, the
 * greatest cut or fill is the least that it can be. */
static bool settle_heights(drafter *drafter, double *worst) {
    const double *below = envelope(drafter, 1, false), *above = envelope(drafter, -1, false);
    const double *highest = envelope(drafter, 1, true), *lowest = envelope(drafter, -1, true);
    TRY(below && above && highest && lowest);
    *worst = 0;
    for (uint32_t i = 0; i < drafter->graph.nodes.count; i++) {
        road_node *node = &drafter->graph.nodes.items[i];
        if (drafter->layout.arms[i].count == 0) continue;
        drafter->is_spoilt |= -lowest[i] > highest[i] + 1e-6;
        if (node->marks & NODE_HEIGHT_KEPT) continue;
        node->position.y = clamp((below[i] - above[i]) / 2, -lowest[i], highest[i]);
        *worst = greater(*worst, fabs(node->position.y - wanted_height(drafter, i)));
    }
    return true;
}

/* Gives up the junctions that need the most earthwork. Returns how many cannot be built in all. */
static size_t give_up_sites(drafter *drafter, double worst) {
    size_t count = 0;
    for (uint32_t i = 0; i < drafter->graph.nodes.count; i++) {
        road_node *node = &drafter->graph.nodes.items[i];
        double fill = node->position.y - wanted_height(drafter, i);
        /* Every cut is matched by a fill, and it is the hilltops that go, so that the town keeps to the low ground.
         */
        if (drafter->layout.arms[i].count > 0 &&
            (drafter->district ? fabs(fill) : -fill) > greater(drafter->earthwork, 0.7 * worst))
            node->marks |= NODE_UNBUILDABLE;
        if (node->marks & NODE_HEIGHT_KEPT) node->marks &= ~(uint32_t)NODE_UNBUILDABLE;
        count += (node->marks & NODE_UNBUILDABLE) != 0;
    }
    return count;
}

/* `share` is that of the dry nodes which streets then reach. */
static bool fit_within(drafter *drafter, size_t drafted, double earthwork, double *share) {
    road_graph *graph = &drafter->graph;
    size_t given_up = 0, dry = 0, built = 0;
    drafter->earthwork = earthwork;
    for (road_node *node = graph->nodes.items; node < graph->nodes.items + graph->nodes.count; node++) {
        node->marks &= ~(uint32_t)NODE_UNBUILDABLE;
        if (!(node->marks & NODE_HEIGHT_KEPT) && !land_is_buildable(drafter, node->position))
            node->marks |= NODE_UNBUILDABLE, given_up++;
        dry += ground_at(drafter, node->position) >= drafter->ground->sea_level;
    }
    for (int round = 0; round < MOST_ROUNDS; round++) {
        double worst;
        size_t before = given_up;
        graph->edges.count = drafted;
        TRY(add_spans(drafter) && fit_edges(drafter) && settle_heights(drafter, &worst));
        given_up = give_up_sites(drafter, worst);
        if (given_up == before) break;
    }
    for (size_t i = 0; i < graph->nodes.count; i++) built += drafter->layout.arms[i].count > 0;
    *share = (double)built / greater((double)dry, 1);
    return true;
}

/* A district's nodes are those of the earlier streets, and have slid already. */
static bool fit_to_steep_land(drafter *drafter, size_t drafted, double *share) {
    drafter->graph.edges.count = drafted, drafter->earthwork = HEAVY_EARTHWORK;
    return (drafter->district || hillside_bend_draft(drafter)) &&
           fit_within(drafter, drafter->graph.edges.count, HEAVY_EARTHWORK, share);
}

bool land_fit_edges(drafter *drafter) {
    const city_options *options = drafter->city->options;
    context *context = drafter->scratch->context;
    size_t drafted = drafter->graph.edges.count;
    double share;
    TRY(fit_within(drafter, drafted, LIGHT_EARTHWORK, &share));
    if (share < 0.5) TRY(fit_to_steep_land(drafter, drafted, &share));
    if (drafter->district) return true;
    if (drafter->is_spoilt)
        return fail(context, MW_ERROR_RULES,
                    "%s has no buildable land: no three streets of %s m fit on dry ground within a grade of %s%%. "
                    "Lower its \"sea_level\" or its height, or raise \"grade\" here",
                    options->terrain, number_rounded(options->block).text, number_rounded(options->grade).text);
    if (share < 0.2 && drafter->banned.count == 0)
        warn(context, "%s: streets reach only %d%% of the dry land; for more, lower its height or raise \"grade\"",
             options->terrain, (int)(100 * share));
    return true;
}
