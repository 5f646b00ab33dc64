/* Turns a room of the graph into a problem: chooses its doors, and works out what each tile may be. */
#include "generators/cavern/draft.h"

#include <string.h>

typedef struct request {
    draft *draft;
    const cavern_terms *terms;
    int32_t room;
    mw_tile_box box; /* in the map */
    room_problem *problem;
    random_stream *random;
    bool is_entered_from_left; /* of an obstacle room */
} request;

static int draw(request *request, int low, int high) {
    return low + (int)random_below(request->random, (uint32_t)(high - low + 1));
}

static void force(room_problem *problem, mw_tile_box box, mw_tile tile) {
    for (mw_tile other = MW_TILE_OPEN; other <= MW_TILE_SPIKES; other++)
        if (other != tile) board_remove(&problem->can[other], box);
}

/* ---- Doors ---- */

static bool is_gated(const request *request, side side) {
    const graph_room *here = request->problem->room;
    const graph_room *there = &request->draft->plan->rooms[room_beside(request->terms, request->room, side)];
    return (here->gate && here->entrance == side) || (there->gate && there->entrance == side_opposite(side));
}

/* Wide doors merge rooms into one cave. A hole in an obstacle room keeps to its own end. */
static door draw_door(request *request, side side) {
    const graph_room *room = request->problem->room;
    int length = side < SIDE_TOP ? request->terms->height : request->terms->width;
    bool is_drop = room->links[side] >= LINK_DROP, is_hole = side >= SIDE_TOP;
    bool jumps = request->terms->options->movement == MW_MOVEMENT_JUMP;
    int widest = is_gated(request, side) || is_drop    ? 2 + (length >= 16)
                 : is_hole && (room->hazards || jumps) ? 1 + length / 6
                 : is_hole                             ? length / 3
                                                       : length / 2;
    int size = draw(request, 2, widest), margin = is_drop && !is_hole ? 2 : 1, slack = length - 2 * margin - size;
    if (!is_hole || !room->hazards) return (door){(uint8_t)(margin + draw(request, 0, slack)), (uint8_t)size};
    int offset = draw(request, 0, (length - 8) / 4 + (request->problem->attempt > 8));
    bool is_left = (side == room->entrance) == request->is_entered_from_left;
    return (door){(uint8_t)(1 + (is_left ? offset : slack - offset)), (uint8_t)size};
}

/* One of the doors that take in the most of what is drawn open, if any is; or else any that the drawing admits. */
static bool fit_door(request *request, side side, door *chosen) {
    int length = side < SIDE_TOP ? request->terms->height : request->terms->width, best = 0, count = 0, open_tiles;
    door wished = *chosen;
    for (int at = 1; at < length - 1; at++) {
        for (int size = 1; at + size < length; size++) {
            door door = {(uint8_t)at, (uint8_t)size};
            if (!drawing_admits_door(request->draft, request->room, side, door, &open_tiles)) continue;
            int score = open_tiles > 0 ? 4 + 4 * open_tiles + (size <= (open_tiles > 2 ? open_tiles : 2))
                        : at == wished.at && size == wished.size ? 3
                        : size == 2                              ? 2
                                                                 : 0;
            if (score > best) best = score, count = 0;
            if (score > 0 && score == best && draw(request, 0, count++) == 0) *chosen = door;
        }
    }
    return best > 0;
}

/* A room that a reroll keeps a part of keeps its doors, so that it is sure to have a solution. */
static bool is_fixed(const request *request, side side) {
    const draft *draft = request->draft;
    const room_progress *other = &draft->rooms[room_beside(request->terms, request->room, side)];
    return other->stage != ROOM_WAITING ||
           (draft->earlier && (other->is_drawn || draft->rooms[request->room].is_drawn));
}

static bool choose_lean(request *request) {
    const graph_room *room = request->problem->room;
    for (side side = 0; side < SIDE_COUNT; side++) {
        if (room->links[side] == LINK_NONE || (side >= SIDE_TOP && !is_fixed(request, side))) continue;
        door door = *door_of(request->draft->cavern, request->draft->plan, request->room, side);
        bool is_left = side < SIDE_TOP ? side == SIDE_LEFT : 2 * door.at + door.size < request->terms->width;
        return is_left == (side == room->entrance);
    }
    return draw(request, 0, 1);
}

static bool choose_doors(request *request) {
    draft *draft = request->draft;
    request->is_entered_from_left = choose_lean(request);
    for (side side = 0; side < SIDE_COUNT; side++) {
        if (request->problem->room->links[side] == LINK_NONE || is_fixed(request, side)) continue;
        door *door = door_of(draft->cavern, draft->plan, request->room, side);
        *door = draw_door(request, side);
        TRY(!draft->given || fit_door(request, side, door));
    }
    return true;
}

/* ---- Ports ---- */

/* A jump comes up through a hole at the end nearer the middle of the rooms, and lands beside it. */
static void describe_hole_for_jumps(request *request, room_port *port, link_kind link) {
    mw_tile_box hole = port->tiles;
    bool lands_left = 2 * (hole.x - 1) + hole.width >= request->terms->width;
    int lip = lands_left ? hole.x : hole.x + hole.width - 1, landing = lands_left ? lip - 1 : lip + 1;
    int take_off_rows = request->terms->options->jump_height - 1;
    if (port->side == SIDE_TOP) {
        port->is_take_off = true;
        port->exits.box = (mw_tile_box){lip, 1, 1, take_off_rows};
        if (link == LINK_DROP_END) port->barred = (mw_tile_box){hole.x, 1, hole.width, take_off_rows};
    } else if (link == LINK_DROP) {
        port->entries.box = (mw_tile_box){0};
    } else {
        port->entries = (state_box){{landing, hole.y - 1, 1, 1}, GRAVITY_DOWN};
        force(request->problem, (mw_tile_box){lands_left ? landing : lip, hole.y - 1, 2, 1}, MW_TILE_OPEN);
    }
}

static void add_door(request *request, side side) {
    room_problem *problem = request->problem;
    link_kind link = problem->room->links[side];
    if (link == LINK_NONE) return;
    door door = *door_of(request->draft->cavern, request->draft->plan, request->room, side);
    mw_tile_box tiles = door_box((mw_tile_box){1, 1, request->terms->width, request->terms->height}, side, door),
                far = tiles;
    room_port *port = &problem->ports[problem->port_count++];
    *port = (room_port){.side = side, .tiles = tiles};
    if (side < SIDE_TOP) {
        port->entries.box = port->exits.box = (mw_tile_box){tiles.x, tiles.y + tiles.height - 1, 1, 1};
        if (link == LINK_DROP_END) port->barred = tiles;
        far.x += side == SIDE_LEFT ? -1 : 1;
    } else {
        port->entries = (state_box){tiles, side == SIDE_TOP ? GRAVITY_DOWN : GRAVITY_UP};
        port->exits = (state_box){tiles, side == SIDE_TOP ? GRAVITY_UP : GRAVITY_DOWN};
        far.y += side == SIDE_TOP ? -1 : 1;
    }
    if (side >= SIDE_TOP && request->terms->options->movement == MW_MOVEMENT_JUMP) {
        port->exits.gravity = GRAVITY_DOWN;
        describe_hole_for_jumps(request, port, link);
    }
    if (link == LINK_DROP_END) port->exits.box = (mw_tile_box){0};
    board_add(&problem->beyond, far);
    board_remove(&problem->can[MW_TILE_SOLID], far);
    force(problem, tiles, MW_TILE_OPEN);
    force(problem, (mw_tile_box){tiles.x - (side >= SIDE_TOP), tiles.y - (side < SIDE_TOP), 1, 1}, MW_TILE_SOLID);
    force(problem,
          (mw_tile_box){tiles.x + door.size * (side >= SIDE_TOP), tiles.y + door.size * (side < SIDE_TOP), 1, 1},
          MW_TILE_SOLID);
}

/* Where the start or the goal has to stand for a door. */
static void add_spot(request *request, bool is_left) {
    room_problem *problem = request->problem;
    mw_tile_box tile = {0};
    for (int attempt = 0; attempt < 32; attempt++) {
        int inset =
            draw(request, 0, attempt < 16 ? (request->terms->width - 8) / 4 : request->terms->width / 2 - 2);
        tile = (mw_tile_box){is_left ? 2 + inset : request->terms->width - 1 - inset,
                             draw(request, 3, request->terms->height - 1), 1, 1};
        if (board_has(&problem->can[MW_TILE_OPEN], tile.x, tile.y) &&
            board_has(&problem->can[MW_TILE_SOLID], tile.x, tile.y + 1))
            break;
    }
    problem->ports[problem->port_count++] = (room_port){SIDE_NONE, tile, .entries.box = tile, .exits.box = tile};
    force(problem, tile, MW_TILE_OPEN);
    force(problem, (mw_tile_box){tile.x, tile.y + 1, 1, 1}, MW_TILE_SOLID);
}

static void add_ports(request *request) {
    const room_problem *problem = request->problem;
    bool is_alone = problem->has_start && problem->has_goal;
    side first = problem->room->entrance;
    if (problem->has_start && (problem->hazards || is_alone))
        add_spot(request, request->is_entered_from_left);
    else if (problem->has_start)
        for (first = 0; problem->room->links[first] != LINK_TREE;) first++;
    if (first != SIDE_NONE) add_door(request, first);
    for (side side = 0; side < SIDE_COUNT; side++)
        if (side != first) add_door(request, side);
    if (problem->has_goal && (problem->hazards || is_alone)) add_spot(request, !request->is_entered_from_left);
}

/* ---- Tiles ---- */

/* A room may open its own wall wherever the neighbour's stands, so that the wall between them wanders. */
static void limit_wall(request *request, side side) {
    const draft *draft = request->draft;
    const cavern_terms *terms = request->terms;
    int32_t other = room_beside(terms, request->room, side);
    bool is_hole = side >= SIDE_TOP;
    int length = is_hole ? terms->width : terms->height;
    uint64_t kept = row_bit(1) | row_bit(length), doorway = 0; /* along the wall, from 1 */
    if (other < 0) kept = row_bits(1, length);
    if (other >= 0 && (draft->given || draft->rooms[other].stage != ROOM_WAITING)) {
        door door = *door_of(draft->cavern, draft->plan, request->room, side);
        if (request->problem->room->links[side] != LINK_NONE) doorway = row_bits(door.at + 1, door.size);
        mw_tile_box facing = door_box(room_box(draft->cavern, other), side_opposite(side), (struct door){0, 1});
        const uint8_t *tiles = draft->rooms[other].stage != ROOM_WAITING ? draft->plan->tiles : draft->given;
        tiles += facing.y * draft->cavern->map_width + facing.x;
        for (int i = 1; i <= length; i++, tiles += is_hole ? 1 : draft->cavern->map_width)
            if (*tiles != MW_TILE_SOLID && *tiles != TILE_ANY) kept |= row_bits(i - 1, 3) & ~doorway;
    }
    board *can_open = &request->problem->can[MW_TILE_OPEN];
    if (!is_hole) can_open->at[side == SIDE_LEFT ? 1 : terms->width] &= ~kept;
    for (int x = 1; is_hole && x <= length; x++)
        if (kept >> x & 1) can_open->at[x] &= ~row_bit(side == SIDE_TOP ? 1 : terms->height);
}

static bool is_within(const request *request, int x, int y) {
    return x >= 1 && x <= request->terms->width && y >= 1 && y <= request->terms->height;
}

static void support(request *request, int x, int y, mw_tile tile) {
    if (is_within(request, x, y) && !board_has(&request->problem->drawn, x, y) &&
        board_has(&request->problem->can[tile], x, y))
        force(request->problem, (mw_tile_box){x, y, 1, 1}, tile);
}

static void add_drawing(request *request) {
    room_problem *problem = request->problem;
    for (int pass = 0; pass < 2; pass++) {
        for (int x = 1; x <= request->box.width; x++) {
            for (int y = 1; y <= request->box.height; y++) {
                int given = draft_given(request->draft, request->box.x + x - 1, request->box.y + y - 1);
                if (pass == 0 && given != TILE_ANY) {
                    force(problem, (mw_tile_box){x, y, 1, 1}, (mw_tile)given);
                    problem->can[given].at[x] |= row_bit(y), problem->drawn.at[x] |= row_bit(y);
                } else if (pass == 1 && given == MW_TILE_LAVA) {
                    support(request, x - 1, y, MW_TILE_SOLID), support(request, x + 1, y, MW_TILE_SOLID);
                    support(request, x, y + 1, MW_TILE_SOLID), support(request, x, y - 1, MW_TILE_OPEN);
                } else if (pass == 1 && given == MW_TILE_SPIKES) {
                    bool hangs =
                        board_has(&problem->drawn, x, y - 1) && board_has(&problem->can[MW_TILE_SOLID], x, y - 1);
                    if (!hangs)
                        support(request, x, y + (board_has(&problem->can[MW_TILE_SOLID], x, y + 1) ? 1 : -1),
                                MW_TILE_SOLID);
                }
            }
        }
    }
}

static bool has_choice_everywhere(const request *request) {
    const board *can = request->problem->can;
    for (int x = 1; x <= request->terms->width; x++)
        TRY(!(row_bits(1, request->terms->height) & ~(can[0].at[x] | can[1].at[x] | can[2].at[x] | can[3].at[x])));
    return true;
}

bool request_make(draft *draft, int32_t room, random_stream *random) {
    const cavern_terms *terms = draft->terms;
    room_problem *problem = draft->problem;
    request request = {draft, terms, room, room_box(draft->cavern, room), problem, random, false};
    memset(problem, 0, sizeof *problem);
    problem->column = room % terms->columns, problem->row = room / terms->columns;
    problem->room = &draft->plan->rooms[room];
    problem->has_start = room == draft->start, problem->has_goal = room == draft->goal;
    problem->attempt = draft->rooms[room].attempts;
    problem->hazards = problem->room->hazards;
    problem->open_share = random_between(random, terms->options->open.low, terms->options->open.high);
    TRY(choose_doors(&request));

    for (int x = 0; x <= terms->width + 1; x++) problem->can[MW_TILE_SOLID].at[x] = ~(uint64_t)0;
    board_add(&problem->can[MW_TILE_OPEN], (mw_tile_box){1, 1, terms->width, terms->height});
    for (mw_tile kind = MW_TILE_LAVA; kind <= MW_TILE_SPIKES; kind++)
        if (problem->hazards >> (kind - MW_TILE_LAVA) & 1)
            board_add(&problem->can[kind], (mw_tile_box){2, 2, terms->width - 2, terms->height - 2});
    for (side side = 0; side < SIDE_COUNT; side++) limit_wall(&request, side);
    if (draft->given) add_drawing(&request);
    add_ports(&request);
    return has_choice_everywhere(&request);
}
