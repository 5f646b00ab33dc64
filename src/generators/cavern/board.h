/* A set of a room's tiles, as a word a column. The room's own tiles are at x from 1 to its width and y from 1 to
 * its height, and the ring round them stands for its neighbours. Bit y is row y, so a higher bit is further down.
 */
#ifndef GENERATORS_CAVERN_BOARD_H
#define GENERATORS_CAVERN_BOARD_H

#include "base/bits.h"
#include "generators/cavern/options.h"

#include <mapwright/tiles.h>

typedef struct board {
    uint64_t at[MOST_ROOM_SIDE + 2];
} board;

/* `y` is from 0 to 63. The mask costs nothing, as processors apply it anyway. */
static inline uint64_t row_bit(int y) {
    return (uint64_t)1 << (y & 63);
}

/* `count` rows from `y` down. */
static inline uint64_t row_bits(int y, int count) {
    return (row_bit(count) - 1) << y;
}

static inline bool board_has(const board *board, int x, int y) {
    return board->at[x] >> y & 1;
}

static inline void board_add(board *board, mw_tile_box box) {
    for (int x = box.x; x < box.x + box.width; x++) board->at[x] |= row_bits(box.y, box.height);
}

static inline void board_remove(board *board, mw_tile_box box) {
    for (int x = box.x; x < box.x + box.width; x++) board->at[x] &= ~row_bits(box.y, box.height);
}

/* Whether it has any tile of the box. */
static inline bool board_meets(const board *board, mw_tile_box box) {
    uint64_t any = 0;
    for (int x = box.x; x < box.x + box.width; x++) any |= board->at[x];
    return (any & row_bits(box.y, box.height)) != 0;
}

/* The seeds that are `within`, and all that lies below them in an unbroken run of it: the carry does the work. */
static inline uint64_t fill_down(uint64_t seeds, uint64_t within) {
    seeds &= within;
    return (((within + seeds) ^ within) | seeds) & within;
}

static inline uint64_t fill_up(uint64_t seeds, uint64_t within) {
    seeds &= within;
    for (int step = 1; step < MOST_ROOM_SIDE; step *= 2) {
        seeds |= seeds >> step & within;
        within &= within >> step;
    }
    return seeds;
}

#endif
