#include "generators/modules/autorig/workpiece.h"

#include "base/hash.h"
#include "generators/modules/kit/draft.h"

static bool accept(const workpiece *work) {
    const model *source = work->source;
    context *context = work->arena->context;
    bool has_dials = source->animation_count > 0, has_sockets = false;
    for (const model_node *node = source->nodes; node < source->nodes + source->node_count; node++) {
        if (node->mesh >= 0 && node->skin >= 0)
            return fail(context, MW_ERROR_INPUT,
                        "%s: has bones already, and only a static model can be rigged; use it as it is",
                        source->path);
        has_dials |= node->mesh >= 0 && source->meshes[node->mesh].morph_count > 0;
        has_sockets |= node_is_socket(node);
    }
    if (has_dials) warn(context, "%s: rigging drops its own animations and shape keys", source->path);
    if (has_sockets) warn(context, "%s: rigging replaces its own sockets with one at each end", source->path);
    return true;
}

static uint64_t hash_rig(const workpiece *work) {
    uint64_t hash = hash_bytes((uint64_t)work->axis, work->rings.items, work->rings.count * sizeof(double));
    hash = hash_number(hash_number(hash, work->turn), work->slope);
    return hash_number(hash_number(hash, work->options->stretch), work->options->twist);
}

static bool run_stages(workpiece *work, rigged_model *result) {
    TRY(accept(work) && layers_flatten(work) && course_find(work));
    result->has_derived_collider = work->collider.patches.count == 0;
    TRY(parts_anchor(work, &work->visible) && rings_choose(work));
    TRY(result->has_derived_collider ? collider_derive(work) : parts_anchor(work, &work->collider));
    for (int i = 0; i < 2; i++) {
        layer *layer = i ? &work->collider : &work->visible;
        for (size_t p = 0; p < layer->patches.count; p++) TRY(patch_slice(work, &layer->patches.items[p]));
    }
    result->hash = hash_rig(work);
    result->collider = work->collider.patches.count > 0 ? 1 : -1;
    result->model = (model){.path = work->source->path};
    return meshes_build(work, &result->model) && skeleton_build(work, &result->model);
}

bool autorig(arena *arena, const model *source, const rig_options *options, rigged_model *result) {
    struct arena scratch = arena_make(arena->context);
    workpiece work = {.arena = arena, .scratch = &scratch, .source = source, .options = options};
    bool is_rigged = run_stages(&work, result);
    arena_free(&scratch);
    return is_rigged;
}
