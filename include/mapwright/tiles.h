/* The tile map of a side-on platformer level. x grows to the right and y downward, in tiles.
 *
 * Later releases add fields only at the end of mw_tile_map. The other structs keep their size. */
#ifndef MAPWRIGHT_TILES_H
#define MAPWRIGHT_TILES_H

#include "call.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum mw_tile { MW_TILE_OPEN = 0, MW_TILE_SOLID = 1, MW_TILE_LAVA = 2, MW_TILE_SPIKES = 3 } mw_tile;

typedef enum mw_movement { MW_MOVEMENT_FLIP = 0, MW_MOVEMENT_JUMP = 1 } mw_movement;

typedef struct mw_tile_box {
    int32_t x, y, width, height;
} mw_tile_box;

typedef struct mw_tile_object {
    const char *id;
    const char *type; /* "start", "goal", "key", "gate" or "collectible" */
    const char *name; /* a key and its gates share one; "" for the others */
    mw_tile_box box;
} mw_tile_object;

typedef struct mw_tile_room {
    const char *id;
    mw_tile_box box;
    mw_tile_box entrance, exit; /* of an obstacle room: its hazard lies between them. Otherwise all zeros */
} mw_tile_room;

typedef struct mw_tile_map {
    int32_t columns, rows;
    const uint8_t *tiles; /* an mw_tile each, row after row from the top. The tiles of a gate are open */
    const mw_tile_object *objects;
    size_t object_count;
    const mw_tile_room *rooms;
    size_t room_count;
    mw_movement movement;
    int32_t jump_height, jump_distance; /* tiles */

    /* Moves that win, a letter each. L and R step left and right, F flips gravity, and D falls one tile along it.
     * J starts a jump, in which U rises one tile, and l and r go one sideways. */
    const char *solution;
} mw_tile_map;

#ifdef __cplusplus
}
#endif

#endif
