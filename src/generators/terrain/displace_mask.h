/* Where a displacement or erosion applies. */
#ifndef TERRAIN_DISPLACE_MASK_H
#define TERRAIN_DISPLACE_MASK_H

#include "generators/terrain/field.h"

typedef struct detail_mask {
    const detail_mask_options *options; /* NULL if it applies everywhere */
    bool has_height, has_slope;
    raster image;
    double reach; /* metres around a place within which it reads the smooth surface */
} detail_mask;

bool detail_mask_prepare(mw_recipe *recipe, const terrain *terrain, const detail_mask_options *options,
                         detail_mask *mask);

/* Multiplies the window's values by the mask, which is from 0 to 1. `surface` holds the smooth surface's heights.
 */
bool detail_mask_apply(const land *land, const detail_mask *mask, uint64_t seed, const window *window,
                       const float *surface, workspace *workspace, float *values);

/* An image from 0 to 1, stretched from the origin to `span`. Beyond that it is mirrored, which leaves no seam. */
void detail_image_fill(const raster *image, vec3 span, const window *window, float *values);

#endif
