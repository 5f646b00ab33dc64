/* Colours as recipes write them. */
#ifndef LEVEL_COLOUR_TEXT_H
#define LEVEL_COLOUR_TEXT_H

#include <stdbool.h>
#include <stdint.h>

/* Reads "#ff2000", "#f20" or a name such as "red", as sRGB in 0xRRGGBB. */
bool colour_parse(const char *text, uint32_t *rgb);

#endif
