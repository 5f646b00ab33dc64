#include "api/api.h"

#include "generators/edit.h"

mw_status mw_level_edit(mw_level **level, const char *const *edits, size_t edit_count, uint64_t seed,
                        const mw_call *call, mw_error *error) {
    context context;
    if (!context_init(&context, call) || !REQUIRE(&context, level) || !REQUIRE(&context, *level) ||
        edit_count == 0 || !REQUIRE(&context, edits))
        return context_finish(&context, error);
    struct level *old = (struct level *)*level;
    if (!call) context.call.parts = old->model.parts;
    if (context.call.setting_count > 0) {
        context_record(&context, MW_ERROR_USAGE,
                       "give a setting as an edit, such as \"set count=50\", and not in the mw_call");
        return context_finish(&context, error);
    }
    mw_level *edited = api_hand_over(level_edit(&context, old, edits, edit_count, seed));
    if (edited) {
        level_free(old);
        *level = edited;
    }
    return context_finish(&context, error);
}
