/* Orthographic cameras, and how they are framed round a scene. */
#ifndef FORMATS_PICTURE_CAMERA_H
#define FORMATS_PICTURE_CAMERA_H

#include "formats/picture/scene.h"

/* Its space has x to the right and y down, in pixels from the top left corner, and z towards the viewer in scene
 * units: the "nearness". From above, nearness is height. */
typedef struct camera {
    vec3 right, up, back; /* unit, in scene space */
    double scale;         /* pixels in a scene unit */
    double x, y;          /* where the scene's origin lands */
    int32_t width, height;
    double farthest, nearest; /* the scene's range of nearness */
} camera;

typedef struct framing {
    int32_t longer_side;
    double border, footer; /* pixels kept free all round, and more at the bottom */
    double longest_shape;  /* the most that one side may be of the other, as a ratio */
} framing;

/* These only turn the camera; camera_frame completes it. */
camera camera_from_above(void);
camera camera_from(vec3 back); /* not straight up or down */

/* From whichever of a few sides shows the scene largest in a landscape picture. */
camera camera_isometric(const scene *scene);

void camera_frame(camera *camera, const scene *scene, const framing *framing);

/* The same view with `factor` times the pixels each way. */
camera camera_resized(const camera *camera, double factor);

/* From scene space to the camera's. */
affine camera_projection(const camera *camera);

static inline vec3 camera_project(const camera *camera, vec3 point) {
    return (vec3){camera->x + vec3_dot(point, camera->right) * camera->scale,
                  camera->y - vec3_dot(point, camera->up) * camera->scale, vec3_dot(point, camera->back)};
}

static inline vec3 camera_unproject(const camera *camera, vec3 place) {
    double pixel = 1 / camera->scale;
    vec3 point = vec3_scale(camera->back, place.z);
    point = vec3_add_scaled(point, camera->right, (place.x - camera->x) * pixel);
    return vec3_add_scaled(point, camera->up, (camera->y - place.y) * pixel);
}

#endif
