/* The level as a graph: its layout, loops, main path, locks and fixed pieces. */
#include "generators/modules/check/inspection.h"

#include "generators/modules/rules.h"

/* A breadth-first walk that shut joints stop. */
typedef struct walk {
    inspection *inspection;
    uint64_t *shut; /* for each placement, a bit a socket */
    int32_t *distances;
    uint32_t *queue;
    size_t reached;
} walk;

#define whole_fault(walk, rule, ...) report_fault((walk)->inspection->report, rule, NULL, (vec3){0}, __VA_ARGS__)

static size_t socket_count(const walk *walk, size_t index) {
    return inspection_piece(walk->inspection, index)->sockets.count;
}

static void toggle(walk *walk, joint at) {
    joint other = walk->inspection->plan->placements[at.placement].joints[at.socket];
    walk->shut[at.placement] ^= (uint64_t)1 << at.socket;
    walk->shut[other.placement] ^= (uint64_t)1 << other.socket;
}

static void forget(walk *walk) {
    while (walk->reached > 0) walk->distances[walk->queue[--walk->reached]] = -1;
}

static void add_source(walk *walk, uint32_t index) {
    walk->distances[walk->queue[walk->reached++] = index] = 0;
}

static void spread(walk *walk, int32_t limit) {
    for (size_t head = 0; head < walk->reached && walk->distances[walk->queue[head]] < limit; head++) {
        uint32_t at = walk->queue[head];
        for (size_t s = 0; s < socket_count(walk, at); s++) {
            int32_t next = walk->inspection->plan->placements[at].joints[s].placement;
            if (next < 0 || walk->distances[next] >= 0 || walk->shut[at] >> s & 1) continue;
            walk->distances[walk->queue[walk->reached++] = (uint32_t)next] = walk->distances[at] + 1;
        }
    }
}

static void walk_from(walk *walk, uint32_t index, int32_t limit) {
    forget(walk);
    add_source(walk, index);
    spread(walk, limit);
}

static bool inspect_loops(walk *walk) {
    inspection *inspection = walk->inspection;
    const modules_options *options = inspection->kit->options;
    int64_t loops = 1 - (int64_t)inspection->plan->count,
            wanted = plan_wanted_loops(inspection->kit, inspection->plan);
    for (int32_t i = 0; i < (int32_t)inspection->plan->count; i++) {
        const placement *at = &inspection->plan->placements[i];
        for (int32_t s = 0; s < (int32_t)socket_count(walk, (size_t)i); s++) {
            if (at->joints[s].placement < i) continue;
            loops++;
            if (options->loops == 0) continue;
            toggle(walk, (joint){i, s});
            walk_from(walk, (uint32_t)i, SHORTEST_LOOP - 2);
            toggle(walk, (joint){i, s});
            int32_t round = walk->distances[at->joints[s].placement] + 1;
            if (round > 0)
                TRY(inspection_fault(inspection, "loops", i, at->position, "%s is in a loop of only %d pieces",
                                     inspection_label(inspection, (size_t)i).text, round));
        }
    }
    return loops == wanted || whole_fault(walk, "loops", "the level has %lld loops, and should have %lld",
                                          (long long)loops, (long long)wanted);
}

static bool inspect_locks(walk *walk) {
    const plan *plan = walk->inspection->plan;
    int32_t wanted = walk->inspection->kit->options->locks;
    if (plan->lock_count != (size_t)wanted)
        TRY(whole_fault(walk, "locks", "the level has %zu locks, and should have %d", plan->lock_count, wanted));
    for (size_t i = 0; i < plan->lock_count; i++) {
        toggle(walk, plan->locks[i].gate);
        walk_from(walk, 0, NEVER);
        toggle(walk, plan->locks[i].gate);
        if (walk->distances[plan->goal] >= 0)
            TRY(whole_fault(walk, "locks", "the goal can be reached without passing gate %zu", i + 1));
    }
    for (size_t i = plan->lock_count; i-- > 0;) {
        toggle(walk, plan->locks[i].gate);
        walk_from(walk, 0, NEVER);
        if (walk->distances[plan->locks[i].key] < 0)
            TRY(whole_fault(walk, "locks", "key %zu is behind its own gate or a later one", i + 1));
    }
    memset(walk->shut, 0, plan->count * sizeof *walk->shut);
    return true;
}

/* How far a piece may be beyond a limit: only what closes a socket may. */
static int32_t allowed_excess(const walk *walk, size_t index) {
    const kit *kit = walk->inspection->kit;
    const piece *piece = inspection_piece(walk->inspection, index);
    int32_t closing = 0;
    for (size_t k = 0; k < kit->kinds.count; k++)
        for (size_t i = 0; i < kit->kinds.items[k].closers.count; i++)
            if (&kit->pieces[kit->kinds.items[k].closers.items[i].piece] == piece) closing = kit->most_closing;
    return closing;
}

static bool inspect_depth(walk *walk) {
    inspection *inspection = walk->inspection;
    const modules_options *options = inspection->kit->options;
    if (!IS_GIVEN(options, "depth") || options->layout != LAYOUT_TREE || options->fixed.count > 0) return true;
    walk_from(walk, 0, NEVER);
    for (size_t i = 0; i < inspection->plan->count; i++)
        if (walk->distances[i] > options->depth + allowed_excess(walk, i))
            TRY(inspection_fault(inspection, "depth", i, inspection->plan->placements[i].position,
                                 "%s is %d pieces from the start, and \"depth\" is %d",
                                 inspection_label(inspection, i).text, walk->distances[i], options->depth));
    return true;
}

static bool inspect_main_path(walk *walk) {
    inspection *inspection = walk->inspection;
    const kit *kit = inspection->kit;
    const plan *plan = inspection->plan;
    const int32_t *from_start = plan_distances(inspection->arena, kit, plan, 0);
    const int32_t *from_goal = from_start ? plan_distances(inspection->arena, kit, plan, plan->goal) : NULL;
    TRY(from_goal);
    int32_t length = from_start[plan->goal] + 1;
    int32_t wanted = plan->figures.main_path > 0 ? plan->figures.main_path : kit->options->main_path;
    if (wanted > 0 && length != wanted)
        TRY(whole_fault(walk, "main_path", "the shortest way to the goal has %d pieces, and \"main_path\" is %d",
                        length, wanted));
    bool limits_branches = kit->options->layout == LAYOUT_PATH ||
                           (IS_GIVEN(kit->options, "branch_depth") && kit->options->fixed.count == 0);
    if (!limits_branches || !kit->has_main_path) return true;
    forget(walk);
    for (uint32_t i = 0; i < plan->count; i++)
        if (from_start[i] >= 0 && from_start[i] + from_goal[i] == length - 1) add_source(walk, i);
    spread(walk, NEVER);
    int32_t allowed = kit->options->layout == LAYOUT_PATH ? 0 : kit->options->branch_depth;
    for (size_t i = 0; i < plan->count; i++)
        if (walk->distances[i] > allowed + allowed_excess(walk, i))
            TRY(inspection_fault(inspection, "branch", i, plan->placements[i].position,
                                 "%s is %d pieces off the main path", inspection_label(inspection, i).text,
                                 walk->distances[i]));
    return true;
}

static bool inspect_fixed(walk *walk, const fixed_piece *fixed) {
    const plan *plan = walk->inspection->plan;
    for (const placement *at = plan->placements; at < plan->placements + plan->count; at++) {
        double turn = vec3_length(quat_to_vector(quat_multiply(quat_inverse(at->rotation), fixed->rotation)));
        if (at->piece == fixed->piece && vec3_distance(at->position, fixed->options->at) < SEAM_TOLERANCE &&
            turn < 1e-6)
            return true;
    }
    return report_fault(walk->inspection->report, "fixed", NULL, fixed->options->at,
                        "the fixed %s is not in its place", fixed->options->piece);
}

bool inspect_structure(inspection *inspection) {
    size_t count = inspection->plan->count;
    walk walk = {.inspection = inspection};
    TRY(ALLOCATE(inspection->arena, walk.shut, count) && ALLOCATE(inspection->arena, walk.distances, count) &&
        ALLOCATE(inspection->arena, walk.queue, count));
    memset(walk.distances, 0xff, count * sizeof *walk.distances);
    for (size_t i = 0; i < inspection->kit->options->fixed.count; i++)
        TRY(inspect_fixed(&walk, &inspection->kit->fixed[i]));
    return inspect_loops(&walk) && inspect_locks(&walk) && inspect_depth(&walk) && inspect_main_path(&walk);
}
