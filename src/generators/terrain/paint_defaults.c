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
    } usual[] = {{"grass", {0x5c8a3c, 0x7ba047}}, {"sand", {0xdcc993, 0xeadcae}}, {"rock", {0x6b645e, 0x938a7e}},
                 {"snow", {0xe6edf5, 0xfafcff}},  {"dirt", {0x7a5f41, 0x937651}}, {"road", {0x9c8563, 0xb09a76}}};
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

bool paint_add_defaults(arena *arena, const terrain *terrain, palette *palette) {
    double top = terrain->options->size.y, sea = terrain->sea_level, land = top - sea, grain = palette->grain;
    double never = 10 * top, shore = sea > 0 ? sea : -never, bend = 1 / grain;
    double alps = top >= LOWEST_ALPS ? sea : never, snow = terrain->reliefs->type == TYPE_CRATER ? never : alps;
    /* clang-format off */
    const default_coat coats[] = {
        /* Meadows that are dry here and rank there, lush in the hollows and thin towards the tree line. */
        {"grass", {0, 0}, ANY, ANY, ANY, 1, 1, 0, 0, 0},
        {"grass", {0x93a84e, 0xb3b566}, ANY, BELOW(20), ANY, 0.7, 4, 1, 0.38, 2.6 * grain},
        {"grass", {0x386733, 0x4d7c3a}, ANY, ANY, ANY, 0.7, 3, 0, 0.33, 1.7 * grain},
        {"grass", {0x77854a, 0x9a9560}, ABOVE(alps + 0.46 * land), ANY, ANY, 0.85, 12, 5, 0, 0},
        {"grass", {0x3b6a35, 0x4a7a3a}, ANY, ANY, BELOW(-4 * bend), 0.35, 4, 0, 0, 0},
        /* The beach. */
        {"sand", {0, 0}, BELOW(shore + 0.017 * top), ANY, ANY, 1, 0.45, 0.55, 0, 0},
        /* Scree on the heights, stone that shows through on steep crests, and cliffs. */
        {"rock", {0x7f786c, 0xa09784}, ABOVE(alps + 0.64 * land), ANY, ANY, 0.95, 4, 5, 0, 0},
        {"rock", {0x85795f, 0x9a8f78}, ANY, ABOVE(27), ABOVE(2 * bend), 0.6, 3, 2, 0, 0},
        {"rock", {0, 0}, ANY, ABOVE(36), ANY, 1, 2, 1.5, 0, 0},
        /* Wet sand, the shallows and the deep. */
        {"sand", {0xbfab7b, 0xcdbb8b}, BELOW(shore + 0.003 * top), ANY, ANY, 0.85, 0.2, 0.05, 0, 0},
        {"sand", {0x4f9a98, 0x6db3a4}, BELOW(shore - 0.022 * top), ANY, ANY, 1, 2, 0.3, 0, 0},
        {"sand", {0x174468, 0x1a4b70}, BELOW(shore - 0.055 * top), ANY, ANY, 1, 3.5, 0.3, 0, 0},
        /* Snow lies lower in gullies, and slides off cliffs. */
        {"snow", {0, 0}, ABOVE(snow + 0.7 * land), BELOW(42), BELOW(-2 * bend), 0.9, 1.5, 3, 0, 0},
        {"snow", {0, 0}, ABOVE(snow + 0.77 * land), BELOW(44), ANY, 1, 1.2, 3, 0, 0},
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
    return true;
}
