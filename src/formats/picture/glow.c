#include "formats/picture/glow.h"

#include "formats/picture/facet.h"

#include <string.h>

enum { CELLS_ALONG = 540 };

/* Stronger emission is held to this, so that one lamp cannot flood the picture. */
#define BRIGHTEST 6.0

static bool gather(arena *arena, const survey *survey, int32_t step, glow *glow) {
    const raster *raster = &survey->raster;
    for (int32_t y = 0; y < raster->height; y++) {
        for (int32_t x = 0; x < raster->width; x++) {
            uint32_t triangle = raster->triangles[(size_t)y * raster->width + x];
            if (triangle == NO_TRIANGLE) continue;
            const mw_material *material = scene_part_of(survey->scene, triangle)->surface->material;
            if (colour_peak(vec3_from_floats(material->emissive)) <= 0) continue;
            if (!glow->cells) TRY(ALLOCATE(arena, glow->cells, (size_t)glow->width * glow->height * 3));
            facet facet;
            facet_make(survey->scene, &survey->camera, triangle, &facet);
            spot spot = facet_spot(&facet, x + 0.5, y + 0.5);
            vec3 light = facet_emission(&facet, &spot);
            light = vec3_scale(light, BRIGHTEST / greater(colour_peak(light), BRIGHTEST) / (step * step));
            float *cell = glow->cells + 3 * ((size_t)(y / step) * glow->width + x / step);
            vec3_to_floats(vec3_add(vec3_from_floats(cell), light), cell);
        }
    }
    return true;
}

/* An exponential blur along a line of cells, there and back. */
static void blur_line(float *cells, int32_t count, size_t stride, float kept) {
    float held[3] = {0, 0, 0};
    for (int32_t turn = 0; turn < 2 * count; turn++) {
        float *cell = cells + stride * (turn < count ? turn : 2 * count - 1 - turn);
        /* The tiny addend keeps the tail from sinking into subnormal numbers, which are slow. */
        for (int i = 0; i < 3; i++) cell[i] = held[i] = held[i] * kept + (cell[i] + 1e-12f) * (1 - kept);
    }
}

/* Two rounds make the halo round and not a cross. */
static void blur(const glow *glow, float *cells, double radius) {
    size_t row = 3 * (size_t)glow->width;
    float kept = (float)(radius / (radius + 1));
    for (int round = 0; round < 2; round++) {
        for (int32_t y = 0; y < glow->height; y++) blur_line(cells + y * row, glow->width, 3, kept);
        for (int32_t x = 0; x < glow->width; x++) blur_line(cells + 3 * x, glow->height, row, kept);
    }
}

bool glow_make(arena *arena, const survey *survey, glow *result) {
    const raster *raster = &survey->raster;
    double side = greater(raster->width, raster->height);
    int32_t step = (int32_t)ceil(side / CELLS_ALONG);
    *result = (glow){raster->width / step + 2, raster->height / step + 2, survey->shrink / step, NULL};
    TRY(gather(arena, survey, step, result));
    if (!result->cells) return true;

    size_t count = (size_t)result->width * result->height * 3;
    float *tight = result->cells, *wide;
    TRY(ALLOCATE_RAW(arena, wide, count));
    blur(result, tight, 0.001 * side / step);
    memcpy(wide, tight, count * sizeof *wide);
    blur(result, wide, 0.005 * side / step);
    for (size_t i = 0; i < count; i++) tight[i] = 0.45f * tight[i] + 0.55f * wide[i];
    return true;
}

vec3 glow_at(const glow *glow, double x, double y) {
    if (!glow->cells) return (vec3){0, 0, 0};
    x = clamp(x * glow->shrink - 0.5, 0, glow->width - 1.001);
    y = clamp(y * glow->shrink - 0.5, 0, glow->height - 1.001);
    int32_t left = (int32_t)x, top = (int32_t)y;
    const float *above = glow->cells + 3 * ((size_t)top * glow->width + left), *below = above + 3 * glow->width;
    return vec3_mix(vec3_mix(vec3_from_floats(above), vec3_from_floats(above + 3), x - left),
                    vec3_mix(vec3_from_floats(below), vec3_from_floats(below + 3), x - left), y - top);
}
