#include "api/api.h"

#include "base/text.h"
#include "generators/saved_level.h"

#define QUOTED(text) #text
#define VERSION(major, minor, patch) QUOTED(major) "." QUOTED(minor) "." QUOTED(patch)

const char *mw_version(void) {
    return VERSION(MW_VERSION_MAJOR, MW_VERSION_MINOR, MW_VERSION_PATCH);
}

mw_status mw_recipe_load(const char *path, const mw_call *call, mw_recipe **recipe, mw_error *error) {
    context context;
    if (recipe) *recipe = NULL;
    if (context_init(&context, call) && REQUIRE(&context, path) && REQUIRE(&context, recipe)) {
        arena scratch = arena_make(&context);
        bytes text;
        if (model_is_known_format(path))
            context_record(&context, MW_ERROR_INPUT,
                           "%s: is a model, not a recipe; list it in one under \"pieces\"", path);
        else if (input_read(&scratch, path, &text))
            *recipe = recipe_parse(&context, path, text);
        arena_free(&scratch);
    }
    return context_finish(&context, error);
}

mw_status mw_recipe_parse(const char *text, size_t size, const char *path, const mw_call *call, mw_recipe **recipe,
                          mw_error *error) {
    context context;
    if (recipe) *recipe = NULL;
    if (context_init(&context, call) && REQUIRE(&context, text) && REQUIRE(&context, path) &&
        REQUIRE(&context, recipe))
        *recipe = recipe_parse(&context, path, (bytes){(const uint8_t *)text, size});
    return context_finish(&context, error);
}

void mw_recipe_free(mw_recipe *recipe) {
    recipe_release(recipe);
}

mw_level *api_hand_over(level *level) {
    if (!level) return NULL;
    arena_detach(&level->arena);
    return &level->model;
}

mw_status mw_generate(const mw_recipe *recipe, uint64_t seed, const mw_call *call, mw_level **level,
                      mw_error *error) {
    context context;
    if (level) *level = NULL;
    if (context_init(&context, call) && REQUIRE(&context, recipe) && REQUIRE(&context, level))
        *level = api_hand_over(level_generate(&context, recipe, seed));
    return context_finish(&context, error);
}

mw_status mw_generate_chunk(const mw_recipe *recipe, uint64_t seed, int32_t x, int32_t z, const mw_call *call,
                            mw_level **level, mw_error *error) {
    context context;
    if (level) *level = NULL;
    if (context_init(&context, call) && REQUIRE(&context, recipe) && REQUIRE(&context, level))
        *level = api_hand_over(level_generate_chunk(&context, recipe, seed, x, z));
    return context_finish(&context, error);
}

mw_status mw_level_load(const char *path, const mw_call *call, mw_level **level, mw_error *error) {
    context context;
    if (level) *level = NULL;
    if (context_init(&context, call) && REQUIRE(&context, path) && REQUIRE(&context, level)) {
        arena scratch = arena_make(&context);
        bytes text;
        const document *root = NULL;
        if (model_is_known_format(path))
            context_record(&context, MW_ERROR_INPUT, "%s: is a model, not a saved level; give the level's .json",
                           path);
        else if (input_read(&scratch, path, &text))
            root = document_parse(&scratch, path, text);
        if (root) *level = api_hand_over(saved_level_open(&context, path, root));
        arena_free(&scratch);
    }
    return context_finish(&context, error);
}

void mw_level_free(mw_level *level) {
    level_free((struct level *)level);
}
