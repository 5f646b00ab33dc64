#include "generators/cavern/clingo/facts.h"

#include "base/text.h"
#include "generators/cavern/clingo/sketch.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LUCK = 99, HAZARD_KINDS = 2 };

static const char *const hazard_names[HAZARD_KINDS] = {"lava", "spikes"};

typedef struct room_name {
    char text[32];
} room_name;

static room_name name_of(const cavern_terms *terms, int32_t room) {
    room_name name = {""};
    text_append(name.text, sizeof name.text, "(%d,%d)", room % terms->columns, room / terms->columns);
    return name;
}

static void add_misfits(query *query, const cavern_terms *terms, int kind) {
    for (int entrance = 0; entrance <= SIDE_NONE; entrance++)
        for (int doors = 0; doors < 1 << SIDE_COUNT; doors++) {
            graph_room room = {.entrance = (uint8_t)entrance, .hazards = (uint8_t)(1 << kind)};
            for (int side = 0; side < SIDE_COUNT; side++)
                room.links[side] = doors >> side & 1 ? LINK_TREE : LINK_NONE;
            if ((entrance == SIDE_NONE || doors >> entrance & 1) && !obstacle_fits(terms, &room))
                query_add(query, "_misfit(%s,%s,%d).", hazard_names[kind], side_names[entrance], doors);
        }
}

static void add_site(query *query, const cavern_terms *terms, int32_t room, room_site site) {
    room_name name = name_of(terms, room);
    for (int side = 0; side < SIDE_COUNT; side++) {
        if (site.closed >> side & 1) query_add(query, "_closed(%s,%s).", name.text, side_names[side]);
        if (site.drawn >> side & 1) query_add(query, "_opening(%s,%s).", name.text, side_names[side]);
    }
    for (int kind = 0; kind < HAZARD_KINDS; kind++)
        if (site.hazards >> kind & 1) query_add(query, "_drawn_hazard(%s).", hazard_names[kind]);
    if (site.is_drawn) query_add(query, "_is_drawn(%s).", name.text);
    if (room == terms->start) query_add(query, "_given_start(%s).", name.text);
    if (room == terms->goal) query_add(query, "_given_goal(%s).", name.text);
}

static void add_luck(query *query, room_name room, const char *what, uint32_t luck) {
    query_add(query, "_luck(%s,%s,%u).", room.text, what, luck);
}

static void add_sketch(query *query, const cavern_terms *terms, int32_t room, const graph_sketch *sketch) {
    room_name name = name_of(terms, room);
    sketched_room sketched = sketch->rooms[room];
    int32_t deepest = sketch->rooms[sketch->goal].depth;
    uint32_t far = sketched.depth >= deepest ? MOST_LUCK : (uint32_t)(sketched.depth * MOST_LUCK / deepest);
    add_luck(query, name, "start", room == sketch->start ? MOST_LUCK : (MOST_LUCK - far) / 2);
    add_luck(query, name, "goal", room == sketch->goal ? MOST_LUCK : far / 2);
    if (sketched.depth > 1) query_add(query, "_sketch(%s,%s).", name.text, side_names[sketched.entrance]);
    if (sketched.gate) query_add(query, "_sketch(%s,gate(%d)).", name.text, sketched.gate);
}

static void add_wishes(query *query, const cavern_terms *terms, int32_t room, uint32_t hazards,
                       random_stream *random) {
    room_name name = name_of(terms, room);
    for (int side = 0; side < SIDE_COUNT; side++)
        add_luck(query, name, side_names[side], random_below(random, MOST_LUCK + 1));
    if (terms->options->keys > 0) {
        add_luck(query, name, "key", random_below(random, MOST_LUCK + 1));
        add_luck(query, name, "gate", random_below(random, MOST_LUCK + 1));
    }
    if (!hazards || random_unit(random) >= terms->options->obstacles) return;
    uint32_t kind = hazards == (HAZARD_LAVA | HAZARD_SPIKES) ? random_below(random, HAZARD_KINDS) : hazards >> 1;
    add_luck(query, name, hazard_names[kind], random_below(random, MOST_LUCK + 1));
}

bool graph_ask(query *query, const cavern_terms *terms, const room_site *sites, const uint8_t *shunned,
               random_stream *random) {
    const cavern_options *options = terms->options;
    int32_t count = terms->columns * terms->rows;
    query_add_text(query, graph_encoding);
    query_add(query, "grid(%d,%d). size(%d,%d). _keys(%d). _loops(%d). _drops(%d). _drop_side(%s).\n",
              terms->columns, terms->rows, terms->width, terms->height, options->keys, terms->loops, options->drops,
              options->movement == MW_MOVEMENT_FLIP ? "left;right" : "bottom");
    for (int kind = 0; kind < HAZARD_KINDS; kind++) {
        if (!(terms->hazards >> kind & 1)) continue;
        query_add(query, "_hazard(%s).", hazard_names[kind]);
        add_misfits(query, terms, kind);
    }
    graph_sketch sketch;
    TRY(sketch_graph(query->arena, terms, sites, random, &sketch));
    for (int32_t room = 0; room < count; room++) {
        add_site(query, terms, room, sites[room]);
        add_sketch(query, terms, room, &sketch);
        add_wishes(query, terms, room, terms->hazards & ~(uint32_t)shunned[room], random);
        query_add_text(query, "\n");
    }
    return true;
}

static void take_link(const cavern_terms *terms, room_graph *graph, int32_t room, const atom *atom,
                      link_kind kind) {
    for (side side = 0; side < SIDE_COUNT; side++) {
        int32_t other = room_beside(terms, room, side);
        if (other < 0 || strcmp(atom->last, side_names[side]) != 0) continue;
        graph->rooms[room].links[side] = (uint8_t)kind;
        graph->rooms[other].links[side_opposite(side)] = (uint8_t)(kind == LINK_DROP ? LINK_DROP_END : kind);
        if (kind == LINK_TREE) graph->rooms[room].entrance = (uint8_t)side;
    }
}

void graph_take(answer *answer, const cavern_terms *terms, room_graph *graph) {
    for (atom atom; answer_next(answer, terms->columns, terms->rows, &atom);) {
        int32_t index = atom.y * terms->columns + atom.x;
        graph_room *room = &graph->rooms[index];
        if (strcmp(atom.name, "start") == 0)
            graph->start = index, room->entrance = SIDE_NONE;
        else if (strcmp(atom.name, "goal") == 0)
            graph->goal = index;
        else if (strcmp(atom.name, "entrance") == 0)
            take_link(terms, graph, index, &atom, LINK_TREE);
        else if (strcmp(atom.name, "loop") == 0)
            take_link(terms, graph, index, &atom, LINK_LOOP);
        else if (strcmp(atom.name, "drop") == 0)
            take_link(terms, graph, index, &atom, LINK_DROP);
        else if (strcmp(atom.name, "gate") == 0)
            room->gate = (uint8_t)strtoul(atom.last, NULL, 10);
        else if (strcmp(atom.name, "key") == 0)
            room->key = (uint8_t)strtoul(atom.last, NULL, 10);
        else if (strcmp(atom.name, "obstacle") == 0)
            room->hazards |= strcmp(atom.last, "lava") == 0 ? HAZARD_LAVA : HAZARD_SPIKES;
    }
}
