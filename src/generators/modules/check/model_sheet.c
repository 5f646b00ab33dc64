/* Bakes a piece's extreme poses for a picture. */
#include "generators/modules/check/model.h"

#include "generators/modules/modules.h"
#include "level/level.h"

enum { MOST_POSES = 48 };

static bool bake_mesh(const examination *exam, mw_mesh *mesh) {
    const surface *visible = &exam->piece->visible;
    size_t count = visible->skin.vertex_count;
    mw_primitive *primitives =
        arena_copy(exam->arena, visible->primitives, visible->primitive_count, sizeof *primitives);
    float *positions, *normals, *tangents;
    TRY(primitives && ALLOCATE(exam->arena, positions, 3 * count + 1) &&
        ALLOCATE(exam->arena, normals, 3 * count + 1) && ALLOCATE(exam->arena, tangents, 4 * count + 1));
    skin_bake(&visible->skin, &exam->pose.skin, positions, normals, tangents);
    for (size_t p = 0, first = 0; p < visible->primitive_count; first += primitives[p++].vertex_count) {
        primitives[p].positions = positions + 3 * first;
        primitives[p].normals = primitives[p].normals ? normals + 3 * first : NULL;
        primitives[p].tangents = NULL;
    }
    *mesh = (mw_mesh){exam->piece->name, primitives, visible->primitive_count};
    return true;
}

static bool bake_pose(examination *exam, int32_t dial, mw_piece *cell, mw_mesh *mesh) {
    static const mw_value fault = {"fault", .text = "fold"};
    const piece *piece = exam->piece;
    mw_socket *sockets;
    vec3 place;
    examination_pose_dial(exam, dial, 1);
    bool is_folded = examination_folds(exam, &place);
    const char *label = text_format(exam->arena, "%s%s", dial < 0 ? "rest" : piece->rig.dials.items[dial],
                                    is_folded ? " - folds" : "");
    TRY(label && ALLOCATE(exam->arena, sockets, piece->sockets.count) && bake_mesh(exam, mesh));
    for (size_t s = 0; s < piece->sockets.count; s++)
        sockets[s].transform = transform_from_affine(&exam->pose.sockets[s]);
    *cell = (mw_piece){.id = label,
                       .kind = "module",
                       .name = label,
                       .mesh = dial + 1,
                       .collider = -1,
                       .sockets = sockets,
                       .socket_count = piece->sockets.count,
                       .properties = &fault,
                       .property_count = is_folded};
    return true;
}

static bool write_sheet(output_set *set, const mw_recipe *recipe, const kit *kit, const char *path) {
    size_t count = kit->pieces->rig.dials.count + 1;
    if (count > MOST_POSES) {
        warn(set->arena.context, "%s: shows only the first %d of %zu dials", path, MOST_POSES - 1, count - 1);
        count = MOST_POSES;
    }
    examination exam;
    mw_piece *cells;
    mw_mesh *meshes;
    TRY(examination_begin(&set->arena, kit, kit->pieces, NULL, &exam) && ALLOCATE(&set->arena, cells, count) &&
        ALLOCATE(&set->arena, meshes, count));
    for (size_t i = 0; i < count; i++) TRY(bake_pose(&exam, (int32_t)i - 1, &cells[i], &meshes[i]));
    mw_level level = {.pieces = cells, .piece_count = count, .meshes = meshes, .mesh_count = count};
    materials_show(&recipe->materials, &level);
    return picture_write_sheet(set, &level, path);
}

bool modules_draw_model(output_set *set, const char *path, document *rig, const char *picture) {
    mw_recipe recipe;
    kit kit;
    bool is_drawn = lone_kit_load(set->arena.context, path, rig, &recipe, &kit) &&
                    write_sheet(set, &recipe, &kit, picture) && output_set_spare(set, &recipe.assets);
    arena_free(&recipe.arena);
    return is_drawn;
}
