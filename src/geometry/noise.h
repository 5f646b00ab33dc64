/* Fractal noise over the ground plane. A value's bits depend on its position and on the `noise` alone: not on the
 * window that it was asked for in, the processor or the thread. Nothing here allocates or fails. */
#ifndef GEOMETRY_NOISE_H
#define GEOMETRY_NOISE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NOISE_MOST_OCTAVES = 16 };

typedef enum noise_kind {
    NOISE_GRADIENT, /* rolling */
    NOISE_RIDGED,   /* sharp crests, with smooth hollows between them */
    NOISE_CELLULAR  /* the distance to the nearest of scattered points: bowls with sharp rims */
} noise_kind;

/* Every kind has a mean near 0 and a standard deviation near 0.35, so about 99% of values lie in -1..1. */
typedef struct noise {
    noise_kind kind;
    uint64_t seed;
    double wavelength; /* metres across a cell of the first octave; above 0 */
    int32_t octaves;   /* 1 to NOISE_MOST_OCTAVES */
    double gain;       /* an octave's amplitude over that of the one before; 0 to 1, usually 0.5 */
    double lacunarity; /* an octave's frequency over that of the one before; 1 to 4, usually 2 */
    double warp;       /* metres by which other noise pushes positions about; any but 0 is several times slower */
} noise;

/* Part of a grid whose sample (i, j) lies at (i * spacing_x, j * spacing_z) metres. */
typedef struct noise_window {
    int64_t first_x, first_z;
    size_t count_x, count_z;
    double spacing_x, spacing_z;
} noise_window;

/* Sets values[j * stride + i] to the noise at sample (first_x + i, first_z + j). */
void noise_fill(const noise *noise, const noise_window *window, float *values, size_t stride);

/* The same bits as noise_fill gives a sample at that position, at some fifty times the cost. */
float noise_at(const noise *noise, double x, double z);

/* noise_fill takes the last of these that the processor has. Tests and benchmarks name one. */
typedef enum noise_path { NOISE_PLAIN, NOISE_SSE2, NOISE_AVX2, NOISE_AVX512, NOISE_PATH_COUNT } noise_path;

bool noise_has_path(noise_path path);
void noise_fill_by(noise_path path, const noise *noise, const noise_window *window, float *values, size_t stride);

#endif
