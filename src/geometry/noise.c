#include "geometry/noise.h"

#include "base/maths.h"
#include "base/random.h"
#include "geometry/noise_paths.h"

#include <assert.h>

/* The octaves are scaled by their amplitudes' root sum of squares, so that the spread of values is the same for
 * any gain and any number of them. */
static void plan_octaves(const noise *noise, uint64_t field, double scale, noise_octave *octaves) {
    double power = 0, amplitude = 1, frequency = 1 / noise->wavelength;
    for (int32_t i = 0; i < noise->octaves; i++) {
        power += amplitude * amplitude;
        amplitude *= noise->gain;
    }
    amplitude = scale / sqrt(power);
    random_stream stream = {hash_integer(hash_integer(0, noise->seed), field), 0};
    for (noise_octave *octave = octaves; octave < octaves + noise->octaves; octave++) {
        octave->frequency = frequency;
        octave->amplitude = (float)amplitude;
        octave->offset_x = random_unit(&stream);
        octave->offset_z = random_unit(&stream);
        octave->key = (uint32_t)random_bits(&stream);
        frequency *= noise->lacunarity;
        amplitude *= noise->gain;
    }
}

static void plan_noise(const noise *wanted, noise_plan *plan) {
    assert(wanted->octaves >= 1 && wanted->octaves <= NOISE_MOST_OCTAVES && wanted->wavelength > 0);
    plan->kind = wanted->kind;
    plan->octave_count = wanted->octaves;
    plan->is_warped = wanted->warp != 0;
    plan_octaves(wanted, 0, 1, plan->octaves);
    noise warp = {NOISE_GRADIENT, wanted->seed, wanted->wavelength, NOISE_WARP_OCTAVES, 0.4, 2, 0};
    for (int axis = 0; plan->is_warped && axis < 2; axis++)
        plan_octaves(&warp, 1 + axis, wanted->warp, plan->warp[axis]);
}

bool noise_has_path(noise_path path) {
#ifdef NOISE_HAS_SIMD
    if (path == NOISE_AVX512) return __builtin_cpu_supports("avx512f");
    if (path == NOISE_AVX2) return __builtin_cpu_supports("avx2");
    if (path == NOISE_SSE2) return true;
#endif
    return path == NOISE_PLAIN;
}

void noise_fill_by(noise_path path, const noise *noise, const noise_window *window, float *values, size_t stride) {
    static noise_filler *const fillers[NOISE_PATH_COUNT] = {
        noise_fill_plain,
#ifdef NOISE_HAS_SIMD
        noise_fill_sse2,
        noise_fill_avx2,
        noise_fill_avx512,
#endif
    };
    assert(noise_has_path(path));
    noise_plan plan;
    plan_noise(noise, &plan);
    fillers[path](&plan, window, values, stride);
}

void noise_fill(const noise *noise, const noise_window *window, float *values, size_t stride) {
    noise_path path = NOISE_AVX512;
    while (!noise_has_path(path)) path--;
    noise_fill_by(path, noise, window, values, stride);
}

float noise_at(const noise *noise, double x, double z) {
    /* Sample (1, 1) of a grid with this spacing lies exactly at the point. */
    noise_window window = {1, 1, 1, 1, x, z};
    float value;
    noise_fill_by(NOISE_PLAIN, noise, &window, &value, 1);
    return value;
}
