#include "generators/modules/planner/conclusion.h"

bool site_node_to_placement(const site *site, arena *arena, uint32_t index, const int32_t *new_index,
                            placement *placement) {
    const node *node = &site->nodes.items[index];
    const piece *piece = site_piece(site, index);
    size_t dial_count = piece->rig.dials.count;
    joint *joints;
    double *values = arena_copy(arena, site->values.items + node->first_value, dial_count + piece->sockets.count,
                                sizeof *values);
    TRY(values && ALLOCATE_RAW(arena, joints, piece->sockets.count));
    for (size_t s = 0; s < piece->sockets.count; s++) {
        int32_t mate = site->ports.items[node->first_port + s].state.mate;
        const port *other = mate < 0 ? NULL : &site->ports.items[mate];
        joints[s] = other ? (joint){new_index[other->node], (int32_t)other->socket} : (joint){-1, -1};
    }
    *placement = (struct placement){.id = (uint32_t)new_index[index],
                                    .piece = node->piece,
                                    .position = node->position,
                                    .rotation = node->rotation,
                                    .dials = values,
                                    .twists = values + dial_count,
                                    .joints = joints};
    return true;
}

/* The best place in a zone to hide something: far from the main path, and in a room if there is one. */
static uint32_t remotest_node(const site *site, int32_t zone) {
    uint32_t best = 0;
    int32_t best_score = -1;
    for (uint32_t i = 0; i < site->nodes.count; i++) {
        const node *node = &site->nodes.items[i];
        int32_t score = 2 * node->branch + (site_piece(site, i)->can_end && node->branch > 0 ? 5 : 0);
        if (!node->is_hidden && !node->is_closer && node->zone == zone && score >= best_score)
            best = i, best_score = score;
    }
    return best;
}

static bool add_quest(const site *site, arena *arena, const int32_t *new_index, plan *plan) {
    lock *locks;
    TRY(ALLOCATE(arena, locks, site->gates.count));
    for (size_t i = 0; i < site->gates.count; i++) {
        const port *gate = &site->ports.items[site->gates.items[i]];
        locks[i] = (lock){{new_index[gate->node], (int32_t)gate->socket},
                          (uint32_t)new_index[remotest_node(site, (int32_t)i)]};
    }
    plan->locks = locks, plan->lock_count = site->gates.count;
    plan->goal = (uint32_t)new_index[site->goal >= 0 ? (uint32_t)site->goal : remotest_node(site, 0)];
    return true;
}

bool site_to_plan(const site *site, arena *arena, plan *plan) {
    int32_t *new_index, count = 0;
    placement *placements;
    TRY(ALLOCATE_RAW(site->arena, new_index, site->nodes.count) &&
        ALLOCATE_RAW(arena, placements, (size_t)site->count));
    for (size_t i = 0; i < site->nodes.count; i++) new_index[i] = site->nodes.items[i].is_hidden ? -1 : count++;
    for (uint32_t i = 0; i < site->nodes.count; i++)
        if (new_index[i] >= 0) TRY(site_node_to_placement(site, arena, i, new_index, &placements[new_index[i]]));
    *plan = (struct plan){.placements = placements, .count = (size_t)count, .attempts = (double)site->attempts};
    return add_quest(site, arena, new_index, plan);
}
