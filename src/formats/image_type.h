/* Telling image files apart by their bytes, as the names and types that model files give are often wrong. */
#ifndef FORMATS_IMAGE_TYPE_H
#define FORMATS_IMAGE_TYPE_H

#include "base/input.h"

/* The MIME type, or NULL if glTF cannot hold such an image. */
const char *image_mime_type(bytes image);

/* Such as ".png", or "" if glTF cannot hold such an image. */
const char *image_extension(bytes image);

/* Whether a PNG or JPEG file lacks its end mark. */
bool image_is_cut_short(bytes image);

#endif
