/* Smooth strokes on a picture. Places are in pixels, and colours are 0xRRGGBB. */
#ifndef CANVAS_H
#define CANVAS_H

#include "plane.h"

#include <stdint.h>

typedef struct canvas {
    uint8_t *pixels;
    int32_t width, height;
} canvas;

canvas canvas_of(uint8_t *pixels, int32_t width, int32_t height);

void canvas_fill(const canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height, uint32_t color);

/* A line with round ends. */
void canvas_stroke(const canvas *canvas, point a, point b, double radius, uint32_t color);

/* The same with square ends, which stop at `a` and `b`. */
void canvas_bar(const canvas *canvas, point a, point b, double radius, uint32_t color);

#endif
