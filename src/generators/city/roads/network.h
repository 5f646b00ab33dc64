/* Builds the level model's road network from a graph. */
#ifndef CITY_ROADS_NETWORK_H
#define CITY_ROADS_NETWORK_H

#include "generators/city/city.h"

typedef LIST(mw_curve) curve_list;

/* A street before it is trimmed: a run of edges through bends. */
typedef struct chain {
    uint32_t first_end, last_end;
} chain;

typedef struct paver {
    arena *arena, *scratch;
    const city *city;
    const mw_height_field *ground; /* NULL on a plain */
    road_layout layout;
    mw_road_network *network;
    mw_road *roads; /* the network's arrays, to write to */
    mw_lane *lanes;
    mw_junction *junctions;

    bool *is_junction;  /* of each node */
    LIST(chain) chains; /* one for each of the first streets; the others are rings */
    uint32_t *nodes;    /* of each junction */
    mw_arm *arms;       /* for each end of an edge at a junction */
    curve_list curves;  /* of the road that is being made */
} paver;

/* The paver comes with its first four fields. It then tells which nodes and edges gave which junctions and roads.
 */
bool network_pave(paver *paver, const road_graph *graph);

/* The stages of that. */
bool streets_find(paver *paver);
bool streets_pave(paver *paver);
bool junction_pave(paver *paver, uint32_t junction);

/* For a network that is paved. */
bool signals_add(paver *paver);
bool lane_lines_add(paver *paver); /* and the spawn points */
bool road_metrics_name(mw_recipe *recipe);
void road_metrics_measure(const paver *paver, mw_value *metrics);

/* Gives the paver's curves heights that lead from one junction to another, splitting them as need be. */
bool profile_lay(paver *paver, double start_height, double end_height);

/* The structure that a road needs at this place. */
mw_structure structure_at(const mw_height_field *ground, vec3 position);

/* The greatest rise of a street of this length, at this grade. */
double profile_greatest_rise(double length, double grade);

/* Adds to the paver's curves: from one pose to another, or round a centre, to the right if `angle` is positive. */
bool curves_join(paver *paver, road_pose from, road_pose to);
bool curves_circle(paver *paver, vec3 centre, vec3 start, double angle);

/* Each makes a road of the paver's curves, and clears those. The first leaves it without lanes. */
bool road_add(paver *paver, mw_road_type type, int32_t junction, int32_t start, int32_t end);
bool street_add(paver *paver, mw_road_type type, uint32_t along, uint32_t against);

/* To the latest road. */
mw_lane *lane_add(paver *paver, int32_t number, mw_lane_type type, double offset);

#endif
