/* Making a closed mesh fit to be rounded to floats and welded. */
#ifndef GEOMETRY_SOLID_TIDY_H
#define GEOMETRY_SOLID_TIDY_H

#include "geometry/solid/surface.h"

/* Of two vertices that become one, the higher stays where it is. */
typedef enum vertex_rank {
    RANK_ACCIDENT, /* where surfaces crossed only because they were swollen */
    RANK_CROSSING,
    RANK_GIVEN
} vertex_rank;

typedef struct tidying {
    surface mesh; /* every side has a twin */
    LIST(vertex_rank) ranks;
    double tolerance;     /* metres */
    double thinnest_wall; /* metres: thinner fins, slits and parts are removed */
    index_list pinched, waiting;
    size_t changes, trims_left;
} tidying;

/* The tolerance for a solid within these bounds; 0 if they are empty. */
double tidy_tolerance(box3 bounds);

/* Gives each fan of triangles a vertex of its own. */
bool tidy_detach_fans(tidying *work);

/* After a change at the vertex: cuts the surface where it is pinched, and adds the triangles there to `waiting`. */
bool tidy_settle(tidying *work, uint32_t changed);

/* The triangle's least height, with `side` changed to its longest side. */
double triangle_thinness(const surface *mesh, uint32_t *side);

/* Removes edges, triangles and parts thinner than the
 * tolerance, as far as that can be done without moving the surface by more. */
bool tidy_remove_slivers(tidying *work);

/* Moves vertices a little, until none is within half the tolerance of another and every triangle has an area. */
bool tidy_separate(tidying *work, bool *is_separate);

#endif
