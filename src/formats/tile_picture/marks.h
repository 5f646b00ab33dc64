/* What is drawn over the tiles of a picture: objects, rooms, ways and faults. */
#ifndef FORMATS_TILE_PICTURE_MARKS_H
#define FORMATS_TILE_PICTURE_MARKS_H

#include "formats/picture/colour.h"
#include "formats/picture/overlay.h"
#include "level/tile_map.h"

#include <mapwright/mapwright.h>

typedef struct tile_canvas {
    const mw_tile_map *map;
    const uint8_t *lock_colours; /* from tile_map_colour_locks */
    colour_tables colours;
    int32_t width, height; /* pixels */
    double scale;          /* pixels to a tile */
    vec2 origin;           /* the pixel of the map's top left corner */
    overlay overlay;
} tile_canvas;

/* Of one of the map's objects, in sRGB. */
uint32_t marks_object_colour(const tile_canvas *canvas, size_t index);

/* `overlays` are MW_OVERLAY_ flags. `report` may be NULL. */
bool marks_add(tile_canvas *canvas, uint32_t overlays, const mw_report *report);

#endif
