#include "level/tile_map.h"

#include "base/hash.h"
#include "base/text.h"

const lock_colour lock_colours[LOCK_COLOUR_COUNT] = {
    {"gold", 0xffc933},   {"blue", 0x4f9dff},   {"red", 0xff4d5e},    {"green", 0x52dd6b},
    {"purple", 0xb277ff}, {"orange", 0xff9433}, {"cyan", 0x3fe3ee},   {"pink", 0xff9ccb},
    {"white", 0xf5f5f5},  {"lime", 0xbde640},   {"yellow", 0xfff04d}, {"teal", 0x1fb3a0},
    {"brown", 0xb57c48},  {"silver", 0xaab4c4}, {"violet", 0x8272ff}, {"magenta", 0xf03fd8},
};

double tile_chance(int32_t x, int32_t y, int32_t draw) {
    uint64_t bits = hash_integer(hash_integer(hash_integer(0, (uint64_t)x), (uint64_t)y), (uint64_t)draw);
    return (double)(bits >> 11) * 0x1p-53;
}

static bool copy_text(arena *arena, const char **text) {
    return !*text || (*text = text_copy(arena, *text)) != NULL;
}

mw_tile_map *tile_map_copy(arena *arena, const mw_tile_map *map) {
    mw_tile_map *copy = arena_copy(arena, map, 1, sizeof *map);
    mw_tile_object *objects = arena_copy(arena, map->objects, map->object_count, sizeof *objects);
    mw_tile_room *rooms = arena_copy(arena, map->rooms, map->room_count, sizeof *rooms);
    if (!copy || !objects || !rooms) return NULL;
    copy->objects = objects, copy->rooms = rooms;
    copy->tiles = arena_copy(arena, map->tiles, (size_t)map->rows, (size_t)map->columns);
    bool is_copied = copy->tiles && copy_text(arena, &copy->solution);
    for (size_t i = 0; is_copied && i < map->object_count; i++)
        is_copied = copy_text(arena, &objects[i].id) && copy_text(arena, &objects[i].type) &&
                    copy_text(arena, &objects[i].name);
    for (size_t i = 0; is_copied && i < map->room_count; i++) is_copied = copy_text(arena, &rooms[i].id);
    return is_copied ? copy : NULL;
}

bool tile_map_follow(arena *arena, const mw_tile_map *map, const char *moves, tile_trail *trail) {
    *trail = (tile_trail){0};
    size_t start = 0;
    while (start < map->object_count && !tile_object_is(&map->objects[start], "start")) start++;
    if (!moves || start == map->object_count) return true;
    tile_point at = {map->objects[start].box.x, map->objects[start].box.y};
    int32_t gravity = 1;
    TRY(LIST_PUSH(arena, *trail, at));
    for (; *moves; moves++) {
        if (*moves == 'F') gravity = -gravity;
        if (*moves == 'F' || *moves == 'J') continue;
        at.x += (text_lower(*moves) == 'r') - (text_lower(*moves) == 'l');
        at.y += *moves == 'D' ? gravity : *moves == 'U' ? -gravity : 0;
        TRY(LIST_PUSH(arena, *trail, at));
    }
    return true;
}

static uint32_t colour_spelt(const char *name) {
    uint32_t colour = 0;
    while (colour < LOCK_COLOUR_COUNT && !text_equals_loosely(name, lock_colours[colour].name)) colour++;
    return colour;
}

uint8_t *tile_map_colour_locks(arena *arena, const mw_tile_map *map) {
    uint8_t *colours;
    if (!ALLOCATE(arena, colours, map->object_count)) return NULL;
    uint32_t uses[LOCK_COLOUR_COUNT + 1] = {0};
    for (size_t i = 0; i < map->object_count; i++) uses[colour_spelt(map->objects[i].name)] = 1;
    table chosen = {0};
    for (size_t i = 0; i < map->object_count; i++) {
        const mw_tile_object *object = &map->objects[i];
        if (!tile_object_is(object, "key") && !tile_object_is(object, "gate")) continue;
        uint64_t name = hash_text(0, object->name);
        uint32_t colour = colour_spelt(object->name);
        if (colour == LOCK_COLOUR_COUNT) colour = table_get(&chosen, name);
        if (colour == TABLE_NONE) {
            colour = 0;
            for (uint32_t other = 1; other < LOCK_COLOUR_COUNT; other++)
                if (uses[other] < uses[colour]) colour = other;
            uses[colour]++;
            if (!table_set(arena, &chosen, name, colour)) return NULL;
        }
        colours[i] = (uint8_t)colour;
    }
    return colours;
}
