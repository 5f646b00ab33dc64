/* What a modules recipe may say of its navmesh. */
#ifndef MODULES_NAVIGATION_OPTIONS_H
#define MODULES_NAVIGATION_OPTIONS_H

#include "recipe/option.h"

typedef struct navmesh_options {
    const document *source;
    double radius, height;
    double climb, slope, cell; /* 0 if not given */
    int32_t tile;
} navmesh_options;

extern const option_table navmesh_option_table;

#endif
