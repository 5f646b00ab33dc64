/* The models that a recipe's objects can have: the primitives, and each variant of each file. */
#ifndef FORMATION_STOCK_H
#define FORMATION_STOCK_H

#include "generators/formation/guards/hull.h"
#include "generators/generator.h"

typedef struct form {
    const char *label; /* what steps, edits and the plan call it */
    const char *path;  /* NULL for a primitive, */
    const char *stem;  /* and likewise */
    uint32_t variant, variant_count;
    uint64_t hash; /* of its label and variant */
    mw_mesh mesh, collider;
    const model *source; /* NULL for a primitive */
    hull hull;
    size_t triangle_count;
    float colour[3]; /* sRGB of its first material, which is where a change of hue starts */
} form;

/* The variants of one model follow one another. */
typedef struct stock {
    LIST(form) forms;
} stock;

/* Each of these is the first variant of a model. */
typedef struct model_choice {
    const uint16_t *forms;
    size_t count;
} model_choice;

bool stock_open(mw_recipe *recipe, stock *stock);

/* Loads a model file or a shape recipe under a label, which is its stem if NULL. Errors are placed at `source`. */
bool stock_load(mw_recipe *recipe, stock *stock, const document *source, const char *label, const char *path,
                double scale, int32_t variants);

/* The first variant with that label. Fails with a suggestion and no place. */
bool stock_find(context *context, const stock *stock, const char *label, uint16_t *form);

#endif
