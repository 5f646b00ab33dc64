/* The whole view at a bounded size and without antialiasing, for the effects that reach beyond a band. */
#ifndef FORMATS_PICTURE_SURVEY_H
#define FORMATS_PICTURE_SURVEY_H

#include "formats/picture/raster.h"

typedef struct survey {
    const scene *scene;
    camera camera;
    double shrink; /* its pixels to one of the picture's */
    raster raster;
} survey;

bool survey_make(arena *arena, const scene *scene, const camera *camera, back_faces backs, survey *result);

/* The least and greatest nearness in sight; both 0 if nothing is. */
void survey_range(const survey *survey, double *low, double *high);

/* The mean over what is in sight of the base colour's strongest channel; 0 if nothing is. */
double survey_brightness(const survey *survey);

#endif
