/* Verifies a road network from the level model alone. */
#ifndef ANALYSIS_ROADS_CHECK_H
#define ANALYSIS_ROADS_CHECK_H

#include "level/report.h"
#include "level/roads.h"

/* `grade` is the greatest rise over run. Returns false only if the check could not be run. */
bool road_network_check(const mw_road_network *network, double grade, report *report);

/* The part of that which finds streets that overlap, and turns that run over a kerb. */
bool road_network_check_room(arena *scratch, const mw_road_network *network, report *report);

#endif
