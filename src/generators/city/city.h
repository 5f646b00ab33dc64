/* Cities. The plan is a planar graph of streets; the road network, and then the town, are built from it. */
#ifndef CITY_CITY_H
#define CITY_CITY_H

#include "generators/city/options.h"
#include "generators/city/roads/graph.h"
#include "generators/city/town/town.h"

extern const generator city_generator;

/* What no seed changes. */
typedef struct city {
    const city_options *options;
    road_method method;
    uint32_t columns, rows; /* junctions of the full grid */
    vec3 origin;            /* where its first one is */
    uint32_t district[2];   /* junctions of one along x and z */
    road_sizes sizes;
    const struct road_tiles *tiles;
    const struct lsystem *lsystem;
    const mw_recipe *terrain; /* NULL on a plain at height 0 */
    bool has_scatter;         /* its terrain */
    const catalogue *catalogue;
} city;

typedef struct city_plan {
    road_graph graph;
    LIST(area) pinned_areas; /* which rerolls leave as they are */
    level *terrain;          /* the natural ground, with its heights and colours, or NULL */
    town_plan town;
    numbering numbering;
} city_plan;

/* The ground before any cut or fill, or NULL on a plain. `field_height` in terrain/build.h samples it. */
static inline const mw_height_field *city_natural_ground(const city_plan *plan) {
    return plan->terrain ? plan->terrain->model.height_field : NULL;
}

/* Of a level that has its plan and this network. */
static inline town_site city_site(const level *level, const mw_road_network *roads) {
    const city *city = level->recipe->prepared;
    const city_plan *plan = level->plan;
    return (town_site){&city->options->town,
                       city->catalogue,
                       roads,
                       city_natural_ground(plan),
                       .block = city->options->block,
                       .numbering = &plan->numbering,
                       .scattered_terrain = city->has_scatter ? plan->terrain : NULL};
}

/* Gives the level an empty plan. Its terrain is read from `stored`, or else planned. NULL on failure. */
city_plan *city_plan_make(level *owner, const document *stored);

/* The generator's entries of the same names. */
bool city_read_plan(level *level, const document *source);
void city_write_plan(const level *level, json_writer *writer);
bool city_edit(level *edited, const level *old, const edit *edit);

#endif
