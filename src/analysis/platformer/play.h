/* A breadth-first search over the player's states. */
#ifndef ANALYSIS_PLATFORMER_PLAY_H
#define ANALYSIS_PLATFORMER_PLAY_H

#include "analysis/platformer/course.h"

#define NO_STATE UINT32_MAX

typedef struct state {
    uint32_t cell;
    uint32_t parent; /* that it was first reached from */
    uint16_t layer;  /* which keys are held */
    uint8_t is_upside_down, lift;
    char move; /* from the parent: a letter, or for a whole jump the side, with `rise` and `span` */
    uint8_t rise, span;
    bool is_jump;
} state;

/* The states that hold one set of keys. */
typedef struct key_layer {
    uint64_t keys;
    uint32_t *numbers; /* by cell and gravity: a state's index plus one, or 0 */
} key_layer;

typedef struct move_edge {
    uint32_t from, to;
} move_edge;

typedef struct play {
    arena *arena;
    const course *course;
    bool may; /* MAY moves, or only MUST moves */
    bool stops_at_goal;
    bool keeps_edges;
    int32_t shut_gate; /* one that never opens, or -1 */

    LIST(state) states;
    LIST(key_layer) layers;
    LIST(move_edge) edges;
    size_t expanded;
    uint32_t goal; /* the first state on a goal's tile, or NO_STATE */
} play;

static inline play play_make(arena *arena, const course *course, bool may) {
    return (play){.arena = arena, .course = course, .may = may, .shut_gate = -1, .goal = NO_STATE};
}

/* Adds a state to go on from, unless it is known, and gives its index; NO_STATE if the player cannot be there. */
bool play_begin(play *play, uint32_t cell, bool is_upside_down, uint64_t keys, uint32_t *index);

/* The same for the course's start, which it has, and then play_on. */
bool play_from_start(play *play);

/* Finds all that follows from the states so far. */
bool play_on(play *play);

bool play_is_at_rest(const play *play, const state *state);

/* The letters of the moves that lead to the state. NULL on failure. */
const char *play_moves(arena *arena, const play *play, uint32_t index);

#endif
