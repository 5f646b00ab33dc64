/* The plan as it is stored in level.json. */
#include "generators/cavern/cavern.h"

#include "base/text.h"

#include <string.h>

static const char *const side_names[] = {"left", "right", "top", "bottom", "none", NULL};
static const char *const link_names[] = {"none", "tree", "loop", "drop", "drop_end", NULL};
static const char *const hazard_names[] = {"none", "lava", "spikes", "both", NULL};

static void write_box(json_writer *writer, mw_tile_box box) {
    json_put_numbers(writer, NULL, (double[]){box.x, box.y, box.width, box.height}, 4);
}

static void write_room(json_writer *writer, const cavern *cavern, const cavern_plan *plan, int32_t room) {
    const graph_room *at = &plan->rooms[room];
    json_open_object(writer, NULL);
    json_put_text(writer, "entrance", side_names[at->entrance]);
    json_put_text(writer, "hazards", hazard_names[at->hazards]);
    json_put_integer(writer, "gate", at->gate);
    for (side side = SIDE_RIGHT; side <= SIDE_BOTTOM; side += SIDE_BOTTOM - SIDE_RIGHT) {
        if (at->links[side] == LINK_NONE) continue;
        const door *door = door_of(cavern, plan, room, side);
        json_open_object(writer, side_names[side]);
        json_put_text(writer, "kind", link_names[at->links[side]]);
        json_put_integer(writer, "at", door->at);
        json_put_integer(writer, "size", door->size);
        json_close_object(writer);
    }
    json_close_object(writer);
}

void cavern_write_plan(const level *level, json_writer *writer) {
    const cavern *cavern = cavern_of(level);
    const cavern_plan *plan = level->plan;
    char row[MOST_ROOMS_A_SIDE * MOST_ROOM_SIDE + 1] = "";
    json_open_array(writer, "tiles");
    for (int32_t y = 0; y < cavern->map_height; y++) {
        for (int32_t x = 0; x < cavern->map_width; x++) row[x] = ".#~^"[plan->tiles[y * cavern->map_width + x]];
        json_put_text(writer, NULL, row);
    }
    json_close_array(writer);
    json_open_array(writer, "rooms");
    for (int32_t room = 0; room < cavern->room_count; room++) write_room(writer, cavern, plan, room);
    json_close_array(writer);
    json_open_array(writer, "things");
    for (size_t i = 0; i < plan->things.count; i++) {
        const thing *thing = &plan->things.items[i];
        json_open_object(writer, NULL);
        json_put_text(writer, "type", thing_names[thing->type]);
        json_put_integer(writer, "number", thing->number);
        json_put_integer(writer, "x", thing->x), json_put_integer(writer, "y", thing->y);
        json_close_object(writer);
    }
    json_close_array(writer);
    json_open_array(writer, "stamps");
    for (size_t i = 0; i < plan->stamps.count; i++) {
        stamp stamp = plan->stamps.items[i];
        json_put_numbers(writer, NULL, (double[]){stamp.index, stamp.x, stamp.y}, 3);
    }
    json_close_array(writer);
    json_open_array(writer, "pinned");
    for (size_t i = 0; i < plan->pins.count; i++) write_box(writer, plan->pins.items[i]);
    json_close_array(writer);
    json_put_integer(writer, "solved", plan->solved);
    json_put_integer(writer, "refused", plan->refused);
}

/* Below `count`. */
static bool read_integer(context *context, const document *map, const char *key, size_t count, int32_t *value) {
    const document *node;
    uint32_t index;
    TRY(document_need(context, map, key, DOCUMENT_SCALAR, &node) && document_index(context, node, count, &index));
    *value = (int32_t)index;
    return true;
}

static bool read_name(context *context, const document *map, const char *key, const char *const *names,
                      uint8_t *value) {
    const document *node;
    TRY(document_need(context, map, key, DOCUMENT_SCALAR, &node));
    for (*value = 0; names[*value]; ++*value)
        if (text_equals_loosely(names[*value], node->text)) return true;
    return fail_at(context, node, "must be a word such as \"%s\"", names[1]);
}

static bool need_list(context *context, const document *source, const char *key, size_t count,
                      const document **list) {
    TRY(document_need(context, source, key, DOCUMENT_LIST, list));
    return (*list)->children.count == count ||
           fail_at(context, *list, "has %zu items, and these options need %zu", (*list)->children.count, count);
}

static bool read_tiles(context *context, const cavern *cavern, const document *source, uint8_t *tiles) {
    const document *list;
    TRY(need_list(context, source, "tiles", (size_t)cavern->map_height, &list));
    for (size_t y = 0; y < list->children.count; y++) {
        const document *row = list->children.items[y];
        size_t width = (size_t)cavern->map_width;
        if (row->kind != DOCUMENT_SCALAR || strlen(row->text) != width || strspn(row->text, ".#~^v") != width)
            return fail_at(context, row, "must be a row of %zu tiles, each one of . # ~ ^", width);
        for (size_t x = 0; x < width; x++) *tiles++ = (uint8_t)tile_of_letter(row->text[x]);
    }
    return true;
}

static bool read_door(context *context, const cavern *cavern, const document *source, cavern_plan *plan,
                      int32_t room, side side) {
    const document *node = document_find(source, side_names[side]);
    int32_t other = room_beside(&cavern->terms, room, side), at, size;
    size_t length = (size_t)(side == SIDE_RIGHT ? cavern->terms.height : cavern->terms.width);
    uint8_t kind;
    if (!node) return true;
    if (other < 0) return fail_at(context, node, "there is no room on this side");
    TRY(read_name(context, node, "kind", link_names, &kind) && read_integer(context, node, "at", length, &at) &&
        read_integer(context, node, "size", length, &size));
    if (at == 0 || size == 0 || (size_t)at + size >= length)
        return fail_at(context, node, "the door must lie within the wall");
    bool is_drop_possible = cavern->terms.options->movement == MW_MOVEMENT_JUMP
                                ? side == SIDE_BOTTOM && kind == LINK_DROP
                                : side == SIDE_RIGHT;
    if (kind >= LINK_DROP && !is_drop_possible) return fail_at(context, node, "this movement has no such drop");
    plan->rooms[room].links[side] = kind;
    plan->rooms[other].links[side_opposite(side)] = kind == LINK_DROP       ? LINK_DROP_END
                                                    : kind == LINK_DROP_END ? LINK_DROP
                                                                            : kind;
    *door_of(cavern, plan, room, side) = (door){(uint8_t)at, (uint8_t)size};
    return true;
}

/* The things are read. */
static bool read_rooms(context *context, const cavern *cavern, const document *source, cavern_plan *plan) {
    const document *list;
    TRY(need_list(context, source, "rooms", (size_t)cavern->room_count, &list));
    for (int32_t room = 0; room < cavern->room_count; room++) {
        const document *node = list->children.items[room];
        graph_room *at = &plan->rooms[room];
        int32_t gate;
        TRY(read_name(context, node, "entrance", side_names, &at->entrance) &&
            read_name(context, node, "hazards", hazard_names, &at->hazards) &&
            read_integer(context, node, "gate", MOST_KEYS + 1, &gate) &&
            read_door(context, cavern, node, plan, room, SIDE_RIGHT) &&
            read_door(context, cavern, node, plan, room, SIDE_BOTTOM));
        at->gate = (uint8_t)gate;
        bool is_first = room == thing_room(cavern, &plan->things.items[THING_START]);
        if (is_first != (at->entrance == SIDE_NONE) || (is_first && gate > 0))
            return fail_at(context, node, "the start's room, and only that, has no entrance and can have no gate");
        if (is_first ? cavern->room_count > 1 && !memchr(at->links, LINK_TREE, SIDE_COUNT)
                     : at->links[at->entrance] != LINK_TREE)
            return fail_at(context, node, "the room needs a door of the kind \"tree\" as its entrance");
    }
    for (size_t i = 0; i < plan->things.count; i++)
        if (plan->things.items[i].type == THING_KEY)
            plan->rooms[thing_room(cavern, &plan->things.items[i])].key = (uint8_t)plan->things.items[i].number;
    return true;
}

static bool read_things(arena *arena, const cavern *cavern, const document *source, cavern_plan *plan) {
    context *context = arena->context;
    const document *list;
    TRY(document_need(context, source, "things", DOCUMENT_LIST, &list));
    for (size_t i = 0; i < list->children.count; i++) {
        const document *node = list->children.items[i];
        uint8_t type;
        thing thing;
        TRY(read_name(context, node, "type", thing_names, &type) &&
            read_integer(context, node, "number", type == THING_KEY ? MOST_KEYS + 1 : INT32_MAX / 2,
                         &thing.number) &&
            read_integer(context, node, "x", (size_t)cavern->map_width, &thing.x) &&
            read_integer(context, node, "y", (size_t)cavern->map_height, &thing.y));
        thing.type = (thing_type)type;
        if (i <= THING_GOAL ? type != i : type <= THING_GOAL)
            return fail_at(context, node, "the start comes first, and then the goal; there is one of each");
        TRY(LIST_PUSH(arena, plan->things, thing));
    }
    return plan->things.count > THING_GOAL || fail_at(context, list, "needs the start and the goal");
}

static bool read_integers(context *context, const document *list, int32_t *values, size_t count) {
    if (list->kind != DOCUMENT_LIST || list->children.count != count)
        return fail_at(context, list, "must be %zu whole numbers", count);
    for (size_t i = 0; i < count; i++) {
        uint32_t value;
        TRY(document_index(context, list->children.items[i], INT16_MAX, &value));
        values[i] = (int32_t)value;
    }
    return true;
}

static bool need_within(context *context, const cavern *cavern, const document *node, mw_tile_box box) {
    return (box.x + box.width <= cavern->map_width && box.y + box.height <= cavern->map_height &&
            box.width * box.height > 0) ||
           fail_at(context, node, "is not within the map");
}

static bool read_boxes(arena *arena, const cavern *cavern, const document *source, cavern_plan *plan) {
    context *context = arena->context;
    const document *list;
    int32_t n[4];
    TRY(document_need(context, source, "stamps", DOCUMENT_LIST, &list));
    for (size_t i = 0; i < list->children.count; i++) {
        const document *node = list->children.items[i];
        TRY(read_integers(context, node, n, 3));
        if ((size_t)n[0] >= cavern->terms.options->templates.count)
            return fail_at(context, node, "there is no template %d", n[0]);
        TRY(need_within(context, cavern, node,
                        (mw_tile_box){n[1], n[2], cavern->templates[n[0]].width, cavern->templates[n[0]].height}) &&
            LIST_PUSH(arena, plan->stamps, (stamp){n[0], n[1], n[2]}));
    }
    TRY(document_need(context, source, "pinned", DOCUMENT_LIST, &list));
    for (size_t i = 0; i < list->children.count; i++) {
        TRY(read_integers(context, list->children.items[i], n, 4));
        mw_tile_box box = {n[0], n[1], n[2], n[3]};
        TRY(need_within(context, cavern, list->children.items[i], box) && LIST_PUSH(arena, plan->pins, box));
    }
    return true;
}

bool cavern_read_plan(level *level, const document *source) {
    const cavern *cavern = cavern_of(level);
    context *context = level->arena.context;
    cavern_plan *plan = cavern_plan_make(level);
    return plan && read_tiles(context, cavern, source, plan->tiles) &&
           read_things(&level->arena, cavern, source, plan) && read_rooms(context, cavern, source, plan) &&
           read_boxes(&level->arena, cavern, source, plan) &&
           read_integer(context, source, "solved", INT32_MAX / 2, &plan->solved) &&
           read_integer(context, source, "refused", INT32_MAX / 2, &plan->refused);
}
