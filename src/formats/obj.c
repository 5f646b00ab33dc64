/* Wavefront OBJ: each visible piece is an object, in world space. */
#include "formats/formats.h"

#include "base/path.h"
#include "base/text.h"
#include "formats/export.h"
#include "formats/obj_materials.h"
#include "formats/picture/colour.h"
#include "level/level.h"

#include <string.h>

typedef struct obj_writer {
    sink *sink;
    const mw_level *level;
    const char **material_names;
    colour_tables *colours;
    uint64_t position_count, uv_count, normal_count; /* written so far */
} obj_writer;

typedef struct placement {
    affine points, normals;
    bool is_mirrored;
} placement;

/* The numbers in the file of a primitive's first vertex, counted from 1; 0 for what it lacks. */
typedef struct first_vertex {
    uint64_t position, uv, normal;
} first_vertex;

/* Normals turn by the cofactors, which unlike the inverse exist for every transform. */
static placement placement_make(const mw_transform *transform) {
    affine a = transform_to_affine(transform);
    bool is_mirrored = affine_determinant(&a) < 0;
    double sign = is_mirrored ? -1 : 1;
    affine normals = {.x = vec3_scale(vec3_cross(a.y, a.z), sign),
                      .y = vec3_scale(vec3_cross(a.z, a.x), sign),
                      .z = vec3_scale(vec3_cross(a.x, a.y), sign)};
    return (placement){a, normals, is_mirrored};
}

static void write_number(sink *sink, double value, double steps_per_unit) {
    sink_text(sink, " ");
    sink_text(sink, number_text(round(value * steps_per_unit) / steps_per_unit).text);
}

static void write_vector(sink *sink, const char *keyword, vec3 value, double steps_per_unit) {
    sink_text(sink, keyword);
    for (int axis = 0; axis < 3; axis++) write_number(sink, vec3_axis(value, axis), steps_per_unit);
}

/* Colours follow the position in sRGB, as Blender and MeshLab read them. */
static uint64_t write_positions(obj_writer *writer, const mw_primitive *primitive, const placement *placement) {
    const mw_attribute *colours = mw_attribute_find(primitive, "COLOR_0");
    for (size_t i = 0; i < primitive->vertex_count; i++) {
        vec3 position = affine_point(&placement->points, vec3_from_floats(primitive->positions + 3 * i));
        write_vector(writer->sink, "v", position, 1e6);
        for (size_t channel = 0; colours && colours->components >= 3 && channel < 3; channel++) {
            float linear = colours->values[colours->components * i + channel];
            write_number(writer->sink, colour_encode(writer->colours, linear, 0.5f) / 255.0, 1e3);
        }
        sink_text(writer->sink, "\n");
    }
    writer->position_count += primitive->vertex_count;
    return writer->position_count - primitive->vertex_count + 1;
}

/* OBJ has one UV set and counts v upward, so it gets the base colour's set with its transform applied. */
static uint64_t write_uvs(obj_writer *writer, const mw_primitive *primitive) {
    static const float identity[6] = {1, 0, 0, 0, 1, 0};
    const mw_material *material = primitive->material >= 0 ? &writer->level->materials[primitive->material] : NULL;
    bool is_textured = material && material->base_color_texture >= 0;
    const float *t = is_textured ? material->base_color_uv_transform : identity;
    char name[32] = "";
    text_append(name, sizeof name, "TEXCOORD_%d", is_textured ? material->base_color_uv_set : 0);
    const mw_attribute *uvs = mw_attribute_find(primitive, name);
    if (!uvs || uvs->components != 2 || primitive->topology == MW_POINTS) return 0;
    for (size_t i = 0; i < primitive->vertex_count; i++) {
        double u = uvs->values[2 * i], v = uvs->values[2 * i + 1];
        sink_text(writer->sink, "vt");
        write_number(writer->sink, t[0] * u + t[1] * v + t[2], 1e6);
        write_number(writer->sink, 1 - (t[3] * u + t[4] * v + t[5]), 1e6);
        sink_text(writer->sink, "\n");
    }
    writer->uv_count += primitive->vertex_count;
    return writer->uv_count - primitive->vertex_count + 1;
}

static uint64_t write_normals(obj_writer *writer, const mw_primitive *primitive, const placement *placement) {
    if (!primitive->normals || primitive->topology != MW_TRIANGLES) return 0;
    for (size_t i = 0; i < primitive->vertex_count; i++) {
        vec3 normal = affine_direction(&placement->normals, vec3_from_floats(primitive->normals + 3 * i));
        write_vector(writer->sink, "vn", vec3_normalize(normal), 1e4);
        sink_text(writer->sink, "\n");
    }
    writer->normal_count += primitive->vertex_count;
    return writer->normal_count - primitive->vertex_count + 1;
}

static void write_corner(sink *sink, first_vertex first, uint32_t index) {
    sink_text(sink, " ");
    sink_text(sink, number_text((double)(first.position + index)).text);
    if (first.uv || first.normal) sink_text(sink, "/");
    if (first.uv) sink_text(sink, number_text((double)(first.uv + index)).text);
    if (!first.normal) return;
    sink_text(sink, "/");
    sink_text(sink, number_text((double)(first.normal + index)).text);
}

static void write_primitive(obj_writer *writer, const mw_primitive *primitive, const placement *placement) {
    first_vertex first = {.position = write_positions(writer, primitive, placement)};
    first.uv = write_uvs(writer, primitive);
    first.normal = write_normals(writer, primitive, placement);
    sink_format(writer->sink, "usemtl %s\n", writer->material_names[1 + primitive->material]);

    size_t corner_count = primitive->topology;
    const char *keyword = corner_count == MW_TRIANGLES ? "f" : corner_count == MW_LINES ? "l" : "p";
    for (size_t start = 0; start + corner_count <= primitive->index_count; start += corner_count) {
        sink_text(writer->sink, keyword);
        for (size_t i = 0; i < corner_count; i++) {
            size_t corner = placement->is_mirrored ? corner_count - 1 - i : i;
            write_corner(writer->sink, first, primitive->indices[start + corner]);
        }
        sink_text(writer->sink, "\n");
    }
}

static bool write_piece(obj_writer *writer, arena *arena, const mw_piece *piece) {
    if (piece->mesh < 0 || !export_piece_is_visible(piece)) return true;
    char *name = export_piece_name(arena, piece);
    TRY(name);
    obj_make_word(name);
    sink_format(writer->sink, "o %s\n", name);
    const mw_mesh *mesh = &writer->level->meshes[piece->mesh];
    placement placement = placement_make(&piece->transform);
    for (size_t i = 0; i < mesh->primitive_count; i++) write_primitive(writer, &mesh->primitives[i], &placement);
    return true;
}

bool obj_write(output_set *set, const mw_level *level, const char *path) {
    arena *arena = &set->arena;
    obj_writer writer = {.sink = output_set_open(set, path), .level = level};
    TRY(writer.sink && ALLOCATE(arena, writer.material_names, 1 + level->material_count) &&
        ALLOCATE(arena, writer.colours, 1));
    colour_tables_fill(writer.colours);
    const char *library_path = export_companion_path(arena, path, ".mtl");
    TRY(library_path && obj_write_materials(set, level, library_path, writer.material_names));

    sink_format(writer.sink, "# Mapwright: %s, seed %llu; metres, +Y up\nmtllib %s\n", level->generator,
                (unsigned long long)level->seed, path_name(library_path));
    for (size_t i = 0; i < level->piece_count; i++)
        TRY(export_progress(arena->context, "write objects", i, level->piece_count) &&
            write_piece(&writer, arena, &level->pieces[i]));
    return sink_is_sound(writer.sink);
}
