/* Loads each entry's model and weight map, and works out how far things bear on each other. */
#include "generators/terrain/scatter/scatter.h"
#include "generators/terrain/scatter/strokes.h"

#include "generators/terrain/paint.h"

static double radius_of(const mw_mesh *mesh) {
    double square = 0;
    for (const mw_primitive *part = mesh->primitives; part < mesh->primitives + mesh->primitive_count; part++) {
        for (size_t i = 0; i < part->vertex_count; i++) {
            vec3 point = vec3_from_floats(part->positions + 3 * i);
            square = greater(square, point.x * point.x + point.z * point.z);
        }
    }
    return sqrt(square);
}

static bool prepare_species(mw_recipe *recipe, const terrain *terrain, size_t entry, species *species) {
    const scatter_options *options = species->options = &terrain->options->scatter.items[entry];
    TRY(models_load_baked(recipe, option_place(options->source, "file"), options->file, 1, options->variants,
                          &species->variants));
    species->name = species->variants.name;
    species->radius = options->radius;
    for (size_t i = 0; !IS_GIVEN(options, "radius") && i < species->variants.count; i++)
        species->radius = greater(species->radius, radius_of(&species->variants.items[i].meshes[0]));
    for (int is_placed = 0; is_placed < 2; is_placed++) {
        species->properties[is_placed][0] = (mw_value){"entry", (double)entry, NULL};
        species->properties[is_placed][1] = (mw_value){"placed", is_placed, NULL};
    }
    TRY(ALLOCATE(&recipe->arena, species->layers, options->layers.count));
    for (size_t i = 0; i < options->layers.count; i++)
        TRY(paint_find_layer(recipe->arena.context, terrain, option_place(options->source, "layer"),
                             options->layers.items[i], &species->layers[i]));
    TRY(strokes_prepare(&recipe->arena, species));
    if (!options->image) return true;
    const document *place = option_place(options->source, "image");
    if (terrain->options->is_unbounded)
        return fail_at(recipe->arena.context, place, "an image cannot span an unbounded terrain; use \"clumps\"");
    return raster_load(recipe, place, options->image, 0, &species->image);
}

static double largest_distance(const species *all, uint32_t first, uint32_t second) {
    thing a = {.entry = first, .scale = all[first].options->scale.high},
          b = {.entry = second, .scale = all[second].options->scale.high};
    return things_distance_needed(all, &a, &b);
}

double things_furthest_push(const terrain *terrain, uint32_t entry) {
    double furthest = 0;
    for (uint32_t other = 0; other < terrain->options->scatter.count; other++)
        furthest = greater(furthest, largest_distance(terrain->species, entry, other));
    return furthest;
}

/* How far a thing's rules look: at the samples round it, at the ring round those for paint, and at roads. */
static double own_reach(const terrain *terrain, const species *species) {
    const scatter_options *options = species->options;
    double off_roads = IS_GIVEN(options, "off_roads") ? options->off_roads : species->radius * options->scale.high;
    return greater(2 * greater(terrain->spacing_x, terrain->spacing_z), greater(off_roads, options->near_roads));
}

bool scatter_prepare(mw_recipe *recipe, terrain *terrain) {
    uint32_t count = (uint32_t)terrain->options->scatter.count;
    species *all;
    TRY(ALLOCATE(&recipe->arena, all, count));
    terrain->species = all;
    for (size_t i = 0; i < count; i++) TRY(prepare_species(recipe, terrain, i, &all[i]));
    for (uint32_t i = count; i-- > 0;) {
        for (uint32_t later = i + 1; later < count; later++)
            if (all[i].is_scattered && all[later].is_scattered)
                all[i].halo = greater(all[i].halo, largest_distance(all, i, later) + all[later].halo);
        terrain->scatter_reach = greater(terrain->scatter_reach, all[i].halo + own_reach(terrain, &all[i]));
    }
    return true;
}
