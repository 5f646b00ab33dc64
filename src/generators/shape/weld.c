/* A mesh as a solid. A solid has no texture coordinates, so a texture becomes a colour for each triangle. */
#include "generators/shape/surface.h"

#include "formats/png.h"

#include <string.h>

typedef struct welder {
    sculpture *sculpture;
    arena *scratch;
    const material_library *library;
    table vertices, triangles;
    table shades;   /* from a coarse colour to the first exact one that had it */
    bitmap *images; /* of the library, as far as they have been needed */
    colour_tables tables;
} welder;

typedef struct coating {
    vec3 colour;
    finish finish;
    const mw_material *material;
    const bitmap *image;
    const mw_attribute *coordinates, *tints;
} coating;

static const mw_attribute *attribute_of(const mw_primitive *primitive, const char *name, uint32_t components) {
    const mw_attribute *found = mw_attribute_find(primitive, name);
    return found && found->components >= components ? found : NULL;
}

static bool coating_of(welder *welder, const mw_primitive *primitive, coating *coating) {
    const material_library *library = welder->library;
    *coating = (struct coating){.colour = {1, 1, 1}, .tints = attribute_of(primitive, "COLOR_0", 3)};
    if (primitive->material < 0) return true;
    const mw_material *material = coating->material = &library->materials.items[primitive->material];
    coating->colour = vec3_from_floats(material->base_color);
    coating->finish = material->roughness > 0.7f    ? FINISH_MATTE
                      : material->roughness > 0.35f ? FINISH_SATIN
                                                    : FINISH_GLOSS;
    if (material->metallic > 0.5f && coating->finish != FINISH_MATTE) coating->finish = FINISH_METAL;
    if (material->emissive_texture < 0 && colour_peak(vec3_from_floats(material->emissive)) > 0.1)
        coating->finish = FINISH_GLOW, coating->colour = vec3_from_floats(material->emissive);
    coating->coordinates =
        attribute_of(primitive, material->base_color_uv_set == 1 ? "TEXCOORD_1" : "TEXCOORD_0", 2);
    int32_t index =
        material->base_color_texture < 0 ? -1 : library->textures.items[material->base_color_texture].image;
    if (index < 0 || !coating->coordinates || strcmp(library->images.items[index].mime_type, "image/png") != 0)
        return true;
    const mw_image *image = &library->images.items[index];
    coating->image = &welder->images[index];
    return coating->image->pixels ||
           png_decode(welder->scratch, (bytes){image->data, image->size}, PIXELS_RGB8, &welder->images[index]);
}

static double at_middle(const mw_attribute *attribute, const uint32_t *corners, size_t component) {
    double sum = 0;
    for (int k = 0; k < 3; k++) sum += attribute->values[(size_t)corners[k] * attribute->components + component];
    return sum / 3;
}

static size_t texel(double coordinate, uint32_t count) {
    return (size_t)lesser((coordinate - floor(coordinate)) * count, count - 1);
}

static bool paint_of(welder *welder, const coating *coating, const uint32_t *corners, uint32_t *paint) {
    vec3 colour = coating->colour;
    const mw_attribute *tints = coating->tints;
    if (tints)
        colour = colour_multiply(colour, (vec3){at_middle(tints, corners, 0), at_middle(tints, corners, 1),
                                                at_middle(tints, corners, 2)});
    if (coating->image) {
        const bitmap *image = coating->image;
        const float *t = coating->material->base_color_uv_transform;
        double u = at_middle(coating->coordinates, corners, 0), v = at_middle(coating->coordinates, corners, 1);
        const uint8_t *pixel =
            image->pixels + 3 * (texel(t[3] * u + t[4] * v + t[5], image->height) * image->width +
                                 texel(t[0] * u + t[1] * v + t[2], image->width));
        colour = colour_multiply(
            colour, colour_from_hex(&welder->tables, (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2])));
    }
    uint32_t srgb = 0;
    for (int i = 0; i < 3; i++) srgb = srgb << 8 | colour_encode(&welder->tables, vec3_axis(colour, i), 0.5f);
    *paint = coating->material || tints ? paint_make(srgb, coating->finish) : 0;
    /* Each paint becomes a material, so those that are nearly alike are one. */
    return !(tints || coating->image) || table_intern(welder->scratch, &welder->shades, *paint & 0xffe0e0e0, paint);
}

static bool weld_primitive(welder *welder, const mw_primitive *primitive) {
    sculpture *sculpture = welder->sculpture;
    coating coating = {0};
    if (welder->library) TRY(coating_of(welder, primitive, &coating));
    for (const uint32_t *at = primitive->indices; at < primitive->indices + primitive->index_count; at += 3) {
        uint32_t vertices[3], paint = 0;
        for (int k = 0; k < 3; k++) {
            const float *position = primitive->positions + 3 * (size_t)at[k];
            vertices[k] = (uint32_t)sculpture->positions.count;
            TRY(table_intern(welder->scratch, &welder->vertices, position_key(position), &vertices[k]));
            if (vertices[k] == sculpture->positions.count)
                TRY(LIST_PUSH(sculpture->arena, sculpture->positions, vec3_from_floats(position)));
        }
        if (welder->library) {
            /* An exported level has its colliders in the same places as what is drawn. */
            uint32_t owner = (uint32_t)sculpture->paints.count;
            TRY(table_intern(welder->scratch, &welder->triangles, hash_bytes(0, vertices, sizeof vertices),
                             &owner) &&
                paint_of(welder, &coating, at, &paint));
            if (owner < sculpture->paints.count) continue;
        }
        TRY(sculpture_add_triangle(sculpture, vertices[0], vertices[1], vertices[2], paint));
    }
    return true;
}

bool surface_weld(sculpture *sculpture, const mw_mesh *mesh, const material_library *library) {
    arena scratch = arena_make(sculpture->arena->context);
    welder welder = {.sculpture = sculpture, .scratch = &scratch, .library = library};
    bool is_welded = !library || ALLOCATE(&scratch, welder.images, library->images.count);
    if (library) colour_tables_fill(&welder.tables);
    for (size_t i = 0; is_welded && i < mesh->primitive_count; i++)
        is_welded = mesh->primitives[i].topology != MW_TRIANGLES || weld_primitive(&welder, &mesh->primitives[i]);
    arena_free(&scratch);
    return is_welded;
}
