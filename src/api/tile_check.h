/* Checks of tile maps, whose reports keep the map so that it can be drawn with its faults. */
#ifndef API_TILE_CHECK_H
#define API_TILE_CHECK_H

#include "level/report.h"
#include "recipe/document.h"

/* Reads and plays a map of Tiled's. */
bool tile_check_tiled(arena *scratch, const document *root, report *report);

/* For a level that the report is about. Does nothing if it has no tile map. */
bool tile_check_keep_map(const mw_level *level, report *report);

#endif
