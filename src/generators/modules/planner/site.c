#include "generators/modules/planner/site.h"

#include "generators/modules/planner/forecast.h"

bool site_init(site *site, arena *arena, const kit *kit, uint64_t seed) {
    const modules_options *options = kit->options;
    *site = (struct site){.arena = arena, .context = arena->context, .kit = kit, .options = options, .seed = seed};
    site->grid = grid_make(arena, kit->typical_size);
    site->limit = kit->most_pieces;
    site->target = kit->is_count_exact ? kit->most_pieces : NEVER;
    site->goal = site->owed_goal = -1;
    size_t most_ways = kit->piece_count;
    for (size_t k = 0; k < kit->kinds.count; k++)
        if (kit->kinds.items[k].ways.count > most_ways) most_ways = kit->kinds.items[k].ways.count;
    return ALLOCATE(arena, site->counts, kit->piece_count) && ALLOCATE(arena, site->weights, most_ways) &&
           ALLOCATE(arena, site->fitting.dials, kit->sizes.dials) &&
           pose_allocate(arena, &kit->sizes, &site->pose) && pose_allocate(arena, &kit->sizes, &site->other_pose);
}

void site_reseed(site *site, const char *stage) {
    site->random = random_make(site->seed, stage, site->streams++);
}

site_mark site_here(const site *site) {
    return (site_mark){site->nodes.count, site->changes.count};
}

static void set_hidden(site *site, size_t index, bool is_hidden) {
    node *node = &site->nodes.items[index];
    int32_t change = (int32_t)node->is_hidden - (int32_t)is_hidden;
    node->is_hidden = is_hidden;
    site->counts[node->piece] += change;
    site->count += change;
}

static void set_state(site *site, uint32_t index, port_state state) {
    port_state *was = &site->ports.items[index].state;
    for (uint32_t i = 0; i < was->cap_count; i++) set_hidden(site, was->first_cap + i, true);
    for (uint32_t i = 0; i < state.cap_count; i++) set_hidden(site, state.first_cap + i, false);
    site->open_count += (int32_t)state.is_open - (int32_t)was->is_open;
    *was = state;
}

bool site_change_port(site *site, uint32_t port, port_state state) {
    TRY(LIST_PUSH(site->arena, site->changes, (port_change){port, site->ports.items[port].state}));
    set_state(site, port, state);
    return true;
}

bool site_uncap(site *site, uint32_t port) {
    return site_change_port(site, port, (port_state){.mate = -1});
}

void site_rewind(site *site, site_mark mark) {
    while (site->changes.count > mark.changes) {
        port_change change = site->changes.items[--site->changes.count];
        set_state(site, change.port, change.was);
    }
    while (site->nodes.count > mark.nodes) {
        set_hidden(site, --site->nodes.count, true);
        site->ports.count = site->nodes.items[site->nodes.count].first_port;
        site->values.count = site->nodes.items[site->nodes.count].first_value;
    }
    grid_truncate(&site->grid, mark.nodes);
}

static bool add_ports(site *site, uint32_t index) {
    const fitting *fitting = &site->fitting;
    for (uint32_t s = 0; s < site_piece(site, index)->sockets.count; s++) {
        port port = {fitting->frames[s],  index, s, {.mate = fitting->mates[s]}, fitting->intent, false,
                     fitting->is_clean[s]};
        TRY(LIST_PUSH(site->arena, site->ports, port));
        if (fitting->mates[s] >= 0)
            TRY(site_change_port(site, (uint32_t)fitting->mates[s],
                                 (port_state){.mate = (int32_t)site->ports.count - 1}));
    }
    return true;
}

void site_label(site *site, uint32_t node, uint32_t parent) {
    struct node *child = &site->nodes.items[node];
    const struct node *from = &site->nodes.items[parent];
    child->depth = from->depth + 1, child->branch = from->branch + 1;
    child->zone = from->zone, child->along = from->along;
}

int32_t site_neighbour(const site *site, uint32_t node, uint32_t socket) {
    port_state state = site->ports.items[site->nodes.items[node].first_port + socket].state;
    return state.mate < 0 || state.cap_count > 0 ? -1 : (int32_t)site->ports.items[state.mate].node;
}

bool site_add(site *site, box3 box) {
    const fitting *fitting = &site->fitting;
    const piece *piece = &site->kit->pieces[fitting->way.piece];
    if ((uint64_t)site->count >= site->context->call.max_pieces)
        return fail(site->context, MW_ERROR_LIMIT,
                    "the level has grown past the call's limit of %llu pieces; lower \"depth\", give a \"count\", "
                    "or raise max_pieces",
                    (unsigned long long)site->context->call.max_pieces);
    uint32_t index = (uint32_t)site->nodes.count;
    int32_t entry = fitting->mates[fitting->way.socket];
    node node = {.piece = fitting->way.piece,
                 .first_value = (uint32_t)site->values.count,
                 .first_port = (uint32_t)site->ports.count,

                 .is_hidden = true,
                 .position = fitting->position,
                 .rotation = fitting->rotation};
    for (size_t d = 0; d < piece->rig.dials.count; d++)
        TRY(LIST_PUSH(site->arena, site->values, fitting->dials[d]));
    for (size_t s = 0; s < piece->sockets.count; s++) TRY(LIST_PUSH(site->arena, site->values, fitting->twists[s]));
    TRY(LIST_PUSH(site->arena, site->nodes, node) && add_ports(site, index));
    TRY(grid_add(&site->grid, box));
    set_hidden(site, index, false);
    if (entry >= 0) site_label(site, index, site->ports.items[entry].node);
    return true;
}

bool site_report(site *site) {
    TRY(forecast_as_it_grows(site));
    if (site->count > site->most_placed) site->most_placed = site->count;
    if (site->attempts - site->reported_at < 128) return true;
    site->reported_at = site->attempts;
    return progress(site->context, "planning", site->limit == NEVER ? 0 : (double)site->most_placed / site->limit);
}

block site_tally(site *site, block outcome) {
    site->attempts++;
    site->blocks[outcome]++;
    return outcome;
}
