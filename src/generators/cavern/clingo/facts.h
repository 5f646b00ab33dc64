/* The facts that state a graph's or a room's problem to its encoding, and the reading of the answer. */
#ifndef GENERATORS_CAVERN_CLINGO_FACTS_H
#define GENERATORS_CAVERN_CLINGO_FACTS_H

#include "generators/cavern/clingo/query.h"

/* `shunned` has the HAZARD_ flags, by room, that it should rather not have. */
bool graph_ask(query *query, const cavern_terms *terms, const room_site *sites, const uint8_t *shunned,
               random_stream *random);
void graph_take(answer *answer, const cavern_terms *terms, room_graph *graph);

void room_ask(query *query, const cavern_terms *terms, const room_problem *problem, random_stream *random);
void room_take(answer *answer, const cavern_terms *terms, room_tiles *tiles);

#endif
