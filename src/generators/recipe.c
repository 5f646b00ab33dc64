#include "generators/generator.h"

#include "base/text.h"
#include "generators/judging.h"
#include "generators/saved_level.h"

#include <string.h>

enum { FORMAT = 1 };

bool recipe_screen(context *context, const document *source) {
    document_warn_of_commas(context, source);
    return !document_find(source, "format") || document_version(context, source, "format", FORMAT);
}

static bool load(mw_recipe *recipe, const document *source) {
    arena *arena = &recipe->arena;
    context *context = arena->context;
    const document *name = document_find(source, "generator");
    if (saved_level_recognise(source))
        return fail(context, MW_ERROR_INPUT, "%s: is a saved level, not a recipe; export or check it instead",
                    recipe->path);
    TRY(recipe_screen(context, source));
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
    size_t size;
    TRY(judging_join_options(arena, recipe->generator, &recipe->option_table, &size));
    recipe->options = arena_allocate(arena, 1, size);
    return recipe->options && options_read(arena, &recipe->option_table, source, recipe->path, recipe->options) &&
           recipe->generator->prepare(recipe) && judging_prepare(recipe);
}

mw_recipe *recipe_from_document(arena *arena, const char *path, const document *source, recipe_origin origin) {
    mw_recipe *recipe = source ? arena_allocate(arena, 1, sizeof *recipe) : NULL;
    if (!recipe) {
        arena_free(arena);
        return NULL;
    }
    recipe->arena = *arena;
    recipe->references = 1;
    recipe->path = path;
    recipe->origin = origin;
    recipe->reader = arena->context->call.reader;
    if (!load(recipe, source)) {
        recipe_release(recipe);
        return NULL;
    }
    recipe->origin = (recipe_origin){0};
    arena_detach(&recipe->arena);
    return recipe;
}

bool recipe_set(arena *arena, document *source, const char *setting) {
    const document *name = document_find(source, "generator");
    for (size_t i = 0; name && name->kind == DOCUMENT_SCALAR && generators[i]; i++)
        if (generators[i]->set && text_equals_loosely(name->text, generators[i]->name))
            return generators[i]->set(arena, source, setting);
    return document_set(arena, source, setting);
}

static bool apply_settings(arena *arena, document *source) {
    const mw_call *call = &arena->context->call;
    for (size_t i = 0; i < call->setting_count; i++) {
        if (!call->settings[i]) return fail(arena->context, MW_ERROR_USAGE, "a setting of the mw_call is NULL");
        TRY(recipe_set(arena, source, call->settings[i]));
    }
    return true;
}

mw_recipe *recipe_parse(context *context, const char *path, bytes text) {
    arena arena = arena_make(context);
    const char *file = text_copy(&arena, path);
    document *source = file ? document_parse(&arena, file, text) : NULL;
    return recipe_from_document(&arena, file, source && apply_settings(&arena, source) ? source : NULL,
                                (recipe_origin){0});
}

static bool adopt_assets(asset_list *assets, const asset_list *from) {
    for (const asset *file = from->files.items; file < from->files.items + from->files.count; file++) {
        size_t known = 0;
        while (known < assets->files.count && strcmp(assets->files.items[known].path, file->path) != 0) known++;
        if (known == assets->files.count) TRY(LIST_PUSH(assets->arena, assets->files, *file));
    }
    return true;
}

const mw_recipe *recipe_include(mw_recipe *recipe, const char *path, const generator *wanted) {
    context *context = recipe->arena.context;
    if (!LIST_RESERVE(&recipe->arena, recipe->included, recipe->included.count + 1)) return NULL;
    arena arena = arena_make(context);
    bytes text;
    const char *file = text_copy(&arena, path);
    bool is_read = file && input_read_asset(&arena, &recipe->assets, file, &text);
    const document *source = is_read ? document_parse(&arena, file, text) : NULL;
    const document *name = document_find(source, "generator");
    /* Before it is prepared, so that no recipe can include itself. */
    if (name && name->kind == DOCUMENT_SCALAR && !text_equals_loosely(name->text, wanted->name)) {
        (void)fail_at(context, name, "%s needs a recipe with \"generator: %s\" here", recipe->path, wanted->name);
        source = NULL;
    }
    const mw_recipe *inner = recipe_from_document(&arena, file, source, (recipe_origin){0});
    if (inner) recipe->included.items[recipe->included.count++] = inner;
    return inner && adopt_assets(&recipe->assets, &inner->assets) ? inner : NULL;
}

void recipe_release(const mw_recipe *recipe) {
    mw_recipe *owned = (mw_recipe *)recipe;
    if (!owned || atomic_fetch_sub(&owned->references, 1) != 1) return;
    for (size_t i = 0; i < owned->included.count; i++) recipe_release(owned->included.items[i]);
    arena_free(&owned->arena);
}
