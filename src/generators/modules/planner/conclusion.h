/* Turns the finished site into a plan. */
#ifndef MODULES_CONCLUSION_H
#define MODULES_CONCLUSION_H

#include "generators/modules/planner/site.h"

/* The plan is in `arena`. */
bool site_to_plan(const site *site, arena *arena, plan *plan);

#endif
