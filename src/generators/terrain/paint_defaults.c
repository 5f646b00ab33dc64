#include "generators/terrain/paint_defaults.h"

#include "base/text.h"

/* A lower volume is hills or a garden, with no tree line and no snow. */
#define LOWEST_ALPS 100.0

#define ANY ((range){-INFINITY, INFINITY})
#define ABOVE(limit) ((range){(limit), INFINITY})
#define BELOW(limit) ((range){-INFINITY, (limit)})

coat coat_make(const char *name, uint32_t first_colour, uint32_t second_colour) {
    return (coat){.name = name,
                  .colours = {first_colour, second_colour},
                  .limits = {ANY, ANY, ANY},
                  .opacity = 1,
                  .blend = 1};
}

bool paint_usual_colours(const char *name, uint32_t colours[2]) {
    static const struct {
        const char *name;
        uint32_t colours[2];
    } usual[] = {{"grass", {0x628a42, 0x729648}}, {"sand", {0xdcc993, 0xeadcae}}, {"rock", {0x6e6b64, 0x8c877b}},
                 {"snow", {0xe6edf5, 0xfafcff}},  {"dirt", {0x8a6f4c, 0x9c825b}}, {"road", {0xb39c74, 0xc2ac85}}};
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        if (!text_equals_loosely(name, usual[i].name)) continue;
        colours[0] = usual[i].colours[0], colours[1] = usual[i].colours[1];
        return true;
    }
    return false;
}

/* Colours of 0 are the layer's usual ones. */
typedef struct default_coat {
    const char *name;
    uint32_t colours[2];
    range height, slope, curvature;
    double opacity, blend, ragged, cover, wavelength;
} default_coat;

/* As sand, so that the layers stay the four that one splat map holds. */
static bool add_bare_earth(arena *arena, palette *palette, nearness_to near) {
    coat coat = coat_make("sand", 0, 0);
    paint_usual_colours(near == NEAR_ROAD ? "road" : "dirt", coat.colours);
    coat.is_near = true, coat.near = near, coat.ragged = 0.5;
    return LIST_PUSH(arena, palette->coats, coat);
}

bool paint_add_defaults(arena *arena, const terrain *terrain, palette *palette) {
    double top = terrain->options->size.y, sea = terrain->sea_level, land = top - sea, grain = palette->grain;
    double never = 10 * top, shore = sea > 0 ? sea : -never, bend = 1 / grain;
    double alps = top >= LOWEST_ALPS ? sea : never, snow = terrain->reliefs->type == TYPE_CRATER ? never : alps;
    /* clang-format off */
    const default_coat coats[] = {
        /* Meadows that are dry here and rank there, lush in the hollows and thin towards the tree line. */
        {"grass", {0, 0}, ANY, ANY, ANY, 1, 1, 0, 0, 0},
        {"grass", {0x93a653, 0xa5ad5f}, ANY, BELOW(20), ANY, 0.65, 5, 1, 0.38, 4 * grain},
        {"grass", {0x3a6636, 0x4d783c}, BELOW(alps + 0.4 * land), ANY, ANY, 0.7, 1.2, 3, 0.27, 3 * grain},
        {"grass", {0x77854a, 0x9a9560}, ABOVE(alps + 0.42 * land), ANY, ANY, 0.85, 12, 5, 0, 0},
        {"grass", {0x3b6a35, 0x4a7a3a}, ANY, ANY, BELOW(-4 * bend), 0.25, 4, 0, 0, 0},
        /* The beach. */
        {"sand", {0, 0}, BELOW(shore + 0.017 * top), ANY, ANY, 1, 0.45, 0.55, 0, 0},
        /* Scree on the heights, stone that shows through on steep crests, and cliffs. */
        {"rock", {0x807d75, 0x969285}, ABOVE(alps + 0.58 * land), ANY, ANY, 0.95, 3, 5, 0, 0},
        {"rock", {0x7f7b62, 0x98937c}, ANY, ABOVE(27), ABOVE(2 * bend), 0.6, 3, 2, 0, 0},
        {"rock", {0, 0}, ANY, ABOVE(34), ANY, 1, 1.3, 1.5, 0, 0},
        /* Wet sand, and the sea bed. */
        {"sand", {0xbfab7b, 0xcdbb8b}, BELOW(shore + 0.003 * top), ANY, ANY, 0.85, 0.2, 0.05, 0, 0},
        /* Snow lies lower on gentle ground, and slides off cliffs. */
        {"snow", {0, 0}, ABOVE(snow + 0.71 * land), BELOW(17), ANY, 1, 1.5, 2.5, 0, 0},
        {"snow", {0, 0}, ABOVE(snow + 0.77 * land), BELOW(40), ANY, 1, 1, 3, 0, 0},
    };
    /* clang-format on */
    for (const default_coat *given = coats; given < coats + COUNT_OF(coats); given++) {
        coat coat = {.name = given->name,
                     .colours = {given->colours[0], given->colours[1]},
                     .limits = {given->height, given->slope, given->curvature},
                     .cover = given->cover,
                     .wavelength = given->wavelength,
                     .opacity = given->opacity,
                     .blend = given->blend,
                     .ragged = given->ragged};
        if (coat.colours[0] == 0) paint_usual_colours(coat.name, coat.colours);
        TRY(LIST_PUSH(arena, palette->coats, coat));
    }
    return add_bare_earth(arena, palette, NEAR_PAD) && add_bare_earth(arena, palette, NEAR_ROAD);
}

bool paint_add_depths(arena *arena, const terrain *terrain, palette *palette) {
    double sea = terrain->sea_level, top = terrain->options->size.y;
    coat tints[] = {coat_make(NULL, 0x4f9a98, 0x64ada1), coat_make(NULL, 0x174468, 0x1a4b70)};
    tints[0].limits[MEASURE_HEIGHT] = BELOW(sea - 0.022 * top), tints[0].blend = 2;
    tints[1].limits[MEASURE_HEIGHT] = BELOW(sea - 0.048 * top), tints[1].blend = 3.5;
    for (size_t i = 0; sea > 0 && i < COUNT_OF(tints); i++) {
        tints[i].layer = NO_LAYER;
        TRY(LIST_PUSH(arena, palette->coats, tints[i]));
    }
    return true;
}
