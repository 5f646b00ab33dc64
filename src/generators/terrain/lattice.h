/* Stage 1: a control point in one cuboid of each column. */
#ifndef TERRAIN_LATTICE_H
#define TERRAIN_LATTICE_H

#include "generators/terrain/terrain.h"

/* In steps: how far dispersion moves a point from its knot. A point that is set by hand may go half a step. */
#define MOST_DISPERSION 0.35

/* An edit changes nothing further than this many steps from what it names. */
#define PROMISED_REACH 3

/* The point that the type gives the column of those knots, which count from the origin of the world. */
vec3 lattice_draw(const terrain *terrain, uint64_t seed, int64_t column, int64_t row);

/* Another point for that column, which differs even where the type leaves nothing to chance. */
vec3 lattice_redraw(const terrain *terrain, uint64_t seed, int64_t column, int64_t row);

/* The lattice before any edit: the type's points, then the lattice file's, then the recipe's own, pinned. */
void lattice_draw_all(const land *land, terrain_plan *plan);

/* Puts the points of the recipe's lattice file in their columns. */
void lattice_take_table(const terrain *terrain, terrain_plan *plan);

/* The knots of one of the plan's points, counted from the origin of the world. */
void lattice_knots(const land *land, size_t index, int64_t *column, int64_t *row);

/* The index of the column that is nearest to a place, which is measured from the level's corner. */
size_t lattice_nearest(const terrain *terrain, double x, double z);

/* Fails, with a cause but no place, unless the point is in the volume above `ground`. */
bool lattice_admits(context *context, const terrain *terrain, area ground, vec3 point);

/* The ground whose height a point bears on. */
area lattice_influence(const land *land, size_t index, double reach);

/* The same for all the points that differ from those of `before`. */
area lattice_influence_of_changes(const land *land, const vec3 *before, double reach);

#endif
