/* Weights that are painted over an entry's own. */
#ifndef SCATTER_STROKES_H
#define SCATTER_STROKES_H

#include "generators/terrain/scatter/things.h"

/* Sets the species' `stroke_areas` and `is_scattered`. */
bool strokes_prepare(arena *arena, species *species);

/* What the strokes make of `weight` at that place. */
double strokes_apply(const species *species, double weight, double x, double z);

#endif
