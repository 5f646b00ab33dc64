#include "base/maths.h"

#include <stddef.h>
#include <stdint.h>

/* The Taylor series of sin(x)/x (first = 2) or cos(x) (first = 1), exact to rounding for |x| <= pi/4. */
static double alternating_series(double square, int first) {
    static const double ratios[] = {1.0 / 2,   1.0 / 6,   1.0 / 12,  1.0 / 20,  1.0 / 30,  1.0 / 42,
                                    1.0 / 56,  1.0 / 72,  1.0 / 90,  1.0 / 110, 1.0 / 132, 1.0 / 156,
                                    1.0 / 182, 1.0 / 210, 1.0 / 240, 1.0 / 272}; /* 1 / (n (n + 1)) */
    double sum = 1;
    for (int n = first + 14; n >= first; n -= 2) sum = 1 - square * ratios[n - 1] * sum;
    return sum;
}

void sine_cosine(double angle, double *sine, double *cosine) {
    /* pi/2 in two parts, the first of 33 bits so that its multiples are exact. */
    static const double quarter_high = 0x1.921fb544p0, quarter_low = 0x1.0b4611a626331p-34;
    double quarters = fabs(angle) <= PI / 4 ? 0 : floor(angle * (2 / PI) + 0.5);
    double rest = angle - quarters * quarter_high - quarters * quarter_low;
    double s = rest * alternating_series(rest * rest, 2), c = alternating_series(rest * rest, 1);
    /* Any larger number is a multiple of four. */
    uint64_t quadrant = fabs(quarters) < 0x1p62 ? (uint64_t)(int64_t)quarters % 4 : 0;
    const double turned[] = {s, c, -s, -c, s};
    *sine = turned[quadrant], *cosine = turned[quadrant + 1];
}

double sine(double angle) {
    double s, c;
    sine_cosine(angle, &s, &c);
    return s;
}

double cosine(double angle) {
    double s, c;
    sine_cosine(angle, &s, &c);
    return c;
}

/* For a slope from 0 to 1. Halving the angle twice leaves a slope below 0.2, where the series is short. */
static double gentle_arc_tangent(double slope) {
    static const double terms[] = {1.0,      1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9,  1.0 / 11,
                                   1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21, 1.0 / 23};
    if (slope == 0) return 0;
    double factor = 1;
    while (slope > 0.2) {
        slope /= 1 + sqrt(1 + slope * slope);
        factor *= 2;
    }
    double sum = 0;
    for (size_t i = sizeof terms / sizeof terms[0]; i-- > 0;) sum = terms[i] - slope * slope * sum;
    return factor * slope * sum;
}

double arc_tangent(double y, double x) {
    double across = fabs(x), up = fabs(y);
    if (up == 0 && across == 0) return 0;
    double angle = up <= across ? gentle_arc_tangent(up / across) : PI / 2 - gentle_arc_tangent(across / up);
    if (x < 0) angle = PI - angle;
    return y < 0 ? -angle : angle;
}

double arc_sine(double value) {
    value = clamp(value, -1, 1);
    return arc_tangent(value, sqrt((1 - value) * (1 + value)));
}

double arc_cosine(double value) {
    value = clamp(value, -1, 1);
    return arc_tangent(sqrt((1 - value) * (1 + value)), value);
}

/* log(2) in two parts, the first short enough that its multiples are exact. */
static const double log_two_high = 0x1.62e42feep-1, log_two_low = 0x1.a39ef35793c76p-33;

double exponential(double value) {
    if (isnan(value)) return value;
    value = clamp(value, -800, 800);
    double twos = floor(value * 1.4426950408889634 + 0.5);
    double rest = value - twos * log_two_high - twos * log_two_low, sum = 1;
    for (int n = 14; n >= 1; n--) sum = 1 + rest * (1.0 / n) * sum;
    return ldexp(sum, (int)twos);
}

/* Near 1, the series of 2 atanh((x - 1) / (x + 1)). */
double logarithm(double value) {
    if (!(value > 0) || isinf(value)) return value == 0 ? -INFINITY : value > 0 ? value : NAN;
    int twos;
    double fraction = frexp(value, &twos);
    if (fraction < 0.7071067811865476) fraction *= 2, twos--;
    double ratio = (fraction - 1) / (fraction + 1), sum = 0;
    for (int n = 21; n >= 1; n -= 2) sum = 1.0 / n + ratio * ratio * sum;
    return twos * log_two_high + (twos * log_two_low + 2 * ratio * sum);
}

double raised(double base, double exponent) {
    bool is_whole = exponent == floor(exponent);
    if (is_whole && fabs(exponent) <= 1024) { /* by squaring, so that 2^10 is exactly 1024 */
        double result = 1;
        for (unsigned bits = (unsigned)fabs(exponent); bits > 0; bits >>= 1) {
            if (bits & 1) result *= base;
            base *= base;
        }
        return exponent < 0 ? 1 / result : result;
    }
    if (exponent == 0.5) return sqrt(base);
    double size = exponential(exponent * logarithm(is_whole ? fabs(base) : base));
    return base < 0 && fmod(exponent, 2) != 0 ? -size : size;
}

quat quat_multiply(quat a, quat b) {
    return (quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                  a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

quat quat_inverse(quat a) {
    return (quat){-a.x, -a.y, -a.z, a.w};
}

quat quat_normalize(quat a) {
    double length = sqrt(a.x * a.x + a.y * a.y + a.z * a.z + a.w * a.w);
    return length > 0 ? (quat){a.x / length, a.y / length, a.z / length, a.w / length} : QUAT_IDENTITY;
}

quat quat_from_vector(vec3 rotation) {
    double square = vec3_dot(rotation, rotation) / 4, factor, c;
    if (square <= PI * PI / 16) {
        factor = alternating_series(square, 2) / 2;
        c = alternating_series(square, 1);
    } else {
        sine_cosine(sqrt(square), &factor, &c);
        factor /= 2 * sqrt(square);
    }
    return (quat){rotation.x * factor, rotation.y * factor, rotation.z * factor, c};
}

vec3 quat_to_vector(quat a) {
    vec3 axis = {a.x, a.y, a.z};
    double length = vec3_length(axis);
    if (length == 0) return axis;
    return vec3_scale(axis, (a.w < 0 ? -2 : 2) * arc_tangent(length, fabs(a.w)) / length);
}

affine affine_rigid(vec3 position, quat rotation) {
    double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    return (affine){{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                    {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                    {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)},
                    position};
}

affine affine_compose(vec3 position, quat rotation, vec3 scale) {
    affine a = affine_rigid(position, rotation);
    return (affine){vec3_scale(a.x, scale.x), vec3_scale(a.y, scale.y), vec3_scale(a.z, scale.z), position};
}

/* Builds on whichever component is largest, so that nothing small is divided by. */
quat affine_rotation(const affine *a) {
    double xx = a->x.x, yy = a->y.y, zz = a->z.z;
    double wx = a->y.z - a->z.y, wy = a->z.x - a->x.z, wz = a->x.y - a->y.x;
    double xy = a->x.y + a->y.x, xz = a->z.x + a->x.z, yz = a->y.z + a->z.y;
    quat q = xx + yy + zz > 0     ? (quat){wx, wy, wz, 1 + xx + yy + zz}
             : xx > yy && xx > zz ? (quat){1 + xx - yy - zz, xy, xz, wx}
             : yy > zz            ? (quat){xy, 1 - xx + yy - zz, yz, wy}
                                  : (quat){xz, yz, 1 - xx - yy + zz, wz};
    return quat_normalize(q);
}

void affine_decompose(const affine *a, quat *rotation, vec3 *scale) {
    *scale = (vec3){vec3_length(a->x), vec3_length(a->y), vec3_length(a->z)};
    if (affine_determinant(a) < 0) scale->x = -scale->x;
    vec3 z = scale->z > 0 ? a->z : vec3_cross(a->x, a->y), y = scale->y > 0 ? a->y : vec3_cross(a->z, a->x);
    affine frame = affine_facing(a->origin, vec3_scale(z, -1), y);
    *rotation = affine_rotation(&frame);
}

affine affine_inverse_rigid(const affine *a) {
    affine inverse = {{a->x.x, a->y.x, a->z.x}, {a->x.y, a->y.y, a->z.y}, {a->x.z, a->y.z, a->z.z}, {0, 0, 0}};
    inverse.origin = vec3_scale(affine_direction(&inverse, a->origin), -1);
    return inverse;
}

bool affine_inverse(const affine *a, affine *inverse) {
    double factor = 1 / affine_determinant(a);
    if (!isfinite(factor)) return false;
    affine rows = {vec3_scale(vec3_cross(a->y, a->z), factor), vec3_scale(vec3_cross(a->z, a->x), factor),
                   vec3_scale(vec3_cross(a->x, a->y), factor), a->origin};
    *inverse = affine_inverse_rigid(&rows);
    return true;
}

affine affine_facing(vec3 origin, vec3 forward, vec3 up) {
    vec3 z = vec3_dot(forward, forward) > 0 ? vec3_normalize(vec3_scale(forward, -1)) : (vec3){0, 0, 1};
    vec3 x = vec3_cross(up, z);
    if (vec3_dot(x, x) <= 1e-20 * vec3_dot(up, up))
        x = vec3_cross(fabs(z.y) < 0.9 ? (vec3){0, 1, 0} : (vec3){0, 0, z.y < 0 ? 1 : -1}, z);
    x = vec3_normalize(x);
    return (affine){x, vec3_cross(z, x), z, origin};
}
