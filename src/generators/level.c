#include "generators/generator.h"

#include "analysis/navmesh/navmesh.h"
#include "base/hash.h"
#include "base/os.h"
#include "base/text.h"
#include "generators/judging.h"
#include "generators/tasting.h"

uint32_t level_parts_for(const mw_recipe *recipe, uint32_t parts) {
    bool lacks_a_metric = !(parts & ~(MW_PART_ROADS | MW_PART_LANES));
    return lacks_a_metric && recipe->judging && judging_is_needed(recipe) ? parts & ~MW_PART_ROADS : parts;
}

level *level_make(context *context, const mw_recipe *recipe, uint64_t seed) {
    arena arena = arena_make(context);
    level *level = arena_allocate(&arena, 1, sizeof *level);
    if (!level) return NULL;
    atomic_fetch_add(&((mw_recipe *)recipe)->references, 1);
    level->arena = arena;
    level->recipe = recipe;
    level->model.generator = recipe->generator->name;
    level->model.seed = seed;
    level->model.parts = level_parts_for(recipe, context->call.parts);
    return level;
}

void level_free(level *level) {
    if (!level) return;
    const mw_recipe *recipe = level->recipe;
    if (recipe->generator->release) recipe->generator->release(level);
    navmesh_release(level->model.navmesh);
    arena_free(&level->arena);
    recipe_release(recipe);
}

uint64_t level_hash_of_assets(const level *level) {
    const asset_list *assets = &level->recipe->assets;
    uint64_t hash = hash_text(0, level->model.generator);
    for (size_t i = 0; i < assets->files.count; i++)
        if (!asset_is_taste(level->recipe, &assets->files.items[i]))
            hash = hash_integer(hash, assets->files.items[i].hash);
    return hash;
}

bool level_build(level *level) {
    const mw_recipe *recipe = level->recipe;
    mw_level *model = &level->model;
    double start = os_seconds();
    TRY(ALLOCATE(&level->arena, level->metrics, recipe->metric_names.count));
    for (size_t i = 0; i < recipe->metric_names.count; i++) level->metrics[i].name = recipe->metric_names.items[i];
    model->metrics = level->metrics, model->metric_count = recipe->metric_names.count;

    materials_show(&recipe->materials, model);

    model->hash = level_hash_of_assets(level);
    TRY(recipe->generator->build(level));
    model->build_seconds = os_seconds() - start;
    return true;
}

static level *generate_at(context *context, const mw_recipe *recipe, uint64_t seed, int32_t x, int32_t z) {
    level *level = level_make(context, recipe, seed);
    if (!level) return NULL;
    level->chunk[0] = x, level->chunk[1] = z;
    double start = os_seconds();
    bool is_planned = recipe->generator->plan(level);
    level->model.plan_seconds = os_seconds() - start;
    if (is_planned && level_build(level) && level_judge(level)) return level;
    mw_status status = context->error.status;
    if (((status == MW_ERROR_RULES && !is_planned) || status == MW_ERROR_LIMIT) &&
        !text_starts_loosely(context->error.message, recipe->path))
        context_prefix(context, "%s: ", recipe->path);
    level_free(level);
    return NULL;
}

level *level_generate_once(context *context, const mw_recipe *recipe, uint64_t seed) {
    return generate_at(context, recipe, seed, 0, 0);
}

level *level_generate(context *context, const mw_recipe *recipe, uint64_t seed) {
    return (recipe->judging->options->require.count > 0 ? level_generate_required
                                                        : level_generate_once)(context, recipe, seed);
}

level *level_generate_chunk(context *context, const mw_recipe *recipe, uint64_t seed, int32_t x, int32_t z) {
    if (x == 0 && z == 0) return level_generate(context, recipe, seed);
    if (!recipe->generator->has_chunks) {
        context_record(context, MW_ERROR_USAGE, "%s: a %s level has no chunks", recipe->path,
                       recipe->generator->name);
        return NULL;
    }
    /* Chunks meet only if they share a seed, so the conditions are those of the chunk at the origin. */
    if (recipe->judging->options->require.count > 0) {
        level *origin = level_generate(context, recipe, seed);
        if (!origin) return NULL;
        seed = origin->model.seed;
        level_free(origin);
    }
    return generate_at(context, recipe, seed, x, z);
}

bool level_check_promises(const level *level, report *report) {
    const generator *generator = level->recipe->generator;
    bool is_built = level->metrics != NULL;
    if (is_built && (level->model.parts & generator->check_parts) == generator->check_parts)
        return generator->check(level, report);

    struct level *whole = level_make(report->arena.context, level->recipe, level->model.seed);
    TRY(whole);
    whole->model.parts = generator->check_parts;
    whole->plan = level->plan;
    bool is_checked = level_build(whole) && generator->check(whole, report);
    level_free(whole);
    return is_checked;
}

bool level_check(const level *level, report *report) {
    context *context = report->arena.context;
    double shortfall = 0;
    TRY(level_check_promises(level, report));
    if (level->chunk[0] == 0 && level->chunk[1] == 0) TRY(level_shortfall(context, level, &shortfall));
    return shortfall == 0 || report_fault(report, "require", NULL, (vec3){0}, "the level misses %s",
                                          level_misses(context, level).text);
}
