#include "analysis/taste/features.h"

#include "base/text.h"

#include <assert.h>

/* Each has a name below, in the same order. Lengths are metres, or tiles. */
typedef struct whole_features {
    double longer, shorter, diagonal, squareness, area, radius;
    double range, top, tallness, mean, deviation, skew, low, median, high, body_mean, depth;
    double slope, steepness, flat, steep, roughness, bumpiness, peaks, pits;
    double layers, most_layers, triple, faces, thickness, clearance;
    double props, markers, start_to_goal;
} whole_features;

/* clang-format off */
static const char *const whole_names[] = {
    "box.longer", "box.shorter", "box.diagonal", "box.squareness", "box.area", "box.radius",
    "height.range", "height.top", "height.tallness", "height.mean", "height.deviation", "height.skew",
    "height.low", "height.median", "height.high", "height.body", "height.depth",
    "slope.mean", "slope.body", "slope.flat", "slope.steep", "slope.roughness", "slope.bumpiness", "slope.peaks",
    "slope.pits",
    "layers.mean", "layers.most", "layers.triple", "layers.faces", "layers.thickness", "layers.clearance",
    "count.props", "count.markers", "way.start_to_goal"};
/* clang-format on */

static_assert(COUNT_OF(whole_names) == TASTE_WHOLE_FEATURES, "each feature has a name");
static_assert(sizeof(whole_features) == TASTE_WHOLE_FEATURES * sizeof(double), "and a field");

enum { BODY, GAP, UPLAND, CROSSING, THING, ROAD, BUILDING, LAVA, SPIKES };
static const char *const region_names[TASTE_REGIONS] = {"body", "gap",      "upland", "crossing", "thing",
                                                        "road", "building", "lava",   "spikes"};

feature_name taste_feature_name(size_t index) {
    feature_name name = {""};
    size_t rest = index - TASTE_WHOLE_FEATURES;
    if (index < TASTE_WHOLE_FEATURES)
        text_append(name.text, sizeof name.text, "%s", whole_names[index]);
    else
        text_append(name.text, sizeof name.text, "%s.%s", region_names[rest / REGION_MEASURE_COUNT],
                    region_measure_names[rest % REGION_MEASURE_COUNT]);
    return name;
}

static size_t pixel_count(const top_view *view) {
    return (size_t)view->columns * (size_t)view->rows;
}

static double per(double total, double count) {
    return count > 0 ? total / count : 0;
}

static void measure_box(const top_view *view, whole_features *whole) {
    vec3 size = box3_size(view->bounds);
    whole->longer = greater(size.x, size.z), whole->shorter = lesser(size.x, size.z);
    whole->diagonal = sqrt(size.x * size.x + size.z * size.z);
    whole->squareness = per(whole->shorter, whole->longer);
    whole->area = sqrt(size.x * size.z);
    whole->range = size.y, whole->top = view->bounds.high.y - view->base;
    whole->tallness = per(size.y, size.y + whole->diagonal);
    whole->props = sqrt((double)view->prop_count), whole->markers = sqrt((double)view->marker_count);
    whole->start_to_goal = view->start_to_goal;

    for (int32_t row = 0; row < view->rows; row++) {
        for (int32_t column = 0; column < view->columns; column++) {
            double x = column - (view->columns - 1) / 2.0, z = row - (view->rows - 1) / 2.0;
            if (view->pixels[row * view->columns + column].sight >= SIGHT_BODY)
                whole->radius = greater(whole->radius, x * x + z * z);
        }
    }
    whole->radius = sqrt(whole->radius) * view->pitch;
}

enum { BANDS = 256 };

/* The height, as a share of the range, that `wanted` of the pixels lie below. */
static double quantile(const double bands[BANDS], double wanted) {
    int band = 0;
    for (; band < BANDS - 1 && bands[band] < wanted; band++) wanted -= bands[band];
    return (band + per(wanted, bands[band])) / BANDS;
}

static void measure_heights(const top_view *view, whole_features *whole) {
    const top_pixel *end = view->pixels + pixel_count(view);
    double count = 0, body = 0, bands[BANDS] = {0}, lowest = view->bounds.low.y - view->base;
    for (const top_pixel *pixel = view->pixels; pixel < end; pixel++) {
        if (pixel->sight == SIGHT_NOTHING) continue;
        count++, whole->mean += pixel->top;
        bands[(int)clamp(per(pixel->top - lowest, whole->range) * BANDS, 0, BANDS - 1)]++;
        if (pixel->sight == SIGHT_WATER)
            whole->depth -= pixel->top;
        else
            body++, whole->body_mean += pixel->top;
    }
    whole->mean = per(whole->mean, count), whole->body_mean = per(whole->body_mean, body);
    whole->depth = per(whole->depth, count - body);
    whole->low = lowest + whole->range * quantile(bands, 0.1 * count);
    whole->median = lowest + whole->range * quantile(bands, 0.5 * count);
    whole->high = lowest + whole->range * quantile(bands, 0.9 * count);

    double squares = 0, cubes = 0;
    for (const top_pixel *pixel = view->pixels; pixel < end; pixel++) {
        double above = pixel->top - whole->mean;
        if (pixel->sight != SIGHT_NOTHING) squares += above * above, cubes += above * above * above;
    }
    whole->deviation = sqrt(per(squares, count));
    whole->skew = per(cubes, squares * whole->deviation);
}

/* The heights `reach` pixels to the left, right, back and front; false if something is not there. */
static bool heights_round(const top_view *view, int32_t column, int32_t row, int32_t reach, double heights[4]) {
    if (column < reach || row < reach || column + reach >= view->columns || row + reach >= view->rows) return false;
    const int32_t steps[4] = {-reach, reach, -reach * view->columns, reach * view->columns};
    for (int k = 0; k < 4; k++) {
        const top_pixel *pixel = &view->pixels[row * view->columns + column + steps[k]];
        if (pixel->sight == SIGHT_NOTHING) return false;
        heights[k] = pixel->top;
    }
    return true;
}

static double bulge(double height, const double around[4]) {
    return fabs(height - ((around[0] + around[1]) + (around[2] + around[3])) / 4);
}

static void measure_slopes(const top_view *view, whole_features *whole) {
    enum { FAR_REACH = 6 };
    double count = 0, body = 0, far_count = 0, around[4];
    for (int32_t row = 0; row < view->rows; row++) {
        for (int32_t column = 0; column < view->columns; column++) {
            const top_pixel *pixel = &view->pixels[row * view->columns + column];
            if (pixel->sight == SIGHT_NOTHING || !heights_round(view, column, row, 1, around)) continue;
            double x = around[1] - around[0], z = around[3] - around[2];
            double grade = sqrt(x * x + z * z) / (2 * view->pitch), slope = grade / sqrt(1 + grade * grade);
            count++, whole->slope += slope, whole->roughness += bulge(pixel->top, around);
            if (pixel->sight == SIGHT_WATER) continue;
            body++, whole->steepness += slope, whole->flat += grade<0.15, whole->steep += grade> 0.6;
            whole->peaks += pixel->top > greater(greater(around[0], around[1]), greater(around[2], around[3]));
            whole->pits += pixel->top < lesser(lesser(around[0], around[1]), lesser(around[2], around[3]));
            if (heights_round(view, column, row, FAR_REACH, around))
                far_count++, whole->bumpiness += bulge(pixel->top, around);
        }
    }
    whole->slope = per(whole->slope, count), whole->roughness = per(whole->roughness, count);
    whole->steepness = per(whole->steepness, body);
    whole->flat = per(whole->flat, body), whole->steep = per(whole->steep, body);
    whole->bumpiness = per(whole->bumpiness, far_count);
    whole->peaks = sqrt(whole->peaks), whole->pits = sqrt(whole->pits);
}

static void measure_layers(const top_view *view, whole_features *whole) {
    double count = 0, crossed = 0;
    for (const top_pixel *pixel = view->pixels; pixel < view->pixels + pixel_count(view); pixel++) {
        if (pixel->sight == SIGHT_NOTHING) continue;
        double thickness = (double)pixel->top - pixel->bottom;
        count++, whole->layers += pixel->layers, whole->faces += pixel->faces, whole->thickness += thickness;
        whole->most_layers = greater(whole->most_layers, pixel->layers), whole->triple += pixel->layers > 2;
        if (pixel->layers > 1) crossed++, whole->clearance += thickness;
    }
    whole->layers = per(whole->layers, count), whole->faces = per(whole->faces, count);
    whole->thickness = per(whole->thickness, count), whole->clearance = per(whole->clearance, crossed);
    whole->triple = sqrt(whole->triple) * view->pitch;
}

/* A bit for each region that the pixel is in. */
static uint32_t regions_of(const top_pixel *pixel, double upland) {
    uint32_t regions = pixel->sight >= SIGHT_BODY ? 1u << BODY : 1u << GAP;
    if (pixel->sight >= SIGHT_BODY && pixel->top > upland) regions |= 1u << UPLAND;
    if (pixel->sight >= SIGHT_ROAD) regions |= 1u << (ROAD + pixel->sight - SIGHT_ROAD);
    if (pixel->layers > 1) regions |= 1u << CROSSING;
    return pixel->has_thing ? regions | 1u << THING : regions;
}

static bool measure_regions(arena *arena, const top_view *view, double upland, double *features) {
    region region;
    uint16_t *regions;
    uint32_t present = 0;
    TRY(region_make(arena, view, &region) && ALLOCATE_RAW(arena, regions, pixel_count(view)));
    for (size_t i = 0; i < pixel_count(view); i++) {
        regions[i] = (uint16_t)regions_of(&view->pixels[i], upland);
        present |= regions[i];
    }
    for (size_t kind = 0; kind < TASTE_REGIONS; kind++) {
        if (!(present >> kind & 1)) continue;
        for (int32_t row = 0; row < view->rows; row++)
            for (int32_t column = 0; column < view->columns; column++)
                region.mask[region_index(&region, column, row)] = regions[row * view->columns + column] >> kind & 1;
        region_measure_all(&region, features + kind * REGION_MEASURE_COUNT);
    }
    return true;
}

static bool measure(arena *arena, const mw_level *level, double *features) {
    top_view view;
    union {
        whole_features named;
        double listed[TASTE_WHOLE_FEATURES];
    } whole = {.listed = {0}};
    TRY(top_view_draw(arena, level, &view));
    measure_box(&view, &whole.named);
    measure_heights(&view, &whole.named);
    measure_slopes(&view, &whole.named);
    measure_layers(&view, &whole.named);
    for (size_t i = 0; i < TASTE_FEATURES; i++) features[i] = i < TASTE_WHOLE_FEATURES ? whole.listed[i] : 0;
    return measure_regions(arena, &view, whole.named.top / 2, features + TASTE_WHOLE_FEATURES);
}

bool taste_features_of(context *context, const mw_level *level, double features[TASTE_FEATURES]) {
    arena scratch = arena_make(context);
    bool is_measured = measure(&scratch, level, features);
    arena_free(&scratch);
    return is_measured;
}
