#include "level/roads.h"

static vec3 control(const mw_curve *curve, int index) {
    return (vec3){curve->points[index][0], 0, curve->points[index][1]};
}

/* The curve's polar form: with three equal parameters a point of it, and otherwise a control point of a part. */
static vec3 blossom(const mw_curve *curve, double a, double b, double c) {
    vec3 first = vec3_mix(control(curve, 0), control(curve, 1), a);
    vec3 second = vec3_mix(control(curve, 1), control(curve, 2), a);
    vec3 third = vec3_mix(control(curve, 2), control(curve, 3), a);
    return vec3_mix(vec3_mix(first, second, b), vec3_mix(second, third, b), c);
}

static vec3 leg(const mw_curve *curve, int index) {
    return vec3_subtract(control(curve, index + 1), control(curve, index));
}

static vec3 velocity(const mw_curve *curve, double t) {
    vec3 early = vec3_mix(leg(curve, 0), leg(curve, 1), t), late = vec3_mix(leg(curve, 1), leg(curve, 2), t);
    return vec3_scale(vec3_mix(early, late, t), 3);
}

/* Eight-point Gauss-Legendre quadrature, which is right to micrometres for any curve that can be driven. */
static double length_until(const mw_curve *curve, double parameter) {
    static const double places[] = {0.1834346424956498, 0.5255324099163290, 0.7966664774136267, 0.9602898564975363};
    static const double weights[] = {0.3626837833783620, 0.3137066458778873, 0.2223810344533745,
                                     0.1012285362903763};
    double half = parameter / 2, sum = 0;
    for (int i = 0; i < 4; i++)
        sum += weights[i] * (vec3_length(velocity(curve, half * (1 - places[i]))) +
                             vec3_length(velocity(curve, half * (1 + places[i]))));
    return sum * half;
}

bool curve_is_straight(const mw_curve *curve) {
    vec3 early = vec3_subtract(leg(curve, 0), leg(curve, 1)), late = vec3_subtract(leg(curve, 2), leg(curve, 1));
    return vec3_dot(early, early) + vec3_dot(late, late) < 1e-16;
}

double curve_measure(const mw_curve *curve) {
    return curve_is_straight(curve) ? vec3_distance(control(curve, 0), control(curve, 3)) : length_until(curve, 1);
}

static double parameter_at(const mw_curve *curve, double distance) {
    double t = clamp(distance / curve->length, 0, 1);
    if (t == 0 || t == 1 || curve_is_straight(curve)) return t;
    for (int i = 0; i < 8; i++) {
        double excess = length_until(curve, t) - distance;
        t = clamp(t - excess / greater(vec3_length(velocity(curve, t)), 1e-9), 0, 1);
        if (fabs(excess) < 1e-3) break; /* Newton's step has just squared that */
    }
    return t;
}

mw_curve curve_through(vec3 start, vec3 first_handle, vec3 second_handle, vec3 end) {
    mw_curve curve = {.points = {{start.x, start.z},
                                 {first_handle.x, first_handle.z},
                                 {second_handle.x, second_handle.z},
                                 {end.x, end.z}},
                      .heights = {start.y, start.y}};
    curve.length = curve_measure(&curve);
    return curve;
}

mw_curve curve_straight(vec3 start, vec3 end) {
    return curve_through(start, vec3_mix(start, end, 1.0 / 3), vec3_mix(start, end, 2.0 / 3), end);
}

mw_curve curve_part(const mw_curve *curve, double from, double to) {
    double a = parameter_at(curve, from), b = parameter_at(curve, to);
    vec3 start = blossom(curve, a, a, a);
    start.y = curve->heights[0];
    return curve_through(start, blossom(curve, a, a, b), blossom(curve, a, b, b), blossom(curve, b, b, b));
}

vec3 curve_point(const mw_curve *curve, double parameter) {
    return blossom(curve, parameter, parameter, parameter);
}

vec3 curve_point_beside(const mw_curve *curve, double parameter, double offset) {
    return vec3_add_scaled(curve_point(curve, parameter), right_of(vec3_normalize(velocity(curve, parameter))),
                           offset);
}

double curve_curvature(const mw_curve *curve, double parameter) {
    vec3 pace = velocity(curve, parameter);
    vec3 change = vec3_mix(vec3_subtract(leg(curve, 1), leg(curve, 0)), vec3_subtract(leg(curve, 2), leg(curve, 1)),
                           parameter);
    double speed = vec3_length(pace);
    return 6 * vec3_dot(right_of(pace), change) / (speed * speed * speed);
}

void curve_height_cubic(const mw_curve *curve, double c[4]) {
    double mean = (curve->heights[1] - curve->heights[0]) / curve->length;
    c[0] = curve->heights[0];
    c[1] = curve->grades[0];
    c[2] = (3 * mean - 2 * curve->grades[0] - curve->grades[1]) / curve->length;
    c[3] = (curve->grades[0] + curve->grades[1] - 2 * mean) / (curve->length * curve->length);
}

road_pose curve_end(const mw_curve *curve, int end) {
    vec3 position = control(curve, 3 * end);
    position.y = curve->heights[end];
    return (road_pose){position, vec3_normalize(leg(curve, 2 * end)), curve->grades[end]};
}

road_pose curve_pose(const mw_curve *curve, double distance) {
    if (distance <= 0 || distance >= curve->length) return curve_end(curve, distance > 0);
    double t = parameter_at(curve, distance), c[4];
    curve_height_cubic(curve, c);
    vec3 position = curve_point(curve, t);
    position.y = c[0] + distance * (c[1] + distance * (c[2] + distance * c[3]));
    return (road_pose){position, vec3_normalize(velocity(curve, t)),
                       c[1] + distance * (2 * c[2] + 3 * distance * c[3])};
}

static double lead_of(const mw_curve *curve, double parameter, vec3 point) {
    return vec3_dot(vec3_subtract(point, curve_point(curve, parameter)), velocity(curve, parameter));
}

double curve_distance_abeam(const mw_curve *curve, vec3 point) {
    if (curve_is_straight(curve)) return clamp(lead_of(curve, 0, point) / curve->length, 0, curve->length);
    double low = 0, high = 1;
    for (int i = 0; i < 20; i++) *(lead_of(curve, (low + high) / 2, point) > 0 ? &low : &high) = (low + high) / 2;
    return lesser(length_until(curve, (low + high) / 2), curve->length);
}

road_pose road_pose_at(const mw_road *road, double distance) {
    const mw_curve *curve = road->curves;
    for (; curve + 1 < road->curves + road->curve_count && distance > curve->length; curve++)
        distance -= curve->length;
    return curve_pose(curve, distance);
}

road_pose road_end(const mw_road *road, int end) {
    return curve_end(road->curves + (end ? road->curve_count - 1 : 0), end);
}

road_pose arm_pose(const mw_road_network *network, mw_arm arm) {
    road_pose pose = road_end(&network->roads[arm.road], arm.end);
    return arm.end ? pose_reversed(pose) : pose;
}

double street_half_width(const mw_road_network *network, const mw_road *street) {
    const mw_lane *sidewalk = &network->lanes[street->first_lane + street->lane_count - 1];
    return sidewalk->offset - sidewalk->width / 2;
}

road_pose lane_end(const mw_road_network *network, const mw_lane *lane, int end) {
    bool is_against = lane->number > 0;
    road_pose pose = pose_shifted(road_end(&network->roads[lane->road], end != is_against), lane->offset);
    return is_against ? pose_reversed(pose) : pose;
}

road_pose lane_pose(const mw_road_network *network, const mw_lane *lane, double along) {
    const mw_road *road = &network->roads[lane->road];
    double share = along / lane->length;
    road_pose pose =
        pose_shifted(road_pose_at(road, (lane->number > 0 ? 1 - share : share) * road->length), lane->offset);
    return lane->number > 0 ? pose_reversed(pose) : pose;
}
