/* Walks over the cells of a survey: from each to the four that share a side with it. */
#ifndef TERRAIN_CONSTRAINTS_WALK_H
#define TERRAIN_CONSTRAINTS_WALK_H

#include "generators/terrain/constraints/rules.h"

typedef struct walk {
    bool has_arrived;
    double nearest; /* metres that were left to go */
    uint32_t number;
    cell start, end;
} walk;

/* Where the walks of a rule may go: all of a bounded land, or the surroundings of its points. */
area walk_ground(const land *land, rule rule);

/* One that does not arrive has been everywhere that it could go. */
walk walk_between(survey *survey, area ground, vec3 from, vec3 to);

/* These hold until another walk comes that way. */
bool walk_has_passed(survey *survey, const walk *walk, double x, double z);

/* The way that a walk took to arrive, as a SHAPE_TRAIL with its nodes in the arena. */
bool walk_trail(survey *survey, const walk *walk, arena *arena, shape *trail);

#endif
