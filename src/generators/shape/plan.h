/* One variant of a graph: what its ranges and expressions came to. */
#ifndef SHAPE_PLAN_H
#define SHAPE_PLAN_H

#include "generators/edit.h"
#include "generators/shape/graph.h"

typedef struct draw {
    uint32_t seed; /* kept, so that a range which is changed gives the same share of its new ends */
    bool is_pinned;
    bool is_random; /* whether the seed mattered, when variant_fill last ran */
} draw;

typedef struct shape_plan {
    draw *draws;     /* of each entry */
    double *numbers; /* of all parameters; the values' come first, one each */
} shape_plan;

/* With each entry's seed from `seed` and its name, and no numbers yet. NULL on failure. */
shape_plan *variant_make(arena *arena, const graph *graph, uint64_t seed);

/* Works out the numbers from the seeds. */
bool variant_fill(context *context, const graph *graph, shape_plan *plan);

uint32_t entry_seed(const entry *entry, uint64_t seed);

/* NULL if the option was left out. */
const parameter *entry_parameter(const entry *entry, const char *name);

bool shape_read_plan(level *level, const document *source);
void shape_write_plan(const level *level, json_writer *writer);
bool shape_edit(level *edited, const level *old, const edit *edit);
void shape_propose_reroll(const level *level, double share, random_stream *random, char *place, size_t size);

#endif
