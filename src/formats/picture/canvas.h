/* A whole picture in sRGB bytes, with antialiased shapes painted on it one after another. Lengths are in pixels. */
#ifndef FORMATS_PICTURE_CANVAS_H
#define FORMATS_PICTURE_CANVAS_H

#include "formats/picture/overlay.h"

typedef struct canvas {
    int32_t width, height;
    uint8_t *pixels;  /* three a pixel */
    uint8_t *shadows; /* one a pixel, until they are laid on */
} canvas;

/* An oriented rectangle. */
typedef struct tablet {
    vec2 centre, axis; /* the axis is a unit vector */
    vec2 half;         /* along it and across */
} tablet;

bool canvas_make(arena *arena, int32_t width, int32_t height, canvas *canvas);

/* Colours are 0xRRGGBB. */
uint32_t canvas_mix(uint32_t from, uint32_t to, double share);
void canvas_put(const canvas *canvas, int32_t x, int32_t y, uint32_t colour, double cover);

/* With round ends. */
void canvas_line(const canvas *canvas, uint32_t colour, vec2 from, vec2 to, double width);
void canvas_tablet(const canvas *canvas, uint32_t colour, const tablet *tablet);

/* Shadows are gathered first, so that they are no darker where they overlap. */
void canvas_cast_shadow(const canvas *canvas, const tablet *tablet, vec2 reach);
void canvas_lay_shadows(const canvas *canvas, uint32_t colour, double strength);

#endif
