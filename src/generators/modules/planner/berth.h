/* Walls and a roof keep other pieces at a distance. A bare floor, such as a road, has to be given that distance. */
#ifndef MODULES_BERTH_H
#define MODULES_BERTH_H

#include "generators/modules/planner/site.h"

/* Whether the fitting, whose trial bodies are skinned, leaves a walker headroom where it passes over or under
 * another piece, and no step sideways that would lead round a gate. */
block berth_test(site *site);

#endif
