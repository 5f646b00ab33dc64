/* Turns a posed surface into a mesh of the level model. */
#ifndef MODULES_BAKE_H
#define MODULES_BAKE_H

#include "generators/modules/kit/pose.h"

/* The surface's primitives, pointing into room for their vertices. */
bool surface_allocate(arena *arena, const surface *surface, mw_primitive **primitives, float **vertices);

/* Fills that room, for a pose whose palette is made. */
void surface_bake(const surface *surface, const pose *pose, float *vertices);

/* The bytes that surface_allocate takes. */
size_t surface_size(const surface *surface);

#endif
