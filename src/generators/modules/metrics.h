/* What is measured of a module level. */
#ifndef MODULES_METRICS_H
#define MODULES_METRICS_H

#include "generators/modules/plan.h"

/* Lists the recipe's metrics, and tells each piece which one counts it. */
bool metrics_declare(mw_recipe *recipe, kit *kit);

/* For a level whose pieces are built. `depths` are their distances from the start. */
void metrics_measure(level *level, const int32_t *depths);

#endif
