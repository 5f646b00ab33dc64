/* Whatever looks at neighbouring ground, as slope and erosion do, is worked out on a square grid of its own and
 * then spread over the samples. Its look and its reach thus do not depend on the resolution. */
#ifndef TERRAIN_DISPLACE_GRID_H
#define TERRAIN_DISPLACE_GRID_H

#include "generators/terrain/field.h"

enum { DETAIL_SPREAD_CELLS = 2 }; /* a sample reads no node further away */

/* Fills a value for each node of `nodes`. It may leave what it takes from the workspace taken. */
typedef bool detail_grid_filler(const land *land, const window *nodes, workspace *workspace, float *values);

/* Adds to each of the window's values what `fill` gives, on a grid of `cell` metres, at its place. */
bool detail_grid_add(const land *land, const window *window, double cell, detail_grid_filler *fill,
                     workspace *workspace, float *values);

/* The metres that stand for a lattice step when a cell is chosen: the narrowest cuboid, unless that is far below
 * the usual one. */
double detail_grid_step(const terrain *terrain);

/* Fails at `source` if the cuboids differ so much that one cell would span many of them. */
bool detail_grid_fits(context *context, const terrain *terrain, const document *source);

/* What so many metres add to the terrain's reach, in steps. */
double detail_grid_reach(const terrain *terrain, double metres);

#endif
