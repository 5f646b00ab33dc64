/* What the rows of a batch have in common: their columns, and the variants of the recipe that a sweep compares. */
#ifndef SEARCH_BATCH_LAYOUT_H
#define SEARCH_BATCH_LAYOUT_H

#include "generators/generator.h"

enum { MOST_VARIANTS = 64 }; /* a set of them fits in 64 bits */
enum { TIME_PLAN, TIME_BUILD, TIME_CHECK, TIME_COUNT };

typedef struct batch_row {
    uint64_t seed, hash;
    double milliseconds[TIME_COUNT];
    uint32_t variant;
    mw_status status;
    bool has_level;
    const double *metrics; /* one for each of the layout's; NAN where the row has none */
    const char *message;   /* why it failed; NULL if that is not known */
} batch_row;

/* With no sweep there is one, without values. */
typedef struct batch_variant {
    const char **values;     /* one for each key */
    const char **settings;   /* the same as KEY=VALUE */
    const char *label;       /* the settings, with spaces between */
    const mw_recipe *recipe; /* NULL until it is loaded */
    size_t *columns;         /* for each metric of the recipe, its index in the layout */
} batch_variant;

typedef LIST(const char *) text_list;

typedef struct batch_layout {
    arena *arena;
    const mw_recipe *recipe; /* before any sweep; NULL in a merge that cannot find it */
    const char *path;        /* of the recipe, for commands; NULL if it is not known */
    const char *const *settings;
    size_t setting_count;
    text_list metrics, keys;
    batch_variant variants[MOST_VARIANTS];
    uint32_t variant_count;
} batch_layout;

/* Loads a variant for each combination of the sweeps' values, and gathers their metrics. Whatever this returns, end
 * with layout_release. */
bool layout_from_sweeps(batch_layout *layout, const char *const *sweeps, size_t sweep_count);
void layout_release(batch_layout *layout);

/* Finds the variant with these values, or adds it without its recipe. */
bool layout_find_variant(batch_layout *layout, const char *const *values, uint32_t *index);

/* Needs the layout's `recipe`. */
bool layout_load_variant(batch_layout *layout, uint32_t index);

/* "mapwright VERB RECIPE --set ...", with the variant's settings too unless that is NULL. NULL on failure. */
const char *layout_command(arena *arena, const batch_layout *layout, const char *verb,
                           const batch_variant *variant);

/* Differs if the release, the options or the assets do, wherever the files lie. */
bool layout_hash_recipe(context *context, const mw_recipe *recipe, uint64_t *hash);

/* Tells the caller of the library. `level` may be NULL. */
void layout_announce_row(const batch_layout *layout, const mw_batch *batch, const batch_row *row,
                         const level *level, bool is_recalled);

#endif
