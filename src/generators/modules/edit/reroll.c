/* Draws a part of the level again. A branch is regrown; on the spine, where both ends must stay, a stretch is. */
#include "generators/modules/edit/verbs.h"

#include "base/text.h"
#include "generators/modules/edit/regrow.h"
#include "generators/modules/edit/stretch.h"
#include "generators/modules/planner/bridge.h"
#include "generators/modules/planner/refusal.h"

enum { BEGINNINGS = 12, TRIES_A_STRETCH = 8, MOST_STRETCH_ATTEMPTS = 20000 };

/* The pieces on both sides of one, as far as a stretch may take them. */
typedef struct run {
    leg legs[2 * LONGEST_STRETCH - 1];
    size_t first, end; /* the piece itself is at MIDDLE */
} run;

enum { MIDDLE = LONGEST_STRETCH - 1 };

/* False unless a stretch may replace the piece, as it has just two neighbours that must stay connected. */
static bool find_leg(const editor *editor, uint32_t index, int32_t entry, leg *leg) {
    const role *role = &editor->roles[index];
    int exits = 0;
    TRY(role->is_spine && !role->is_anchor && !role->is_held);
    *leg = (struct leg){index, entry, -1};
    for (int32_t s = 0; s < (int32_t)editor_piece(editor, index)->sockets.count; s++) {
        int32_t other = editor_joint(editor, index, s).placement;
        if (s == entry || other < 0 || !(editor->roles[other].is_spine || editor->roles[other].is_held)) continue;
        leg->exit = s, exits++;
    }
    return exits == 1;
}

static bool find_run(const editor *editor, uint32_t index, run *run) {
    TRY(find_leg(editor, index, editor->roles[index].entry, &run->legs[MIDDLE]));
    for (run->end = MIDDLE + 1; run->end < COUNT_OF(run->legs); run->end++) {
        joint next = editor_joint(editor, run->legs[run->end - 1].placement, run->legs[run->end - 1].exit);
        if (!find_leg(editor, (uint32_t)next.placement, next.socket, &run->legs[run->end])) break;
    }
    for (run->first = MIDDLE; run->first > 0; run->first--) {
        joint next = editor_joint(editor, run->legs[run->first].placement, run->legs[run->first].entry);
        leg back;
        if (!find_leg(editor, (uint32_t)next.placement, next.socket, &back)) break;
        run->legs[run->first - 1] = (leg){back.placement, back.exit, back.entry};
    }
    return true;
}

/* Whether a piece other than the middle one would take a branch with it. */
static bool has_fork(const editor *editor, const run *run, size_t first, size_t count) {
    for (size_t i = first; i < first + count; i++)
        if (i != MIDDLE && editor_piece(editor, run->legs[i].placement)->sockets.count > 2) return true;
    return false;
}

static bool is_novel(const editor *editor, const stretch *stretch, size_t first_node) {
    const site *site = editor->site;
    for (size_t i = 0; i < stretch->count; i++) {
        const placement *old = &editor->plan.placements[stretch->legs[i].placement];
        const node *node = &site->nodes.items[first_node + i];
        if (node->piece != old->piece || vec3_distance(node->position, old->position) > 0.01) return true;
        for (size_t d = 0; d < site->kit->pieces[old->piece].rig.dials.count; d++)
            if (fabs(site->values.items[node->first_value + d] - old->dials[d]) > 0.02) return true;
    }
    return false;
}

/* The new pieces take the places of the old ones in the level's structure, but not their ids. */
static void label_nodes(const editor *editor, const stretch *stretch, size_t first_node) {
    for (size_t i = 0; i < stretch->count; i++) {
        const role *role = &editor->roles[stretch->legs[i].placement];
        node *node = &editor->site->nodes.items[first_node + i];
        node->depth = role->depth, node->branch = role->branch, node->along = role->along;
    }
}

static block try_stretch(editor *editor, const stretch *stretch) {
    site *site = editor->site;
    leg first = stretch->legs[0], last = stretch->legs[stretch->count - 1];
    roles_restore(editor);
    for (size_t i = 0; i < stretch->count; i++) editor->roles[stretch->legs[i].placement].is_gone = true;
    roles_drop_branches(editor);
    if (!editor_load(editor)) return BLOCK_ERROR;
    uint32_t from = editor_port(editor, editor_joint(editor, first.placement, first.entry));
    uint32_t to = editor_port(editor, editor_joint(editor, last.placement, last.exit));
    reach reach = reach_of(editor->kit);
    site_mark mark = site_here(site);
    for (int try = 0; try < TRIES_A_STRETCH; try++) {
        site->brief.along = editor->roles[first.placement].along;
        block outcome =
            editor->kit->can_bend || try % 2
                ? stretch_lay(editor, stretch, from, to, 1 - (double)try / TRIES_A_STRETCH)
                : bridge_build(site, &reach, from, to, (int32_t)stretch->count, (int32_t)stretch->count);
        if (outcome == BLOCK_NONE && is_novel(editor, stretch, mark.nodes)) {
            label_nodes(editor, stretch, mark.nodes);
            outcome = regrow(editor, (regrowth){regrow_count(editor), false, 1});
            if (outcome == BLOCK_NONE) return outcome;
        }
        if (outcome == BLOCK_ERROR) return outcome;
        site_rewind(site, mark);
    }
    return BLOCK_REACH;
}

/* Three pieces are the fewest that can take another course. One or two may at least look different. */
static const struct choice {
    size_t count;
    bool has_fork;
} choices[] = {{3, false}, {4, false}, {5, false}, {6, false}, {3, true},  {4, true}, {5, true},
               {6, true},  {8, false}, {8, true},  {2, false}, {1, false}, {2, true}};

block reroll_stretch(editor *editor, uint32_t index) {
    run run;
    uint64_t began = editor->site->attempts;
    if (!find_run(editor, index, &run)) return BLOCK_REACH;
    for (const struct choice *choice = choices; choice < choices + COUNT_OF(choices); choice++) {
        for (size_t shift = 0; shift < choice->count; shift++) {
            size_t first = MIDDLE - (shift + choice->count / 2) % choice->count;
            if (first < run.first || first + choice->count > run.end ||
                has_fork(editor, &run, first, choice->count) != choice->has_fork ||
                (choice->has_fork && editor->site->attempts - began > MOST_STRETCH_ATTEMPTS))
                continue;
            stretch stretch = {.count = choice->count};
            memcpy(stretch.legs, run.legs + first, stretch.count * sizeof *stretch.legs);
            block outcome = try_stretch(editor, &stretch);
            if (outcome == BLOCK_NONE) return editor_conclude(editor) ? BLOCK_NONE : BLOCK_ERROR;
            if (outcome == BLOCK_ERROR) return outcome;
        }
    }
    return BLOCK_REACH;
}

/* Of the pieces that are marked as gone and all beyond them, leaves so marked those that may go. Returns how many.
 */
static size_t select_branches(editor *editor) {
    size_t count = 0;
    roles_drop_branches(editor);
    for (role *role = editor->roles; role < editor->roles + editor->plan.count; role++)
        count += role->is_gone &= !role->is_spine && !role->is_held;
    return count;
}

static bool regrow_branches(editor *editor, size_t count) {
    char achieved[100] = "";
    TRY(editor_load(editor));
    block outcome = regrow(editor, (regrowth){regrow_count(editor), false, BEGINNINGS});
    if (outcome == BLOCK_NONE || outcome == BLOCK_ERROR) return outcome == BLOCK_NONE && editor_conclude(editor);
    text_append(achieved, sizeof achieved, "could not grow %zu pieces in the place of the old ones", count);
    return refuse_blocked(editor->site, achieved, "Reroll a piece that is nearer to the start");
}

static const char *reason_to_stay(const editor *editor, uint32_t index) {
    const role *role = &editor->roles[index];
    leg leg;
    if (role->is_held) return "leads to a pinned piece; unpin that first";
    if (role->is_anchor)
        return "is the start, the goal or a fixed piece, and has no branch; swap it or set its dials";
    return find_leg(editor, index, role->entry, &leg)
               ? "is in a stretch that nothing else would fit; reroll a neighbour, or swap it"
               : "joins three ways that must stay; reroll a neighbour, or swap it";
}

bool reroll_piece(editor *editor, uint32_t index) {
    block outcome = reroll_stretch(editor, index);
    if (outcome == BLOCK_NONE || outcome == BLOCK_ERROR) return outcome == BLOCK_NONE;
    roles_restore(editor);
    editor->roles[index].is_gone = true;
    size_t count = select_branches(editor);
    return count > 0 ? regrow_branches(editor, count)
                     : fail(editor->context, MW_ERROR_RULES, "%s %s", editor_label(editor, index).text,
                            reason_to_stay(editor, index));
}

static size_t select_area(editor *editor, area area) {
    for (size_t i = 0; i < editor->plan.count; i++) {
        role *role = &editor->roles[i];
        role->is_gone = !role->is_spine && !role->is_held && editor_is_in(editor, i, area);
    }
    return select_branches(editor);
}

/* What lies outside the area stays, unless then nothing within it could change. */
bool reroll_area(editor *editor, const area *area) {
    editor->within = area;
    TRY(roles_find(editor));
    size_t count = select_area(editor, *area), caps = 0;
    for (size_t i = 0; i < editor->plan.count; i++) caps += editor->roles[i].is_gone && editor->roles[i].is_closer;
    bool has_changed = count > caps;
    TRY(count == 0 || regrow_branches(editor, count));
    for (size_t i = 0; i < editor->first.count; i++) {
        int32_t index = editor_find(editor, editor->first.placements[i].id);
        block outcome = index < 0 ? BLOCK_REACH : reroll_stretch(editor, (uint32_t)index);
        TRY(outcome != BLOCK_ERROR);
        has_changed |= outcome == BLOCK_NONE;
    }
    editor->within = NULL;
    TRY(roles_find(editor));
    if (has_changed) return true;
    count = select_area(editor, *area);
    return count > 0
               ? regrow_branches(editor, count)
               : fail(editor->context, MW_ERROR_RULES, "no piece that may change has its middle in that rectangle");
}
