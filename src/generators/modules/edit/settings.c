/* Fits a level to a recipe with other options, redoing no more than they demand. */
#include "generators/modules/edit/verbs.h"

#include "base/text.h"
#include "generators/modules/edit/regrow.h"
#include "generators/modules/edit/translation.h"
#include "generators/modules/planner/fitting.h"
#include "generators/modules/planner/refusal.h"

enum { MOST_SLACK = 64 };

/* Those that the level's skeleton follows from. */
static const char *const structural_options[] = {"layout",     "main_path", "loops", "fixed", "banking",
                                                 "corkscrews", "gravity",   "gap",   NULL};

static bool is_set(const edit *settings, const char *name) {
    for (size_t i = 0; i < settings->run; i++) {
        const char *text = settings[i].value;
        if (text_starts_loosely(text, name) && text[strlen(name) + strspn(text + strlen(name), " ")] == '=')
            return true;
    }
    return false;
}

static bool breaks_limits(const editor *editor, uint32_t index) {
    const modules_options *options = editor->kit->options;
    const placement *placement = &editor->plan.placements[index];
    const piece *piece = editor_piece(editor, index);
    const role *role = &editor->roles[index];
    for (size_t d = 0; d < piece->rig.dials.count; d++)
        if (placement->dials[d] < piece->dial_ranges[d].low || placement->dials[d] > piece->dial_ranges[d].high)
            return true;
    for (int32_t s = 0; s < (int32_t)piece->sockets.count; s++) {
        joint other = placement->joints[s];
        if (other.placement >= 0 && other.socket != editor->roles[other.placement].entry &&
            !kit_sockets_fit(editor->kit, &piece->sockets.items[s],
                             &editor_piece(editor, (size_t)other.placement)->sockets.items[other.socket]))
            return true;
    }
    if (role->is_closer || options->fixed.count > 0) return false;
    return (IS_GIVEN(options, "depth") && role->depth > options->depth) ||
           (IS_GIVEN(options, "branch_depth") && role->branch > options->branch_depth);
}

/* The rules of space are tested with the piece alone on the site. */
static block test_alone(const editor *editor, uint32_t index) {
    site *site = editor->site;
    const placement *placement = &editor->plan.placements[index];
    double lean = 2 * allowed_lean(editor->kit);
    if (site->options->gravity == GRAVITY_DOWN && editor_piece(editor, index)->stands_level &&
        affine_rigid(placement->position, placement->rotation).y.y < 1 - lean * lean / 2)
        return BLOCK_LEAN;
    site_rewind(site, (site_mark){0});
    fitting_restore(site, placement, placement->dials);
    return fitting_place(site);
}

/* A piece that was put by hand outside its part of the way may stay, as long as that part is the same. */
static bool has_left_its_part(const editor *editor, const kit *before, uint32_t index) {
    const piece *piece = editor_piece(editor, index);
    int32_t old = kit_find_twin(before, piece);
    range now = piece->options->along, was = old < 0 ? now : before->pieces[old].options->along;
    double along = editor->roles[index].along;
    return (now.low != was.low || now.high != was.high) && !editor->roles[index].is_anchor &&
           (along < now.low || along > now.high);
}

/* Marks the pieces that break a rule as gone. Of those beyond a `max`, the ones on branches go first. */
static bool mark_offenders(editor *editor, const kit *before) {
    int32_t *counts;
    TRY(ALLOCATE(editor->arena, counts, editor->kit->piece_count));
    for (uint32_t i = 0; i < editor->plan.count; i++) {
        block outcome = test_alone(editor, i);
        TRY(outcome != BLOCK_ERROR);
        editor->roles[i].is_gone =
            outcome != BLOCK_NONE || breaks_limits(editor, i) || has_left_its_part(editor, before, i);
    }
    for (int rank = 0; rank < 3; rank++) {
        roles_drop_branches(editor);
        for (size_t i = 0; i < editor->plan.count; i++) {
            uint32_t index = editor->order[i];
            role *role = &editor->roles[index];
            if (role->is_gone || rank != (role->is_anchor || role->is_held ? 0 : role->is_spine ? 1 : 2)) continue;
            role->is_gone = ++counts[editor->plan.placements[index].piece] > editor_piece(editor, index)->max;
        }
    }
    roles_drop_branches(editor);
    return true;
}

/* The first offender that cannot simply be cut off, or -1. */
static int32_t rooted_offender(const editor *editor) {
    for (size_t i = 0; i < editor->plan.count; i++) {
        const role *role = &editor->roles[editor->order[i]];
        if (role->is_gone && (role->is_spine || role->is_held)) return (int32_t)editor->order[i];
    }
    return -1;
}

/* Leaves the offenders on branches marked. */
static block redo_spine(editor *editor, const kit *before) {
    for (size_t round = 0; round <= editor->first.count; round++) {
        if (!mark_offenders(editor, before)) return BLOCK_ERROR;
        int32_t index = rooted_offender(editor);
        if (index < 0) return BLOCK_NONE;
        if (editor->roles[index].is_held) {
            context_record(editor->context, MW_ERROR_RULES,
                           "%s would break the new rules, and is pinned or leads to a pin; unpin that first",
                           editor_label(editor, (uint32_t)index).text);
            return BLOCK_ERROR;
        }
        TRY_BLOCK(reroll_stretch(editor, (uint32_t)index));
    }
    return BLOCK_REACH;
}

/* The count or a `min` may not be met from where the level stands, so more and more of its ends give way. */
static block fit_tree(editor *editor, int32_t count, bool may_grow) {
    block outcome = BLOCK_NO_PIECE;
    int32_t limit = count == NEVER ? editor->kit->most_pieces : count, left = limit;
    for (int32_t slack = 0; slack <= MOST_SLACK && outcome != BLOCK_NONE && outcome != BLOCK_ERROR;
         slack = 2 * slack + 1) {
        left = regrow_prune(editor, slack == 0 ? limit : (int32_t)lesser(left, limit) - slack);
        if (left < 0 || !editor_load(editor)) return BLOCK_ERROR;
        outcome = regrow(editor, (regrowth){count, may_grow || slack > 1, 2});
    }
    return outcome;
}

static block fit_track(editor *editor, int32_t count) {
    if (count != NEVER && count != (int32_t)editor->plan.count)
        return editor->kit->fixed_goal < 0 && editor->kit->main_path == 0 ? regrow_track(editor, count)
                                                                          : BLOCK_REACH;
    return editor_load(editor) ? regrow(editor, (regrowth){count, false, 1}) : BLOCK_ERROR;
}

/* `reason` is NULL where the options themselves make it plain that nothing can stay. */
static bool plan_afresh(editor *editor, level *edited, const level *old, const char *reason) {
    plan plan;
    editor->seed = edited->model.seed;
    TRY(modules_plan(edited) && translate_afresh(editor->arena, edited, old, &plan) && editor_open(editor, &plan));
    if (reason) warn(editor->context, "%s, so the level is planned afresh", reason);
    return true;
}

/* `*can_stay` is false if the options ask for another skeleton than the level has. */
static bool open_translated(editor *editor, const level *edited, const level *old, const edit *settings,
                            bool *can_stay) {
    const kit *kit = editor->kit, *before = old->recipe->prepared;
    const figures *figures = &((const plan *)old->plan)->figures;
    plan plan;
    *can_stay = !edit_changes(edited, old, structural_options) && kit->has_main_path == before->has_main_path &&
                !(is_set(settings, "main_path") && figures->main_path > 0) &&
                !(is_set(settings, "loops") && figures->has_loops);
    if (*can_stay) TRY(translate_plan(editor->arena, edited, old, &plan, can_stay));
    return !*can_stay || editor_open(editor, &plan);
}

static bool refuse_growth(const editor *editor) {
    const site *site = editor->site;
    if (site->count > site->limit)
        return fail(editor->context, MW_ERROR_RULES,
                    "the start, the main path, the loops and the pins take %d pieces with their caps", site->count);
    return refuse_blocked(site, "could not grow the level to its \"count\" and each \"min\"", NULL);
}

bool apply_settings(editor *editor, level *edited, const level *old, const edit *settings) {
    const kit *kit = editor->kit;
    bool can_stay;
    TRY(open_translated(editor, edited, old, settings, &can_stay));
    if (!can_stay) return plan_afresh(editor, edited, old, NULL);
    if (editor->plan.lock_count != (size_t)kit->options->locks)
        TRY(editor_place_locks(editor, (size_t)kit->options->locks, &can_stay));
    if (!can_stay)
        return plan_afresh(editor, edited, old, "the main path has too few joints that no loop goes round");
    block outcome = redo_spine(editor, old->recipe->prepared);
    TRY(outcome != BLOCK_ERROR);
    if (outcome != BLOCK_NONE)
        return plan_afresh(editor, edited, old, "the start, the main path or a loop cannot meet the new rules");

    bool has_new_count =
        is_set(settings, "count") || edit_changes(edited, old, (const char *const[]){"count", "depth", NULL});
    if (has_new_count) editor->plan.figures.count = 0;
    int32_t count = !has_new_count ? regrow_count(editor) : kit->is_count_exact ? kit->most_pieces : NEVER;
    bool is_tree = kit->options->layout == LAYOUT_TREE;
    outcome = is_tree ? fit_tree(editor, count, has_new_count) : fit_track(editor, count);
    if (outcome == BLOCK_NONE || outcome == BLOCK_ERROR) return outcome == BLOCK_NONE && editor_conclude(editor);
    return is_tree
               ? refuse_growth(editor)
               : plan_afresh(editor, edited, old, "no part of the track can be laid anew to meet the new rules");
}
