/* The sea's surface: one sheet over the whole level, through which the painted bed shows. */
#include "generators/terrain/chunk.h"

#include <string.h>

static bool add_water(arena *arena, material_library *library) {
    mw_material water = material_plain("Sea");
    memcpy(water.base_color, (float[]){0.02f, 0.26f, 0.4f, 0.35f}, sizeof water.base_color);
    water.roughness = 0.2f, water.alpha_mode = MW_ALPHA_BLEND, water.double_sided = true;
    return material_describe(arena, &water) && LIST_PUSH(arena, library->materials, water);
}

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
    return sheet->positions && chunk_triangulate(arena, 1, 1, 1, sheet) && add_water(arena, &builder->materials) &&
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
