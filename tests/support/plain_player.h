/* Plays a whole tile map by docs/cavern-movement.md, one state at a time. It is slow and plain on purpose, and
 * shares no code with the solvers or the library's checker, so that it can judge them. */
#ifndef TESTS_PLAIN_PLAYER_H
#define TESTS_PLAIN_PLAYER_H

#include <mapwright/tiles.h>

/* A flag for each promise that a map alone can break. */
enum {
    BROKEN_SOFTLOCK = 1,
    BROKEN_UNREACHABLE = 2,
    BROKEN_GATE = 4,
    BROKEN_OBSTACLE = 8,
    BROKEN_LAVA = 16,
    BROKEN_SPIKES = 32
};

/* The map has one start and at most 32 names of keys. */
unsigned plain_broken_promises(const mw_tile_map *map);

/* Whether these are MUST moves that lead from the start to the goal, and end there. */
bool plain_moves_win(const mw_tile_map *map, const char *moves);

/* Counts of the tiles that would not look like a cave, and of the hazards. */
typedef struct plain_looks {
    int narrow;       /* open, but in no block of 2 x 2 without a solid tile */
    int lone;         /* solid, with no solid tile beside, above or below it */
    int diagonal;     /* blocks of 2 x 2 whose solid tiles touch only at a corner */
    int lone_hazards; /* with none of their kind to the left or right */
    int lava, spikes;
    double open_share;
} plain_looks;

plain_looks plain_looks_of(const mw_tile_map *map);

#endif
