/* The first and the last step of every kind of picture. */
#ifndef FORMATS_PICTURE_PICTURE_H
#define FORMATS_PICTURE_PICTURE_H

#include "base/output.h"
#include "formats/picture/look.h"

bool picture_check_options(context *context, const mw_output *options, const char *path);

/* Paints the look as a PNG. */
bool picture_encode(arena *arena, const look *look, sink *sink);

#endif
