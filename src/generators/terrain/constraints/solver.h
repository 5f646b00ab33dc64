/* Adds and replaces a plan's shapes until its rules hold. */
#ifndef TERRAIN_CONSTRAINTS_SOLVER_H
#define TERRAIN_CONSTRAINTS_SOLVER_H

#include "generators/terrain/constraints/way.h"

#define EVERYWHERE ((area){-INFINITY, -INFINITY, INFINITY, INFINITY})

typedef struct solver {
    survey survey;
    context *context;
    arena *arena;       /* the level's */
    shape_list *shapes; /* the plan's */
    bool is_mending;    /* after an edit of the land: then only the heights in `allowed` may change */
    area allowed;
    area changed; /* by what has been done to the shapes */
} solver;

/* Copies a shape, rounded so that it is short to store, into the plan: over that at `index`, or after the last. */
bool solver_put(solver *solver, size_t index, const shape *shape);
void solver_remove(solver *solver, size_t index);

/* The furthest that the banks of a node of such a shape may reach, if the next node is `gap` away. */
double solver_room(const solver *solver, const shape *form, vec3 place, double gap);

/* Where the line of a way may run. False if that is nowhere. */
bool solver_ground(const solver *solver, const way *way, area *ground);

/* Records MW_ERROR_RULES, and is false. */
#define refuse(solver, rule, format, ...)                                                                          \
    fail((solver)->context, MW_ERROR_RULES, "%s: " format, rule_name_of(rule).text, __VA_ARGS__)

/* Each is given a rule that lacks its shape or does not hold, and works towards it or refuses. */
bool solve_spot(solver *solver, rule rule, const verdict *verdict);
bool solve_pad(solver *solver, rule rule, const verdict *verdict);
bool solve_sight(solver *solver, rule rule, const verdict *verdict);
bool solve_road(solver *solver, rule rule, const verdict *verdict);
bool solve_walk(solver *solver, rule rule, const verdict *verdict);

/* Lifts or lowers the land around a given height to meet it, as far as there is room. */
bool spot_add_swell(solver *solver, rule rule);

/* Replaces the trails of a rule, if it holds, and says whether it does. */
bool walk_record(solver *solver, rule rule, bool *holds);

#endif
