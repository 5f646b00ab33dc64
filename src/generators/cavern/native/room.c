/* Turns a skeleton into a cave by small changes, of which only those that keep the room right are kept. */
#include "generators/cavern/native/native.h"

#include <string.h>

enum {
    SKELETONS_A_TRY = 6,
    FAULT_COST = 4,     /* against one blemish */
    HOPELESS_COST = 40, /* a new skeleton is then cheaper than mending */
    WIDEST_BRUSH = 4,
    LARGEST_SMALL_ROOM = 90,
    TILES_AN_ISLAND = 40,

};

/* One change, and what it takes to undo it. */
typedef struct stroke {
    mw_tile_box box;
    uint64_t before[WIDEST_BRUSH];
    int opened; /* tiles; less than 0 for a fill */
} stroke;

static bool apply(quarry *quarry, mw_tile_box box, bool opens, stroke *stroke) {
    if (box.x < 1) box.width += box.x - 1, box.x = 1;
    if (box.y < 1) box.height += box.y - 1, box.y = 1;
    if (box.x + box.width > quarry->judge.width + 1) box.width = quarry->judge.width + 1 - box.x;
    TRY(box.width > 0 && box.height > 0);
    uint64_t rows = row_bits(box.y, box.height);
    stroke->box = box, stroke->opened = 0;
    for (int i = 0; i < box.width; i++) {
        uint64_t *open = &quarry->tiles.open.at[box.x + i];
        uint64_t changed =
            rows & (opens ? quarry->can_open.at[box.x + i] & ~*open : quarry->can_fill.at[box.x + i] & *open);
        stroke->before[i] = *open;
        *open ^= changed;
        stroke->opened += opens ? bit_count(changed) : -bit_count(changed);
    }
    return stroke->opened != 0;
}

static void undo(quarry *quarry, const stroke *stroke) {
    for (int i = 0; i < stroke->box.width; i++) quarry->tiles.open.at[stroke->box.x + i] = stroke->before[i];
}

/* A random tile of the board, which has `count`. */
static mw_tile_box draw_tile(quarry *quarry, const board *tiles, int count) {
    int left = (int)random_below(quarry->random, (uint32_t)count), x = 1;
    for (; x < quarry->judge.width && left >= bit_count(tiles->at[x]); x++) left -= bit_count(tiles->at[x]);
    uint64_t rows = tiles->at[x];
    for (; left > 0; left--) rows &= rows - 1;
    return (mw_tile_box){x, lowest_bit(rows), 1, 1};
}

/* The cost of the tiles, and the places that it comes from. */
typedef struct appraisal {
    int faults, cost, place_count;
    board places;
} appraisal;

static void appraise(quarry *quarry, appraisal *result) {
    room_judge *judge = &quarry->judge;
    result->faults = judge_room(judge, &quarry->tiles, false);
    result->cost = FAULT_COST * result->faults + judge->unused_ledges;
    result->place_count = 0;
    for (int x = 1; x <= judge->width; x++) {
        uint64_t blemishes = judge_blemishes(judge, &quarry->tiles, x);
        uint64_t unused = judge->jumps ? judge->rest[GRAVITY_DOWN].at[x] & ~judge->reached[GRAVITY_DOWN].at[x] : 0;
        result->places.at[x] =
            blemishes | judge->faults.at[x] | (result->faults ? 0 : unused & ~quarry->problem->drawn.at[x]);
        result->cost += bit_count(blemishes);
        result->place_count += bit_count(result->places.at[x]);
    }
}

/* Changes tiles near what is wrong, for as long as that makes nothing worse. Returns whether the room will do. */
static bool mend(quarry *quarry, int turns, int hopeless, bool is_lenient) {
    appraisal now, next;
    appraise(quarry, &now);
    TRY(now.cost < hopeless);
    for (; turns > 0 && now.place_count > 0; turns--) {
        mw_tile_box box = draw_tile(quarry, &now.places, now.place_count);
        uint64_t bits = random_bits(quarry->random);
        int reach = now.faults == 0 ? 1 : quarry->judge.has_drawing ? 1 + (int)(bits >> 40 & 7) : 2;
        box.width = 1 + (int)(bits & 1), box.height = 1 + (int)(bits >> 1 & 1);
        box.x += (int)((bits >> 8 & 0xffff) % (uint64_t)(2 * reach + 1)) - reach;
        box.y += (int)((bits >> 24 & 0xffff) % (uint64_t)(2 * reach + 1)) - reach;
        stroke stroke;
        if (!apply(quarry, box, bits >> 2 & 1, &stroke) && !apply(quarry, box, !(bits >> 2 & 1), &stroke)) continue;
        appraise(quarry, &next);
        if (next.cost <= now.cost)
            now = next;
        else
            undo(quarry, &stroke);
    }
    return now.faults == 0 && (now.place_count == 0 || is_lenient);
}

static int count_blemishes(const quarry *quarry, mw_tile_box box) {
    int count = 0, last = box.x + box.width > quarry->judge.width ? quarry->judge.width : box.x + box.width;
    for (int x = box.x > 1 ? box.x - 1 : 1; x <= last; x++) {
        uint64_t blemishes = judge_blemishes(&quarry->judge, &quarry->tiles, x);
        count += blemishes ? bit_count(blemishes) : 0;
    }
    return count;
}

/* A brush at the face of the rock, or now and then a ledge in mid-air. */
static bool draw_brush(quarry *quarry, bool opens, mw_tile_box *box) {
    static const uint8_t sizes[2][8][2] = {{{1, 1}, {1, 1}, {2, 1}, {2, 1}, {1, 2}, {2, 2}, {3, 1}, {3, 2}},
                                           {{1, 1}, {2, 1}, {1, 2}, {2, 2}, {2, 2}, {4, 1}, {3, 2}, {2, 3}}};
    const uint64_t *open = quarry->tiles.open.at;
    uint64_t bits = random_bits(quarry->random);
    int x = 1 + (int)((bits >> 32) * (uint64_t)quarry->judge.width >> 32);
    uint64_t face =
        opens ? quarry->can_open.at[x] & ~open[x] & (open[x - 1] | open[x + 1] | open[x] << 1 | open[x] >> 1)
              : quarry->can_fill.at[x] & open[x] & ~(open[x - 1] & open[x + 1] & open[x] << 1 & open[x] >> 1);
    if (!opens && (bits >> 28 & 3) == 0) face = quarry->can_fill.at[x] & open[x] & open[x] << 2 & open[x] >> 2;
    TRY(face);
    for (uint64_t skipped = (bits >> 16 & 0xfff) * (uint64_t)bit_count(face) >> 12; skipped > 0; skipped--)
        face &= face - 1;
    const uint8_t *size = sizes[opens][bits & 7];
    *box = (mw_tile_box){x - (int)((bits >> 4 & 15) * size[0] >> 4),
                         lowest_bit(face) - (int)((bits >> 8 & 15) * size[1] >> 4), size[0], size[1]};
    return true;
}

/* The length of the rock's face in and beside the box's columns, with thin fins and shelves counted again. */
static int roughness(const quarry *quarry, mw_tile_box box) {
    uint64_t rows = row_bits(box.y - 1, box.height + 2);
    int total = 0, last = box.x + box.width > quarry->judge.width ? quarry->judge.width : box.x + box.width;
    for (int x = box.x > 1 ? box.x - 1 : 1; x <= last; x++) {
        const uint64_t *open = &quarry->tiles.open.at[x];
        uint64_t solid = ~open[0] & rows, sides = solid & (open[-1] | open[1]), fins = solid & open[-1] & open[1];
        uint64_t ends = solid & (open[0] << 1 | open[0] >> 1), shelves = solid & open[0] << 1 & open[0] >> 1;
        /* A brush is so low that the four sets fit one word. */
        uint64_t sets = (sides | ends << 8 | fins << 16 | shelves << 24) >> (box.y - 1);
        total += bit_count(sets | (sets >> 16) << 32 | (sets >> 16 & 0xff) << 48);
    }
    return total;
}

/* A margin of wandering depth along each wall, where the rock would rather stay, so that no wall is straight. */
static void draw_margin(quarry *quarry, board *margin) {
    mw_tile_box room = {1, 1, quarry->judge.width, quarry->judge.height};
    for (side side = 0; side < SIDE_COUNT; side++) {
        bool is_wall = side < SIDE_TOP;
        int length = is_wall ? room.height : room.width, deepest = 1 + (is_wall ? room.width : room.height) / 7;
        int depth = draw_between(quarry->random, 0, deepest), slope = draw_coin(quarry->random) ? 1 : -1;
        for (int at = 1, run; at <= length; at += run, depth += slope) {
            uint64_t bits = random_bits(quarry->random);
            run = at < length ? 1 + (int)(bits & 1) : 1;
            if (depth + slope < 0 || depth + slope > deepest || ((bits & 14) == 0 && depth > 0 && depth < deepest))
                slope = -slope;
            board_add(margin, is_wall
                                  ? (mw_tile_box){side == SIDE_LEFT ? 1 : room.width + 1 - depth, at, depth, run}
                                  : (mw_tile_box){at, side == SIDE_TOP ? 1 : room.height + 1 - depth, run, depth});
        }
    }
}

/* The same for masses that keep a large room from being one hall. */
static void draw_islands(quarry *quarry, board *margin) {
    int width = quarry->judge.width, height = quarry->judge.height;
    for (int count = (width - 8) * (height - 8) / TILES_AN_ISLAND; count > 0; count--) {
        int wide = draw_between(quarry->random, 4, 3 + width / 4);
        int high = draw_between(quarry->random, 2, 2 + height / 8);
        int x = draw_between(quarry->random, 1, width + 1 - wide);
        int y = draw_between(quarry->random, 2, height - high);
        board_add(margin, (mw_tile_box){x, y, wide, high - 1});
        board_add(margin, (mw_tile_box){x + 1, y + 1, wide - 2, high - 1});
    }
}

/* How many more of the margin's tiles the stroke has left open. */
static int intrusion(const quarry *quarry, const stroke *stroke, const board *margin) {
    int count = 0;
    for (int i = 0, x = stroke->box.x; i < stroke->box.width; i++, x++) {
        uint64_t changed = (quarry->tiles.open.at[x] ^ stroke->before[i]) & margin->at[x];
        count += changed ? bit_count(changed) : 0;
    }
    return stroke->opened > 0 ? count : -count;
}

/* How much worse the stroke, which is applied, makes the rock look. */
static int harm_of(quarry *quarry, stroke *stroke, const board *margin) {
    int harm = roughness(quarry, stroke->box) + 2 * intrusion(quarry, stroke, margin);
    undo(quarry, stroke);
    harm -= roughness(quarry, stroke->box);
    apply(quarry, stroke->box, stroke->opened > 0, stroke);
    return harm;
}

/* Wanders among the right rooms, drawn towards the wanted share of open tiles and, ever more, to smooth rock. A
 * small room is not smoothed: it has few smooth forms, and they would repeat. */
static void carve(quarry *quarry) {
    room_judge *judge = &quarry->judge;
    int area = judge->width * judge->height, lack = (int)(quarry->problem->open_share * area);
    bool is_small = area <= LARGEST_SMALL_ROOM;
    int turns = area + area * area / 256 > 4 * area ? 4 * area : area + area * area / 256;
    if (is_small && quarry->problem->hazards) turns = 4 * area;
    for (int x = 1; x <= judge->width; x++)
        lack -= bit_count(air_at(judge, &quarry->tiles, x) & row_bits(1, judge->height));
    judge_room(judge, &quarry->tiles, true);
    int unused_ledges = judge->unused_ledges;
    board margin = {0};
    if (!is_small) draw_margin(quarry, &margin), draw_islands(quarry, &margin);
    for (int turn = 0; turn < turns; turn++) {
        uint64_t bits = random_bits(quarry->random);
        bool opens = (bits & 7) < (lack > 0 ? 6 : 3);
        int heat = (int)(bits >> 8 & 7) * (is_small ? turns : turns - turn) / turns;
        int pull = lack > area / 16 ? 2 : lack < -area / 16 ? -2 : lack > 0 ? 1 : lack < 0 ? -1 : 0;
        mw_tile_box box;
        stroke stroke;
        if (!draw_brush(quarry, opens, &box) || !apply(quarry, box, opens, &stroke)) continue;
        if (count_blemishes(quarry, stroke.box) == 0 &&
            2 * (is_small ? 0 : harm_of(quarry, &stroke, &margin)) <= 2 * heat + pull * stroke.opened &&
            judge_room(judge, &quarry->tiles, true) == 0 && judge->unused_ledges <= unused_ledges)
            lack -= stroke.opened;
        else
            undo(quarry, &stroke);
    }
    judge->unused_ledges = unused_ledges;
}

/* Only what the problem forces. */
static void reset(quarry *quarry) {
    const board *can = quarry->problem->can;
    quarry->can_open = can[MW_TILE_OPEN], quarry->can_fill = can[MW_TILE_SOLID];
    for (int x = 0; x <= quarry->judge.width + 1; x++) {
        uint64_t is_hazard = ~can[MW_TILE_OPEN].at[x] & ~can[MW_TILE_SOLID].at[x];
        quarry->tiles.open.at[x] = can[MW_TILE_OPEN].at[x] & ~can[MW_TILE_SOLID].at[x];
        quarry->tiles.lava.at[x] = can[MW_TILE_LAVA].at[x] & is_hazard;
        quarry->tiles.spikes.at[x] = can[MW_TILE_SPIKES].at[x] & is_hazard;
    }
}

/* A drawing may leave no room for a skeleton, or have ways of its own that no skeleton would take. */
static void fill_wildcards(quarry *quarry) {
    const room_tiles *earlier = quarry->problem->earlier;
    uint32_t eighths = random_below(quarry->random, 9);
    reset(quarry);
    for (int x = 1; x <= quarry->judge.width; x++) {
        uint64_t free = quarry->can_open.at[x] & quarry->can_fill.at[x];
        if (earlier) quarry->tiles.open.at[x] |= free & earlier->open.at[x];
        for (int y = 2; !earlier && x > 1 && x < quarry->judge.width && y < quarry->judge.height; y++)
            if (random_below(quarry->random, 8) < eighths) quarry->tiles.open.at[x] |= free & row_bit(y);
    }
    for (int x = 1; earlier && x <= quarry->judge.width; x++) {
        for (uint64_t rows = earlier->lava.at[x] | earlier->spikes.at[x]; rows; rows &= rows - 1) {
            int y = lowest_bit(rows), length = 1;
            mw_tile kind = board_has(&earlier->lava, x, y) ? MW_TILE_LAVA : MW_TILE_SPIKES;
            while (kind == MW_TILE_LAVA && board_has(&earlier->lava, x + length, y)) length++;
            hazard_put(quarry, kind, (mw_tile_box){x, y, length, 1}, board_has(&earlier->open, x, y + 1));
        }
    }
}

static bool find_room(quarry *quarry) {
    const room_judge *judge = &quarry->judge;
    bool is_lenient = quarry->problem->attempt >= PATIENT_ATTEMPTS;
    int turns = 2 * (judge->width + judge->height);
    for (int i = 0; i < SKELETONS_A_TRY; i++) {
        reset(quarry);
        if (skeleton_lay(quarry) && mend(quarry, turns, HOPELESS_COST, is_lenient)) return true;
    }
    TRY(judge->has_drawing);
    fill_wildcards(quarry);
    return mend(quarry, 20 * turns, INT32_MAX, is_lenient);
}

bool native_room(arena *scratch, const cavern_solver *self, const room_problem *problem, random_stream *random,
                 room_tiles *tiles, bool *is_found) {
    (void)scratch;
    quarry quarry;
    quarry.terms = self->terms, quarry.problem = problem, quarry.random = random;
    memset(&quarry.tiles, 0, sizeof quarry.tiles);
    judge_init(&quarry.judge, self->terms, problem);
    *is_found = find_room(&quarry);
    if (*is_found) carve(&quarry);
    *is_found = *is_found && hazards_add(&quarry);
    *tiles = quarry.tiles;
    return true;
}

cavern_solver native_solver(const cavern_terms *terms) {
    return (cavern_solver){
        .graph = native_graph, .room = native_room, .room_tries = 4, .graph_tries = 200, .terms = terms};
}
