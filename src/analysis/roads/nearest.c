#include "analysis/roads/nearest.h"

#include "analysis/roads/lanes.h"
#include "geometry/bvh.h"

/* A tree of boxes over the roads that can be driven. The tree is one for triangles, so road i stands in it as the
 * points 2 i and 2 i + 1, which are opposite corners of its box. */
struct mw_road_index {
    bvh tree;
    box4 *boxes;
};

/* From above, no lane's centre leaves the box round the control points by more than the widest offset. */
static box3 lanes_bounds(const mw_road_network *network, const mw_road *road, const mw_curve *curve) {
    box3 box = BOX3_EMPTY;
    for (int i = 0; i < 4; i++) box = box3_with(box, (vec3){curve->points[i][0], 0, curve->points[i][1]});
    return box3_grown(box, fabs(network->lanes[road->first_lane + road->lane_count - 1].offset));
}

static double distance_from_above(box3 box, vec3 point) {
    return vec3_length((vec3){point.x - clamp(point.x, box.low.x, box.high.x), 0,
                              point.z - clamp(point.z, box.low.z, box.high.z)});
}

bool nearest_index_roads(arena *results, arena *scratch, mw_road_network *network) {
    struct mw_road_index *index;
    corners *entries;
    float4 *points;
    size_t count = 0;
    TRY(ALLOCATE(results, index, 1) && ALLOCATE_RAW(results, entries, network->road_count) &&
        ALLOCATE_RAW(scratch, points, 2 * network->road_count));
    for (uint32_t i = 0; i < network->road_count; i++) {
        const mw_road *road = &network->roads[i];
        uint32_t low = 2 * i, high = low + 1;
        box3 box = BOX3_EMPTY;
        if (road->type == MW_ROAD_CORNER) continue;
        for (uint32_t k = 0; k < road->curve_count; k++)
            box = box3_join(box, lanes_bounds(network, road, &road->curves[k]));
        /* So that it still holds the road once it is rounded to floats. */
        box = box3_grown(box, 1e-6 * (vec3_length(box.low) + vec3_length(box.high)));
        points[low] = float4_from_vec3(box.low), points[high] = float4_from_vec3(box.high);
        entries[count++] = (corners){{low, high, high}};
    }
    TRY(bvh_build(results, entries, count, points, &index->tree) &&
        ALLOCATE_RAW(results, index->boxes, index->tree.node_count));
    bvh_refit(&index->tree, points, index->boxes);
    network->index = count > 0 ? index : NULL;
    return true;
}

typedef struct search {
    const mw_road_network *network;
    vec3 point;
    const vec3 *forward;
    double distance, along; /* of the best so far */
    int32_t lane;
} search;

static void try_road(search *search, const mw_road *road) {
    const mw_road_network *network = search->network;
    double end = 0;
    for (const mw_curve *curve = road->curves; curve < road->curves + road->curve_count; curve++) {
        double start = end;
        end += curve->length;
        if (distance_from_above(lanes_bounds(network, road, curve), search->point) > search->distance + 1e-6)
            continue;
        double along = curve_distance_abeam(curve, search->point), share = (start + along) / road->length;
        road_pose pose = curve_pose(curve, along);
        for (int32_t i = (int32_t)road->first_lane; i < (int32_t)(road->first_lane + road->lane_count); i++) {
            const mw_lane *lane = &network->lanes[i];
            double distance = vec3_distance(pose_shifted(pose, lane->offset).position, search->point);
            double agreement =
                search->forward ? vec3_dot(*search->forward, pose.forward) * (lane->number > 0 ? -1 : 1) : 1;
            bool is_nearer = distance < search->distance || (distance == search->distance && i < search->lane);
            if (lane->type != MW_LANE_DRIVING || !is_nearer || agreement < 0.7) continue;
            search->distance = distance, search->lane = i;
            search->along = lane->length * (lane->number > 0 ? 1 - share : share);
        }
    }
}

/* The nearer child goes first, and what it finds mostly rules the other out. */
static void try_node(search *search, uint32_t at) {
    const struct mw_road_index *index = search->network->index;
    bvh_node node = index->tree.nodes[at];
    for (uint32_t i = 0; i < node.count; i++)
        try_road(search, &search->network->roads[index->tree.triangles[node.first + i].at[0] / 2]);
    if (node.count > 0) return;
    uint32_t children[] = {at + 1, node.first};
    double gaps[2];
    for (int i = 0; i < 2; i++)
        gaps[i] = distance_from_above(box4_to_box3(index->boxes[children[i]]), search->point);
    for (int first = gaps[1] < gaps[0], i = 0; i < 2; i++)
        if (gaps[first ^ i] <= search->distance) try_node(search, children[first ^ i]);
}

mw_lane_place nearest_find_lane(const mw_road_network *network, vec3 point, const vec3 *forward) {
    search search = {network, point, forward, INFINITY, .lane = -1};
    if (network->index) try_node(&search, 0);
    for (size_t i = 0; !network->index && i < network->road_count; i++)
        if (network->roads[i].type != MW_ROAD_CORNER) try_road(&search, &network->roads[i]);
    return search.lane < 0 ? (mw_lane_place){.lane = -1} : lane_place_at(network, search.lane, search.along);
}
