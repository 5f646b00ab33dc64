#include "generators/terrain/build.h"

#include "base/tasks.h"
#include "generators/terrain/paint.h"
#include "generators/terrain/slope.h"

static uint32_t tiles_along(uint32_t samples) {
    return (samples - 2) / TILE + 1;
}

static uint32_t tile_end(uint32_t tile, uint32_t samples) {
    return tile + 1 == tiles_along(samples) ? samples : (tile + 1) * TILE;
}

size_t tiles_count(const terrain *terrain) {
    return (size_t)tiles_along(terrain->columns) * tiles_along(terrain->rows);
}

/* One sample more on each side, as normals and slopes look at their neighbours. */
static void cover_axis(double low, double high, uint32_t samples, uint32_t *first, uint32_t *count) {
    double last = tiles_along(samples) - 1;
    *first = (uint32_t)clamp(floor((low - 1) / TILE), 0, last) * TILE;
    *count = tile_end((uint32_t)clamp(floor((high + 1) / TILE), 0, last), samples) - *first;
}

void tiles_cover(const land *land, area area, uint32_t samples[4]) {
    const terrain *terrain = land->terrain;
    struct area whole = land_area(land);
    samples[0] = samples[1] = samples[2] = samples[3] = 0;
    if (!area_overlaps(area_grown(area, terrain->spacing_x, terrain->spacing_z), whole)) return;
    cover_axis((area.x0 - whole.x0) / terrain->spacing_x, (area.x1 - whole.x0) / terrain->spacing_x,
               terrain->columns, &samples[0], &samples[2]);
    cover_axis((area.z0 - whole.z0) / terrain->spacing_z, (area.z1 - whole.z0) / terrain->spacing_z, terrain->rows,
               &samples[1], &samples[3]);
}

typedef struct tile {
    uint32_t column, row; /* its first sample in the level */
    size_t width, length;
    const float *heights; /* that sample, with a ring of others round the tile */
    size_t stride;
} tile;

static tile_summary summarise(const land *land, const tile *tile) {
    static const uint8_t ones[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    const terrain *terrain = land->terrain;
    float4 per_x = float4_all((float)(0.5 / terrain->spacing_x)),
           per_z = float4_all((float)(0.5 / terrain->spacing_z));
    float4 sea = float4_all(terrain->sea_level > 0 ? (float)terrain->sea_level : -1);
    float4 steepest = float4_all(
        (float)(sine(land->options->walkable_slope * DEGREE) / cosine(land->options->walkable_slope * DEGREE)));
    tile_summary summary = {INFINITY, -INFINITY, 0, 0, 0};
    box4 extremes = box4_empty();
    for (size_t j = 0; j < tile->length; j++) {
        const float *row = tile->heights + j * tile->stride;
        float4 sum = float4_all(0);
        for (size_t i = 0; i < tile->width; i += 4) {
            float4 height = float4_load(row + i),
                   x = float4_multiply(float4_subtract(float4_load(row + i + 1), float4_load(row + i - 1)), per_x);
            float4 z = float4_multiply(
                float4_subtract(float4_load(row + i + tile->stride), float4_load(row + i - tile->stride)), per_z);
            float4 rise = float4_root(float4_add_product(float4_multiply(x, x), z, z)), slope = slope_of(rise);
            unsigned dry = float4_above(height, sea);
            size_t left = tile->width - i;
            if (left < 4) {
                dry &= (1u << left) - 1;
                slope = float4_multiply(slope, float4_make(1, left > 1, left > 2, 0));
                height = float4_make(row[i], row[i + (left > 1)], row[i + left - 1], row[i]);
            }
            sum = float4_add(sum, slope), extremes = box4_with(extremes, height);
            summary.land += ones[dry], summary.walkable += ones[dry & ~float4_above(rise, steepest)];
        }
        for (int k = 0; k < 4; k++) summary.slope += float4_lane(sum, k);
    }
    for (int k = 0; k < 4; k++) {
        summary.lowest = (float)lesser(summary.lowest, float4_lane(extremes.low, k));
        summary.highest = (float)greater(summary.highest, float4_lane(extremes.high, k));
    }
    return summary;
}

static void write_normals(const terrain *terrain, const tile *tile, float *normals) {
    float per_x = (float)(0.5 / terrain->spacing_x), per_z = (float)(0.5 / terrain->spacing_z);
    for (size_t j = 0; j < tile->length; j++) {
        const float *row = tile->heights + j * tile->stride;
        float *out = normals + 3 * ((tile->row + j) * terrain->columns + tile->column);
        for (size_t i = 0; i < tile->width; i++) {
            const float *at = row + i;
            float x = (at[-1] - at[1]) * per_x, z = (*(at - tile->stride) - at[tile->stride]) * per_z;
            float scale = 1 / sqrtf(x * x + z * z + 1);
            out[3 * i] = x * scale, out[3 * i + 1] = scale, out[3 * i + 2] = z * scale;
        }
    }
}

static bool build_tile(context *task, void *user, size_t index, uint32_t worker) {
    const builder *builder = user;
    const terrain *terrain = builder->land.terrain;
    const uint32_t *changed = builder->field->changed;
    ground *ground = builder->memory->ground;
    workspace *workspace = &builder->workspaces[worker];
    uint32_t across = tiles_along(changed[2]), x = changed[0] / TILE + (uint32_t)(index % across),
             z = changed[1] / TILE + (uint32_t)(index / across);
    tile tile = {
        x * TILE, z * TILE, tile_end(x, terrain->columns) - x * TILE, tile_end(z, terrain->rows) - z * TILE,
        NULL,     0};
    window window = field_window(&builder->land);
    window.first_x += tile.column, window.first_z += tile.row, window.count_x = tile.width,
                                                               window.count_z = tile.length;
    const struct noise_window inner = window;
    window = window_grown(window, 1);

    /* Four at a time reads a little past the last row. */
    size_t count = window.count_x * window.count_z;
    float *heights;
    workspace->arena.context = task, workspace->used = 0;
    TRY(TAKE(workspace, heights, count + 4) &&
        field_fill(&builder->land, &window, STAGE_SCATTER, workspace, heights));
    memset(heights + count, 0, 4 * sizeof *heights);
    tile.stride = window.count_x, tile.heights = heights + tile.stride + 1;
    ground->summaries[z * tiles_along(terrain->columns) + x] = summarise(&builder->land, &tile);
    for (size_t j = 0; ground->heights && j < tile.length; j++)
        memcpy(ground->heights + (tile.row + j) * terrain->columns + tile.column, tile.heights + j * tile.stride,
               tile.width * sizeof *heights);
    if (ground->normals) write_normals(terrain, &tile, ground->normals);
    if (!ground->weights && !ground->colours) return true;
    size_t first = (size_t)tile.row * terrain->columns + tile.column;
    canvas canvas = {ground->weights ? ground->weights + first * terrain->palette->layer_count : NULL,
                     ground->colours ? ground->colours + 3 * first : NULL, terrain->columns};
    return paint_fill(&builder->land, &inner, tile.heights, tile.stride, workspace, &canvas);
}

bool tiles_build(builder *builder) {
    const uint32_t *changed = builder->field->changed;
    size_t count = changed[2] == 0 ? 0 : (size_t)tiles_along(changed[2]) * tiles_along(changed[3]);
    return tasks_run(builder->scratch->context, "shaping", count, build_tile, builder);
}

enum { HEIGHT_RANGE, LAND_SHARE, MEAN_SLOPE, WALKABLE_SHARE, METRIC_COUNT };

bool terrain_declare_metrics(mw_recipe *recipe) {
    static const char *const names[METRIC_COUNT] = {"height_range", "land_share", "mean_slope", "walkable_share"};
    for (size_t i = 0; i < METRIC_COUNT; i++) TRY(LIST_PUSH(&recipe->arena, recipe->metric_names, names[i]));
    return true;
}

void terrain_measure(level *level, const ground *ground) {
    const terrain *terrain = level->recipe->prepared;
    double lowest = INFINITY, highest = -INFINITY, land = 0, walkable = 0, slope = 0,
           samples = (double)terrain->columns * terrain->rows;
    for (const tile_summary *tile = ground->summaries; tile < ground->summaries + tiles_count(terrain); tile++) {
        lowest = lesser(lowest, tile->lowest), highest = greater(highest, tile->highest);
        land += tile->land, walkable += tile->walkable, slope += tile->slope;
    }
    const double values[METRIC_COUNT] = {highest - lowest, land / samples, greater(slope / samples, 0),
                                         walkable / greater(land, 1)};
    for (size_t i = 0; i < METRIC_COUNT; i++) level->metrics[i].number = floor(values[i] * 1e4 + 0.5) / 1e4;
}
