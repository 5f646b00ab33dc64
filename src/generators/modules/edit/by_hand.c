/* The edits in which the user chooses: a dial's value, a piece in another's place, one more, or one less. */
#include "generators/modules/edit/verbs.h"

#include "base/text.h"
#include "generators/modules/edit/stretch.h"
#include "generators/modules/planner/chain.h"
#include "generators/modules/planner/fitting.h"

static bool find_dial(const editor *editor, uint32_t index, const char *name, size_t *dial) {
    const rig *rig = &editor_piece(editor, index)->rig;
    char known[400] = "";
    for (*dial = 0; *dial < rig->dials.count; ++*dial) {
        if (text_equals_loosely(rig->dials.items[*dial], name)) return true;
        text_append(known, sizeof known, "%s%s", *dial ? ", " : "; its dials are ", rig->dials.items[*dial]);
    }
    return fail(editor->context, MW_ERROR_USAGE, "%s has no dial \"%.64s\"%s", editor_label(editor, index).text,
                name, known);
}

bool dial_piece(editor *editor, uint32_t index, const char *dial, double value) {
    const placement *old = &editor->plan.placements[index];
    const piece *piece = editor_piece(editor, index);
    size_t d;
    TRY(find_dial(editor, index, dial, &d));
    range range = piece->dial_ranges[d];
    if (value < range.low || value > range.high)
        return fail(editor->context, MW_ERROR_USAGE, "that dial of %s goes from %s to %s",
                    editor_label(editor, index).text, number_rounded(range.low).text,
                    number_rounded(range.high).text);
    double *dials = arena_copy(editor->arena, old->dials, piece->rig.dials.count, sizeof *dials);
    TRY(dials);
    dials[d] = value;
    for (const axis *axis = piece->axes.items; axis < piece->axes.items + piece->axes.count; axis++) {
        int32_t opposite = axis->positive == (int32_t)d   ? axis->negative
                           : axis->negative == (int32_t)d ? axis->positive
                                                          : -1;
        if (opposite >= 0) dials[opposite] = piece->dial_ranges[opposite].low;
    }
    return relay_piece(editor, index, old->piece, dials);
}

bool swap_piece(editor *editor, uint32_t index, uint32_t piece) {
    const struct piece *wanted = &editor->kit->pieces[piece];
    double *dials;
    TRY(ALLOCATE(editor->arena, dials, wanted->rig.dials.count));
    dials_inherit(editor->kit, &editor->plan.placements[index], wanted, dials);
    for (const axis *axis = wanted->axes.items; axis < wanted->axes.items + wanted->axes.count; axis++) {
        double value = axis->tipped && wanted->stands_level ? 0 : axis_get(axis, dials);
        axis_set(axis, clamp(value, axis->range.low, axis->range.high), dials);
    }
    return relay_piece(editor, index, piece, dials);
}

static bool is_socket_named(const piece *piece, uint32_t socket, const char *name) {
    uint64_t number;
    return number_parse_unsigned(name, &number) ? number == socket
                                                : text_equals_loosely(piece->sockets.items[socket].name, name);
}

/* For a loaded site. A cap stands for the socket that it closes. */
static bool find_free_port(const editor *editor, uint32_t index, const char *name, uint32_t *port) {
    for (; editor->roles[index].is_closer; index = (uint32_t)editor->roles[index].parent) {
        *port = editor_port(editor, editor_joint(editor, index, editor->roles[index].entry));
        if (editor->site->ports.items[*port].state.is_open) return true;
    }
    const piece *piece = editor_piece(editor, index);
    char known[400] = "";
    int found = 0;
    bool exists = !name;
    for (uint32_t s = 0; s < piece->sockets.count; s++) {
        uint32_t own = editor_port(editor, (joint){(int32_t)index, (int32_t)s});
        bool is_meant = !name || is_socket_named(piece, s, name);
        exists |= is_meant;
        if (!editor->site->ports.items[own].state.is_open) continue;
        text_append(known, sizeof known, "%s%u (%s)", *known ? ", " : "", s, piece->sockets.items[s].name);
        if (is_meant) *port = own, found++;
    }
    const char *problem = found > 1 ? "has several free sockets, so name one after a colon"
                          : !exists ? "has no such socket"
                          : name    ? "has a piece on that socket"
                                    : "has no free socket";
    return found == 1 || fail(editor->context, found > 1 || !exists ? MW_ERROR_USAGE : MW_ERROR_RULES, "%s %s%s%s",
                              editor_label(editor, index).text, problem, *known ? "; free are " : "", known);
}

static block attach_at_rest(editor *editor, uint32_t port, way way) {
    site *site = editor->site;
    const piece *piece = &site->kit->pieces[way.piece];
    affine entry = frame_mate(&site->ports.items[port].frame, site->options->gap);
    fitting_begin(site, way);
    site->fitting.mates[way.socket] = (int32_t)port;
    if (site->options->gravity == GRAVITY_DOWN && piece->pitch_axis >= 0 && !piece->stands_level &&
        fabs(entry.z.y) > 1e-6)
        fitting_aim_pitch(site, &entry, 0);
    TRY_BLOCK(fitting_seat(site, &entry));
    if (!site_uncap(site, port)) return BLOCK_ERROR;
    for (uint32_t s = 0; s < piece->sockets.count; s++)
        if (!editor_join_landed(editor, s)) return BLOCK_ERROR;
    TRY_BLOCK(fitting_place(site));
    return editor_close_sockets(editor);
}

/* The last piece of a ring must bend before it can stand, as at rest it would run into the first. */
static block attach_bent(editor *editor, uint32_t port, way way) {
    site *site = editor->site;
    const piece *piece = &site->kit->pieces[way.piece];
    for (uint32_t to = 0; to < site->ports.count && piece->sockets.count == 2; to++) {
        double distance = vec3_distance(site->ports.items[to].frame.origin, site->ports.items[port].frame.origin);
        if (to == port || !site->ports.items[to].state.is_open ||
            distance > 1.5 * piece->lengths.high + 2 * site->options->gap ||
            !kit_sockets_fit(site->kit, &piece->sockets.items[1 - way.socket], site_kind(site, to)->example))
            continue;
        chain *chain = chain_begin(site, port, to, 1);
        if (!chain) return BLOCK_ERROR;
        chain_push(site, chain, way);
        block outcome = chain_solve(site, chain);
        if (outcome == BLOCK_NONE) outcome = chain_place(site, chain);
        if (outcome == BLOCK_NONE || outcome == BLOCK_ERROR) return outcome;
    }
    return BLOCK_REACH;
}

bool attach_piece(editor *editor, uint32_t piece, uint32_t index, const char *socket) {
    site *site = editor->site;
    const struct piece *wanted = &editor->kit->pieces[piece];
    uint32_t port = 0;
    TRY(editor_load(editor) && find_free_port(editor, index, socket, &port));
    site_mark mark = site_here(site);
    block outcome = BLOCK_COUNT;
    for (uint32_t s = 0; s < wanted->sockets.count && outcome != BLOCK_NONE && outcome != BLOCK_ERROR; s++) {
        if (!kit_sockets_fit(editor->kit, &wanted->sockets.items[s], site_kind(site, port)->example)) continue;
        outcome = attach_at_rest(editor, port, (way){.piece = piece, .socket = s});
        if (outcome != BLOCK_NONE) site_rewind(site, mark);
        block bent =
            outcome == BLOCK_OVERLAP ? attach_bent(editor, port, (way){.piece = piece, .socket = s}) : BLOCK_REACH;
        if (bent != BLOCK_REACH) outcome = bent;
    }
    if (outcome == BLOCK_COUNT)
        return fail(editor->context, MW_ERROR_RULES, "no socket of %s has the type and the rim of that one",
                    wanted->name);
    if (outcome != BLOCK_NONE) return editor_refuse(editor, outcome, wanted->name);
    /* A track that is laid by hand ends where the hand stopped. */
    bool has_loose_goal = site->options->layout == LAYOUT_PATH ||
                          (site->options->layout == LAYOUT_TREE && !editor->kit->has_main_path);
    if (has_loose_goal && !wanted->is_cap &&
        (int32_t)site->ports.items[port].node == editor->roles[editor->plan.goal].node)
        editor->goal = (int32_t)mark.nodes;
    return editor_conclude(editor);
}

static bool drop_cut_off(editor *editor) {
    uint32_t *queue;
    bool *is_reached;
    size_t tail = 1;
    TRY(ALLOCATE(editor->arena, queue, editor->plan.count) &&
        ALLOCATE(editor->arena, is_reached, editor->plan.count));
    is_reached[0] = true;
    for (size_t head = 0; head < tail; head++) {
        for (int32_t s = 0; s < (int32_t)editor_piece(editor, queue[head])->sockets.count; s++) {
            int32_t next = editor_joint(editor, queue[head], s).placement;
            if (next >= 0 && !is_reached[next] && !editor->roles[next].is_gone)
                is_reached[queue[tail++] = (uint32_t)next] = true;
        }
    }
    for (size_t i = 0; i < editor->plan.count; i++) editor->roles[i].is_gone = !is_reached[i];
    return true;
}

bool remove_pieces(editor *editor) {
    const main_way *way = &editor->way;
    size_t kept = 0;
    TRY(drop_cut_off(editor));
    while (kept < way->legs.count && !editor->roles[way->legs.items[kept].placement].is_gone) kept++;
    bool loses_goal = editor->roles[editor->plan.goal].is_gone;
    if (way->is_closed && kept < way->legs.count)
        return fail(editor->context, MW_ERROR_RULES,
                    "a circuit must stay closed; reroll or swap the piece, or set a lower \"count\"");
    if (loses_goal && editor->kit->options->layout == LAYOUT_TREE &&
        editor_piece(editor, editor->plan.goal)->options->is_goal)
        return fail(editor->context, MW_ERROR_RULES, "the main path would no longer lead to its goal, %s",
                    editor_label(editor, editor->plan.goal).text);
    TRY(editor_load(editor));
    block outcome = editor_close_sockets(editor);
    if (outcome != BLOCK_NONE) return editor_refuse(editor, outcome, "the cap in its place");
    if (loses_goal && editor->kit->has_main_path)
        editor->goal = editor->roles[way->legs.items[kept - 1].placement].node;
    return editor_conclude(editor);
}
