/* Antialiased lines and lettering, drawn over the picture. Lengths are in pixels. */
#ifndef FORMATS_PICTURE_OVERLAY_H
#define FORMATS_PICTURE_OVERLAY_H

#include "base/arena.h"
#include "base/maths.h"

typedef struct vec2 {
    double x, y;
} vec2;

typedef struct pen {
    vec3 colour;
    double width;
} pen;

/* A line with round ends. */
typedef struct stroke {
    vec2 from, to;
    pen pen;
} stroke;

typedef struct overlay {
    arena *arena;
    LIST(stroke) strokes;
} overlay;

bool overlay_add_line(overlay *overlay, pen pen, vec2 from, vec2 to);

/* `top` is the middle of the text's upper edge, and `height` that of a digit. The font has what numbers and metres
 * need; any other character is a space. */
bool overlay_add_text(overlay *overlay, pen pen, vec2 top, double height, const char *text);

/* Draws on one row of the picture, in the order of adding. */
void overlay_draw_row(const overlay *overlay, int32_t y, vec3 *pixels, int32_t width);

#endif
