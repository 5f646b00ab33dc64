/* Random pictures of an answer, which promise nothing. Clingo keeps to them where the rules let it. Left to itself,
 * it would give the same few shapes or noise, and take minutes over a large graph. */
#ifndef GENERATORS_CAVERN_CLINGO_SKETCH_H
#define GENERATORS_CAVERN_CLINGO_SKETCH_H

#include "generators/cavern/solver.h"

typedef struct sketched_room {
    int32_t depth; /* doors from the start, plus one; 0 if the maze did not get here */
    side entrance;
    int32_t gate; /* its number, or 0 */
} sketched_room;

typedef struct graph_sketch {
    sketched_room *rooms;
    int32_t start, goal;
} graph_sketch;

/* A maze, with gates spread along its longest way. */
bool sketch_graph(arena *arena, const cavern_terms *terms, const room_site *sites, random_stream *random,
                  graph_sketch *sketch);

/* A cave that joins the room's ports. */
void sketch_room(const cavern_terms *terms, const room_problem *problem, random_stream *random, room_tiles *sketch);

#endif
