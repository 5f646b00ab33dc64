#include "generators/modules/kit/still.h"

#include "base/path.h"
#include "base/text.h"
#include "generators/modules/kit/bake.h"
#include "generators/modules/kit/draft.h"

static bool bake_mesh(arena *arena, const surface *surface, const pose *pose, const char *name, mw_mesh *mesh) {
    mw_primitive *primitives;
    float *vertices;
    TRY(surface_allocate(arena, surface, &primitives, &vertices));
    surface_bake(surface, pose, vertices);
    *mesh = (mw_mesh){name, primitives, surface->primitive_count};
    return true;
}

static bool bake(arena *arena, struct arena *scratch, const piece *piece, mw_mesh meshes[2]) {
    kit_sizes sizes = {0};
    pose pose;
    double *dials;
    kit_sizes_include(&sizes, piece);
    TRY(pose_allocate(scratch, &sizes, &pose) && ALLOCATE(scratch, dials, sizes.dials));
    pose_dials(&pose, piece, dials);
    pose_palette(&pose, &AFFINE_IDENTITY);
    return bake_mesh(arena, &piece->visible, &pose, piece->name, &meshes[0]) &&
           bake_mesh(arena, &piece->collider, &pose, piece->collider_name, &meshes[1]);
}

static bool gather(arena *arena, double scale, draft *draft) {
    piece *piece = draft->piece;
    return (piece->name = path_stem(arena, draft->model.path)) &&
           (piece->collider_name = text_format(arena, "%s_collider", piece->name)) &&
           rig_load(arena, &draft->model, scale, &piece->rig) && surfaces_gather(draft);
}

bool still_bake(mw_recipe *recipe, const document *source, const model *model, double scale, piece *piece,
                mw_mesh meshes[2]) {
    arena scratch = arena_make(recipe->arena.context);
    struct piece unwanted = {0};
    draft draft = {
        .arena = &recipe->arena, .scratch = &scratch, .piece = piece ? piece : &unwanted, .model = *model};
    bool is_loaded = gather(draft.arena, scale, &draft);
    if (!is_loaded) document_locate(scratch.context, source, false);
    is_loaded = is_loaded && surfaces_finish(&draft) && bake(draft.arena, &scratch, draft.piece, meshes);
    arena_free(&scratch);
    return is_loaded;
}

void still_list(const mw_mesh meshes[2], uint32_t parts, mw_mesh *list, size_t *count, int32_t indices[2]) {
    bool has_collider = meshes[1].primitive_count > 0;
    indices[0] = indices[1] = -1;
    if (parts & MW_PART_MESHES) list[indices[0] = (int32_t)(*count)++] = meshes[0];
    if (!(parts & MW_PART_COLLIDERS)) return;
    indices[1] = indices[0];
    if (has_collider || indices[0] < 0) list[indices[1] = (int32_t)(*count)++] = meshes[has_collider];
}
