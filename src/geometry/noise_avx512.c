#include "geometry/noise_paths.h"

#ifdef NOISE_HAS_SIMD
#define LANE_COUNT 16
#define LANES_TARGET "avx512f"
#define LANES_INTRINSIC(name) _mm512_##name
#define NOISE_FILL noise_fill_avx512
#include "geometry/noise_kernel.h"
#endif
