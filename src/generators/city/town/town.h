/* The town round a road network: ground, road meshes, lots, buildings, parks and furniture. Its plan is the lots;
 * the rest follows from those, the network and the seed. */
#ifndef CITY_TOWN_TOWN_H
#define CITY_TOWN_TOWN_H

#include "generators/city/numbering.h"
#include "generators/city/town/options.h"
#include "generators/edit.h"

#define TOWN_CHECK_PARTS (MW_PART_MESHES | MW_PART_CHUNKS | MW_PART_SCATTER)

typedef enum lot_use { USE_PAVED, USE_ROW, USE_GARDEN, USE_PARK, USE_COUNT } lot_use;

/* A level rectangle beside a street. */
typedef struct lot {
    vec3 centre;
    double heading; /* degrees about +Y, from +Z to the street's side */
    double width, depth;
    uint32_t number; /* in its id: b12, or park12 */
    uint32_t model;  /* in the catalogue; 0 for a park */
    lot_use use;
    bool is_pinned;
    bool is_stranded; /* an edit kept it, and took its street away */
} lot;

typedef struct town_plan {
    bool is_laid; /* if not, the lots are those that the seed gives, and are laid when they are needed */
    LIST(lot) lots;
    uint32_t next_number;
    uint64_t first_hash; /* of the lots that the seed gave; only lots that differ count in the level's hash */
} town_plan;

typedef struct catalogue catalogue;

/* What a town is made from. */
typedef struct town_site {
    const town_options *options;
    const catalogue *catalogue;
    const mw_road_network *roads;
    const mw_height_field *land; /* as it was before the town, with its heights; NULL if it is flat */
    double block;                /* no lot is deeper */
    const area *pinned_areas;    /* which get no new lots */
    size_t pinned_count;
    const numbering *numbering;
    const level *scattered_terrain; /* NULL unless the terrain's recipe has `scatter` */
} town_site;

/* The metric that this declares must be the last. */
bool town_prepare(mw_recipe *recipe, const town_options *options, const catalogue **result);

bool town_lay(level *level, const town_site *site, town_plan *plan);

/* Members of the city's plan. */
bool town_read(level *level, const catalogue *catalogue, const document *source, town_plan *plan);
void town_write(const town_plan *plan, json_writer *writer);

/* Gives the level its pieces, meshes, materials and height field, the last metric, and the lots' part of the hash.
 * Lays the lots first if the plan lacks them, unless only the roads are wanted. */
bool town_build(level *level, const town_site *site, town_plan *plan);

/* From the pieces and meshes alone. */
bool town_check(const mw_level *level, report *report);

/* A plan for `edited` that shares no memory with the old one. */
bool town_copy(level *edited, const town_plan *old, town_plan *plan);

/* Whether the edit is of a building or a park, or removes those of a rectangle, and so changes no road. */
bool town_owns_edit(const edit *edit);

/* Carries out such an edit, or a pin or unpin of a rectangle. */
bool town_edit(level *edited, const town_site *site, const edit *edit, town_plan *plan);

/* Lays the lots of a district again, by roads that may have changed. Fails with MW_ERROR_RULES if one of those
 * runs through a lot that is pinned or outside, and then leaves the plan as it was. */
bool town_relay(level *edited, const town_site *site, area district, uint64_t seed, town_plan *plan);

#endif
