/* The skinned bodies of the piece on trial and of those that stand. Only the latest are kept: skinning one again
 * costs less than holding all of a large level in memory. */
#ifndef MODULES_BODIES_H
#define MODULES_BODIES_H

#include "generators/modules/planner/site.h"

/* Skins the fitting into the site's `trial`. Its pose must have its palette. */
bool bodies_skin_trial(site *site, surface_kind which);

/* Keeps the trial bodies as those of the node that has just been added. */
void bodies_keep_trial(site *site, uint32_t node);

/* For a node that was added without being skinned. */
void bodies_forget(site *site, uint32_t node);

/* NULL on failure. It lasts until the next call. */
body *bodies_of(site *site, uint32_t node, surface_kind which);

/* How far a ray goes before it meets a node that is older than `own`, or leaves the allowed region. Negative on
 * failure. */
double bodies_free_distance(site *site, uint32_t own, vec3 from, vec3 direction, double limit);

#endif
