/* Which piece comes next: by weight, among those that keep every count within reach. */
#ifndef MODULES_CHOICE_H
#define MODULES_CHOICE_H

#include "generators/modules/planner/site.h"

/* Fills `site->weights` for the kind's ways, and returns their sum. The socket's caps are still in place. `pitch`
 * is the socket's, or NAN if it will be made to suit. */
double choice_weigh(site *site, const socket_kind *kind, double pitch, demand demand);

/* The same for a link of a chain that has `left` of the count still to use. */
double choice_weigh_links(site *site, const socket_kind *kind, int32_t left, bool must_bend);

/* The same for the kind's closers, at a socket that has none. */
double choice_weigh_closers(site *site, const socket_kind *kind, double pitch);

/* The pitch that a socket must have for this way to join it, or NAN if any will do. */
double way_needed_pitch(const kit *kit, way way);

/* Whether the pieces that are left can add up to exactly that many more. */
bool choice_can_add(const site *site, int32_t count);

/* The part of the count that nothing has a claim on. */
int64_t choice_spare_count(const site *site);

/* A piece of which there are too few, or -1. */
int32_t choice_missing_piece(const site *site);

#endif
