/* Questions to the graph of a road network's driving lanes. */
#ifndef ANALYSIS_ROADS_LANES_H
#define ANALYSIS_ROADS_LANES_H

#include "base/arena.h"
#include "level/roads.h"

/* Marks and counts the driving lanes outside the largest set whose lanes all lead to each other. */
bool lanes_find_cut_off(arena *arena, const mw_road_network *network, bool **is_cut_off, size_t *count);

mw_lane_place lane_place_at(const mw_road_network *network, int32_t lane, double along);

/* The drive's lanes are in `results`. Fails with MW_ERROR_RULES if there is no way. */
bool lanes_find_drive(arena *results, arena *scratch, const mw_road_network *network, const mw_lane_place *from,
                      const mw_lane_place *to, mw_drive *drive);

#endif
