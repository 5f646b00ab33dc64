#include "generators/terrain/paint.h"

#include "generators/terrain/slope.h"

#include <string.h>

/* What a `blend` or a `ragged` of 1 is. */
#define HEIGHT_UNIT 0.02 /* of the volume */
#define SLOPE_UNIT 4.0
#define CURVATURE_UNIT 0.5 /* of the limit itself */
#define NOISE_UNIT 0.15

/* Arrays of one value a sample of the window, padded with zeros to whole float4s. */
typedef struct easel {
    const land *land;
    const window *window;
    size_t count; /* of float4s */
    float4 *measures[MEASURE_COUNT];
    float4 *ragged, *mottle, *patches, *cover;
    float4 *layers[MOST_LAYERS], *colour[3];
} easel;

static float4 saturate(float4 value) {
    return float4_lesser(float4_greater(value, float4_all(0)), float4_all(1));
}

static float4 blend(float4 from, float4 to, float4 share) {
    return float4_add_product(from, float4_subtract(to, from), share);
}

static bool take_array(workspace *workspace, size_t count, float4 **array) {
    TRY(TAKE(workspace, *array, count));
    memset(*array, 0, count * sizeof **array);
    return true;
}

static void fill_noise(const easel *easel, uint64_t seed, double wavelength, double gain, float4 *values) {
    noise noise = {NOISE_GRADIENT, seed, wavelength, 6, gain, 2, 0};
    noise_fill(&noise, easel->window, (float *)values, easel->window->count_x);
}

static void measure_ground(const easel *easel, const float *heights, size_t stride) {
    const window *window = easel->window;
    float per_x = (float)(1 / window->spacing_x), per_z = (float)(1 / window->spacing_z);
    float *height = (float *)easel->measures[MEASURE_HEIGHT], *rise = (float *)easel->measures[MEASURE_SLOPE],
          *curvature = (float *)easel->measures[MEASURE_CURVATURE];
    for (size_t j = 0; j < window->count_z; j++) {
        for (const float *at = heights + j * stride; at < heights + j * stride + window->count_x; at++) {
            float west = (*at - at[-1]) * per_x, east = (at[1] - *at) * per_x;
            float north = (*at - *(at - stride)) * per_z, south = (at[stride] - *at) * per_z;
            *height++ = *at;
            *rise++ = ((west + east) * (west + east) + (north + south) * (north + south)) / 4;
            *curvature++ = (west - east) * per_x + (north - south) * per_z;
        }
    }
    float4 *slope = easel->measures[MEASURE_SLOPE];
    for (size_t i = 0; i < easel->count; i++) slope[i] = slope_of(float4_root(slope[i]));
}

static bool easel_make(easel *easel, workspace *workspace, const canvas *canvas) {
    const palette *palette = easel->land->terrain->palette;
    float4 **arrays[] = {&easel->measures[0], &easel->measures[1], &easel->measures[2], &easel->ragged,
                         &easel->mottle,      &easel->patches,     &easel->cover};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) TRY(take_array(workspace, easel->count, arrays[i]));
    for (size_t i = 0; canvas->weights && i < palette->layer_count; i++)
        TRY(take_array(workspace, easel->count, &easel->layers[i]));
    for (size_t i = 0; canvas->colours && i < 3; i++) TRY(take_array(workspace, easel->count, &easel->colour[i]));
    fill_noise(easel, hash_text(easel->land->seed, "ragged"), palette->grain, 0.65, easel->ragged);
    if (canvas->colours)
        fill_noise(easel, hash_text(easel->land->seed, "mottle"), 0.7 * palette->grain, 0.8, easel->mottle);
    return true;
}

/* Keeps the cover where the values are above the limit, if `side` is 1, or below it, if that is -1. */
static void keep_beyond(const easel *easel, const float4 *values, double limit, double side, double width,
                        double raggedness) {
    float4 edge = float4_all((float)limit), shift = float4_all((float)raggedness),
           scale = float4_all((float)(side / greater(width, 1e-12)));
    for (size_t i = 0; i < easel->count; i++) {
        float4 beyond = float4_subtract(float4_add_product(values[i], easel->ragged[i], shift), edge);
        float4 t = saturate(float4_add_product(float4_all(0.5f), beyond, scale));
        float4 eased = float4_multiply(float4_multiply(t, t), float4_add_product(float4_all(3), t, float4_all(-2)));
        easel->cover[i] = float4_multiply(easel->cover[i], eased);
    }
}

static void keep_within_limits(const easel *easel, const coat *coat) {
    for (int m = 0; m < MEASURE_COUNT; m++) {
        for (int side = -1; side <= 1; side += 2) {
            double limit = side > 0 ? coat->limits[m].low : coat->limits[m].high;
            if (isinf(limit)) continue;
            double unit = m == MEASURE_HEIGHT  ? HEIGHT_UNIT * easel->land->options->size.y
                          : m == MEASURE_SLOPE ? SLOPE_UNIT
                                               : CURVATURE_UNIT * fabs(limit);
            keep_beyond(easel, easel->measures[m], limit, side, coat->blend * unit, coat->ragged * unit);
        }
    }
}

/* The noise is near enough to normal, and this is Tukey's lambda approximation of that distribution's quantiles,
 * with an exponent of an eighth, which square roots give exactly. */
static double noise_exceeded_by(double share) {
    return 0.35 * 5.4 * (sqrt(sqrt(sqrt(1 - share))) - sqrt(sqrt(sqrt(share))));
}

static void keep_in_image(const easel *easel, const raster *image) {
    const window *window = easel->window;
    vec3 size = easel->land->options->size;
    float *cover = (float *)easel->cover;
    for (size_t j = 0; j < window->count_z; j++)
        for (size_t i = 0; i < window->count_x; i++)
            *cover++ *= raster_sample(image, window_x(window, i) / size.x, window_z(window, j) / size.z);
}

static void find_cover(const easel *easel, const coat *coat, size_t index) {
    for (size_t i = 0; i < easel->count; i++) easel->cover[i] = float4_all((float)coat->opacity);
    keep_within_limits(easel, coat);
    if (coat->wavelength > 0) {
        /* By name, so that adding another layer leaves these patches where they are. */
        const struct coat *coats = easel->land->terrain->palette->coats.items;
        uint64_t seed = hash_text(easel->land->seed, coat->name);
        for (size_t i = 0; i < index; i++) seed += coats[i].layer == coat->layer;
        fill_noise(easel, seed, coat->wavelength, 0.55, easel->patches);
        keep_beyond(easel, easel->patches, noise_exceeded_by(coat->cover), 1, coat->blend * NOISE_UNIT, 0);
    }
    if (coat->image.values) keep_in_image(easel, &coat->image);
    if (!coat->is_near) return;
    nearness_fill(easel->land, coat->near, easel->window, coat_reach(coat), (float *)easel->patches);
    keep_beyond(easel, easel->patches, coat->within, -1, coat->blend, coat->ragged);
}

static void lay_coat(const easel *easel, const coat *coat) {
    for (size_t layer = 0; coat->layer != NO_LAYER && layer < MOST_LAYERS && easel->layers[layer]; layer++) {
        float4 *weights = easel->layers[layer], own = float4_all(layer == coat->layer ? 255 : 0);
        for (size_t i = 0; i < easel->count; i++) weights[i] = blend(weights[i], own, easel->cover[i]);
    }
    for (int channel = 0; channel < 3 && easel->colour[channel]; channel++) {
        float4 *colour = easel->colour[channel];
        float4 first = float4_all((float)(coat->colours[0] >> (16 - 8 * channel) & 255)),
               second = float4_all((float)(coat->colours[1] >> (16 - 8 * channel) & 255));
        for (size_t i = 0; i < easel->count; i++) {
            float4 share = saturate(float4_add(easel->mottle[i], float4_all(0.5f)));
            colour[i] = blend(colour[i], blend(first, second, share), easel->cover[i]);
        }
    }
}

/* Rounding the running sum, and not each weight, makes them add up. */
static void store(const easel *easel, const canvas *canvas) {
    size_t layer_count = easel->land->terrain->palette->layer_count, from = 0;
    for (size_t j = 0; j < easel->window->count_z; j++) {
        for (size_t to = j * canvas->stride; to < j * canvas->stride + easel->window->count_x; to++, from++) {
            float sum = 0.5f;
            for (size_t layer = 0, given = 0; canvas->weights && layer < layer_count; layer++) {
                sum += ((const float *)easel->layers[layer])[from];
                canvas->weights[to * layer_count + layer] = (uint8_t)((uint8_t)sum - given);
                given = (uint8_t)sum;
            }
            for (size_t channel = 0; canvas->colours && channel < 3; channel++)
                canvas->colours[3 * to + channel] = (uint8_t)(((const float *)easel->colour[channel])[from] + 0.5f);
        }
    }
}

bool paint_fill(const land *land, const window *window, const float *heights, size_t stride, workspace *workspace,
                const canvas *canvas) {
    const palette *palette = land->terrain->palette;
    size_t used = workspace->used;
    easel easel = {.land = land, .window = window, .count = (window->count_x * window->count_z + 3) / 4};
    TRY(easel_make(&easel, workspace, canvas));
    measure_ground(&easel, heights, stride);
    for (size_t i = 0; i < palette->coats.count; i++) {
        const coat *coat = &palette->coats.items[i];
        if (coat->is_near && !nearness_touches(land, coat->near, window_area(window), coat_reach(coat))) continue;
        find_cover(&easel, coat, i);
        lay_coat(&easel, coat);
    }
    store(&easel, canvas);
    workspace->used = used;
    return true;
}
