/* Turns a recipe's "layers" into a palette. */
#include "base/text.h"
#include "generators/terrain/paint_defaults.h"

#include <string.h>

enum { WHITE = 0xffffff, CLAY = 0xb5ab98, GL_LINEAR = 9729, GL_REPEAT = 10497 };

static size_t index_of(const palette *palette, const char *name) {
    size_t layer = 0;
    while (layer < palette->layer_count && strcmp(palette->layers[layer].name, name) != 0) layer++;
    return layer;
}

bool paint_find_layer(context *context, const terrain *terrain, const document *place, const char *name,
                      size_t *layer) {
    const palette *palette = terrain->palette;
    *layer = index_of(palette, name);
    if (*layer < palette->layer_count) return true;
    for (*layer = 0; *layer < palette->layer_count; ++*layer)
        if (text_equals_loosely(palette->layers[*layer].name, name)) return true;
    char known[256] = "";
    for (size_t i = 0; i < palette->layer_count; i++)
        text_append(known, sizeof known, "%s%s", i ? ", " : "", palette->layers[i].name);
    return fail_at(context, place, "there is no layer \"%s\"; the layers are %s", name, known);
}

static bool parse_colour(const char *text, uint32_t *colour) {
    static const char digits[] = "0123456789abcdef";
    text += *text == '#';
    TRY(strlen(text) == 6);
    for (*colour = 0; *text; text++) {
        const char *digit = strchr(digits, text_lower(*text));
        TRY(digit);
        *colour = *colour << 4 | (uint32_t)(digit - digits);
    }
    return true;
}

static bool choose_colours(context *context, const palette *palette, const layer_options *given, coat *coat) {
    const document *place = option_place(given->source, "color");
    for (size_t i = 0; i < 2 && given->colours.count > 0; i++)
        if (!parse_colour(given->colours.items[i % given->colours.count], &coat->colours[i]))
            return fail_at(context, place, "a colour is six hexadecimal digits in quotes, such as \"#5c8a3c\"");
    if (given->colours.count > 0 || given->texture) return true;
    for (size_t i = 0; i < palette->coats.count; i++) {
        if (strcmp(palette->coats.items[i].name, given->name) != 0) continue;
        memcpy(coat->colours, palette->coats.items[i].colours, sizeof coat->colours);
        return true;
    }
    return paint_usual_colours(given->name, coat->colours) ||
           fail_at(context, place, "the layer \"%s\" needs a \"color\" or a \"texture\"", given->name);
}

/* An end that nothing can pass is no edge, so it is not softened. */
static range limit_of(const layer_options *given, const char *name, range limits, range possible) {
    if (!IS_GIVEN(given, name)) limits = possible;
    return (range){limits.low > possible.low ? limits.low : -INFINITY,
                   limits.high < possible.high ? limits.high : INFINITY};
}

static bool read_texture(mw_recipe *recipe, arena *scratch, const char *path, const colour_tables *colours,
                         layer_texture *result) {
    static const mw_texture repeating = {0, GL_LINEAR, GL_LINEAR, GL_REPEAT, GL_REPEAT, NULL};
    bytes file;
    bitmap image;
    mipmaps *levels;
    TRY(input_read_asset(scratch, &recipe->assets, path, &file));
    if (!png_decode(scratch, file, PIXELS_RGB8, &image)) {
        context_prefix(scratch->context, "%s: ", path);
        return false;
    }
    TRY(ALLOCATE(&recipe->arena, levels, 1) &&
        mipmaps_make(&recipe->arena, colours, &(mw_image){path, "image/png", file.data, file.size}, levels));
    double alpha;
    result->texture = (texture){levels, &repeating};
    result->mean = texture_read(&result->texture, 0.5, 0.5, 1e6, &alpha);
    return true;
}

static bool add_texture(mw_recipe *recipe, palette *palette, const layer_options *given, size_t layer) {
    const document *place = option_place(given->source, "texture");
    layer_texture *texture = &palette->textures[layer];
    if (texture->texture.image)
        return fail_at(recipe->arena.context, place,
                       "the layer \"%s\" has a texture already; give this entry another name", given->name);
    arena scratch = arena_make(recipe->arena.context);
    bool is_read = read_texture(recipe, &scratch, given->texture, &palette->colours, texture);
    if (!is_read) document_locate(scratch.context, place, false);
    arena_free(&scratch);
    texture->size = given->texture_size, palette->has_textures = true;
    return is_read;
}

static void find_layer(palette *palette, coat *coat) {
    coat->layer = index_of(palette, coat->name);
    if (coat->layer < palette->layer_count) return;
    palette->textures[palette->layer_count].mean = (vec3){1, 1, 1};
    palette->layers[palette->layer_count++].name = coat->name;
}

static void warn_of_limits(context *context, const layer_options *given) {
    static const char *const limits[] = {"height", "slope", "curvature", "noise", "image", "near"};
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        if (IS_GIVEN(given, limits[i]))
            warn(context, "the first layer, \"%s\", lies wherever no other does, so its \"%s\" has no effect",
                 given->name, limits[i]);
}

static bool add_coat(mw_recipe *recipe, const terrain *terrain, palette *palette, const layer_options *given) {
    context *context = recipe->arena.context;
    coat coat = coat_make(given->name, WHITE, WHITE);
    if (given->within > 0 && !IS_GIVEN(given, "near"))
        return fail_at(context, option_place(given->source, "within"), "needs \"near: road\" or \"near: pad\"");
    if (index_of(palette, given->name) == MOST_LAYERS)
        return fail_at(context, given->source, "there can be %d layers at most; entries may share a name",
                       MOST_LAYERS);
    TRY(choose_colours(context, palette, given, &coat));
    find_layer(palette, &coat);
    if (given->texture) TRY(add_texture(recipe, palette, given, coat.layer));
    if (palette->coats.count == 0) {
        warn_of_limits(context, given);
        return LIST_PUSH(&recipe->arena, palette->coats, coat);
    }

    coat.limits[MEASURE_HEIGHT] = limit_of(given, "height", given->height, (range){0, terrain->options->size.y});
    coat.limits[MEASURE_SLOPE] = limit_of(given, "slope", given->slope, (range){0, 90});
    coat.limits[MEASURE_CURVATURE] = limit_of(given, "curvature", given->curvature, (range){-1e6, 1e6});
    coat.opacity = given->opacity, coat.blend = given->blend, coat.ragged = given->ragged;
    coat.is_near = IS_GIVEN(given, "near"), coat.near = (nearness_to)given->near, coat.within = given->within;
    coat.cover = given->noise.cover;
    if (given->noise.source)
        coat.wavelength = given->noise.wavelength > 0 ? given->noise.wavelength : 2 * palette->grain;
    if (given->image) TRY(raster_load(recipe, option_place(given->source, "image"), given->image, 0, &coat.image));
    return LIST_PUSH(&recipe->arena, palette->coats, coat);
}

static uint32_t darkened(const colour_tables *tables, uint32_t colour, vec3 by) {
    vec3 linear = colour_multiply(colour_from_hex(tables, colour), by);
    uint32_t result = 0;
    for (int i = 0; i < 3; i++) result = result << 8 | colour_encode(tables, vec3_axis(linear, i), 0.5f);
    return result;
}

/* A coat's colours become those that it has from afar, and a layer takes the colour of its first coat. */
static void settle_colours(palette *palette) {
    const colour_tables *tables = &palette->colours;
    for (size_t i = palette->coats.count; i-- > 0;) {
        coat *coat = &palette->coats.items[i];
        for (int k = 0; k < 2; k++)
            coat->colours[k] = darkened(tables, coat->colours[k], palette->textures[coat->layer].mean);
        vec3_to_floats(
            vec3_mix(colour_from_hex(tables, coat->colours[0]), colour_from_hex(tables, coat->colours[1]), 0.5),
            palette->layers[coat->layer].color);
    }
}

/* Before the stage of paint, the layers keep their names, which later stages refer to, and all is the first. */
static void leave_bare(palette *palette) {
    palette->coats.items[0] = coat_make(palette->layers[0].name, CLAY, CLAY);
    palette->coats.count = 1;
    palette->has_textures = false;
}

bool paint_prepare(mw_recipe *recipe, terrain *terrain) {
    const terrain_options *options = terrain->options;
    palette *palette;
    TRY(ALLOCATE(&recipe->arena, palette, 1));
    terrain->palette = palette;
    colour_tables_fill(&palette->colours);
    /* A dense lattice, as under a heightmap, says nothing of how large the land's features are. */
    palette->grain = greater(greater(terrain->knots[0].widest, terrain->knots[2].widest),
                             lesser(options->size.x, options->size.z) / 32);
    if (options->layers.count == 0) TRY(paint_add_defaults(&recipe->arena, terrain, palette));
    for (size_t i = 0; i < palette->coats.count; i++) find_layer(palette, &palette->coats.items[i]);
    for (size_t i = 0; i < options->layers.count; i++)
        TRY(add_coat(recipe, terrain, palette, &options->layers.items[i]));
    for (const coat *coat = palette->coats.items; coat < palette->coats.items + palette->coats.count; coat++)
        if (coat->is_near) palette->reach = greater(palette->reach, coat_reach(coat));
    settle_colours(palette);
    TRY(paint_add_depths(&recipe->arena, terrain, palette));
    if (options->until < STAGE_PAINT) leave_bare(palette);
    return true;
}
