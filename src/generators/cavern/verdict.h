/* Judges the tiles of one room against its problem, by flood fills over boards. */
#ifndef GENERATORS_CAVERN_VERDICT_H
#define GENERATORS_CAVERN_VERDICT_H

#include "analysis/platformer/platformer.h"
#include "generators/cavern/solver.h"

typedef struct room_judge {
    const room_problem *problem;
    int width, height;
    bool jumps, has_drawing;
    int jump_height, leap[MOST_JUMP_HEIGHT + 1];

    /* Of the tiles last judged. The pairs are by gravity. */
    board rest[2], reached[2], returns[2]; /* states at rest, that the hub reaches, and that reach it */
    board clear[MOST_JUMP_HEIGHT + 1];     /* open tiles with so many more above them */
    board faults;                          /* where the broken promises are */
    int unused_ledges;                     /* for jump: rest states that the hub does not reach */
} room_judge;

void judge_init(room_judge *judge, const cavern_terms *terms, const room_problem *problem);

/* How many promises the tiles break, if they keep to the problem's `can`. With `is_brief` it may stop at the first,
 * and leave the judge's boards unfinished. */
int judge_room(room_judge *judge, const room_tiles *tiles, bool is_brief);

/* The tiles of a column that spoil the look of a cave: open ones in no open 2 x 2 block, lone solid ones, and
 * corners at which solid ones touch diagonally. */
uint64_t judge_blemishes(const room_judge *judge, const room_tiles *tiles, int x);

/* Each completes the judge's board of that name from the states that it holds in column `x`. */
void flood_reached(room_judge *judge, const board *open, int x);
void flood_returns(room_judge *judge, const board *open, int x);

/* Adds to `area` all of `within` that it touches, edge to edge. */
void flood_area(board *area, const board *within, int width);

static inline uint64_t air_at(const room_judge *judge, const room_tiles *tiles, int x) {
    return tiles->open.at[x] | tiles->lava.at[x] | tiles->spikes.at[x] | judge->problem->beyond.at[x];
}

#endif
