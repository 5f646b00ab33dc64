/* A terrain with every kind of constraint, and measurements of it that share no code with the library's. */
#ifndef TESTS_CONSTRAINED_H
#define TESTS_CONSTRAINED_H

#include "support/terrains.h"

/* Settings. The first road joins the two pads, and the second has to cross it or go round. */
extern const char given_height[], two_pads[], one_sight[], two_roads[], three_points[];
#define ALL_CONSTRAINTS given_height, two_pads, one_sight, two_roads, three_points

/* Between the samples, on the triangles of the mesh. */
double ground_at(const mw_level *level, double x, double z);

/* Of the ground under a route, in percent. */
double steepest_grade(const mw_level *level, const mw_route *route);

/* The least height of the line between two eyes above the ground. Each end is x, the eye's height, z. */
double sight_clearance(const mw_level *level, vec3 from, vec3 to);

bool can_walk(const mw_level *level, vec3 from, vec3 to, double degrees);

/* Fails the test unless ALL_CONSTRAINTS hold, by these measurements and by the library's check. */
void assert_constraints_hold(const mw_level *level, double walkable_slope);

/* How many samples differ from `heights`, outside the box's x and z. */
size_t count_changed_outside(const mw_level *level, const float *heights, box3 box);

#endif
