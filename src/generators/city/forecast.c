/* A town is much alike all over. So a few blocks tell at once whether the whole will pass a limit of the call. */
#include "generators/city/forecast.h"

#include "generators/memory_limit.h"

#include <string.h>

/* Of what a sample foretells, this much is taken for sure. */
#define TRUSTED_SHARE 0.8
#define TRUSTED_SHARE_OF_UNEVEN 0.5 /* tiles, and land with slopes */

#define SAMPLE_WIDTH 1280.0 /* metres */

/* A town that is this far within the limits is spared the trouble. */
#define DENSEST_PIECES 0.025 /* a square metre */
#define HEAVIEST_BLOCK 3e5   /* bytes */

enum { SMALLEST_SAMPLE = 6, LARGEST_SAMPLE = 16 }; /* junctions along a side */
enum { WINDOWS = 3, WINDOW_BLOCKS = 7 };

typedef struct weight {
    double pieces, bytes;
} weight;

static double blocks_of(const city *city) {
    return (city->columns - 1.0) * (city->rows - 1.0);
}

static bool is_grid_on_a_plain(const city *city) {
    return !city->terrain && city->method != ROADS_LSYSTEM;
}

/* False if no small town can stand for this one. Tiles are laid whole. */
static bool shrink(const city *whole, city *sample) {
    uint32_t side = (uint32_t)clamp(SAMPLE_WIDTH / whole->options->block, SMALLEST_SAMPLE, LARGEST_SAMPLE);
    *sample = *whole;
    for (int axis = 0; axis < 2; axis++) {
        uint32_t *own = axis ? &sample->rows : &sample->columns;
        uint32_t unit = whole->method == ROADS_TILES ? whole->district[axis] : 1;
        if (2 * unit > side) return false;
        if (*own > side) *own = side / unit * unit;
    }
    return 4 * blocks_of(sample) <= blocks_of(whole);
}

static double mesh_bytes(const mw_mesh *mesh) {
    size_t bytes = 0;
    for (const mw_primitive *at = mesh->primitives; at < mesh->primitives + mesh->primitive_count; at++)
        bytes += sizeof *at + at->vertex_count * (at->normals ? 6 : 3) * sizeof(float) +
                 at->index_count * sizeof(uint32_t);
    return (double)bytes;
}

/* What stands round the town is left out, as it does not grow with the blocks. So are meshes that are shared,
 * and parks, of which a few blocks may have far more than their share. */
static weight weigh(const mw_level *level, area grid) {
    const mw_road_network *roads = level->roads;
    weight weight = {0, (double)(roads->road_count * sizeof(mw_road) + roads->lane_count * sizeof(mw_lane))};
    for (size_t i = 0; i < roads->road_count; i++)
        weight.bytes += (double)(roads->roads[i].curve_count * sizeof(mw_curve));
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
        if (!area_holds(grid, piece->transform.position[0], piece->transform.position[2])) continue;
        if (strncmp(piece->id, "park", 4) == 0) continue;
        weight.pieces++, weight.bytes += sizeof *piece;
        if (piece->mesh >= 0 && strcmp(piece->kind, "road") == 0)
            weight.bytes += mesh_bytes(&level->meshes[piece->mesh]);
    }
    return weight;
}

/* From `sketch` if there is one. */
static bool plan_sample(level *small, const road_graph *sketch) {
    drafter drafter = {&small->arena, small->recipe->prepared, .seed = small->model.seed,
                       .level_seed = small->model.seed};
    city_plan *plan = city_plan_make(small, NULL);
    TRY(plan && (sketch ? graph_copy(&small->arena, sketch, &drafter.graph) : draft_sketch(&drafter)));
    return draft_settle(&drafter, &plan->graph) && !drafter.is_spoilt;
}

/* A small town that breaks a rule tells nothing, and weighs nothing. */
static bool try_sample(const level *whole, const city *sample, const road_graph *sketch, area grid,
                       weight *weight) {
    const mw_recipe *given = whole->recipe;
    mw_recipe recipe = {.references = 1,
                        .path = given->path,
                        .generator = given->generator,
                        .options = given->options,
                        .materials = given->materials,
                        .prepared = sample};
    recipe.metric_names.items = given->metric_names.items, recipe.metric_names.count = given->metric_names.count;
    context *parent = whole->arena.context, quiet;
    context_init_task(&quiet, parent);
    quiet.call.parts = whole->model.parts, quiet.call.max_pieces = UINT64_MAX;
    level *small = level_make(&quiet, &recipe, whole->model.seed);
    *weight = (struct weight){0};
    if (small && plan_sample(small, sketch) && level_build(small)) *weight = weigh(&small->model, grid);
    level_free(small);
    return quiet.error.status == MW_OK || quiet.error.status == MW_ERROR_RULES ||
           fail(parent, quiet.error.status, "%s", quiet.error.message);
}

static bool may_pass_a_limit(const level *level, double blocks) {
    const mw_call *call = &level->arena.context->call;
    double block = ((const city *)level->recipe->prepared)->options->block;
    bool has_pieces = level->model.parts & (MW_PART_CHUNKS | MW_PART_SCATTER);
    return (has_pieces && blocks * block * block * DENSEST_PIECES > (double)call->max_pieces) ||
           blocks * HEAVIEST_BLOCK > (double)call->max_memory;
}

static bool afford(const level *level, weight weight, double times) {
    context *context = level->arena.context;
    if (weight.pieces * times > (double)context->call.max_pieces)
        return fail(
            context, MW_ERROR_LIMIT,
            "the town would have at least %llu pieces, and the call allows %llu; lower \"size\", \"density\", "
            "\"trees\" or \"furnishing\", write only .xodr, or raise max_pieces",
            (unsigned long long)(weight.pieces * times), (unsigned long long)context->call.max_pieces);
    return memory_afford(context, weight.bytes * times, "the town", "lower \"size\"");
}

bool forecast_from_options(const level *level) {
    const city *whole = level->recipe->prepared;
    city sample;
    weight weight;
    if (!is_grid_on_a_plain(whole) || !may_pass_a_limit(level, blocks_of(whole)) || !shrink(whole, &sample))
        return true;
    area grid = {0, 0, (sample.columns - 1) * sample.options->block, (sample.rows - 1) * sample.options->block};
    double trusted = whole->method == ROADS_TILES ? TRUSTED_SHARE_OF_UNEVEN : TRUSTED_SHARE;
    return try_sample(level, &sample, NULL, grid, &weight) &&
           afford(level, weight, trusted * blocks_of(whole) / blocks_of(&sample));
}

typedef LIST(uint32_t) edge_list;

/* Those that the land allows and that hang together with the most others, as only such a part is built. */
static bool find_sure_edges(arena *scratch, const drafter *sketch, edge_list *sure) {
    const road_graph *graph = &sketch->graph;
    uint32_t *parts = sets_singly(scratch, graph->nodes.count), *sizes, largest = 0;
    TRY(parts && ALLOCATE(scratch, sizes, graph->nodes.count) && LIST_RESERVE(scratch, *sure, graph->edges.count));
    for (uint32_t i = 0; i < graph->edges.count; i++) {
        if (graph->edges.items[i].is_spare || (sketch->ground && !land_is_easy(sketch, i))) continue;
        sets_join(parts, graph->edges.items[i].nodes[0], graph->edges.items[i].nodes[1]);
        sure->items[sure->count++] = i;
    }
    for (size_t i = 0; i < sure->count; i++) {
        uint32_t part = sets_find(parts, node_of(graph, 2 * sure->items[i]));
        if (++sizes[part] > sizes[largest]) largest = part;
    }
    size_t kept = 0;
    for (size_t i = 0; i < sure->count; i++)
        if (sets_find(parts, node_of(graph, 2 * sure->items[i])) == largest) sure->items[kept++] = sure->items[i];
    sure->count = kept;
    return true;
}

/* The edges that lie wholly in the window. `counted` is how many of them are not spare. */
static bool crop(arena *scratch, const road_graph *graph, area window, road_graph *part, size_t *counted) {
    uint32_t *renumbered;
    TRY(ALLOCATE_RAW(scratch, renumbered, graph->nodes.count));
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const road_node *node = &graph->nodes.items[i];
        renumbered[i] =
            area_holds(window, node->position.x, node->position.z) ? (uint32_t)part->nodes.count : NO_INDEX;
        if (renumbered[i] != NO_INDEX) TRY(LIST_PUSH(scratch, part->nodes, *node));
    }
    for (size_t i = 0; i < graph->edges.count; i++) {
        road_edge edge = graph->edges.items[i];
        edge.nodes[0] = renumbered[edge.nodes[0]], edge.nodes[1] = renumbered[edge.nodes[1]];
        if (edge.nodes[0] == NO_INDEX || edge.nodes[1] == NO_INDEX) continue;
        TRY(LIST_PUSH(scratch, part->edges, edge));
        *counted += !edge.is_spare;
    }
    return true;
}

/* Windows of the sketch are built on a plain, and the lightest stands for every street that is sure. */
static bool forecast_from_windows(const level *level, arena *scratch, const drafter *sketch) {
    city plain = *sketch->city;
    plain.terrain = NULL, plain.has_scatter = false;
    edge_list sure = {0};
    weight lightest = {INFINITY, INFINITY};
    TRY(find_sure_edges(scratch, sketch, &sure));
    if (sure.count < (size_t)8 * WINDOWS * WINDOW_BLOCKS * WINDOW_BLOCKS) return true;
    for (size_t i = 0; i < WINDOWS; i++) {
        /* Not at even shares, which in a grid would all lie in one column. */
        size_t chosen = (size_t)((double)sure.count * ((double)i + 0.618) / (WINDOWS + 0.37));
        vec3 middle = node_place(&sketch->graph, node_of(&sketch->graph, 2 * sure.items[chosen]));
        double reach = WINDOW_BLOCKS * plain.options->block / 2;
        area window = area_grown((area){middle.x, middle.z, middle.x, middle.z}, reach, reach);
        road_graph part = {0};
        size_t edges = 0;
        weight weight;
        TRY(crop(scratch, &sketch->graph, window, &part, &edges));
        if (edges == 0) return true;
        box3 built = graph_bounds(&part);
        TRY(try_sample(level, &plain, &part, (area){built.low.x, built.low.z, built.high.x, built.high.z},
                       &weight));
        lightest.pieces = lesser(lightest.pieces, weight.pieces / (double)edges);
        lightest.bytes = lesser(lightest.bytes, weight.bytes / (double)edges);
    }
    return afford(level, lightest, (sketch->ground ? TRUSTED_SHARE_OF_UNEVEN : TRUSTED_SHARE) * (double)sure.count);
}

bool forecast_from_sketch(const level *level, const drafter *sketch) {
    if (is_grid_on_a_plain(sketch->city) || !may_pass_a_limit(level, (double)sketch->graph.nodes.count))
        return true;
    arena scratch = arena_make(level->arena.context);
    bool is_afforded = forecast_from_windows(level, &scratch, sketch);
    arena_free(&scratch);
    return is_afforded;
}
