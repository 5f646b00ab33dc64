#include "search/learn/examples.h"

#include "base/hash.h"
#include "base/path.h"
#include "base/tasks.h"
#include "base/text.h"
#include "generators/saved_level.h"
#include "generators/tasting.h"

#include <string.h>

/* What is kept of a level. */
typedef struct reading {
    const char *generator;
    mw_value *metrics;
    size_t metric_count;
    double features[TASTE_FEATURES];
} reading;

/* The level that a worker opened last. The next most often shares its recipe. */
typedef struct opened {
    arena arena;
    const char *folder;
    const document *root;
    level *level;
} opened;

typedef struct loader {
    example *examples;
    reading *readings;
    arena *arenas;  /* one a worker, for the metrics */
    opened *latest; /* one a worker */
} loader;

/* Sorting moves a level down into good/ or sorted/good/, where the paths of its assets lead nowhere. So it is also
 * opened as if it lay higher up. The assets' hashes keep other files from being taken for them. */
static level *open_sorted(arena *scratch, const char *path, const document *root) {
    static const char *const climbs[] = {"../", "../../"};
    context *context = scratch->context;
    level *level = saved_level_open(context, path, root);
    const mw_error in_place = context->error;
    for (size_t i = 0; !level && context->error.status == MW_ERROR_IO && i < COUNT_OF(climbs); i++) {
        context_clear(context);
        const char *folder = path_folder(scratch, path);
        const char *place = folder ? text_format(scratch, "%s%s%s", folder, climbs[i], path_name(path)) : NULL;
        level = place ? saved_level_open(context, place, root) : NULL;
        if (context->error.status == MW_ERROR_IO || context->error.status == MW_ERROR_INPUT)
            context->error = in_place;
    }
    return level;
}

/* `context` stands in for that of the task which opened it, which may be over. */
static void close_level(context *context, opened *opened) {
    opened->arena.context = context;
    if (opened->level) opened->level->arena.context = context;
    level_free(opened->level);
    arena_free(&opened->arena);
}

/* It takes the place of `latest`. */
static bool open_level(context *context, const char *path, opened *latest) {
    if (model_is_known_format(path) || text_ends_loosely(path, ".png"))
        return fail(context, MW_ERROR_INPUT, "%s: is not a saved level; give the level's .json", path);
    opened next = {.arena = arena_make(context)};
    bytes text;
    const char *folder = next.folder = path_folder(&next.arena, path);
    if (folder && input_read(&next.arena, path, &text)) next.root = document_parse(&next.arena, path, text);
    if (folder && next.root && latest->level && strcmp(folder, latest->folder) == 0 &&
        saved_levels_share_recipe(next.root, latest->root))
        next.level = saved_level_open_with(context, path, next.root, latest->level->recipe);
    else if (next.root)
        next.level = open_sorted(&next.arena, path, next.root);
    close_level(context, latest);
    *latest = next;
    return next.level != NULL;
}

/* The score and an earlier taste are not there yet when a taste is applied. */
static bool keep_metrics(arena *arena, const mw_level *level, reading *reading) {
    TRY(ALLOCATE(arena, reading->metrics, level->metric_count));
    for (const mw_value *metric = level->metrics; metric < level->metrics + level->metric_count; metric++) {
        if (strcmp(metric->name, "taste") == 0 || strcmp(metric->name, "score") == 0) continue;
        if (!(fabs(metric->number) < 1e30)) continue;
        mw_value *kept = &reading->metrics[reading->metric_count++];
        *kept = (mw_value){text_copy(arena, metric->name), metric->number, NULL};
        TRY(kept->name);
    }
    return true;
}

static bool read_example(context *task, void *user, size_t index, uint32_t worker) {
    loader *loader = user;
    example *example = &loader->examples[index];
    reading *reading = &loader->readings[index];
    task->call.parts = TOP_VIEW_PARTS;
    TRY(open_level(task, example->path, &loader->latest[worker]));
    const level *level = loader->latest[worker].level;
    example->seed = level->model.seed, example->hash = level->model.hash;
    reading->generator = level->recipe->generator->name;
    arena *kept = &loader->arenas[worker];
    context *owner = kept->context;
    kept->context = task;
    bool is_read = level_features(level, reading->features) && keep_metrics(kept, &level->model, reading);
    kept->context = owner;
    return is_read;
}

static const mw_value *metric_in(const reading *reading, const char *name) {
    return mw_value_find(reading->metrics, reading->metric_count, name);
}

/* Those that every level has, by name so that the levels' order does not matter. */
static bool choose_metrics(arena *arena, const reading *readings, example_table *table) {
    for (size_t k = 0; k < readings->metric_count; k++) {
        size_t having = 0;
        while (having < table->count && metric_in(&readings[having], readings->metrics[k].name)) having++;
        if (having < table->count) continue;
        const char *name = text_copy(arena, readings->metrics[k].name);
        TRY(name && LIST_PUSH(arena, table->metric_names, name));
        const char **names = table->metric_names.items;
        for (size_t at = table->metric_names.count - 1; at > 0 && strcmp(names[at - 1], name) > 0; at--)
            names[at] = names[at - 1], names[at - 1] = name;
    }
    return true;
}

static bool tabulate(arena *arena, const reading *readings, bool use_metrics, example_table *table) {
    if (use_metrics) TRY(choose_metrics(arena, readings, table));
    table->generator = readings->generator;
    table->width = TASTE_FEATURES + table->metric_names.count;
    for (size_t i = 0; i < table->count; i++) {
        example *example = &table->examples[i];
        if (readings[i].generator != table->generator)
            return fail(arena->context, MW_ERROR_INPUT,
                        "%s is a %s level, but %s is a %s level; learn a taste for each generator", example->path,
                        readings[i].generator, table->examples->path, table->generator);
        TRY(ALLOCATE(arena, example->values, table->width));
        memcpy(example->values, readings[i].features, sizeof readings[i].features);
        for (size_t k = 0; k < table->metric_names.count; k++)
            example->values[TASTE_FEATURES + k] = metric_in(&readings[i], table->metric_names.items[k])->number;
        for (size_t k = 0; k < table->width; k++) example->look = hash_number(example->look, example->values[k]);
    }
    return true;
}

static bool list_examples(arena *arena, const mw_examples *given, example_table *table) {
    context *context = arena->context;
    if (given->good_count == 0 || given->bad_count == 0)
        return fail(
            context, MW_ERROR_INPUT,
            "there are no %s levels, and a taste is learnt from both kinds; give at least %d good and %d bad",
            given->good_count == 0 ? "good" : "bad", FOLDS, FOLDS);
    table->count = given->good_count + given->bad_count;
    TRY(ALLOCATE(arena, table->examples, table->count));
    for (size_t i = 0; i < table->count; i++) {
        example *example = &table->examples[i];
        example->is_good = i < given->good_count;
        example->path = example->is_good ? given->good[i] : given->bad[i - given->good_count];
        if (!example->path) return fail(context, MW_ERROR_USAGE, "a path of the mw_examples is NULL");
    }
    return true;
}

bool examples_load(arena *arena, const mw_examples *given, example_table *table) {
    context *context = arena->context;
    *table = (example_table){0};
    TRY(list_examples(arena, given, table));
    uint32_t workers = tasks_worker_count(context, table->count);
    loader loader = {.examples = table->examples};
    TRY(ALLOCATE(arena, loader.readings, table->count) && ALLOCATE(arena, loader.arenas, workers) &&
        ALLOCATE(arena, loader.latest, workers));
    for (uint32_t i = 0; i < workers; i++) loader.arenas[i] = arena_make(context);
    bool is_loaded = tasks_run(context, "reading levels", table->count, read_example, &loader) &&
                     tabulate(arena, loader.readings, given->use_metrics != 0, table);
    for (uint32_t i = 0; i < workers; i++) arena_free(&loader.arenas[i]), close_level(context, &loader.latest[i]);
    return is_loaded && examples_deal(context, table);
}
