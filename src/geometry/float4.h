/* Four floats at once: SSE2 where there is one, and plain C that gives the same bits elsewhere. */
#ifndef GEOMETRY_FLOAT4_H
#define GEOMETRY_FLOAT4_H

#include "base/maths.h"

#include <string.h>

#if defined(__SSE2__) && !defined(MAPWRIGHT_NO_SIMD)
#include <emmintrin.h>

typedef __m128 float4;

#define FLOAT4_OPERATION(name, intrinsic, expression)                                                              \
    static inline float4 name(float4 a, float4 b) {                                                                \
        return intrinsic(a, b);                                                                                    \
    }

/* One lane in all four. */
#define float4_spread(a, index) _mm_shuffle_ps((a), (a), (index)*0x55)

static inline float4 float4_make(float x, float y, float z, float w) {
    return _mm_setr_ps(x, y, z, w);
}

static inline float4 float4_root(float4 a) {
    return _mm_sqrt_ps(a);
}

/* Bit N is set where lane N of `a` is above that of `b`. */
static inline unsigned float4_above(float4 a, float4 b) {
    return (unsigned)_mm_movemask_ps(_mm_cmpgt_ps(a, b));
}

/* `value` in the lanes where `a` is above `b`, and 0 in the others. */
static inline float4 float4_if_above(float4 a, float4 b, float4 value) {
    return _mm_and_ps(_mm_cmpgt_ps(a, b), value);
}

/* y, z, x, w */
static inline float4 float4_cycle(float4 a) {
    return _mm_shuffle_ps(a, a, _MM_SHUFFLE(3, 0, 2, 1));
}

static inline void float4_transpose(float4 rows[4]) {
    _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
}

#else

typedef struct float4 {
    float lane[4];
} float4;

#define FLOAT4_OPERATION(name, intrinsic, expression)                                                              \
    static inline float4 name(float4 a, float4 b) {                                                                \
        for (int i = 0; i < 4; i++) {                                                                              \
            float x = a.lane[i], y = b.lane[i];                                                                    \
            a.lane[i] = (expression);                                                                              \
        }                                                                                                          \
        return a;                                                                                                  \
    }

static inline float4 float4_make(float x, float y, float z, float w) {
    return (float4){{x, y, z, w}};
}

static inline float4 float4_spread(float4 a, int index) {
    return float4_make(a.lane[index], a.lane[index], a.lane[index], a.lane[index]);
}

static inline float4 float4_root(float4 a) {
    return float4_make(sqrtf(a.lane[0]), sqrtf(a.lane[1]), sqrtf(a.lane[2]), sqrtf(a.lane[3]));
}

static inline unsigned float4_above(float4 a, float4 b) {
    unsigned bits = 0;
    for (int i = 0; i < 4; i++) bits |= (unsigned)(a.lane[i] > b.lane[i]) << i;
    return bits;
}

static inline float4 float4_if_above(float4 a, float4 b, float4 value) {
    for (int i = 0; i < 4; i++) value.lane[i] = a.lane[i] > b.lane[i] ? value.lane[i] : 0;
    return value;
}

static inline float4 float4_cycle(float4 a) {
    return float4_make(a.lane[1], a.lane[2], a.lane[0], a.lane[3]);
}

static inline void float4_transpose(float4 rows[4]) {
    float4 was[4] = {rows[0], rows[1], rows[2], rows[3]};
    for (int i = 0; i < 16; i++) rows[i / 4].lane[i % 4] = was[i % 4].lane[i / 4];
}

#endif

FLOAT4_OPERATION(float4_add, _mm_add_ps, x + y)
FLOAT4_OPERATION(float4_subtract, _mm_sub_ps, x - y)
FLOAT4_OPERATION(float4_multiply, _mm_mul_ps, (x * y))
FLOAT4_OPERATION(float4_divide, _mm_div_ps, x / y)
FLOAT4_OPERATION(float4_lesser, _mm_min_ps, x < y ? x : y)
FLOAT4_OPERATION(float4_greater, _mm_max_ps, x > y ? x : y)

static inline float4 float4_all(float value) {
    return float4_make(value, value, value, value);
}

static inline float float4_lane(float4 a, int index) {
    float lanes[4];
    memcpy(lanes, &a, sizeof lanes);
    return lanes[index];
}

/* a + b * c, rounded twice. */
static inline float4 float4_add_product(float4 a, float4 b, float4 c) {
    return float4_add(a, float4_multiply(b, c));
}

static inline float4 float4_cross(float4 a, float4 b) {
    return float4_cycle(float4_subtract(float4_multiply(a, float4_cycle(b)), float4_multiply(float4_cycle(a), b)));
}

static inline float4 float4_from_vec3(vec3 a) {
    return float4_make((float)a.x, (float)a.y, (float)a.z, 0);
}

static inline float4 float4_from_floats(const float *xyz) {
    return float4_make(xyz[0], xyz[1], xyz[2], 0);
}

/* Four floats in a row, at any alignment. */
static inline float4 float4_load(const float *values) {
    float4 loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

static inline vec3 float4_to_vec3(float4 a) {
    return (vec3){float4_lane(a, 0), float4_lane(a, 1), float4_lane(a, 2)};
}

/* An affine transform, as in maths.h. */
typedef struct matrix4 {
    float4 x, y, z, origin;
} matrix4;

static inline matrix4 matrix4_from_affine(const affine *a) {
    return (matrix4){float4_from_vec3(a->x), float4_from_vec3(a->y), float4_from_vec3(a->z),
                     float4_from_vec3(a->origin)};
}

static inline float4 matrix4_direction(const matrix4 *a, float4 v) {
    float4 sum = float4_add_product(float4_multiply(a->x, float4_spread(v, 0)), a->y, float4_spread(v, 1));
    return float4_add_product(sum, a->z, float4_spread(v, 2));
}

static inline float4 matrix4_point(const matrix4 *a, float4 point) {
    return float4_add(matrix4_direction(a, point), a->origin);
}

/* First b, then a. */
static inline matrix4 matrix4_multiply(const matrix4 *a, const matrix4 *b) {
    return (matrix4){matrix4_direction(a, b->x), matrix4_direction(a, b->y), matrix4_direction(a, b->z),
                     matrix4_point(a, b->origin)};
}

typedef struct box4 {
    float4 low, high;
} box4;

static inline box4 box4_empty(void) {
    return (box4){float4_all(INFINITY), float4_all(-INFINITY)};
}

static inline box4 box4_join(box4 a, box4 b) {
    return (box4){float4_lesser(a.low, b.low), float4_greater(a.high, b.high)};
}

static inline box4 box4_with(box4 box, float4 point) {
    return box4_join(box, (box4){point, point});
}

static inline bool box4_overlaps(box4 a, box4 b) {
    return ((float4_above(a.low, b.high) | float4_above(b.low, a.high)) & 7) == 0;
}

static inline box3 box4_to_box3(box4 box) {
    return (box3){float4_to_vec3(box.low), float4_to_vec3(box.high)};
}

#endif
