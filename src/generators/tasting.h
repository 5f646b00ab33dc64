/* A recipe's `taste`, and the features of a level whatever parts it has. */
#ifndef GENERATORS_TASTING_H
#define GENERATORS_TASTING_H

#include "analysis/taste/taste.h"
#include "generators/generator.h"

/* Reads the file as an asset, and makes sure that it suits the recipe. NULL on failure. */
const taste *recipe_load_taste(mw_recipe *recipe, const char *path);

/* Of the recipe or of one that it includes. A taste shapes nothing, so it is no part of a level's hash. */
bool asset_is_taste(const mw_recipe *recipe, const asset *asset);

/* Both take a built level. */
bool level_features(const level *level, double features[TASTE_FEATURES]);
bool level_taste(const level *level, const taste *taste, double *verdict);

#endif
