/* Works out from a plan what the planner knew of each piece while the level grew, and what an edit must keep. */
#include "generators/modules/edit/editor.h"

#include "generators/modules/rules.h"

static int32_t socket_count(const editor *editor, size_t index) {
    return (int32_t)editor_piece(editor, index)->sockets.count;
}

static bool is_gate(const plan *plan, uint32_t index, int32_t socket) {
    for (const lock *lock = plan->locks; lock < plan->locks + plan->lock_count; lock++)
        if (lock->gate.placement == (int32_t)index && lock->gate.socket == socket) return true;
    return false;
}

static bool walk_from_start(editor *editor) {
    role *roles = editor->roles;
    size_t count = editor->plan.count, tail = 1;
    for (size_t i = 0; i < count; i++)
        roles[i] = (role){.parent = -1, .entry = -1, .depth = i > 0 ? -1 : 0, .branch = -1, .size = 1, .node = -1};
    for (size_t head = 0; head < tail; head++) {
        uint32_t at = editor->order[head];
        for (int32_t s = 0; s < socket_count(editor, at); s++) {
            joint next = editor_joint(editor, at, s);
            if (next.placement < 0 || roles[next.placement].depth >= 0) continue;
            role *child = &roles[editor->order[tail++] = (uint32_t)next.placement];
            child->parent = (int32_t)at, child->entry = next.socket, child->depth = roles[at].depth + 1;
            child->zone = roles[at].zone + is_gate(&editor->plan, at, s);
        }
    }
    return tail == count ||
           fail(editor->context, MW_ERROR_RULES, "%zu pieces are cut off from the start", count - tail);
}

static bool walk_from_main_way(editor *editor) {
    role *roles = editor->roles;
    bool has_way = editor->kit->has_main_path || editor->way.is_closed;
    size_t length = has_way ? editor->way.legs.count : 1, tail = length;
    uint32_t *queue;
    TRY(ALLOCATE(editor->arena, queue, editor->plan.count));
    for (size_t i = 0; i < length; i++) {
        queue[i] = has_way ? editor->way.legs.items[i].placement : 0;
        roles[queue[i]].branch = 0, roles[queue[i]].along = (double)i / greater((double)length - 1, 1);
    }
    for (size_t head = 0; head < tail; head++) {
        for (int32_t s = 0; s < socket_count(editor, queue[head]); s++) {
            int32_t next = editor_joint(editor, queue[head], s).placement;
            if (next < 0 || roles[next].branch >= 0) continue;
            roles[next].branch = roles[queue[head]].branch + 1, roles[next].along = roles[queue[head]].along;
            queue[tail++] = (uint32_t)next;
        }
    }
    return true;
}

static void pin_hosts(editor *editor, const fixture *fixtures, size_t count) {
    for (const fixture *fixture = fixtures; count-- > 0; fixture++) {
        int32_t host = fixture->is_pinned ? editor_find(editor, editor->first.placements[fixture->host].id) : -1;
        if (host >= 0) editor->roles[host].is_pinned = true;
    }
}

static bool is_fixed(const editor *editor, const placement *placement) {
    for (size_t i = 0; i < editor->kit->options->fixed.count; i++) {
        const fixed_piece *fixed = &editor->kit->fixed[i];
        if (fixed->piece == placement->piece &&
            vec3_distance(fixed->options->at, placement->position) < SEAM_TOLERANCE)
            return true;
    }
    return false;
}

static bool closes_loop(const editor *editor, uint32_t index) {
    for (int32_t s = 0; s < socket_count(editor, index); s++) {
        joint other = editor_joint(editor, index, s);
        if (other.placement >= 0 && s != editor->roles[index].entry &&
            other.socket != editor->roles[other.placement].entry)
            return true;
    }
    return false;
}

static bool is_part_of_quest(const plan *plan, uint32_t index) {
    for (size_t i = 0; i < plan->lock_count; i++)
        if (plan->locks[i].key == index) return true;
    return plan->goal == index;
}

/* Its children have their roles already. */
static bool is_closer(const editor *editor, uint32_t index) {
    const role *role = &editor->roles[index];
    TRY(!role->is_anchor && !role->is_spine && !role->is_held && !is_part_of_quest(&editor->plan, index));
    for (int32_t s = 0; s < socket_count(editor, index); s++) {
        int32_t other = editor_joint(editor, index, s).placement;
        TRY(other < 0 || s == role->entry || editor->roles[other].is_closer);
    }
    joint parent = editor_joint(editor, index, role->entry);
    const socket_kind *kind =
        &editor->kit->kinds
             .items[editor_piece(editor, (size_t)parent.placement)->sockets.items[parent.socket].kind];
    for (const way *way = kind->closers.items; way && way < kind->closers.items + kind->closers.count; way++)
        if (way->piece == editor->plan.placements[index].piece && (int32_t)way->socket == role->entry) return true;
    return false;
}

static void assign(editor *editor, uint32_t index) {
    role *role = &editor->roles[index];
    const placement *placement = &editor->plan.placements[index];
    role->is_anchor =
        index == 0 || (editor->kit->has_main_path && index == editor->plan.goal) || is_fixed(editor, placement);
    role->is_spine |= role->is_anchor || role->branch == 0 || closes_loop(editor, index);
    role->is_pinned |= placement->is_pinned;
    role->is_held = role->is_pinned || (role->is_held && !role->is_spine);
    role->is_closer = is_closer(editor, index);
    if (editor->within && !role->is_closer && !editor_is_in(editor, index, *editor->within)) role->is_anchor = true;
    if (index == 0) return;
    struct role *parent = &editor->roles[role->parent];
    parent->size += role->size, parent->is_spine |= role->is_spine,
        parent->is_held |= role->is_held && !role->is_spine;
}

bool roles_find(editor *editor) {
    size_t count = editor->plan.count;
    TRY(ALLOCATE(editor->arena, editor->roles, count) && ALLOCATE(editor->arena, editor->order, count));
    TRY(walk_from_start(editor) && main_way_find(editor->arena, editor->kit, &editor->plan, &editor->way) &&
        walk_from_main_way(editor));
    pin_hosts(editor, editor->first.props, editor->first.prop_count);
    pin_hosts(editor, editor->first.markers, editor->first.marker_count);
    for (size_t i = count; i-- > 0;) assign(editor, editor->order[i]);
    /* The ways to what lies outside an area must stay connected, as the spine must. */
    for (size_t i = count; editor->within && i-- > 1;) {
        role *role = &editor->roles[editor->order[i]];
        role->is_spine |= role->is_anchor;
        editor->roles[role->parent].is_spine |= role->is_spine;
    }
    return true;
}

void roles_restore(editor *editor) {
    for (size_t i = 0; i < editor->plan.count; i++) editor->roles[i].is_gone = false;
}

void roles_drop_branches(editor *editor) {
    for (size_t i = 1; i < editor->plan.count; i++) {
        role *role = &editor->roles[editor->order[i]];
        role->is_gone |= editor->roles[role->parent].is_gone && !role->is_spine;
    }
}
