/* The key under a view from above: heights by colour, and a scale bar. */
#ifndef FORMATS_PICTURE_LEGEND_H
#define FORMATS_PICTURE_LEGEND_H

#include "formats/picture/camera.h"
#include "formats/picture/overlay.h"

/* The pixels that it needs at the bottom; 0 if the picture is too small to have one. */
double legend_height(int32_t longer_side);

/* `low` and `high` are the heights of blue and red, in scene space. */
bool legend_add(overlay *overlay, const scene *scene, const camera *camera, double low, double high);

#endif
