#include "generators/edit.h"

#include "base/os.h"
#include "base/text.h"
#include "generators/edit_text.h"
#include "generators/judging.h"

#include <string.h>

static const document *options_of(const level *level) {
    return *(const document *const *)level->recipe->options;
}

static bool is_listed(const char *const *names, const char *name) {
    for (; *names; names++)
        if (text_equals_loosely(*names, name)) return true;
    return false;
}

static bool any_changes(const level *edited, const level *old, const char *const *names, bool if_listed) {
    const option_table *table = edited->recipe->generator->options;
    for (const option *option = table->options; option < table->options + table->count; option++)
        if (is_listed(names, option->name) == if_listed &&
            !documents_are_equal(document_find(options_of(edited), option->name),
                                 document_find(options_of(old), option->name)))
            return true;
    return false;
}

bool edit_changes(const level *edited, const level *old, const char *const *names) {
    return any_changes(edited, old, names, true);
}

bool edit_changes_others(const level *edited, const level *old, const char *const *names) {
    return any_changes(edited, old, names, false);
}

bool edit_verify(const level *edited) {
    context *context = edited->arena.context;
    report *report = report_make(context);
    bool is_sound = report && level_check_promises(edited, report) && report_verdict(report, context);
    report_free(report);
    if (context->error.status == MW_ERROR_CHECK) context->error.status = MW_ERROR_RULES;
    return is_sound;
}

/* NULL on failure. */
static mw_recipe *recipe_with_settings(context *context, const level *old, const edit *settings, size_t count) {
    arena arena = arena_make(context);
    const char *file = text_copy(&arena, old->recipe->path);
    document *source = file ? document_copy(&arena, options_of(old), file) : NULL;
    for (size_t i = 0; source && i < count; i++)
        if (!recipe_set(&arena, source, settings[i].value)) source = NULL;
    if (source &&
        !documents_are_equal(document_find(source, "generator"), document_find(options_of(old), "generator"))) {
        context_record(context, MW_ERROR_USAGE, "a level cannot change its generator; generate a new one");
        source = NULL;
    }
    return recipe_from_document(&arena, file, source, (recipe_origin){.earlier = old->recipe});
}

/* `count` is above 1 only for a run of settings, which may make sense only together. The result has no build. */
static level *apply(context *context, const level *old, const edit *edits, size_t count) {
    const mw_recipe *changed = edits->verb == EDIT_SET ? recipe_with_settings(context, old, edits, count) : NULL;
    level *edited = changed || edits->verb != EDIT_SET
                        ? level_make(context, changed ? changed : old->recipe, old->model.seed)
                        : NULL;
    recipe_release(changed);
    if (!edited) return NULL;
    edited->model.parts = 0;
    if (old->recipe->generator->edit(edited, old, edits)) return edited;
    level_free(edited);
    return NULL;
}

/* Pins go first, so that they protect from a reroll wherever it stands in the list. */
static bool parse_all(arena *scratch, const char *const *texts, size_t count, edit *edits, const char **sorted) {
    size_t done = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < count; i++) {
            edit edit;
            if (!texts[i]) return fail(scratch->context, MW_ERROR_USAGE, "edit %zu is NULL", i);
            if (!edit_parse(scratch, texts[i], &edit)) {
                context_prefix(scratch->context, "\"%.200s\": ", texts[i]);
                return false;
            }
            if ((edit.verb == EDIT_PIN || edit.verb == EDIT_UNPIN) == (pass == 0))
                sorted[done] = texts[i], edits[done++] = edit;
        }
    }
    return true;
}

static level *apply_all(arena *scratch, const level *old, const char *const *texts, size_t count, uint64_t seed) {
    context *context = scratch->context;
    level *latest = NULL;
    edit *edits;
    const char **sorted;
    if (!ALLOCATE(scratch, edits, count) || !ALLOCATE(scratch, sorted, count) ||
        !parse_all(scratch, texts, count, edits, sorted))
        return NULL;
    for (size_t i = 0, run; i < count; i += run) {
        for (run = 1; edits[i].verb == EDIT_SET && i + run < count && edits[i + run].verb == EDIT_SET;) run++;
        edits[i].run = run;
        edits[i].is_followed = i + run < count && edits[i + run].verb == edits[i].verb;
        /* With the level's hash, so that to reroll again gives something new. */
        edits[i].seed = hash_text(hash_integer(old->model.hash, seed), edits[i].spelling);
        level *next = apply(context, latest ? latest : old, edits + i, run);
        level_free(latest);
        latest = next;
        mw_status status = context->error.status;
        if (latest) continue;
        if (status == MW_ERROR_RULES || status == MW_ERROR_USAGE)
            context_prefix(context, "%s: cannot %.200s: ", old->recipe->path, sorted[i]);
        break;
    }
    return latest;
}

/* The level that is handed over is built later, as that may take the old one apart. */
static bool meets_conditions(const level *edited) {
    context *context = edited->arena.context;
    if (!judging_is_needed(edited->recipe) || edited->chunk[0] != 0 || edited->chunk[1] != 0) return true;
    level *trial = level_make(context, edited->recipe, edited->model.seed);
    double shortfall = 0;
    TRY(trial);
    trial->model.parts = 0, trial->plan = edited->plan;
    if (level_build(trial) && level_judge(trial) && level_shortfall(context, trial, &shortfall) && shortfall > 0)
        context_record(context, MW_ERROR_RULES,
                       "%s: the edited level would miss %s. Try another --seed, or set \"require\" too",
                       edited->recipe->path, level_misses(context, trial).text);
    level_free(trial);
    return context->error.status == MW_OK;
}

level *level_edit_plan(context *context, const level *old, const char *const *edits, size_t count, uint64_t seed) {
    arena scratch = arena_make(context);
    level *edited = apply_all(&scratch, old, edits, count, seed);
    arena_free(&scratch);
    return edited;
}

level *level_edit(context *context, const level *old, level *donor, const char *const *edits, size_t count,
                  uint64_t seed) {
    double start = os_seconds();
    level *edited = level_edit_plan(context, old, edits, count, seed);
    if (!edited || !meets_conditions(edited)) {
        level_free(edited);
        return NULL;
    }
    edited->model.plan_seconds = os_seconds() - start;
    edited->model.parts = level_parts_for(edited->recipe, context->call.parts);
    edited->earlier = donor;
    bool is_built = level_build(edited) && level_judge(edited);
    edited->earlier = NULL;
    if (is_built) return edited;
    level_free(edited);
    return NULL;
}
