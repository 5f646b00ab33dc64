#include "generators/modules/planner/growth.h"

#include "generators/modules/planner/choice.h"
#include "generators/modules/planner/step.h"

enum { PATIENCE = 2500 };

typedef struct growth {
    site *site;
    int32_t enough;            /* pieces, for a growth that is not the last */
    int32_t deepest, furthest; /* from the start and from the main path */
    LIST(site_mark) steps;
} growth;

static bool is_complete(const site *site) {
    return site->count == site->target && choice_missing_piece(site) < 0;
}

static bool may_grow(const growth *growth, uint32_t port) {
    site *site = growth->site;
    const modules_options *options = site->options;
    const node *owner = &site->nodes.items[site->ports.items[port].node];
    TRY(site->ports.items[port].state.is_open && owner->depth < growth->deepest);
    if (growth->enough != NEVER && site->ports.items[port].has_failed && site->open_count > 8) return false;
    site->blocks[BLOCK_BRANCH_DEPTH] += owner->branch >= growth->furthest ? (uint64_t)options->tries : 0;
    return owner->branch < growth->furthest;
}

static bool grow_at(growth *growth, uint32_t port) {
    site *site = growth->site;
    site_mark mark = site_here(site);
    site->brief.along = site->nodes.items[site->ports.items[port].node].along;
    block outcome = step_grow(site, port);
    TRY(outcome != BLOCK_ERROR && (outcome != BLOCK_NONE || LIST_PUSH(site->arena, growth->steps, mark)));
    site->ports.items[port].has_failed = outcome != BLOCK_NONE;
    return site_report(site);
}

/* Of a few waiting ports, moves the one that is nearest to the target to the front. */
static void favour_target(site *site, uint32_t *waiting, size_t count) {
    enum { RIVALS = 4 };
    site_reseed(site, "target");
    for (int i = 0; i < RIVALS; i++) {
        uint32_t *rival = &waiting[random_below(&site->random, (uint32_t)count)], first = *waiting;
        vec3 target = site->options->target;
        if (vec3_distance(site->ports.items[*rival].frame.origin, target) <
            vec3_distance(site->ports.items[first].frame.origin, target))
            *waiting = *rival, *rival = first;
    }
}

/* Ports wait in the order that they were made, which is breadth first unless there is a target. */
static bool sweep(growth *growth) {
    site *site = growth->site;
    const modules_options *options = site->options;
    bool has_target = IS_GIVEN(options, "target");
    growth->deepest = IS_GIVEN(options, "depth") ? options->depth : NEVER;
    growth->furthest = IS_GIVEN(options, "branch_depth") ? options->branch_depth : NEVER;
    site->waiting.count = 0;
    for (uint32_t seen = 0, head = 0; site->count < growth->enough && !is_complete(site); head++) {
        for (; seen < site->ports.count; seen++)
            if (site->ports.items[seen].state.is_open) TRY(LIST_PUSH(site->arena, site->waiting, seen));
        if (head == site->waiting.count) break;
        if (has_target) favour_target(site, site->waiting.items + head, site->waiting.count - head);
        if (may_grow(growth, site->waiting.items[head])) TRY(grow_at(growth, site->waiting.items[head]));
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
