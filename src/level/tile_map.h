/* Helpers for code that walks a tile map. */
#ifndef LEVEL_TILE_MAP_H
#define LEVEL_TILE_MAP_H

#include "base/arena.h"

#include <mapwright/tiles.h>

#include <string.h>

enum { MOST_MAP_TILES = 1 << 22, MOST_JUMP_HEIGHT = 8, MOST_JUMP_DISTANCE = 16 };

typedef struct tile_point {
    int32_t x, y;
} tile_point;

static inline bool tile_box_holds(mw_tile_box box, int32_t x, int32_t y) {
    return box.x <= x && x < box.x + box.width && box.y <= y && y < box.y + box.height;
}

/* The outside is solid. */
static inline mw_tile tile_map_at(const mw_tile_map *map, int32_t x, int32_t y) {
    bool is_inside = x >= 0 && y >= 0 && x < map->columns && y < map->rows;
    return is_inside ? (mw_tile)map->tiles[(size_t)y * (size_t)map->columns + (size_t)x] : MW_TILE_SOLID;
}

/* Whether spikes there point down. */
static inline bool tile_map_spikes_hang(const mw_tile_map *map, int32_t x, int32_t y) {
    return tile_map_at(map, x, y + 1) != MW_TILE_SOLID && tile_map_at(map, x, y - 1) == MW_TILE_SOLID;
}

/* From 0 up to 1, by place alone, for looks that vary from tile to tile. Each `draw` gives another. */
double tile_chance(int32_t x, int32_t y, int32_t draw);

static inline bool tile_object_is(const mw_tile_object *object, const char *type) {
    return strcmp(object->type, type) == 0;
}

/* A copy that shares nothing with the map. NULL on failure. */
mw_tile_map *tile_map_copy(arena *arena, const mw_tile_map *map);

/* The tiles that the moves lead through, from the start's on; none if the map has no start or `moves` is NULL. */
typedef LIST(tile_point) tile_trail;
bool tile_map_follow(arena *arena, const mw_tile_map *map, const char *moves, tile_trail *trail);

enum { LOCK_COLOUR_COUNT = 16 };

typedef struct lock_colour {
    const char *name;
    uint32_t hex; /* sRGB */
} lock_colour;

extern const lock_colour lock_colours[LOCK_COLOUR_COUNT];

/* Which of them a key and its gates have: that which their name spells, or else one that no earlier name has. The
 * result has an index for each of the map's objects, and is NULL on failure. */
uint8_t *tile_map_colour_locks(arena *arena, const mw_tile_map *map);

#endif
