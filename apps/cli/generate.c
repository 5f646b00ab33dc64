/* The commands that end in a level: generate, export and edit. */
#include "commands.h"
#include "console.h"
#include "level_summary.h"
#include "tile_view.h"
#include "words.h"

#include <inttypes.h>
#include <string.h>

/* Refuses an unknown format before the work, and asks for no part that no output can hold. */
static bool choose_parts(request *request) {
    bool needs_plan = false;
    request->call.parts = 0;
    for (size_t i = 0; i < request->outputs.count; i++) {
        uint32_t parts;
        TRY(mw_output_parts(request->outputs.items[i], &parts, &request->error) == MW_OK);
        /* Only a picture has colours, and from above it shades the heights themselves. */
        if ((parts & MW_PART_COLORS) && request->view == MW_VIEW_TOP) parts &= ~MW_PART_CHUNKS;
        request->call.parts |= parts;
        needs_plan = needs_plan || parts == 0;
    }
    if (needs_plan) request->call.parts &= ~MW_PART_ROADS;
    if (request->no_colliders) request->call.parts &= ~MW_PART_COLLIDERS;
    return true;
}

static bool write_outputs(request *request, const mw_level *level) {
    TRY(request_may_continue(request));
    if (request->outputs.count == 0) return true;
    mw_output output = request_output(request);
    return mw_level_write(level, request->outputs.items, request->outputs.count, &output, &request->call,
                          &request->error) == MW_OK;
}

static void print_summary(const request *request, const mw_level *level) {
    if (level->tile_map && request->outputs.count == 0) tile_view_print_level(request, level);
    printf("%s, seed %" PRIu64 ", hash %s: ", level->generator, level->seed, amount_hash(level->hash).text);
    if (level->plan_seconds > 0) printf("planned in %s, ", amount_of_time(level->plan_seconds).text);
    printf("built in %s\n", amount_of_time(level->build_seconds).text);
    level_print_metrics(level);
    if (level->code) printf("Share code %s (--set code=%s grows this level again)\n", level->code, level->code);
    request_print_outputs(request);
    if (request->outputs.count == 0)
        printf("Nothing was written; add -o level.%s to keep the level.\n", level->tile_map ? "tmx" : "glb");
}

static void print_json(const request *request, const mw_level *level) {
    result result = result_begin();
    result_text(&result, "generator", level->generator);
    result_count(&result, "seed", level->seed);
    result_text(&result, "hash", amount_hash(level->hash).text);
    if (level->code) result_text(&result, "code", level->code);
    result_milliseconds(&result, "plan_ms", level->plan_seconds);
    result_milliseconds(&result, "build_ms", level->build_seconds);
    level_put_metrics(&result, level);
    result_texts(&result, "files", request->outputs.items, request->outputs.count);
    result_end();
}

/* Writes the level, reports it and frees it. */
static bool deliver(request *request, mw_level *level) {
    bool is_written = write_outputs(request, level);
    console_clear(&request->call);
    if (is_written && request->json) {
        print_json(request, level);
    } else if (is_written && !request->quiet) {
        print_summary(request, level);
    }
    mw_level_free(level);
    return is_written;
}

static bool refuse_tiled_map(request *request) {
    const char *path = request->operands.items[0];
    return (!word_ends_with(path, ".tmx") && !word_ends_with(path, ".tmj")) ||
           fail(request, MW_ERROR_INPUT,
                "%s: is a map of Tiled's, which only check reads; \"mapwright check %s -o map.png\" judges and "
                "draws it",
                path, path);
}

bool run_generate(request *request) {
    const char *path = request->operands.items[0];
    TRY(refuse_tiled_map(request) && request_check_outputs(request, path) && choose_parts(request));
    mw_recipe *recipe;
    TRY(mw_recipe_load(path, &request->call, &recipe, &request->error) == MW_OK);
    mw_level *level;
    mw_status status = mw_generate_chunk(recipe, request->seed, request->chunk[0], request->chunk[1],
                                         &request->call, &level, &request->error);
    mw_recipe_free(recipe);
    return status == MW_OK && deliver(request, level);
}

bool run_export(request *request) {
    TRY(refuse_tiled_map(request) && request_check_outputs(request, NULL) && choose_parts(request));
    mw_level *level;
    TRY(mw_level_load(request->operands.items[0], &request->call, &level, &request->error) == MW_OK);
    return deliver(request, level);
}

bool run_edit(request *request) {
    if (request->edits.count == 0)
        return fail(request, MW_ERROR_USAGE,
                    "edit needs something to do, such as --reroll; export only writes a level again");
    TRY(refuse_tiled_map(request) && request_check_outputs(request, NULL) && choose_parts(request));
    mw_call opening = request->call;
    opening.parts = 0;
    mw_level *level;
    TRY(mw_level_load(request->operands.items[0], &opening, &level, &request->error) == MW_OK);
    if (mw_level_edit(&level, request->edits.items, request->edits.count, request->seed, &request->call,
                      &request->error) == MW_OK)
        return deliver(request, level);
    mw_level_free(level);
    return false;
}
