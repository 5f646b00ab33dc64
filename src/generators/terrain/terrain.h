/* Adjustable terrain. Its plan is a lattice of control points and a few solved shapes; the height anywhere is a
 * pure function of those, so any part can be worked out alone, in any order, with the same bits. */
#ifndef TERRAIN_TERRAIN_H
#define TERRAIN_TERRAIN_H

#include "generators/terrain/constraints/shape.h"
#include "generators/terrain/knots.h"
#include "generators/terrain/raster.h"
#include "generators/terrain/scatter/plan.h"

extern const generator terrain_generator;

/* The type of the whole land or of one region, with its defaults settled. */
typedef struct relief {
    land_type type;
    range heights;
    double direction, wavelength, blend;
    area area;
} relief;

/* What no seed changes. */
typedef struct terrain {
    const terrain_options *options;
    knots knots[3];
    uint32_t columns, rows;      /* samples */
    double spacing_x, spacing_z; /* between them */
    double sea_level;
    const relief *reliefs; /* the whole land's, then the regions' */
    size_t relief_count;
    raster heightmap;
    const struct palette *palette;
    LIST(vec3) table_points;  /* from the lattice file */
    int32_t fineness;         /* samples of the smooth surface along a cuboid */
    int32_t smoothing_passes; /* over those */
    double reach;             /* in steps: a lattice point changes no height further from its knot */
    const struct displacement *displacement;
    const struct erosion *erosion; /* NULL if there is none */
    const struct species *species; /* for each entry of `scatter` */
    double scatter_reach; /* in metres: no change of the ground or of a patch bears on things further away */
} terrain;

/* A reroll of a rectangle. What is scattered there is drawn from this seed, unless a later patch covers it. */
typedef struct patch {
    area area;
    uint64_t seed;
} patch;

typedef struct terrain_plan {
    int32_t chunk[2];
    vec3 *points;    /* the lattice, row after row, in the world */
    bool *is_pinned; /* for each point */
    LIST(patch) patches;
    LIST(area) pinned_areas; /* which rerolls leave as they are */
    shape_list shapes;       /* the solved constraints, in the order in which they are applied */
    scatter_plan things;
} terrain_plan;

/* All that heights depend on. */
typedef struct land {
    const terrain *terrain;
    const terrain_options *options;
    const terrain_plan *plan;
    uint64_t seed;
} land;

static inline land land_of(const level *level) {
    return (land){level->recipe->prepared, level->recipe->options, level->plan, level->model.seed};
}

/* What the level covers: the volume, or its chunk of an unbounded land. */
static inline area land_area(const land *land) {
    vec3 size = land->options->size;
    const int32_t *chunk = land->plan->chunk;
    return (area){chunk[0] * size.x, chunk[1] * size.z, (chunk[0] + 1.0) * size.x, (chunk[1] + 1.0) * size.z};
}

/* How many entries of `scatter` are in force. */
static inline size_t species_count(const land *land) {
    return land->options->until >= STAGE_SCATTER ? land->options->scatter.count : 0;
}

static inline size_t lattice_columns(const terrain *terrain) {
    return (size_t)terrain->knots[0].count + 1;
}

static inline size_t lattice_size(const terrain *terrain) {
    return lattice_columns(terrain) * ((size_t)terrain->knots[2].count + 1);
}

/* The generator's entries of the same names. */
bool terrain_prepare(mw_recipe *recipe);
bool terrain_plan_level(level *level);
bool terrain_read_plan(level *level, const document *source);
void terrain_write_plan(const level *level, json_writer *writer);
bool terrain_build(level *level);
void terrain_release(level *level);
bool terrain_check(const level *level, report *report);
bool terrain_edit(level *edited, const level *old, const edit *edit);

/* Gives the level a plan with room for its lattice, and nothing else in it. NULL on failure. */
terrain_plan *terrain_plan_make(level *level, const int32_t chunk[2]);

#endif
