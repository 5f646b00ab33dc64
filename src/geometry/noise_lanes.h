/* LANE_COUNT floats or words at once, under C's own operators. With one lane they are plain C. With more, the
 * includer also defines LANES_TARGET and LANES_INTRINSIC for its instruction set. */
#ifndef GEOMETRY_NOISE_LANES_H
#define GEOMETRY_NOISE_LANES_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#if LANE_COUNT > 1
#include <immintrin.h>

#define LANES_FUNCTION static inline __attribute__((target(LANES_TARGET), always_inline))
#define LANES_ENTRY __attribute__((target(LANES_TARGET)))

typedef float lanes __attribute__((vector_size(4 * LANE_COUNT)));
typedef uint32_t words __attribute__((vector_size(4 * LANE_COUNT)));
typedef int32_t signed_words __attribute__((vector_size(4 * LANE_COUNT)));

/* Of words below 2^31. */
LANES_FUNCTION lanes lanes_from_words(words a) {
    return __builtin_convertvector((signed_words)a, lanes);
}

LANES_FUNCTION lanes lanes_all(float value) {
    return LANES_INTRINSIC(set1_ps)(value);
}

LANES_FUNCTION lanes lanes_lesser(lanes a, lanes b) {
    return LANES_INTRINSIC(min_ps)(a, b);
}

LANES_FUNCTION lanes lanes_greater(lanes a, lanes b) {
    return LANES_INTRINSIC(max_ps)(a, b);
}

LANES_FUNCTION lanes lanes_root(lanes a) {
    return LANES_INTRINSIC(sqrt_ps)(a);
}

#else

#define LANES_FUNCTION static inline
#define LANES_ENTRY

typedef float lanes;
typedef uint32_t words;

LANES_FUNCTION lanes lanes_from_words(words a) {
    return (float)(int32_t)a;
}

LANES_FUNCTION lanes lanes_all(float value) {
    return value;
}

LANES_FUNCTION lanes lanes_lesser(lanes a, lanes b) {
    return a < b ? a : b;
}

LANES_FUNCTION lanes lanes_greater(lanes a, lanes b) {
    return a > b ? a : b;
}

LANES_FUNCTION lanes lanes_root(lanes a) {
    return sqrtf(a);
}

#endif

LANES_FUNCTION words lanes_bits(lanes a) {
    words bits;
    memcpy(&bits, &a, sizeof bits);
    return bits;
}

LANES_FUNCTION lanes lanes_clamp(lanes a, float low, float high) {
    return lanes_lesser(lanes_greater(a, lanes_all(low)), lanes_all(high));
}

#endif
