/* Reads a map that Tiled, or another program, has saved. docs/cavern-output.md says what counts. */
#ifndef FORMATS_TILED_TILED_H
#define FORMATS_TILED_TILED_H

#include "level/tile_map.h"
#include "recipe/document.h"

/* By the extension: .tmj or .tmx. */
bool tiled_is_known_format(const char *path);

/* Whether a .json holds a map. */
bool tiled_recognise(const document *root);

/* A map, a tileset or a template, in the shape that it has as JSON. NULL on failure. */
const document *tiled_load(arena *arena, const char *path);

/* The call's settings override the map's properties. Every object and room lies within the map, and there is no
 * solution. */
bool tiled_read(arena *arena, const document *root, mw_tile_map *map);

#endif
