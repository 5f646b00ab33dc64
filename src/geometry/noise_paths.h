/* What noise.c hands to the path that fills a window. */
#ifndef GEOMETRY_NOISE_PATHS_H
#define GEOMETRY_NOISE_PATHS_H

#include "geometry/noise.h"

#if defined(__x86_64__) && defined(__GNUC__) && !defined(MAPWRIGHT_NO_SIMD)
#define NOISE_HAS_SIMD
#endif

enum { NOISE_WARP_OCTAVES = 2 };

typedef struct noise_octave {
    double frequency;          /* cells a metre */
    double offset_x, offset_z; /* in cells, so that no two octaves share a lattice line */
    uint32_t key;
    float amplitude;
} noise_octave;

typedef struct noise_plan {
    noise_kind kind;
    int32_t octave_count;
    bool is_warped;
    noise_octave octaves[NOISE_MOST_OCTAVES];
    noise_octave warp[2][NOISE_WARP_OCTAVES]; /* along x and along z; their amplitudes are in metres */
} noise_plan;

typedef void noise_filler(const noise_plan *plan, const noise_window *window, float *values, size_t stride);

noise_filler noise_fill_plain, noise_fill_sse2, noise_fill_avx2, noise_fill_avx512;

#endif
