/* Stage 4. Planning solves the recipe's constraints into shapes; everything else needs only those. */
#ifndef TERRAIN_CONSTRAINTS_H
#define TERRAIN_CONSTRAINTS_H

#include "generators/terrain/field.h"

/* Refuses places outside the volume, and options that contradict each other. */
bool constraints_validate(context *context, const terrain *terrain);

/* Gives the plan, whose lattice is complete, its shapes. */
bool constraints_solve(level *level, terrain_plan *plan);

/* The same for a plan whose lattice has been edited: keeps the old shapes where they hold, and mends the rest. */
bool constraints_edit(level *edited, terrain_plan *plan, const level *old, const edit *edit);

/* Turns a window's displaced heights, which are within the volume, into constrained ones. */
bool constraints_apply(const terrain *terrain, const shape_list *shapes, const window *window, workspace *workspace,
                       float *heights);

/* Where the two lists may give different heights. */
area constraints_changed(const terrain *terrain, const shape_list *now, const shape_list *before);

uint64_t constraints_hash(uint64_t hash, const shape_list *shapes);
void constraints_write(const shape_list *shapes, json_writer *writer);
bool constraints_read(level *level, const document *source, shape_list *shapes);

/* Gives the level model a route for each road. */
bool constraints_add_routes(level *level);

bool constraints_check(const level *level, report *report);

#endif
