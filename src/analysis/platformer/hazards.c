#include "analysis/platformer/hazards.h"

#include "level/tile_map.h"

static bool holds_lava(mw_tile tile) {
    return tile == MW_TILE_SOLID || tile == MW_TILE_LAVA;
}

static bool check_tile(const mw_tile_map *map, report *report, int32_t x, int32_t y) {
    mw_tile tile = tile_map_at(map, x, y), above = tile_map_at(map, x, y - 1), below = tile_map_at(map, x, y + 1);
    const char *lack = NULL;
    if (tile == MW_TILE_SPIKES && above != MW_TILE_SOLID && below != MW_TILE_SOLID)
        return report_fault(report, "spikes", tile_id(x, y).text, tile_position(map, x, y),
                            "the spikes at tile %d,%d float; put a solid tile below or above them", x, y);
    if (tile != MW_TILE_LAVA) return true;
    if (above != MW_TILE_OPEN) lack = "open air above";
    if (!holds_lava(tile_map_at(map, x - 1, y)) || !holds_lava(tile_map_at(map, x + 1, y)))
        lack = "solid or lava on both sides";
    if (below != MW_TILE_SOLID) lack = "a solid tile below";
    return !lack || report_fault(report, "lava", tile_id(x, y).text, tile_position(map, x, y),
                                 "the lava at tile %d,%d needs %s", x, y, lack);
}

/* Flags the room's open tiles that are in no unbroken column with a hazard. Returns the number of hazards. */
static int mark_safe(const mw_tile_map *map, mw_tile_box box, uint8_t *is_safe) {
    int hazards = 0;
    for (int32_t x = 0; x < box.width; x++) {
        for (int32_t top = 0, y; top < box.height; top = y + 1) {
            int before = hazards;
            for (y = top; y < box.height && tile_map_at(map, box.x + x, box.y + y) != MW_TILE_SOLID; y++)
                hazards += tile_map_at(map, box.x + x, box.y + y) != MW_TILE_OPEN;
            for (int32_t k = top; k < y; k++) is_safe[k * box.width + x] = hazards == before;
        }
    }
    return hazards;
}

static bool check_obstacle(arena *scratch, const mw_tile_map *map, const mw_tile_room *room, report *report) {
    mw_tile_box box = room->box;
    int32_t count = box.width * box.height, *stack, height = 0;
    uint8_t *is_safe;
    if (!tile_box_holds(box, room->entrance.x, room->entrance.y) ||
        !tile_box_holds(box, room->exit.x, room->exit.y))
        return report_fault(report, "obstacle", room->id, tile_position(map, box.x, box.y),
                            "obstacle room %s has no way through: its entrance or its exit is not in it", room->id);
    TRY(ALLOCATE(scratch, is_safe, count) && ALLOCATE_RAW(scratch, stack, count));
    bool has_hazard = mark_safe(map, box, is_safe) > 0, is_passed = false;
    for (int32_t i = 0; i < count; i++)
        if (is_safe[i] && tile_box_holds(room->entrance, box.x + i % box.width, box.y + i / box.width))
            is_safe[i] = false, stack[height++] = i;
    while (height > 0 && !is_passed) {
        int32_t at = stack[--height], x = at % box.width, y = at / box.width;
        is_passed = tile_box_holds(room->exit, box.x + x, box.y + y);
        int32_t around[] = {x > 0 ? at - 1 : at, x + 1 < box.width ? at + 1 : at, y > 0 ? at - box.width : at,
                            y + 1 < box.height ? at + box.width : at};
        for (size_t i = 0; i < COUNT_OF(around); i++)
            if (is_safe[around[i]]) is_safe[around[i]] = false, stack[height++] = around[i];
    }
    return (has_hazard && !is_passed) ||
           report_fault(report, "obstacle", room->id, tile_position(map, room->entrance.x, room->entrance.y),
                        "the way through obstacle room %s, from tile %d,%d to %d,%d, need not cross a hazard",
                        room->id, room->entrance.x, room->entrance.y, room->exit.x, room->exit.y);
}

bool hazards_check(arena *scratch, const mw_tile_map *map, report *report) {
    for (int32_t y = 0; y < map->rows; y++)
        for (int32_t x = 0; x < map->columns; x++)
            if (map->tiles[y * map->columns + x] >= MW_TILE_LAVA) TRY(check_tile(map, report, x, y));
    for (size_t i = 0; i < map->room_count; i++)
        if (map->rooms[i].entrance.width > 0) TRY(check_obstacle(scratch, map, &map->rooms[i], report));
    return true;
}
