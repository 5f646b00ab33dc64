/* A user's grey image, as a heightmap, a displacement or a mask. */
#ifndef TERRAIN_RASTER_H
#define TERRAIN_RASTER_H

#include "generators/generator.h"

typedef struct raster {
    uint32_t columns, rows;
    const uint16_t *values; /* NULL if there is no image */
} raster;

/* Reads a PNG or a square .r16 into the recipe. Errors are placed at `source`. `columns` tells the width of an .r16
 * that is not square, or is 0. */
bool raster_load(mw_recipe *recipe, const document *source, const char *path, uint32_t columns, raster *raster);

/* From 0 to 1, smoothly between the pixels. `u` and `v` run from the first pixel (0) to the last (1), and are
 * clamped. */
float raster_sample(const raster *raster, double u, double v);

#endif
