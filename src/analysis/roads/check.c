/* The rules that a network must keep to be driven, and to work as OpenDRIVE. Each reports its first fault. Roads
 * and junctions are named by their OpenDRIVE ids. */
#include "analysis/roads/check.h"

#include "analysis/roads/lanes.h"
#include "base/text.h"

#define MOST_GAP 0.01
#define MOST_KINK 0.002 /* radians; also of the grade */
#define MOST_LENGTH_ERROR 0.001

static vec3 middle_of(const mw_road *road) {
    return road_pose_at(road, road->length / 2).position;
}

#define fault_of(report, rule, network, road, format, ...)                                                         \
    report_fault(report, rule, NULL, middle_of(road), "road %td " format, (road) - (network)->roads + 1,           \
                 __VA_ARGS__)

static bool is_street(const mw_road_network *network, int32_t road) {
    return road >= 0 && (size_t)road < network->street_count && network->roads[road].junction < 0;
}

static bool has_arm(const mw_road_network *network, int32_t junction, mw_arm arm) {
    if (junction < 0 || (size_t)junction >= network->junction_count) return false;
    for (uint32_t i = 0; i < network->junctions[junction].arm_count; i++)
        if (network->junctions[junction].arms[i].road == arm.road &&
            network->junctions[junction].arms[i].end == arm.end)
            return true;
    return false;
}

static const char *street_fault(const mw_road_network *network, int32_t index) {
    const mw_road *road = &network->roads[index];
    const mw_lane *lanes = network->lanes + road->first_lane;
    if (road->ends[0] == road->ends[1] || !has_arm(network, road->ends[0], (mw_arm){index, 0}) ||
        !has_arm(network, road->ends[1], (mw_arm){index, 1}))
        return "does not lead from one junction to another";
    if (road->length < 0.5) return "is so short that its junctions touch";
    if (road->lane_count < 3 || lanes[0].type != MW_LANE_SIDEWALK ||
        lanes[road->lane_count - 1].type != MW_LANE_SIDEWALK)
        return "lacks a sidewalk";
    for (const mw_lane *lane = lanes; lane < lanes + road->lane_count; lane++)
        for (size_t i = 0; i < lane->next_count; i++)
            if (lane->next[i] < 0 || (size_t)lane->next[i] >= network->lane_count ||
                network->lanes[lane->next[i]].joins[0] != lane - network->lanes)
                return "leads into a lane that does not come from it";
    return NULL;
}

static const char *way_fault(const mw_road_network *network, int32_t index) {
    const mw_road *road = &network->roads[index];
    const mw_lane *lane = &network->lanes[road->first_lane];
    if (road->junction < 0 || (size_t)road->junction >= network->junction_count) return "is in no junction";
    const mw_junction *junction = &network->junctions[road->junction];
    if ((uint32_t)index - junction->first_road >= junction->road_count) return "is not listed by its junction";
    for (int end = 0; end < 2; end++) {
        if (!is_street(network, road->ends[end])) return "lacks a street at one end";
        const mw_road *street = &network->roads[road->ends[end]];
        if (road->lane_count != 1 || (uint32_t)lane->joins[end] - street->first_lane >= street->lane_count)
            return "lacks a lane link";
        const mw_lane *joined = &network->lanes[lane->joins[end]];
        if (joined->type != lane->type || street->ends[(joined->number < 0) != end] != road->junction)
            return "is linked to a lane of another type or direction";
    }
    if (road->ends[0] == road->ends[1] && junction->type != MW_JUNCTION_DEAD_END)
        return "turns back where there is no place to turn";
    bool leads_on = lane->type == MW_LANE_DRIVING ? lane->next_count == 1 && lane->next[0] == lane->joins[1]
                                                  : lane->next_count == 0;
    return leads_on ? NULL : "does not lead into the lane that it is linked to";
}

/* The other rules rely on this one. */
static bool check_links(const mw_road_network *network, report *report, bool *is_sound) {
    for (int32_t i = 0; (size_t)i < network->road_count; i++) {
        const char *fault = (size_t)i < network->street_count ? street_fault(network, i) : way_fault(network, i);
        if (fault) return fault_of(report, "links", network, &network->roads[i], "%s", fault);
    }
    for (size_t i = 0; i < network->junction_count; i++)
        if (network->junctions[i].road_count <= network->junctions[i].arm_count)
            return report_fault(report, "links", NULL, vec3_from_doubles(network->junctions[i].position),
                                "junction %zu has no way through it", network->road_count + i + 1);
    *is_sound = true;
    return report_note(report, "links",
                       "%zu streets with sidewalks and %zu roads through %zu junctions are all linked",
                       network->street_count, network->road_count - network->street_count, network->junction_count);
}

static bool poses_meet(road_pose a, road_pose b) {
    return vec3_distance(a.position, b.position) <= MOST_GAP && vec3_distance(a.forward, b.forward) <= MOST_KINK &&
           fabs(a.grade - b.grade) <= MOST_KINK;
}

static bool check_joints(const mw_road_network *network, report *report) {
    for (const mw_road *road = network->roads; road < network->roads + network->road_count; road++) {
        const mw_lane *lane = &network->lanes[road->first_lane];
        for (uint32_t i = 1; i < road->curve_count; i++)
            if (!poses_meet(curve_end(&road->curves[i - 1], 1), curve_end(&road->curves[i], 0)))
                return fault_of(report, "joints", network, road, "has a gap or a kink before its curve %u", i);
        for (int end = 0; end < 2 && road->junction >= 0; end++) {
            const mw_lane *joined = &network->lanes[lane->joins[end]];
            if (!poses_meet(lane_end(network, lane, end), lane_end(network, joined, !end)) ||
                joined->width != lane->width)
                return fault_of(report, "joints", network, road,
                                "does not meet lane %d of road %d in place, heading and width", joined->number,
                                joined->road + 1);
        }
    }
    return report_note(report, "joints", "linked lanes meet within 1 cm, in heading and height too");
}

/* From two polygons by Richardson's extrapolation, and so by other means than those that made the curve. */
static double measured_length(const mw_curve *curve) {
    enum { LINKS = 64 };
    if (curve_is_straight(curve)) return vec3_distance(curve_point(curve, 0), curve_point(curve, 1));
    vec3 points[LINKS + 1];
    double fine = 0, coarse = 0;
    for (int i = 0; i <= LINKS; i++) {
        points[i] = curve_point(curve, (double)i / LINKS);
        if (i > 0) fine += vec3_distance(points[i - 1], points[i]);
        if (i > 0 && i % 2 == 0) coarse += vec3_distance(points[i - 2], points[i]);
    }
    return fine + (fine - coarse) / 3;
}

static bool check_lengths(const mw_road_network *network, report *report) {
    for (const mw_road *road = network->roads; road < network->roads + network->road_count; road++) {
        double length = 0, error = 0;
        for (const mw_curve *curve = road->curves; curve < road->curves + road->curve_count; curve++) {
            double own = measured_length(curve);
            length += own, error = greater(error, fabs(own - curve->length));
        }
        if (!(greater(error, fabs(length - road->length)) <= MOST_LENGTH_ERROR))
            return fault_of(report, "length", network, road, "is said to be %s m long, and its curves measure %s m",
                            number_rounded(road->length).text, number_rounded(length).text);
    }
    return report_note(report, "length", "every road is as long as its curves");
}

double road_tightest_radius(const mw_road_network *network, const mw_road *road, double margin) {
    const mw_lane *lanes = network->lanes + road->first_lane;
    double least = INFINITY;
    for (const mw_curve *curve = road->curves; curve < road->curves + road->curve_count; curve++) {
        for (int i = 0; i <= 8 && !curve_is_straight(curve); i++) {
            double curvature = curve_curvature(curve, i / 8.0);
            for (const mw_lane *lane = lanes; lane < lanes + road->lane_count && curvature != 0; lane++) {
                double radius = (1 - curvature * lane->offset) / fabs(curvature);
                if (!(radius > lane->width / 2 + margin)) return 0;
                if (lane->type == MW_LANE_DRIVING) least = lesser(least, radius);
            }
        }
    }
    return least;
}

static double steepest_grade(const mw_curve *curve) {
    double c[4], steepest = greater(fabs(curve->grades[0]), fabs(curve->grades[1]));
    curve_height_cubic(curve, c);
    double at = c[3] == 0 ? 0 : clamp(-c[2] / (3 * c[3]), 0, curve->length);
    return greater(steepest, fabs(c[1] + at * (2 * c[2] + 3 * at * c[3])));
}

static bool check_driving(const mw_road_network *network, double limit, report *report) {
    double radius = INFINITY, grade = 0;
    for (const mw_road *road = network->roads; road < network->roads + network->road_count; road++) {
        for (const mw_curve *curve = road->curves; curve < road->curves + road->curve_count; curve++)
            grade = greater(grade, steepest_grade(curve));
        radius = lesser(radius, road_tightest_radius(network, road, 0));
        if (radius < TIGHTEST_RADIUS)
            return fault_of(report, "turns", network, road, "turns at a radius of %s m, and a car needs 4",
                            number_rounded(radius).text);
        if (grade > limit + 1e-9)
            return fault_of(report, "grade", network, road, "climbs %s%%, and the limit is %s%%",
                            number_rounded(100 * grade).text, number_rounded(100 * limit).text);
    }
    return report_note(report, "turns", "the tightest has a radius of %s m",
                       number_rounded(lesser(radius, 1e6)).text) &&
           report_note(report, "grade", "the steepest street climbs %s%%", number_rounded(100 * grade).text);
}

static bool check_reach(arena *scratch, const mw_road_network *network, report *report) {
    bool *is_cut_off;
    size_t count, first = 0;
    TRY(lanes_find_cut_off(scratch, network, &is_cut_off, &count));
    if (count == 0) return report_note(report, "reach", "every driving lane leads to every other by legal turns");
    while (!is_cut_off[first]) first++;
    return fault_of(report, "reach", network, &network->roads[network->lanes[first].road],
                    "has a lane, %d, that cannot be both reached and left; %zu lanes are cut off",
                    network->lanes[first].number, count);
}

bool road_network_check(const mw_road_network *network, double grade, report *report) {
    bool is_linked = false;
    TRY(check_links(network, report, &is_linked));
    if (!is_linked) return true;
    arena scratch = arena_make(report->arena.context);
    bool has_run = check_joints(network, report) && check_lengths(network, report) &&
                   check_driving(network, grade, report) && check_reach(&scratch, network, report) &&
                   road_network_check_room(&scratch, network, report);
    arena_free(&scratch);
    return has_run;
}
