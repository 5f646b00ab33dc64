/* Figures that describe a road network. Streets count from the middle of one junction to that of the next. */
#include "generators/city/roads/network.h"

enum {
    JUNCTIONS,
    ROAD_LENGTH,
    DEAD_ENDS,
    CIRCUITY,
    THREE_WAY,
    FOUR_WAY,
    ROUNDABOUTS,
    ONE_WAY,
    BRIDGES,
    TUNNELS,
    METRIC_COUNT
};

static const char *const names[METRIC_COUNT] = {"junctions",       "road_length",    "dead_ends",   "circuity",
                                                "three_way_share", "four_way_share", "roundabouts", "one_way_share",
                                                "bridges",         "tunnels"};

bool road_metrics_name(mw_recipe *recipe) {
    for (int i = 0; i < METRIC_COUNT; i++) TRY(LIST_PUSH(&recipe->arena, recipe->metric_names, names[i]));
    return true;
}

static void count_structures(const mw_road *road, double *values) {
    for (uint32_t i = 0; i < road->curve_count; i++) {
        mw_structure own = road->curves[i].structure;
        if (own != MW_ON_GROUND && (i == 0 || own != road->curves[i - 1].structure))
            values[own == MW_BRIDGE ? BRIDGES : TUNNELS]++;
    }
}

void road_metrics_measure(const paver *paver, mw_value *metrics) {
    const road_layout *layout = &paver->layout;
    double values[METRIC_COUNT] = {0}, direct = 0;
    for (uint32_t node = 0; node < layout->graph->nodes.count; node++) {
        uint32_t arms = layout->arms[node].count;
        values[JUNCTIONS] += arms >= 3, values[DEAD_ENDS] += arms == 1;
        values[THREE_WAY] += arms == 3, values[FOUR_WAY] += arms == 4;
        values[ROUNDABOUTS] += arms > 0 && node_is(layout, node, NODE_ROUNDABOUT);
    }
    for (size_t i = 0; i < paver->chains.count; i++) {
        const mw_road *road = &paver->roads[i];
        chain chain = paver->chains.items[i];
        vec3 ends[] = {levelled(layout->graph->nodes.items[end_node(layout, chain.first_end)].position),
                       levelled(layout->graph->nodes.items[end_node(layout, chain.last_end)].position)};
        double length = road->length;
        for (int end = 0; end < 2; end++)
            length += vec3_distance(ends[end], levelled(road_end(road, end).position));
        values[ROAD_LENGTH] += length, direct += vec3_distance(ends[0], ends[1]);
        values[ONE_WAY] += edge_is_one_way(end_edge(layout, chain.first_end));
        count_structures(road, values);
    }
    values[CIRCUITY] = greater(1, values[ROAD_LENGTH] / greater(direct, 1));
    values[THREE_WAY] /= greater(values[JUNCTIONS], 1), values[FOUR_WAY] /= greater(values[JUNCTIONS], 1);
    values[ONE_WAY] /= (double)paver->chains.count;
    for (int i = 0; i < METRIC_COUNT; i++) metrics[i].number = values[i];
}
