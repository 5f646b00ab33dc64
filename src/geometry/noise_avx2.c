#include "geometry/noise_paths.h"

#ifdef NOISE_HAS_SIMD
#define LANE_COUNT 8
#define LANES_TARGET "avx2"
#define LANES_INTRINSIC(name) _mm256_##name
#define NOISE_FILL noise_fill_avx2
#include "geometry/noise_kernel.h"
#endif
