/* A town on a plain is much alike all over. So a small one from the same options tells at once whether a large one
 * will pass a limit of the call. */
#include "generators/city/city.h"

#include "generators/memory_limit.h"

#include <string.h>

/* Of what the small town foretells, this much is taken for sure. Tiles may differ more than patterns do. */
#define TRUSTED_SHARE 0.8
#define TRUSTED_SHARE_OF_TILES 0.5

#define SAMPLE_WIDTH 1280.0 /* metres */

/* A town that is this far within the limits is spared the trouble. */
#define DENSEST_PIECES 0.025 /* a square metre */
#define HEAVIEST_BLOCK 3e5   /* bytes */

enum { SMALLEST_SAMPLE = 6, LARGEST_SAMPLE = 16 }; /* junctions along a side */

typedef struct weight {
    double pieces, bytes;
} weight;

static double blocks_of(const city *city) {
    return (city->columns - 1.0) * (city->rows - 1.0);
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
    return !whole->terrain && whole->method != ROADS_LSYSTEM && 4 * blocks_of(sample) <= blocks_of(whole);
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
static weight weigh(const mw_level *level, const city *sample) {
    const mw_road_network *roads = level->roads;
    area grid = {0, 0, (sample->columns - 1) * sample->options->block, (sample->rows - 1) * sample->options->block};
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

/* A small town that breaks a rule tells nothing, and weighs nothing. */
static bool try_sample(const level *whole, const city *sample, weight *weight) {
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
    if (small && city_plan_unchecked(small) && level_build(small)) *weight = weigh(&small->model, sample);
    level_free(small);
    return quiet.error.status == MW_OK || quiet.error.status == MW_ERROR_RULES ||
           fail(parent, quiet.error.status, "%s", quiet.error.message);
}

bool city_forecast(const level *level) {
    const city *whole = level->recipe->prepared;
    context *context = level->arena.context;
    double blocks = blocks_of(whole), block = whole->options->block, most = (double)context->call.max_pieces;
    bool may_be_crowded =
        (level->model.parts & (MW_PART_CHUNKS | MW_PART_SCATTER)) && blocks * block * block * DENSEST_PIECES > most;
    bool may_be_heavy = blocks * HEAVIEST_BLOCK > (double)context->call.max_memory;
    city sample;
    weight weight = {0};
    if (!(may_be_crowded || may_be_heavy) || !shrink(whole, &sample)) return true;
    TRY(try_sample(level, &sample, &weight));
    double times = blocks / blocks_of(&sample);
    double trusted = times * (whole->method == ROADS_TILES ? TRUSTED_SHARE_OF_TILES : TRUSTED_SHARE);
    if (weight.pieces * trusted > most)
        return fail(
            context, MW_ERROR_LIMIT,
            "the town would have at least %llu pieces, and the call allows %llu; lower \"size\", \"density\", "
            "\"trees\" or \"furnishing\", write only .xodr, or raise max_pieces",
            (unsigned long long)(weight.pieces * trusted), (unsigned long long)context->call.max_pieces);
    return memory_afford(context, weight.bytes * trusted, "the town", "lower \"size\"");
}
