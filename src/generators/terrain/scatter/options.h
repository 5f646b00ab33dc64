/* What an entry of `scatter` may say. */
#ifndef SCATTER_OPTIONS_H
#define SCATTER_OPTIONS_H

#include "generators/terrain/constraints/options.h"

enum { MOST_SCATTER_ENTRIES = 64 };

typedef struct clump_options {
    const document *source;
    double wavelength, cover;
} clump_options;

typedef struct stroke_options {
    const document *source;
    OPTION_ITEMS(number_pair) points;
    double radius, weight;
} stroke_options;

typedef struct scatter_options {
    const document *source;
    const char *file;
    int32_t variants;
    double spacing;
    range scale, turn;
    double tilt, sink;
    range slope, height;
    OPTION_ITEMS(const char *) layers;
    bool may_be_under_sea;
    double density;
    const char *image;
    clump_options clumps;
    OPTION_ITEMS(stroke_options) strokes;
    double radius, apart;
    double off_roads, near_roads;
} scatter_options;

extern const option_table scatter_option_table;

#endif
