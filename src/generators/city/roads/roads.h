/* A city's road network, as the generator's top file sees it. */
#ifndef CITY_ROADS_ROADS_H
#define CITY_ROADS_ROADS_H

#include "generators/city/city.h"

/* Adds the first of the recipe's metrics. */
bool roads_prepare(mw_recipe *recipe, city *city);

bool roads_plan(level *level, city_plan *plan);

/* Sets the plan's graph to the earlier one, with what lies in the area and outside the plan's pins drawn again. */
bool roads_reroll(level *level, city_plan *plan, const road_graph *earlier, area area, uint64_t seed);

/* Gives the plan's graph the recipe's share of traffic lights, outside its pins. */
bool roads_place_signals(level *level, city_plan *plan);

/* Sets the level model's `roads`, and its metrics. */
bool roads_build(level *level, arena *scratch);

bool roads_check(const level *level, report *report);

#endif
