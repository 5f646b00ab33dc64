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
