/* MUST moves on boards, forwards and backwards. A word holds the columns that still have something to pass on. */
#include "generators/cavern/verdict.h"

static inline uint64_t add(uint64_t *states, uint64_t more, int x) {
    uint64_t pending = (more & ~*states) != 0 ? row_bit(x) : 0;
    *states |= more;
    return pending;
}

static inline int take(uint64_t *pending) {
    int x = lowest_bit(*pending);
    *pending &= *pending - 1;
    return x;
}

static void flip_forwards(room_judge *judge, const board *open, int first) {
    uint64_t *down = judge->reached[GRAVITY_DOWN].at, *up = judge->reached[GRAVITY_UP].at;
    for (uint64_t pending = row_bit(first); pending;) {
        int x = take(&pending);
        uint64_t floors = judge->rest[GRAVITY_DOWN].at[x], ceilings = judge->rest[GRAVITY_UP].at[x];
        uint64_t falling = fill_down(down[x], open->at[x]);
        uint64_t rising = fill_up(up[x] | (falling & floors), open->at[x]);
        falling = fill_down(falling | (rising & ceilings), open->at[x]);
        if (falling & floors & ~rising) rising = fill_up(rising | (falling & floors), open->at[x]);
        down[x] = falling, up[x] = rising;
        for (int to = x - 1; to <= x + 1; to += 2)
            pending |= add(&down[to], falling & floors & open->at[to], to) |
                       add(&up[to], rising & ceilings & open->at[to], to);
    }
}

static void flip_backwards(room_judge *judge, const board *open, int first) {
    uint64_t *down = judge->returns[GRAVITY_DOWN].at, *up = judge->returns[GRAVITY_UP].at;
    const uint64_t *floors = judge->rest[GRAVITY_DOWN].at, *ceilings = judge->rest[GRAVITY_UP].at;
    for (uint64_t pending = row_bit(first); pending;) {
        int x = take(&pending);
        uint64_t falling = fill_up(down[x], open->at[x]);
        uint64_t rising = fill_down(up[x] | (falling & ceilings[x]), open->at[x]);
        if (rising & floors[x] & ~falling) {
            falling = fill_up(falling | (rising & floors[x]), open->at[x]);
            rising = fill_down(rising | (falling & ceilings[x]), open->at[x]);
        }
        down[x] = falling, up[x] = rising;
        for (int from = x - 1; from <= x + 1; from += 2)
            pending |=
                add(&down[from], falling & floors[from], from) | add(&up[from], rising & ceilings[from], from);
    }
}

/* More headroom takes from the rise, so it is worth trying only where it lengthens the leap. */
static inline bool is_worth_trying(const room_judge *judge, int headroom) {
    return headroom == 0 || judge->leap[headroom] > judge->leap[headroom - 1];
}

static void jump_forwards(room_judge *judge, const board *open, int first) {
    uint64_t *states = judge->reached[GRAVITY_DOWN].at;
    board launched = {0};
    for (uint64_t pending = row_bit(first); pending;) {
        int x = take(&pending);
        states[x] = fill_down(states[x], open->at[x]);
        uint64_t risen = states[x] & judge->rest[GRAVITY_DOWN].at[x] & ~launched.at[x];
        launched.at[x] |= risen;
        for (int headroom = judge->jump_height; risen && headroom >= 0; headroom--) {
            const uint64_t *clear = judge->clear[headroom].at;
            for (int step = -1; step <= 1 && is_worth_trying(judge, headroom); step += 2) {
                uint64_t flying = risen & clear[x];
                for (int span = 1, to = x + step; span <= judge->leap[headroom] && (flying &= clear[to]);
                     span++, to += step)
                    pending |= add(&states[to], flying, to);
            }
            if (headroom > 0) risen |= risen >> 1 & open->at[x];
        }
        states[x] |= risen;
    }
}

static void jump_backwards(room_judge *judge, const board *open, int first) {
    uint64_t *states = judge->returns[GRAVITY_DOWN].at;
    board traced = {0};
    for (uint64_t pending = row_bit(first); pending;) {
        int x = take(&pending);
        states[x] = fill_up(states[x], open->at[x]);
        uint64_t ends = states[x] & ~traced.at[x];
        traced.at[x] = states[x];
        for (int headroom = 0; headroom <= judge->jump_height; headroom++) {
            const uint64_t *clear = judge->clear[headroom].at;
            for (int step = -1; step <= 1 && is_worth_trying(judge, headroom); step += 2) {
                uint64_t flying = ends & clear[x];
                for (int span = 1, from = x + step; span <= judge->leap[headroom] && (flying &= clear[from]);
                     span++, from += step) {
                    uint64_t below = flying;
                    for (int rise = headroom; rise < judge->jump_height; rise++)
                        below |= below << 1 & open->at[from];
                    pending |= add(&states[from], below & judge->rest[GRAVITY_DOWN].at[from], from);
                }
            }
        }
    }
}

void flood_reached(room_judge *judge, const board *open, int x) {
    (judge->jumps ? jump_forwards : flip_forwards)(judge, open, x);
}

void flood_returns(room_judge *judge, const board *open, int x) {
    (judge->jumps ? jump_backwards : flip_backwards)(judge, open, x);
}

void flood_area(board *area, const board *within, int width) {
    uint64_t pending = 0;
    for (int x = 1; x <= width; x++) pending |= area->at[x] ? row_bit(x) : 0;
    while (pending) {
        int x = take(&pending);
        area->at[x] = fill_up(fill_down(area->at[x], within->at[x]), within->at[x]);
        for (int to = x - 1; to <= x + 1; to += 2) pending |= add(&area->at[to], area->at[x] & within->at[to], to);
    }
}
