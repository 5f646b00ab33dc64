/* Verifies a road network from the level model alone. */
#ifndef ANALYSIS_ROADS_CHECK_H
#define ANALYSIS_ROADS_CHECK_H

#include "level/report.h"
#include "level/roads.h"

#define TIGHTEST_RADIUS 4.0 /* of the middle of a driving lane */

/* `grade` is the greatest rise over run. Returns false only if the check could not be run. */
bool road_network_check(const mw_road_network *network, double grade, report *report);

/* The part of that which finds streets that overlap, and turns that run over a kerb. */
bool road_network_check_room(arena *scratch, const mw_road_network *network, report *report);

/* For planners: marks every road that lacks room or turns too tightly, or nearly so. */
bool road_network_find_cramped(arena *scratch, const mw_road_network *network, bool *is_cramped);

/* The least radius of the middle of a driving lane; 0 if any lane comes within `margin` metres of folding over. */
double road_tightest_radius(const mw_road_network *network, const mw_road *road, double margin);

#endif
