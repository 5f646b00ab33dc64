/* Stage 6: things that stand on the ground. This is all that the other stages know of it. */
#ifndef SCATTER_SCATTER_H
#define SCATTER_SCATTER_H

#include "generators/terrain/build.h"

/* Sets the terrain's `species` and `scatter_reach`. */
bool scatter_prepare(mw_recipe *recipe, terrain *terrain);

/* Refuses far too many things, before there is any ground. */
bool scatter_afford(const builder *builder);

/* Adds the things to the builder's pieces, if the level has MW_PART_SCATTER. */
bool scatter_build(builder *builder);
void scatter_release(const terrain_memory *memory, context *context);

bool scatter_check(const level *level, report *report);

/* Gives the edited level's plan the old one's edits of things. Fails if they do not fit its recipe. */
bool scatter_carry_over(level *edited, const level *old, terrain_plan *plan);

/* Adds the patches of a rectangle's reroll, which go round pinned ground. */
bool scatter_reroll(level *edited, terrain_plan *plan, area area, uint64_t seed);

/* Any edit that names a thing, and the removal of a rectangle. */
bool scatter_edit(level *edited, terrain_plan *plan, const edit *edit);

#endif
