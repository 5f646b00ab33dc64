/* Placement by a small population of poses, which costs more tries and packs a level more tightly. */
#ifndef MODULES_EVOLVE_H
#define MODULES_EVOLVE_H

#include "generators/modules/planner/site.h"

/* As step_grow. */
block evolve_at(site *site, uint32_t port);

#endif
