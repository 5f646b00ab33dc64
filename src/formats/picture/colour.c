#include "formats/picture/colour.h"

#include "base/context.h"

/* By Newton's method, as libm's pow differs between machines. `value` is from 0.001 to 1. */
static double fifth_root(double value) {
    double root = 1;
    for (int i = 0; i < 16; i++) root = (4 * root + value / (root * root * root * root)) / 5;
    return root;
}

static double decode(double encoded) {
    if (encoded <= 0.04045) return encoded / 12.92;
    double base = (encoded + 0.055) / 1.055;
    return base * base * fifth_root(base * base);
}

void colour_tables_fill(colour_tables *tables) {
    for (int i = 0; i < 256; i++) tables->linear[i] = (float)decode(i / 255.0);
    int below = 0;
    for (int i = 0; i <= ENCODING_STEPS; i++) {
        double root = (double)i / ENCODING_STEPS, linear = root * root;
        while (below < 254 && tables->linear[below + 1] < linear) below++;
        double low = tables->linear[below], high = tables->linear[below + 1];
        tables->encoded[i] = (float)(below + clamp((linear - low) / (high - low), 0, 1));
    }
}

vec3 colour_rainbow(const colour_tables *tables, double share) {
    static const uint32_t stops[] = {0x3b4fe4, 0x2f86f6, 0x22bfe6, 0x2bd9a4, 0x63e05a,
                                     0xc3e63c, 0xfbcf33, 0xfb8b2b, 0xee3b33};
    const size_t last = COUNT_OF(stops) - 1;
    double place = clamp(share, 0, 1) * (double)last;
    size_t below = place < (double)last ? (size_t)place : last - 1;
    return vec3_mix(colour_from_hex(tables, stops[below]), colour_from_hex(tables, stops[below + 1]),
                    place - (double)below);
}

vec3 colour_tone_map(vec3 light) {
    const double knee = 0.6, room = 1 - knee;
    double peak = colour_peak(light);
    if (peak <= knee) return light;
    double mapped = 1 - room * room / (peak - knee + room);
    double lost = peak - mapped, whiteness = 0.6 * lost / (lost + 4);
    return vec3_mix(vec3_scale(light, mapped / peak), (vec3){mapped, mapped, mapped}, whiteness);
}
