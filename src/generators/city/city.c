#include "generators/city/city.h"

#include "generators/city/forecast.h"
#include "generators/city/roads/roads.h"
#include "generators/terrain/options.h"
#include "generators/terrain/terrain.h"

/* The level that made a plan owns its terrain. */
static void release(level *owner) {
    level *terrain = owner->memory;
    if (terrain) terrain->arena.context = owner->arena.context;
    level_free(terrain);
}

static bool prepare(mw_recipe *recipe) {
    city *city;
    TRY(ALLOCATE(&recipe->arena, city, 1));
    recipe->prepared = city;
    city->options = recipe->options;
    if (city->options->terrain) {
        city->terrain = recipe_include(recipe, city->options->terrain, &terrain_generator);
        TRY(city->terrain);
        city->has_scatter = ((const terrain_options *)city->terrain->options)->scatter.count > 0;
        if (city->has_scatter) recipe->materials = materials_borrowed(&city->terrain->materials, &recipe->arena);
    }
    return roads_prepare(recipe, city) && town_prepare(recipe, &city->options->town, &city->catalogue);
}

city_plan *city_plan_make(level *owner, const document *stored) {
    const city *city = owner->recipe->prepared;
    city_plan *plan;
    if (!ALLOCATE(&owner->arena, plan, 1)) return NULL;
    owner->plan = plan;
    if (!city->terrain) return plan;
    level *terrain = owner->memory = plan->terrain =
        level_make(owner->arena.context, city->terrain, owner->model.seed);
    if (!terrain) return NULL;
    terrain->model.parts = MW_PART_HEIGHTS | MW_PART_COLORS | (owner->arena.context->call.parts & MW_PART_LAYERS);
    if (!(stored ? terrain_read_plan(terrain, stored) : terrain_plan_level(terrain)) || !level_build(terrain))
        return NULL;
    return plan;
}

static bool plan(level *level) {
    TRY(forecast_from_options(level));
    city_plan *plan = city_plan_make(level, NULL);
    return plan && roads_plan(level, plan);
}

static bool hash_level(level *level, arena *scratch) {
    const city_plan *plan = level->plan;
    uint64_t hash = hash_integer(level->model.hash, level->model.seed);
    TRY(options_hash(scratch, &city_option_table, level->recipe->options, &hash));
    if (plan->terrain) hash = hash_integer(hash, plan->terrain->model.hash);
    level->model.hash = graph_hash(hash, &plan->graph);
    return true;
}

/* The lots may be laid only now, so the level takes a plan of its own to hold them. */
static bool build_town(level *level) {
    town_site site = city_site(level, level->model.roads);
    city_plan *plan = arena_copy(&level->arena, level->plan, 1, sizeof *plan);
    TRY(plan);
    level->plan = plan;
    return town_build(level, &site, &plan->town);
}

static bool build(level *level) {
    arena scratch = arena_make(level->arena.context);
    bool is_built = hash_level(level, &scratch) && roads_build(level, &scratch);
    arena_free(&scratch);
    return is_built && build_town(level);
}

static bool check(const level *level, report *report) {
    return roads_check(level, report) && town_check(&level->model, report);
}

const generator city_generator = {
    .name = "city",
    .help = "A town whose every lane can be reached from every other, for games and driving simulators.",
    .options = &city_option_table,
    .options_size = sizeof(city_options),
    .prepare = prepare,
    .plan = plan,
    .read_plan = city_read_plan,
    .write_plan = city_write_plan,
    .build = build,
    .check = check,
    .check_parts = TOWN_CHECK_PARTS,
    .edit = city_edit,
    .release = release,
};
