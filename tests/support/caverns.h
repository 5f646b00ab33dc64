/* Caverns for tests, from the options that follow "generator: cavern". */
#ifndef TESTS_CAVERNS_H
#define TESTS_CAVERNS_H

#include "support/levels.h"

#define SMALL_CAVERN "rooms: [4, 4]\nroom_size: 8\nkeys: 1\n"

/* The recipe is said to be in the scratch folder. `level` may be NULL. */
mw_error try_cavern(const char *options, uint64_t seed, mw_level **level);

/* Fails the test unless there is a level that both the library's check and the plain player pass. */
mw_level *sound_cavern(const char *options, uint64_t seed);
void assert_sound_cavern(const mw_level *level);

static inline mw_tile tile_at(const mw_tile_map *map, int x, int y) {
    return (mw_tile)map->tiles[y * map->columns + x];
}

/* Fails the test if there is none. */
const mw_tile_object *tile_object(const mw_tile_map *map, const char *id);

#endif
