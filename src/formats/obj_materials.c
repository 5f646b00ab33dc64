#include "formats/obj_materials.h"

#include "base/hash.h"
#include "base/text.h"
#include "formats/export.h"

#include <string.h>

enum { CLAMP_TO_EDGE = 33071 };

static const mw_material plain_material = {.name = "default",
                                           .base_color = {0.8f, 0.8f, 0.8f, 1},
                                           .roughness = 1,
                                           .base_color_texture = -1,
                                           .normal_texture = -1,
                                           .emissive_texture = -1};

typedef struct library {
    output_set *set;
    const mw_level *level;
    const char *path;
    sink *sink;
    table taken_names;
} library;

/* '#' starts a comment, and a backslash continues the line. */
void obj_make_word(char *name) {
    text_make_printable(name);
    for (; *name; name++)
        if (strchr(" #\\", *name)) *name = '_';
}

static const char *claim_name(library *library, const char *wanted) {
    arena *arena = &library->set->arena;
    char *word = text_copy(arena, *wanted ? wanted : "material");
    if (!word) return NULL;
    obj_make_word(word);
    const char *name = word;
    for (unsigned copy = 2; name && table_get(&library->taken_names, hash_text(0, name)) != TABLE_NONE; copy++)
        name = text_format(arena, "%s_%u", word, copy);
    return name && table_set(arena, &library->taken_names, hash_text(0, name), 0) ? name : NULL;
}

static void write_numbers(sink *sink, const char *keyword, const float *values, size_t count) {
    sink_text(sink, keyword);
    for (size_t i = 0; i < count; i++) sink_format(sink, " %s", number_text_float(values[i]).text);
    sink_text(sink, "\n");
}

static bool write_map(library *library, const char *keyword, int32_t index) {
    const mw_texture *texture = index >= 0 ? &library->level->textures[index] : NULL;
    if (!texture || texture->image < 0) return true;
    const char *file = export_image(library->set, &library->level->images[texture->image], library->path);
    TRY(file);
    bool is_clamped = texture->wrap_s == CLAMP_TO_EDGE && texture->wrap_t == CLAMP_TO_EDGE;
    sink_format(library->sink, "%s %s%s\n", keyword, is_clamped ? "-clamp on " : "", file);
    return true;
}

/* Ns is from roughness as Blender has it; Pr and Pm give the exact values to readers that know them. */
static bool write_material(library *library, const mw_material *material, const char *name) {
    sink *sink = library->sink;
    bool is_opaque = material->alpha_mode == MW_ALPHA_OPAQUE;
    float shininess = 1000 * (1 - material->roughness) * (1 - material->roughness);
    sink_format(sink, "\nnewmtl %s\nillum 2\n", name);
    write_numbers(sink, "Kd", material->base_color, 3);
    sink_text(sink, "Ks 0.04 0.04 0.04\n");
    write_numbers(sink, "Ke", material->emissive, 3);
    write_numbers(sink, "Ns", &shininess, 1);
    write_numbers(sink, "Pr", &material->roughness, 1);
    write_numbers(sink, "Pm", &material->metallic, 1);
    if (!is_opaque) write_numbers(sink, "d", &material->base_color[3], 1);
    return write_map(library, "map_Kd", material->base_color_texture) &&
           write_map(library, "map_d", is_opaque ? -1 : material->base_color_texture) &&
           write_map(library, "map_Ke", material->emissive_texture) &&
           write_map(library, "map_Bump", material->normal_texture);
}

bool obj_write_materials(output_set *set, const mw_level *level, const char *path, const char **names) {
    library library = {.set = set, .level = level, .path = path, .sink = output_set_open(set, path)};
    TRY(library.sink);
    sink_text(library.sink, "# Mapwright\n");
    for (size_t i = 0; i < level->material_count; i++) {
        names[1 + i] = claim_name(&library, level->materials[i].name);
        TRY(names[1 + i] && write_material(&library, &level->materials[i], names[1 + i]));
    }
    names[0] = claim_name(&library, plain_material.name);
    return names[0] && write_material(&library, &plain_material, names[0]);
}
