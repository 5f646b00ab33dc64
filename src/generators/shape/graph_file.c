/* What a model node's file holds. */
#include "generators/shape/graph.h"

#include "generators/models.h"
#include "generators/shape/surface.h"

static bool weld_model(arena *arena, mw_recipe *holder, const document *place, entry *node) {
    baked_variants baked;
    sculpture sculpture = {.arena = &holder->arena, .most_triangles = UINT32_MAX / 3};
    TRY(models_load_baked(holder, place, node->options->file, 1, 1, &baked));
    if (!surface_weld(&sculpture, &baked.items->meshes[0], &holder->materials)) {
        context_prefix(arena->context, "%s: ", node->options->file);
        return graph_blame(arena->context, node);
    }
    solid welded = sculpture_solid(&sculpture);
    if (welded.triangle_count == 0)
        return fail_at(arena->context, place, "%s has no triangles to make a shape of", node->options->file);
    node->hash = hash_bytes(node->hash, welded.positions, welded.vertex_count * sizeof *welded.positions);
    node->hash = hash_bytes(node->hash, welded.indices, 3 * welded.triangle_count * sizeof *welded.indices);
    node->hash = hash_bytes(node->hash, welded.paints, welded.triangle_count * sizeof *welded.paints);
    return solid_copy(arena, &welded, &node->model);
}

bool graph_read_file(arena *arena, asset_list *assets, const nesting *nesting, entry *node) {
    const document *place = option_place(node->options->source, "file");
    if (models_is_recipe(node->options->file)) {
        node->nested = graph_load_within(arena, assets, node->options->file, nesting);
        if (node->nested)
            node->hash = hash_integer(node->hash, node->nested->hash);
        else
            document_locate(arena->context, place, false);
        return node->nested != NULL;
    }
    /* The model's own materials and meshes are wanted only until it is welded, but its files stay assets. */
    mw_recipe holder = {.arena = arena_make(arena->context), .assets = *assets};
    holder.materials.arena = &holder.arena;
    bool is_read = weld_model(arena, &holder, place, node);
    *assets = holder.assets;
    arena_free(&holder.arena);
    return is_read;
}
