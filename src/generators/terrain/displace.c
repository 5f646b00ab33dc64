#include "generators/terrain/displace.h"

#include "generators/terrain/displace_grid.h"
#include "generators/terrain/displace_mask.h"

#include <string.h>

typedef struct displace_map {
    noise noise; /* but for its seed */
    raster image;
    vec3 span; /* of the image */
    float amplitude;
    detail_mask mask;
} displace_map;

typedef struct displacement {
    displace_map maps[MOST_DISPLACE_MAPS];
    size_t count;
    bool reads_heights;
} displacement;

static bool prepare_map(mw_recipe *recipe, const terrain *terrain, const displace_options *options,
                        displace_map *map) {
    vec3 size = terrain->options->size;
    const knots *x = &terrain->knots[0], *z = &terrain->knots[2];
    double given = options->wavelength;
    double wavelength = given > 0 ? given : 2 * greater(x->size / x->count, z->size / z->count);
    map->noise = (noise){(noise_kind)options->type,
                         0,
                         wavelength,
                         options->octaves,
                         options->gain,
                         options->lacunarity,
                         options->warp};
    map->span = given > 0 ? (vec3){given, 0, given} : size;
    map->amplitude =
        (float)(IS_GIVEN(options, "amplitude") ? options->amplitude : 0.04 * lesser(wavelength, size.y));
    if (options->image && options->warp > 0)
        return fail_at(recipe->arena.context, option_place(options->source, "warp"),
                       "only noise can be warped; remove \"warp\" or \"image\"");
    if (options->image)
        TRY(raster_load(recipe, option_place(options->source, "image"), options->image, 0, &map->image));
    return detail_mask_prepare(recipe, terrain, &options->mask, &map->mask);
}

bool displace_prepare(mw_recipe *recipe, terrain *terrain) {
    static const document nothing = {.kind = DOCUMENT_MAP};
    const terrain_options *options = terrain->options;
    displacement *displacement;
    TRY(ALLOCATE(&recipe->arena, displacement, 1));
    terrain->displacement = displacement;
    displacement->count = options->displace.count;
    const displace_options *maps = options->displace.items;
    displace_options usual = {0};
    /* An imported heightmap has its own detail. */
    if (!IS_GIVEN(options, "displace") && !options->heightmap) {
        TRY(options_read(&recipe->arena, &displace_option_table, &nothing, recipe->path, &usual));
        maps = &usual, displacement->count = 1;
    }
    double reach = 0;
    for (size_t i = 0; i < displacement->count; i++) {
        displace_map *map = &displacement->maps[i];
        TRY(prepare_map(recipe, terrain, &maps[i], map));
        displacement->reads_heights |= map->mask.has_height;
        reach = greater(reach, map->mask.reach);
    }
    terrain->reach += detail_grid_reach(terrain, reach);
    return true;
}

/* Drops the octaves below `finest`. As noise spreads the same with any number of them, this returns the factor that
 * gives the others their old amplitudes. */
static double drop_octaves(noise *noise, double finest) {
    double power = 0, kept_power = 0, amplitude = 1, wavelength = noise->wavelength;
    int32_t kept = 0;
    for (int32_t i = 0; i < noise->octaves; i++) {
        power += amplitude * amplitude;
        if (wavelength >= finest) kept++, kept_power = power;
        amplitude *= noise->gain, wavelength /= noise->lacunarity;
    }
    noise->octaves = kept > 0 ? kept : 1;
    return sqrt(kept_power / power);
}

/* Returns the metres that a value of 1 stands for. */
static float fill_map(const displace_map *map, uint64_t seed, const window *window, double finest, float *values) {
    if (map->image.values) {
        detail_image_fill(&map->image, map->span, window, values);
        for (size_t i = 0; i < window->count_x * window->count_z; i++) values[i] = 2 * values[i] - 1;
        return map->amplitude;
    }
    noise noise = map->noise;
    noise.seed = seed;
    double scale = drop_octaves(&noise, finest);
    noise_fill(&noise, window, values, window->count_x);
    return (float)(map->amplitude * scale);
}

static void add_scaled(const float *restrict values, float scale, size_t count, float *restrict heights) {
    for (size_t i = 0; i < count; i++) heights[i] += scale * values[i];
}

bool displace_apply(const land *land, const window *window, double finest, workspace *workspace, float *heights) {
    const displacement *displacement = land->terrain->displacement;
    size_t count = window->count_x * window->count_z, used = workspace->used;
    float *values, *surface = NULL;
    TRY(TAKE(workspace, values, count));
    if (displacement->reads_heights) {
        TRY(TAKE(workspace, surface, count));
        memcpy(surface, heights, count * sizeof *heights);
    }
    for (size_t i = 0; i < displacement->count; i++) {
        const displace_map *map = &displacement->maps[i];
        uint64_t seed = hash_integer(hash_text(hash_integer(0, land->seed), "displace"), i);
        float scale = fill_map(map, seed, window, finest, values);
        TRY(detail_mask_apply(land, &map->mask, seed, window, surface, workspace, values));
        add_scaled(values, scale, count, heights);
    }
    workspace->used = used;
    return true;
}
