/* The slope that metrics and paint agree on. */
#ifndef TERRAIN_SLOPE_H
#define TERRAIN_SLOPE_H

#include "geometry/float4.h"

/* In degrees, within 0.2 of the arc tangent, at a tenth of the cost. */
static inline float4 slope_of(float4 rise) {
    float4 one = float4_all(1), t = float4_divide(float4_subtract(rise, one), float4_add(rise, one)),
           square = float4_multiply(t, t);
    float4 series = float4_add_product(float4_all(57.2f), square,
                                       float4_add_product(float4_all(-16.8f), square, float4_all(4.6f)));
    return float4_add_product(float4_all(45), t, series);
}

#endif
