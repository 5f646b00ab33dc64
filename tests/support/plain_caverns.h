/* Generated caverns, as the plain player judges them. */
#ifndef TESTS_PLAIN_CAVERNS_H
#define TESTS_PLAIN_CAVERNS_H

#include "support/levels.h"
#include "support/plain_player.h"

/* A scratch recipe of 4 x 4 rooms of 8 x 8 tiles, with flips, both hazards and a key. */
scratch_path plain_cavern_path(void);
mw_recipe *plain_cavern_recipe(const char *const *settings);

/* Every promise holds, by the plain player and by the level's own check, and the solution wins. */
void assert_playable(const mw_level *level);

/* Whether every tile keeps to the rules of looks, and 40 to 75% are open. */
bool is_flawless_cave(const mw_level *level);

/* Among all the rooms of the first seeds. */
double distinct_share_of_rooms(const char *const *settings, uint64_t seeds);

void print_tile_map(const mw_tile_map *map);

#endif
