/* How far a place is from the nearest road and the nearest pad, for paint and scatter. */
#ifndef TERRAIN_CONSTRAINTS_NEARNESS_H
#define TERRAIN_CONSTRAINTS_NEARNESS_H

#include "generators/terrain/field.h"

typedef enum nearness_to { NEAR_ROAD /* or a footpath that was cut */, NEAR_PAD } nearness_to;

/* Metres to the nearest edge: negative inside, and `limit` (finite, at least 0) if none is nearer than that. The
 * smaller the limit, the less it costs. */
double nearness_at(const land *land, nearness_to what, double x, double z, double limit);

/* Whether anything in the area may be nearer than `limit`. */
bool nearness_touches(const land *land, nearness_to what, area area, double limit);

/* nearness_at for each of the window's count_x * count_z samples. */
void nearness_fill(const land *land, nearness_to what, const window *window, double limit, float *distances);

/* The columns and rows of a window that lie in an area. Each end is one past the last. */
typedef struct window_part {
    size_t first_x, end_x, first_z, end_z;
} window_part;

window_part window_part_in(const window *window, area area);

#endif
