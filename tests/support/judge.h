/* A second opinion on module levels, by brute force and by other methods than the library's. */
#ifndef TESTS_JUDGE_H
#define TESTS_JUDGE_H

#include "support/world.h"

typedef enum meeting { MEETING_NONE, MEETING_CROSSING, MEETING_FLAT } meeting;

/* They cross if each reaches more than `depth` through the other, and lie flat if they share more than a square
 * centimetre within half a millimetre. */
meeting judge_triangles(const vec3 a[3], const vec3 b[3], double depth);

typedef struct overlaps {
    size_t crossing, flat, inside; /* pairs of pieces */
    size_t folded;                 /* pieces in which a connected surface crosses itself */
} overlaps;

overlaps judge_overlaps(const world *world);

size_t judge_open_edges(const world *world);

/* The most that a doorway is rolled, in degrees, going by its most level edge. */
double judge_roll(const world *world);

/* The steepest floor under the bones and just inside the sockets, in degrees. */
double judge_slope(const world *world, const mw_level *level);

/* The most that a piece of one of these names leans, in degrees. The list ends in NULL. */
double judge_lean(const mw_level *level, const char *const *names);

/* Fails the test unless no pieces overlap, none is folded and no edge is open. */
void assert_watertight(const world *world);

/* The same, and the library's own check must pass. With `rooms` (NULL for gravity that follows the surface) also:
 * no roll, no floor above `max_slope` and no room that leans. */
void assert_sound(const mw_level *level, const char *const *rooms, double max_slope);

#define MINE_ROOMS SETTINGS("chamber", "junction", "cavern", "grotto", "furnace")
#define UNTIDY_ROOMS SETTINGS("hall", "Gabelung-分岐")

#endif
