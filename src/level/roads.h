/* Evaluates and makes the curves of a road network. Distances and directions are as seen from above. */
#ifndef LEVEL_ROADS_H
#define LEVEL_ROADS_H

#include "base/maths.h"

#include <mapwright/roads.h>

typedef struct road_pose {
    vec3 position;
    vec3 forward; /* unit and level */
    double grade; /* rise over run */
} road_pose;

static inline vec3 levelled(vec3 a) {
    return (vec3){a.x, 0, a.z};
}

static inline vec3 right_of(vec3 forward) {
    return (vec3){-forward.z, 0, forward.x};
}

/* The angle from one level direction to another, from -PI to PI. Turns to the right are positive. */
static inline double turn_between(vec3 from, vec3 to) {
    return arc_tangent(vec3_dot(right_of(from), to), vec3_dot(from, to));
}

static inline road_pose pose_shifted(road_pose pose, double to_the_right) {
    pose.position = vec3_add_scaled(pose.position, right_of(pose.forward), to_the_right);
    return pose;
}

static inline road_pose pose_reversed(road_pose pose) {
    return (road_pose){pose.position, vec3_scale(pose.forward, -1), -pose.grade};
}

/* The unit direction of travel, with the climb. */
static inline vec3 pose_heading(road_pose pose) {
    return vec3_normalize((vec3){pose.forward.x, pose.grade, pose.forward.z});
}

static inline bool curve_is_level(const mw_curve *curve) {
    return curve->heights[0] == curve->heights[1] && curve->grades[0] == 0 && curve->grades[1] == 0;
}

/* How far from a to b, from 0 to 1, that segment crosses the one from c to d; negative if it does not. */
static inline double segments_cross(vec3 a, vec3 b, vec3 c, vec3 d) {
    vec3 across_ab = right_of(vec3_subtract(b, a)), across_cd = right_of(vec3_subtract(d, c));
    double side_a = vec3_dot(across_cd, vec3_subtract(a, c)), side_b = vec3_dot(across_cd, vec3_subtract(b, c));
    double side_c = vec3_dot(across_ab, vec3_subtract(c, a)), side_d = vec3_dot(across_ab, vec3_subtract(d, a));
    /* Segments that only touch, or lie on one line, do not cross, however they are rounded. */
    return side_a * side_b < -1e-9 && side_c * side_d < -1e-9 ? side_a / (side_a - side_b) : -1;
}

/* A level curve at the height of the first point. */
mw_curve curve_through(vec3 start, vec3 first_handle, vec3 second_handle, vec3 end);
mw_curve curve_straight(vec3 start, vec3 end);

/* The part between two distances along it, level at the height of the curve's start. */
mw_curve curve_part(const mw_curve *curve, double from, double to);

/* Whether it is a line that is run along at an even pace. */
bool curve_is_straight(const mw_curve *curve);

/* The true length, from the points alone. */
double curve_measure(const mw_curve *curve);

/* At a Bezier parameter from 0 to 1; y is 0. */
vec3 curve_point(const mw_curve *curve, double parameter);

/* The same, this far to the right. */
vec3 curve_point_beside(const mw_curve *curve, double parameter, double offset);

/* One over the radius there, and positive in a turn to the right. */
double curve_curvature(const mw_curve *curve, double parameter);

/* The height at a distance d along it is c[0] + c[1] d + c[2] d^2 + c[3] d^3. */
void curve_height_cubic(const mw_curve *curve, double c[4]);

/* Distances are clamped to the curve or road. `end` is 0 for the start and 1 for the end. */
road_pose curve_pose(const mw_curve *curve, double distance);
road_pose curve_end(const mw_curve *curve, int end);
road_pose road_pose_at(const mw_road *road, double distance);
road_pose road_end(const mw_road *road, int end);

/* How far along the curve the point lies abeam of it, or else the end that it lies beyond. */
double curve_distance_abeam(const mw_curve *curve, vec3 point);

/* On the reference line at the street's end, facing away from the junction. */
road_pose arm_pose(const mw_road_network *network, mw_arm arm);

/* From the reference line to the kerb of a street, on either side. */
double street_half_width(const mw_road_network *network, const mw_road *street);

/* On its centre and facing the way that it is driven, at its start (0) or end (1). */
road_pose lane_end(const mw_road_network *network, const mw_lane *lane, int end);

/* The same at a distance along the lane, which stands for that share of the road's length. */
road_pose lane_pose(const mw_road_network *network, const mw_lane *lane, double along);

#endif
