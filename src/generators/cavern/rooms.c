/* Solves the rooms one by one, the hard ones first, and makes way for any that its neighbours leave no solution. */
#include "generators/cavern/draft.h"

#include <string.h>

enum { REFUSALS_BEFORE_TRUST = 2, REFUSALS_BEFORE_EASING = 4, MOST_REFUSALS = 12, HARDEST = 6 };

/* The room's part of a map's tiles. */
static void tiles_of_room(const cavern *cavern, const uint8_t *tiles, int32_t room, room_tiles *result) {
    mw_tile_box box = room_box(cavern, room);
    board solid = {0}, *boards[] = {&result->open, &solid, &result->lava, &result->spikes};
    memset(result, 0, sizeof *result);
    for (int y = 0; y < box.height; y++)
        for (int x = 0; x < box.width; x++)
            boards[tiles[(box.y + y) * cavern->map_width + box.x + x]]->at[x + 1] |= row_bit(y + 1);
}

static void store(draft *draft, int32_t room, const room_tiles *tiles) {
    mw_tile_box box = room_box(draft->cavern, room);
    for (int y = 1; y <= box.height; y++) {
        uint8_t *row = &draft->plan->tiles[(box.y + y - 1) * draft->cavern->map_width + box.x];
        for (int x = 1; x <= box.width; x++)
            row[x - 1] = board_has(&tiles->open, x, y)     ? MW_TILE_OPEN
                         : board_has(&tiles->lava, x, y)   ? MW_TILE_LAVA
                         : board_has(&tiles->spikes, x, y) ? MW_TILE_SPIKES
                                                           : MW_TILE_SOLID;
    }
}

/* Whichever solver answers, the judge has the last word. */
static bool try_room(draft *draft, int32_t room, bool *is_solved) {
    room_progress *progress = &draft->rooms[room];
    uint64_t turn = (uint64_t)(draft->plan->solved + draft->plan->refused) << 32 | (uint32_t)progress->attempts;
    random_stream random = random_make(hash_integer(draft->seed, turn), "room", (uint64_t)room);
    room_tiles tiles, earlier;
    room_judge judge;
    *is_solved = false;
    if (request_make(draft, room, &random)) {
        if (draft->earlier)
            tiles_of_room(draft->cavern, draft->earlier, room, &earlier), draft->problem->earlier = &earlier;
        TRY(draft->solver->room(draft->scratch, draft->solver, draft->problem, &random, &tiles, is_solved));
        draft->problem->earlier = NULL;
    }
    if (*is_solved) judge_init(&judge, draft->terms, draft->problem);
    *is_solved = *is_solved && judge_room(&judge, &tiles, true) == 0 && things_place(draft, room, &judge, &random);
    if (*is_solved) store(draft, room, &tiles);
    progress->attempts = *is_solved ? 0 : progress->attempts + 1;
    return true;
}

/* Takes a drawn room that has no hub as it is, such as a shaft that the player falls right through. Its wildcards
 * are rock in the walls, and all rock or all air within. A reroll leaves it as it was. */
static bool trust_room(draft *draft, int32_t room) {
    const cavern_terms *terms = draft->terms;
    const board *can = draft->problem->can;
    random_stream random = random_make(draft->seed, "trust", (uint64_t)room);
    room_tiles tiles = {0};
    room_judge judge;
    TRY(draft->is_trusting && draft->rooms[room].is_drawn && draft->rooms[room].refusals >= REFUSALS_BEFORE_TRUST);
    if (draft->earlier) return true;
    TRY(!draft->plan->rooms[room].hazards && request_make(draft, room, &random));
    uint64_t air = random_below(&random, 2) ? row_bits(2, terms->height - 2) : 0;
    for (int x = 1; x <= terms->width; x++) {
        tiles.lava.at[x] = can[MW_TILE_LAVA].at[x], tiles.spikes.at[x] = can[MW_TILE_SPIKES].at[x];
        tiles.open.at[x] = can[MW_TILE_OPEN].at[x] & ~can[MW_TILE_SOLID].at[x];
        if (x > 1 && x < terms->width) tiles.open.at[x] |= can[MW_TILE_OPEN].at[x] & air;
    }
    judge_init(&judge, terms, draft->problem);
    judge_room(&judge, &tiles, false);
    if (!board_meets(&judge.reached[GRAVITY_DOWN], (mw_tile_box){1, 1, terms->width, terms->height}))
        memcpy(judge.reached, judge.rest, sizeof judge.reached);
    TRY(things_place(draft, room, &judge, &random));
    store(draft, room, &tiles);
    return true;
}

typedef struct queue {
    int32_t *rooms; /* the next is the last */
    int32_t count;
} queue;

static void evict(draft *draft, queue *queue, int32_t room) {
    if (draft->rooms[room].stage != ROOM_SOLVED) return;
    draft->rooms[room].stage = ROOM_WAITING;
    queue->rooms[queue->count++] = room;
}

/* One with a door first, as that door is then free to move. */
static void evict_a_neighbour(draft *draft, queue *queue, int32_t room) {
    random_stream random = random_make(draft->seed, "eviction", (uint64_t)draft->plan->refused);
    double weights[SIDE_COUNT] = {0};
    for (side side = 0; side < SIDE_COUNT; side++) {
        int32_t other = room_beside(draft->terms, room, side);
        if (other < 0 || draft->rooms[other].stage != ROOM_SOLVED) continue;
        weights[side] = draft->plan->rooms[room].links[side] == LINK_NONE ? 0.01 : side >= SIDE_TOP ? 3 : 1;
    }
    int32_t chosen = random_weighted(&random, weights, SIDE_COUNT);
    if (chosen >= 0) evict(draft, queue, room_beside(draft->terms, room, (side)chosen));
}

static bool has_elsewhere(const draft *draft, int32_t room, uint32_t hazards) {
    for (int32_t other = 0; other < draft->cavern->room_count && hazards; other++)
        if (other != room) hazards &= ~(uint32_t)draft->plan->rooms[other].hazards;
    return hazards == 0;
}

/* An obstacle needs a way through. */
static bool can_spare_a_door(const graph_room *room) {
    int doors = 0;
    for (side side = 0; side < SIDE_COUNT; side++) doors += room->links[side] != LINK_NONE;
    return !room->hazards || doors > 2;
}

/* Gives up what the recipe only wishes for: a hazard that is elsewhere too, or else an extra door. A graph that
 * answers the user's own rules, or that an edit keeps, stays as it is. */
static void ease(draft *draft, queue *queue, int32_t room) {
    graph_room *rooms = draft->plan->rooms;
    if (draft->cavern->rules.for_graph.text || draft->earlier) return;
    if (rooms[room].hazards && has_elsewhere(draft, room, rooms[room].hazards)) {
        rooms[room].hazards = 0;
        return;
    }
    for (side side = 0; side < SIDE_COUNT; side++) {
        int32_t other = room_beside(draft->terms, room, side);
        if (rooms[room].links[side] <= LINK_TREE) continue;
        if (!can_spare_a_door(&rooms[room]) || !can_spare_a_door(&rooms[other])) continue;
        rooms[room].links[side] = rooms[other].links[side_opposite(side)] = LINK_NONE;
        evict(draft, queue, other);
        return;
    }
}

/* From 0 to HARDEST. */
static int hardness(const draft *draft, int32_t room) {
    const graph_room *at = &draft->plan->rooms[room];
    int holes = (at->links[SIDE_TOP] != LINK_NONE) + (at->links[SIDE_BOTTOM] != LINK_NONE);
    int doors = holes + (at->links[SIDE_LEFT] != LINK_NONE) + (at->links[SIDE_RIGHT] != LINK_NONE);
    bool ends_drop = memchr(at->links, LINK_DROP_END, SIDE_COUNT) != NULL;
    if (draft->rooms[room].is_drawn) return HARDEST;
    if (at->hazards || ends_drop) return holes > 0 ? 5 : 3;
    return doors + holes >= 5 ? 4 : doors + holes >= 4 ? 2 : holes > 0;
}

bool rooms_solve(draft *draft, int32_t *refused) {
    const cavern *cavern = draft->cavern;
    queue queue = {0};
    TRY(ALLOCATE(draft->scratch, queue.rooms, cavern->room_count));
    for (int wanted = 0; wanted <= HARDEST; wanted++)
        for (int32_t room = 0; room < cavern->room_count; room++)
            if (draft->rooms[room].stage == ROOM_WAITING && hardness(draft, room) == wanted)
                queue.rooms[queue.count++] = room;
    for (int32_t turn = 0; queue.count > 0; turn++) {
        int32_t room = queue.rooms[--queue.count];
        bool is_solved = false;
        if (turn % 64 == 0)
            TRY(progress(draft->scratch->context, "rooms", 1 - (queue.count + 1.0) / cavern->room_count));
        for (int i = 0; i < draft->solver->room_tries && !is_solved; i++) TRY(try_room(draft, room, &is_solved));
        if (is_solved || trust_room(draft, room)) {
            draft->rooms[room].stage = ROOM_SOLVED, draft->plan->solved++;
            continue;
        }
        draft->plan->refused++;
        int32_t refusals = ++draft->rooms[room].refusals;
        *refused = room;
        if (refusals == MOST_REFUSALS) return true;
        if (refusals >= REFUSALS_BEFORE_EASING) ease(draft, &queue, room);
        evict_a_neighbour(draft, &queue, room);
        queue.rooms[queue.count++] = room;
    }
    *refused = -1;
    return true;
}
