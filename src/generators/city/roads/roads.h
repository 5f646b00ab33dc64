/* A city's road network, as the generator's top file sees it. */
#ifndef CITY_ROADS_ROADS_H
#define CITY_ROADS_ROADS_H

#include "generators/city/city.h"

/* Adds the first of the recipe's metrics. */
bool roads_prepare(mw_recipe *recipe, city *city);

bool roads_plan(level *level, city_plan *plan);

/* Sets the level model's `roads`, and its metrics. */
bool roads_build(level *level, arena *scratch);

bool roads_check(const level *level, report *report);

#endif
