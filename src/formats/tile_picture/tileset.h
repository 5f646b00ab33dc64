/* The tiles that draw a map: which there are, and which of them suits each place. */
#ifndef FORMATS_TILE_PICTURE_TILESET_H
#define FORMATS_TILE_PICTURE_TILESET_H

#include "level/tile_map.h"

enum { TILESET_COLUMNS = 16, TILESET_COUNT = 240, TILE_PIXELS = 32, CAVE_AIR_COLOUR = 0x1e2c42 };

/* Clockwise from the top, as in a Wang set of Tiled's. */
enum {
    JOIN_UP = 1,
    JOIN_UP_RIGHT = 2,
    JOIN_RIGHT = 4,
    JOIN_DOWN_RIGHT = 8,
    JOIN_DOWN = 16,
    JOIN_DOWN_LEFT = 32,
    JOIN_LEFT = 64,
    JOIN_UP_LEFT = 128,
    JOIN_ALL = 255
};

typedef struct tile_look {
    mw_tile kind;
    uint8_t joins; /* rock: where rock or lava goes on. Lava: where lava does. Spikes: where they are rooted */
    uint8_t variant;
    bool has_crystals;
} tile_look;

typedef struct tileset {
    tile_look looks[TILESET_COUNT];
    uint8_t rock_by_joins[JOIN_ALL + 1];
} tileset;

void tileset_fill(tileset *tileset);

/* The index of the tile for this place, which may lie outside the map; -1 if it is open. */
int32_t tileset_choose(const tileset *tileset, const mw_tile_map *map, int32_t x, int32_t y);

/* "solid", "lava" or "spikes"; "open" for the rest. */
const char *tile_type_name(mw_tile kind);

#endif
