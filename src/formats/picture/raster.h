/* Finds the nearest triangle at the centre of each of a camera's pixels. Shading comes later. */
#ifndef FORMATS_PICTURE_RASTER_H
#define FORMATS_PICTURE_RASTER_H

#include "formats/picture/camera.h"

#define NO_TRIANGLE UINT32_MAX
#define NOTHING_NEAR (-1e6f)

typedef enum back_faces {
    BACKS_CULLED, /* unless their part shows backs */
    BACKS_BEHIND  /* whatever their material, they show only where no front face does */
} back_faces;

typedef struct raster_pass {
    const scene *scene;
    camera camera;
    back_faces backs;
    vec3 viewer;            /* the direction that fronts face; for a shadow it is not the camera's */
    int32_t samples;        /* blended materials cover their share of each square of this many pixels a side */
    struct row_range *rows; /* of each batch; set by raster_prepare */
} raster_pass;

bool raster_prepare(arena *arena, raster_pass *pass);

/* Whole rows of the camera's picture. They may reach above or below it. */
typedef struct raster {
    int32_t top, width, height;
    float *nearness;     /* NOTHING_NEAR where there is no triangle */
    uint32_t *triangles; /* may be NULL, if only nearness is wanted */
} raster;

/* A pixel's outcome does not depend on which rows are drawn with it. */
void raster_draw(const raster_pass *pass, const raster *target);

/* Prepares the pass and draws the camera's whole picture, on the call's threads. */
bool raster_draw_whole(arena *arena, raster_pass pass, const char *stage, bool wants_triangles, raster *result);

#endif
