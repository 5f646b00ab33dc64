/* What is written under a picture: a key to the pins, heights by colour, and a scale bar. */
#ifndef FORMATS_PICTURE_LEGEND_H
#define FORMATS_PICTURE_LEGEND_H

#include "formats/picture/camera.h"
#include "formats/picture/overlay.h"

/* The pixels that the scales and the key each need at the bottom; 0 if the picture is too small to have them. The
 * picture's width must be at least half of its longer side. */
double legend_scales_height(int32_t longer_side);
double legend_key_height(const scene *scene, int32_t longer_side);

/* `low` and `high` are the heights of blue and red, in scene space. */
bool legend_add_scales(overlay *overlay, const scene *scene, const camera *camera, double low, double high);

/* In the same place, with as many of the layers' colours and names as fit in place of the heights. */
bool legend_add_layers(overlay *overlay, const scene *scene, const camera *camera, const mw_layer *layers,
                       size_t count);

/* `below` is the number of pixels under it that are already taken. */
bool legend_add_key(overlay *overlay, const scene *scene, const camera *camera, double below);

#endif
