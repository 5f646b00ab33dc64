/* Vectors, rotations and transforms in double precision. Only IEEE-exact operations are used, and the trigonometry
 * is our own, so results have the same bits on every machine. Angles are in radians. */
#ifndef BASE_MATHS_H
#define BASE_MATHS_H

#include <math.h>
#include <stdbool.h>

#define PI 3.14159265358979323846
#define DEGREE (PI / 180)

void sine_cosine(double angle, double *sine, double *cosine);
double sine(double angle);
double cosine(double angle);
double arc_tangent(double y, double x);
double arc_sine(double value);   /* the value is clamped to -1..1 */
double arc_cosine(double value); /* likewise */

/* As exp, log and pow, to about 14 digits. Outside their domains they are not finite. */
double exponential(double value);
double logarithm(double value);
double raised(double base, double exponent);

static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

static inline double mix(double a, double b, double share) {
    return a + (b - a) * share;
}

static inline int clamp_whole(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

/* From 0 at or before `from` to 1 at or after `to`, level at both. */
static inline double smooth_ramp(double value, double from, double to) {
    double share = clamp((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}

static inline double smooth_share(double share) {
    return smooth_ramp(share, 0, 1);
}

typedef struct vec3 {
    double x, y, z;
} vec3;

static inline vec3 vec3_from_floats(const float *values) {
    return (vec3){values[0], values[1], values[2]};
}

static inline vec3 vec3_from_doubles(const double *values) {
    return (vec3){values[0], values[1], values[2]};
}

static inline void vec3_to_floats(vec3 a, float *values) {
    values[0] = (float)a.x, values[1] = (float)a.y, values[2] = (float)a.z;
}

static inline void vec3_to_doubles(vec3 a, double *values) {
    values[0] = a.x, values[1] = a.y, values[2] = a.z;
}

static inline double vec3_axis(vec3 a, int axis) {
    return axis == 0 ? a.x : axis == 1 ? a.y : a.z;
}

static inline vec3 vec3_on_axis(int axis, double length) {
    return (vec3){axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0};
}

static inline vec3 vec3_add(vec3 a, vec3 b) {
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec3 vec3_subtract(vec3 a, vec3 b) {
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec3 vec3_scale(vec3 a, double factor) {
    return (vec3){a.x * factor, a.y * factor, a.z * factor};
}

/* a + b * factor */
static inline vec3 vec3_add_scaled(vec3 a, vec3 b, double factor) {
    return vec3_add(a, vec3_scale(b, factor));
}

static inline vec3 vec3_mix(vec3 a, vec3 b, double share) {
    return vec3_add_scaled(a, vec3_subtract(b, a), share);
}

static inline double vec3_dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(vec3 a) {
    return sqrt(vec3_dot(a, a));
}

static inline double vec3_distance(vec3 a, vec3 b) {
    return vec3_length(vec3_subtract(a, b));
}

/* The zero vector stays zero. */
static inline vec3 vec3_normalize(vec3 a) {
    double length = vec3_length(a);
    return length > 0 ? vec3_scale(a, 1 / length) : a;
}

typedef struct box3 {
    vec3 low, high;
} box3;

#define BOX3_EMPTY ((box3){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline box3 box3_join(box3 a, box3 b) {
    return (box3){{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y), lesser(a.low.z, b.low.z)},
                  {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y), greater(a.high.z, b.high.z)}};
}

static inline box3 box3_with(box3 box, vec3 point) {
    return box3_join(box, (box3){point, point});
}

static inline box3 box3_grown(box3 box, double margin) {
    vec3 by = {margin, margin, margin};
    return (box3){vec3_subtract(box.low, by), vec3_add(box.high, by)};
}

static inline box3 box3_moved(box3 box, vec3 by) {
    return (box3){vec3_add(box.low, by), vec3_add(box.high, by)};
}

static inline vec3 box3_size(box3 box) {
    return vec3_subtract(box.high, box.low);
}

static inline vec3 box3_centre(box3 box) {
    return vec3_mix(box.low, box.high, 0.5);
}

static inline bool box3_overlaps(box3 a, box3 b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y &&
           a.low.z <= b.high.z && b.low.z <= a.high.z;
}

static inline bool box3_contains(box3 outer, box3 inner) {
    return outer.low.x <= inner.low.x && inner.high.x <= outer.high.x && outer.low.y <= inner.low.y &&
           inner.high.y <= outer.high.y && outer.low.z <= inner.low.z && inner.high.z <= outer.high.z;
}

typedef struct quat {
    double x, y, z, w;
} quat;

#define QUAT_IDENTITY ((quat){0, 0, 0, 1})

/* First b, then a. */
quat quat_multiply(quat a, quat b);
quat quat_inverse(quat a);
quat quat_normalize(quat a); /* the zero quaternion becomes the identity */

/* A rotation vector is the axis scaled by the angle. quat_to_vector takes the shorter way round. */
quat quat_from_vector(vec3 rotation);
vec3 quat_to_vector(quat a);

/* Where the three unit axes and the origin land. */
typedef struct affine {
    vec3 x, y, z, origin;
} affine;

#define AFFINE_IDENTITY ((affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline vec3 affine_direction(const affine *a, vec3 v) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(a->x, v.x), a->y, v.y), a->z, v.z);
}

static inline vec3 affine_point(const affine *a, vec3 point) {
    return vec3_add(affine_direction(a, point), a->origin);
}

/* First b, then a. */
static inline affine affine_multiply(const affine *a, const affine *b) {
    return (affine){affine_direction(a, b->x), affine_direction(a, b->y), affine_direction(a, b->z),
                    affine_point(a, b->origin)};
}

static inline double affine_determinant(const affine *a) {
    return vec3_dot(a->x, vec3_cross(a->y, a->z));
}

/* Scale, then rotate, then move. */
affine affine_compose(vec3 position, quat rotation, vec3 scale);
affine affine_rigid(vec3 position, quat rotation);

/* The inverse of affine_compose, dropping any shear. A mirror becomes a negative x scale. */
void affine_decompose(const affine *a, quat *rotation, vec3 *scale);

/* The rotation of a transform that has no scale. */
quat affine_rotation(const affine *a);

affine affine_inverse_rigid(const affine *a);

/* False if the transform flattens space. */
bool affine_inverse(const affine *a, affine *inverse);

/* The rigid frame at `origin` whose -Z is along `forward` and whose +Y is nearest to `up`. */
affine affine_facing(vec3 origin, vec3 forward, vec3 up);

#endif
