/* What lies within a junction: a sidewalk round each corner, and a road for each turn of each lane. */
#include "generators/city/roads/network.h"

#define AHEAD_COSINE 0.8 /* an exit that is more nearly in line than this is straight on */

/* An arm as a driver at the junction sees it. Lanes are counted from the driver's left. */
typedef struct approach {
    int32_t road;
    road_pose pose; /* facing out */
    int32_t lanes_in[MOST_LANES], lanes_out[MOST_LANES];
    uint32_t in_count, out_count;
    int32_t sidewalk_in, sidewalk_out;
} approach;

typedef struct crossing {
    paver *paver;
    int32_t junction;
    mw_structure structure;
    bool is_open, is_ring;
    approach approaches[MOST_ARMS];
    uint32_t count;
} crossing;

static approach approach_of(const mw_road_network *network, mw_arm arm) {
    const mw_road *road = &network->roads[arm.road];
    approach approach = {arm.road, .pose = arm_pose(network, arm)};
    /* From the right to the left of one who faces out. */
    int32_t first = (int32_t)road->first_lane, last = first + (int32_t)road->lane_count - 1,
            step = arm.end ? 1 : -1;
    approach.sidewalk_out = arm.end ? first : last, approach.sidewalk_in = arm.end ? last : first;
    for (int32_t lane = approach.sidewalk_out + step; lane != approach.sidewalk_in; lane += step)
        if ((network->lanes[lane].number < 0) == (arm.end == 1)) approach.lanes_in[approach.in_count++] = lane;
    for (int32_t lane = approach.sidewalk_in - step; lane != approach.sidewalk_out; lane -= step)
        if ((network->lanes[lane].number < 0) != (arm.end == 1)) approach.lanes_out[approach.out_count++] = lane;
    return approach;
}

/* On the lane's left edge, for one who comes in or goes out on it. */
static road_pose edge_pose(const crossing *crossing, const approach *approach, int32_t lane, bool is_coming) {
    const mw_lane *own = &crossing->paver->lanes[lane];
    road_pose pose = is_coming ? pose_reversed(approach->pose) : approach->pose;
    pose.grade = 0;
    return pose_shifted(pose, (own->number < 0 ? own->offset : -own->offset) - own->width / 2);
}

/* Swings right, goes round a circle to the left, and swings back. The line is this far right of the lane's left
 * edge. */
static bool add_turning_circle(const crossing *crossing, double offset) {
    paver *paver = crossing->paver;
    const road_sizes *sizes = &paver->city->sizes;
    road_pose in = pose_reversed(crossing->approaches[0].pose);
    double swing = sizes->lane + sizes->kerb_radius, angle = arc_tangent(sizes->turning_reach, swing);
    vec3 centre = vec3_add_scaled(in.position, in.forward, sizes->turning_reach);
    TRY(curves_circle(paver, pose_shifted(in, swing).position, pose_shifted(in, offset).position, angle));
    TRY(curves_circle(paver, centre, curve_point(&paver->curves.items[paver->curves.count - 1], 1),
                      -PI - 2 * angle));
    return curves_circle(paver, pose_shifted(in, -swing).position,
                         curve_point(&paver->curves.items[paver->curves.count - 1], 1), angle);
}

static bool add_way(const crossing *crossing, mw_road_type type, const approach *from, int32_t from_lane,
                    const approach *to, int32_t to_lane) {
    paver *paver = crossing->paver;
    const mw_lane *source = &paver->lanes[from_lane];
    if (crossing->count == 1)
        TRY(add_turning_circle(crossing, type == MW_ROAD_CORNER ? paver->city->sizes.lane : 0));
    else
        TRY(curves_join(paver, edge_pose(crossing, from, from_lane, true),
                        edge_pose(crossing, to, to_lane, false)));
    for (size_t i = 0; i < paver->curves.count; i++) {
        mw_curve *curve = &paver->curves.items[i];
        curve->heights[0] = curve->heights[1] = paver->junctions[crossing->junction].position[1];
        curve->structure = crossing->structure;
    }
    TRY(road_add(paver, type, crossing->junction, from->road, to->road));
    mw_lane *lane = lane_add(paver, -1, source->type, source->width / 2);
    lane->joins[0] = from_lane, lane->joins[1] = to_lane;
    if (type == MW_ROAD_AHEAD)
        paver->roads[lane->road].speed_limit =
            lesser(paver->roads[from->road].speed_limit, paver->roads[to->road].speed_limit);
    return true;
}

/* The exits from an arm, from the driver's right to the left. */
typedef struct exits {
    const approach *to[MOST_ARMS];
    mw_road_type types[MOST_ARMS];
    uint32_t count;
    int32_t ahead; /* which of them, or -1 */
} exits;

static exits find_exits(const crossing *crossing, uint32_t arm) {
    const approach *from = &crossing->approaches[arm];
    exits exits = {.ahead = -1};
    double straightest = AHEAD_COSINE;
    for (uint32_t step = 1; step < crossing->count; step++) {
        const approach *to = &crossing->approaches[(arm + step) % crossing->count];
        if (to->out_count == 0) continue;
        double cosine = -vec3_dot(from->pose.forward, to->pose.forward);
        if (crossing->is_ring) cosine = arm == 2 && step == 2 ? 1 : 0;
        if (cosine > straightest) straightest = cosine, exits.ahead = (int32_t)exits.count;
        bool is_right = crossing->is_ring || vec3_dot(right_of(from->pose.forward), to->pose.forward) < 0;
        exits.types[exits.count] = is_right ? MW_ROAD_RIGHT_TURN : MW_ROAD_LEFT_TURN;
        exits.to[exits.count++] = to;
    }
    if (exits.ahead >= 0) exits.types[exits.ahead] = MW_ROAD_AHEAD;
    return exits;
}

/* Lanes keep their place straight on. Turns start from the lane on their side, or from that half of the lanes where
 * no street leads on, and may end in any lane. */
static bool is_allowed(const crossing *crossing, const exits *exits, uint32_t exit, uint32_t lane, uint32_t lanes,
                       uint32_t target) {
    uint32_t targets = exits->to[exit]->out_count;
    if (crossing->is_open) return true;
    if ((int32_t)exit == exits->ahead || (exits->count == 1 && lanes == targets))
        return lane == target || (lane >= targets && target == targets - 1) ||
               (target >= lanes && lane == lanes - 1);
    if (exits->ahead >= 0) return lane == ((int32_t)exit < exits->ahead ? lanes - 1 : 0);
    if (exits->count == 1) return true;
    return exit == 0 ? 2 * lane + 1 >= lanes : 2 * lane + 1 <= lanes;
}

static bool add_turns(const crossing *crossing, uint32_t arm) {
    paver *paver = crossing->paver;
    const approach *from = &crossing->approaches[arm];
    exits exits = find_exits(crossing, arm);
    for (uint32_t lane = 0; lane < from->in_count; lane++) {
        int32_t source = from->lanes_in[lane], first = (int32_t)paver->network->lane_count, *next;
        if (crossing->count == 1) TRY(add_way(crossing, MW_ROAD_U_TURN, from, source, from, from->lanes_out[0]));
        for (uint32_t exit = 0; exit < exits.count; exit++)
            for (uint32_t target = 0; target < exits.to[exit]->out_count; target++)
                if (is_allowed(crossing, &exits, exit, lane, from->in_count, target))
                    TRY(add_way(crossing, exits.types[exit], from, source, exits.to[exit],
                                exits.to[exit]->lanes_out[target]));
        size_t count = paver->network->lane_count - (size_t)first;
        TRY(ALLOCATE_RAW(paver->arena, next, count));
        for (size_t i = 0; i < count; i++) {
            mw_lane *way = &paver->lanes[(size_t)first + i];
            next[i] = first + (int32_t)i;
            way->next = &way->joins[1], way->next_count = 1;
        }
        paver->lanes[source].next = next, paver->lanes[source].next_count = count;
    }
    return true;
}

bool junction_pave(paver *paver, uint32_t index) {
    mw_junction *junction = &paver->junctions[index];
    const road_node *node = &paver->layout.graph->nodes.items[paver->nodes[index]];
    crossing crossing = {paver,
                         (int32_t)index,
                         structure_at(paver->ground, node->position),
                         .is_open = (node->marks & NODE_OPEN) != 0,
                         .is_ring = junction->type == MW_JUNCTION_ROUNDABOUT,
                         .count = junction->arm_count};
    for (uint32_t i = 0; i < crossing.count; i++)
        crossing.approaches[i] = approach_of(paver->network, junction->arms[i]);
    junction->first_road = (uint32_t)paver->network->road_count;
    for (uint32_t i = 0; i < crossing.count; i++) {
        const approach *from = &crossing.approaches[i], *to = &crossing.approaches[(i + 1) % crossing.count];
        TRY(add_way(&crossing, MW_ROAD_CORNER, from, from->sidewalk_in, to, to->sidewalk_out));
    }
    for (uint32_t i = 0; i < crossing.count; i++) TRY(add_turns(&crossing, i));
    junction->road_count = (uint32_t)paver->network->road_count - junction->first_road;
    return true;
}
