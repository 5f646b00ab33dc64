/* The steps that growth is made of. One that is blocked leaves the site as it was. */
#ifndef MODULES_STEP_H
#define MODULES_STEP_H

#include "generators/modules/planner/site.h"

/* Places a start piece, with its caps, on an empty site. */
block step_start(site *site);

/* Puts a piece, with its own caps, in the place of an open port's cap. */
block step_grow(site *site, uint32_t port);

/* The parts of that: draws one of the port's ways, or -1 if none will do; and tries it once. `dials` may be NULL to
 * draw them. */
int32_t step_choose(site *site, uint32_t port, int32_t try);
block step_try(site *site, uint32_t port, way way, const double *dials);

/* Places a piece by hand, with its caps. It does not undo a part of that. */
block step_fix(site *site, const fixed_piece *fixed);

/* Caps each bare socket of the node, and opens it for growth. It does not undo a part of that. */
block step_close(site *site, uint32_t node);

#endif
