/* The light of emissive surfaces, spread over the picture round them. */
#ifndef FORMATS_PICTURE_GLOW_H
#define FORMATS_PICTURE_GLOW_H

#include "formats/picture/survey.h"

typedef struct glow {
    int32_t width, height;
    double shrink; /* its cells to one of the picture's pixels */
    float *cells;  /* linear RGB; NULL if nothing in sight glows */
} glow;

bool glow_make(arena *arena, const survey *survey, glow *result);

/* At a place in the picture, in pixels. */
vec3 glow_at(const glow *glow, double x, double y);

#endif
