#include "generators/shape/surface.h"

#include "base/json_writer.h"
#include "base/text.h"

#include <string.h>

enum { CLAY = 0xc9b8a3 };

const char *const finish_names[] = {"matte", "satin", "gloss", "metal", "glow", NULL};

static const struct {
    float metallic, roughness;
} finishes[] = {[FINISH_MATTE] = {0, 0.9f},
                [FINISH_SATIN] = {0, 0.55f},
                [FINISH_GLOSS] = {0, 0.2f},
                [FINISH_METAL] = {1, 0.35f},
                [FINISH_GLOW] = {0, 0.55f}};

static const struct {
    const char *name;
    uint32_t srgb;
} named_colours[] = {{"black", 0x000000},  {"white", 0xffffff},   {"grey", 0x808080},   {"gray", 0x808080},
                     {"silver", 0xc0c0c0}, {"red", 0xff0000},     {"orange", 0xffa500}, {"yellow", 0xffff00},
                     {"gold", 0xffd700},   {"green", 0x008000},   {"lime", 0x00ff00},   {"teal", 0x008080},
                     {"cyan", 0x00ffff},   {"blue", 0x0000ff},    {"navy", 0x000080},   {"purple", 0x800080},
                     {"pink", 0xffc0cb},   {"magenta", 0xff00ff}, {"brown", 0x8b4513},  {"tan", 0xd2b48c}};

bool paint_parse_colour(context *context, const char *text, uint32_t *srgb) {
    static const char digits[] = "0123456789abcdef";
    suggestion suggestion = {.word = text};
    for (size_t i = 0; i < COUNT_OF(named_colours); i++) {
        *srgb = named_colours[i].srgb;
        if (text_equals_loosely(text, named_colours[i].name)) return true;
        suggestion_offer(&suggestion, named_colours[i].name);
    }
    const char *code = text + (*text == '#');
    size_t length = strlen(code);
    if ((length != 6 && (length != 3 || code == text)) || strspn(code, "0123456789abcdefABCDEF") != length)
        return fail(context, MW_ERROR_INPUT,
                    "\"%.40s\" is no colour; write one in quotes, such as \"#5c8a3c\", or a name, such as \"%s\"",
                    text, suggestion.best ? suggestion.best : "green");
    *srgb = 0;
    for (size_t i = 0; i < 6; i++)
        *srgb = *srgb << 4 | (uint32_t)(strchr(digits, text_lower(code[i * length / 6])) - digits);
    return true;
}

static bool write_json(arena *scratch, mw_material *material) {
    json_writer writer = {.sink = sink_in_memory(scratch)};
    bytes text;
    TRY(writer.sink);
    json_open_object(&writer, NULL);
    json_put_floats(&writer, "emissiveFactor", material->emissive, 3);
    json_put_text(&writer, "name", material->name);
    json_open_object(&writer, "pbrMetallicRoughness");
    json_put_floats(&writer, "baseColorFactor", material->base_color, 4);
    json_put_raw(&writer, "metallicFactor", number_text_float(material->metallic).text);
    json_put_raw(&writer, "roughnessFactor", number_text_float(material->roughness).text);
    json_close_object(&writer);
    json_close_object(&writer);
    TRY(sink_contents(writer.sink, &text));
    material->json = (const char *)text.data;
    return true;
}

bool paint_add_material(arena *scratch, material_library *library, const colour_tables *tables, uint32_t paint,
                        int32_t *index) {
    finish finish = paint ? (enum finish)((paint >> 24) - 1) : FINISH_MATTE;
    uint32_t srgb = paint ? paint & 0xffffff : CLAY;
    mw_material material = {.name = text_format(scratch, "%s_%06x", finish_names[finish], srgb),
                            .base_color = {[3] = 1},
                            .metallic = finishes[finish].metallic,
                            .roughness = finishes[finish].roughness,
                            .alpha_cutoff = 0.5f,
                            .base_color_texture = -1,
                            .normal_texture = -1,
                            .emissive_texture = -1,
                            .base_color_uv_transform = {1, 0, 0, 0, 1, 0}};
    vec3_to_floats(colour_from_hex(tables, srgb), material.base_color);
    if (finish == FINISH_GLOW) memcpy(material.emissive, material.base_color, sizeof material.emissive);
    return material.name && write_json(scratch, &material) && materials_add(library, &material, index);
}
