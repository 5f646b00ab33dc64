/* One triangle as a camera sees it, and what lies at a place on it. */
#ifndef FORMATS_PICTURE_FACET_H
#define FORMATS_PICTURE_FACET_H

#include "formats/picture/camera.h"

typedef struct facet {
    uint32_t triangle;
    const part *part;
    const uint32_t *indices;
    vec3 corner;       /* the first, in the camera's space */
    vec3 across, down; /* the change a pixel in the second and third corners' weights, and in nearness */
    vec3 normal;       /* unit, in scene space, on the camera's side */
    vec3 normals[3];   /* of the corners, likewise */
    double u[3], v[3];
    double footprint; /* of a pixel, in texture coordinates */
} facet;

void facet_make(const scene *scene, const camera *camera, uint32_t triangle, facet *facet);

typedef struct spot {
    double weights[3];
    vec3 place; /* in the camera's space */
} spot;

spot facet_spot(const facet *facet, double x, double y);
vec3 facet_smooth_normal(const facet *facet, const spot *spot);
vec3 facet_base_colour(const facet *facet, const spot *spot, double *alpha);
vec3 facet_emission(const facet *facet, const spot *spot);

#endif
