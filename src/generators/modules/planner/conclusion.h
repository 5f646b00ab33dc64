/* Turns the finished site into a plan. */
#ifndef MODULES_CONCLUSION_H
#define MODULES_CONCLUSION_H

#include "generators/modules/planner/site.h"

/* `new_index` gives each node's place in the plan. */
bool site_node_to_placement(const site *site, arena *arena, uint32_t index, const int32_t *new_index,
                            placement *placement);

/* The plan is in `arena`. */
bool site_to_plan(const site *site, arena *arena, plan *plan);

#endif
