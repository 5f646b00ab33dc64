#include "generators/city/town/paints.h"

#include "base/maths.h"

#define SEA_OPACITY 0.6f

static const struct {
    const char *name;
    uint32_t colour; /* sRGB */
    float roughness;
} paints[PAINT_COUNT] = {
    [PAINT_ASPHALT] = {"Asphalt", 0x4d5057, 0.9f},
    [PAINT_SIDEWALK] = {"Sidewalk", 0xb9b5ac, 0.9f},
    [PAINT_KERB] = {"Kerb", 0xd6d3cb, 0.9f},
    [PAINT_CONCRETE] = {"Concrete", 0xb0aca3, 0.9f},
    [PAINT_GRASS] = {"Grass", 0x789e52, 1},
    [PAINT_LAWN] = {"Lawn", 0x84ad58, 1},
    [PAINT_PAVING] = {"Paving", 0xc4baa8, 0.9f},
    [PAINT_GRAVEL] = {"Gravel", 0xdccba4, 1},
    [PAINT_POND] = {"Pond", 0x4f9fc0, 0.15f},
    [PAINT_HEDGE] = {"Hedge", 0x47733a, 1},
    [PAINT_CREAM] = {"Cream wall", 0xeedfbe, 0.9f},
    [PAINT_WHITE] = {"White wall", 0xebe8e0, 0.9f},
    [PAINT_OCHRE] = {"Ochre wall", 0xe3b769, 0.9f},
    [PAINT_ROSE] = {"Rose wall", 0xdc9f88, 0.9f},
    [PAINT_SAGE] = {"Sage wall", 0xb1c2a3, 0.9f},
    [PAINT_SKY] = {"Blue wall", 0xa3bccc, 0.9f},
    [PAINT_BRICK] = {"Brick", 0xa95f48, 0.9f},
    [PAINT_SANDSTONE] = {"Sandstone", 0xcdb592, 0.9f},
    [PAINT_TILES] = {"Roof tiles", 0xbf6040, 0.8f},
    [PAINT_OLD_TILES] = {"Old roof tiles", 0x8f5140, 0.8f},
    [PAINT_SLATE] = {"Slate", 0x596372, 0.7f},
    [PAINT_COPPER] = {"Copper", 0x6aa091, 0.6f},
    [PAINT_FLAT_ROOF] = {"Flat roof", 0x8c8b8a, 0.9f},
    [PAINT_TRIM] = {"Trim", 0xf5f2ea, 0.7f},
    [PAINT_WINDOW] = {"Window", 0x3a5066, 0.15f},
    [PAINT_BLUE_GLASS] = {"Blue glass", 0x4f86b3, 0.15f},
    [PAINT_GREEN_GLASS] = {"Green glass", 0x4a9099, 0.15f},
    [PAINT_RED] = {"Red", 0xc23b32, 0.6f},
    [PAINT_GREEN] = {"Green", 0x2b8059, 0.6f},
    [PAINT_BLUE] = {"Blue", 0x2f5d94, 0.6f},
    [PAINT_AMBER] = {"Amber", 0xe8a426, 0.6f},
    [PAINT_METAL] = {"Metal", 0x394045, 0.5f},
    [PAINT_WOOD] = {"Wood", 0x7a583b, 0.9f},
    [PAINT_LEAVES] = {"Leaves", 0x4d8a3c, 1},
    [PAINT_LIGHT_LEAVES] = {"Light leaves", 0x7fab3f, 1},
    [PAINT_NEEDLES] = {"Needles", 0x336646, 1},
    [PAINT_BLOSSOM] = {"Blossom", 0xe9b3c1, 1},
    [PAINT_LAMP] = {"Lamp", 0xfff3cf, 0.3f},
    [PAINT_MARKING] = {"Marking", 0xf2f2ee, 0.8f},
    [PAINT_CENTRE_LINE] = {"Centre line", 0xf0c64a, 0.8f},
    [PAINT_SEA] = {"Sea", 0x2389ad, 0.2f},
};

/* A cubic that is within 0.002 of sRGB's curve, and has the same bits everywhere. */
static float linear(uint32_t byte) {
    double value = (byte & 255) / 255.0;
    return (float)(round(1000 * value * (value * (value * 0.3053 + 0.6822) + 0.0125)) / 1000);
}

static bool add_described(material_library *library, mw_material *material, int32_t *index) {
    arena scratch = arena_make(library->arena->context);
    bool is_added = material_describe(&scratch, material) && materials_add(library, material, index);
    arena_free(&scratch);
    return is_added;
}

bool paint_add(material_library *library, town_paint paint, int32_t *index) {
    mw_material material = material_plain(paints[paint].name);
    material.roughness = paints[paint].roughness;
    for (int i = 0; i < 3; i++) material.base_color[i] = linear(paints[paint].colour >> (16 - 8 * i));
    if (paint == PAINT_SEA) material.base_color[3] = SEA_OPACITY, material.alpha_mode = MW_ALPHA_BLEND;
    return add_described(library, &material, index);
}

bool paint_add_image(material_library *library, const char *name, const uint8_t *png, size_t size, int32_t *index) {
    mw_texture texture = texture_clamped(-1);
    mw_material material = material_plain(name);
    return materials_add_image(library, &(mw_image){name, "image/png", png, size}, &texture.image) &&
           materials_add_texture(library, &texture, &material.base_color_texture) &&
           add_described(library, &material, index);
}
