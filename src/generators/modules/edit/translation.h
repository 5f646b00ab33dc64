/* Carries a plan over to another recipe's kit, whose pieces, props and markers may be listed otherwise. */
#ifndef MODULES_TRANSLATION_H
#define MODULES_TRANSLATION_H

#include "generators/modules/plan.h"

/* The piece of the kit that has the same model and geometry as this one of another kit, or -1. */
int32_t kit_find_twin(const kit *kit, const piece *piece);

/* The old level's plan in the edited one's terms, unless that lacks one of its pieces. */
bool translate_plan(arena *arena, const level *edited, const level *old, plan *plan, bool *is_translated);

/* The edited level's own plan, in which the pieces that the old one had too have their ids, props and markers, and
 * all others have new ids. Fails if a pinned piece is not among them. */
bool translate_afresh(arena *arena, const level *edited, const level *old, plan *plan);

#endif
