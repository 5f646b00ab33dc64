/* A plan while its rooms are being solved. */
#ifndef GENERATORS_CAVERN_DRAFT_H
#define GENERATORS_CAVERN_DRAFT_H

#include "generators/cavern/cavern.h"
#include "generators/cavern/verdict.h"

typedef enum room_stage { ROOM_WAITING, ROOM_SOLVED, ROOM_KEPT /* by an edit, so it is never redone */ } room_stage;

typedef struct room_progress {
    room_stage stage;
    int32_t attempts, refusals;
    bool is_drawn;
    int32_t first_thing; /* or -1 */
} room_progress;

typedef struct draft {
    arena *scratch;
    const cavern *cavern;
    const cavern_terms *terms;
    const cavern_solver *solver;
    cavern_plan *plan;
    uint64_t seed;
    uint8_t *given;         /* by tile: what templates and pins demand, or TILE_ANY; NULL if there are none */
    const uint8_t *earlier; /* the tiles before a reroll, or NULL */
    int32_t start, goal;    /* rooms */
    bool is_trusting;       /* a drawn room need not be safe on its own, as the whole map will be checked */
    room_progress *rooms;
    int32_t *next_thing;   /* by thing: the next in its room, or -1 */
    room_problem *problem; /* the last that was put */
} draft;

static inline int draft_given(const draft *draft, int32_t x, int32_t y) {
    return draft->given ? draft->given[y * draft->cavern->map_width + x] : TILE_ANY;
}

/* Fills `given` from the recipe's pins and the plan's stamps, and then with the pinned tiles of `pinned`, which may
 * be NULL. With `is_needed` it does so even if nothing is given. */
bool drawing_gather(draft *draft, const cavern_plan *pinned, bool is_needed);

/* Chooses a place for each template. */
bool drawing_place_templates(draft *draft, arena *arena, random_stream *random);

void drawing_survey(const draft *draft, room_site *sites);

/* Whether the door agrees with what is given on both sides of the wall, and if so on how many open tiles. */
bool drawing_admits_door(const draft *draft, int32_t room, side side, door door, int *open_tiles);

/* Chooses the doors that no solved neighbour has fixed, and states the room's problem in `draft->problem`. False if
 * the choice cannot work. */
bool request_make(draft *draft, int32_t room, random_stream *random);

/* Lists the things of a new graph, each at the corner of its room. */
bool things_list(draft *draft, arena *arena, random_stream *random);

/* Notes which room each thing is in. */
bool things_sort(draft *draft);

/* Puts the room's things where the judge has seen that the player gets to. False if there is no place. */
bool things_place(draft *draft, int32_t room, const room_judge *judge, random_stream *random);

/* Solves all waiting rooms. `refused` is the one that could not be, or -1. */
bool rooms_solve(draft *draft, int32_t *refused);

#endif
