/* The buildings and the street furniture that a recipe offers. */
#ifndef CITY_TOWN_CATALOGUE_H
#define CITY_TOWN_CATALOGUE_H

#include "generators/city/town/footprint.h"
#include "generators/city/town/props.h"
#include "generators/city/town/town.h"
#include "generators/models.h"

/* A user's model, or one variant of it, or else the design with the same index. */
typedef struct building_model {
    const building_options *entry; /* NULL for a design */
    const char *name;
    const baked_model *baked;
    affine fit; /* turns it, and stands it on the origin */
    vec3 size;  /* once it is turned */
    range zone;
} building_model;

typedef struct furnishing {
    const char *type;
    baked_variants models; /* none for a prop of our own */
    prop prop;
    double spacing, turn;
} furnishing;

struct catalogue {
    LIST(building_model) buildings;
    LIST(uint32_t) deck; /* each model as often as its weight asks */
    LIST(furnishing) furniture;
    size_t metric; /* which of the recipe's metrics counts the buildings */
};

/* How a building stands on a lot of each use: the room before, beside and behind it. */
typedef struct lot_margins {
    double front, side, back;
} lot_margins;

extern const lot_margins use_margins[USE_COUNT];

/* At the lot's centre, with +Z to the street. */
affine lot_frame(const lot *lot);
footprint lot_footprint(const lot *lot, double margin);

/* Where the middle of its building's base is, in the lot's frame. */
vec3 lot_building_place(const lot *lot, const building_model *model);

/* The same in the world, or a park's centre. A rectangle holds the lot if it holds this. */
vec3 lot_home(const catalogue *catalogue, const lot *lot);

typedef struct lot_id {
    char text[16];
} lot_id;

lot_id lot_id_of(const lot *lot);
uint64_t lots_hash(const town_plan *plan);

#endif
