/* The promises about lava and spikes, which need no play. */
#ifndef ANALYSIS_PLATFORMER_HAZARDS_H
#define ANALYSIS_PLATFORMER_HAZARDS_H

#include "analysis/platformer/course.h"

bool hazards_check(arena *scratch, const mw_tile_map *map, report *report);

#endif
