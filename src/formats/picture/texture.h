/* Decoded images with their mipmaps, and filtered reads of them. */
#ifndef FORMATS_PICTURE_TEXTURE_H
#define FORMATS_PICTURE_TEXTURE_H

#include "formats/picture/colour.h"
#include "formats/png.h"

enum { MAX_MIPMAPS = 16 };

typedef struct mipmaps {
    const colour_tables *colours;
    bitmap levels[MAX_MIPMAPS]; /* sRGB with alpha; each has half the sides of the one before */
    uint32_t count;             /* 0 if the image cannot be decoded */
} mipmaps;

/* An image that cannot be decoded gives a warning and no error. */
bool mipmaps_make(arena *arena, const colour_tables *colours, const mw_image *image, mipmaps *result);

typedef struct texture {
    const mipmaps *image; /* NULL for no texture */
    const mw_texture *sampler;
} texture;

/* The linear colour round (u, v), averaged over a square whose side is `footprint` in the same units. */
vec3 texture_read(const texture *texture, double u, double v, double footprint, double *alpha);

#endif
