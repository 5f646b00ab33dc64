/* Ambient occlusion, estimated from the depths in a survey. */
#ifndef FORMATS_PICTURE_OCCLUSION_H
#define FORMATS_PICTURE_OCCLUSION_H

#include "formats/picture/survey.h"

typedef struct occlusion {
    const survey *survey;
    uint8_t *amounts; /* for each of the survey's pixels */
} occlusion;

/* A surface is shaded by what lies within `radius`, and less and less by what lies up to `reach` in front of it.
 * Both are in scene units. */
bool occlusion_make(arena *arena, const survey *survey, double radius, double reach, occlusion *result);

/* From 0 in the open to 1 when enclosed, at a place in the space of the picture's camera. */
double occlusion_at(const occlusion *occlusion, vec3 place);

#endif
