#include "generators/terrain/displace_mask.h"

#include "generators/terrain/displace_grid.h"

#include <string.h>

enum { SLOPE_CELLS_A_STEP = 16 };

bool detail_mask_prepare(mw_recipe *recipe, const terrain *terrain, const detail_mask_options *options,
                         detail_mask *mask) {
    context *context = recipe->arena.context;
    if (!options->source) return true;
    *mask = (detail_mask){options, IS_GIVEN(options, "height"), IS_GIVEN(options, "slope"), {0}, 0};
    if (!mask->has_height && !mask->has_slope && options->noise == 0 && !options->image)
        return fail_at(context, options->source, "a mask needs a \"height\", \"slope\", \"noise\" or \"image\"");
    if (mask->has_slope) {
        TRY(detail_grid_fits(context, terrain, option_place(options->source, "slope")));
        mask->reach = (1 + DETAIL_SPREAD_CELLS) * detail_grid_step(terrain) / SLOPE_CELLS_A_STEP;
    }
    return !options->image ||
           raster_load(recipe, option_place(options->source, "image"), options->image, 0, &mask->image);
}

static double mirrored(double share) {
    return fabs(share - 2 * floor(share / 2 + 0.5));
}

void detail_image_fill(const raster *image, vec3 span, const window *window, float *values) {
    for (size_t j = 0; j < window->count_z; j++) {
        double v = mirrored(window_z(window, j) / span.z);
        for (size_t i = 0; i < window->count_x; i++)
            *values++ = raster_sample(image, mirrored(window_x(window, i) / span.x), v);
    }
}

/* In degrees. */
static bool fill_slopes(const land *land, const window *nodes, workspace *workspace, float *slopes) {
    window around = window_grown(*nodes, 1);
    size_t width = around.count_x;
    float *surface;
    TRY(TAKE(workspace, surface, width * around.count_z) &&
        surface_fill(land, &around, land->options->is_subdivided, workspace, surface));
    for (size_t j = 0; j < nodes->count_z; j++) {
        for (size_t i = 0; i < nodes->count_x; i++) {
            const float *at = surface + (j + 1) * width + i + 1;
            double x = at[1] - at[-1], z = at[width] - *(at - width);
            *slopes++ = (float)(arc_tangent(sqrt(x * x + z * z), 2 * nodes->spacing_x) / DEGREE);
        }
    }
    return true;
}

/* A weight stays whole where its measure is in the range, and is gone at `fade` outside it. */
static void keep_within(range range, double fade, const float *measures, size_t count, float *restrict weights) {
    float low = (float)range.low, high = (float)range.high, per_fade = (float)(1 / greater(fade, 1e-9));
    for (size_t i = 0; i < count; i++) {
        float below = low - measures[i], above = measures[i] - high;
        float outside = (below > above ? below : above) * per_fade;
        outside = outside > 0 ? outside : 0;
        outside = outside < 1 ? outside : 1;
        weights[i] *= 1 - outside * outside * (3 - 2 * outside);
    }
}

/* The value that noise is above on that share of the land: Tukey's stand-in for the normal distribution, with
 * eighth roots as they are exact. */
static double noise_threshold(double cover) {
    return 0.35 * 5.45 * (sqrt(sqrt(sqrt(1 - cover))) - sqrt(sqrt(sqrt(cover))));
}

bool detail_mask_apply(const land *land, const detail_mask *mask, uint64_t seed, const window *window,
                       const float *surface, workspace *workspace, float *values) {
    const detail_mask_options *options = mask->options;
    if (!options) return true;
    size_t count = window->count_x * window->count_z, used = workspace->used;
    double softness = options->softness;
    float *weights, *measures;
    TRY(TAKE(workspace, weights, count) && TAKE(workspace, measures, count));
    for (size_t i = 0; i < count; i++) weights[i] = 1;
    if (options->image) detail_image_fill(&mask->image, land->options->size, window, weights);
    if (mask->has_height) {
        /* The surface may dip out of the volume, where it counts as on its floor. */
        range heights = {options->height.low > 0 ? options->height.low : -INFINITY, options->height.high};
        keep_within(heights, softness * land->options->size.y, surface, count, weights);
    }
    if (mask->has_slope) {
        memset(measures, 0, count * sizeof *measures);
        TRY(detail_grid_add(land, window, detail_grid_step(land->terrain) / SLOPE_CELLS_A_STEP, fill_slopes,
                            workspace, measures));
        range slopes = {options->slope.low > 0 ? options->slope.low : -INFINITY, options->slope.high};
        keep_within(slopes, softness * 90, measures, count, weights);
    }
    if (options->noise > 0) {
        noise patches = {NOISE_GRADIENT, hash_text(seed, "mask"), options->noise, 3, 0.4, 2, 0};
        noise_fill(&patches, window, measures, window->count_x);
        keep_within((range){noise_threshold(options->cover) + softness, INFINITY}, 2 * softness, measures, count,
                    weights);
    }
    for (size_t i = 0; i < count; i++) values[i] *= options->is_inverted ? 1 - weights[i] : weights[i];
    workspace->used = used;
    return true;
}
