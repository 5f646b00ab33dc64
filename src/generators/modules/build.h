/* The steps of building that posing one piece again repeats. */
#ifndef MODULES_BUILD_H
#define MODULES_BUILD_H

#include "generators/modules/kit/pose.h"
#include "generators/modules/plan.h"

/* Mixes the plan into the hash so far. */
uint64_t modules_hash(uint64_t hash, const kit *kit, const plan *plan);

/* Writes the piece's bones, if it has room for them. */
void bones_describe(const pose *pose, const mw_piece *built);

#endif
