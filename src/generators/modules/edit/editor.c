#include "generators/modules/edit/editor.h"

#include "base/text.h"
#include "generators/modules/planner/bodies.h"
#include "generators/modules/planner/chain.h"
#include "generators/modules/planner/fitting.h"
#include "generators/modules/planner/step.h"

static bool measure(editor *editor) {
    TRY(ALLOCATE(editor->arena, editor->extents, editor->plan.count));
    for (size_t i = 0; i < editor->plan.count; i++) {
        const placement *placement = &editor->plan.placements[i];
        fitting_restore(editor->site, placement, placement->dials);
        TRY(fitting_measure(editor->site, &editor->extents[i].box));
        for (size_t s = 0; s < editor_piece(editor, i)->sockets.count; s++)
            editor->extents[i].clean_sockets |= (uint64_t)editor->site->fitting.is_clean[s] << s;
    }
    return true;
}

bool editor_open(editor *editor, const plan *plan) {
    editor->first = editor->plan = *plan;
    return ALLOCATE(editor->arena, editor->site, 1) &&
           site_init(editor->site, editor->arena, editor->kit, editor->seed) && measure(editor) &&
           roles_find(editor);
}

int32_t editor_find(const editor *editor, uint32_t id) {
    for (int32_t i = 0; i < (int32_t)editor->plan.count; i++)
        if (editor->plan.placements[i].id == id) return i;
    return -1;
}

label editor_label(const editor *editor, uint32_t index) {
    label label = {""};
    text_append(label.text, sizeof label.text, "%.64s %s", editor_piece(editor, index)->name,
                placement_id(&editor->plan.placements[index]).text);
    return label;
}

void editor_adopt(editor *editor, uint32_t index, uint32_t node) {
    role *role = &editor->roles[index];
    struct node *placed = &editor->site->nodes.items[node];
    role->node = (int32_t)node;
    placed->origin = index + 1, placed->is_closer = role->is_closer;
    placed->depth = role->depth, placed->branch = role->branch, placed->zone = role->zone,
    placed->along = role->along;
}

bool editor_add_unchanged(editor *editor, uint32_t index) {
    site *site = editor->site;
    uint32_t node = (uint32_t)site->nodes.count;
    for (size_t s = 0; s < editor_piece(editor, index)->sockets.count; s++)
        site->fitting.is_clean[s] = editor->extents[index].clean_sockets >> s & 1;
    TRY(site_add(site, editor->extents[index].box));
    bodies_forget(site, node);
    editor_adopt(editor, index, node);
    return true;
}

static bool load_piece(editor *editor, uint32_t index) {
    const placement *placement = &editor->plan.placements[index];
    fitting_restore(editor->site, placement, placement->dials);
    for (size_t s = 0; s < editor_piece(editor, index)->sockets.count; s++) {
        joint other = placement->joints[s];
        if (other.placement >= 0 && editor->roles[other.placement].node >= 0)
            editor->site->fitting.mates[s] = (int32_t)editor_port(editor, other);
    }
    return editor_add_unchanged(editor, index);
}

/* The site wants the nodes that close a socket to follow one another. */
static bool load_closers(editor *editor, uint32_t index) {
    site *site = editor->site;
    for (int32_t s = 0; s < (int32_t)editor_piece(editor, index)->sockets.count; s++) {
        int32_t other = editor_joint(editor, index, s).placement;
        uint32_t port = editor_port(editor, (joint){(int32_t)index, s}), first = (uint32_t)site->nodes.count;
        if (other >= 0) {
            const role *role = &editor->roles[other];
            if (!role->is_closer || role->is_gone || role->node >= 0) continue;
            TRY(load_piece(editor, (uint32_t)other) && load_closers(editor, (uint32_t)other));
        }
        port_state state = {site->ports.items[port].state.mate, first, (uint32_t)site->nodes.count - first, true};
        TRY(editor->roles[index].is_closer || site_change_port(site, port, state));
    }
    return true;
}

bool editor_load(editor *editor) {
    site *site = editor->site;
    site_rewind(site, (site_mark){0});
    site->brief = (brief){0};
    site->owed_goal = editor->goal = -1;
    site_reseed(site, "edit");
    for (size_t i = 0; i < editor->plan.count; i++) editor->roles[i].node = -1;
    for (uint32_t i = 0; i < editor->plan.count; i++)
        if (!editor->roles[i].is_gone && !editor->roles[i].is_closer) TRY(load_piece(editor, i));
    for (uint32_t i = 0; i < editor->plan.count; i++)
        if (!editor->roles[i].is_gone && !editor->roles[i].is_closer) TRY(load_closers(editor, i));
    return true;
}

block editor_close_sockets(editor *editor) {
    site *site = editor->site;
    for (size_t i = 0; i < site->ports.count; i++) {
        const port *port = &site->ports.items[i];
        const node *owner = &site->nodes.items[port->node];
        if (port->state.mate >= 0 || port->state.is_open || owner->is_hidden || owner->is_closer) continue;
        site->brief.along = owner->along;
        TRY_BLOCK(step_close(site, port->node));
    }
    return BLOCK_NONE;
}

bool editor_join_landed(editor *editor, uint32_t socket) {
    site *site = editor->site;
    fitting *fitting = &site->fitting;
    const kit_socket *own = &site->kit->pieces[fitting->way.piece].sockets.items[socket];
    affine wanted = frame_mate(&fitting->frames[socket], site->options->gap);
    for (uint32_t port = 0; port < site->ports.count && fitting->mates[socket] < 0; port++) {
        if (!site->ports.items[port].state.is_open || !frames_meet(&wanted, &site->ports.items[port].frame) ||
            !kit_sockets_fit(site->kit, own, site_kind(site, port)->example))
            continue;
        TRY(site_uncap(site, port));
        fitting->mates[socket] = (int32_t)port;
    }
    return true;
}

bool editor_refuse(const editor *editor, block outcome, const char *subject) {
    static const char *const causes[BLOCK_COUNT] = {
        [BLOCK_OVERLAP] = "would overlap another piece",
        [BLOCK_BOUNDS] = "would leave the \"bounds\"",
        [BLOCK_KEEP_OUT] = "would reach into a \"keep_out\" box",
        [BLOCK_SLOPE] = "would be steeper than \"max_slope\"",
        [BLOCK_LEAN] = "must stand level, and would lean; level off the corridor before it",
        [BLOCK_TWIST] = "would have to twist too far to keep its doorways upright",
        [BLOCK_FOLD] = "would fold through itself",
        [BLOCK_NO_PIECE] = "would have a socket that no piece may close",
        [BLOCK_BRANCH_DEPTH] = "would be beyond \"branch_depth\"",
        [BLOCK_REACH] = "would no longer reach a piece that must stay where it is"};
    return outcome != BLOCK_ERROR && fail(editor->context, MW_ERROR_RULES, "%s %s", subject, causes[outcome]);
}
