/* The levels that a search keeps, best first: the best few, or the best in each cell of a grid. */
#ifndef SEARCH_POPULATION_H
#define SEARCH_POPULATION_H

#include "generators/variation.h"

typedef struct member {
    level *level;
    double values[MOST_VARIED]; /* of the varied options; NAN where the recipe's own holds */
    double shortfall;           /* from the recipe's "require" */
    double score, traits[2];
    double cell[2];
    uint64_t birth; /* of two that are as good, the younger ranks higher, so that a search drifts over a plateau */
} member;

/* A cell is a multiple of `step`. That starts round and only ever doubles, so cells merge and never split, and no
 * level that was dropped could have been the best of a later cell. */
typedef struct grid_axis {
    double step;        /* 0 while all levels are alike in this */
    double first, last; /* the outermost cells that are filled */
    bool is_whole;      /* as all of the kept levels' values are */
} grid_axis;

typedef struct population {
    member **members;
    size_t count;
    size_t sound_count; /* the first ones, which meet "require" */
    size_t size;        /* the most to keep; with a grid, the most among which any may miss "require" */
    uint32_t cells;     /* the most along a side; 0 for no grid */
    grid_axis axes[2];
    bool is_minimizing;
    member **spare;
    size_t spare_count;
} population;

/* With room for `most_new` more than it keeps. The other fields are set already. */
bool population_open(arena *arena, population *population, size_t most_new);
void population_close(population *population);

bool member_beats(const population *population, const member *a, const member *b);

/* Whether it might be kept. Any number of threads may ask at once. */
bool population_wants(const population *population, const member *candidate);

/* Takes over the level. Follow up to `most_new` of these with population_cull. */
void population_add(population *population, const member *candidate);
void population_cull(population *population);

/* Frees the level. A varied recipe goes with its last one. */
void member_free(member *member);

#endif
