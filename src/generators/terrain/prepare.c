/* Validates a terrain recipe, settles its defaults and reads its files. */
#include "generators/terrain/build.h"
#include "generators/terrain/constraints/constraints.h"
#include "generators/terrain/displace.h"
#include "generators/terrain/lattice.h"
#include "generators/terrain/paint.h"
#include "generators/terrain/scatter/scatter.h"

#include "base/hash.h"
#include "base/text.h"
#include "formats/lattice_text.h"

enum { DEFAULT_RESOLUTION = 513, FINEST = 8 };

static bool cut_axes(arena *arena, terrain *terrain) {
    const terrain_options *options = terrain->options;
    const document *step = option_place(options->source, "step");
    if (options->step.count == 2)
        return fail_at(arena->context, step, "\"step\" must be [x, y, z], or one number for the two level axes");
    for (int axis = 0; axis < 3; axis++) {
        bool is_listed = options->step.count == 3,
             is_default = options->step.count == 0 || (!is_listed && axis == 1);
        const number_list *widths = is_default ? NULL : &options->step.items[is_listed ? axis : 0];
        TRY(knots_make(arena, is_listed ? step->children.items[axis] : step, widths, vec3_axis(options->size, axis),
                       &terrain->knots[axis]));
    }
    return true;
}

static bool find_resolution(mw_recipe *recipe, terrain *terrain) {
    const terrain_options *options = terrain->options;
    size_t given = options->resolution.count;
    terrain->columns = given ? (uint32_t)options->resolution.items[0] : DEFAULT_RESOLUTION;
    terrain->rows = given ? (uint32_t)options->resolution.items[given - 1] : DEFAULT_RESOLUTION;
    if (options->heightmap) {
        TRY(raster_load(recipe, option_place(options->source, "heightmap"), options->heightmap,
                        given == 2 ? terrain->columns : 0, &terrain->heightmap));
        if (!given) terrain->columns = (uint32_t)clamp(terrain->heightmap.columns, 2, MOST_RESOLUTION);
        if (!given) terrain->rows = (uint32_t)clamp(terrain->heightmap.rows, 2, MOST_RESOLUTION);
    }
    terrain->spacing_x = options->size.x / (terrain->columns - 1);
    terrain->spacing_z = options->size.z / (terrain->rows - 1);
    return true;
}

static bool settle_relief(context *context, const terrain *terrain, const document *source,
                          const relief_options *given, relief *relief) {
    static const range usual[] = {
        [TYPE_ISLAND] = {0, 0.95},       [TYPE_LEVELLED] = {0.3, 0.3}, [TYPE_RISING] = {0.05, 0.9},
        [TYPE_MOUNTAINS] = {0.05, 0.95}, [TYPE_VALLEY] = {0.08, 0.9},  [TYPE_CRATER] = {0.08, 0.85},
        [TYPE_NOISE] = {0.1, 0.9},       [TYPE_HEIGHTMAP] = {0, 1}};
    double height = terrain->options->size.y, step = greater(terrain->knots[0].widest, terrain->knots[2].widest);
    relief->heights = document_find(source, "heights")
                          ? given->heights
                          : (range){usual[relief->type].low * height, usual[relief->type].high * height};
    relief->direction = given->direction * DEGREE;
    relief->wavelength = given->wavelength > 0 ? given->wavelength : 5 * step;
    if (relief->heights.high > height)
        return fail_at(context, option_place(source, "heights"), "goes above the volume, which is %s m high",
                       number_rounded(height).text);
    return true;
}

static bool choose_type(context *context, const terrain_options *options, land_type *type) {
    const document *place = option_place(options->source, "type");
    *type = IS_GIVEN(options, "type") ? (land_type)options->relief.type
            : options->heightmap      ? TYPE_HEIGHTMAP
            : options->is_unbounded   ? TYPE_NOISE
                                      : TYPE_ISLAND;
    if ((*type == TYPE_HEIGHTMAP) != (options->heightmap != NULL))
        return fail_at(context, place,
                       options->heightmap ? "with a \"heightmap\" the type is heightmap; remove one of the two"
                                          : "this type needs the \"heightmap\" to read");
    if (options->is_unbounded && *type != TYPE_NOISE && *type != TYPE_MOUNTAINS && *type != TYPE_LEVELLED)
        return fail_at(context, place,
                       "an unbounded terrain has no middle and no edge, so its type is noise, mountains or "
                       "levelled; put other types in \"regions\"");
    return true;
}

static bool settle_reliefs(arena *arena, terrain *terrain) {
    const terrain_options *options = terrain->options;
    relief *reliefs;
    terrain->relief_count = 1 + options->regions.count;
    TRY(ALLOCATE(arena, reliefs, terrain->relief_count) && choose_type(arena->context, options, &reliefs->type));
    terrain->reliefs = reliefs;
    reliefs->area = (area){0, 0, options->size.x, options->size.z};
    TRY(settle_relief(arena->context, terrain, options->source, &options->relief, reliefs));
    for (size_t i = 0; i < options->regions.count; i++) {
        const region_options *region = &options->regions.items[i];
        relief *relief = &reliefs[i + 1];
        relief->type = (land_type)region->relief.type;
        relief->area = area_of_numbers(region->area.items);
        relief->blend = IS_GIVEN(region, "blend") ? region->blend
                                                  : 2 * greater(terrain->knots[0].widest, terrain->knots[2].widest);
        if (relief->area.x0 == relief->area.x1 || relief->area.z0 == relief->area.z1 ||
            (!options->is_unbounded && !area_overlaps(relief->area, reliefs->area)))
            return fail_at(arena->context, option_place(region->source, "area"),
                           "holds none of the land; give X0, Z0, X1, Z1 in metres");
        TRY(settle_relief(arena->context, terrain, region->source, &region->relief, relief));
    }
    return true;
}

/* `taken` holds, for each column, 1 plus the line or index of the point that has it. */
static bool admit_point(context *context, const terrain *terrain, vec3 point, uint32_t number, uint32_t *taken,
                        const char *noun) {
    TRY(lattice_admits(context, terrain, (area){0, 0, terrain->options->size.x, terrain->options->size.z}, point));
    uint32_t *owner = &taken[lattice_nearest(terrain, point.x, point.z)];
    if (*owner)
        return fail(
            context, MW_ERROR_INPUT,
            "this point is in the same lattice column as that of %s %u; remove one, or make \"step\" smaller", noun,
            *owner);
    *owner = number;
    return true;
}

static bool read_points(mw_recipe *recipe, arena *scratch, terrain *terrain) {
    const terrain_options *options = terrain->options;
    context *context = scratch->context;
    uint32_t *taken;
    TRY(ALLOCATE(scratch, taken, lattice_size(terrain)));
    for (uint32_t i = 0; i < options->points.count; i++) {
        if (admit_point(context, terrain, options->points.items[i], i + 1, taken, "item")) continue;
        document_locate(context, option_place(options->source, "points")->children.items[i], false);
        return false;
    }
    bytes text;
    lattice_rows rows;
    if (!options->lattice) return true;
    TRY(input_read_asset(scratch, &recipe->assets, options->lattice, &text) &&
        lattice_text_read(scratch, options->lattice, text, &rows));
    TRY(ALLOCATE(scratch, taken, lattice_size(terrain)));
    uint64_t hash = 0;
    for (const lattice_row *row = rows.items; row < rows.items + rows.count; row++) {
        if (!admit_point(context, terrain, row->point, row->line, taken, "line")) {
            context_prefix(context, "%s:%u: ", options->lattice, row->line);
            return false;
        }
        TRY(LIST_PUSH(&recipe->arena, terrain->table_points, row->point));
        hash = hash_number(hash_number(hash_number(hash, row->point.x), row->point.y), row->point.z);
    }
    asset_set_hash(&recipe->assets, options->lattice, hash);
    return true;
}

static bool check_unbounded(context *context, const terrain *terrain) {
    const terrain_options *options = terrain->options;
    if (!options->is_unbounded) return true;
    if (terrain->knots[0].at || terrain->knots[2].at)
        return fail_at(context, option_place(options->source, "step"),
                       "an unbounded terrain needs an even step along x and z");
    const char *given = options->lattice ? "lattice" : options->points.count > 0 ? "points" : NULL;
    return !given ||
           fail_at_key(context, document_find(options->source, given),
                       "points cannot be set for all chunks of an unbounded terrain; edit a saved chunk instead");
}

/* A dense lattice needs no finer a surface than the samples can show. */
static void find_reach(terrain *terrain) {
    const terrain_options *options = terrain->options;
    double cuboids = greater(terrain->knots[0].count, terrain->knots[2].count);
    terrain->fineness = FINEST;
    while (terrain->fineness > 1 &&
           terrain->fineness * cuboids > greater(2 * greater(terrain->columns, terrain->rows), 1024))
        terrain->fineness /= 2;
    terrain->smoothing_passes = options->smoothing * terrain->fineness / FINEST;
    terrain->reach = 2 + MOST_DISPERSION + (2.0 + terrain->smoothing_passes) / terrain->fineness;
}

bool terrain_prepare(mw_recipe *recipe) {
    const terrain_options *options = recipe->options;
    arena *arena = &recipe->arena, scratch = arena_make(arena->context);
    terrain *terrain;
    TRY(ALLOCATE(arena, terrain, 1));
    recipe->prepared = terrain;
    terrain->options = options;
    bool is_read = cut_axes(arena, terrain) && check_unbounded(arena->context, terrain) &&
                   find_resolution(recipe, terrain) && settle_reliefs(arena, terrain) &&
                   read_points(recipe, &scratch, terrain);
    arena_free(&scratch);
    TRY(is_read);
    if (options->sea_level > options->size.y)
        return fail_at(arena->context, option_place(options->source, "sea_level"),
                       "is above the volume, which is %s m high", number_rounded(options->size.y).text);
    terrain->sea_level = IS_GIVEN(options, "sea_level")          ? options->sea_level
                         : terrain->reliefs->type == TYPE_ISLAND ? options->size.y / 10
                                                                 : 0;
    find_reach(terrain);
    TRY(displace_prepare(recipe, terrain) && erosion_prepare(recipe, terrain));
    TRY(constraints_validate(arena->context, terrain));
    TRY(paint_prepare(recipe, terrain));
    return scatter_prepare(recipe, terrain) && terrain_declare_metrics(recipe);
}
