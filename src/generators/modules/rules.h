/* The limits that planning keeps to and that `check` verifies. Planning is the stricter, so that rounding between
 * the two never fails a level. */
#ifndef MODULES_RULES_H
#define MODULES_RULES_H

#include "geometry/triangle.h"

#define PLANNING_TOLERANCE ((contact_tolerance){.depth = 5e-5, .flat = 2e-3})
#define CHECKING_TOLERANCE ((contact_tolerance){.depth = 1e-4, .flat = 1e-3})

/* Metres between joined rims. */
#define SEAM_TOLERANCE 1e-4

/* The share of its size by which a doorway may be larger than a rim that it cannot be matched to edge by edge. */
#define PLANNING_COVER_SLACK 0.01
#define CHECKING_COVER_SLACK 0.03

/* The fewest pieces round a loop. */
enum { SHORTEST_LOOP = 6 };

/* Degrees that a floor may seem too steep by, through rounding. */
#define SLOPE_TOLERANCE 0.04

/* Degrees that a socket may be turned to take out its roll. */
#define MAX_TWIST 40.0

/* Degrees that a room may lean: next to none if the kit has a corridor that can level off before it. */
#define EXACT_LEAN 0.02
#define LOOSE_LEAN 1.0

#endif
