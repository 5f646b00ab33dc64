/* Lettering and symbols made of strokes, so that they are sharp at any size. */
#ifndef FORMATS_PICTURE_FONT_H
#define FORMATS_PICTURE_FONT_H

#include "formats/picture/overlay.h"

/* `height` is that of a digit. Capitals are drawn small, and a character that the font lacks as a question mark. */
double font_width(const char *text, double height);

/* `corner` is the top left of a digit. */
bool font_add_text(overlay *overlay, pen pen, vec2 corner, double height, const char *text);

/* A path lists points as two digits, x then y downward, where ':', ';' and '<' go on from 9. A space lifts the pen,
 * and '~' marks a curve's control point. `unit` is the size of one step. */
bool font_add_path(overlay *overlay, pen pen, vec2 corner, vec2 unit, const char *path);

#endif
