/* The two questions that a cavern's planner puts to a solver: a graph of rooms, and the tiles of one room.
 *
 * Rooms compose. Each has a hub, a state from which MUST moves reach all of its exits, and which they reach from
 * all of its entries and rest states, without leaving the room. Doors that lead both ways join the rooms into a
 * tree, so from any rest state MUST moves reach every hub that no closed gate cuts off. */
#ifndef GENERATORS_CAVERN_SOLVER_H
#define GENERATORS_CAVERN_SOLVER_H

#include "base/random.h"
#include "generators/cavern/board.h"

typedef enum side { SIDE_LEFT, SIDE_RIGHT, SIDE_TOP, SIDE_BOTTOM, SIDE_COUNT, SIDE_NONE = SIDE_COUNT } side;

static inline side side_opposite(side of) {
    return (side)(of ^ 1);
}

enum { HAZARD_LAVA = 1, HAZARD_SPIKES = 2 };

/* What a recipe asks of every graph and room, with its defaults filled in. */
typedef struct cavern_terms {
    const cavern_options *options;
    int32_t columns, rows; /* of rooms */
    int32_t width, height; /* of a room, in tiles */
    uint32_t hazards;      /* HAZARD_ flags */
    int32_t loops;
    int32_t start, goal; /* rooms, as row * columns + column; -1 if the solver chooses */
} cavern_terms;

/* The room on that side of another, or -1. */
static inline int32_t room_beside(const cavern_terms *terms, int32_t room, side side) {
    int32_t column = room % terms->columns + (side == SIDE_RIGHT) - (side == SIDE_LEFT);
    int32_t row = room / terms->columns + (side == SIDE_BOTTOM) - (side == SIDE_TOP);
    return column < 0 || column >= terms->columns || row < 0 || row >= terms->rows ? -1
                                                                                   : row * terms->columns + column;
}

/* ---- The graph ---- */

typedef enum link_kind {
    LINK_NONE,
    LINK_TREE,    /* leads both ways. These join all rooms, without a cycle */
    LINK_LOOP,    /* leads both ways too, between rooms that the same gates cut off */
    LINK_DROP,    /* like a loop, but MUST moves only leave the room by it: sideways for flip, and down for jump */
    LINK_DROP_END /* the other side of a drop */
} link_kind;

typedef struct room_site {
    uint8_t closed;  /* a bit for each side that can have no door */
    uint8_t drawn;   /* and for each on which the user has drawn an opening, which should become one */
    uint8_t hazards; /* the kinds that are drawn in it, which then need no obstacle room */
    bool is_drawn;   /* from a template, so it is not made an obstacle */
} room_site;

typedef struct graph_room {
    uint8_t links[SIDE_COUNT]; /* a link_kind each */
    uint8_t entrance;          /* the side that leads through the tree towards the start; there, SIDE_NONE */
    uint8_t hazards;           /* of an obstacle room: they lie between its entrance and all its other doors */
    uint8_t gate;              /* the number, from 1, of the key that opens its entrance; or 0 */
    uint8_t key;               /* the number of the key that lies in it, or 0 */
} graph_room;

/* Gate N is the Nth on the tree's way from the start to the goal. Key N lies beyond gate N - 1 and before gate N.
 * Each kind of hazard is in some room. An obstacle room has two doors or more, unless it holds the start or the
 * goal, which then stands for its entrance or its exit. The goal's room has one door, and is not the start's,
 * unless there is only one room. */
typedef struct room_graph {
    graph_room *rooms; /* all zeros when handed to a solver */
    int32_t start, goal;
} room_graph;

/* ---- A room ---- */

enum { GRAVITY_DOWN, GRAVITY_UP, MOST_PORTS = SIDE_COUNT + 2 };

/* The states on the tiles of a box that have one gravity. An empty box holds none. */
typedef struct state_box {
    mw_tile_box box;
    int gravity;
} state_box;

/* A door, or a spot within the room that must be reached. */
typedef struct room_port {
    side side;          /* SIDE_NONE for a spot */
    mw_tile_box tiles;  /* in the room's own outer ring, for a door */
    state_box entries;  /* MUST moves reach the hub from every one of these */
    state_box exits;    /* and from the hub at least one of these, unless there are none */
    mw_tile_box barred; /* at the end of a drop: they reach no state on these tiles */
    /* In `exits` and `barred`, count only rest states with nothing but free tiles above them in the room. */
    bool is_take_off;
} room_port;

typedef struct room_problem {
    int32_t column, row;
    const graph_room *room;
    bool has_start, has_goal;
    int32_t attempt; /* how often this room has been refused since it was last solved */

    board can[4]; /* by mw_tile: where each kind may go. Doors, their frames and the walls are already in this */
    board drawn;  /* the tiles that the user has given, to which the rules of looks do not apply */
    board beyond; /* the open tiles of the ring round the room: the far halves of its doors. No move enters them */

    /* The first is the entrance, and the hub is where a fall from the top left of its `entries` ends. If `hazards`
     * is not 0, tiles of just those kinds appear, and their columns separate the first port from all the others
     * without touching any. Otherwise there are only the hazards that are drawn. */
    room_port ports[MOST_PORTS];
    int port_count;
    uint32_t hazards;
    const struct room_tiles *earlier; /* in a reroll, what the room was; or NULL */
    double open_share;                /* to aim for, within the recipe's `open` */
} room_problem;

typedef struct room_tiles {
    board open, lava, spikes; /* the rest is solid */
} room_tiles;

/* ---- Solvers ---- */

/* Each function returns false only on an error. Finding nothing is `*is_found = false`, and the planner then asks
 * again with other doors, or with a neighbour out of the way. */
typedef struct cavern_solver {
    bool (*graph)(arena *scratch, const struct cavern_solver *self, const room_site *sites, random_stream *random,
                  room_graph *graph, bool *is_found);
    bool (*room)(arena *scratch, const struct cavern_solver *self, const room_problem *problem,
                 random_stream *random, room_tiles *tiles, bool *is_found);
    /* Optional: records why no level was found, with MW_ERROR_RULES. `refused` is the last room that was, or NULL.
     */
    void (*explain)(arena *scratch, const struct cavern_solver *self, const room_problem *refused);
    int room_tries, graph_tries; /* how often to ask for a room before a neighbour goes, and for a graph */
    const cavern_terms *terms;
    void *state; /* the solver's own, for one level */
} cavern_solver;

cavern_solver native_solver(const cavern_terms *terms);

/* Whether an obstacle room with these doors can be expected to have a solution. */
bool obstacle_fits(const cavern_terms *terms, const graph_room *room);

#endif
