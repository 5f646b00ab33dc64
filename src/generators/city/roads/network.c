#include "generators/city/roads/network.h"

#define KERB_HEIGHT 0.15
#define AVENUE_PACE 1.2
#define TURNING_SPEED 7.0 /* metres a second */

static double speed_limit(const paver *paver, mw_road_type type) {
    double usual = paver->city->options->speed_limit / 3.6;
    if (type == MW_ROAD_AVENUE) return AVENUE_PACE * usual;
    return type == MW_ROAD_STREET || type == MW_ROAD_AHEAD ? usual : lesser(usual, TURNING_SPEED);
}

bool road_add(paver *paver, mw_road_type type, int32_t junction, int32_t start, int32_t end) {
    mw_road *road = &paver->roads[paver->network->road_count++];
    *road =
        (mw_road){.curves = arena_copy(paver->arena, paver->curves.items, paver->curves.count, sizeof(mw_curve)),
                  .curve_count = (uint32_t)paver->curves.count,
                  .type = type,
                  .junction = junction,
                  .ends = {start, end},
                  .first_lane = (uint32_t)paver->network->lane_count,
                  .speed_limit = speed_limit(paver, type)};
    for (size_t i = 0; i < paver->curves.count; i++) road->length += paver->curves.items[i].length;
    paver->curves.count = 0;
    return road->curves != NULL;
}

mw_lane *lane_add(paver *paver, int32_t number, mw_lane_type type, double offset) {
    mw_road *road = &paver->roads[paver->network->road_count - 1];
    mw_lane *lane = &paver->lanes[paver->network->lane_count++];
    double turn = 0;
    for (const mw_curve *curve = road->curves; curve < road->curves + road->curve_count; curve++)
        if (!curve_is_straight(curve))
            turn += turn_between(curve_end(curve, 0).forward, curve_end(curve, 1).forward);
    road->lane_count++;
    *lane = (mw_lane){.road = (int32_t)paver->network->road_count - 1,
                      .number = number,
                      .type = type,
                      .signal = -1,
                      .joins = {-1, -1},
                      .width = type == MW_LANE_DRIVING ? paver->city->sizes.lane : paver->city->sizes.sidewalk,
                      .offset = offset,
                      .length = road->length - offset * turn};
    return lane;
}

bool street_add(paver *paver, mw_road_type type, uint32_t along, uint32_t against) {
    const road_sizes *sizes = &paver->city->sizes;
    double kerb = (along + against) * sizes->lane / 2;
    TRY(road_add(paver, type, -1, -1, -1));
    lane_add(paver, (int32_t)against + 1, MW_LANE_SIDEWALK, -kerb - sizes->sidewalk / 2);
    for (uint32_t i = 0; i < along + against; i++)
        lane_add(paver, (int32_t)against - (int32_t)i - (i >= against), MW_LANE_DRIVING,
                 (i + 0.5) * sizes->lane - kerb);
    lane_add(paver, -(int32_t)along - 1, MW_LANE_SIDEWALK, kerb + sizes->sidewalk / 2);
    paver->network->street_count++;
    return true;
}

static bool junction_add(paver *paver, uint32_t node, mw_junction_type type, vec3 position, const mw_arm *arms,
                         uint32_t arm_count) {
    size_t index = paver->network->junction_count++;
    paver->nodes[index] = node;
    paver->junctions[index] = (mw_junction){{position.x, position.y, position.z},
                                            type,
                                            arm_count,
                                            .arms = arena_copy(paver->arena, arms, arm_count, sizeof *arms)};
    for (uint32_t i = 0; i < arm_count; i++) paver->roads[arms[i].road].ends[arms[i].end] = (int32_t)index;
    return paver->junctions[index].arms != NULL;
}

/* A roundabout is a junction for each arm, and a one-way street from each of those to the next. */
static bool add_roundabout(paver *paver, uint32_t node) {
    const road_layout *layout = &paver->layout;
    const node_arms *arms = &layout->arms[node];
    vec3 centre = layout->graph->nodes.items[node].position, spokes[MOST_ARMS];
    double radius = ring_radius(layout, node);
    int32_t first = (int32_t)paver->network->road_count;
    for (uint32_t i = 0; i < arms->count; i++) {
        /* Where the arm would meet the ring if it went straight on. */
        road_pose arm = arm_pose(paver->network, paver->arms[arms->ends[i]]);
        vec3 out = levelled(vec3_subtract(arm.position, centre));
        spokes[i] =
            vec3_scale(vec3_normalize(vec3_add_scaled(out, arm.forward, radius - vec3_length(out))), radius);
    }
    for (uint32_t i = 0; i < arms->count; i++) {
        uint32_t next = (i + 1) % arms->count;
        double gap = -turn_between(spokes[i], spokes[next]), sine, cosine;
        double before = ring_trim(layout, arms->ends[i]) / radius,
               after = ring_trim(layout, arms->ends[next]) / radius;
        double sweep = greater((gap > 1e-9 ? gap : gap + 2 * PI) - before - after, 1 / radius);
        sine_cosine(-before, &sine, &cosine);
        vec3 start = vec3_add_scaled(vec3_add_scaled(centre, spokes[i], cosine), right_of(spokes[i]), sine);
        TRY(curves_circle(paver, centre, start, -sweep));
        for (size_t k = 0; k < paver->curves.count; k++)
            paver->curves.items[k].structure = structure_at(paver->ground, centre);
        TRY(street_add(paver, MW_ROAD_RING, 1, 0));
    }
    for (uint32_t i = 0; i < arms->count; i++) {
        mw_arm own[] = {paver->arms[arms->ends[i]],
                        {first + (int32_t)i, 0},
                        {first + (int32_t)((i + arms->count - 1) % arms->count), 1}};
        TRY(junction_add(paver, node, MW_JUNCTION_ROUNDABOUT, vec3_add(centre, spokes[i]), own, 3));
    }
    return true;
}

static bool add_junctions(paver *paver, uint32_t node) {
    const node_arms *ends = &paver->layout.arms[node];
    mw_arm arms[MOST_ARMS];
    bool is_roundabout = node_is(&paver->layout, node, NODE_ROUNDABOUT);
    const road_edge *first = end_edge(&paver->layout, ends->ends[0]);
    if (ends->count == 1 && (is_roundabout || first->lanes[0] != 1 || first->lanes[1] != 1))
        return fail(paver->arena->context, MW_ERROR_INPUT,
                    "node %u of the plan is a dead end, so it must have one lane each way and no roundabout", node);
    if (is_roundabout) return add_roundabout(paver, node);
    for (uint32_t i = 0; i < ends->count; i++) arms[i] = paver->arms[ends->ends[i]];
    return junction_add(paver, node, ends->count == 1 ? MW_JUNCTION_DEAD_END : MW_JUNCTION_PLAIN,
                        paver->layout.graph->nodes.items[node].position, arms, ends->count);
}

/* For all that there could be, so that nothing is ever moved. Memory that is not written to costs nothing. */
static bool make_room(paver *paver) {
    const road_layout *layout = &paver->layout;
    size_t streets = paver->chains.count, junctions = 0, ways = 0, lanes = 0;
    for (uint32_t node = 0; node < layout->graph->nodes.count; node++) {
        const node_arms *arms = &layout->arms[node];
        size_t in = 0, out = 0, back = 0;
        if (!paver->is_junction[node]) continue;
        for (uint32_t i = 0; i < arms->count; i++) {
            const uint8_t *own = end_edge(layout, arms->ends[i])->lanes;
            out += own[arms->ends[i] % 2], in += own[1 - arms->ends[i] % 2], back += (size_t)own[0] * own[1];
        }
        lanes += out + arms->count;
        if (node_is(layout, node, NODE_ROUNDABOUT))
            streets += arms->count, lanes += 3 * arms->count, junctions += arms->count,
                ways += in + out + 4 * arms->count;
        else
            junctions++, ways += in * out - back + arms->count + 1;
    }
    mw_road_network *network = paver->network;
    TRY(ALLOCATE_RAW(paver->arena, paver->roads, streets + ways) &&
        ALLOCATE_RAW(paver->arena, paver->lanes, lanes + ways) &&
        ALLOCATE_RAW(paver->arena, paver->junctions, junctions) &&
        ALLOCATE_RAW(paver->scratch, paver->nodes, junctions) &&
        ALLOCATE_RAW(paver->scratch, paver->arms, 2 * layout->graph->edges.count));
    network->roads = paver->roads, network->lanes = paver->lanes, network->junctions = paver->junctions;
    return true;
}

bool network_pave(paver *paver, const road_graph *graph) {
    TRY(layout_survey(paver->scratch, (road_graph *)graph, &paver->city->sizes, &paver->layout) &&
        ALLOCATE(paver->arena, paver->network, 1) && streets_find(paver) && make_room(paver) &&
        streets_pave(paver));
    paver->network->kerb_height = KERB_HEIGHT;
    for (uint32_t node = 0; node < graph->nodes.count; node++)
        if (paver->is_junction[node]) TRY(add_junctions(paver, node));
    size_t count = paver->network->junction_count;
    for (uint32_t i = 0; i < count; i++) {
        if (i % 4096 == 0) TRY(progress(paver->arena->context, "paving junctions", i / (double)count));
        TRY(junction_pave(paver, i));
    }
    return true;
}
