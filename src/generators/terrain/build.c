#include "generators/terrain/build.h"

#include "generators/memory_limit.h"
#include "generators/terrain/chunk.h"
#include "generators/terrain/constraints/constraints.h"
#include "generators/terrain/lattice.h"
#include "generators/terrain/paint.h"
#include "generators/terrain/scatter/scatter.h"

#include <string.h>

/* Meshes and scattered things stand on the heights. */
#define PARTS_WITH_HEIGHTS (MW_PART_HEIGHTS | MW_PART_CHUNKS | MW_PART_SCATTER)

void *shared_make(context *context, size_t size) {
    arena arena = arena_make(context);
    shared *block = arena_allocate(&arena, 1, size);
    if (block) *block = (shared){arena, 1};
    return block;
}

void shared_release(void *block, context *context) {
    shared *own = block;
    if (!own || --own->users > 0) return;
    own->arena.context = context;
    arena_free(&own->arena);
}

void terrain_release(level *level) {
    const terrain_memory *memory = level->memory;
    if (memory) chunks_release(memory, level->arena.context);
    if (memory) shared_release(memory->ground, level->arena.context);
    if (memory) scatter_release(memory, level->arena.context);
}

double field_height(const mw_height_field *field, double x, double z) {
    double u = clamp((x - field->origin[0]) / field->size[0], 0, 1) * (field->columns - 1);
    double v = clamp((z - field->origin[2]) / field->size[2], 0, 1) * (field->rows - 1);
    size_t column = (size_t)lesser(u, field->columns - 2), row = (size_t)lesser(v, field->rows - 2);
    const float *near = field->heights + row * field->columns + column, *far = near + field->columns;
    double corner = near[0], opposite = far[1];
    u -= (double)column, v -= (double)row;
    return u >= v ? corner + u * (near[1] - corner) + v * (opposite - near[1])
                  : corner + v * (far[0] - corner) + u * (opposite - far[0]);
}

/* Options are hashed as a saved level writes them, so that opening it gives the same hash. */
static bool hash_level(level *level, arena *scratch) {
    land land = land_of(level);
    uint64_t hash = hash_integer(level->model.hash, land.seed);
    TRY(options_hash(scratch, &terrain_option_table, land.options, &hash));
    hash = hash_bytes(hash_bytes(hash, land.plan->chunk, sizeof land.plan->chunk), land.plan->points,
                      lattice_size(land.terrain) * sizeof(vec3));
    for (size_t i = 0; i < land.plan->patches.count; i++)
        hash = hash_bytes(hash, &land.plan->patches.items[i], sizeof(patch));
    level->model.hash = scatter_hash_plan(constraints_hash(hash, &land.plan->shapes), &land.plan->things);
    return true;
}

/* Whether the earlier level's arrays are those that this one needs, but for what the plan changes. */
static bool can_keep_ground(const level *level) {
    static const char *const later[] = {"scatter", "mesh", "points", "lattice", "constraints", NULL};
    const struct level *earlier = level->earlier;
    return earlier && earlier->memory && earlier->model.parts == level->model.parts &&
           (earlier->recipe == level->recipe || (!edit_changes_others(level, earlier, later) &&
                                                 level_hash_of_assets(earlier) == level_hash_of_assets(level)));
}

static area changed_ground(const land *now, const land *before) {
    return area_join(
        constraints_changed(now->terrain, &now->plan->shapes, &before->plan->shapes),
        lattice_influence_of_changes(now, before->plan->points, now->terrain->reach + 0.5 - MOST_DISPERSION));
}

/* How many values of each array a sample has: none where no part needs it. */
typedef struct ground_widths {
    size_t heights, normals, weights, colours;
} ground_widths;

static ground_widths widths_of(const builder *builder) {
    const palette *palette = builder->land.terrain->palette;
    uint32_t parts = builder->level->model.parts;
    bool is_meshed = (parts & MW_PART_CHUNKS) && (parts & MW_PART_MESHES);
    /* Chunks' textures are baked from the weights and the colours, whatever later edits say of the mesh. */
    return (ground_widths){
        .heights = parts & PARTS_WITH_HEIGHTS ? 1 : 0,
        .normals = (parts & MW_PART_NORMALS) || is_meshed ? 3 : 0,
        .weights = (parts & MW_PART_LAYERS) || (is_meshed && palette->has_textures) ? palette->layer_count : 0,
        .colours = (parts & MW_PART_COLORS) || is_meshed ? 3 : 0};
}

static bool afford_ground(builder *builder) {
    const terrain *terrain = builder->land.terrain;
    context *context = builder->scratch->context;
    ground_widths widths = widths_of(builder);
    size_t a_sample = (widths.heights + widths.normals) * sizeof(float) + widths.weights + widths.colours;
    double meshes;
    if (chunks_afford(builder, &meshes) &&
        memory_afford(context, (double)a_sample * terrain->columns * terrain->rows + meshes, "the ground",
                      meshes > 0 ? "lower \"resolution\", \"mesh.resolution\" or \"mesh.texture\""
                                 : "lower \"resolution\""))
        return true;
    context_prefix(context, "%s: ", builder->level->recipe->path);
    return false;
}

static bool make_ground(builder *builder) {
    const terrain *terrain = builder->land.terrain;
    ground_widths widths = widths_of(builder);
    size_t count = (size_t)terrain->columns * terrain->rows;
    ground *ground = builder->memory->ground = shared_make(builder->scratch->context, sizeof *ground);
    TRY(ground);
    arena *arena = &ground->shared.arena;
    if (widths.weights > 0) TRY(ALLOCATE_RAW(arena, ground->weights, widths.weights * count));
    if (widths.colours > 0) TRY(ALLOCATE_RAW(arena, ground->colours, widths.colours * count));
    if (widths.heights > 0) TRY(ALLOCATE_RAW(arena, ground->heights, widths.heights * count));
    if (widths.normals > 0) TRY(ALLOCATE_RAW(arena, ground->normals, widths.normals * count));
    return ALLOCATE(arena, ground->summaries, tiles_count(terrain));
}

static void describe_field(const builder *builder) {
    const land *land = &builder->land;
    const terrain *terrain = land->terrain;
    const ground *ground = builder->memory->ground;
    area whole = land_area(land);
    vec3 size = land->options->size;
    *builder->field = (mw_height_field){.columns = terrain->columns,
                                        .rows = terrain->rows,
                                        .origin = {whole.x0, 0, whole.z0},
                                        .size = {size.x, size.y, size.z},
                                        .sea_level = terrain->sea_level,
                                        .heights = ground->heights,
                                        .normals = ground->normals,
                                        .weights = ground->weights,
                                        .layers = terrain->palette->layers,
                                        .layer_count = terrain->palette->layer_count,
                                        .colors = ground->colours,
                                        .stage = stage_names[land->options->until],
                                        .lattice = &land->plan->points->x,
                                        .lattice_columns = (uint32_t)lattice_columns(terrain),
                                        .lattice_rows = (uint32_t)terrain->knots[2].count + 1};
    tiles_cover(land, builder->changed, builder->field->changed);
    builder->level->model.height_field = builder->field;
}

/* The part of the earlier level's arrays that is about to be overwritten, in case the build fails. */
typedef struct undo {
    char *rows[4];
    tile_summary *summaries;
} undo;

/* Copies to the undo, making it first, or back from it. */
static bool exchange(const builder *builder, undo *undo, bool is_saving) {
    const mw_height_field *field = builder->field;
    const uint32_t *changed = field->changed;
    ground *ground = builder->memory->ground;
    char *arrays[4] = {(char *)ground->heights, (char *)ground->normals, (char *)ground->weights,
                       (char *)ground->colours};
    size_t sizes[4] = {sizeof(float), 3 * sizeof(float), field->layer_count, 3},
           tiles = tiles_count(builder->land.terrain);
    for (int a = 0; a < 4; a++) {
        size_t width = changed[2] * sizes[a];
        if (arrays[a] && is_saving) TRY(ALLOCATE_RAW(builder->scratch, undo->rows[a], width * changed[3]));
        for (size_t j = 0; arrays[a] && j < changed[3]; j++) {
            char *live = arrays[a] + ((changed[1] + j) * field->columns + changed[0]) * sizes[a],
                 *saved = undo->rows[a] + j * width;
            memcpy(is_saving ? saved : live, is_saving ? live : saved, width);
        }
    }
    if (!is_saving) memcpy(ground->summaries, undo->summaries, tiles * sizeof(tile_summary));
    return !is_saving ||
           (undo->summaries = arena_copy(builder->scratch, ground->summaries, tiles, sizeof(tile_summary))) != NULL;
}

static void show_lists(const builder *builder) {
    mw_level *model = &builder->level->model;
    model->pieces = builder->pieces.items, model->piece_count = builder->pieces.count;
    model->meshes = builder->meshes.items, model->mesh_count = builder->meshes.count;
    materials_show(&builder->materials, model);
}

/* The stages, in order. */
static bool build_stages(builder *builder) {
    builder->materials = materials_borrowed(&builder->level->recipe->materials, &builder->level->arena);
    TRY(tiles_build(builder));
    TRY(chunks_build(builder));
    terrain_measure(builder->level, builder->memory->ground);
    TRY(constraints_add_routes(builder->level) && scatter_build(builder));
    show_lists(builder);
    return true;
}

static bool build(builder *builder) {
    level *level = builder->level;
    TRY(ALLOCATE(&level->arena, builder->memory, 1) && ALLOCATE(&level->arena, builder->field, 1) &&
        hash_level(level, builder->scratch));
    level->memory = builder->memory;
    TRY(afford_ground(builder));
    if (!can_keep_ground(level)) {
        builder->changed = land_area(&builder->land);
        TRY(scatter_afford(builder) && make_ground(builder));
        describe_field(builder);
        return build_stages(builder);
    }
    land before = land_of(level->earlier);
    undo undo = {0};
    builder->earlier = level->earlier;
    builder->changed = changed_ground(&builder->land, &before);
    double reach = builder->land.terrain->palette->reach; /* of the paint round a road that moved */
    builder->changed = area_grown(builder->changed, reach, reach);
    builder->memory->ground = ((const terrain_memory *)level->earlier->memory)->ground;
    builder->memory->ground->shared.users++;
    describe_field(builder);
    TRY(exchange(builder, &undo, true));
    if (build_stages(builder)) return true;
    exchange(builder, &undo, false);
    return false;
}

bool terrain_build(level *level) {
    context *context = level->arena.context;
    arena scratch = arena_make(context);
    builder builder = {.level = level, .scratch = &scratch, .land = land_of(level)};
    size_t workers = ALLOCATE(&scratch, builder.workspaces, context->call.threads) ? context->call.threads : 0;
    for (size_t i = 0; i < workers; i++) builder.workspaces[i].arena = arena_make(context);
    bool is_built = workers > 0 && build(&builder);
    for (size_t i = 0; i < workers; i++) {
        builder.workspaces[i].arena.context = context;
        arena_free(&builder.workspaces[i].arena);
    }
    arena_free(&scratch);
    return is_built;
}
