#include "api/api.h"

#include "base/text.h"
#include "search/batch/patterns.h"
#include "search/gallery.h"
#include "search/mutation.h"
#include "search/population_file.h"

#include <string.h>

#define RANK "rank"

typedef enum product { BEST_LEVEL, EVERY_LEVEL, GALLERY, POPULATION } product;

void mw_search_init_sized(mw_search *search, size_t size) {
    const mw_search defaults = {.size = size, .budget = 1000, .seed = 1, .population = 16, .pick = 1};
    memset(search, 0, size);
    memcpy(search, &defaults, size < sizeof defaults ? size : sizeof defaults);
}

static product product_of(const char *path) {
    if (text_ends_loosely(path, ".html") || text_ends_loosely(path, ".htm")) return GALLERY;
    if (text_ends_loosely(path, ".population.json") || text_ends_loosely(path, ".population")) return POPULATION;
    return pattern_has(path, RANK) ? EVERY_LEVEL : BEST_LEVEL;
}

/* Before the work, so that no search is lost to a slip in a name. Sets the parts that each kind of file needs. */
static bool verify_paths(context *context, const mw_search *search, uint32_t parts[EVERY_LEVEL + 1]) {
    for (size_t i = 0; i < search->path_count; i++) {
        const char *path = search->paths[i];
        uint32_t needed;
        mw_error error;
        TRY(REQUIRE(context, path));
        for (size_t k = 0; k < i; k++)
            if (strcmp(path, search->paths[k]) == 0)
                return fail(context, MW_ERROR_USAGE, "%s: is named twice; give each output once", path);
        if (pattern_has(path, "seed"))
            return fail(context, MW_ERROR_USAGE, "%s: a search's levels may share a seed; number them with {rank}",
                        path);
        if (product_of(path) > EVERY_LEVEL && pattern_has(path, RANK))
            return fail(context, MW_ERROR_USAGE, "%s: holds all of the levels, so leave {rank} out", path);
        if (product_of(path) > EVERY_LEVEL) continue;
        if (mw_output_parts(path, &needed, &error) != MW_OK)
            return fail(context, error.status, "%s .html .population.json", error.message);
        parts[product_of(path)] |= needed & ~MW_PART_ROADS;
    }
    return true;
}

static bool has_product(const mw_search *search, product wanted, const char **path) {
    for (size_t i = 0; i < search->path_count; i++) {
        if (product_of(search->paths[i]) != wanted) continue;
        if (path) *path = search->paths[i];
        return true;
    }
    return false;
}

static bool write_level(output_set *set, const evolution *evolution, product kind, size_t rank, uint32_t parts) {
    const mw_search *search = &evolution->search;
    const mw_reader reader = evolution->context->call.reader;
    const char **paths;
    size_t count = 0;
    TRY(ALLOCATE(&set->arena, paths, search->path_count));
    for (size_t i = 0; i < search->path_count; i++) {
        if (product_of(search->paths[i]) != kind) continue;
        const char *path = paths[count++] = pattern_fill_in(&set->arena, search->paths[i], RANK, rank, NULL);
        TRY(path && (kind == BEST_LEVEL || set->options.write || pattern_make_folder(&set->arena, path)));
    }
    if (count == 0) return true;
    level *level = member_rebuild(evolution->context, evolution->population.members[rank - 1], parts);
    bool is_written = level && api_write_level(set, &level->model, paths, count);
    level_free(level);
    evolution->context->call.reader = reader;
    return is_written;
}

/* Before the work, as with verify_paths. */
static bool make_folders(evolution *evolution) {
    const mw_search *search = &evolution->search;
    arena *arena = &evolution->arena;
    mw_output output;
    mw_output_init(&output);
    TRY(context_take_sized(evolution->context, &output, sizeof output, search->output, "mw_output"));
    for (size_t i = 0; !output.write && i < search->path_count; i++) {
        const char *path = search->paths[i];
        if (product_of(path) == EVERY_LEVEL)
            TRY(pattern_make_folder(arena, text_copy_span(arena, path, strcspn(path, "{"))));
    }
    return true;
}

static bool discard(void *user, const char *path, const void *data, size_t size) {
    (void)user, (void)path, (void)data, (void)size;
    return true;
}

/* Only a format knows which levels it can hold, so an early one is written to nowhere. */
static bool rehearse(const evolution *evolution) {
    const mw_search *search = &evolution->search;
    mw_output nowhere;
    mw_output_init(&nowhere);
    nowhere.write = discard, nowhere.picture_size = 16;
    for (size_t i = 0; i < search->path_count; i++) {
        const char *path = search->paths[i];
        uint32_t parts;
        if (product_of(path) > EVERY_LEVEL || mw_output_parts(path, &parts, NULL) != MW_OK) continue;
        context task;
        context_init_task(&task, evolution->context);
        level *level = member_rebuild(&task, evolution->population.members[0], parts);
        output_set set;
        if (output_set_init(&set, &task, &nowhere) && level) api_write_level(&set, &level->model, &path, 1);
        output_set_finish(&set);
        level_free(level);
        if (task.error.status == MW_ERROR_USAGE)
            return fail(evolution->context, MW_ERROR_USAGE, "%s", task.error.message);
    }
    return true;
}

static bool write_summaries(output_set *set, const evolution *evolution, product kind) {
    const mw_search *search = &evolution->search;
    const char *population = NULL;
    has_product(search, POPULATION, &population);
    for (size_t i = 0; i < search->path_count; i++)
        if (product_of(search->paths[i]) == kind)
            TRY(kind == GALLERY ? gallery_write(set, evolution, search->paths[i], population)
                                : population_file_write(set, evolution, search->paths[i]));
    return output_set_spare(set, &evolution->recipe->assets);
}

/* The population is put in place first and alone: whatever then goes wrong, the search is not lost. Each level of
 * "{rank}" is a set of its own too, so that neither memory nor open files grow with their number. */
static bool write_files(const evolution *evolution, const uint32_t *parts) {
    const mw_search *search = &evolution->search;
    output_set set;
    if (output_set_init(&set, evolution->context, search->output)) write_summaries(&set, evolution, POPULATION);
    TRY(output_set_finish(&set));
    if (output_set_init(&set, evolution->context, search->output) &&
        write_level(&set, evolution, BEST_LEVEL, search->pick, parts[BEST_LEVEL]))
        write_summaries(&set, evolution, GALLERY);
    TRY(output_set_finish(&set));
    for (size_t i = 0; has_product(search, EVERY_LEVEL, NULL) && i < evolution->population.sound_count; i++) {
        if (output_set_init(&set, evolution->context, search->output))
            write_level(&set, evolution, EVERY_LEVEL, i + 1, parts[EVERY_LEVEL]);
        TRY(output_set_finish(&set));
    }
    return true;
}

static bool conclude(evolution *evolution, mw_level **best) {
    context *context = evolution->context;
    const member *picked = evolution->population.members[evolution->search.pick - 1];
    if (!best && !evolution->search.report) return true;
    level *level = member_rebuild(context, picked, context->call.parts);
    bool goes_on;
    evolution->state.is_final = true, evolution->state.has_new_best = false;
    bool is_reported = level && evolution_report(evolution, picked, level, &goes_on);
    if (is_reported && best) {
        varied_recipe_attach(evolution, level->recipe, false);
        *best = api_hand_over(level);
    } else {
        level_free(level);
    }
    return is_reported;
}

mw_status mw_search_run(const mw_recipe *recipe, const mw_search *search, const mw_call *call, mw_level **best,
                        mw_error *error) {
    context context;
    mw_search settings;
    uint32_t parts[EVERY_LEVEL + 1] = {0};
    mw_search_init(&settings);
    if (best) *best = NULL;
    if (!context_init(&context, call) || !REQUIRE(&context, recipe) || !REQUIRE(&context, search) ||
        !context_take_sized(&context, &settings, sizeof settings, search, "mw_search") ||
        (settings.path_count > 0 && !REQUIRE(&context, settings.paths)) ||
        !verify_paths(&context, &settings, parts))
        return context_finish(&context, error);
    evolution evolution;
    bool is_done = evolution_open(&evolution, &context, recipe, &settings) && make_folders(&evolution) &&
                   evolution_run(&evolution, rehearse) && write_files(&evolution, parts) &&
                   conclude(&evolution, best);
    if (is_done && evolution.was_cancelled) context_record(&context, MW_ERROR_CANCELLED, "cancelled");
    evolution_close(&evolution);
    return context_finish(&context, error);
}
