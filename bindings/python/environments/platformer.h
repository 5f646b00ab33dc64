#ifndef PLATFORMER_H
#define PLATFORMER_H

#include "environments.h"

/* What is on a tile. The first PLAYER_CHANNELS are the channels of an observation, in which spikes count as lava.
 */
typedef enum sight { SOLID, LAVA, GATE, KEY, GOAL, COLLECTIBLE, SPIKES, OPEN } sight;

typedef struct cell {
    uint8_t sight;
    bool is_visited;
} cell;

typedef struct player {
    player_state state;
    const mw_tile_map *map;
    cell cells[];
} player;

static inline sight sight_at(const player *player, int32_t x, int32_t y) {
    const mw_tile_map *map = player->map;
    if (x < 0 || y < 0 || x >= map->columns || y >= map->rows) return SOLID;
    return player->cells[(size_t)y * (size_t)map->columns + (size_t)x].sight;
}

#endif
