/* Terrains from a line of settings, and questions about their heights. */
#ifndef TESTS_TERRAINS_H
#define TESTS_TERRAINS_H

#include "support/levels.h"

/* A recipe with nothing but the generator, to be filled in by settings. */
scratch_path bare_terrain(void);

/* Of the bare recipe, with heights and normals. */
mw_level *terrain_of(uint64_t seed, const char *const *settings);
mw_level *terrain_chunk_of(uint64_t seed, int32_t x, int32_t z, const char *const *settings);

/* Of the nearest sample. */
double height_at(const mw_level *level, double x, double z);

/* Fails the test unless the edits, which end in NULL, are made; or else unless they are refused, which it returns.
 */
void edit_terrain(mw_level **level, const char *const *edits);
mw_error refused_edit(mw_level **level, const char *const *edits, mw_status status);

/* To be freed. */
float *copy_heights(const mw_level *level);

#endif
