/* Animated modules: rigged pieces, posed afresh at each placement and joined without seams or overlaps. */
#ifndef MODULES_MODULES_H
#define MODULES_MODULES_H

#include "generators/generator.h"

extern const generator modules_generator;

/* Reports on one model as a kit piece. Returns false only if it cannot be read. */
bool modules_check_model(const char *path, report *report);

/* Adds what is amiss with a recipe's pieces, as warnings. */
bool modules_check_kit(const mw_recipe *recipe, report *report);

/* Draws a model at rest and with each dial at full. `rig` is a map of options to rig it by first, or NULL. */
bool modules_draw_model(output_set *set, const char *path, document *rig, const char *picture);

#endif
