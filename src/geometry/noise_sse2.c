#include "geometry/noise_paths.h"

#ifdef NOISE_HAS_SIMD
#define LANE_COUNT 4
#define LANES_TARGET "sse2"
#define LANES_INTRINSIC(name) _mm_##name
#define NOISE_FILL noise_fill_sse2
#include "geometry/noise_kernel.h"
#endif
