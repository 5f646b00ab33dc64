#include "generators/cavern/clingo/sketch.h"

/* Mostly sideways, where hazards fit. Returns -1 if there is no way on. */
static int32_t draw_side(const cavern_terms *terms, const room_site *sites, const graph_sketch *sketch,
                         int32_t room, random_stream *random) {
    double weights[SIDE_COUNT] = {0};
    for (side side = 0; side < SIDE_COUNT && room != terms->goal; side++) {
        int32_t other = room_beside(terms, room, side);
        if (other < 0 || sketch->rooms[other].depth > 0) continue;
        bool is_closed = (sites[room].closed >> side | sites[other].closed >> side_opposite(side)) & 1;
        weights[side] = is_closed ? 0 : other == terms->goal ? 0.01 : side < SIDE_TOP ? 2 : 1;
    }
    return random_weighted(random, weights, SIDE_COUNT);
}

/* Each in the later half of its share of the way, which leaves its key some rooms to lie in. */
static void spread_gates(const cavern_terms *terms, graph_sketch *sketch, random_stream *random) {
    int32_t keys = terms->options->keys, doors = sketch->rooms[sketch->goal].depth - 1, room = sketch->goal;
    for (int32_t gate = keys; gate > 0 && doors >= keys; gate--) {
        int32_t door = gate * doors / keys - (int32_t)random_below(random, (uint32_t)(doors / keys + 1) / 2);
        while (sketch->rooms[room].depth > door + 1) room = room_beside(terms, room, sketch->rooms[room].entrance);
        sketch->rooms[room].gate = gate;
    }
}

bool sketch_graph(arena *arena, const cavern_terms *terms, const room_site *sites, random_stream *random,
                  graph_sketch *sketch) {
    int32_t count = terms->columns * terms->rows, *trail, length = 1;
    TRY(ALLOCATE(arena, sketch->rooms, count) && ALLOCATE(arena, trail, count));
    sketch->start = terms->start >= 0 ? terms->start : (int32_t)random_below(random, (uint32_t)count);
    if (sketch->start == terms->goal) sketch->start = (sketch->start + 1) % count;
    trail[0] = sketch->goal = sketch->start;
    sketch->rooms[sketch->start] = (sketched_room){.depth = 1, .entrance = SIDE_NONE};
    while (length > 0) {
        /* Now and then it goes on from an earlier room, which leaves a side branch. */
        int32_t *last = &trail[length - 1], back = (int32_t)random_below(random, 16);
        if (back < 4 && back < length) {
            int32_t earlier = last[-back];
            last[-back] = *last, *last = earlier;
        }
        int32_t way = draw_side(terms, sites, sketch, *last, random);
        if (way < 0) {
            length--;
            continue;
        }
        int32_t room = trail[length++] = room_beside(terms, *last, (side)way);
        sketch->rooms[room] = (sketched_room){sketch->rooms[*last].depth + 1, side_opposite((side)way), 0};
        if (sketch->rooms[room].depth > sketch->rooms[sketch->goal].depth) sketch->goal = room;
    }
    if (terms->goal >= 0) sketch->goal = terms->goal;
    spread_gates(terms, sketch, random);
    return true;
}
