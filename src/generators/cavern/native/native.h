/* The native solver. A room starts as a skeleton of moves that can be made both ways, and is then carved. */
#ifndef GENERATORS_CAVERN_NATIVE_NATIVE_H
#define GENERATORS_CAVERN_NATIVE_NATIVE_H

#include "generators/cavern/verdict.h"

enum { PATIENT_ATTEMPTS = 36 }; /* after which a room may keep its blemishes, or have a hazard of one tile */

/* A room being solved. */
typedef struct quarry {
    const cavern_terms *terms;
    const room_problem *problem;
    random_stream *random;
    room_judge judge;
    room_tiles tiles;
    board can_open, can_fill; /* less than the problem allows, once hazards need their surroundings kept */
} quarry;

static inline int draw_between(random_stream *random, int low, int high) {
    return low + (int)random_below(random, (uint32_t)(high - low + 1));
}

static inline bool draw_coin(random_stream *random) {
    return random_bits(random) >> 63;
}

bool native_graph(arena *scratch, const cavern_solver *self, const room_site *sites, random_stream *random,
                  room_graph *graph, bool *is_found);

/* Gives the graph's rooms their hazards. False if some kind finds no room, or only another kind's without
 * `may_share`. */
bool obstacles_assign(const cavern_terms *terms, const room_site *sites, random_stream *random, bool may_share,
                      room_graph *graph);

bool native_room(arena *scratch, const cavern_solver *self, const room_problem *problem, random_stream *random,
                 room_tiles *tiles, bool *is_found);

/* Opens ways between the ports, over a hazard if the room has one. The tiles are likely to be right, but not sure.
 */
bool skeleton_lay(quarry *quarry);

/* Puts a run of lava or spikes on the tiles, if its surroundings allow, and keeps those as they are from then on.
 */
bool hazard_put(quarry *quarry, mw_tile kind, mw_tile_box run, bool is_hanging);

/* Tries to lay some more hazards of the problem's kinds. False if one of those is still missing. */
bool hazards_add(quarry *quarry);

#endif
