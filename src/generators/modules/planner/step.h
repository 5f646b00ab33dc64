/* The steps that growth is made of. One that is blocked leaves the site as it was. */
#ifndef MODULES_STEP_H
#define MODULES_STEP_H

#include "generators/modules/planner/site.h"

/* Places a start piece, with its caps, on an empty site. */
block step_start(site *site);

/* Puts a piece, with its own caps, in the place of an open port's cap. */
block step_grow(site *site, uint32_t port);

/* Caps each bare socket of the node, and opens it for growth. It does not undo a part of that. */
block step_close(site *site, uint32_t node);

#endif
