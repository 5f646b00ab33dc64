/* A recipe's steps: compiled once, and then run for each seed. */
#ifndef FORMATION_STEPS_H
#define FORMATION_STEPS_H

#include "generators/formation/formation.h"

/* Sets the formation's program, and adds the models and tags that the steps name. */
bool steps_compile(mw_recipe *recipe, formation *formation);

/* Where the random numbers of each object come from. */
typedef struct draws {
    uint64_t seed;
    stretch_list stretches; /* rerolled */
    table objects;          /* from an object's key to its draw, which wins over that of its stretch */
} draws;

/* Makes the objects in the arena, settled. */
bool steps_run(arena *arena, const formation *formation, const draws *draws, object_list *objects);

/* Fails with MW_ERROR_LIMIT, at the place, if a level may not have so many. */
bool limits_admit(context *context, const formation *formation, const document *place, double objects,
                  double triangles);

#endif
