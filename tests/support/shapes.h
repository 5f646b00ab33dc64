/* Shapes in tests, judged from their meshes by plain code of the tests' own. */
#ifndef TESTS_SHAPES_H
#define TESTS_SHAPES_H

#include "support/edits.h"

#define EXAMPLE_SHAPES SOURCE_FOLDER "/examples/shapes"

/* Writes a scratch recipe of "generator: shape" and then the text, which is formatted as by printf. */
scratch_path shape_recipe(const char *name, const char *format, ...) PRINTF_LIKE(2, 3);

/* Seed 1 of a recipe whose nodes are this YAML, without its braces. */
mw_level *shape_of(const char *nodes);

/* Fails the test unless, by position, each edge is run along once in each direction. Returns the volume. */
double closed_volume(const mw_mesh *mesh);

box3 bounds_of(const mw_level *level);

#endif
