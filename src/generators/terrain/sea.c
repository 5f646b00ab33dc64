/* The sea's surface: one sheet over the whole level, through which the painted bed shows. */
#include "generators/terrain/chunk.h"

static const mw_material water = {
    .name = "Sea",
    .base_color = {0.02f, 0.26f, 0.4f, 0.35f},
    .roughness = 0.2f,
    .alpha_cutoff = 0.5f,
    .alpha_mode = MW_ALPHA_BLEND,
    .double_sided = true,
    .base_color_texture = -1,
    .normal_texture = -1,
    .emissive_texture = -1,
    .base_color_uv_transform = {1, 0, 0, 0, 1, 0},
    .json = "{\"alphaMode\":\"BLEND\",\"doubleSided\":true,\"name\":\"Sea\",\"pbrMetallicRoughness\":{"
            "\"baseColorFactor\":[0.02,0.26,0.4,0.35],\"metallicFactor\":0,\"roughnessFactor\":0.2}}"};

static bool add_mesh(builder *builder) {
    static const float normals[] = {0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0};
    arena *arena = &builder->level->arena;
    float width = (float)builder->field->size[0], length = (float)builder->field->size[2];
    const float corners[] = {0, 0, 0, width, 0, 0, 0, 0, length, width, 0, length};
    mw_primitive *sheet;
    TRY(ALLOCATE(arena, sheet, 1));
    *sheet = (mw_primitive){.topology = MW_TRIANGLES,
                            .material = (int32_t)builder->materials.materials.count,
                            .vertex_count = 4,
                            .positions = arena_copy(arena, corners, COUNT_OF(corners), sizeof *corners),
                            .normals = normals};
    return sheet->positions && chunk_triangulate(arena, 1, 1, 1, sheet) &&
           LIST_PUSH(arena, builder->materials.materials, water) &&
           LIST_PUSH(arena, builder->meshes, (mw_mesh){"sea", sheet, 1});
}

bool sea_build(builder *builder) {
    static const mw_value type = {"type", 0, "sea"};
    const mw_height_field *field = builder->field;
    if (field->sea_level <= 0) return true;
    bool has_mesh = builder->level->model.parts & MW_PART_MESHES;
    mw_piece piece = {
        .id = "sea",
        .kind = "object",
        .transform = {{field->origin[0], field->sea_level, field->origin[2]}, {0, 0, 0, 1}, {1, 1, 1}},
        .mesh = has_mesh ? (int32_t)builder->meshes.count : -1,
        .collider = -1,
        .properties = &type,
        .property_count = 1};
    return (!has_mesh || add_mesh(builder)) && LIST_PUSH(&builder->level->arena, builder->pieces, piece);
}
