#include "api/api.h"

#include "search/batch.h"

#include <string.h>

void mw_batch_init_sized(mw_batch *batch, size_t size) {
    const mw_batch defaults = {.size = size, .first_seed = 1, .last_seed = 100};
    memset(batch, 0, size);
    memcpy(batch, &defaults, size < sizeof defaults ? size : sizeof defaults);
}

static bool take_batch(context *context, mw_batch *settings, const mw_batch *batch) {
    mw_batch_init(settings);
    TRY(context_take_sized(context, settings, sizeof *settings, batch, "mw_batch"));
    if ((settings->path_count > 0 && !settings->paths) || (settings->sweep_count > 0 && !settings->sweeps))
        return fail(context, MW_ERROR_USAGE, "the mw_batch has a count of paths or of sweeps, but NULL for them");
    for (size_t i = 0; i < context->call.setting_count; i++)
        if (!context->call.settings[i]) return fail(context, MW_ERROR_USAGE, "a setting of the mw_call is NULL");
    for (size_t i = 0; i < settings->path_count; i++) {
        const char *path = settings->paths[i];
        uint32_t parts;
        if (!path) return fail(context, MW_ERROR_USAGE, "a path of the mw_batch is NULL");
        TRY(!batch_path_is_pattern(path) || mw_output_parts(path, &parts, &context->error) == MW_OK);
    }
    return true;
}

mw_status mw_batch_run(const mw_recipe *recipe, const mw_batch *batch, const mw_call *call, mw_error *error) {
    context context;
    mw_batch settings;
    if (context_init(&context, call) && REQUIRE(&context, recipe) && REQUIRE(&context, batch) &&
        take_batch(&context, &settings, batch))
        batch_run(&context, recipe, &settings, api_write_level);
    return context_finish(&context, error);
}

mw_status mw_batch_merge(const char *const *tables, size_t table_count, const mw_recipe *recipe,
                         const mw_batch *batch, const mw_call *call, mw_error *error) {
    context context;
    mw_batch settings;
    if (context_init(&context, call) && REQUIRE(&context, tables) && REQUIRE(&context, batch) &&
        take_batch(&context, &settings, batch))
        batch_merge(&context, tables, table_count, recipe, &settings);
    return context_finish(&context, error);
}
