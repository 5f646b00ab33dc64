/* The calls that take one model and write files: rigging it, and drawing it. */
#include "api/api.h"

#include "base/text.h"
#include "generators/modules/autorig/autorig.h"
#include "generators/modules/modules.h"

static document *read_settings(arena *arena, const char *path) {
    const mw_call *call = &arena->context->call;
    document *rig = document_add(arena, NULL, NULL);
    if (!rig) return NULL;
    rig->kind = DOCUMENT_MAP, rig->file = path;
    for (size_t i = 0; i < call->setting_count; i++)
        if (!REQUIRE(arena->context, call->settings[i]) || !document_set(arena, rig, call->settings[i]))
            return NULL;
    return rig;
}

static bool rig_to_files(output_set *set, const char *path, const char *const *paths, size_t path_count) {
    arena *arena = &set->arena;
    context *context = arena->context;
    for (size_t i = 0; i < path_count; i++) {
        TRY(REQUIRE(context, paths[i]));
        if (!text_ends_loosely(paths[i], ".glb") && !text_ends_loosely(paths[i], ".png"))
            return fail(context, MW_ERROR_USAGE,
                        "%s: a rigged piece is written as .glb, and a sheet of its poses as .png", paths[i]);
    }
    document *settings = read_settings(arena, path);
    material_library materials = {.arena = arena};
    asset_list assets = {.arena = arena};
    rig_options options = {0};
    model source;
    rigged_model rigged;
    TRY(settings && options_read(arena, &rig_option_table, settings, path, &options) &&
        model_read(&(model_destination){arena, &materials, &assets}, path, &source) &&
        autorig(arena, &source, &options, &rigged));
    context->call.warning = NULL; /* a sheet reads the model again */
    for (size_t i = 0; i < path_count; i++) {
        TRY(progress(context, "writing", (double)i / (double)path_count));
        TRY(text_ends_loosely(paths[i], ".png")
                ? modules_draw_model(set, path, settings, paths[i])
                : glb_write_model(set, &rigged.model, &materials, rigged.collider, paths[i]));
    }
    return output_set_spare(set, &assets);
}

mw_status mw_model_rig(const char *path, const char *const *paths, size_t path_count, const mw_output *output,
                       const mw_call *call, mw_error *error) {
    context context;
    if (context_init(&context, call) && REQUIRE(&context, path) && (path_count == 0 || REQUIRE(&context, paths))) {
        output_set set;
        if (output_set_init(&set, &context, output)) rig_to_files(&set, path, paths, path_count);
        output_set_finish(&set);
    }
    return context_finish(&context, error);
}

static bool draw(output_set *set, const char *path, const char *picture) {
    context *context = set->arena.context;
    if (!model_is_known_format(path))
        return fail(
            context, MW_ERROR_USAGE,
            "%s: is no model, and only a model has a sheet of poses; to draw a level, generate or export it", path);
    if (!text_ends_loosely(picture, ".png"))
        return fail(context, MW_ERROR_USAGE, "%s: a sheet of poses is written as .png", picture);
    return modules_draw_model(set, path, NULL, picture);
}

mw_status mw_model_draw(const char *path, const char *picture, const mw_output *output, const mw_call *call,
                        mw_error *error) {
    context context;
    if (context_init(&context, call) && REQUIRE(&context, path) && REQUIRE(&context, picture)) {
        output_set set;
        if (output_set_init(&set, &context, output)) draw(&set, path, picture);
        output_set_finish(&set);
    }
    return context_finish(&context, error);
}
