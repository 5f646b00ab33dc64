#include "generators/saved_level.h"

#include "base/path.h"
#include "base/text.h"
#include "generators/judging.h"
#include "generators/tasting.h"

#include <string.h>

enum { FORMAT = 1 };

/* Most JSON readers round a number beyond 2^53, so a larger seed is a string. */
static void write_seed(json_writer *writer, uint64_t seed) {
    char digits[24] = "";
    text_append(digits, sizeof digits, "%llu", (unsigned long long)seed);
    (seed < 9000000000000000u ? json_put_raw : json_put_text)(writer, "seed", digits);
}

static bool write_assets(arena *scratch, json_writer *writer, const asset_list *assets, const char *path) {
    json_open_array(writer, "assets");
    for (size_t i = 0; i < assets->files.count; i++) {
        const char *relative = path_from(scratch, path, assets->files.items[i].path);
        TRY(relative);
        json_open_object(writer, NULL);
        json_put_text(writer, "path", relative);
        json_put_text(writer, "hash", number_text_hash(assets->files.items[i].hash).text);
        json_close_object(writer);
    }
    json_close_array(writer);
    return true;
}

bool saved_level_write(output_set *set, const mw_level *model, const char *path) {
    const level *level = (const struct level *)model;
    const mw_recipe *recipe = level->recipe;
    json_writer writer = {.sink = output_set_open(set, path), .indented_depth = 3};
    TRY(writer.sink);
    json_open_object(&writer, NULL);
    json_put_integer(&writer, "format", FORMAT);
    json_put_text(&writer, "generator", model->generator);
    write_seed(&writer, model->seed);
    json_put_text(&writer, "hash", number_text_hash(model->hash).text);
    json_open_object(&writer, "metrics");
    json_put_members(&writer, model->metrics, model->metric_count);
    json_close_object(&writer);

    json_open_object(&writer, "plan");
    json_open_object(&writer, "options");
    TRY(options_write(&set->arena, &writer, &recipe->option_table, recipe->options, path));
    json_close_object(&writer);
    TRY(write_assets(&set->arena, &writer, &recipe->assets, path));
    recipe->generator->write_plan(level, &writer);
    json_close_object(&writer);
    json_close_object(&writer);
    return sink_is_sound(writer.sink);
}

bool saved_level_recognise(const document *root) {
    return document_find(root, "plan") || (document_find(root, "format") && document_find(root, "seed"));
}

static bool read_header(context *context, const document *root, uint64_t *seed) {
    const document *node;
    if (!saved_level_recognise(root))
        return fail_at(context, root,
                       "is not a saved level; make one with \"mapwright generate RECIPE -o level.json\"");
    TRY(document_version(context, root, "format", FORMAT));
    TRY(document_need(context, root, "generator", DOCUMENT_SCALAR, &node));
    const document *planner = document_find(document_find(document_find(root, "plan"), "options"), "generator");
    if (planner && planner->text && !text_equals_loosely(planner->text, node->text))
        return fail_at(context, node, "must be \"%.80s\", which made the plan", planner->text);
    TRY(document_need(context, root, "seed", DOCUMENT_SCALAR, &node));
    return number_parse_unsigned(node->text, seed) || fail_at(context, node, "must be a whole number, at least 0");
}

/* The recipe keeps its options' document, so that is copied out of the far larger plan's. */
static mw_recipe *read_recipe(context *context, const char *path, const document *plan) {
    const document *options;
    if (!document_need(context, plan, "options", DOCUMENT_MAP, &options)) return NULL;
    arena arena = arena_make(context);
    const char *file = text_copy(&arena, path);
    mw_recipe *recipe = recipe_from_document(&arena, file, file ? document_copy(&arena, options, file) : NULL,
                                             (recipe_origin){.plan = plan});
    if (context->error.status == MW_ERROR_IO)
        text_append(context->error.message, sizeof context->error.message,
                    ". A saved level finds its assets by relative paths, so move them together");
    else if (!recipe && strstr(context->error.message, "unknown option"))
        text_append(context->error.message, sizeof context->error.message,
                    " (if a later release saved this level, update Mapwright)");
    return recipe;
}

/* The level's own hash rests on it. */
static void adopt_hash(const mw_recipe *recipe, const char *path, uint64_t hash) {
    asset_set_hash(&((mw_recipe *)recipe)->assets, path, hash);
    for (size_t i = 0; i < recipe->included.count; i++) adopt_hash(recipe->included.items[i], path, hash);
}

/* By name and not by path, as the folders may have been moved. */
static bool names_asset(const char *listed, const asset *asset) {
    for (const char *at = listed; *at; at++)
        if (*at == '/' || *at == '\\') listed = at + 1;
    return text_equals_loosely(listed, path_name(asset->path));
}

static bool verify_assets(context *context, mw_recipe *recipe, const document *plan) {
    const document *list, *path, *hash;
    TRY(document_need(context, plan, "assets", DOCUMENT_LIST, &list));
    for (size_t i = 0; i < recipe->assets.files.count; i++) {
        const asset *asset = &recipe->assets.files.items[i];
        bool is_listed = false;
        for (size_t k = 0; k < list->children.count && !is_listed; k++) {
            TRY(document_need(context, list->children.items[k], "hash", DOCUMENT_SCALAR, &hash));
            TRY(document_need(context, list->children.items[k], "path", DOCUMENT_SCALAR, &path));
            if (!names_asset(path->text, asset)) continue;
            if (text_equals_loosely(hash->text, number_text_hash(asset->hash_of_bytes).text))
                adopt_hash(recipe, asset->path, asset->hash_of_bytes);
            is_listed = text_equals_loosely(hash->text, number_text_hash(asset->hash).text);
        }
        if (is_listed) continue;
        /* It is meant to be learnt again, from levels that it helped to choose. */
        if (asset_is_taste(recipe, asset)) {
            warn(context, "%s: %s has changed since this level was saved, and so may its taste", recipe->path,
                 asset->path);
            continue;
        }
        if (!context->call.accept_changed_assets)
            return fail(context, MW_ERROR_INPUT,
                        "%s: %s has changed since this level was saved; restore it, generate the level again, or "
                        "pass --accept-changed-assets",
                        recipe->path, asset->path);
        warn(context, "%s: %s has changed since this level was saved; check the level", recipe->path, asset->path);
    }
    return true;
}

level *saved_level_open_with(context *context, const char *path, const document *root, const mw_recipe *recipe) {
    uint64_t seed = 0;
    const document *plan;
    if (!read_header(context, root, &seed) || !document_need(context, root, "plan", DOCUMENT_MAP, &plan))
        return NULL;
    level *level = level_make(context, recipe, seed);
    if (!level || !recipe->generator->read_plan(level, plan) || !level_build(level) || !level_judge(level)) {
        level_free(level);
        return NULL;
    }
    const document *hash = document_find(root, "hash");
    bool is_same = hash && hash->text && text_equals_loosely(hash->text, number_text_hash(level->model.hash).text);
    if (!is_same && !context->call.accept_changed_assets)
        warn(context, "%s: the plan no longer matches its hash, so it has been edited; check the level", path);
    return level;
}

level *saved_level_open(context *context, const char *path, const document *root) {
    uint64_t seed = 0;
    const document *plan;
    if (context->call.setting_count > 0) {
        context_record(context, MW_ERROR_USAGE, "%s: settings change a recipe, not a saved level", path);
        return NULL;
    }
    if (!read_header(context, root, &seed) || !document_need(context, root, "plan", DOCUMENT_MAP, &plan))
        return NULL;
    mw_recipe *recipe = read_recipe(context, path, plan);
    bool is_sound = recipe && verify_assets(context, recipe, plan);
    level *level = is_sound ? saved_level_open_with(context, path, root, recipe) : NULL;
    recipe_release(recipe);
    return level;
}

bool saved_levels_share_recipe(const document *root, const document *other) {
    static const char *const keys[] = {"options", "assets", "music", "music_hash"}; /* all that preparing reads */
    const document *own = document_find(root, "plan"), *theirs = document_find(other, "plan");
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        TRY(documents_are_equal(document_find(own, keys[i]), document_find(theirs, keys[i])));
    return true;
}
