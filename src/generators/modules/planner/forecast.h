/* Refusing a level that will pass a limit of the call, long before it does. */
#ifndef MODULES_FORECAST_H
#define MODULES_FORECAST_H

#include "generators/modules/planner/site.h"

/* Before anything is placed. */
bool forecast_at_start(const site *site);

/* Foretells the rest from the pieces so far, each time that they have doubled. To be called before `most_placed`
 * catches up. */
bool forecast_as_it_grows(const site *site);

#endif
