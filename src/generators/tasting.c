#include "generators/tasting.h"

#include "base/text.h"
#include "generators/judging.h"

#include <string.h>

static bool has_metric(const mw_recipe *recipe, const char *name) {
    for (size_t i = 0; i < recipe->metric_names.count; i++)
        if (strcmp(recipe->metric_names.items[i], name) == 0) return true;
    return false;
}

static bool suits(const mw_recipe *recipe, const char *path, const taste *taste) {
    context *context = recipe->arena.context;
    if (!text_equals_loosely(taste->generator, recipe->generator->name))
        return fail(context, MW_ERROR_INPUT, "%s was learnt from %.40s levels; learn a taste from %s levels", path,
                    taste->generator, recipe->generator->name);
    for (const taste_term *term = taste->terms; term < taste->terms + taste->term_count; term++)
        if (term->metric && !has_metric(recipe, term->metric))
            return fail(context, MW_ERROR_INPUT,
                        "%s rests on the metric \"%.80s\", which this recipe does not have; learn from levels of "
                        "this recipe, or without --metrics",
                        path, term->metric);
    return true;
}

const taste *recipe_load_taste(mw_recipe *recipe, const char *path) {
    taste *taste;
    bytes text;
    if (!ALLOCATE(&recipe->arena, taste, 1) || !input_read_asset(&recipe->arena, &recipe->assets, path, &text))
        return NULL;
    return taste_read(&recipe->arena, path, text, taste) && suits(recipe, path, taste) ? taste : NULL;
}

bool asset_is_taste(const mw_recipe *recipe, const asset *asset) {
    const char *path = recipe->judging ? recipe->judging->options->taste : NULL;
    for (size_t i = 0; i < recipe->included.count; i++)
        if (asset_is_taste(recipe->included.items[i], asset)) return true;
    return path && strcmp(path, asset->path) == 0;
}

bool level_features(const level *level, double features[TASTE_FEATURES]) {
    context *context = level->arena.context;
    if (top_view_can_draw(&level->model)) return taste_features_of(context, &level->model, features);

    struct level *seen = level_make(context, level->recipe, level->model.seed);
    TRY(seen);
    seen->model.parts = TOP_VIEW_PARTS;
    seen->plan = level->plan;
    seen->chunk[0] = level->chunk[0], seen->chunk[1] = level->chunk[1];
    bool is_measured = level_build(seen) && taste_features_of(context, &seen->model, features);
    level_free(seen);
    return is_measured;
}

bool level_taste(const level *level, const taste *taste, double *verdict) {
    double features[TASTE_FEATURES] = {0};
    if (taste_needs_view(taste)) TRY(level_features(level, features));
    *verdict = taste_verdict(taste, features, &level->model);
    return true;
}
