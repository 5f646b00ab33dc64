#ifndef GENERATORS_CAVERN_CLINGO_SKETCH_H
#define GENERATORS_CAVERN_CLINGO_SKETCH_H

#include "generators/cavern/solver.h"

/* A random picture of a cave that joins the room's ports, and promises nothing. Clingo keeps to it where the rules
 * let it: left to itself, it would give the same few shapes, or noise. */
void sketch_room(const cavern_terms *terms, const room_problem *problem, random_stream *random, room_tiles *sketch);

#endif
