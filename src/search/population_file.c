#include "search/population_file.h"

#include "base/path.h"
#include "base/text.h"
#include "generators/tasting.h"
#include "search/mutation.h"

#include <string.h>

enum { FORMAT = 1 };
#define KIND "mapwright population"

/* Of the generator's own options: "require", "taste", "score" and "vary" may change from one search to the next. */
static bool hash_options(arena *scratch, const mw_recipe *recipe, number_string *digits) {
    uint64_t hash = 0;
    TRY(options_hash(scratch, recipe->generator->options, recipe->options, &hash));
    *digits = number_text_hash(hash);
    return true;
}

static number_string hash_assets(const mw_recipe *recipe, bool of_bytes) {
    uint64_t hash = 0;
    for (size_t i = 0; i < recipe->assets.files.count; i++) {
        const asset *asset = &recipe->assets.files.items[i];
        if (!asset_is_taste(recipe, asset)) hash += hash_integer(0, of_bytes ? asset->hash_of_bytes : asset->hash);
    }
    return number_text_hash(hash);
}

/* ---- Writing ---- */

static bool write_member(arena *scratch, json_writer *writer, const evolution *evolution, const member *member) {
    const varied_list *varied = &evolution->recipe->judging->varied;
    const mw_level *model = &member->level->model;
    char seed[24] = "";
    text_append(seed, sizeof seed, "%llu", (unsigned long long)model->seed);
    json_open_object(writer, NULL);
    json_put_text(writer, "seed", seed);
    json_put_text(writer, "hash", number_text_hash(model->hash).text);
    json_put_number(writer, "score", member->score);
    if (evolution->traits[0]) json_put_numbers(writer, "diverse", member->traits, 2);
    json_open_object(writer, "varied");
    for (size_t i = 0; i < varied->count; i++) {
        if (isnan(member->values[i])) continue;
        const char *value = varied_value_text(scratch, &varied->items[i], member->values[i]);
        TRY(value);
        json_put_text(writer, varied->items[i].name, value);
    }
    json_close_object(writer);
    json_open_object(writer, "metrics");
    json_put_members(writer, model->metrics, model->metric_count);
    json_close_object(writer);
    json_open_object(writer, "plan");
    evolution->recipe->generator->write_plan(member->level, writer);
    json_close_object(writer);
    json_close_object(writer);
    return true;
}

bool population_file_write(output_set *set, const evolution *evolution, const char *path) {
    const mw_search *search = &evolution->search;
    const population *population = &evolution->population;
    json_writer writer = {.sink = output_set_open(set, path), .indented_depth = 3};
    number_string options;
    TRY(writer.sink && hash_options(&set->arena, evolution->recipe, &options));
    json_open_object(&writer, NULL);
    json_put_text(&writer, "kind", KIND);
    json_put_integer(&writer, "format", FORMAT);
    json_put_text(&writer, "generator", evolution->recipe->generator->name);
    json_put_text(&writer, "recipe", path_name(evolution->recipe->path));
    json_put_text(&writer, "options_hash", options.text);
    json_put_text(&writer, "assets_hash", hash_assets(evolution->recipe, false).text);
    json_put_integer(&writer, "evaluations",
                     (int64_t)(evolution->earlier_evaluations + evolution->state.evaluations));
    if (search->objective) json_put_text(&writer, search->minimize ? "minimize" : "maximize", search->objective);
    if (population->cells > 0) {
        json_put_integer(&writer, "cells", population->cells);
        json_open_array(&writer, "diverse");
        for (int i = 0; i < 2; i++) {
            json_open_object(&writer, NULL);
            json_put_text(&writer, "expression", search->diverse[i]);
            json_put_number(&writer, "step", population->axes[i].step);
            json_close_object(&writer);
        }
        json_close_array(&writer);
    }
    json_open_array(&writer, "levels");
    for (size_t i = 0; i < population->sound_count; i++)
        TRY(write_member(&set->arena, &writer, evolution, population->members[i]));
    json_close_array(&writer);
    json_close_object(&writer);
    return sink_is_sound(writer.sink);
}

/* ---- Reading ---- */

static bool verify_origin(arena *scratch, const evolution *evolution, const document *root) {
    context *context = scratch->context;
    const mw_recipe *recipe = evolution->recipe;
    const char *path = evolution->search.from;
    const document *kind = document_find(root, "kind"), *generator, *name, *options, *assets;
    number_string own;
    if (!kind || kind->kind != DOCUMENT_SCALAR || !text_equals_loosely(kind->text, KIND))
        return fail(context, MW_ERROR_INPUT, "%s: is not a population; a search writes one to NAME.population.json",
                    path);
    TRY(document_version(context, root, "format", FORMAT));
    TRY(document_need(context, root, "generator", DOCUMENT_SCALAR, &generator) &&
        document_need(context, root, "recipe", DOCUMENT_SCALAR, &name) &&
        document_need(context, root, "options_hash", DOCUMENT_SCALAR, &options) &&
        document_need(context, root, "assets_hash", DOCUMENT_SCALAR, &assets) &&
        hash_options(scratch, recipe, &own));
    if (!text_equals_loosely(generator->text, recipe->generator->name) ||
        !text_equals_loosely(options->text, own.text))
        return fail(
            context, MW_ERROR_INPUT,
            "%s: is of another recipe: the %.80s recipe %.200s, whose options differed from those of %s. Use "
            "that recipe with the same settings, or start afresh; only \"require\", \"taste\", \"score\" "
            "and \"vary\" may change",
            path, generator->text, name->text, recipe->path);
    return text_equals_loosely(assets->text, hash_assets(recipe, false).text) ||
           text_equals_loosely(assets->text, hash_assets(recipe, true).text) ||
           context->call.accept_changed_assets ||
           fail(context, MW_ERROR_INPUT,
                "%s: an asset of %s has changed since this was saved; restore it, start afresh, or pass "
                "--accept-changed-assets",
                path, recipe->path);
}

static bool take_text(evolution *evolution, const document *map, const char *key, const char **text) {
    const document *node;
    TRY(document_need(evolution->context, map, key, DOCUMENT_SCALAR, &node));
    *text = text_copy(&evolution->arena, node->text);
    return *text != NULL;
}

/* The stored steps hold only for the stored grid. */
static bool take_grid(evolution *evolution, const document *root) {
    context *context = evolution->context;
    mw_search *search = &evolution->search;
    const document *axes, *step;
    uint64_t cells;
    TRY(document_need(context, root, "diverse", DOCUMENT_LIST, &axes) &&
        document_need_whole(context, root, "cells", &cells));
    if (axes->children.count != 2 || cells < 2 || cells > MOST_CELLS)
        return fail_at(context, axes, "a grid has two axes, and from 2 to %d cells along each", MOST_CELLS);
    if (search->cells == 0) search->cells = (uint32_t)cells;
    for (int i = 0; i < 2; i++) {
        const char *expression;
        TRY(take_text(evolution, axes->children.items[i], "expression", &expression) &&
            document_need(context, axes->children.items[i], "step", DOCUMENT_SCALAR, &step));
        if (!search->diverse[i]) search->diverse[i] = expression;
        if (strcmp(search->diverse[i], expression) == 0 && search->cells == cells)
            TRY(document_number(context, step, 0, 1.7e308, &evolution->population.axes[i].step));
    }
    return true;
}

static bool take_aims(evolution *evolution, const document *root) {
    mw_search *search = &evolution->search;
    const char *sense = document_find(root, "minimize") ? "minimize" : "maximize";
    TRY(document_need_whole(evolution->context, root, "evaluations", &evolution->earlier_evaluations));
    if (evolution->earlier_evaluations > (uint64_t)1 << 53)
        return fail_at(evolution->context, document_find(root, "evaluations"), "is more than any search has run");
    if (!search->objective && !search->score && document_find(root, sense)) {
        search->minimize = document_find(root, "minimize") != NULL;
        TRY(take_text(evolution, root, sense, &search->objective));
    }
    return !document_find(root, "diverse") || take_grid(evolution, root);
}

const document *population_file_open(arena *scratch, evolution *evolution) {
    const char *path = evolution->search.from;
    bytes text;
    const document *root = input_read(scratch, path, &text) ? document_from_json(scratch, path, text) : NULL;
    return root && verify_origin(scratch, evolution, root) && take_aims(evolution, root) ? root : NULL;
}

static bool parse_value(const varied_option *option, const char *text, double *value) {
    for (size_t i = 0; i < option->choices.count; i++) {
        *value = (double)i;
        if (strcmp(option->choices.items[i], text) == 0) return true;
    }
    return option->choices.count == 0 && number_parse(text, value) && *value >= option->low &&
           *value <= option->high;
}

/* Fails with MW_ERROR_RULES if the recipe no longer allows a value. */
static bool read_values(context *context, const varied_list *varied, const document *stored, double *values) {
    for (size_t i = 0; i < varied->count; i++) values[i] = NAN;
    for (size_t i = 0; i < stored->children.count; i++) {
        const document *value = stored->children.items[i];
        if (value->kind != DOCUMENT_SCALAR) return fail_at(context, value, "must be a single value");
        size_t k = 0;
        while (k < varied->count && !text_equals_loosely(varied->items[k].name, value->key)) k++;
        if (k == varied->count || !parse_value(&varied->items[k], value->text, &values[k]))
            return fail(context, MW_ERROR_RULES, "\"vary\" no longer allows %.200s=%.200s", value->key,
                        value->text);
    }
    return true;
}

static bool read_member(context *context, const evolution *evolution, const document *stored, member *member) {
    const document *varied, *plan;
    uint64_t seed;
    TRY(document_need_whole(context, stored, "seed", &seed) &&
        document_need(context, stored, "varied", DOCUMENT_MAP, &varied) &&
        document_need(context, stored, "plan", DOCUMENT_MAP, &plan) &&
        read_values(context, &evolution->recipe->judging->varied, varied, member->values));
    const mw_recipe *recipe = varied_recipe(context, evolution, member->values);
    level *level = member->level = recipe ? level_make(context, recipe, seed) : NULL;
    recipe_release(recipe);
    TRY(level);
    level->model.parts = level_parts_for(level->recipe, evolution->parts);
    return level->recipe->generator->read_plan(level, plan) && level_build(level) && level_judge(level);
}

bool population_file_take(arena *scratch, evolution *evolution, const document *stored) {
    context *context = scratch->context;
    const document *levels;
    mw_error first = {0};
    size_t left_out = 0;
    TRY(document_need(context, stored, "levels", DOCUMENT_LIST, &levels));
    for (size_t i = 0, count = levels->children.count; i < count; i++) {
        TRY(progress(context, "opening the population", (double)i / (double)count));
        member member = {.birth = count - i};
        bool is_wanted = false;
        struct context task; /* which keeps each level's own progress and warnings to itself */
        context_init_task(&task, context);
        bool is_read = read_member(&task, evolution, levels->children.items[i], &member);
        if (is_read) evolution_assess(&task, evolution, &member, &is_wanted);
        if (is_wanted) {
            member.level->arena.context = context;
            population_add(&evolution->population, &member);
        } else {
            member_free(&member);
        }
        if (i % LARGEST_ROUND == LARGEST_ROUND - 1 || i + 1 == count) population_cull(&evolution->population);
        mw_status status = task.error.status;
        bool is_unfit =
            status == MW_ERROR_RULES || status == MW_ERROR_CHECK || (is_read && status == MW_ERROR_INPUT);
        if (status != MW_OK && !is_unfit) return fail(context, status, "%s", task.error.message);
        if (is_unfit && left_out++ == 0) first = task.error;
    }
    if (left_out > 0)
        warn(context, "%s: %zu of its %zu levels are left out, the first because: %s", evolution->search.from,
             left_out, levels->children.count, first.message);
    return true;
}
