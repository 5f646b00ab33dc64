/* The start, the goal, keys and collectibles. */
#include "generators/cavern/draft.h"

#include <stdlib.h>

static bool add_thing(draft *draft, arena *arena, thing_type type, int32_t number, int32_t room) {
    mw_tile_box box = room_box(draft->cavern, room);
    return LIST_PUSH(arena, draft->plan->things, (thing){type, number, box.x, box.y});
}

static bool is_idle_dead_end(const draft *draft, int32_t room) {
    const graph_room *at = &draft->plan->rooms[room];
    int doors = 0;
    for (side side = 0; side < SIDE_COUNT; side++) doors += at->links[side] != LINK_NONE;
    return doors == 1 && !at->key && room != draft->start && room != draft->goal;
}

/* Each room gets one before any gets another. The goal's is last, as the game may end before it has been searched.
 */
static bool list_collectibles(draft *draft, arena *arena, random_stream *random) {
    int32_t count = draft->cavern->room_count, dead_ends = 0, *order;
    if (draft->cavern->collectibles == 0) return true;
    TRY(ALLOCATE(draft->scratch, order, count));
    for (int32_t room = 0; room < count; room++) {
        int32_t other = (int32_t)random_below(random, (uint32_t)room + 1);
        order[room] = order[other], order[other] = room;
    }
    for (int32_t i = 0; i < count; i++) {
        if (order[i] == draft->goal) order[i] = order[count - 1], order[count - 1] = draft->goal;
        int32_t room = order[i];
        if (is_idle_dead_end(draft, room)) order[i] = order[dead_ends], order[dead_ends++] = room;
    }
    for (int32_t i = 0; i < draft->cavern->collectibles; i++)
        TRY(add_thing(draft, arena, THING_COLLECTIBLE, i + 1, order[i % count]));
    return true;
}

bool things_list(draft *draft, arena *arena, random_stream *random) {
    int32_t key_rooms[MOST_KEYS + 1] = {0};
    draft->plan->things.count = 0;
    TRY(add_thing(draft, arena, THING_START, 0, draft->start) &&
        add_thing(draft, arena, THING_GOAL, 0, draft->goal));
    for (int32_t room = 0; room < draft->cavern->room_count; room++) key_rooms[draft->plan->rooms[room].key] = room;
    for (int32_t key = 1; key <= draft->terms->options->keys; key++)
        TRY(add_thing(draft, arena, THING_KEY, key, key_rooms[key]));
    return list_collectibles(draft, arena, random);
}

bool things_sort(draft *draft) {
    TRY(ALLOCATE(draft->scratch, draft->next_thing, draft->plan->things.count));
    for (int32_t room = 0; room < draft->cavern->room_count; room++) draft->rooms[room].first_thing = -1;
    for (int32_t i = (int32_t)draft->plan->things.count - 1; i >= 0; i--) {
        const thing *thing = &draft->plan->things.items[i];
        room_progress *room = &draft->rooms[room_at(draft->cavern, thing->x, thing->y)];
        draft->next_thing[i] = room->first_thing, room->first_thing = i;
    }
    return true;
}

static int distance_to(mw_tile_box box, int x, int y) {
    return abs(box.x + box.width / 2 - x) + abs(box.y + box.height / 2 - y);
}

/* The free resting place that is furthest from the doors and from the things before it, give or take. */
static bool find_place(const room_judge *judge, const board *taken, bool may_hang, random_stream *random,
                       mw_tile_box *place) {
    const room_problem *problem = judge->problem;
    int best = 0;
    for (int x = 1; x <= judge->width; x++) {
        uint64_t rows = judge->rest[GRAVITY_DOWN].at[x] & judge->reached[GRAVITY_DOWN].at[x];
        if (may_hang) rows |= judge->rest[GRAVITY_UP].at[x] & judge->reached[GRAVITY_UP].at[x];
        for (rows &= ~taken->at[x]; rows; rows &= rows - 1) {
            int y = lowest_bit(rows), nearest = 2 * MOST_ROOM_SIDE;
            for (int i = 0; i < problem->port_count; i++) {
                int distance = distance_to(problem->ports[i].tiles, x, y);
                nearest = distance < nearest ? distance : nearest;
            }
            if ((taken->at[x - 1] | taken->at[x] | taken->at[x + 1]) & row_bits(y - 1, 3)) nearest = 0;
            int score = 1 + 2 * nearest + (int)random_below(random, 5);
            if (score > best) best = score, *place = (mw_tile_box){x, y, 1, 1};
        }
    }
    return best > 0;
}

/* The tile that the problem has set aside for it, if any. */
static const room_port *spot_for(const room_problem *problem, thing_type type) {
    const room_port *port = &problem->ports[type == THING_START ? 0 : problem->port_count - 1];
    return type <= THING_GOAL && port->side == SIDE_NONE ? port : NULL;
}

bool things_place(draft *draft, int32_t room, const room_judge *judge, random_stream *random) {
    if (draft->rooms[room].first_thing < 0) return true;
    mw_tile_box box = room_box(draft->cavern, room);
    board taken = {0};
    for (int i = 0; i < judge->problem->port_count; i++) board_add(&taken, judge->problem->ports[i].tiles);
    for (int32_t i = draft->rooms[room].first_thing; i >= 0; i = draft->next_thing[i]) {
        thing *thing = &draft->plan->things.items[i];
        const room_port *spot = spot_for(judge->problem, thing->type);
        mw_tile_box place = {thing->x - box.x + 1, thing->y - box.y + 1, 1, 1};
        /* A reroll leaves a thing where it leaves its tile. */
        bool stays = draft->earlier && draft_given(draft, thing->x, thing->y) != TILE_ANY;
        if (!stays && spot) place = spot->tiles;
        TRY(stays || spot || find_place(judge, &taken, thing->type >= THING_KEY, random, &place));
        board_add(&taken, place);
        thing->x = box.x + place.x - 1, thing->y = box.y + place.y - 1;
    }
    return true;
}
