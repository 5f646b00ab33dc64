/* A picture in few colours, which makes its PNG several times smaller. */
#ifndef FORMATS_PALETTE_H
#define FORMATS_PALETTE_H

#include "formats/png.h"

/* `picture` is PIXELS_RGB8, and `most_colours` is from 2 to 256. */
bool palette_write_png(arena *arena, sink *sink, const bitmap *picture, uint32_t most_colours);

#endif
