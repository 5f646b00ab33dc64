/* Refusing a level that will pass a limit of the call, long before it does. */
#ifndef MODULES_FORECAST_H
#define MODULES_FORECAST_H

#include "generators/modules/planner/site.h"

/* The pieces from which the memory of the rest is foretold. */
enum { FORECAST_SAMPLE = 2048 };

/* Before anything is placed. */
bool forecast_at_start(const site *site);

/* Once the site has that many. */
bool forecast_from_sample(const site *site);

#endif
