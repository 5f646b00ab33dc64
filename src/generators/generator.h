/* What a generator provides, and the way from a recipe to a level that all of them share. */
#ifndef GENERATORS_GENERATOR_H
#define GENERATORS_GENERATOR_H

#include "base/random.h"
#include "formats/formats.h"
#include "level/report.h"
#include "recipe/option.h"

typedef struct level level;
struct edit;

/* To add one, fill in this entry in a folder of its own and list it in generators.c. */
typedef struct generator {
    const char *name, *help;
    const option_table *options; /* the first is "generator" */
    size_t options_size;

    /* Loads the assets and works out whatever no seed changes. Sets `prepared` and `metric_names`. */
    bool (*prepare)(mw_recipe *recipe);

    /* Each sets the level's `plan`: by search, or from what `write_plan` put in the open object. */
    bool (*plan)(level *level);
    bool (*read_plan)(level *level, const document *plan);
    void (*write_plan)(const level *level, json_writer *writer);

    /* Fills in the level model from the plan alone: the parts asked for, the metrics, and the hash so far. */
    bool (*build)(level *level);

    /* The level has the `check_parts`. Returns false only if the check could not be run. */
    bool (*check)(const level *level, report *report);
    uint32_t check_parts;

    /* Sets the plan of `edited`, which must share no memory with that of `old`; neither need be built. Fails with
     * MW_ERROR_RULES if a promise would no longer hold, and with MW_ERROR_USAGE if the edit makes no sense. */
    bool (*edit)(level *edited, const level *old, const struct edit *edit);

    /* Optional: appends to `place` an id that is worth rerolling and covers about `share` of the built level.
     * Without this, a search picks rooms, rectangles or pieces from the level model. */
    void (*propose_reroll)(const level *level, double share, random_stream *random, char *place, size_t size);

    /* Optional: frees what the level's `memory` holds outside its arena. */
    void (*release)(level *level);
    bool has_chunks;

    /* Optional: changes the dials of one of the level model's pieces, or else nothing. */
    bool (*pose)(level *level, size_t piece, const mw_value *dials, size_t dial_count);

    /* Optional: takes the place of document_set for the settings of its recipes. */
    bool (*set)(arena *arena, document *source, const char *setting);
} generator;

/* Ends in NULL. */
extern const generator *const generators[];

/* Fails with a suggestion if there is none of that name. */
const generator *generator_find(context *context, const char *name);

/* What `prepare` may draw on in the place of a file that the plan stands for. Either may be NULL. */
typedef struct recipe_origin {
    const document *plan;     /* of the saved level that is being opened */
    const mw_recipe *earlier; /* of the level whose options an edit is changing */
} recipe_origin;

struct mw_recipe {
    arena arena;
    _Atomic size_t references; /* the caller's, and one for each level */
    const char *path;
    mw_reader reader; /* that the paths belong to; never called once the recipe is loaded */
    const generator *generator;
    option_table option_table; /* the generator's options, and those of every recipe */
    void *options;
    const struct judging *judging;
    asset_list assets;
    material_library materials;
    const void *prepared;
    LIST(const char *) metric_names;
    LIST(const mw_recipe *) included;
    recipe_origin origin; /* only while it is prepared */
};

/* Both return NULL on failure. recipe_from_document takes over the arena, which holds `source`, either way. */
mw_recipe *recipe_parse(context *context, const char *path, bytes text);
mw_recipe *recipe_from_document(arena *arena, const char *path, const document *source, recipe_origin origin);

/* Before a recipe's options are read: refuses a newer format, and warns of what may be misread. */
bool recipe_screen(context *context, const document *source);

/* For `prepare`: loads a recipe of the generator `wanted`. It lasts as long as `recipe`, which gains its assets.
 * NULL on failure. */
const mw_recipe *recipe_include(mw_recipe *recipe, const char *path, const generator *wanted);
void recipe_release(const mw_recipe *recipe);

/* Applies "KEY=VALUE" to a recipe's document. */
bool recipe_set(arena *arena, document *source, const char *setting);

struct level {
    mw_level model; /* first, so that the caller's pointer is the level's */
    arena arena;
    const mw_recipe *recipe;
    const void *plan;
    mw_value *metrics; /* named and in the recipe's order; `build` gives the numbers */
    void *memory;      /* the generator's own, such as what `pose` keeps from one call to the next */
    int32_t chunk[2];  /* the x and z that `plan` is asked for, or that the plan has */
    /* While an edited level is built: the level as it was. `build` may take over its bulk, but must leave it as it
     * was on failure. */
    level *earlier;
};

/* An empty level that holds on to the recipe. These return NULL on failure. */
level *level_make(context *context, const mw_recipe *recipe, uint64_t seed);
level *level_generate_once(context *context, const mw_recipe *recipe, uint64_t seed); /* whatever "require" says */
level *level_generate(context *context, const mw_recipe *recipe, uint64_t seed);
level *level_generate_chunk(context *context, const mw_recipe *recipe, uint64_t seed, int32_t x, int32_t z);
void level_free(level *level);

/* The parts that a level gets when these are asked for. */
uint32_t level_parts_for(const mw_recipe *recipe, uint32_t parts);

/* The hash that `build` starts from. */
uint64_t level_hash_of_assets(const level *level);

/* Runs the generator's `build` for the call's parts. */
bool level_build(level *level);

/* Each adds to the report, and returns false only if the check could not be run. The first takes a level that need
 * not be built. The second takes a judged one, and verifies "require" too. */
bool level_check_promises(const level *level, report *report);
bool level_check(const level *level, report *report);

#endif
