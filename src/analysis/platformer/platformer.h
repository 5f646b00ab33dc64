/* Plays a whole tile map by the moves of docs/cavern-movement.md. It knows nothing of how the map was made. */
#ifndef ANALYSIS_PLATFORMER_PLATFORMER_H
#define ANALYSIS_PLATFORMER_PLATFORMER_H

#include "level/report.h"
#include "level/tile_map.h"

/* The most tiles that a MUST jump goes sideways with so many free tiles above it. */
int32_t platformer_leap(int32_t height, int32_t distance, int32_t headroom);

/* For both functions below, every object and room of the map lies within it. */

/* The fewest MUST moves from the start to the goal, in the letters of mw_tile_map; NULL if there are none. */
bool platformer_solve(arena *arena, const mw_tile_map *map, const char **moves);

/* Where a player can get stuck. */
typedef struct platformer_traps {
    const uint8_t *is_trap; /* a flag a tile; NULL if there is none */
    const char *moves;      /* from the start to the nearest */
} platformer_traps;

/* Reports each broken promise, and sets the report's `reach`. `traps` may be NULL, and lives in the report. Returns
 * false only if the check could not be run. */
bool platformer_check(const mw_tile_map *map, report *report, platformer_traps *traps);

#endif
