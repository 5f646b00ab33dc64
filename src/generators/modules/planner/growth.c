#include "generators/modules/planner/growth.h"

#include "generators/modules/planner/choice.h"
#include "generators/modules/planner/step.h"

typedef struct growth {
    site *site;
    int32_t deepest; /* no piece grows beyond this round */
    LIST(site_mark) steps;
} growth;

static bool is_complete(const site *site) {
    return site->count == site->target && choice_missing_piece(site) < 0;
}

/* Ports are listed in the order that they were made, so one pass over the growing list is breadth first. */
static bool sweep(growth *growth) {
    site *site = growth->site;
    for (uint32_t port = 0; port < site->ports.count && !is_complete(site); port++) {
        const struct port *at = &site->ports.items[port];
        if (!at->state.is_open || site->nodes.items[at->node].depth >= growth->deepest) continue;
        site_mark mark = site_here(site);
        block outcome = step_grow(site, port);
        TRY(outcome != BLOCK_ERROR && (outcome != BLOCK_NONE || LIST_PUSH(site->arena, growth->steps, mark)));
        if (site->streams % 64 == 0)
            TRY(progress(site->context, "planning", site->limit == NEVER ? 0 : (double)site->count / site->limit));
    }
    return true;
}

/* Pieces count for less than those that are owed. */
static int64_t score(const site *site) {
    int64_t score = site->count;
    for (size_t p = 0; p < site->kit->piece_count; p++)
        score += (int64_t)lesser(site->counts[p], site->kit->pieces[p].options->min);
    return score;
}

block growth_run(site *site, uint64_t patience, int32_t *most) {
    growth growth = {.site = site, .deepest = IS_GIVEN(site->options, "depth") ? site->options->depth : NEVER};
    int64_t best = -1;
    uint64_t best_at = site->attempts;
    size_t retreat = 1;
    for (;;) {
        size_t before = growth.steps.count;
        if (!sweep(&growth)) return BLOCK_ERROR;
        if (site->count > *most) *most = site->count;
        if (site->target == NEVER ? choice_missing_piece(site) < 0 : is_complete(site)) return BLOCK_NONE;
        if (score(site) > best) best = score(site), best_at = site->attempts, retreat = 1;
        if (site->attempts - best_at > patience || growth.deepest == 0) return BLOCK_NO_PIECE;
        if (growth.steps.count > before && site->target != NEVER) continue;

        /* Each time that it gets no further, it goes twice as far back. */
        site->attempts++;
        size_t kept = growth.steps.count > retreat ? growth.steps.count - retreat : 0;
        if (kept < growth.steps.count) site_rewind(site, growth.steps.items[kept]);
        growth.steps.count = kept;
        retreat = kept == 0 ? 1 : 2 * retreat;
    }
}
