/* What a terrain recipe may say. */
#ifndef TERRAIN_OPTIONS_H
#define TERRAIN_OPTIONS_H

#include "generators/edit.h"
#include "generators/terrain/constraints/options.h"
#include "generators/terrain/displace_options.h"
#include "generators/terrain/paint_options.h"
#include "generators/terrain/scatter/options.h"

enum { MOST_RESOLUTION = 16385, MOST_CUBOIDS = 512 /* along one axis */ };

typedef enum stage {
    STAGE_LATTICE,
    STAGE_SURFACE,
    STAGE_DISPLACE,
    STAGE_CONSTRAINTS,
    STAGE_PAINT,
    STAGE_SCATTER
} stage;

extern const char *const stage_names[]; /* ends in NULL */

typedef enum land_type {
    TYPE_ISLAND,
    TYPE_LEVELLED,
    TYPE_RISING,
    TYPE_MOUNTAINS,
    TYPE_VALLEY,
    TYPE_CRATER,
    TYPE_NOISE,
    TYPE_HEIGHTMAP
} land_type;

typedef OPTION_ITEMS(double) number_list;

/* What a type takes. The recipe has these at its top, and so does each region. */
typedef struct relief_options {
    int32_t type;
    range heights;
    double direction, wavelength;
} relief_options;

typedef struct region_options {
    const document *source;
    relief_options relief;
    number_list area;
    double blend;
} region_options;

typedef struct terrain_options {
    const document *source;
    const char *generator;
    relief_options relief;
    vec3 size;
    OPTION_ITEMS(number_list) step;
    OPTION_ITEMS(int32_t) resolution;
    double dispersion;
    OPTION_ITEMS(region_options) regions;
    const char *heightmap, *lattice;
    OPTION_ITEMS(vec3) points;
    bool is_unbounded, is_subdivided;
    int32_t smoothing, until;
    OPTION_ITEMS(displace_options) displace;
    erosion_options erosion;
    constraint_options constraints;
    OPTION_ITEMS(scatter_options) scatter;
    double sea_level, walkable_slope;
    OPTION_ITEMS(layer_options) layers;
    mesh_options mesh;
} terrain_options;

extern const option_table terrain_option_table;

#endif
