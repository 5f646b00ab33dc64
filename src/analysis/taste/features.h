/* The numbers that a taste sees of a level's view.
 *
 * Stored tastes name them, so none may ever change its meaning, and neither may the view. To add some, raise
 * TASTE_FEATURE_SET: older releases then say that they are too old for the tastes that are learnt here. */
#ifndef ANALYSIS_TASTE_FEATURES_H
#define ANALYSIS_TASTE_FEATURES_H

#include "analysis/taste/region.h"

enum {
    TASTE_FEATURE_SET = 1,
    TASTE_WHOLE_FEATURES = 34, /* those of the whole view come first, and then those of each region */
    TASTE_REGIONS = 9,
    TASTE_FEATURES = TASTE_WHOLE_FEATURES + TASTE_REGIONS * REGION_MEASURE_COUNT
};

typedef struct feature_name {
    char text[32];
} feature_name;

/* Such as "height.range" or "crossing.patches". */
feature_name taste_feature_name(size_t index);

/* The level must pass top_view_can_draw. */
bool taste_features_of(context *context, const mw_level *level, double features[TASTE_FEATURES]);

#endif
