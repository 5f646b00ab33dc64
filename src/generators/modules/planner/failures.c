#include "generators/modules/planner/failures.h"

#include <stdlib.h>
#include <string.h>

static const char *const causes[BLOCK_COUNT] = {
    [BLOCK_OVERLAP] = "overlap", [BLOCK_BOUNDS] = "bounds",     [BLOCK_KEEP_OUT] = "keep_out",
    [BLOCK_SLOPE] = "slope",     [BLOCK_LEAN] = "lean",         [BLOCK_TWIST] = "roll",
    [BLOCK_FOLD] = "fold",       [BLOCK_NO_PIECE] = "no_piece", [BLOCK_REACH] = "reach",
};

static int compare_failures(const void *one, const void *other) {
    const mw_failure *a = one, *b = other;
    for (int axis = 0; axis < 3; axis++)
        if (a->position[axis] != b->position[axis]) return a->position[axis] < b->position[axis] ? -1 : 1;
    return strcmp(a->cause, b->cause);
}

block failures_tally_at(site *site, vec3 place, block outcome) {
    site_tally(site, outcome);
    if (!causes[outcome] || !(site->context->call.parts & MW_PART_FAILURES)) return outcome;
    mw_failure failure = {{place.x, place.y, place.z}, causes[outcome], 1};
    size_t count = site->failures.count;
    if (count == 0 || compare_failures(&site->failures.items[count - 1], &failure) != 0)
        return LIST_PUSH(site->arena, site->failures, failure) ? outcome : BLOCK_ERROR;
    site->failures.items[count - 1].count++;
    return outcome;
}

block failures_tally(site *site, uint32_t port, block outcome) {
    return failures_tally_at(site, site->ports.items[port].frame.origin, outcome);
}

bool failures_show(site *site, arena *arena, mw_level *model) {
    mw_failure *all = site->failures.items;
    if (site->failures.count == 0) return true;
    qsort(all, site->failures.count, sizeof *all, compare_failures);
    size_t count = 1;
    for (size_t i = 1; i < site->failures.count; i++) {
        if (compare_failures(&all[count - 1], &all[i]) == 0)
            all[count - 1].count += all[i].count;
        else
            all[count++] = all[i];
    }
    TRY((model->failures = arena_copy(arena, all, count, sizeof *all)));
    model->failure_count = count;
    return true;
}
