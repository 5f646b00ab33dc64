/* The stages of planning. */
#include "base/text.h"
#include "generators/modules/planner/choice.h"
#include "generators/modules/planner/growth.h"
#include "generators/modules/planner/refusal.h"
#include "generators/modules/planner/step.h"

/* A start may be unlucky, so planning begins again a few times before it gives up. */
enum { BEGINNINGS = 6, PATIENCE = 2500 };

static bool refuse(const site *site, int32_t most) {
    char achieved[300] = "";
    int32_t missing = choice_missing_piece(site);
    if (most == 0)
        text_append(achieved, sizeof achieved, "could not place the start piece with its caps");
    else if (site->target != NEVER && (most < site->target || missing < 0))
        text_append(achieved, sizeof achieved, "placed %d of %d pieces", most, site->target);
    else if (missing >= 0)
        text_append(achieved, sizeof achieved, "placed %d of the %d %s that \"min\" asks for",
                    site->counts[missing], site->kit->pieces[missing].options->min,
                    site->kit->pieces[missing].name);
    return refuse_blocked(site, achieved);
}

static bool search(site *site) {
    int32_t most = 0;
    TRY(rules_are_possible(site) && progress(site->context, "planning", 0));
    for (int beginning = 0; beginning < BEGINNINGS; beginning++) {
        site_rewind(site, (site_mark){0});
        block outcome = step_start(site);
        if (outcome == BLOCK_NONE) outcome = growth_run(site, PATIENCE, &most);
        if (outcome == BLOCK_NONE || outcome == BLOCK_ERROR) return outcome == BLOCK_NONE;
        /* Once a level is large, its start is not what holds it back. */
        if (site->attempts > 20 * PATIENCE) break;
    }
    return refuse(site, most);
}

bool modules_plan(level *level) {
    arena scratch = arena_make(level->arena.context);
    site *site;
    plan *plan = NULL;
    bool is_planned = ALLOCATE(&scratch, site, 1) &&
                      site_init(site, &scratch, level->recipe->prepared, level->model.seed) && search(site) &&
                      ALLOCATE(&level->arena, plan, 1) && site_to_plan(site, &level->arena, plan);
    level->plan = plan;
    arena_free(&scratch);
    return is_planned;
}
