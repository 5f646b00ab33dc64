/* The state of building one town, and its stages. */
#ifndef CITY_TOWN_WORKS_H
#define CITY_TOWN_WORKS_H

#include "generators/city/town/catalogue.h"
#include "generators/city/town/paving.h"

#define GROUND_GAP 0.06   /* the least by which the ground lies under a road or a plot */
#define TUNNEL_HEIGHT 5.5 /* of its ceiling over the carriageway */
#define TUNNEL_WALL 0.8
#define ISLAND_HEIGHT 0.3
#define CROSSING 3.0       /* its length along the street */
#define CROSSING_START 0.3 /* from the street's end */

/* What pieces of one model share: its mesh and its collider. */
typedef struct shared_meshes {
    bool is_listed;
    int32_t indices[2];
} shared_meshes;

typedef struct works {
    level *level;
    arena *arena, *scratch; /* the first is the level's */
    uint32_t parts;
    const town_site *site;
    const town_plan *plan;
    paving paving;
    sketch sketch;
    material_library materials;
    LIST(mw_piece) pieces;
    LIST(mw_mesh) meshes;
    shared_meshes props[PROP_COUNT];

    mw_height_field *field; /* cut and filled; NULL if the land is flat */
    uint32_t stride;        /* the ground's mesh has every so many of its samples */
    area extent;            /* of the ground */
    double flat_height;     /* of flat ground */
    size_t first_street;    /* among the pieces, if the level has those of the roads */
} works;

static inline bool wants_meshes(const works *works) {
    return works->parts & (MW_PART_MESHES | MW_PART_COLLIDERS);
}

static inline size_t works_number(const works *works, numbered kind, size_t index) {
    return numbering_at(works->site->numbering, kind, index);
}

/* The piece has no meshes yet. NULL on failure; valid until the next is added. `id` may be NULL after a failure. */
mw_piece *works_add_piece(works *works, const char *id, const char *kind, const affine *placement);
bool works_set_properties(works *works, mw_piece *piece, const mw_value *values, size_t count);

/* Lists those that the parts need. A collider without primitives stands for the mesh itself. */
bool works_list(works *works, const mw_mesh meshes[2], int32_t indices[2]);

/* Makes what is drawn the piece's mesh, and its solid part the collider. `extra` may be NULL. */
bool works_finish_piece(works *works, mw_piece *piece, const mw_primitive *extra);

/* The same for a model that is shared, with a box for a collider. */
bool works_finish_model(works *works, const char *name, box3 solid, shared_meshes *meshes);

/* The sketch then takes the world's coordinates, for a piece that is placed at `origin`. */
static inline affine works_start_at(works *works, vec3 origin) {
    works->sketch.frame = affine_rigid(vec3_scale(origin, -1), QUAT_IDENTITY);
    return affine_rigid(origin, QUAT_IDENTITY);
}

double works_ground_height(const works *works, double x, double z);

/* Of the ground, over `step` metres each way. */
vec3 field_normal(const mw_height_field *field, double x, double z, double step);

/* The stages, in order. */
bool earthworks_build(works *works);
bool ground_build(works *works);
bool roadways_build(works *works);
bool buildings_build(works *works);
bool furniture_build(works *works);
bool greenery_build(works *works);

/* Parts of those, which draw into the sketch. */
void plot_draw(works *works, const lot *lot);
void markings_draw(works *works, size_t street);

/* Whether the street has a crossing at its start (0) or end (1). */
bool street_has_crossing(const works *works, size_t street, int end);

/* Adds the things of a scattered terrain that touch nothing taken. */
bool wilds_build(works *works, footprint_set *taken);

/* Turned by `heading` radians about +Y. */
bool prop_place(works *works, prop prop, const char *id, vec3 position, double heading, double scale);

/* The radius of a park's central circle, and half the width of its paths. */
#define PARK_PATH 1.3
static inline double park_circle(const lot *park) {
    return clamp(0.14 * lesser(park->width, park->depth), 5, 9);
}

#endif
