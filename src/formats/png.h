/* PNG files, through libpng and the call's allocator. */
#ifndef FORMATS_PNG_H
#define FORMATS_PNG_H

#include "base/output.h"

/* The value is the number of bytes in a pixel. A 16-bit sample has its high byte first, as in the file. */
typedef enum pixel_format { PIXELS_GREY8 = 1, PIXELS_GREY16 = 2, PIXELS_RGB8 = 3, PIXELS_RGBA8 = 4 } pixel_format;

typedef struct bitmap {
    uint32_t width, height;
    pixel_format format;
    uint8_t *pixels; /* rows from the top, without padding */
} bitmap;

/* Converts any kind of PNG to any `format` but PIXELS_GREY8, ignoring its gamma and colour profile as glTF asks.
 * What is not a sound PNG gives MW_ERROR_INPUT, with a cause but no place. */
bool png_decode(arena *arena, bytes file, pixel_format format, bitmap *result);

/* Writes a file some rows at a time, so that a large picture never exists whole. It lives in the arena and needs no
 * other clean-up. */
typedef struct png_encoder png_encoder;

png_encoder *png_encoder_open(arena *arena, sink *sink, uint32_t width, uint32_t height, pixel_format format);

/* A pixel is one byte: an index among at most 256 `colours`, which have three bytes each. */
png_encoder *png_encoder_open_indexed(arena *arena, sink *sink, uint32_t width, uint32_t height,
                                      const uint8_t *colours, uint32_t colour_count);

/* The file ends with its last row. */
bool png_encoder_add_rows(png_encoder *encoder, const uint8_t *pixels, uint32_t row_count);

#endif
