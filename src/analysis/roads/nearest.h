/* Finds the driving lane that is nearest to a point. */
#ifndef ANALYSIS_ROADS_NEAREST_H
#define ANALYSIS_ROADS_NEAREST_H

#include "base/arena.h"
#include "level/roads.h"

/* Gives the network its `index`, without which each search goes through all roads. */
bool nearest_index_roads(arena *results, arena *scratch, mw_road_network *network);

/* `forward` may be NULL. The lane is -1 if none runs that way. Of lanes that are equally near, it is the first. */
mw_lane_place nearest_find_lane(const mw_road_network *network, vec3 point, const vec3 *forward);

#endif
