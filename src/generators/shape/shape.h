/* The shape generator: one model from a graph of nodes. */
#ifndef SHAPE_SHAPE_H
#define SHAPE_SHAPE_H

#include "generators/generator.h"

#define SHAPE_ID "shape"

extern const generator shape_generator;

/* What no seed changes. */
typedef struct prepared_shape {
    const struct graph *graph;
    const struct quantity *stats; /* compiled */
} prepared_shape;

static inline const struct graph *graph_of(const level *level) {
    return ((const prepared_shape *)level->recipe->prepared)->graph;
}

/* Both compile the stats. The second also names the recipe's metrics. */
bool shape_stats_compile(arena *arena, prepared_shape *shape);
bool shape_stats_prepare(mw_recipe *recipe, prepared_shape *shape);

/* Sets the level's metrics, of which the stats are the last. */
struct workshop;
bool shape_stats_measure(level *level, struct workshop *workshop);

/* Gives the model the stats of the variant that the workshop makes from this seed. */
bool shape_stats_list(arena *arena, const prepared_shape *shape, struct workshop *workshop, uint64_t seed,
                      model *model);

bool shape_check(const level *level, report *report);

/* Reads a shape recipe as a model for each different shape that the seeds from 1 to `wanted` give. */
bool shape_read_models(const model_destination *destination, const char *path, size_t wanted, const model **models,
                       size_t *count);

#endif
