/* The movement and the rooms, from the map's custom properties and the call's settings. */
#include "formats/tiled/read.h"

#include "base/text.h"
#include "recipe/option.h"

#include <stddef.h>
#include <string.h>

typedef struct map_options {
    const document *source;
    int32_t movement, jump_height, jump_distance;
    const char *rooms;
} map_options;

/* clang-format off */
#define FIELD(name) offsetof(map_options, name)
static const option map_list[] = {
    {"movement", OPTION_CHOICE, FIELD(movement), "Whether the player flips gravity or jumps.", "flip",
     .choices = (const char *const[]){"flip", "jump", NULL}},
    {"jump_height", OPTION_INTEGER, FIELD(jump_height), "The highest ledge that a jump reaches.", "3", .unit = "tiles",
     .low = 1, .high = MOST_JUMP_HEIGHT},
    {"jump_distance", OPTION_INTEGER, FIELD(jump_distance), "How far a full jump goes on level ground.", "5",
     .unit = "tiles", .low = 1, .high = MOST_JUMP_DISTANCE},
    {"rooms", OPTION_TEXT, FIELD(rooms), .help = "The rooms as they were exported, or none."},
};
static const option_table map_table = TABLE("a Tiled map", map_list, false);
/* clang-format on */

/* ---- Rooms ---- */

static bool take_number(const char **text, int32_t *value) {
    const char *start = *text += strspn(*text, " ,x\t\r\n");
    for (*value = 0; **text >= '0' && **text <= '9' && *value < FURTHEST_TILE; ++*text)
        *value = 10 * *value + (**text - '0');
    return *text > start;
}

static bool take_box(const mw_tile_map *map, const char **text, mw_tile_box *box) {
    return take_number(text, &box->x) && take_number(text, &box->y) && take_number(text, &box->width) &&
           take_number(text, &box->height) && box->width > 0 && box->height > 0 &&
           box->x + box->width <= map->columns && box->y + box->height <= map->rows;
}

static bool is_at_end_of_part(const char **text) {
    *text += strspn(*text, " \t\r\n");
    return **text == ';' || !**text;
}

static bool is_within(mw_tile_box inner, mw_tile_box outer) {
    return inner.x >= outer.x && inner.y >= outer.y && inner.x + inner.width <= outer.x + outer.width &&
           inner.y + inner.height <= outer.y + outer.height;
}

static bool take_boxes(const mw_tile_map *map, const char **text, mw_tile_room *room) {
    TRY(take_box(map, text, &room->box));
    return is_at_end_of_part(text) ||
           (take_box(map, text, &room->entrance) && take_box(map, text, &room->exit) && is_at_end_of_part(text) &&
            is_within(room->entrance, room->box) && is_within(room->exit, room->box));
}

static bool refuse_rooms(const tiled_reader *reader, const map_options *options) {
    return fail_at(reader->context, option_place(options->source, "rooms"),
                   "the property \"rooms\" is not as it was exported; delete it, or set rooms=none");
}

/* As in "32x16; r0 0,0,8,8; r1 8,0,8,8 8,3,1,2 15,4,1,2". */
static bool read_rooms(tiled_reader *reader, const map_options *options) {
    mw_tile_map *map = reader->map;
    const char *text = options->rooms;
    int32_t columns, rows;
    LIST(mw_tile_room) rooms = {0};
    if (!text || !take_number(&text, &columns) || *text != 'x')
        return true; /* "none", or the game's own property */
    if (!take_number(&text, &rows) || !is_at_end_of_part(&text)) return refuse_rooms(reader, options);
    if (columns != map->columns || rows != map->rows) {
        warn(reader->context, "%s: the map was resized from %d x %d, so its rooms are not checked",
             reader->root->file, columns, rows);
        return true;
    }
    while (*text) {
        text++;
        if (is_at_end_of_part(&text)) continue;
        size_t length = strcspn(text, " ;");
        mw_tile_room room = {.id = text_copy_span(reader->arena, text, length)};
        text += length;
        TRY(room.id && (take_boxes(map, &text, &room) || refuse_rooms(reader, options)) &&
            LIST_PUSH(reader->arena, rooms, room));
    }
    map->rooms = rooms.items, map->room_count = rooms.count;
    return true;
}

/* ---- Options ---- */

/* Properties that are not ours are the game's. */
static bool gather_properties(const tiled_reader *reader, document *given) {
    given->kind = DOCUMENT_MAP, given->file = reader->root->file;
    for (size_t i = 0; i < COUNT_OF(map_list); i++) {
        const document *property = tiled_property(reader->root, map_list[i].name);
        if (!property || property->kind != DOCUMENT_SCALAR || !*property->text) continue;
        document *copy = document_add(reader->arena, given, map_list[i].name);
        TRY(copy);
        copy->kind = DOCUMENT_SCALAR, copy->text = property->text;
        copy->line = property->line, copy->column = property->column;
    }
    return true;
}

bool tiled_read_properties(tiled_reader *reader) {
    const mw_call *call = &reader->context->call;
    document *given = document_add(reader->arena, NULL, NULL);
    map_options options = {0};
    TRY(given && gather_properties(reader, given));
    for (size_t i = 0; i < call->setting_count; i++) TRY(document_set(reader->arena, given, call->settings[i]));
    TRY(options_read(reader->arena, &map_table, given, given->file, &options));
    reader->map->movement = (mw_movement)options.movement;
    reader->map->jump_height = options.jump_height, reader->map->jump_distance = options.jump_distance;
    return read_rooms(reader, &options);
}
