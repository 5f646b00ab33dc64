/* Grows the level outward over its open sockets, a round at a time, and takes steps back when it is stuck. */
#ifndef MODULES_GROWTH_H
#define MODULES_GROWTH_H

#include "generators/modules/planner/site.h"

/* Goes on until the count or the depth is reached and nothing is owed. It undoes nothing that stood before it, and
 * gives up when many tries bring it no further. */
block growth_finish(site *site);

/* Grows until the level has at least that many pieces, or a round over all open sockets adds none. */
block growth_advance(site *site, int32_t count);

#endif
