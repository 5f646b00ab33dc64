/* The solver that puts a cavern's graph and rooms to the clingo program. The .lp files here say what it solves. */
#ifndef GENERATORS_CAVERN_CLINGO_CLINGO_H
#define GENERATORS_CAVERN_CLINGO_CLINGO_H

#include "generators/cavern/clingo/rules.h"
#include "generators/cavern/solver.h"

/* For one level, whose time limit runs from now. Its state is put in `arena`. */
bool clingo_solver(arena *arena, const cavern_terms *terms, const user_rules *rules, cavern_solver *solver);

#endif
