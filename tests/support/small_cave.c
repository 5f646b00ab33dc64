#include "support/small_cave.h"

void small_cave_init(small_cave *cave) {
    *cave = (small_cave){
        .level = {.generator = "cavern", .tile_map = &cave->map},
        .map = {CAVE_COLUMNS, CAVE_ROWS, cave->tiles, cave->objects, CAVE_OBJECT_COUNT, cave->rooms, 2,
                MW_MOVEMENT_FLIP, 3, 5, "RFDDDRRRFDDDRRRRFDDDRRRFDDD"},
        .objects = {{"start", "start", "", {3, 4, 1, 1}},
                    {"key1", "key", "a <\"blue\"> & é", {4, 4, 1, 1}},
                    {"collectible1", "collectible", "", {7, 4, 1, 1}},
                    {"gate1", "gate", "a <\"blue\"> & é", {9, 3, 1, 2}},
                    {"goal", "goal", "", {14, 4, 1, 1}}},
        .rooms = {{"left", {0, 0, 9, 9}, {3, 4, 1, 1}, {8, 3, 1, 2}}, {"right", {9, 0, 7, 9}, {0}, {0}}},
    };
    for (int i = 0; i < CAVE_COLUMNS * CAVE_ROWS; i++) {
        char letter = SMALL_CAVE_TEXT[i + i / CAVE_COLUMNS];
        cave->tiles[i] = letter == '#'                    ? MW_TILE_SOLID
                         : letter == '~'                  ? MW_TILE_LAVA
                         : letter == '^' || letter == 'v' ? MW_TILE_SPIKES
                                                          : MW_TILE_OPEN;
    }
}
