#include "generators/shape/surface.h"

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

bool paint_add_material(arena *scratch, material_library *library, const colour_tables *tables, uint32_t paint,
                        int32_t *index) {
    finish finish = paint ? (enum finish)((paint >> 24) - 1) : FINISH_MATTE;
    uint32_t srgb = paint ? paint & 0xffffff : CLAY;
    mw_material material = material_plain(text_format(scratch, "%s_%06x", finish_names[finish], srgb));
    material.metallic = finishes[finish].metallic, material.roughness = finishes[finish].roughness;
    vec3_to_floats(colour_from_hex(tables, srgb), material.base_color);
    if (finish == FINISH_GLOW) memcpy(material.emissive, material.base_color, sizeof material.emissive);
    return material.name && material_describe(scratch, &material) && materials_add(library, &material, index);
}
