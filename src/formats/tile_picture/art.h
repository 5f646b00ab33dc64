/* Draws the tiles, at any size. */
#ifndef FORMATS_TILE_PICTURE_ART_H
#define FORMATS_TILE_PICTURE_ART_H

#include "formats/tile_picture/tileset.h"

/* Fills a square of `side` pixels with sRGB and straight alpha. Its rows lie `stride` bytes apart. */
void art_draw_tile(const tile_look *look, int32_t side, uint8_t *pixels, size_t stride);

/* The cave's far wall, as a square that repeats: a brightness a pixel, of which 128 is the plain colour. */
void art_draw_far_wall(int32_t side, uint8_t *brightness);

#endif
