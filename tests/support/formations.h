/* Formations from a few lines of text, and a second opinion on them by brute force. */
#ifndef TESTS_FORMATIONS_H
#define TESTS_FORMATIONS_H

#include "support/edits.h"

/* A scratch recipe of these lines, which follow one that names the generator. */
scratch_path formation_recipe(const char *lines);
mw_level *formation_of(const char *lines, uint64_t seed);

#define assert_bad_formation(lines, status, part)                                                                  \
    assert_contains(refusal_of(formation_recipe(lines).text, NULL, status).message, part)

vec3 place_of(const mw_piece *piece);
double radius_of(const mw_piece *piece);

/* In sRGB, as 0xRRGGBB. */
uint32_t rgb_of(const mw_level *level, const mw_piece *piece);

size_t triangles_of(const mw_level *level, const mw_piece *piece);
void corners_of(const mw_level *level, const mw_piece *piece, size_t triangle, vec3 corners[3]);

/* Of its transform, model and colour. */
uint64_t looks_of(const mw_level *level, const mw_piece *piece);

#endif
