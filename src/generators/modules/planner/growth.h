/* Grows the level outward over its open sockets, a round at a time, and takes steps back when it is stuck. */
#ifndef MODULES_GROWTH_H
#define MODULES_GROWTH_H

#include "generators/modules/planner/site.h"

/* Goes on until the count or the depth is reached and nothing is owed. It undoes nothing that stood before it, and
 * gives up when `patience` tries bring it no further. `*most` is raised to the most pieces that it had. */
block growth_run(site *site, uint64_t patience, int32_t *most);

#endif
