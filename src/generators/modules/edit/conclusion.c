/* Turns the site into the next plan, in which the pieces that survive keep their ids and their order. */
#include "generators/modules/edit/editor.h"

#include "generators/modules/planner/conclusion.h"

typedef struct conclusion {
    editor *editor;
    const editor *before;
    int32_t *index_of; /* for each node: its placement in the new plan, or -1 */
} conclusion;

/* Of an old placement; -1 if it has none. */
static int32_t successor(const conclusion *conclusion, size_t index) {
    int32_t node = conclusion->before->roles[index].node;
    return node < 0 ? -1 : conclusion->index_of[node];
}

static bool number_nodes(conclusion *conclusion) {
    const editor *editor = conclusion->before;
    const site *site = editor->site;
    int32_t count = 0;
    TRY(ALLOCATE_RAW(editor->arena, conclusion->index_of, site->nodes.count));
    memset(conclusion->index_of, 0xff, site->nodes.count * sizeof *conclusion->index_of);
    for (uint32_t i = 0; i < editor->plan.count; i++) {
        const role *role = &editor->roles[i];
        if (role->node >= 0 && !site->nodes.items[role->node].is_hidden)
            conclusion->index_of[role->node] = count++;
        else if (role->is_pinned)
            return fail(editor->context, MW_ERROR_RULES, "that would lose the pinned %s; unpin it first",
                        editor_label(editor, i).text);
    }
    for (size_t i = 0; i < site->nodes.count; i++)
        if (!site->nodes.items[i].is_hidden && conclusion->index_of[i] < 0) conclusion->index_of[i] = count++;
    return true;
}

static bool copy_nodes(const conclusion *conclusion) {
    editor *editor = conclusion->editor;
    const site *site = editor->site;
    placement *placements;
    TRY(ALLOCATE(editor->arena, placements, (size_t)site->count) &&
        ALLOCATE(editor->arena, editor->extents, (size_t)site->count));
    editor->plan.placements = placements, editor->plan.count = (size_t)site->count;
    for (uint32_t i = 0; i < site->nodes.count; i++) {
        const node *node = &site->nodes.items[i];
        int32_t index = conclusion->index_of[i];
        if (index < 0) continue;
        TRY(site_node_to_placement(site, editor->arena, i, conclusion->index_of, &placements[index]));
        const placement *old = node->origin ? &conclusion->before->plan.placements[node->origin - 1] : NULL;
        placements[index].id = old ? old->id : editor->plan.next_ids.pieces++;
        placements[index].is_pinned = old && old->is_pinned;
        editor->extents[index].box = site->grid.items.items[i].box;
        for (uint32_t s = 0; s < site_piece(site, i)->sockets.count; s++)
            editor->extents[index].clean_sockets |= (uint64_t)site->ports.items[node->first_port + s].is_clean << s;
    }
    return true;
}

/* The best place in a zone to hide something, as the planner sees it. */
static uint32_t remotest(const editor *editor, int32_t zone) {
    uint32_t best = 0;
    int32_t best_score = -1;
    for (uint32_t i = 0; i < editor->plan.count; i++) {
        const role *role = &editor->roles[i];
        int32_t score = 2 * role->branch + (editor_piece(editor, i)->can_end && role->branch > 0 ? 5 : 0);
        if (!role->is_closer && role->zone == zone && score >= best_score) best = i, best_score = score;
    }
    return best;
}

/* A gate stays at the exit of its piece, or else as far along the main path as it was. */
static bool carry_gate(const conclusion *conclusion, size_t index, joint *gate) {
    const main_way *way = &conclusion->editor->way;
    int32_t old = conclusion->before->plan.locks[index].gate.placement, kept = successor(conclusion, (size_t)old);
    size_t at = (size_t)conclusion->before->roles[old].depth;
    for (size_t i = 0; i < way->legs.count; i++)
        if ((int32_t)way->legs.items[i].placement == kept) at = i;
    if (at + 1 >= way->legs.count)
        return fail(conclusion->editor->context, MW_ERROR_RULES,
                    "the main path would no longer lead through gate%zu", index + 1);
    *gate = (joint){(int32_t)way->legs.items[at].placement, way->legs.items[at].exit};
    return true;
}

static bool carry_locks(const conclusion *conclusion) {
    editor *editor = conclusion->editor;
    const plan *old = &conclusion->before->plan;
    lock *locks;
    TRY(ALLOCATE(editor->arena, locks, old->lock_count));
    for (size_t i = 0; i < old->lock_count; i++) TRY(carry_gate(conclusion, i, &locks[i].gate));
    editor->plan.locks = locks, editor->plan.lock_count = old->lock_count;
    TRY(roles_find(editor));
    for (size_t i = 0; i < old->lock_count; i++) {
        int32_t key = successor(conclusion, old->locks[i].key);
        locks[i].key = key >= 0 ? (uint32_t)key : remotest(editor, (int32_t)i);
    }
    return roles_find(editor);
}

bool editor_conclude(editor *editor) {
    const struct editor before = *editor;
    conclusion conclusion = {.editor = editor, .before = &before};
    TRY(number_nodes(&conclusion) && copy_nodes(&conclusion));
    int32_t goal = editor->goal >= 0 ? conclusion.index_of[editor->goal] : successor(&conclusion, before.plan.goal);
    editor->plan.goal = goal < 0 ? 0 : (uint32_t)goal, editor->plan.lock_count = 0;
    TRY(roles_find(editor));
    if (goal < 0) {
        editor->plan.goal = remotest(editor, 0);
        TRY(roles_find(editor));
    }
    return before.plan.lock_count == 0 || carry_locks(&conclusion);
}

bool editor_find_lineage(const editor *editor, lineage *lineage) {
    table index_of = {0};
    TRY(ALLOCATE(editor->arena, lineage->successors, editor->first.count) &&
        ALLOCATE(editor->arena, lineage->is_unchanged, editor->plan.count));
    for (uint32_t i = 0; i < editor->plan.count; i++)
        TRY(table_set(editor->arena, &index_of, editor->plan.placements[i].id, i));
    for (size_t i = 0; i < editor->first.count; i++) {
        const placement *old = &editor->first.placements[i];
        int32_t index = lineage->successors[i] = (int32_t)table_get(&index_of, old->id);
        if (index < 0) continue;
        const placement *now = &editor->plan.placements[index];
        lineage->is_unchanged[index] = now->piece == old->piece && placement_fingerprint(editor->kit, now) ==
                                                                       placement_fingerprint(editor->kit, old);
    }
    return true;
}

/* Whether the joint is the only way from the start to the goal. */
static bool is_bottleneck(const editor *editor, leg leg, const int32_t *loops) {
    const role *next = &editor->roles[editor_joint(editor, leg.placement, leg.exit).placement];
    return next->parent == (int32_t)leg.placement && loops[next - editor->roles] == 0;
}

/* For each placement, how many loops lead through the joint to its parent. NULL on failure. */
static int32_t *count_loops_through(const editor *editor) {
    int32_t *counts;
    if (!ALLOCATE(editor->arena, counts, editor->plan.count)) return NULL;
    for (int32_t i = 0; i < (int32_t)editor->plan.count; i++) {
        for (int32_t s = 0; s < (int32_t)editor_piece(editor, (size_t)i)->sockets.count; s++) {
            joint other = editor_joint(editor, (size_t)i, s);
            if (other.placement < i || s == editor->roles[i].entry ||
                other.socket == editor->roles[other.placement].entry)
                continue;
            for (int32_t a = i, b = other.placement; a != b;) {
                int32_t *deeper = editor->roles[a].depth > editor->roles[b].depth ? &a : &b;
                counts[*deeper]++;
                *deeper = editor->roles[*deeper].parent;
            }
        }
    }
    return counts;
}

bool editor_place_locks(editor *editor, size_t count, bool *is_placed) {
    const int32_t *loops = count_loops_through(editor);
    size_t usable = 0;
    joint *joints;
    lock *locks;
    TRY(loops && ALLOCATE(editor->arena, joints, editor->way.legs.count) && ALLOCATE(editor->arena, locks, count));
    for (size_t i = 0; i + 1 < editor->way.legs.count; i++) {
        leg leg = editor->way.legs.items[i];
        if (is_bottleneck(editor, leg, loops)) joints[usable++] = (joint){(int32_t)leg.placement, leg.exit};
    }
    if (!(*is_placed = usable >= count)) return true;
    for (size_t i = 0; i < count; i++) locks[i].gate = joints[(i + 1) * (usable + 1) / (count + 1) - 1];
    editor->plan.locks = locks, editor->plan.lock_count = count;
    TRY(roles_find(editor));
    for (size_t i = 0; i < count; i++) locks[i].key = remotest(editor, (int32_t)i);
    return roles_find(editor);
}

void editor_record_figures(editor *editor) {
    const kit *kit = editor->kit;
    plan *plan = &editor->plan;
    int32_t count = (int32_t)plan->count, length = editor->roles[plan->goal].depth + 1, loops = 1 - count;
    for (int32_t i = 0; i < count; i++)
        for (size_t s = 0; s < editor_piece(editor, (size_t)i)->sockets.count; s++)
            loops += plan->placements[i].joints[s].placement > i;
    bool is_count_met = kit->is_count_exact ? count == kit->most_pieces : count <= kit->most_pieces;
    plan->figures.count = is_count_met ? 0 : count;
    plan->figures.main_path = kit->options->main_path == 0 || kit->options->main_path == length ? 0 : length;
    plan->figures.has_loops = false;
    plan->figures.has_loops = loops != plan_wanted_loops(kit, plan);
    plan->figures.loops = loops;
}
