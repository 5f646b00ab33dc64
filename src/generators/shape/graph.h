/* A shape recipe, prepared: its nodes linked and found to have no cycle, and its files read. */
#ifndef SHAPE_GRAPH_H
#define SHAPE_GRAPH_H

#include "generators/generator.h"
#include "generators/shape/forms.h"
#include "generators/shape/options.h"

/* An option that comes to numbers. Those of all parameters are one array in a plan. */
typedef struct parameter {
    const char *name;
    const quantity *items;
    size_t count, first;
    bool is_uniform; /* the first item serves for all */
} parameter;

/* A named value or a node: what draws numbers, and can be rerolled and pinned. */
typedef struct entry {
    const char *name;
    const document *source;
    LIST(parameter) parameters;
    LIST(uint32_t) inputs; /* the entries that it rests on: first the nodes of "of", then values */

    /* Of a node. */
    node_kind kind;
    const step_options *options;
    uint64_t hash; /* of its options and its file */
    const uint32_t *colours;
    size_t colour_count;
    const double *positions; /* of its profile's factors; NULL if they are evenly spaced */
    solid model;
    const struct graph *nested;
} entry;

typedef enum measure {
    MEASURE_TRIANGLES,
    MEASURE_VOLUME,
    MEASURE_AREA,
    MEASURE_PARTS,
    MEASURE_CLOSED,
    MEASURE_WIDTH,
    MEASURE_HEIGHT,
    MEASURE_DEPTH,
    MEASURE_COUNT
} measure;

typedef struct graph {
    const shape_options *options;
    entry *entries; /* the values, then the nodes */
    size_t value_count, count;
    LIST(uint32_t) order;      /* each entry after its inputs */
    uint32_t output, collider; /* the second is the first, unless the options name one */
    size_t number_count;
    uint64_t hash;
    bool has_open_model; /* so that the shape cannot be expected to be closed */
} graph;

/* Compiles the options in place. `path` is the file that they are from. These return NULL on failure. */
const graph *graph_prepare(arena *arena, asset_list *assets, shape_options *options, const char *path);
const graph *graph_load(arena *arena, asset_list *assets, const char *path);

/* The recipes that are being read, from the innermost out. */
typedef struct nesting {
    const char *path;
    const struct nesting *outer;
    size_t *node_total;
} nesting;

const graph *graph_load_within(arena *arena, asset_list *assets, const char *path, const nesting *outer);

/* Sets the `model` or the `nested` of a model node. */
bool graph_read_file(arena *arena, asset_list *assets, const nesting *nesting, entry *node);

/* Lets a profile that is one curve compile, though no variable is there for it to run along. */
bool graph_admit_curves(arena *arena, shape_options *options);

/* If the compiled profile is a curve or its points, makes it their factors, and sets the node's `positions`. */
bool graph_read_profile(arena *arena, entry *node, parameter *profile);

/* Links each entry to its inputs, and sets the graph's `order`, `output` and `collider`. */
bool graph_link(arena *arena, graph *graph);

/* Puts the node's place and name in front of the recorded error, and is false. */
bool graph_blame(context *context, const entry *node);

#endif
