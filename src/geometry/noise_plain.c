#define LANE_COUNT 1
#define NOISE_FILL noise_fill_plain
#include "geometry/noise_kernel.h"
