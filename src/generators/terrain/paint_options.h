/* What a terrain recipe may say about its paint and its meshes. */
#ifndef TERRAIN_PAINT_OPTIONS_H
#define TERRAIN_PAINT_OPTIONS_H

#include "recipe/option.h"

enum { MOST_LAYERS = 32, MOST_LODS = 6, LARGEST_CHUNK_TEXTURE = 4096 };

typedef struct patches_options {
    const document *source;
    double cover, wavelength;
} patches_options;

typedef struct layer_options {
    const document *source;
    const char *name;
    OPTION_ITEMS(const char *) colours;
    const char *texture;
    double texture_size;
    range height, slope, curvature;
    patches_options noise;
    const char *image;
    int32_t near;
    double within;
    double opacity, blend, ragged;
} layer_options;

typedef struct mesh_options {
    const document *source;
    int32_t resolution, chunk, lods, texture;
} mesh_options;

extern const option_table layer_option_table, mesh_option_table;

#endif
