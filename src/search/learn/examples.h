/* Sorted levels as a table of numbers. */
#ifndef SEARCH_LEARN_EXAMPLES_H
#define SEARCH_LEARN_EXAMPLES_H

#include "analysis/taste/features.h"

#include <mapwright/taste.h>

enum { FOLDS = 5 };

typedef struct example {
    const char *path;
    bool is_good;
    uint32_t fold;
    uint64_t seed, hash;
    uint64_t look;  /* the hash of its values */
    double *values; /* the features, and then the metrics */
} example;

/* The examples are distinct, and in an order that does not depend on the given one. Each fold has both kinds. */
typedef struct example_table {
    const char *generator;
    example *examples;
    size_t count, good_count;
    LIST(const char *) metric_names;
    size_t width; /* of `values` */
} example_table;

bool examples_load(arena *arena, const mw_examples *given, example_table *table);

/* The last stage of that: orders the examples, drops repeats and deals the folds. */
bool examples_deal(context *context, example_table *table);

#endif
