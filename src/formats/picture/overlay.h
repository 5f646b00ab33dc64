/* Antialiased lines and dots, drawn over the picture. Lengths are in pixels. */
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

/* A line with round ends. It starts as wide as the pen. */
typedef struct stroke {
    vec2 from, to;
    pen pen;
    double end_width;
} stroke;

typedef struct overlay {
    arena *arena;
    LIST(stroke) strokes;
} overlay;

bool overlay_add_taper(overlay *overlay, pen pen, vec2 from, vec2 to, double end_width);

static inline bool overlay_add_line(overlay *overlay, pen pen, vec2 from, vec2 to) {
    return overlay_add_taper(overlay, pen, from, to, pen.width);
}

static inline bool overlay_add_dot(overlay *overlay, pen pen, vec2 centre) {
    return overlay_add_line(overlay, pen, centre, centre);
}

/* Draws, in the order of adding, on the picture's rows from `top` up to `bottom`, which `pixels` holds. */
void overlay_draw(const overlay *overlay, int32_t top, int32_t bottom, int32_t width, vec3 *pixels);

#endif
