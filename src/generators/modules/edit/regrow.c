#include "generators/modules/edit/regrow.h"

#include "generators/modules/planner/choice.h"
#include "generators/modules/planner/growth.h"
#include "generators/modules/planner/route.h"

enum { TRACK_TRIES = 12 };

int32_t regrow_count(const editor *editor) {
    return editor->kit->is_count_exact || editor->plan.figures.count > 0 ? (int32_t)editor->plan.count : NEVER;
}

static void set_count(site *site, int32_t count) {
    site->target = count;
    site->limit = count == NEVER ? site->kit->most_pieces : count;
}

static bool may_grow_at(const editor *editor, const port *port, bool is_everywhere) {
    uint32_t origin = editor->site->nodes.items[port->node].origin;
    if (origin == 0) return true;
    int32_t neighbour = editor_joint(editor, origin - 1, (int32_t)port->socket).placement;
    if (neighbour >= 0 && editor->roles[neighbour].is_gone) return true;
    return is_everywhere && !(editor->kit->has_main_path && origin - 1 == editor->plan.goal);
}

static bool confine_growth(editor *editor, bool is_everywhere) {
    site *site = editor->site;
    for (uint32_t port = 0; port < site->ports.count; port++) {
        port_state state = site->ports.items[port].state;
        if (!state.is_open || may_grow_at(editor, &site->ports.items[port], is_everywhere)) continue;
        state.is_open = false;
        TRY(site_change_port(site, port, state));
    }
    return true;
}

static block outcome_as_it_stands(site *site) {
    bool is_met = site->target == NEVER ? site->count <= site->limit : site->count == site->target;
    return is_met && choice_missing_piece(site) < 0 ? BLOCK_NONE : site_tally(site, BLOCK_NO_PIECE);
}

block regrow(editor *editor, regrowth regrowth) {
    site *site = editor->site;
    set_count(site, regrowth.count);
    TRY_BLOCK(editor_close_sockets(editor));
    if (!confine_growth(editor, regrowth.is_everywhere)) return BLOCK_ERROR;
    if (site->options->layout != LAYOUT_TREE || site->open_count == 0 || site->count > site->limit)
        return outcome_as_it_stands(site);
    site_mark mark = site_here(site);
    block outcome = BLOCK_NO_PIECE;
    for (int i = 0; i < regrowth.beginnings && outcome != BLOCK_NONE && outcome != BLOCK_ERROR; i++) {
        site_rewind(site, mark);
        site->is_retrying = i > 0, site->brief.wants_fork = false;
        outcome = growth_finish(site);
    }
    return outcome;
}

static int32_t closing_cost(const editor *editor, joint at) {
    return editor->kit->kinds.items[editor_piece(editor, (size_t)at.placement)->sockets.items[at.socket].kind]
        .closing_cost;
}

/* What the level loses if that piece, with its caps, gives way to a cap. Negative if more than caps hang on it. */
static int32_t saving(const editor *editor, uint32_t index) {
    int32_t entry = editor->roles[index].entry;
    int64_t saved = 1 - (int64_t)closing_cost(editor, editor_joint(editor, index, entry));
    for (int32_t s = 0; s < (int32_t)editor_piece(editor, index)->sockets.count; s++) {
        int32_t other = editor_joint(editor, index, s).placement;
        if (s == entry || other < 0) continue;
        if (!editor->roles[other].is_gone && !editor->roles[other].is_closer) return -1;
        saved += closing_cost(editor, (joint){(int32_t)index, s});
    }
    return (int32_t)clamp((double)saved, -1, 1e6);
}

int32_t regrow_prune(editor *editor, int32_t count) {
    int32_t *counts, left = 0;
    if (!ALLOCATE(editor->arena, counts, editor->kit->piece_count)) return -1;
    for (uint32_t i = 0; i < editor->plan.count; i++) {
        const role *role = &editor->roles[i];
        if (!role->is_gone)
            counts[editor->plan.placements[i].piece]++, left++;
        else if (!editor->roles[role->parent].is_gone)
            left += (int32_t)lesser(closing_cost(editor, editor_joint(editor, i, role->entry)), MAX_SOCKETS);
    }
    /* The pieces that a `min` asks for are spared if they can be; otherwise they must grow again. */
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = editor->plan.count; i-- > 1 && left > count;) {
            uint32_t index = editor->order[i], piece = editor->plan.placements[index].piece;
            role *role = &editor->roles[index];
            bool is_owed = counts[piece] <= editor->kit->pieces[piece].options->min;
            if (role->is_gone || role->is_closer || role->is_spine || role->is_held || (is_owed && pass == 0))
                continue;
            int32_t saved = saving(editor, index);
            if (saved >= 0) role->is_gone = true, counts[piece]--, left -= saved;
        }
    }
    roles_drop_branches(editor);
    return left;
}

/* Takes out the legs from `first` up to `end`, unless one of them must stay. */
static bool take_out(editor *editor, size_t first, size_t end) {
    roles_restore(editor);
    for (size_t i = first; i < end; i++) {
        uint32_t index = editor->way.legs.items[i].placement;
        role *role = &editor->roles[index];
        TRY(!role->is_held && (!role->is_anchor || index == editor->plan.goal));
        role->is_gone = true;
    }
    roles_drop_branches(editor);
    return true;
}

static block lay_track(editor *editor, size_t first, size_t end) {
    site *site = editor->site;
    const main_way *way = &editor->way;
    if (!editor_load(editor)) return BLOCK_ERROR;
    TRY_BLOCK(editor_close_sockets(editor));
    if (!confine_growth(editor, false)) return BLOCK_ERROR;
    uint32_t last = (uint32_t)editor->roles[way->legs.items[first - 1].placement].node;
    int32_t to = way->is_closed ? editor->roles[way->legs.items[end % way->legs.count].placement].node : -1;
    if (to < 0 && editor_piece(editor, editor->plan.goal)->can_end)
        site->owed_goal = (int32_t)editor->plan.placements[editor->plan.goal].piece;
    TRY_BLOCK(route_grow(site, &last, to, ROUTE_BY_COUNT));
    site->owed_goal = -1;
    if (to < 0) editor->goal = (int32_t)last;
    return outcome_as_it_stands(site);
}

block regrow_track(editor *editor, int32_t count) {
    site *site = editor->site;
    size_t length = editor->way.legs.count, surplus = (size_t)greater((double)editor->plan.count - count, 0);
    block outcome = BLOCK_REACH;
    set_count(site, count);
    for (size_t try = 0; try < TRACK_TRIES && length > 1 && outcome != BLOCK_NONE && outcome != BLOCK_ERROR;
         try++) {
        size_t span = surplus + (editor->way.is_closed ? 6 + 2 * try : 2 + try * try);
        if (span > length - 1) span = length - 1;
        site_reseed(site, "track");
        size_t first =
            editor->way.is_closed ? 1 + random_below(&site->random, (uint32_t)(length - span)) : length - span;
        if (take_out(editor, first, first + span)) outcome = lay_track(editor, first, first + span);
    }
    return outcome;
}
