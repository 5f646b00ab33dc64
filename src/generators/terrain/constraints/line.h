/* The middle line of a road or a path. Lengths are measured on the map. */
#ifndef TERRAIN_CONSTRAINTS_LINE_H
#define TERRAIN_CONSTRAINTS_LINE_H

#include "generators/terrain/constraints/rules.h"

typedef LIST(vec3) line;

/* Replaces a line of at least two points by one with the same ends whose points are even and at most `gap` apart.
 */
bool line_respace(arena *arena, line *line, double gap);

/* Rounds the corners off, and keeps the ends. */
void line_smooth(const line *line, int passes);

#endif
