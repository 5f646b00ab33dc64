/* What a terrain recipe may say about stage 3: displacement, erosion and their masks. */
#ifndef TERRAIN_DISPLACE_OPTIONS_H
#define TERRAIN_DISPLACE_OPTIONS_H

#include "recipe/option.h"

enum { MOST_DISPLACE_MAPS = 16 };

typedef struct detail_mask_options {
    const document *source;
    range height, slope;
    double noise, cover;
    const char *image;
    double softness;
    bool is_inverted;
} detail_mask_options;

typedef struct displace_options {
    const document *source;
    int32_t type; /* a noise_kind */
    const char *image;
    double amplitude, wavelength;
    int32_t octaves;
    double gain, lacunarity, warp;
    detail_mask_options mask;
} displace_options;

typedef struct erosion_options {
    const document *source;
    double hydraulic, gully_spacing, deposit;
    double thermal, talus;
    double reach;
    int32_t cells;
    detail_mask_options mask;
} erosion_options;

extern const option_table displace_option_table, erosion_option_table;

#endif
