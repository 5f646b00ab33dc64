#include "generators/city/city.h"

#include "generators/city/roads/roads.h"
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
    }
    return roads_prepare(recipe, city);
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
    terrain->model.parts = MW_PART_HEIGHTS | MW_PART_COLORS;
    if (!(stored ? terrain_read_plan(terrain, stored) : terrain_plan_level(terrain)) || !level_build(terrain))
        return NULL;
    return plan;
}

static bool plan(level *level) {
    city_plan *plan = city_plan_make(level, NULL);
    TRY(plan);
    return roads_plan(level, plan);
}

static bool hash_level(level *level, arena *scratch) {
    const city_plan *plan = level->plan;
    uint64_t hash = hash_integer(level->model.hash, level->model.seed);
    TRY(options_hash(scratch, &city_option_table, level->recipe->options, &hash));
    if (plan->terrain) hash = hash_integer(hash, plan->terrain->model.hash);
    level->model.hash = graph_hash(hash, &plan->graph);
    return true;
}

static bool build(level *level) {
    arena scratch = arena_make(level->arena.context);
    bool is_built = hash_level(level, &scratch) && roads_build(level, &scratch);
    arena_free(&scratch);
    return is_built;
}

static bool check(const level *level, report *report) {
    return roads_check(level, report);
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
    .edit = city_edit,
    .release = release,
};
