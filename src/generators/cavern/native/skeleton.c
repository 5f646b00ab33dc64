/* Joins a room's ports by a depth-first search over moves that can be undone. Each move claims the tiles that it
 * needs, as open or as solid, so no later one can spoil it. */
#include "generators/cavern/native/native.h"

#include <stdlib.h>

enum { MOST_STEPS = 64, HIGHEST_CLIMB = 3, TILES_A_CHAMBER = 70 };

typedef struct spot {
    int x, y, gravity;
} spot;

typedef struct skeleton {
    quarry *quarry;
    random_stream *random;
    int width, height, climb; /* a climb of 0 means flipping */
    board unfillable, unopenable;
    board wished;    /* elbow room, opened unless something claims it */
    board (*net)[2]; /* by gravity: the rest states that the search may end on */
    board visited[2];
    spot target;
    int budget;
} skeleton;

/* To a rest state, through rows of its own column and of the one that it starts in. */
typedef struct step {
    spot to;
    uint64_t there, here;
    int cost;
} step;

static uint64_t rows_between(int a, int b) {
    return a < b ? row_bits(a, b - a + 1) : row_bits(b, a - b + 1);
}

static int downward(int gravity) {
    return gravity == GRAVITY_DOWN ? 1 : -1;
}

static uint64_t support_of(spot spot) {
    return row_bit(spot.y + downward(spot.gravity));
}

static uint64_t headroom_of(spot spot) {
    return row_bit(spot.y - downward(spot.gravity));
}

static bool claim(skeleton *skeleton, mw_tile_box box, bool is_open) {
    if (box.x < 1 || box.x + box.width > skeleton->width + 1 || box.y < 0 ||
        box.y + box.height > skeleton->height + 2 ||
        board_meets(is_open ? &skeleton->unopenable : &skeleton->unfillable, box))
        return false;
    board_add(is_open ? &skeleton->unfillable : &skeleton->unopenable, box);
    return true;
}

/* Claims a place to stand, with room above it. */
static bool claim_floor(skeleton *skeleton, spot spot, int width) {
    if (spot.y < 1 || spot.y > skeleton->height || spot.x < 1 || spot.x + width > skeleton->width + 1) return false;
    mw_tile_box row = {spot.x, spot.y, width, 1}, support = {spot.x, spot.y + downward(spot.gravity), width, 1};
    if (board_meets(&skeleton->unopenable, row) || board_meets(&skeleton->unfillable, support)) return false;
    for (int x = spot.x; x < spot.x + width; x++) skeleton->wished.at[x] |= headroom_of(spot);
    return claim(skeleton, row, true) && claim(skeleton, support, false);
}

static inline void offer(skeleton *skeleton, spot from, step next, step *steps, int *count) {
    spot to = next.to;
    if (to.y < 1 || to.y > skeleton->height || *count == MOST_STEPS ||
        board_has(&skeleton->visited[to.gravity], to.x, to.y) || (next.there & skeleton->unopenable.at[to.x]) ||
        (next.here & skeleton->unopenable.at[from.x]) || (support_of(to) & skeleton->unfillable.at[to.x]))
        return;
    bool is_cramped =
        (headroom_of(to) & skeleton->unopenable.at[to.x]) || (support_of(to) & skeleton->wished.at[to.x]);
    bool is_there = board_has(&(*skeleton->net)[to.gravity], to.x, to.y);
    int noise = (int)random_below(skeleton->random, 24);
    next.cost = 8 * (abs(to.x - skeleton->target.x) + abs(to.y - skeleton->target.y)) + noise + 40 * is_cramped -
                1000 * is_there + (to.gravity != skeleton->target.gravity ? 6 : 0);
    steps[(*count)++] = next;
}

/* Falls from the spot along its gravity, by `least` tiles or more. Long ones would leave shafts, not caves. */
static void offer_falls(skeleton *skeleton, spot from, int least, int most, step *steps, int *count) {
    for (int length = least; length <= most; length++) {
        spot to = {from.x, from.y + length * downward(from.gravity), from.gravity};
        if (to.y < 1 || to.y > skeleton->height || board_has(&skeleton->unopenable, to.x, to.y)) break;
        offer(skeleton, from, (step){.to = to, .there = rows_between(from.y, to.y)}, steps, count);
    }
}

static int offer_moves(skeleton *skeleton, spot from, step *steps) {
    int count = 0;
    for (int x = from.x - 1; x <= from.x + 1; x += 2) {
        for (int drop = -skeleton->climb; drop <= skeleton->climb; drop++) {
            step next = {.to = {x, from.y + drop, from.gravity}};
            if (next.to.y < 1 || next.to.y > skeleton->height) continue;
            next.there = drop > 0 ? rows_between(from.y, next.to.y) : row_bit(next.to.y);
            next.here = drop < 0 ? rows_between(from.y, next.to.y) : 0;
            offer(skeleton, from, next, steps, &count);
        }
    }
    if (skeleton->climb == 0) offer_falls(skeleton, (spot){from.x, from.y, !from.gravity}, 1, 9, steps, &count);
    return count;
}

static void wish_for_room(skeleton *skeleton, spot from, const step *step) {
    spot to = step->to;
    if (to.x != from.x) {
        spot higher = to.y < from.y ? to : from;
        skeleton->wished.at[from.x] |= headroom_of(from) | headroom_of(higher);
        skeleton->wished.at[to.x] |= headroom_of(to) | headroom_of(higher);
        return;
    }
    uint64_t middle = step->there & step->there << 1 & step->there >> 1;
    bool left_fits = !(middle & skeleton->unopenable.at[to.x - 1]),
         right_fits = !(middle & skeleton->unopenable.at[to.x + 1]);
    bool goes_left = left_fits != right_fits ? left_fits : draw_coin(skeleton->random);
    if (middle & middle << 1 & middle >> 1) skeleton->wished.at[goes_left ? to.x - 1 : to.x + 1] |= middle;
}

static bool search(skeleton *skeleton, spot from);

static bool try_steps(skeleton *skeleton, spot from, step *steps, int count) {
    while (count > 0 && skeleton->budget-- > 0) {
        int best = 0;
        for (int i = 1; i < count; i++) best = steps[i].cost < steps[best].cost ? i : best;
        step next = steps[best];
        steps[best] = steps[--count];
        spot to = next.to;
        if (board_has(&skeleton->visited[to.gravity], to.x, to.y)) continue;
        uint64_t *here = &skeleton->unfillable.at[from.x], *there = &skeleton->unfillable.at[to.x];
        uint64_t *solid = &skeleton->unopenable.at[to.x], *wished = &skeleton->wished.at[from.x - 1];
        uint64_t before[] = {*here, *there, *solid, wished[0], wished[1], wished[2]};
        *here |= next.here, *there |= next.there, *solid |= support_of(to);
        wish_for_room(skeleton, from, &next);
        if (search(skeleton, to)) return true;
        *here = before[0], *there = before[1], *solid = before[2];
        wished[0] = before[3], wished[1] = before[4], wished[2] = before[5];
    }
    return false;
}

/* On success the way is part of the net. */
static bool search(skeleton *skeleton, spot from) {
    board *net = &(*skeleton->net)[from.gravity];
    if (board_has(net, from.x, from.y)) return true;
    step steps[MOST_STEPS];
    skeleton->visited[from.gravity].at[from.x] |= row_bit(from.y);
    if (!try_steps(skeleton, from, steps, offer_moves(skeleton, from, steps))) return false;
    net->at[from.x] |= row_bit(from.y);
    return true;
}

static void aim(skeleton *skeleton, spot from, board (*net)[2]) {
    int nearest = 1000;
    skeleton->net = net;
    skeleton->budget = 2 * (skeleton->width + skeleton->height);
    for (int gravity = 0; gravity < 2; gravity++) {
        for (int x = 1; x <= skeleton->width; x++) {
            skeleton->visited[gravity].at[x] = 0;
            for (uint64_t rows = (*net)[gravity].at[x]; rows; rows &= rows - 1) {
                int y = lowest_bit(rows), distance = abs(x - from.x) + abs(y - from.y);
                if (distance < nearest) nearest = distance, skeleton->target = (spot){x, y, gravity};
            }
        }
    }
}

static bool fall_in(skeleton *skeleton, spot from, int least, int most, board (*net)[2]) {
    step steps[MOST_STEPS];
    int count = 0;
    aim(skeleton, from, net);
    offer_falls(skeleton, from, least, most, steps, &count);
    return try_steps(skeleton, from, steps, count);
}

/* The end of a sideways drop opens half way up a wall. */
static bool join_ledge(skeleton *skeleton, const room_port *port, board (*net)[2]) {
    mw_tile_box door = port->tiles;
    int x = port->side == SIDE_LEFT ? 2 : skeleton->width - 1;
    return claim(skeleton, (mw_tile_box){x - (port->side == SIDE_RIGHT), door.y - 1, 2, door.height + 2}, true) &&
           fall_in(skeleton, (spot){x, door.y + door.height, GRAVITY_DOWN}, 0, 4, net);
}

static bool join_port(skeleton *skeleton, const room_port *port, board (*net)[2]) {
    mw_tile_box box = port->entries.box;
    bool is_hole = port->side == SIDE_TOP || port->side == SIDE_BOTTOM, is_barred = port->barred.width > 0;
    if (is_barred && !is_hole) return join_ledge(skeleton, port, net);
    if (is_hole && skeleton->climb == 0) {
        int x = box.x + (int)random_below(skeleton->random, (uint32_t)box.width);
        return fall_in(skeleton, (spot){x, box.y, port->entries.gravity}, 1, 7, net);
    }
    if (port->side == SIDE_TOP) {
        int reach = skeleton->quarry->judge.jump_height - 2;
        spot from = {is_barred ? box.x : port->exits.box.x, 1, GRAVITY_DOWN};
        if (is_barred) claim(skeleton, (mw_tile_box){box.x, 1, box.width, reach + 2}, true);
        return is_barred ? fall_in(skeleton, from, reach + 1, reach + 4, net)
                         : fall_in(skeleton, from, 0, reach, net);
    }
    spot from = {box.x, box.y, GRAVITY_DOWN};
    if (box.width == 0) { /* a hole to drop through, from either edge */
        bool is_left = port->tiles.x > skeleton->width / 2;
        from = (spot){is_left ? port->tiles.x - 1 : port->tiles.x + port->tiles.width, skeleton->height - 1,
                      GRAVITY_DOWN};
        TRY(claim(skeleton, (mw_tile_box){port->tiles.x, from.y, port->tiles.width, 1}, true));
    }
    TRY(claim_floor(skeleton, from, 1));
    aim(skeleton, from, net);
    return search(skeleton, from);
}

/* A place to stand, away from the walls. */
static spot draw_spot(skeleton *skeleton) {
    int x = draw_between(skeleton->random, 2, skeleton->width - 2);
    int y = draw_between(skeleton->random, 3, skeleton->height - 1);
    return (spot){x, y, GRAVITY_DOWN};
}

static bool lay_heart(skeleton *skeleton, board (*net)[2]) {
    const room_problem *problem = skeleton->quarry->problem;
    /* A crowded room has no tiles to spare, and grows from a door. */
    for (int i = 0; i < problem->port_count && problem->port_count > 2 && skeleton->width * skeleton->height < 100;
         i++) {
        const room_port *port = &problem->ports[i];
        if (port->side >= SIDE_TOP || port->barred.width > 0 || draw_coin(skeleton->random)) continue;
        board_add(&(*net)[GRAVITY_DOWN], port->entries.box);
        return true;
    }
    for (int attempt = 0; attempt < 12; attempt++) {
        spot heart = draw_spot(skeleton);
        if (!claim_floor(skeleton, heart, 2)) continue;
        board_add(&(*net)[GRAVITY_DOWN], (mw_tile_box){heart.x, heart.y, 2, 1});
        return true;
    }
    return false;
}

/* The columns between the first port and all the others, as a box with no height. */
static mw_tile_box find_gap(const room_problem *problem, bool *is_entered_from_left) {
    mw_tile_box entrance = problem->ports[0].tiles;
    int first = MOST_ROOM_SIDE, last = 0;
    for (int i = 1; i < problem->port_count; i++) {
        mw_tile_box box = problem->ports[i].tiles;
        first = box.x < first ? box.x : first;
        last = box.x + box.width > last ? box.x + box.width : last;
    }
    *is_entered_from_left = entrance.x < first;
    if (*is_entered_from_left)
        return (mw_tile_box){entrance.x + entrance.width, 0, first - entrance.x - entrance.width, 0};
    return (mw_tile_box){last, 0, entrance.x - last, 0};
}

/* The least headroom with which a jump of that rise clears so many tiles, or -1. The room must hold it above the
 * player, a floor of two rows and a ceiling. */
static int headroom_to_clear(const room_judge *judge, int rise, int tiles) {
    for (int headroom = 0; rise + headroom <= judge->jump_height && headroom + 4 <= judge->height; headroom++)
        if (judge->leap[headroom] > tiles) return headroom;
    return -1;
}

/* A hall with a hazard between two banks. The rest of the hazard's columns is a wall across the room. */
typedef struct crossing {
    mw_tile kind;
    int x, length;  /* of the hazard */
    int y, gravity; /* of the banks */
    int height;     /* of the hall */
    bool is_sunk;
} crossing;

static bool draw_crossing(skeleton *skeleton, mw_tile_box gap, crossing *crossing) {
    random_stream *random = skeleton->random;
    uint32_t kinds = skeleton->quarry->problem->hazards;
    int first = gap.x < 3 ? 3 : gap.x,
        end = gap.x + gap.width > skeleton->width - 1 ? skeleton->width - 1 : gap.x + gap.width;
    int longest = end - first < 1 + skeleton->width / 4 ? end - first : 1 + skeleton->width / 4;
    TRY(longest >= (skeleton->quarry->problem->attempt < PATIENT_ATTEMPTS ? 2 : 1));
    crossing->kind = kinds & HAZARD_LAVA ? MW_TILE_LAVA : MW_TILE_SPIKES;
    crossing->is_sunk = crossing->kind == MW_TILE_LAVA || draw_coin(random);
    crossing->gravity = crossing->kind == MW_TILE_SPIKES && skeleton->climb == 0 && draw_coin(random);
    crossing->length = draw_between(random, longest < 2 ? 1 : 2, longest);
    crossing->height = 2 + !crossing->is_sunk + (int)random_below(random, 3 + (uint32_t)skeleton->height / 16);
    if (skeleton->climb > 0) {
        const room_judge *judge = &skeleton->quarry->judge;
        if (headroom_to_clear(judge, 1, crossing->length) < 0) crossing->is_sunk = true;
        while (crossing->length > 0 && headroom_to_clear(judge, !crossing->is_sunk, crossing->length) < 0)
            crossing->length--;
        int least = 1 + !crossing->is_sunk + headroom_to_clear(judge, !crossing->is_sunk, crossing->length);
        crossing->height = least > crossing->height ? least : crossing->height;
    }
    int top = crossing->height + 1, bottom = skeleton->height - 1 - crossing->is_sunk;
    TRY(crossing->length > 0 && top <= bottom);
    crossing->x = draw_between(random, first, end - crossing->length);
    crossing->y = draw_between(random, top, bottom);
    if (crossing->gravity == GRAVITY_UP) crossing->y = skeleton->height + 1 - crossing->y;
    /* A port on a bank, or next to one, has no room for a way up or down to it. */
    const room_problem *problem = skeleton->quarry->problem;
    for (const room_port *port = problem->ports; port < problem->ports + problem->port_count; port++) {
        mw_tile_box at = port->entries.box;
        bool is_near = at.x >= crossing->x - 2 && at.x <= crossing->x + crossing->length + 1;
        bool is_level = port->side < SIDE_TOP || port->side == SIDE_NONE;
        if (is_near && is_level && crossing->gravity == GRAVITY_DOWN && at.y >= top && at.y <= bottom &&
            draw_coin(random))
            crossing->y = at.y;
    }
    return true;
}

static bool lay_crossing(skeleton *skeleton, const crossing *crossing, board nets[2][2]) {
    int down = downward(crossing->gravity), far = crossing->y - down * (crossing->height - 1);
    int hazard_y = crossing->y + down * crossing->is_sunk;
    uint64_t hall = rows_between(crossing->y, far), hazard = row_bit(hazard_y);
    for (int x = crossing->x - 1; x <= crossing->x + crossing->length; x++) {
        bool is_bank = x < crossing->x || x == crossing->x + crossing->length;
        uint64_t open = is_bank ? hall : hall & ~hazard;
        uint64_t solid = row_bit(crossing->y + down) | (skeleton->climb == 0 ? row_bit(far - down) : 0);
        if (!is_bank) solid = row_bit(hazard_y + down) | row_bit(far - down);
        TRY(!(open & skeleton->unopenable.at[x]) && !(solid & skeleton->unfillable.at[x]));
        skeleton->unfillable.at[x] |= open | (is_bank ? 0 : hazard);
        skeleton->unopenable.at[x] |= is_bank ? solid : ~skeleton->unfillable.at[x] | hazard;
        board(*net)[2] = &nets[x > crossing->x];
        if (is_bank) (*net)[crossing->gravity].at[x] |= row_bit(crossing->y);
        if (is_bank && skeleton->climb == 0) (*net)[!crossing->gravity].at[x] |= row_bit(far);
    }
    return true;
}

/* Large rooms get side ways, so that the carving has something to start from everywhere. */
static void lay_chambers(skeleton *skeleton, board nets[2][2], int divide) {
    for (int count = skeleton->width * skeleton->height / TILES_A_CHAMBER; count > 0; count--) {
        spot far = draw_spot(skeleton);
        board(*net)[2] = &nets[far.x >= divide];
        aim(skeleton, far, net);
        if (abs(far.x - skeleton->target.x) + abs(far.y - skeleton->target.y) < 5) continue;
        step first = {.to = far, .there = row_bit(far.y)}, steps[1];
        int offered = 0;
        offer(skeleton, far, first, steps, &offered);
        try_steps(skeleton, far, steps, offered);
    }
}

bool skeleton_lay(quarry *quarry) {
    const room_problem *problem = quarry->problem;
    skeleton skeleton = {quarry, quarry->random, quarry->judge.width, quarry->judge.height, .budget = 0};
    board nets[2][2] = {0}; /* left and right of the hazard */
    crossing crossing = {.x = MOST_ROOM_SIDE + 1};
    bool is_entered_from_left = true;
    if (quarry->judge.jumps)
        skeleton.climb = quarry->judge.jump_height < HIGHEST_CLIMB ? quarry->judge.jump_height : HIGHEST_CLIMB;
    for (int x = 0; x <= skeleton.width + 1; x++)
        skeleton.unopenable.at[x] = ~quarry->can_open.at[x], skeleton.unfillable.at[x] = ~quarry->can_fill.at[x];
    TRY(problem->hazards ? draw_crossing(&skeleton, find_gap(problem, &is_entered_from_left), &crossing) &&
                               lay_crossing(&skeleton, &crossing, nets)
                         : lay_heart(&skeleton, &nets[0]));
    for (int i = 0; i < problem->port_count; i++)
        TRY(join_port(&skeleton, &problem->ports[i], &nets[problem->hazards && (i == 0) != is_entered_from_left]));
    lay_chambers(&skeleton, nets, crossing.x);

    for (int x = 1; x <= skeleton.width; x++)
        quarry->tiles.open.at[x] = (skeleton.unfillable.at[x] | skeleton.wished.at[x]) & ~skeleton.unopenable.at[x];
    int hazard_y = crossing.y + downward(crossing.gravity) * crossing.is_sunk;
    return !problem->hazards ||
           hazard_put(quarry, crossing.kind, (mw_tile_box){crossing.x, hazard_y, crossing.length, 1},
                      crossing.gravity == GRAVITY_UP);
}
