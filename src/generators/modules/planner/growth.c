#include "generators/modules/planner/growth.h"

#include "generators/modules/planner/choice.h"
#include "generators/modules/planner/step.h"

enum { PATIENCE = 2500 };

typedef struct growth {
    site *site;
    int32_t enough; /* pieces, for a growth that is not the last */
    LIST(site_mark) steps;
} growth;

static bool is_complete(const site *site) {
    return site->count == site->target && choice_missing_piece(site) < 0;
}

/* Ports are listed in the order that they were made, so one pass over the growing list is breadth first. */
static bool sweep(growth *growth) {
    site *site = growth->site;
    const modules_options *options = site->options;
    int32_t deepest = IS_GIVEN(options, "depth") ? options->depth : NEVER;
    int32_t furthest = IS_GIVEN(options, "branch_depth") ? options->branch_depth : NEVER;
    for (uint32_t port = 0; port < site->ports.count && site->count < growth->enough && !is_complete(site);
         port++) {
        const node *owner = &site->nodes.items[site->ports.items[port].node];
        if (!site->ports.items[port].state.is_open || owner->depth >= deepest) continue;
        if (growth->enough != NEVER && site->ports.items[port].has_failed && site->open_count > 8) continue;
        site->blocks[BLOCK_BRANCH_DEPTH] += owner->branch >= furthest ? (uint64_t)options->tries : 0;
        if (owner->branch >= furthest) continue;
        site_mark mark = site_here(site);
        site->brief.along = owner->along;
        block outcome = step_grow(site, port);
        TRY(outcome != BLOCK_ERROR && (outcome != BLOCK_NONE || LIST_PUSH(site->arena, growth->steps, mark)));
        site->ports.items[port].has_failed = outcome != BLOCK_NONE;
        TRY(site_report(site));
    }
    return true;
}

block growth_advance(site *site, int32_t count) {
    growth growth = {.site = site, .enough = count};
    return sweep(&growth) ? BLOCK_NONE : BLOCK_ERROR;
}

/* Pieces count for less than those that are owed. */
static int64_t score(const site *site) {
    int64_t score = site->count;
    for (size_t p = 0; p < site->kit->piece_count; p++)
        score += (int64_t)lesser(site->counts[p], site->kit->pieces[p].options->min);
    return score;
}

block growth_finish(site *site) {
    growth growth = {.site = site, .enough = NEVER};
    int64_t best = -1;
    uint64_t best_at = site->attempts;
    size_t retreat = 1;
    for (;;) {
        size_t before = growth.steps.count;
        if (!sweep(&growth)) return BLOCK_ERROR;
        if (site->target == NEVER ? choice_missing_piece(site) < 0 : is_complete(site)) return BLOCK_NONE;
        if (score(site) > best) best = score(site), best_at = site->attempts, retreat = 1;
        if (site->attempts - best_at > PATIENCE) return BLOCK_NO_PIECE;
        if (growth.steps.count > before && site->target != NEVER) continue;

        /* Each time that it gets no further, it goes twice as far back. */
        site->attempts++;
        size_t kept = growth.steps.count > retreat ? growth.steps.count - retreat : 0;
        if (kept < growth.steps.count) site_rewind(site, growth.steps.items[kept]);
        growth.steps.count = kept;
        /* Forks open more sockets, and so get further where few pieces may follow one another. */
        site->brief.wants_fork =
            site->is_retrying && (kept == 0 ? !site->brief.wants_fork : site->brief.wants_fork);
        retreat = kept == 0 ? 1 : 2 * retreat;
    }
}
