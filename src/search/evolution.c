#include "search/evolution.h"

#include "base/text.h"
#include "search/mutation.h"
#include "search/population_file.h"

#include <string.h>

enum { DEFAULT_CELLS = 10 };

/* What `write` puts in an object, read back. */
static const document *read_back(arena *arena, json_writer *writer, const char *file) {
    bytes text;
    json_close_object(writer);
    return sink_contents(writer->sink, &text) ? document_from_json(arena, file, text) : NULL;
}

/* With every short form and default written out, any path that the declarations allow can be set. */
static bool spell_out_options(evolution *evolution) {
    const mw_recipe *recipe = evolution->recipe;
    json_writer writer = {.sink = sink_in_memory(&evolution->arena)};
    TRY(writer.sink);
    json_open_object(&writer, NULL);
    TRY(options_write(&evolution->arena, &writer, &recipe->option_table, recipe->options, recipe->path));
    evolution->spelt_out = read_back(&evolution->arena, &writer, recipe->path);
    return evolution->spelt_out != NULL;
}

static bool validate(context *context, const mw_search *search) {
    if (search->objective && search->score)
        return fail(context, MW_ERROR_USAGE, "a search takes an objective or a scoring function, and not both");
    if (search->budget == 0 && !search->from)
        return fail(context, MW_ERROR_USAGE, "a budget of 0 finds nothing; raise it, or start from a population");
    if (!search->diverse[0] != !search->diverse[1])
        return fail(context, MW_ERROR_USAGE, "a diverse search takes two expressions");
    if (search->population < 1 || search->population > MOST_POPULATION)
        return fail(context, MW_ERROR_USAGE, "a population has from 1 to %d levels", MOST_POPULATION);
    if (search->cells == 1 || search->cells > MOST_CELLS)
        return fail(context, MW_ERROR_USAGE, "a grid has from 2 to %d cells along a side", MOST_CELLS);
    return search->pick > 0 || fail(context, MW_ERROR_USAGE, "ranks start at 1, which is the best level");
}

static bool parse(evolution *evolution, const char *role, const char *text, const expression **parsed) {
    *parsed = metric_expression_parse(&evolution->arena, evolution->recipe, text);
    if (!*parsed && evolution->context->error.status == MW_ERROR_INPUT)
        context_prefix(evolution->context, "%s: %s: ", evolution->recipe->path, role);
    return *parsed != NULL;
}

static bool choose_aims(evolution *evolution) {
    const mw_recipe *recipe = evolution->recipe;
    mw_search *search = &evolution->search;
    if (!search->objective && !search->score && recipe->judging->score) search->objective = "score";
    if (!search->objective && !search->score && !search->diverse[0]) {
        char names[600] = "";
        for (size_t i = 0; i < recipe->metric_names.count; i++)
            text_append(names, sizeof names, "%s%s", i ? ", " : "", recipe->metric_names.items[i]);
        return fail(evolution->context, MW_ERROR_USAGE,
                    "%s: has no \"score\", so say what to maximize or minimize. Its metrics are %s", recipe->path,
                    names);
    }
    if (search->objective) TRY(parse(evolution, "the objective", search->objective, &evolution->objective));
    for (int i = 0; i < 2 && search->diverse[i]; i++)
        TRY(parse(evolution, "an axis of the grid", search->diverse[i], &evolution->traits[i]));
    if (search->cells == 0) search->cells = DEFAULT_CELLS;
    population *population = &evolution->population;
    population->size = search->population;
    population->cells = search->diverse[0] ? search->cells : 0;
    population->is_minimizing = search->minimize;
    size_t most = population->cells ? (size_t)population->cells * population->cells : population->size;
    if (search->pick > most)
        return fail(evolution->context, MW_ERROR_USAGE, "this search keeps at most %zu levels; pick one of those",
                    most);
    return population_open(&evolution->arena, population, LARGEST_ROUND);
}

bool evolution_open(evolution *evolution, context *context, const mw_recipe *recipe, const mw_search *search) {
    *evolution = (struct evolution){.arena = arena_make(context),
                                    .context = context,
                                    .recipe = recipe,
                                    .search = *search,
                                    .parts = search->score ? context->call.parts : 0};
    TRY(validate(context, search));
    if (recipe->judging->varied.count > 0) TRY(spell_out_options(evolution));
    if (!search->from) return choose_aims(evolution);
    arena scratch = arena_make(context);
    const document *stored = population_file_open(&scratch, evolution);
    bool is_open = stored && choose_aims(evolution) && population_file_take(&scratch, evolution, stored);
    arena_free(&scratch);
    return is_open;
}

void evolution_close(evolution *evolution) {
    population_close(&evolution->population);
    arena_free(&evolution->arena);
}

static bool measure(context *context, const evolution *evolution, member *member) {
    const level *level = member->level;
    TRY(level_shortfall(context, level, &member->shortfall));
    for (int i = 0; i < 2 && evolution->traits[i]; i++)
        TRY(metric_expression_evaluate(context, evolution->traits[i], level, &member->traits[i]));
    if (evolution->objective)
        return metric_expression_evaluate(context, evolution->objective, level, &member->score);
    if (evolution->search.score) member->score = evolution->search.score(evolution->search.user, &level->model);
    return isfinite(member->score) || fail(context, MW_ERROR_RULES, "the scoring function rejected the level");
}

/* A check costs more than most levels do, so those that would be dropped anyway go without. */
bool evolution_assess(context *context, const evolution *evolution, member *member, bool *is_wanted) {
    *is_wanted = false;
    TRY(measure(context, evolution, member));
    if (!population_wants(&evolution->population, member)) return true;
    report *report = report_make(context);
    *is_wanted = report && level_check_promises(member->level, report) && report_verdict(report, context);
    report_free(report);
    return *is_wanted;
}

bool evolution_report(evolution *evolution, const member *member, const level *shown, bool *goes_on) {
    mw_search_state state = evolution->state;
    *goes_on = true;
    if (!evolution->search.report) return true;
    arena scratch = arena_make(evolution->context);
    const char **settings = NULL;
    bool is_ready = !member || member_settings(&scratch, evolution, member, &settings, &state.setting_count);
    state.kept = evolution->population.sound_count;
    state.settings = settings;
    if (member) state.best = &shown->model, state.score = member->score;
    if (is_ready) *goes_on = evolution->search.report(evolution->search.user, &state);
    arena_free(&scratch);
    return is_ready;
}

level *member_rebuild(context *context, const member *member, uint32_t parts) {
    const mw_recipe *recipe = member->level->recipe;
    arena scratch = arena_make(context);
    json_writer writer = {.sink = sink_in_memory(&scratch)};
    const document *plan = NULL;
    if (writer.sink) {
        json_open_object(&writer, NULL);
        recipe->generator->write_plan(member->level, &writer);
        plan = read_back(&scratch, &writer, recipe->path);
    }
    level *copy = plan ? level_make(context, recipe, member->level->model.seed) : NULL;
    if (copy) copy->model.parts = level_parts_for(recipe, parts);
    bool is_built = copy && recipe->generator->read_plan(copy, plan) && level_build(copy) && level_judge(copy);
    arena_free(&scratch);
    if (is_built) return copy;
    level_free(copy);
    return NULL;
}
