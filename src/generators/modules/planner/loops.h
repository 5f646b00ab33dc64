/* Closes loops while the level is still sparse enough to have room for them. */
#ifndef MODULES_LOOPS_H
#define MODULES_LOOPS_H

#include "generators/modules/planner/site.h"

/* The part of the count to keep for that many loops. */
int32_t loops_reserve(const site *site, int32_t loops);

/* Grows the level as far as it must to close the recipe's loops. `*closed` is raised to how many it did. */
block loops_close(site *site, int32_t *closed);

#endif
