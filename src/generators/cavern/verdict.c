#include "generators/cavern/verdict.h"

#include <string.h>

/* What a missed exit or a way round the hazard counts for, against one trap. */
enum { GRAVE_FAULT = 4 };

void judge_init(room_judge *judge, const cavern_terms *terms, const room_problem *problem) {
    const cavern_options *options = terms->options;
    judge->problem = problem;
    judge->width = terms->width, judge->height = terms->height;
    judge->jumps = options->movement == MW_MOVEMENT_JUMP;
    judge->jump_height = judge->jumps ? options->jump_height : -1;
    for (int headroom = 0; headroom <= judge->jump_height; headroom++)
        judge->leap[headroom] = platformer_leap(options->jump_height, options->jump_distance, headroom);
    judge->has_drawing = board_meets(&problem->drawn, (mw_tile_box){1, 1, terms->width, terms->height});
}

static void survey(room_judge *judge, const room_tiles *tiles) {
    for (int x = 0; x <= judge->width + 1; x++) {
        uint64_t open = tiles->open.at[x], solid = ~air_at(judge, tiles, x), clear = open;
        judge->rest[GRAVITY_DOWN].at[x] = open & solid >> 1;
        judge->rest[GRAVITY_UP].at[x] = judge->jumps ? 0 : open & solid << 1;
        judge->reached[GRAVITY_DOWN].at[x] = judge->reached[GRAVITY_UP].at[x] = 0;
        judge->returns[GRAVITY_DOWN].at[x] = judge->returns[GRAVITY_UP].at[x] = 0;
        judge->faults.at[x] = 0;
        for (int headroom = 0; headroom <= judge->jump_height; headroom++, clear &= clear << 1)
            judge->clear[headroom].at[x] = clear;
    }
}

static int blame(room_judge *judge, int x, uint64_t tiles) {
    judge->faults.at[x] |= tiles;
    return tiles ? bit_count(tiles) : 0;
}

static int blame_box(room_judge *judge, mw_tile_box box) {
    board_add(&judge->faults, box);
    return GRAVE_FAULT;
}

/* A pocket that the user has sealed off can trap nobody. */
static int count_traps(room_judge *judge, const room_tiles *tiles) {
    const room_problem *problem = judge->problem;
    board entered;
    int count = 0;
    if (judge->has_drawing) {
        memset(&entered, 0, sizeof entered);
        for (int i = 0; i < problem->port_count; i++) board_add(&entered, problem->ports[i].tiles);
        flood_area(&entered, &tiles->open, judge->width);
    }
    for (int x = 1; x <= judge->width; x++) {
        uint64_t traps = (judge->rest[GRAVITY_DOWN].at[x] & ~judge->returns[GRAVITY_DOWN].at[x]) |
                         (judge->rest[GRAVITY_UP].at[x] & ~judge->returns[GRAVITY_UP].at[x]);
        count += blame(judge, x, judge->has_drawing ? traps & (entered.at[x] | ~problem->drawn.at[x]) : traps);
    }
    for (const room_port *port = problem->ports; port < problem->ports + problem->port_count; port++) {
        mw_tile_box box = port->entries.box;
        for (int x = box.x; x < box.x + box.width; x++)
            count += blame(judge, x, row_bits(box.y, box.height) & ~judge->returns[port->entries.gravity].at[x]);
    }
    return count;
}

static bool is_reached(const room_judge *judge, const room_tiles *tiles, const room_port *port, state_box states) {
    for (int x = states.box.x; x < states.box.x + states.box.width; x++) {
        uint64_t found = judge->reached[states.gravity].at[x] & row_bits(states.box.y, states.box.height);
        if (port->is_take_off) found &= judge->rest[GRAVITY_DOWN].at[x] & fill_down(row_bit(1), tiles->open.at[x]);
        if (found) return true;
    }
    return false;
}

static int count_wrong_exits(room_judge *judge, const room_tiles *tiles) {
    const room_problem *problem = judge->problem;
    int count = 0;
    for (const room_port *port = problem->ports; port < problem->ports + problem->port_count; port++) {
        if (port->exits.box.width > 0 && !is_reached(judge, tiles, port, port->exits))
            count += blame_box(judge, port->exits.box);
        if (is_reached(judge, tiles, port, (state_box){port->barred, GRAVITY_DOWN}) ||
            is_reached(judge, tiles, port, (state_box){port->barred, GRAVITY_UP}))
            count += blame_box(judge, port->barred);
    }
    return count;
}

static int count_bypasses(room_judge *judge, const room_tiles *tiles) {
    const room_problem *problem = judge->problem;
    board safe, cut, before = {0};
    int count = 0;
    for (int x = 0; x <= judge->width + 1; x++) {
        uint64_t hazards = tiles->lava.at[x] | tiles->spikes.at[x], air = tiles->open.at[x] | hazards;
        cut.at[x] = hazards ? fill_up(fill_down(hazards, air), air) : 0;
        safe.at[x] = air & ~cut.at[x];
    }
    board_add(&before, problem->ports[0].tiles);
    flood_area(&before, &safe, judge->width);
    for (int i = 0; i < problem->port_count; i++)
        if (board_meets(&cut, problem->ports[i].tiles) || (i > 0 && board_meets(&before, problem->ports[i].tiles)))
            count += blame_box(judge, problem->ports[i].tiles);
    return count;
}

static int count_unused_ledges(const room_judge *judge) {
    int count = 0;
    for (int x = 1; judge->jumps && x <= judge->width; x++) {
        uint64_t unused = judge->rest[GRAVITY_DOWN].at[x] & ~judge->reached[GRAVITY_DOWN].at[x];
        count += unused ? bit_count(unused) : 0;
    }
    return count;
}

int judge_room(room_judge *judge, const room_tiles *tiles, bool is_brief) {
    state_box entry = judge->problem->ports[0].entries;
    int x = entry.box.x;
    survey(judge, tiles);
    uint64_t fall = (entry.gravity == GRAVITY_DOWN ? fill_down : fill_up)(row_bit(entry.box.y), tiles->open.at[x]);
    uint64_t hub = fall & judge->rest[entry.gravity].at[x];
    if (!hub) return blame_box(judge, entry.box) + judge->width * judge->height;

    judge->returns[entry.gravity].at[x] = judge->reached[entry.gravity].at[x] = hub;
    flood_returns(judge, &tiles->open, x);
    int count = count_traps(judge, tiles);
    if (count > 0 && is_brief) return count;
    flood_reached(judge, &tiles->open, x);
    count += count_wrong_exits(judge, tiles);
    judge->unused_ledges = count_unused_ledges(judge);
    return judge->problem->hazards && (count == 0 || !is_brief) ? count + count_bypasses(judge, tiles) : count;
}

uint64_t judge_blemishes(const room_judge *judge, const room_tiles *tiles, int x) {
    const uint64_t *beyond = judge->problem->beyond.at, *open = tiles->open.at;
    uint64_t left = air_at(judge, tiles, x - 1), air = air_at(judge, tiles, x), right = air_at(judge, tiles, x + 1);
    uint64_t with_left = (open[x] | beyond[x]) & (open[x - 1] | beyond[x - 1]);
    uint64_t with_right = (open[x] | beyond[x]) & (open[x + 1] | beyond[x + 1]);
    uint64_t blocks = (with_left & with_left >> 1) | (with_right & with_right >> 1);
    uint64_t thin = open[x] & ~(blocks | blocks << 1);
    uint64_t lone = ~air & left & right & air << 1 & air >> 1;
    uint64_t crossed = (air ^ right) & (air ^ air >> 1) & (right ^ right >> 1);
    return (thin | lone | crossed) & ~judge->problem->drawn.at[x];
}
