/* The stages of planning. */
#include "base/text.h"
#include "generators/modules/planner/choice.h"
#include "generators/modules/planner/circuit.h"
#include "generators/modules/planner/conclusion.h"
#include "generators/modules/planner/failures.h"
#include "generators/modules/planner/forecast.h"
#include "generators/modules/planner/growth.h"
#include "generators/modules/planner/loops.h"
#include "generators/modules/planner/quest.h"
#include "generators/modules/planner/refusal.h"
#include "generators/modules/planner/step.h"

/* An early choice may be unlucky, so planning begins again until it has spent this many tries. */
enum { MOST_BEGINNINGS = 500, MOST_ATTEMPTS = 50000 };

/* What the latest beginning could not do. */
typedef struct failure {
    char text[300];
    const char *remedy;
    int32_t most_loops;
} failure;

static block conclude(site *site, block outcome, failure *failure) {
    int32_t missing = choice_missing_piece(site);
    bool is_short = site->target != NEVER && site->count != site->target;
    if (outcome == BLOCK_ERROR || (outcome == BLOCK_NONE && missing < 0 && !is_short)) return outcome;
    if (*failure->text) return outcome;
    if (missing >= 0 && (!is_short || site->most_placed >= site->target))
        text_append(failure->text, sizeof failure->text, "placed %d of the %d %s that \"min\" asks for",
                    site->counts[missing], site->kit->pieces[missing].options->min,
                    site->kit->pieces[missing].name);
    else
        text_append(failure->text, sizeof failure->text, "placed %d of %d pieces", site->most_placed, site->target);
    if (missing >= 0 && !is_short) failure->remedy = "Lower that \"min\", or raise \"count\" or \"branching\"";
    return outcome == BLOCK_NONE ? BLOCK_NO_PIECE : outcome;
}

static block run_stages(site *site, failure *failure) {
    const modules_options *options = site->options;
    char *text = failure->text;
    block outcome = step_start(site);
    if (outcome != BLOCK_NONE) {
        text_append(text, sizeof failure->text, "could not place the start piece with its caps");
        return outcome;
    }
    if (options->layout == LAYOUT_CIRCUIT) {
        outcome = circuit_close(site);
        if (outcome != BLOCK_NONE)
            text_append(text, sizeof failure->text, "could not close a circuit of %d pieces", site->target);
        return outcome;
    }
    site->brief.reserved = loops_reserve(site, options->loops);
    failure->remedy = options->fixed.count > 0 ? "Move the fixed pieces apart and within reach, or raise \"count\""
                                               : "Raise \"count\" or lower \"main_path\"";
    TRY_BLOCK(quest_lay_out(site, text, sizeof failure->text));
    failure->remedy = "Lower \"loops\", raise \"count\", or let the corridors turn further";
    outcome = loops_close(site, &failure->most_loops);
    if (outcome != BLOCK_NONE)
        text_append(text, sizeof failure->text, "closed %d of %d loops", failure->most_loops, options->loops);
    if (outcome == BLOCK_NONE) failure->remedy = NULL;
    return outcome == BLOCK_NONE && options->layout == LAYOUT_TREE ? growth_finish(site) : outcome;
}

static bool search(site *site) {
    failure failure = {0};
    TRY(forecast_at_start(site) && rules_are_possible(site) && progress(site->context, "planning", 0));
    for (int beginning = 0; beginning < MOST_BEGINNINGS && site->attempts < MOST_ATTEMPTS; beginning++) {
        site_rewind(site, (site_mark){0});
        site->brief = (brief){0};
        site->failures.count = 0;
        site->goal = site->owed_goal = -1;
        failure.text[0] = '\0', failure.remedy = NULL;
        site->is_retrying = beginning > 0;
        block outcome = conclude(site, run_stages(site, &failure), &failure);
        if (outcome == BLOCK_NONE || outcome == BLOCK_ERROR) return outcome == BLOCK_NONE;
    }
    return refuse_blocked(site, failure.text, failure.remedy);
}

bool modules_plan(level *level) {
    arena scratch = arena_make(level->arena.context);
    site *site;
    plan *plan = NULL;
    bool is_planned = ALLOCATE(&scratch, site, 1) &&
                      site_init(site, &scratch, level->recipe->prepared, level->model.seed) && search(site) &&
                      ALLOCATE(&level->arena, plan, 1) && site_to_plan(site, &level->arena, plan) &&
                      failures_show(site, &level->arena, &level->model);
    level->plan = plan;
    arena_free(&scratch);
    return is_planned;
}
