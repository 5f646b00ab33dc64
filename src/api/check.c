#include "api/api.h"

#include "api/tile_check.h"
#include "formats/tiled/tiled.h"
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

static bool check_level(const level *level, report *report) {
    return level_check(level, report) && tile_check_keep_map(&level->model, report);
}

mw_status mw_level_check(const mw_level *level, const mw_call *call, mw_report **report, mw_error *error) {
    context context;
    if (report) *report = NULL;
    struct report *findings =
        context_init(&context, call) && REQUIRE(&context, level) ? report_make(&context) : NULL;
    return conclude(&context, findings, findings && check_level((const struct level *)level, findings), report,
                    error);
}

static bool check_kit(const mw_recipe *recipe, report *report) {
    return recipe->generator != &modules_generator || modules_check_kit(recipe, report);
}

/* The kit comes first: its flaws are the likely cause if there is no level, and say more than the refusal. */
static bool check_recipe(context *context, mw_recipe *recipe, uint64_t seed, report *report) {
    TRY(check_kit(recipe, report));
    level *level = level_generate(context, recipe, seed);
    if (!level && context->error.status == MW_ERROR_RULES && report->findings.count > 0) {
        mw_error refusal = context->error;
        context_clear(context);
        return report_fault(report, "no_level", NULL, (vec3){0}, "%s", refusal.message);
    }
    bool is_checked = level && check_level(level, report);
    level_free(level);
    return is_checked;
}

static bool check_document(arena *scratch, const char *path, uint64_t seed, report *report) {
    context *context = scratch->context;
    if (tiled_is_known_format(path)) {
        const document *map = tiled_load(scratch, path);
        return map && tile_check_tiled(scratch, map, report);
    }
    bytes text;
    const document *root = input_read(scratch, path, &text) ? document_parse(scratch, path, text) : NULL;
    TRY(root);
    if (tiled_recognise(root)) return tile_check_tiled(scratch, root, report);
    if (saved_level_recognise(root)) {
        level *level = saved_level_open(context, path, root);
        bool is_checked = level && check_kit(level->recipe, report) && check_level(level, report);
        level_free(level);
        return is_checked;
    }
    mw_recipe *recipe = recipe_parse(context, path, text);
    bool is_checked = recipe && check_recipe(context, recipe, seed, report);
    recipe_release(recipe);
    return is_checked;
}

static bool check_file(context *context, const char *path, uint64_t seed, report *report) {
    if (model_is_known_format(path) && context->call.setting_count > 0)
        return fail(context, MW_ERROR_USAGE, "%s: settings change a recipe, not a model", path);
    if (model_is_known_format(path)) return modules_check_model(path, report);
    arena scratch = arena_make(context);
    context->call.parts = 0; /* the check builds what it needs */
    bool is_checked = check_document(&scratch, path, seed, report);
    arena_free(&scratch);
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
