/* Turns a look into pixels, a band of rows at a time, so that memory does not grow with the picture's area. */
#ifndef FORMATS_PICTURE_PAINT_H
#define FORMATS_PICTURE_PAINT_H

#include "formats/picture/look.h"

/* Takes rows of sRGB bytes, three a pixel, in order from the top and on the calling thread. */
typedef bool rows_function(void *user, const uint8_t *pixels, uint32_t row_count);

bool paint(arena *arena, const look *look, rows_function *take_rows, void *user);

#endif
