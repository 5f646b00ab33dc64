/* How often one way of a level passes over another. */
#ifndef MODULES_CROSSINGS_H
#define MODULES_CROSSINGS_H

#include "generators/modules/plan.h"

/* `modules` are the plan's pieces as built. Each stands for straight lines from its sockets to its centre. */
bool crossings_count(arena *scratch, const kit *kit, const plan *plan, const mw_piece *modules, double *count);

#endif
