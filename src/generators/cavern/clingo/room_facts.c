/* A board counts tiles from 1, and the encoding from 0. */
#include "generators/cavern/clingo/facts.h"

#include "analysis/platformer/platformer.h"
#include "base/text.h"
#include "generators/cavern/clingo/sketch.h"

#include <string.h>

static const char *const gravity_names[] = {"down", "up"};

/* Facts such as NAME(BEFORE X, Y AFTER) for all the tiles of the box. */
static void add_box(query *query, const char *name, const char *before, mw_tile_box box, const char *after) {
    if (box.width > 0 && box.height > 0)
        query_add(query, "%s(%s%d..%d,%d..%d%s%s).", name, before, box.x - 1, box.x + box.width - 2, box.y - 1,
                  box.y + box.height - 2, *after ? "," : "", after);
}

/* As one statement, which clingo takes in several times faster than one for each tile or run. */
static void add_board(query *query, const char *name, const board *board, mw_tile_box within, const char *after) {
    bool is_first = true;
    for (int x = within.x; x < within.x + within.width; x++)
        for (int y = within.y; y < within.y + within.height; y++) {
            if (!board_has(board, x, y)) continue;
            query_add(query, "%s%s%d,%d%s%s", is_first ? name : "", is_first ? "(" : ";", x - 1, y - 1,
                      *after ? "," : "", after);
            is_first = false;
        }
    if (!is_first) query_add_text(query, ").\n");
}

static void add_place_in_graph(query *query, const cavern_terms *terms, const room_problem *problem) {
    const graph_room *room = problem->room;
    char name[32] = "";
    text_append(name, sizeof name, "(%d,%d)", problem->column, problem->row);
    query_add(query, "grid(%d,%d). size(%d,%d). room(%s).", terms->columns, terms->rows, terms->width,
              terms->height, name);
    for (int side = 0; side < SIDE_COUNT; side++) {
        if (room->links[side] != LINK_NONE) query_add(query, "door(%s,%s).", name, side_names[side]);
        if (room->links[side] == LINK_LOOP) query_add(query, "loop(%s,%s).", name, side_names[side]);
        if (room->links[side] == LINK_DROP) query_add(query, "drop(%s,%s).", name, side_names[side]);
        if (room->entrance == side) query_add(query, "entrance(%s,%s).", name, side_names[side]);
    }
    if (problem->has_start) query_add(query, "start(%s).", name);
    if (problem->has_goal) query_add(query, "goal(%s).", name);
    if (room->key) query_add(query, "key(%s,%d).", name, room->key);
    if (room->gate) query_add(query, "gate(%s,%d).", name, room->gate);
    if (problem->hazards & HAZARD_LAVA) query_add(query, "obstacle(%s,lava).", name);
    if (problem->hazards & HAZARD_SPIKES) query_add(query, "obstacle(%s,spikes).", name);
}

static void add_ports(query *query, const room_problem *problem) {
    for (int i = 0; i < problem->port_count; i++) {
        const room_port *port = &problem->ports[i];
        char number[16] = "";
        text_append(number, sizeof number, "%d,", i);
        add_box(query, "_port", number, port->tiles, "");
        add_box(query, "_entry", number, port->entries.box, gravity_names[port->entries.gravity]);
        add_box(query, "_exit", number, port->exits.box, gravity_names[port->exits.gravity]);
        add_box(query, "_barred", number, port->barred, "");
        if (port->side != SIDE_NONE) add_box(query, "doorway", "", port->tiles, side_names[port->side]);
        if (port->is_take_off) query_add(query, "_take_off(%d).", i);
    }
    state_box first = problem->ports[0].entries;
    query_add(query, "_first(%d,%d,%s).\n", first.box.x - 1, first.box.y - 1, gravity_names[first.gravity]);
}

static void add_jumps(query *query, const cavern_options *options, const room_problem *problem) {
    query_add(query, "_jump_height(%d).", options->jump_height);
    for (int headroom = 0, span = 1; headroom <= options->jump_height; headroom++)
        for (; span <= platformer_leap(options->jump_height, options->jump_distance, headroom); span++)
            query_add(query, "_leap(%d,%d).", span, headroom);
    bool is_strict = problem->attempt < 2;
    for (int i = 0; i < problem->port_count; i++) is_strict &= problem->ports[i].barred.width == 0;
    if (is_strict) query_add_text(query, "_all_ledges.");
}

/* The sketch aims for the share that the planner drew. These bounds only keep the search from straying far, and
 * give way to the user's drawing. */
static void add_open_bounds(query *query, const cavern_terms *terms, const room_problem *problem) {
    if (board_meets(&problem->drawn, (mw_tile_box){1, 1, terms->width, terms->height})) return;
    range open = terms->options->open;
    int area = terms->width * terms->height;
    query_add(query, "_open_tiles(%d,%d).\n", (int)((open.low < 0.4 ? open.low : 0.4) * area + 0.999),
              (int)((open.high > 0.75 ? open.high : 0.75) * area));
}

void room_ask(query *query, const cavern_terms *terms, const room_problem *problem, random_stream *random) {
    const mw_tile_box inside = {1, 1, terms->width, terms->height};
    bool jumps = terms->options->movement == MW_MOVEMENT_JUMP;
    query_add_text(query, room_encoding);
    query_add_text(query, jumps ? jump_encoding : flip_encoding);
    if (jumps) add_jumps(query, terms->options, problem);
    add_place_in_graph(query, terms, problem);
    add_ports(query, problem);
    add_open_bounds(query, terms, problem);
    add_board(query, "drawn", &problem->drawn, inside, "");
    add_board(query, "_beyond", &problem->beyond, (mw_tile_box){0, 0, terms->width + 2, terms->height + 2}, "");
    for (int kind = MW_TILE_OPEN; kind <= MW_TILE_SPIKES; kind++) {
        board can = problem->can[kind];
        bool is_unasked = kind >= MW_TILE_LAVA && !(problem->hazards >> (kind - MW_TILE_LAVA) & 1);
        for (int x = 1; is_unasked && x <= terms->width; x++) can.at[x] &= problem->drawn.at[x];
        add_board(query, "_can", &can, inside, tile_names[kind]);
    }
    room_tiles sketch;
    sketch_room(terms, problem, random, &sketch);
    add_board(query, "_sketch", &sketch.open, inside, "open");
    add_board(query, "_sketch", &sketch.lava, inside, "lava");
    add_board(query, "_sketch", &sketch.spikes, inside, "spikes");
}

void room_take(answer *answer, const cavern_terms *terms, room_tiles *tiles) {
    memset(tiles, 0, sizeof *tiles);
    for (atom atom; answer_next(answer, terms->width, terms->height, &atom);) {
        board *kind = strcmp(atom.name, "open") == 0   ? &tiles->open
                      : strcmp(atom.name, "lava") == 0 ? &tiles->lava
                                                       : &tiles->spikes;
        kind->at[atom.x + 1] |= row_bit(atom.y + 1);
    }
}
