#include "generators/city/town/paints.h"

#include "base/maths.h"
#include "base/text.h"

enum { GL_LINEAR = 9729, GL_LINEAR_MIPMAP_LINEAR = 9987, GL_CLAMP_TO_EDGE = 33071 };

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

static mw_material plain(const char *name, float roughness) {
    return (mw_material){.name = name,
                         .base_color = {1, 1, 1, 1},
                         .roughness = roughness,
                         .alpha_cutoff = 0.5f,
                         .base_color_texture = -1,
                         .normal_texture = -1,
                         .emissive_texture = -1,
                         .base_color_uv_transform = {1, 0, 0, 0, 1, 0}};
}

bool paint_add(material_library *library, town_paint paint, int32_t *index) {
    mw_material material = plain(paints[paint].name, paints[paint].roughness);
    float *colour = material.base_color;
    char json[256] = "";
    for (int i = 0; i < 3; i++) colour[i] = linear(paints[paint].colour >> (16 - 8 * i));
    if (paint == PAINT_SEA) colour[3] = SEA_OPACITY, material.alpha_mode = MW_ALPHA_BLEND;
    text_append(json, sizeof json,
                "{%s\"name\":\"%s\",\"pbrMetallicRoughness\":{\"baseColorFactor\":[%s,%s,%s,%s],"
                "\"metallicFactor\":0,\"roughnessFactor\":%s}}",
                paint == PAINT_SEA ? "\"alphaMode\":\"BLEND\"," : "", material.name,
                number_text_float(colour[0]).text, number_text_float(colour[1]).text,
                number_text_float(colour[2]).text, number_text_float(colour[3]).text,
                number_text_float(material.roughness).text);
    material.json = json;
    return materials_add(library, &material, index);
}

bool paint_add_image(material_library *library, const char *name, const uint8_t *png, size_t size, int32_t *index) {
    mw_texture texture = {-1, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_EDGE, NULL};
    mw_material material = plain(name, 1);
    char json[256] = "";
    TRY(materials_add_image(library, &(mw_image){name, "image/png", png, size}, &texture.image) &&
        materials_add_texture(library, &texture, &material.base_color_texture));
    text_append(
        json, sizeof json,
        "{\"name\":\"%s\",\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":%d},\"metallicFactor\":0}}",
        name, material.base_color_texture);
    material.json = json;
    return materials_add(library, &material, index);
}
