#include "generators/terrain/constraints/survey.h"

#include <string.h>

enum { CELLS = 128, SIDE = CELLS + 1, SAMPLES = SIDE * SIDE };
enum { BARE, SHAPED, VIEW_COUNT };

typedef struct survey_tile {
    window window;
    float *displaced, *views[VIEW_COUNT];
    bool is_current[VIEW_COUNT];
    uint32_t *marks;
} survey_tile;

survey survey_open(context *context, const land *land) {
    return (survey){.land = *land, .arena = arena_make(context), .workspace.arena = arena_make(context)};
}

void survey_close(survey *survey) {
    arena_free(&survey->workspace.arena);
    arena_free(&survey->arena);
}

void survey_forget(survey *survey, area area) {
    for (size_t i = 0; i < survey->tiles.count; i++) {
        survey_tile *tile = survey->tiles.items[i];
        if (area_overlaps(window_area(&tile->window), area))
            tile->is_current[BARE] = tile->is_current[SHAPED] = false;
    }
}

static bool find_tile(survey *survey, int64_t x, int64_t z) {
    const terrain *terrain = survey->land.terrain;
    uint32_t index = (uint32_t)survey->tiles.count;
    TRY(table_intern(&survey->arena, &survey->index, hash_integer(hash_integer(0, (uint64_t)x), (uint64_t)z),
                     &index));
    if (index == survey->tiles.count) {
        survey_tile *tile;
        TRY(ALLOCATE(&survey->arena, tile, 1) && LIST_PUSH(&survey->arena, survey->tiles, tile));
        tile->window = (window){x, z, SIDE, SIDE, terrain->spacing_x, terrain->spacing_z};
    }
    survey->latest = survey->tiles.items[index];
    return true;
}

static survey_tile *tile_of(survey *survey, cell cell) {
    int64_t x = cell.x - (int64_t)((uint64_t)cell.x % CELLS), z = cell.z - (int64_t)((uint64_t)cell.z % CELLS);
    const survey_tile *latest = survey->latest;
    if (!survey->has_failed && (!latest || latest->window.first_x != x || latest->window.first_z != z))
        survey->has_failed = !find_tile(survey, x, z);
    return survey->has_failed ? NULL : survey->latest;
}

static void copy_built(const survey *survey, survey_tile *tile) {
    window level = field_window(&survey->land);
    for (size_t j = 0; j < SIDE; j++) {
        for (size_t i = 0; i < SIDE; i++) {
            uint64_t column = (uint64_t)(tile->window.first_x - level.first_x) + i,
                     row = (uint64_t)(tile->window.first_z - level.first_z) + j;
            if (column < level.count_x && row < level.count_z)
                tile->views[SHAPED][j * SIDE + i] = survey->built->heights[row * level.count_x + column];
        }
    }
}

static bool refresh(survey *survey, survey_tile *tile, int view) {
    const land *land = &survey->land;
    float **heights = &tile->views[view];
    TRY(progress(survey->arena.context, "planning", 0.5) &&
        (*heights || ALLOCATE(&survey->arena, *heights, SAMPLES)));
    /* A bounded land has nothing outside its built heights. */
    if (view == BARE || !survey->built || land->options->is_unbounded) {
        survey->workspace.used = 0;
        TRY(tile->displaced ||
            (ALLOCATE_RAW(&survey->arena, tile->displaced, SAMPLES) &&
             field_fill(land, &tile->window, STAGE_DISPLACE, &survey->workspace, tile->displaced)));
        memcpy(*heights, tile->displaced, SAMPLES * sizeof **heights);
        TRY((view == BARE ? constraints_apply_without_ways : constraints_apply)(
            land->terrain, &land->plan->shapes, &tile->window, &survey->workspace, *heights));
    }
    if (view == SHAPED && survey->built) copy_built(survey, tile);
    return tile->is_current[view] = true;
}

/* The cell's first corner, in rows of SIDE. */
static const float *corners_of(survey *survey, cell cell, int view) {
    static const float nothing[SIDE + 2] = {0};
    survey_tile *tile = tile_of(survey, cell);
    if (tile && !tile->is_current[view]) survey->has_failed = !refresh(survey, tile, view);
    if (!tile || survey->has_failed) return nothing;
    return tile->views[view] + (cell.z - tile->window.first_z) * SIDE + (cell.x - tile->window.first_x);
}

cell survey_cell(const survey *survey, double x, double z) {
    const terrain *terrain = survey->land.terrain;
    x = floor(x / terrain->spacing_x), z = floor(z / terrain->spacing_z);
    if (!terrain->options->is_unbounded) x = clamp(x, 0, terrain->columns - 2), z = clamp(z, 0, terrain->rows - 2);
    return (cell){(int64_t)x, (int64_t)z};
}

static double height_in(survey *survey, double x, double z, int view) {
    const terrain *terrain = survey->land.terrain;
    cell cell = survey_cell(survey, x, z);
    const float *near = corners_of(survey, cell, view), *far = near + SIDE;
    double u = clamp(x / terrain->spacing_x - (double)cell.x, 0, 1),
           v = clamp(z / terrain->spacing_z - (double)cell.z, 0, 1), corner = near[0], opposite = far[1];
    return u >= v ? corner + u * (near[1] - corner) + v * (opposite - near[1])
                  : corner + v * (far[0] - corner) + u * (opposite - far[0]);
}

double survey_height(survey *survey, double x, double z) {
    return height_in(survey, x, z, SHAPED);
}

double survey_bare_height(survey *survey, double x, double z) {
    return height_in(survey, x, z, BARE);
}

bool survey_is_walkable(survey *survey, cell cell, double steepest) {
    const terrain *terrain = survey->land.terrain;
    const float *near = corners_of(survey, cell, SHAPED), *far = near + SIDE;
    double a = near[0], b = near[1], c = far[0], d = far[1];
    if (terrain->sea_level > 0 && lesser(lesser(a, b), lesser(c, d)) <= terrain->sea_level) return false;
    double x0 = (b - a) / terrain->spacing_x, z0 = (d - b) / terrain->spacing_z;
    double x1 = (d - c) / terrain->spacing_x, z1 = (c - a) / terrain->spacing_z;
    return !survey->has_failed && greater(x0 * x0 + z0 * z0, x1 * x1 + z1 * z1) <= steepest * steepest;
}

uint32_t *survey_mark(survey *survey, cell cell) {
    survey_tile *tile = tile_of(survey, cell);
    if (tile && !tile->marks) survey->has_failed = !ALLOCATE(&survey->arena, tile->marks, (size_t)CELLS * CELLS);
    if (!tile || !tile->marks) return NULL;
    return tile->marks + (cell.z - tile->window.first_z) * CELLS + (cell.x - tile->window.first_x);
}
