/* Builds a terrain's level from its plan, a tile at a time. After an edit, only the tiles that it touches. */
#ifndef TERRAIN_BUILD_H
#define TERRAIN_BUILD_H

#include "generators/terrain/field.h"

enum { TILE = 128 }; /* samples along a side; the last tile of a row has one more if that is all that is left */

/* Bulk that a level shares with the one that is edited from it. It starts with this, and lives in its own arena. */
typedef struct shared {
    arena arena;
    size_t users;
} shared;

/* Zeroed, with one user. NULL on failure. */
void *shared_make(context *context, size_t size);

/* `block` may be NULL. `context` is that of the call that made it, or NULL if that has returned. */
void shared_release(void *block, context *context);

/* What the metrics need of a tile. */
typedef struct tile_summary {
    float lowest, highest;
    uint32_t land, walkable; /* samples */
    double slope;            /* their sum, in degrees */
} tile_summary;

/* The arrays of the height field; NULL where no part needs them. */
typedef struct ground {
    shared shared;
    float *heights, *normals;
    uint8_t *weights, *colours;
    tile_summary *summaries;
} ground;

/* The level's `memory`. */
typedef struct terrain_memory {
    ground *ground;
    struct chunk **chunks; /* each `shared`; NULL if the level has no meshes of its ground */
    size_t chunk_count;
    struct plots *plots; /* of scattered things; NULL if there are none */
} terrain_memory;

typedef struct builder {
    level *level;
    const level *earlier; /* whose bulk can be kept outside `changed`; NULL if everything is built */
    arena *scratch;
    land land;
    terrain_memory *memory;
    mw_height_field *field;
    area changed;          /* where heights may differ from those of `earlier`; may be empty */
    workspace *workspaces; /* one for each of the call's threads; point its arena at the task's context first */

    /* The level's, in its arena. The library starts with the recipe's materials, under the same indices. */
    LIST(mw_piece) pieces;
    LIST(mw_mesh) meshes;
    material_library materials;
} builder;

/* Fills the ground's arrays and summaries within the field's `changed`. */
bool tiles_build(builder *builder);

size_t tiles_count(const terrain *terrain);

/* The columns and rows of the tiles that an area touches, as in mw_height_field's `changed`. */
void tiles_cover(const land *land, area area, uint32_t samples[4]);

bool terrain_declare_metrics(mw_recipe *recipe);
void terrain_measure(level *level, const ground *ground);

/* The height between the samples of a field that has its heights. The cells are split as the meshes split them:
 * from the corner with the lowest x and z to the opposite one. */
double field_height(const mw_height_field *field, double x, double z);

#endif
