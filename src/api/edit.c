#include "api/api.h"

#include "generators/edit.h"

static mw_level *edit_level(context *context, const mw_level *old, mw_level *donor, const char *const *edits,
                            size_t count, uint64_t seed) {
    if (context->call.setting_count == 0)
        return api_hand_over(level_edit(context, (const level *)old, (level *)donor, edits, count, seed));
    context_record(context, MW_ERROR_USAGE,
                   "give a setting as an edit, such as \"set count=50\", and not in the mw_call");
    return NULL;
}

mw_status mw_level_edit(mw_level **level, const char *const *edits, size_t edit_count, uint64_t seed,
                        const mw_call *call, mw_error *error) {
    context context;
    if (!context_init(&context, call) || !REQUIRE(&context, level) || !REQUIRE(&context, *level) ||
        edit_count == 0 || !REQUIRE(&context, edits))
        return context_finish(&context, error);
    if (!call) context.call.parts = (*level)->parts;
    mw_level *edited = edit_level(&context, *level, *level, edits, edit_count, seed);
    if (edited) {
        level_free((struct level *)*level);
        *level = edited;
    }
    return context_finish(&context, error);
}

mw_status mw_level_edit_copy(const mw_level *level, const char *const *edits, size_t edit_count, uint64_t seed,
                             const mw_call *call, mw_level **edited, mw_error *error) {
    context context;
    if (edited) *edited = NULL;
    if (!context_init(&context, call) || !REQUIRE(&context, level) || !REQUIRE(&context, edits) ||
        !REQUIRE(&context, edited))
        return context_finish(&context, error);
    if (!call) context.call.parts = level->parts;
    if (edit_count == 0)
        context_record(&context, MW_ERROR_USAGE, "there is no edit to make; give at least one");
    else
        *edited = edit_level(&context, level, NULL, edits, edit_count, seed);
    return context_finish(&context, error);
}
