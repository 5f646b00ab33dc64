#include "generators/city/roads/roads.h"

#include "analysis/roads/check.h"
#include "base/text.h"
#include "generators/city/forecast.h"
#include "generators/city/roads/draft.h"
#include "generators/city/roads/network.h"
#include "generators/terrain/options.h"

enum { USUAL_SIDE = 12, TRIES_TO_REROLL = 24 };

#define SHORE 30.0 /* between the edge of a terrain and a grid that covers it */

static bool choose_method(context *context, city *city) {
    static const char *const names[] = {"patterns", "tiles", "lsystem"};
    const city_options *options = city->options;
    bool has_tiles = options->tiles.count > 0, has_rules = options->lsystem.source != NULL;
    if (has_tiles && has_rules && !IS_GIVEN(options, "roads"))
        return fail_at(context, options->source, "has both \"tiles\" and \"lsystem\"; choose one with \"roads\"");
    city->method = has_tiles ? ROADS_TILES : has_rules ? ROADS_LSYSTEM : ROADS_PATTERNS;
    if (IS_GIVEN(options, "roads")) city->method = (road_method)options->method;
    if (options->avenues > 0 && city->method != ROADS_PATTERNS)
        warn(context, "%s: \"avenues\" is for patterns; with %s, draw them with \"=\"", options->source->file,
             names[city->method]);
    return true;
}

static uint32_t side_of(const city *city, int axis, double land) {
    const city_options *options = city->options;
    if (options->size.count > 0) return (uint32_t)options->size.items[axis ? options->size.count - 1 : 0];
    return city->terrain ? (uint32_t)clamp((land - 2 * SHORE) / options->block + 1, 2, MOST_SIDE) : USUAL_SIDE;
}

bool roads_prepare(mw_recipe *recipe, city *city) {
    const city_options *options = city->options;
    context *context = recipe->arena.context;
    vec3 land = city->terrain ? ((const terrain_options *)city->terrain->options)->size : (vec3){0};
    city->sizes = road_sizes_make(options->lane_width, options->sidewalk_width);
    double shortest =
        ceil(2 * greater(city->sizes.turning_reach, city->sizes.lane + city->sizes.kerb_radius) + SHORTEST_STREET);
    if (options->block < shortest)
        return fail_at(context, option_place(options->source, "block"),
                       "lanes and sidewalks this wide need a \"block\" of at least %s m",
                       number_rounded(shortest).text);
    city->columns = side_of(city, 0, land.x), city->rows = side_of(city, 1, land.z);
    city->district[0] = city->district[1] = (uint32_t)options->pattern;
    TRY(choose_method(context, city));
    if (city->method == ROADS_TILES) TRY(tiles_prepare(&recipe->arena, city));
    if (city->method == ROADS_LSYSTEM) TRY(lsystem_prepare(&recipe->arena, city));
    if (city->terrain)
        city->origin = (vec3){(land.x - (city->columns - 1) * options->block) / 2, 0,
                              (land.z - (city->rows - 1) * options->block) / 2};
    return road_metrics_name(recipe);
}

/* Leaves the plan's graph as it is if the district cannot be drawn from this seed. */
static bool draw(level *level, city_plan *plan, const district *district, uint64_t seed) {
    arena scratch = arena_make(level->arena.context);
    drafter drafter = {&scratch, level->recipe->prepared, city_natural_ground(plan),
                       seed,     level->model.seed,       .district = district};
    road_graph graph;
    bool has_run = draft_sketch(&drafter) && (district || forecast_from_sketch(level, &drafter)) &&
                   draft_settle(&drafter, &graph) &&
                   (drafter.is_spoilt || graph_copy(&level->arena, &graph, &plan->graph));
    arena_free(&scratch);
    return has_run;
}

bool roads_plan(level *level, city_plan *plan) {
    return draw(level, plan, NULL, level->model.seed) &&
           (plan->graph.edges.count > 0 || fail(level->arena.context, MW_ERROR_RULES,
                                                "no layout was found in which every turn can be driven; lower "
                                                "\"jitter\" or \"warp\", or raise \"block\""));
}

/* The same for the same streets in any order. */
static uint64_t hash_of_streets(const road_graph *graph) {
    uint64_t sum = 0;
    for (size_t i = 0; i < graph->edges.count; i++) {
        vec3 middle = vec3_add(node_place(graph, graph->edges.items[i].nodes[0]),
                               node_place(graph, graph->edges.items[i].nodes[1]));
        sum += hash_number(hash_number(0, middle.x), middle.z);
    }
    return sum;
}

bool roads_reroll(level *level, city_plan *plan, const road_graph *earlier, area area, uint64_t seed) {
    district district = {earlier, area, plan->pinned_areas.items, plan->pinned_areas.count};
    bool holds_a_node = false;
    TRY(graph_copy(&level->arena, earlier, &plan->graph));
    for (size_t i = 0; i < earlier->nodes.count; i++)
        holds_a_node |= area_holds(area, earlier->nodes.items[i].position.x, earlier->nodes.items[i].position.z);
    for (uint64_t attempt = 0; holds_a_node && attempt < TRIES_TO_REROLL; attempt++) {
        TRY(draw(level, plan, &district, hash_integer(seed, attempt)));
        if (hash_of_streets(&plan->graph) != hash_of_streets(earlier)) break;
    }
    return true;
}

bool roads_place_signals(level *level, city_plan *plan) {
    arena scratch = arena_make(level->arena.context);
    drafter drafter = {&scratch, level->recipe->prepared, .seed = level->model.seed, .graph = plan->graph};
    for (road_node *node = plan->graph.nodes.items; node < plan->graph.nodes.items + plan->graph.nodes.count;
         node++) {
        node->marks &= SAVED_MARKS;
        for (size_t i = 0; i < plan->pinned_areas.count; i++)
            if (area_holds(plan->pinned_areas.items[i], node->position.x, node->position.z))
                node->marks |= NODE_KEPT;
        if (!(node->marks & NODE_KEPT)) node->marks &= ~(uint32_t)NODE_SIGNALS;
    }
    bool is_done = layout_survey(&scratch, &drafter.graph, &drafter.city->sizes, &drafter.layout) &&
                   traffic_add_signals(&drafter);
    arena_free(&scratch);
    return is_done;
}

bool roads_build(level *level, arena *scratch) {
    const city_plan *plan = level->plan;
    paver paver = {&level->arena, scratch, level->recipe->prepared, .ground = city_natural_ground(plan)};
    TRY(network_pave(&paver, &plan->graph) && signals_add(&paver));
    if (level->model.parts & MW_PART_LANES) TRY(lane_lines_add(&paver));
    road_metrics_measure(&paver, level->metrics);
    level->model.roads = paver.network;
    return true;
}

bool roads_check(const level *level, report *report) {
    const city_options *options = level->recipe->options;
    return road_network_check(level->model.roads, options->grade / 100, report);
}
