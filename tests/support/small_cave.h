/* A small tile map, drawn by hand, that keeps every promise and has one of everything. */
#ifndef TESTS_SMALL_CAVE_H
#define TESTS_SMALL_CAVE_H

#include <mapwright/level.h>

enum { CAVE_COLUMNS = 16, CAVE_ROWS = 9 };
enum { CAVE_START, CAVE_KEY, CAVE_COLLECTIBLE, CAVE_GATE, CAVE_GOAL, CAVE_OBJECT_COUNT };

/* Digging this tile out makes a trap under the ceiling's spikes, which the moves "LD" lead into. */
enum { CAVE_PIT_X = 2, CAVE_PIT_Y = 5, CAVE_PIT = CAVE_PIT_Y * CAVE_COLUMNS + CAVE_PIT_X };

#define SMALL_CAVE_TEXT                                                                                            \
    "################\n"                                                                                           \
    "##v......#.....#\n"                                                                                           \
    "##.......#.....#\n"                                                                                           \
    "##.......D.....#\n"                                                                                           \
    "##.SK..C.D..^.G#\n"                                                                                           \
    "#####~~#########\n"                                                                                           \
    "################\n"                                                                                           \
    "################\n"                                                                                           \
    "################\n"

/* `level` and `map` point at the arrays, which a test may change. */
typedef struct small_cave {
    mw_level level;
    mw_tile_map map;
    uint8_t tiles[CAVE_COLUMNS * CAVE_ROWS];
    mw_tile_object objects[CAVE_OBJECT_COUNT];
    mw_tile_room rooms[2];
} small_cave;

void small_cave_init(small_cave *cave);

#endif
