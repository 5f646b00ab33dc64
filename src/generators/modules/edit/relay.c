/* Changes one piece, and lays all that lies beyond it again. Each of those pieces stays where it was if it can;
 * else a stretch from it is bent back onto the old course; else it follows the piece before it. */
#include "generators/modules/edit/verbs.h"

#include "base/text.h"
#include "generators/modules/edit/stretch.h"
#include "generators/modules/planner/chain.h"
#include "generators/modules/planner/choice.h"
#include "generators/modules/planner/fitting.h"

/* Of the pieces that follow, only the first so many try to bend back. */
enum { MOST_MENDS = 24 };

/* An old placement that is to be joined to a port, by that socket of its own. */
typedef struct job {
    uint32_t port;
    joint own;
} job;

typedef struct relay {
    editor *editor;
    site *site;
    uint32_t target, root; /* the root is the target, or the corridor that must level off before it */
    way way;
    const double *dials;
    int32_t sockets[MAX_SOCKETS]; /* the target's new socket for each old one, or -1 */
    size_t shortest;              /* of the stretches to try */
    int mends;
    box3 stirred; /* round all that has moved */
    uint32_t blamed;
    LIST(job) jobs;
} relay;

static int32_t socket_count(const relay *relay, size_t index) {
    return (int32_t)editor_piece(relay->editor, index)->sockets.count;
}

static int32_t new_socket(const relay *relay, uint32_t index, int32_t socket) {
    return index == relay->target ? relay->sockets[socket] : socket;
}

/* -1 if the piece is not laid yet, or has lost that socket. */
static int32_t laid_port(const relay *relay, joint at) {
    if (at.placement < 0 || relay->editor->roles[at.placement].node < 0) return -1;
    at.socket = new_socket(relay, (uint32_t)at.placement, at.socket);
    return at.socket < 0 ? -1 : (int32_t)editor_port(relay->editor, at);
}

/* Joins the fitting to the old neighbours that stand. False if it misses one. */
static bool meet_neighbours(const relay *relay, uint32_t index) {
    site *site = relay->site;
    for (int32_t s = 0; s < socket_count(relay, index); s++) {
        int32_t port = laid_port(relay, editor_joint(relay->editor, index, s)), own = new_socket(relay, index, s);
        if (port < 0 || own < 0) continue;
        affine wanted = frame_mate(&site->ports.items[port].frame, site->options->gap);
        TRY(frames_meet(&site->fitting.frames[own], &wanted));
        site->fitting.mates[own] = port;
    }
    return true;
}

static block queue_neighbours(relay *relay, uint32_t index) {
    site *site = relay->site;
    for (int32_t s = 0; s < socket_count(relay, index); s++) {
        joint other = editor_joint(relay->editor, index, s);
        int32_t port = laid_port(relay, (joint){(int32_t)index, s});
        if (other.placement < 0 || port < 0) continue;
        port_state state = site->ports.items[port].state;
        if (state.mate >= 0 && !state.is_open) continue;
        if (!site_uncap(site, (uint32_t)port) || !LIST_PUSH(site->arena, relay->jobs, (job){(uint32_t)port, other}))
            return BLOCK_ERROR;
    }
    return BLOCK_NONE;
}

static void stir(relay *relay, size_t node) {
    relay->stirred = box3_join(relay->stirred, box3_grown(relay->site->grid.items.items[node].box, 0.01));
}

static block place(relay *relay, uint32_t index) {
    TRY_BLOCK(fitting_place(relay->site));
    editor_adopt(relay->editor, index, (uint32_t)relay->site->nodes.count - 1);
    return BLOCK_NONE;
}

static block stay(relay *relay, uint32_t index) {
    editor *editor = relay->editor;
    fitting_restore(relay->site, &editor->plan.placements[index], editor->plan.placements[index].dials);
    if (!meet_neighbours(relay, index)) return BLOCK_REACH;
    if (box3_overlaps(relay->stirred, editor->extents[index].box)) return place(relay, index);
    return editor_add_unchanged(editor, index) ? BLOCK_NONE : BLOCK_ERROR;
}

/* The socket that most hangs on, or -1 if that is only a cap. */
static int32_t main_exit(const editor *editor, joint entry) {
    int32_t best = -1;
    int64_t most = 0;
    for (int32_t s = 0; s < (int32_t)editor_piece(editor, (size_t)entry.placement)->sockets.count; s++) {
        int32_t other = editor_joint(editor, (size_t)entry.placement, s).placement;
        if (s == entry.socket || other < 0 || editor->roles[other].is_closer) continue;
        const role *role = &editor->roles[other];
        int64_t weight = role->size + (role->is_spine || role->is_held ? (int64_t)editor->plan.count : 0);
        if (weight > most) best = s, most = weight;
    }
    return best;
}

static bool may_move(const relay *relay, uint32_t index) {
    const role *role = &relay->editor->roles[index];
    return role->node < 0 && !role->is_pinned && (!role->is_anchor || index == relay->editor->plan.goal);
}

static block mend_with(relay *relay, const stretch *stretch, uint32_t from, joint end) {
    editor *editor = relay->editor;
    site *site = relay->site;
    site_mark mark = site_here(site);
    bool was_laid = editor->roles[end.placement].node >= 0;
    block outcome = was_laid ? BLOCK_NONE : stay(relay, (uint32_t)end.placement);
    uint32_t first = (uint32_t)site->nodes.count;
    int32_t to = laid_port(relay, end);
    if (outcome == BLOCK_NONE) outcome = to < 0 ? BLOCK_REACH : stretch_lay(editor, stretch, from, (uint32_t)to, 0);
    if (outcome != BLOCK_NONE) {
        site_rewind(site, mark);
        if (!was_laid) editor->roles[end.placement].node = -1;
        return outcome;
    }
    for (uint32_t i = 0; i < stretch->count; i++)
        editor_adopt(editor, stretch->legs[i].placement, first + i), stir(relay, first + i);
    for (size_t i = 0; i < stretch->count; i++) TRY_BLOCK(queue_neighbours(relay, stretch->legs[i].placement));
    return was_laid ? BLOCK_NONE : queue_neighbours(relay, (uint32_t)end.placement);
}

static block mend(relay *relay, job job) {
    stretch stretch = {0};
    for (joint at = job.own; stretch.count < LONGEST_STRETCH && may_move(relay, (uint32_t)at.placement);) {
        int32_t exit = main_exit(relay->editor, at);
        if (exit < 0) break;
        stretch.legs[stretch.count++] = (leg){(uint32_t)at.placement, at.socket, exit};
        at = editor_joint(relay->editor, (size_t)at.placement, exit);
        block outcome = stretch.count < relay->shortest ? BLOCK_REACH : mend_with(relay, &stretch, job.port, at);
        if (outcome == BLOCK_NONE || outcome == BLOCK_ERROR) return outcome;
    }
    return BLOCK_REACH;
}

static void old_frames(const relay *relay, uint32_t index, affine *frames) {
    const placement *old = &relay->editor->plan.placements[index];
    fitting_restore(relay->site, old, old->dials);
    memcpy(frames, relay->site->fitting.frames, (size_t)socket_count(relay, index) * sizeof *frames);
}

/* On a banked track the body stays upright, and each doorway keeps the roll that it had. */
static block seat_banked(const relay *relay, job job, const affine *entry, const affine *was) {
    site *site = relay->site;
    fitting *fitting = &site->fitting;
    fitting->twists[fitting->way.socket] = frame_roll(&site->ports.items[job.port].frame);
    TRY_BLOCK(fitting_seat(site, entry));
    for (int32_t s = 0; s < socket_count(relay, (size_t)job.own.placement); s++) {
        int32_t own = new_socket(relay, (uint32_t)job.own.placement, s);
        if (s != job.own.socket && own >= 0) fitting->twists[own] -= frame_roll(&was[s]);
    }
    fitting_seat_twisted(site, entry);
    return BLOCK_NONE;
}

/* A corridor that follows keeps the pitch of its exit, so that the rooms beyond it stay level. */
static block seat(const relay *relay, job job) {
    site *site = relay->site;
    uint32_t index = (uint32_t)job.own.placement;
    const placement *old = &relay->editor->plan.placements[index];
    bool is_target = index == relay->target;
    affine was[MAX_SOCKETS], entry = frame_mate(&site->ports.items[job.port].frame, site->options->gap);
    old_frames(relay, index, was);
    fitting_begin(site, is_target ? relay->way : (way){.piece = old->piece, .socket = (uint32_t)job.own.socket});
    const piece *piece = &site->kit->pieces[site->fitting.way.piece];
    memcpy(site->fitting.dials, is_target ? relay->dials : old->dials, piece->rig.dials.count * sizeof(double));
    if (site->options->gravity != GRAVITY_DOWN) {
        if (site->fitting.way.piece == old->piece)
            memcpy(site->fitting.twists, old->twists, piece->sockets.count * sizeof(double));
        fitting_seat_twisted(site, &entry);
        return BLOCK_NONE;
    }
    bool is_steered = !is_target && piece->pitch_axis >= 0 && !piece->stands_level;
    if (is_steered && index == relay->root)
        fitting_aim_pitch(site, &entry, way_needed_pitch(site->kit, relay->way));
    else if (is_steered && fabs(entry.z.y - was[job.own.socket].z.y) > 1e-7)
        fitting_aim_pitch(site, &entry, frame_pitch(&was[1 - job.own.socket]));
    return site->options->banking > 0 ? seat_banked(relay, job, &entry, was) : fitting_seat(site, &entry);
}

/* Whether the target is the piece that it was, and its dials leave all sockets be. If so, it is seated. */
static bool keeps_its_sockets(const relay *relay) {
    const placement *old = &relay->editor->plan.placements[relay->target];
    affine was[MAX_SOCKETS];
    TRY(relay->way.piece == old->piece && relay->root == relay->target);
    old_frames(relay, relay->target, was);
    fitting_restore(relay->site, old, relay->dials);
    for (int32_t s = 0; s < socket_count(relay, relay->target); s++)
        TRY(frames_meet(&was[s], &relay->site->fitting.frames[s]));
    return true;
}

/* A socket of the target that has nothing but a cap on it joins any open one that it lands on. */
static bool join_landed(const relay *relay) {
    uint64_t taken = 0;
    for (int32_t s = 0; s < socket_count(relay, relay->target); s++) {
        int32_t other = editor_joint(relay->editor, relay->target, s).placement;
        if (other >= 0 && relay->sockets[s] >= 0 && !relay->editor->roles[other].is_closer)
            taken |= (uint64_t)1 << relay->sockets[s];
    }
    for (uint32_t s = 0; s < relay->site->kit->pieces[relay->way.piece].sockets.count; s++)
        TRY(taken >> s & 1 || editor_join_landed(relay->editor, s));
    return true;
}

static block place_moved(relay *relay, uint32_t index) {
    if (!meet_neighbours(relay, index)) return BLOCK_REACH;
    if (index == relay->target && !join_landed(relay)) return BLOCK_ERROR;
    TRY_BLOCK(place(relay, index));
    stir(relay, relay->site->nodes.count - 1);
    return queue_neighbours(relay, index);
}

static block do_job(relay *relay, job job) {
    uint32_t index = relay->blamed = (uint32_t)job.own.placement;
    if (relay->site->ports.items[job.port].state.mate >= 0) return BLOCK_NONE;
    if (relay->editor->roles[index].node >= 0) return BLOCK_REACH;
    if (index != relay->target && index != relay->root) {
        block outcome = stay(relay, index);
        if (outcome != BLOCK_REACH) return outcome == BLOCK_NONE ? queue_neighbours(relay, index) : outcome;
        if (relay->mends++ < MOST_MENDS && (outcome = mend(relay, job)) != BLOCK_REACH) return outcome;
        if (!may_move(relay, index)) return BLOCK_REACH;
    }
    if (index != relay->target || !keeps_its_sockets(relay)) TRY_BLOCK(seat(relay, job));
    return place_moved(relay, index);
}

/* All that can be reached from the root without passing a piece on the way to it. */
static bool lift(const relay *relay) {
    editor *editor = relay->editor;
    uint32_t *queue;
    bool *is_before;
    size_t tail = 1;
    TRY(ALLOCATE(editor->arena, queue, editor->plan.count) &&
        ALLOCATE(editor->arena, is_before, editor->plan.count));
    roles_restore(editor);
    for (int32_t at = editor->roles[relay->root].parent; at >= 0; at = editor->roles[at].parent)
        is_before[at] = true;
    editor->roles[queue[0] = relay->root].is_gone = true;
    for (size_t head = 0; head < tail; head++) {
        for (int32_t s = 0; s < socket_count(relay, queue[head]); s++) {
            int32_t next = editor_joint(editor, queue[head], s).placement;
            if (next < 0 || is_before[next] || editor->roles[next].is_gone) continue;
            editor->roles[queue[tail++] = (uint32_t)next].is_gone = true;
        }
    }
    return editor_load(editor);
}

static block seat_start(const relay *relay) {
    site *site = relay->site;
    const placement *old = relay->editor->plan.placements;
    if (keeps_its_sockets(relay)) return BLOCK_NONE;
    fitting_begin(site, relay->way);
    memcpy(site->fitting.dials, relay->dials, site->kit->pieces[relay->way.piece].rig.dials.count * sizeof(double));
    return fitting_stand(site, old->position, old->rotation);
}

static block lay_all(relay *relay) {
    editor *editor = relay->editor;
    if (!lift(relay)) return BLOCK_ERROR;
    relay->jobs.count = 0, relay->mends = 0, relay->stirred = BOX3_EMPTY, relay->blamed = relay->target;
    if (relay->root == 0) {
        TRY_BLOCK(seat_start(relay));
        TRY_BLOCK(place_moved(relay, 0));
    } else {
        joint own = {(int32_t)relay->root, editor->roles[relay->root].entry};
        TRY_BLOCK(do_job(relay, (job){editor_port(editor, editor_joint(editor, relay->root, own.socket)), own}));
    }
    for (size_t i = 0; i < relay->jobs.count; i++) TRY_BLOCK(do_job(relay, relay->jobs.items[i]));
    relay->blamed = relay->target;
    editor->site->nodes.items[editor->roles[relay->target].node].is_closer = false;
    return editor_close_sockets(editor);
}

/* Gives the old socket the nearest free one of the seated target that fits its neighbour. */
static bool match_socket(relay *relay, int32_t old, vec3 was, uint64_t *taken) {
    const piece *piece = &relay->site->kit->pieces[relay->way.piece];
    joint other = editor_joint(relay->editor, relay->target, old);
    const kit_socket *theirs = &editor_piece(relay->editor, (size_t)other.placement)->sockets.items[other.socket];
    double nearest = INFINITY;
    for (size_t s = 0; s < piece->sockets.count; s++) {
        double distance = vec3_distance(relay->site->fitting.frames[s].origin, was);
        if (!(*taken >> s & 1) && distance < nearest &&
            kit_sockets_fit(relay->site->kit, &piece->sockets.items[s], theirs))
            nearest = distance, relay->sockets[old] = (int32_t)s;
    }
    if (relay->sockets[old] >= 0) *taken |= (uint64_t)1 << relay->sockets[old];
    const role *role = &relay->editor->roles[other.placement];
    return relay->sockets[old] >= 0 || !(role->is_spine || role->is_held);
}

/* The heaviest branch chooses first, and caps are made anew. False if a way that must stay finds no socket. */
static bool match_sockets(relay *relay) {
    const editor *editor = relay->editor;
    const placement *old = &editor->plan.placements[relay->target];
    int32_t entry = editor->roles[relay->target].entry, count = socket_count(relay, relay->target);
    for (int32_t s = 0; s < count; s++) relay->sockets[s] = relay->way.piece == old->piece ? s : -1;
    if (relay->way.piece == old->piece) return true;
    affine was[MAX_SOCKETS];
    uint64_t taken = entry < 0 ? 0 : (uint64_t)1 << relay->way.socket;
    old_frames(relay, relay->target, was);
    fitting_begin(relay->site, relay->way);
    memcpy(relay->site->fitting.dials, relay->dials,
           editor->kit->pieces[relay->way.piece].rig.dials.count * sizeof(double));
    affine frame = affine_rigid(old->position, old->rotation);
    if (entry < 0)
        frame =
            affine_multiply(&frame, &editor->kit->pieces[relay->way.piece].sockets.items[relay->way.socket].rest);
    fitting_seat_twisted(relay->site, entry < 0 ? &frame : &was[entry]);
    if (entry >= 0) relay->sockets[entry] = (int32_t)relay->way.socket;
    int32_t heaviest = main_exit(editor, (joint){(int32_t)relay->target, entry});
    TRY(heaviest < 0 || match_socket(relay, heaviest, was[heaviest].origin, &taken));
    for (int32_t s = 0; s < count; s++) {
        int32_t other = old->joints[s].placement;
        if (s != entry && s != heaviest && other >= 0 && !editor->roles[other].is_closer)
            TRY(match_socket(relay, s, was[s].origin, &taken));
    }
    return true;
}

/* Short stretches change least, longer ones bend more gently, and at last all follows. */
static block try_way(relay *relay) {
    static const size_t shortest[] = {1, 4, 6, LONGEST_STRETCH + 1};
    block outcome = BLOCK_REACH;
    for (size_t i = 0; i < COUNT_OF(shortest); i++) {
        relay->shortest = shortest[i];
        outcome = lay_all(relay);
        if (outcome == BLOCK_NONE || outcome == BLOCK_ERROR || relay->mends == 0) break;
    }
    return outcome;
}

static bool may_enter_by(const relay *relay, uint32_t socket) {
    const editor *editor = relay->editor;
    int32_t entry = editor->roles[relay->target].entry;
    if (entry < 0) return socket == 0;
    if (relay->way.piece == editor->plan.placements[relay->target].piece) return (int32_t)socket == entry;
    joint parent = editor_joint(editor, relay->target, entry);
    return kit_sockets_fit(editor->kit, &editor->kit->pieces[relay->way.piece].sockets.items[socket],
                           &editor_piece(editor, (size_t)parent.placement)->sockets.items[parent.socket]);
}

static bool can_level_off_before(const relay *relay) {
    int32_t parent = relay->editor->roles[relay->target].parent;
    TRY(parent > 0 && relay->blamed == relay->target && relay->site->kit->pieces[relay->way.piece].stands_level);
    const role *role = &relay->editor->roles[parent];
    const piece *piece = editor_piece(relay->editor, (size_t)parent);
    return piece->pitch_axis >= 0 && !piece->stands_level && !role->is_pinned && !role->is_anchor;
}

bool relay_piece(editor *editor, uint32_t index, uint32_t piece, const double *dials) {
    relay relay = {.editor = editor, .site = editor->site, .target = index, .way.piece = piece, .dials = dials};
    const struct piece *wanted = &editor->kit->pieces[piece];
    block outcome = BLOCK_COUNT;
    editor->roles[index].is_closer = false;
    for (uint32_t i = 0; i < wanted->sockets.count && outcome != BLOCK_NONE && outcome != BLOCK_ERROR; i++) {
        relay.root = index;
        relay.way.socket = (i + (uint32_t)greater(editor->roles[index].entry, 0)) % (uint32_t)wanted->sockets.count;
        if (!may_enter_by(&relay, relay.way.socket) || !match_sockets(&relay)) continue;
        outcome = try_way(&relay);
        if (outcome != BLOCK_LEAN || !can_level_off_before(&relay)) continue;
        relay.root = (uint32_t)editor->roles[index].parent;
        outcome = try_way(&relay);
    }
    if (outcome == BLOCK_NONE) return editor_conclude(editor);
    if (outcome == BLOCK_COUNT)
        return fail(editor->context, MW_ERROR_RULES, "%s has no sockets that fit all the ways that %s must keep",
                    wanted->name, editor_label(editor, index).text);
    label subject = {""};
    if (relay.blamed == index)
        text_append(subject.text, sizeof subject.text, "%s", wanted->name);
    else
        text_append(subject.text, sizeof subject.text, "beyond it, %s", editor_label(editor, relay.blamed).text);
    if (outcome == BLOCK_REACH && editor->roles[relay.blamed].is_pinned)
        return fail(editor->context, MW_ERROR_RULES, "%s is pinned, and would have to move", subject.text);
    return editor_refuse(editor, outcome, subject.text);
}
