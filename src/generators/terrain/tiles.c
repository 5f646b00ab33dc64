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

/* Sums over the samples, in four lanes. Floats count exactly, as a tile has so few. */
typedef struct tally {
    float4 per_x, per_z, sea, steepest;
    float4 slope, land, too_steep;
    box4 extremes;
} tally;

/* `counted` is 1 in the lanes that lie in the tile, and `height` repeats one of those in the others. */
static inline void tally_four(tally *tally, const float *at, size_t stride, float4 height, float4 counted) {
    float4 x = float4_multiply(float4_subtract(float4_load(at + 1), float4_load(at - 1)), tally->per_x);
    float4 z = float4_multiply(float4_subtract(float4_load(at + stride), float4_load(at - stride)), tally->per_z);
    float4 rise = float4_root(float4_add_product(float4_multiply(x, x), z, z));
    float4 dry = float4_if_above(height, tally->sea, counted);
    tally->slope = float4_add_product(tally->slope, slope_of(rise), counted);
    tally->land = float4_add(tally->land, dry);
    tally->too_steep = float4_add(tally->too_steep, float4_if_above(rise, tally->steepest, dry));
    tally->extremes = box4_with(tally->extremes, height);
}

/* Also copies the heights to `kept` unless that is NULL, so that the arithmetic hides the wait for its memory. */
static tile_summary summarise(const land *land, const tile *tile, float *kept) {
    const terrain *terrain = land->terrain;
    double steepest = land->options->walkable_slope * DEGREE;
    tally tally = {.per_x = float4_all((float)(0.5 / terrain->spacing_x)),
                   .per_z = float4_all((float)(0.5 / terrain->spacing_z)),
                   .sea = float4_all(terrain->sea_level > 0 ? (float)terrain->sea_level : -1),
                   .steepest = float4_all((float)(sine(steepest) / cosine(steepest))),
                   .extremes = box4_empty()};
    tile_summary summary = {INFINITY, -INFINITY, 0, 0, 0};
    size_t left = tile->width % 4, whole = tile->width - left;
    for (size_t j = 0; j < tile->length; j++) {
        const float *row = tile->heights + j * tile->stride, *last = row + whole;
        float *out = kept ? kept + j * terrain->columns : NULL;
        tally.slope = float4_all(0);
        for (size_t i = 0; i < whole; i += 4) {
            tally_four(&tally, row + i, tile->stride, float4_load(row + i), float4_all(1));
            if (out) memcpy(out + i, row + i, sizeof(float4));
        }
        if (left > 0)
            tally_four(&tally, last, tile->stride, float4_make(last[0], last[left > 1], last[left - 1], last[0]),
                       float4_make(1, left > 1, left > 2, 0));
        for (size_t i = whole; out && i < tile->width; i++) out[i] = row[i];
        for (int k = 0; k < 4; k++) summary.slope += float4_lane(tally.slope, k);
    }
    for (int k = 0; k < 4; k++) {
        summary.lowest = (float)lesser(summary.lowest, float4_lane(tally.extremes.low, k));
        summary.highest = (float)greater(summary.highest, float4_lane(tally.extremes.high, k));
        summary.land += (uint32_t)float4_lane(tally.land, k);
        summary.walkable += (uint32_t)(float4_lane(tally.land, k) - float4_lane(tally.too_steep, k));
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
    size_t first = (size_t)tile.row * terrain->columns + tile.column;
    ground->summaries[z * tiles_along(terrain->columns) + x] =
        summarise(&builder->land, &tile, ground->heights ? ground->heights + first : NULL);
    if (ground->normals) write_normals(terrain, &tile, ground->normals);
    if (!ground->weights && !ground->colours) return true;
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
