/* A static kit of cubes, quick to load and easy to reason about. A piece is a hollow cube of 2 m with a second one
 * on each side that has a socket, so pieces stand on a grid of 6 m and can only overlap by lying on one another. */
#ifndef TESTS_TOY_KIT_H
#define TESTS_TOY_KIT_H

#include "support/levels.h"

/* Writes NAME.gltf to the scratch folder, with nodes of these names on its -Z, +X, +Z and -X sides. A side whose
 * name is NULL is a wall. */
void toy_piece(const char *name, const char *north, const char *east, const char *south, const char *west);

/* Writes NAME.gltf as up to 12 closed boxes, with no socket. */
void toy_solid(const char *name, const box3 *boxes, size_t count);

/* Writes the pieces cap, straight, bend, tee and cross, and a modules recipe with these lines beside them. */
scratch_path toy_recipe(const char *lines);

/* A recipe of 40 with all five; the cross is the start. */
scratch_path toy_maze(void);

#endif
