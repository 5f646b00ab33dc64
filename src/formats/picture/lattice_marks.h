/* A height field's control points, the edges between them and the numbers of their columns and rows. */
#ifndef FORMATS_PICTURE_LATTICE_MARKS_H
#define FORMATS_PICTURE_LATTICE_MARKS_H

#include "formats/picture/camera.h"
#include "formats/picture/overlay.h"

bool lattice_marks_add(overlay *overlay, const scene *scene, const camera *camera, const mw_height_field *field);

#endif
