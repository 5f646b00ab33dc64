#include "generators/modules/navigation/options.h"

#include <stddef.h>

#define LENGTH .unit = "metres", .low = 1e-3, .high = 1e3

/* clang-format off */
#define FIELD(name) offsetof(navmesh_options, name)
static const option navmesh_list[] = {
    {"radius", OPTION_NUMBER, FIELD(radius), "Of the agent that walks the level.", "0.4", LENGTH},
    {"height", OPTION_NUMBER, FIELD(height), "Of the agent.", "1.8", LENGTH},
    {"climb", OPTION_NUMBER, FIELD(climb), "The highest step that it takes. Default: a quarter of its height.", LENGTH},
    {"slope", OPTION_NUMBER, FIELD(slope), "The steepest floor that it walks. Default: 45, or 5 above \"max_slope\" if "
     "that is more.", .unit = "degrees", .low = 1, .high = 85},
    {"cell", OPTION_NUMBER, FIELD(cell), "The finest detail; halving it takes four times as long. Default: half the "
     "radius, or less for a low \"climb\" or a steep \"slope\".", LENGTH},
    {"tile", OPTION_INTEGER, FIELD(tile), "The side of a tile.", "64", .unit = "cells", .low = 16, .high = 256},
};
const option_table navmesh_option_table = {"a navmesh", navmesh_list, COUNT_OF(navmesh_list), false};
/* clang-format on */
