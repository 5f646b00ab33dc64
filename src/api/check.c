#include "api/api.h"

#include "generators/modules/modules.h"
#include "generators/saved_level.h"

static mw_status conclude(context *context, report *findings, bool is_checked, mw_report **result,
                          mw_error *error) {
    if (is_checked) report_verdict(findings, context);
    if (is_checked && result) {
        arena_detach(&findings->arena);
        *result = &findings->result;
    } else {
        report_free(findings);
    }
    return context_finish(context, error);
}

mw_status mw_level_check(const mw_level *level, const mw_call *call, mw_report **report, mw_error *error) {
    context context;
    if (report) *report = NULL;
    struct report *findings =
        context_init(&context, call) && REQUIRE(&context, level) ? report_make(&context) : NULL;
    return conclude(&context, findings, findings && level_check((const struct level *)level, findings), report,
                    error);
}

static level *open_or_generate(arena *scratch, const char *path, uint64_t seed) {
    context *context = scratch->context;
    bytes text;
    const document *root = input_read(scratch, path, &text) ? document_parse(scratch, path, text) : NULL;
    if (!root) return NULL;
    if (saved_level_recognise(root)) return saved_level_open(context, path, root);
    mw_recipe *recipe = recipe_parse(context, path, text);
    level *level = recipe ? level_generate(context, recipe, seed) : NULL;
    recipe_release(recipe);
    return level;
}

static bool check_file(context *context, const char *path, uint64_t seed, report *report) {
    if (model_is_known_format(path) && context->call.setting_count > 0)
        return fail(context, MW_ERROR_USAGE, "%s: settings change a recipe, not a model", path);
    if (model_is_known_format(path)) return modules_check_model(path, report);
    arena scratch = arena_make(context);
    context->call.parts = 0; /* the check builds what it needs */
    level *level = open_or_generate(&scratch, path, seed);
    arena_free(&scratch);
    bool has_kit = level && level->recipe->generator == &modules_generator;
    bool is_checked = level && (!has_kit || modules_check_kit(level->recipe, report)) && level_check(level, report);
    level_free(level);
    return is_checked;
}

mw_status mw_file_check(const char *path, uint64_t seed, const mw_call *call, mw_report **report, mw_error *error) {
    context context;
    if (report) *report = NULL;
    struct report *findings =
        context_init(&context, call) && REQUIRE(&context, path) ? report_make(&context) : NULL;
    return conclude(&context, findings, findings && check_file(&context, path, seed, findings), report, error);
}

void mw_report_free(mw_report *report) {
    report_free((struct report *)report);
}
