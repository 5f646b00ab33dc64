#include "generators/city/roads/roads.h"

#include "generators/city/roads/draft.h"
#include "generators/city/roads/network.h"
#include "generators/terrain/options.h"

enum { USUAL_SIDE = 12 };

bool roads_prepare(mw_recipe *recipe, city *city) {
    const city_options *options = city->options;
    (void)recipe;
    city->sizes = road_sizes_make(options->lane_width, options->sidewalk_width);
    city->columns = options->size.count ? (uint32_t)options->size.items[0] : USUAL_SIDE;
    city->rows = options->size.count ? (uint32_t)options->size.items[options->size.count - 1] : USUAL_SIDE;
    if (city->terrain) {
        vec3 land = ((const terrain_options *)city->terrain->options)->size;
        city->origin = (vec3){(land.x - (city->columns - 1) * options->block) / 2, 0,
                              (land.z - (city->rows - 1) * options->block) / 2};
    }
    return true;
}

bool roads_plan(level *level, city_plan *plan) {
    drafter drafter = {&level->arena, level->recipe->prepared, city_natural_ground(plan),
                       .seed = level->model.seed};
    TRY(patterns_draft(&drafter));
    plan->graph = drafter.graph;
    plan->graph.edges.count = 0;
    for (size_t i = 0; i < drafter.graph.edges.count; i++)
        if (!drafter.graph.edges.items[i].is_spare)
            plan->graph.edges.items[plan->graph.edges.count++] = drafter.graph.edges.items[i];
    return true;
}

bool roads_build(level *level, arena *scratch) {
    const city_plan *plan = level->plan;
    paver paver = {&level->arena, scratch, level->recipe->prepared, .ground = city_natural_ground(plan)};
    TRY(network_pave(&paver, &plan->graph));
    level->model.roads = paver.network;
    return true;
}

bool roads_check(const level *level, report *report) {
    return report_note(report, "roads", "%zu streets", level->model.roads->street_count);
}
