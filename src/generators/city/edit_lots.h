/* What edits do to a city's lots. The edited level's plan is `plan`, which starts as a copy of the old one. */
#ifndef CITY_EDIT_LOTS_H
#define CITY_EDIT_LOTS_H

#include "generators/city/city.h"

/* Lays them if the old plan left them out. */
bool lots_copy(level *edited, const town_plan *before, city_plan *plan);

/* An edit that town_edit takes. */
bool lots_edit(level *edited, const edit *edit, city_plan *plan);

/* Draws the streets and the lots of a district again, so that every lot outside it stays. */
bool lots_reroll(level *edited, const road_graph *before, area district, uint64_t seed, city_plan *plan);

/* For settings that keep the streets. */
bool lots_follow_settings(level *edited, const level *old, city_plan *plan);

/* Fails with MW_ERROR_RULES if a lot is pinned. */
bool lots_may_all_go(context *context, const town_plan *plan);

#endif
