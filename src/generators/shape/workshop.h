/* Makes the solids of a variant's nodes, each once and only when it is asked for. */
#ifndef SHAPE_WORKSHOP_H
#define SHAPE_WORKSHOP_H

#include "generators/shape/plan.h"

typedef struct product {
    uint64_t key; /* of all that decides the solid */
    bool is_made, is_examined;
    bool has_seams; /* of a boolean, its own or an earlier one */
    solid solid;
    solid_facts facts;
} product;

typedef struct workshop {
    arena *arena; /* owns the products */
    const graph *graph;
    const double *numbers;
    product *products; /* for each entry */
    size_t most_triangles, triangle_total;
    const struct workshop *earlier; /* whose products are copied if their keys are the same; may be NULL */
} workshop;

/* Works out the keys, and makes nothing. NULL on failure. */
workshop *workshop_open(arena *arena, const graph *graph, const shape_plan *plan);

/* The same for the variant that a seed gives. */
workshop *workshop_open_seed(arena *arena, const graph *graph, uint64_t seed);

/* Sets the node's solid, or that and its facts. Each node that has to be worked out is a stage of progress. */
bool workshop_make(workshop *workshop, uint32_t node);
bool workshop_examine(workshop *workshop, uint32_t node);

/* The solid of the graph's `output` or `collider`, which is refused if it is empty. NULL on failure. */
const solid *workshop_output(workshop *workshop, uint32_t output);

/* The making of one node. */
typedef struct job {
    const workshop *workshop;
    const entry *node;
    arena *scratch;
    const solid *inputs;
    size_t input_count;
    bool has_seams;
    solid solid; /* first its inputs united, if its kind takes one, and then the result, in any memory */
} job;

bool job_run(job *job);

/* `fallback` is for an option that was left out. A vector's is 0. */
double job_number(const job *job, const char *name, double fallback);
vec3 job_vector(const job *job, const char *name);

static inline sculpture job_sculpture(const job *job) {
    return (sculpture){.arena = job->scratch, .most_triangles = job->workshop->most_triangles};
}

/* Replaces the job's solid by a copy at each placement. */
bool job_place(job *job, const affine *placements, size_t count);

/* Degrees about x, then y, then z. Quarter turns are exact. */
affine affine_from_angles(vec3 angles);

bool job_combine(job *job, solid_operation operation);
bool job_mirror(job *job);
bool job_repeat(job *job);

#endif
