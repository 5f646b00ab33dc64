/* noise: prints a line of JSON with the processor seconds that six octaves of gradient noise take on 2048 x 2048
 * samples at a base wavelength of 256, by stb_perlin and by each of our paths that this processor has. */
#include "geometry/noise.h"

#define STB_PERLIN_IMPLEMENTATION
#include <stb/stb_perlin.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SIDE = 2048, WAVELENGTH = 256, OCTAVES = 6, ROUNDS = 5 };

static double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Reading the values keeps the compiler from dropping the work. */
static void require_noise(const float *values) {
    double power = 0;
    for (size_t i = 0; i < SIDE * SIDE; i++) power += values[i] * values[i];
    if (sqrt(power / (SIDE * SIDE)) > 0.1) return;
    fputs("noise: the values are flat\n", stderr);
    exit(EXIT_FAILURE);
}

static double time_stb(float *values) {
    double start = processor_seconds();
    for (int j = 0; j < SIDE; j++)
        for (int i = 0; i < SIDE; i++)
            values[j * SIDE + i] =
                stb_perlin_fbm_noise3((float)i / WAVELENGTH, (float)j / WAVELENGTH, 0, 2, 0.5f, OCTAVES);
    double seconds = processor_seconds() - start;
    require_noise(values);
    return seconds;
}

static double time_path(noise_path path, float *values) {
    noise noise = {NOISE_GRADIENT, 1, WAVELENGTH, OCTAVES, 0.5, 2, 0};
    noise_window window = {0, 0, SIDE, SIDE, 1, 1};
    double start = processor_seconds();
    for (int round = 0; round < ROUNDS; round++) noise_fill_by(path, &noise, &window, values, SIDE);
    double seconds = (processor_seconds() - start) / ROUNDS;
    require_noise(values);
    return seconds;
}

int main(void) {
    static const char *const names[NOISE_PATH_COUNT] = {"plain C", "SSE2", "AVX2", "AVX-512"};
    float *values = malloc(sizeof(float) * SIDE * SIDE);
    if (!values) return EXIT_FAILURE;
    /* Neither side pays for mapping the pages. */
    for (size_t i = 0; i < SIDE * SIDE; i++) values[i] = 1;
    printf("{\"stb_perlin\": %g", time_stb(values));
    for (noise_path path = NOISE_PLAIN; path < NOISE_PATH_COUNT; path++)
        if (noise_has_path(path)) printf(", \"%s\": %g", names[path], time_path(path, values));
    puts("}");
    free(values);
    return EXIT_SUCCESS;
}
