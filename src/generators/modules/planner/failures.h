/* Where tries failed, for MW_PART_FAILURES. */
#ifndef MODULES_FAILURES_H
#define MODULES_FAILURES_H

#include "generators/modules/planner/site.h"

/* As site_tally, for a try at that place, or at that port. */
block failures_tally_at(site *site, vec3 place, block outcome);
block failures_tally(site *site, uint32_t port, block outcome);

/* Gives the model one failure for each place and cause. */
bool failures_show(site *site, arena *arena, mw_level *model);

#endif
