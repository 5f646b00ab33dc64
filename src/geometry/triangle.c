#include "geometry/triangle.h"

typedef struct span {
    double low, high;
} span;

static inline span project(const triangle *a, vec3 axis) {
    double p = vec3_dot(a->at[0], axis), q = vec3_dot(a->at[1], axis), r = vec3_dot(a->at[2], axis);
    return (span){lesser(p, lesser(q, r)), greater(p, greater(q, r))};
}

static inline vec3 edge(const triangle *a, int index) {
    return vec3_subtract(a->at[(index + 1) % 3], a->at[index]);
}

/* Whether a move of `depth` along the axis, which may have any length, parts them. */
static inline bool is_parted(const triangle *a, const triangle *b, vec3 axis, double depth) {
    span p = project(a, axis), q = project(b, axis);
    double overlap = lesser(p.high - q.low, q.high - p.low);
    return overlap <= 0 || overlap * overlap <= depth * depth * vec3_dot(axis, axis);
}

/* Whether all of `b` is within `distance` of the plane of `a`. */
static bool is_in_plane(const triangle *a, vec3 normal, const triangle *b, double distance) {
    span heights = project(b, normal);
    double plane = vec3_dot(a->at[0], normal), furthest = greater(heights.high - plane, plane - heights.low);
    return furthest * furthest < distance * distance * vec3_dot(normal, normal);
}

static bool overlap_in_plane(const triangle *a, const triangle *b, vec3 normal, double depth) {
    for (int i = 0; i < 3; i++)
        if (is_parted(a, b, vec3_cross(normal, edge(a, i)), depth) ||
            is_parted(a, b, vec3_cross(normal, edge(b, i)), depth))
            return false;
    return true;
}

contact triangle_contact(const triangle *a, const triangle *b, contact_tolerance tolerance) {
    vec3 m = triangle_normal(a), n = triangle_normal(b);
    double along = vec3_dot(m, n);
    if (along * along > 0.98 * vec3_dot(m, m) * vec3_dot(n, n) &&
        (is_in_plane(a, m, b, tolerance.flat) || is_in_plane(b, n, a, tolerance.flat)))
        return overlap_in_plane(a, b, m, 10 * tolerance.depth) ? CONTACT_FLAT : CONTACT_APART;
    if (is_parted(a, b, m, tolerance.depth) || is_parted(a, b, n, tolerance.depth)) return CONTACT_APART;
    for (int i = 0; i < 9; i++) {
        vec3 p = edge(a, i / 3), q = edge(b, i % 3), axis = vec3_cross(p, q);
        bool is_parallel = vec3_dot(axis, axis) <= 1e-18 * vec3_dot(p, p) * vec3_dot(q, q);
        if (!is_parallel && is_parted(a, b, axis, tolerance.depth)) return CONTACT_APART;
    }
    return CONTACT_CROSSING;
}

static bool has_gap(const triangle *a, const triangle *b, vec3 axis, double distance) {
    span p = project(a, axis), q = project(b, axis);
    return greater(q.low - p.high, p.low - q.high) > distance * vec3_length(axis);
}

bool triangles_are_near(const triangle *a, const triangle *b, double distance) {
    vec3 m = triangle_normal(a), n = triangle_normal(b);
    bool is_apart = has_gap(a, b, m, distance) || has_gap(a, b, n, distance);
    for (int i = 0; i < 3 && !is_apart; i++)
        is_apart = has_gap(a, b, vec3_cross(m, edge(a, i)), distance) ||
                   has_gap(a, b, vec3_cross(n, edge(b, i)), distance);
    for (int i = 0; i < 9 && !is_apart; i++)
        is_apart = has_gap(a, b, vec3_cross(edge(a, i / 3), edge(b, i % 3)), distance);
    return !is_apart;
}

double triangle_ray(const triangle *a, vec3 from, vec3 direction) {
    vec3 p = vec3_subtract(a->at[1], a->at[0]), q = vec3_subtract(a->at[2], a->at[0]);
    vec3 offset = vec3_subtract(from, a->at[0]), across = vec3_cross(direction, q), up = vec3_cross(offset, p);
    double volume = vec3_dot(p, across);
    if (volume == 0) return INFINITY;
    double u = vec3_dot(offset, across) / volume, v = vec3_dot(direction, up) / volume;
    double distance = vec3_dot(q, up) / volume;
    /* The slack keeps a ray from slipping between two neighbours. */
    return u >= -1e-9 && v >= -1e-9 && u + v <= 1 + 1e-9 && distance >= 0 ? distance : INFINITY;
}

vec3 segment_nearest(vec3 from, vec3 to, vec3 point) {
    vec3 along = vec3_subtract(to, from);
    double square = vec3_dot(along, along);
    if (square == 0) return from;
    return vec3_add_scaled(from, along, clamp(vec3_dot(vec3_subtract(point, from), along) / square, 0, 1));
}
