/* The one way in which generators load "a model file or a shape recipe". */
#ifndef GENERATORS_MODELS_H
#define GENERATORS_MODELS_H

#include "generators/generator.h"

enum { MODELS_MOST_VARIANTS = 64 };

/* Declares the option that goes beside a "file", for an int32_t at `at`. It has no fallback, so that a recipe
 * without it is saved and hashed as it always was. */
#define MODELS_VARIANTS_OPTION(at)                                                                                 \
    {                                                                                                              \
        "variants", OPTION_INTEGER, at, "How many forms a shape recipe with ranges gives; 4 if left out.",         \
            .low = 1, .high = MODELS_MOST_VARIANTS                                                                 \
    }

/* One for a model file or for a shape that no seed changes; otherwise the shape's seeds 1, 2, 3 and so on. */
typedef struct model_variants {
    const model *items;
    size_t count;
} model_variants;

/* Whether the extension is that of a recipe: .yaml, .yml or .json. */
bool models_is_recipe(const char *path);

/* As model_read, into the recipe's arena, materials and assets. `wanted` is the option's value: 0 asks for the
 * default. The caller adds the place to an error. */
bool models_load(mw_recipe *recipe, const char *path, int32_t wanted, model_variants *variants);

/* A model baked at rest: what is drawn, and a collider that may have no primitives. still_list takes them. */
typedef struct baked_model {
    mw_mesh meshes[2];
    const model *source;
} baked_model;

typedef struct baked_variants {
    const char *name; /* the file's stem, for mw_piece.name */
    const baked_model *items;
    size_t count;
} baked_variants;

/* models_load, and then each variant baked. Errors are placed at `source`. */
bool models_load_baked(mw_recipe *recipe, const document *source, const char *path, double scale, int32_t wanted,
                       baked_variants *variants);

/* Adds a shape's stats to the properties of a piece that is made of it, but for any whose name the piece has. */
bool models_add_stats(arena *arena, const model *source, mw_piece *piece);

#endif
