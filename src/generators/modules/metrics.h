/* What is measured of a module level. */
#ifndef MODULES_METRICS_H
#define MODULES_METRICS_H

#include "generators/modules/plan.h"

/* Lists the recipe's metrics, and tells each piece which one counts it. */
bool metrics_declare(mw_recipe *recipe, kit *kit);

/* For a level whose pieces are built. `depths` are their distances from the start. */
bool metrics_measure(level *level, arena *scratch, const int32_t *depths);

/* One piece's, in square metres. Adding its negative takes it away again exactly. */
void metrics_add_floor(level *level, double area);

typedef struct way_measures {
    const mw_route *route;
    double pieces, curviness, linearity;
} way_measures;

/* Of the main way. The route is made in `arena`. */
bool way_measure(arena *arena, struct arena *scratch, const kit *kit, const plan *plan, way_measures *measures);

/* Gives the level the route and its metrics. */
void metrics_set_way(level *level, const way_measures *measures);

#endif
