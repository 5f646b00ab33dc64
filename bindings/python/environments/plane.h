/* Points on the ground, or in a picture. */
#ifndef PLANE_H
#define PLANE_H

#include <math.h>

typedef struct point {
    double x, z;
} point;

static inline double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

static inline point point_of(const double xyz[3]) {
    return (point){xyz[0], xyz[2]};
}

static inline point minus(point a, point b) {
    return (point){a.x - b.x, a.z - b.z};
}

static inline point moved(point from, point direction, double distance) {
    return (point){from.x + direction.x * distance, from.z + direction.z * distance};
}

static inline double dot(point a, point b) {
    return a.x * b.x + a.z * b.z;
}

static inline double length_of(point a) {
    return sqrt(dot(a, a));
}

static inline point unit(point a) {
    double length = length_of(a);
    return length > 0 ? (point){a.x / length, a.z / length} : (point){1, 0};
}

/* Seen from above. */
static inline point right_of(point forward) {
    return (point){-forward.z, forward.x};
}

/* As x ahead and z to the right. */
static inline point seen_from(point origin, point forward, point place) {
    point away = minus(place, origin);
    return (point){dot(away, forward), dot(away, right_of(forward))};
}

/* How far along the line from `a` to `b` its nearest point is, from 0 to 1. */
static inline double share_along(point a, point b, point place) {
    point line = minus(b, a);
    double square = dot(line, line);
    return square > 0 ? clamp(dot(minus(place, a), line) / square, 0, 1) : 0;
}

static inline double distance_to_line(point a, point b, point place) {
    return length_of(minus(place, moved(a, minus(b, a), share_along(a, b, place))));
}

#endif
