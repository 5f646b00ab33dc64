/* The centre lines of the lanes, the places on them to start a car, and the index that finds them. */
#include "analysis/roads/lanes.h"
#include "analysis/roads/nearest.h"
#include "generators/city/roads/network.h"

#define POINT_SPACING 2.0 /* at most, where a lane is not straight and level */
#define SPAWN_SPACING 30.0
#define SHORTEST_FOR_A_SPAWN 10.0

static size_t links_of(const mw_curve *curve) {
    if (curve_is_level(curve) && curve_is_straight(curve)) return 1;
    double turn = fabs(turn_between(curve_end(curve, 0).forward, curve_end(curve, 1).forward));
    return (size_t)greater(ceil(curve->length / POINT_SPACING), ceil(turn / (10 * DEGREE)));
}

static bool add_lines(paver *paver, const mw_road *road) {
    mw_lane *lanes = paver->lanes + road->first_lane;
    size_t count = 1, done = 0;
    double *points;
    for (uint32_t i = 0; i < road->curve_count; i++) count += links_of(&road->curves[i]);
    TRY(ALLOCATE_RAW(paver->arena, points, 3 * count * road->lane_count));
    for (const mw_curve *curve = road->curves; curve < road->curves + road->curve_count; curve++) {
        for (size_t links = links_of(curve), i = curve != road->curves; i <= links; i++, done++) {
            road_pose pose = curve_pose(curve, curve->length * ((double)i / (double)links));
            for (uint32_t k = 0; k < road->lane_count; k++) {
                vec3 point = pose_shifted(pose, lanes[k].offset).position;
                if (lanes[k].type == MW_LANE_SIDEWALK) point.y += paver->network->kerb_height;
                vec3_to_doubles(point, points + 3 * (k * count + (lanes[k].number > 0 ? count - 1 - done : done)));
            }
        }
    }
    for (uint32_t k = 0; k < road->lane_count; k++)
        lanes[k].points = points + 3 * count * k, lanes[k].point_count = count;
    return true;
}

static size_t spawns_on(const mw_road_network *network, const mw_lane *lane) {
    mw_road_type type = network->roads[lane->road].type;
    bool is_fit = lane->type == MW_LANE_DRIVING && (type == MW_ROAD_STREET || type == MW_ROAD_AVENUE);
    return is_fit && lane->length >= SHORTEST_FOR_A_SPAWN ? (size_t)greater(1, lane->length / SPAWN_SPACING) : 0;
}

static bool add_spawns(paver *paver) {
    mw_road_network *network = paver->network;
    mw_lane_place *spawn;
    for (size_t i = 0; i < network->lane_count; i++) network->spawn_count += spawns_on(network, &network->lanes[i]);
    TRY(ALLOCATE_RAW(paver->arena, spawn, network->spawn_count));
    network->spawns = spawn;
    for (size_t i = 0; i < network->lane_count; i++) {
        const mw_lane *lane = &network->lanes[i];
        for (size_t count = spawns_on(network, lane), k = 0; k < count; k++)
            *spawn++ = lane_place_at(network, (int32_t)i, lane->length * ((double)k + 0.5) / (double)count);
    }
    return true;
}

bool lane_lines_add(paver *paver) {
    size_t count = paver->network->road_count;
    for (size_t i = 0; i < count; i++) {
        if (i % 16384 == 0) TRY(progress(paver->arena->context, "drawing lanes", (double)i / (double)count));
        TRY(add_lines(paver, &paver->roads[i]));
    }
    return add_spawns(paver) && nearest_index_roads(paver->arena, paver->scratch, paver->network);
}
