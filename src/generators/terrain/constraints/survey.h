/* The heights that a build would give, worked out a tile at a time as they are asked for. */
#ifndef TERRAIN_CONSTRAINTS_SURVEY_H
#define TERRAIN_CONSTRAINTS_SURVEY_H

#include "base/hash.h"
#include "generators/terrain/constraints/apply.h"

typedef struct survey {
    land land;
    const mw_height_field *built; /* if not NULL, its heights stand for those that it covers */
    arena arena;
    workspace workspace;
    table index;
    LIST(struct survey_tile *) tiles;
    struct survey_tile *latest;
    uint32_t walks;  /* so far */
    bool has_failed; /* an error is recorded, and answers have meant nothing since */
} survey;

survey survey_open(context *context, const land *land);
void survey_close(survey *survey);

/* Says that the plan's shapes have changed there. */
void survey_forget(survey *survey, area area);

/* Between the samples, as the meshes have it. */
double survey_height(survey *survey, double x, double z);

/* The same, as it would be with no roads and paths. */
double survey_bare_height(survey *survey, double x, double z);

/* The square between four samples, counted from the origin of the world. */
typedef struct cell {
    int64_t x, z;
} cell;

cell survey_cell(const survey *survey, double x, double z);

/* Whether it is above the sea, and neither of its triangles rises by more than `steepest` over its run. */
bool survey_is_walkable(survey *survey, cell cell, double steepest);

/* A number for each cell, at first 0, for walks to use. NULL on failure. */
uint32_t *survey_mark(survey *survey, cell cell);

#endif
