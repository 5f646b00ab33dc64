/* Colours are vec3s of linear red, green and blue. This converts them from and to sRGB. */
#ifndef FORMATS_PICTURE_COLOUR_H
#define FORMATS_PICTURE_COLOUR_H

#include "base/maths.h"

#include <stdint.h>

enum { ENCODING_STEPS = 4096 };

typedef struct colour_tables {
    float linear[256];                 /* by sRGB byte */
    float encoded[ENCODING_STEPS + 1]; /* sRGB from 0 to 255, by the square root of the linear value */
} colour_tables;

void colour_tables_fill(colour_tables *tables);

/* `dither` is from 0 up to 1, and 0.5 rounds to the nearest. */
static inline uint8_t colour_encode(const colour_tables *tables, double linear, float dither) {
    return (uint8_t)(tables->encoded[(int)(sqrtf((float)clamp(linear, 0, 1)) * ENCODING_STEPS + 0.5f)] + dither);
}

/* From sRGB written as 0xRRGGBB. */
static inline vec3 colour_from_hex(const colour_tables *tables, uint32_t hex) {
    return (vec3){tables->linear[hex >> 16], tables->linear[hex >> 8 & 255], tables->linear[hex & 255]};
}

static inline vec3 colour_multiply(vec3 a, vec3 b) {
    return (vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline double colour_peak(vec3 a) {
    return greater(a.x, greater(a.y, a.z));
}

/* Blue at 0, through cyan, green and yellow, to red at 1. */
vec3 colour_rainbow(const colour_tables *tables, double share);

/* Rolls bright light off towards white, and leaves dim light as it is. */
vec3 colour_tone_map(vec3 light);

#endif
