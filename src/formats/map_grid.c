#include "formats/map_grid.h"

#include "base/maths.h"

enum { UNITY_FEWEST_CELLS = 32, UNITY_MOST_CELLS = 4096, UNREAL_MOST_COMPONENTS = 32 };

static bool is_enough(uint32_t cells, uint32_t wanted) {
    return 50 * (uint64_t)cells >= 49 * (uint64_t)wanted;
}

/* A square of a power of two. */
static map_grid unity_grid(uint32_t wanted) {
    uint32_t cells = UNITY_FEWEST_CELLS;
    while (cells < UNITY_MOST_CELLS && !is_enough(cells, wanted)) cells *= 2;
    return (map_grid){cells + 1, cells + 1};
}

/* A landscape is made of equal square components, each of 1 or 2 sections a side, each of 2^n - 1 cells. */
static bool unreal_takes(uint32_t longer, uint32_t shorter) {
    for (uint32_t section = 7; section <= 255; section = 2 * section + 1)
        for (uint32_t component = section; component <= 2 * section; component += section)
            if (longer % component == 0 && shorter % component == 0 && longer / component <= UNREAL_MOST_COMPONENTS)
                return true;
    return false;
}

/* The longer side takes one of the sizes that Epic recommends, and the other whole components of that size. */
static map_grid unreal_grid(uint32_t across, uint32_t along) {
    uint32_t longer = across > along ? across : along, shorter = across + along - longer;
    if (unreal_takes(longer, shorter)) return (map_grid){across + 1, along + 1};
    uint32_t component = 126, count = 1, other_count = 1;
    while (count < UNREAL_MOST_COMPONENTS && !is_enough(count * component, longer)) count *= 2;
    if (!is_enough(count * component, longer)) component = 254;
    while (other_count < count && !is_enough(other_count * component, shorter)) other_count++;
    if (longer == shorter) other_count = count;
    return (map_grid){(across == longer ? count : other_count) * component + 1,
                      (along == longer ? count : other_count) * component + 1};
}

map_grid map_grid_for_heights(const mw_height_field *field, mw_engine engine) {
    uint32_t across = field->columns - 1, along = field->rows - 1;
    if (engine == MW_ENGINE_UNITY) return unity_grid(across > along ? across : along);
    if (engine == MW_ENGINE_UNREAL) return unreal_grid(across, along);
    return (map_grid){field->columns, field->rows};
}

map_grid map_grid_for_layers(const mw_height_field *field, mw_engine engine) {
    map_grid grid = map_grid_for_heights(field, engine);
    return engine == MW_ENGINE_UNITY ? (map_grid){grid.columns - 1, grid.rows - 1} : grid;
}

/* Where a sample of the grid lies among the field's: `share` of the way from `before` to `after`. */
typedef struct gap {
    size_t before, after;
    double share;
} gap;

/* In whole numbers, so that an edge falls exactly on the field's and neighbouring chunks still agree. */
static gap find_gap(uint32_t index, uint32_t count, uint32_t own_count) {
    uint64_t scaled = (uint64_t)index * (own_count - 1), rest = scaled % (count - 1);
    size_t before = (size_t)(scaled / (count - 1));
    return (gap){before, before + (rest > 0), (double)rest / (count - 1)};
}

static double blend(const double corners[4], gap x, gap z) {
    return mix(mix(corners[0], corners[1], x.share), mix(corners[2], corners[3], x.share), z.share);
}

const float *map_grid_heights(map_grid grid, const mw_height_field *field, uint32_t row, float *room) {
    if (map_grid_is_own(grid, field)) return field->heights + (size_t)row * field->columns;
    gap z = find_gap(row, grid.rows, field->rows);
    const float *near = field->heights + z.before * field->columns,
                *far = field->heights + z.after * field->columns;
    for (uint32_t column = 0; column < grid.columns; column++) {
        gap x = find_gap(column, grid.columns, field->columns);
        room[column] = (float)blend((double[]){near[x.before], near[x.after], far[x.before], far[x.after]}, x, z);
    }
    return room;
}

const uint8_t *map_grid_weights(map_grid grid, const mw_height_field *field, uint32_t row, uint8_t *room) {
    size_t layers = field->layer_count, row_size = field->columns * layers;
    if (map_grid_is_own(grid, field)) return field->weights + row * row_size;
    gap z = find_gap(row, grid.rows, field->rows);
    for (uint32_t column = 0; column < grid.columns; column++) {
        gap x = find_gap(column, grid.columns, field->columns);
        size_t left = x.before * layers, right = x.after * layers;
        /* The running total is what is rounded, so that the weights still sum to 255. */
        double total = 0;
        int given = 0;
        for (size_t layer = 0; layer < layers; layer++) {
            const uint8_t *near = field->weights + z.before * row_size + layer;
            const uint8_t *far = field->weights + z.after * row_size + layer;
            total += blend((double[]){near[left], near[right], far[left], far[right]}, x, z);
            room[column * layers + layer] = (uint8_t)((int)(total + 0.5) - given);
            given = (int)(total + 0.5);
        }
    }
    return room;
}
