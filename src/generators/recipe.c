#include "generators/generator.h"

#include "base/text.h"
#include "generators/saved_level.h"

static bool load(mw_recipe *recipe, const document *source) {
    arena *arena = &recipe->arena;
    context *context = arena->context;
    const document *name = document_find(source, "generator");
    if (saved_level_recognise(source))
        return fail(context, MW_ERROR_INPUT, "%s: is a saved level, not a recipe; export or check it instead",
                    recipe->path);
    if (!name || name->kind != DOCUMENT_SCALAR)
        return fail_at(context, name ? name : source,
                       "a recipe is a map of options that names its generator, as in \"generator: %s\"",
                       generators[0]->name);
    recipe->generator = generator_find(context, name->text);
    if (!recipe->generator) {
        document_locate(context, name, false);
        return false;
    }
    const document *seed = document_find(source, "seed");
    if (seed)
        return fail_at_key(context, seed, "a recipe has no seed, as it serves them all; pass one with --seed");
    recipe->assets.arena = recipe->materials.arena = arena;
    recipe->options = arena_allocate(arena, 1, recipe->generator->options_size);
    return recipe->options &&
           options_read(arena, recipe->generator->options, source, recipe->path, recipe->options) &&
           recipe->generator->prepare(recipe);
}

mw_recipe *recipe_from_document(arena *arena, const char *path, const document *source) {
    mw_recipe *recipe = source ? arena_allocate(arena, 1, sizeof *recipe) : NULL;
    if (!recipe) {
        arena_free(arena);
        return NULL;
    }
    recipe->arena = *arena;
    recipe->references = 1;
    recipe->path = path;
    recipe->reader = arena->context->call.reader;
    if (!load(recipe, source)) {
        arena_free(&recipe->arena);
        return NULL;
    }
    arena_detach(&recipe->arena);
    return recipe;
}

static bool apply_settings(arena *arena, document *source) {
    const mw_call *call = &arena->context->call;
    for (size_t i = 0; i < call->setting_count; i++) {
        if (!call->settings[i]) return fail(arena->context, MW_ERROR_USAGE, "a setting of the mw_call is NULL");
        TRY(document_set(arena, source, call->settings[i]));
    }
    return true;
}

mw_recipe *recipe_parse(context *context, const char *path, bytes text) {
    arena arena = arena_make(context);
    const char *file = text_copy(&arena, path);
    document *source = file ? document_parse(&arena, file, text) : NULL;
    return recipe_from_document(&arena, file, source && apply_settings(&arena, source) ? source : NULL);
}

void recipe_release(const mw_recipe *recipe) {
    mw_recipe *owned = (mw_recipe *)recipe;
    if (owned && atomic_fetch_sub(&owned->references, 1) == 1) arena_free(&owned->arena);
}
