#include "generators/modules/planner/quest.h"

#include "base/text.h"
#include "generators/modules/planner/route.h"
#include "generators/modules/planner/step.h"

typedef struct quest {
    site *site;
    uint32_t *fixed_nodes;
    char *failure;
    size_t failure_size;
} quest;

static block blame_fixed(const quest *quest, block outcome, const char *what, size_t index) {
    const fixed_options *fixed = &quest->site->options->fixed.items[index];
    if (outcome != BLOCK_NONE)
        text_append(quest->failure, quest->failure_size, "could not %s the fixed %s at %s, %s, %s", what,
                    fixed->piece, number_rounded(fixed->at.x).text, number_rounded(fixed->at.y).text,
                    number_rounded(fixed->at.z).text);
    return outcome;
}

static block place_fixed(const quest *quest) {
    site *site = quest->site;
    for (size_t i = 0; i < site->options->fixed.count; i++) {
        bool is_start = (int32_t)i == site->kit->fixed_start;
        quest->fixed_nodes[i] = is_start ? 0 : (uint32_t)site->nodes.count;
        if (!is_start) TRY_BLOCK(blame_fixed(quest, step_fix(site, &site->kit->fixed[i]), "place", i));
    }
    return BLOCK_NONE;
}

static void choose_goal_piece(site *site) {
    const kit *kit = site->kit;
    site_reseed(site, "goal");
    for (size_t p = 0; p < kit->piece_count; p++)
        site->weights[p] = kit->pieces[p].can_end && site->counts[p] < kit->pieces[p].max;
    site->owed_goal = kit->fixed_goal >= 0 ? -1 : random_weighted(&site->random, site->weights, kit->piece_count);
}

/* A path leads through each fixed piece in turn; a tree reaches them by branches. */
static block lay_main_path(const quest *quest) {
    site *site = quest->site;
    const kit *kit = site->kit;
    bool is_path = site->options->layout == LAYOUT_PATH;
    uint32_t last = 0;
    choose_goal_piece(site);
    for (size_t i = 0; is_path && i < site->options->fixed.count; i++)
        if ((int32_t)i != kit->fixed_start && (int32_t)i != kit->fixed_goal)
            TRY_BLOCK(blame_fixed(quest, route_grow(site, &last, (int32_t)quest->fixed_nodes[i], ROUTE_SHORT),
                                  "reach", i));
    route_length length = kit->main_path > 0 ? ROUTE_BY_DEPTH : is_path ? ROUTE_BY_COUNT : ROUTE_SHORT;
    block outcome =
        route_grow(site, &last, kit->fixed_goal < 0 ? -1 : (int32_t)quest->fixed_nodes[kit->fixed_goal], length);
    if (kit->fixed_goal >= 0) blame_fixed(quest, outcome, "lead the main path to", (size_t)kit->fixed_goal);
    if (kit->fixed_goal < 0 && outcome != BLOCK_NONE && kit->main_path > 0)
        text_append(quest->failure, quest->failure_size, "could not lay a main path of %d pieces", kit->main_path);
    site->goal = (int32_t)last, site->owed_goal = -1;
    return outcome;
}

/* The port of the piece before this one. */
static uint32_t port_before(const site *site, uint32_t node) {
    for (uint32_t s = 0;; s++) {
        int32_t other = site_neighbour(site, node, s);
        if (other >= 0 && site->nodes.items[other].depth == site->nodes.items[node].depth - 1)
            return (uint32_t)site->ports.items[site->nodes.items[node].first_port + s].state.mate;
    }
}

/* Spaces the gates evenly, and tells each piece of the main path where it is. Nothing grows on from the goal. */
static bool label_main_path(site *site) {
    uint32_t index = (uint32_t)site->goal;
    int64_t length = site->nodes.items[index].depth + 1, locks = site->options->locks;
    for (uint32_t s = 0; s < site_piece(site, index)->sockets.count; s++) {
        uint32_t port = site->nodes.items[index].first_port + s;
        port_state state = site->ports.items[port].state;
        state.is_open = false;
        TRY(site_change_port(site, port, state));
    }
    TRY(LIST_RESERVE(site->arena, site->gates, (size_t)locks));
    site->gates.count = (size_t)locks;
    for (int64_t at = length - 1; at >= 0; at--) {
        node *node = &site->nodes.items[index];
        node->branch = 0, node->along = (double)at / (double)(length - 1),
        node->zone = (int32_t)(at * (locks + 1) / length);
        if (at == 0) break;
        uint32_t port = port_before(site, index);
        if (node->zone > (at - 1) * (locks + 1) / length) site->gates.items[node->zone - 1] = port;
        index = site->ports.items[port].node;
    }
    return true;
}

/* The connected piece with an open socket that is nearest, or one of the next nearest. */
static int32_t nearest_open_node(site *site, vec3 point) {
    int32_t best = -1;
    double nearest = INFINITY;
    site_reseed(site, "nearest");
    for (const port *port = site->ports.items; port < site->ports.items + site->ports.count; port++) {
        if (!port->state.is_open || site->nodes.items[port->node].depth < 0) continue;
        double distance = vec3_distance(port->frame.origin, point) * random_between(&site->random, 1, 1.5);
        if (distance < nearest) nearest = distance, best = (int32_t)port->node;
    }
    return best;
}

static block reach_fixed(const quest *quest) {
    site *site = quest->site;
    for (size_t i = 0; i < site->options->fixed.count; i++) {
        const node *fixed = &site->nodes.items[quest->fixed_nodes[i]];
        if (fixed->depth >= 0) continue;
        int32_t from = nearest_open_node(site, fixed->position);
        uint32_t last = (uint32_t)from;
        block outcome = from < 0 ? site_tally(site, BLOCK_NO_PIECE)
                                 : route_grow(site, &last, (int32_t)quest->fixed_nodes[i], ROUTE_SHORT);
        TRY_BLOCK(blame_fixed(quest, outcome, "reach", i));
    }
    return BLOCK_NONE;
}

block quest_lay_out(site *site, char *failure, size_t size) {
    quest quest = {.site = site, .failure_size = size};
    quest.failure = failure;
    if (!ALLOCATE(site->arena, quest.fixed_nodes, site->options->fixed.count)) return BLOCK_ERROR;
    TRY_BLOCK(place_fixed(&quest));
    if (site->kit->has_main_path) {
        TRY_BLOCK(lay_main_path(&quest));
        if (site->nodes.items[site->goal].depth < site->options->locks) {
            text_append(failure, size, "the main path has fewer joints than there are gates");
            return BLOCK_NO_PIECE;
        }
        if (!label_main_path(site)) return BLOCK_ERROR;
    }
    return reach_fixed(&quest);
}
