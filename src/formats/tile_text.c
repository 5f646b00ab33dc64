/* A tile map as text, a character a tile. docs/cavern-output.md lists them. */
#include "formats/formats.h"

#include "level/tile_map.h"

typedef struct page {
    const mw_tile_map *map;
    char *text;
} page;

static char *place(const page *page, int32_t x, int32_t y) {
    return &page->text[(size_t)y * ((size_t)page->map->columns + 1) + (size_t)x];
}

static void put_tiles(const page *page) {
    const mw_tile_map *map = page->map;
    for (int32_t y = 0; y < map->rows; y++) {
        for (int32_t x = 0; x < map->columns; x++) {
            mw_tile tile = tile_map_at(map, x, y);
            *place(page, x, y) = (tile_map_spikes_hang(map, x, y) ? ".#~v" : ".#~^")[tile];
        }
        *place(page, map->columns, y) = '\n';
    }
}

/* Only on rock, so that it hides no way and no hazard. */
static void put_room(const page *page, mw_tile_box box) {
    for (int32_t x = box.x; x < box.x + box.width; x++)
        if (*place(page, x, box.y) == '#') *place(page, x, box.y) = x == box.x ? '+' : '-';
    for (int32_t y = box.y; y < box.y + box.height; y++)
        if (*place(page, box.x, y) == '#') *place(page, box.x, y) = '|';
}

static void put_object(const page *page, const mw_tile_object *object) {
    static const char *const letters[][2] = {
        {"start", "S"}, {"goal", "G"}, {"key", "K"}, {"gate", "D"}, {"collectible", "C"}};
    for (size_t i = 0; i < COUNT_OF(letters); i++) {
        if (!tile_object_is(object, letters[i][0])) continue;
        for (int32_t y = object->box.y; y < object->box.y + object->box.height; y++)
            for (int32_t x = object->box.x; x < object->box.x + object->box.width; x++)
                *place(page, x, y) = *letters[i][1];
    }
}

static bool put_trail(arena *arena, const page *page, const char *moves, char mark, char last_mark) {
    tile_trail trail;
    TRY(tile_map_follow(arena, page->map, moves, &trail));
    for (size_t i = 0; i < trail.count; i++) {
        tile_point at = trail.items[i];
        if (tile_map_at(page->map, at.x, at.y) != MW_TILE_OPEN) continue;
        char *shown = place(page, at.x, at.y);
        if (last_mark && i + 1 == trail.count)
            *shown = last_mark;
        else if (*shown == '.' || *shown == '*')
            *shown = mark;
    }
    return true;
}

bool tile_text_write(output_set *set, const mw_tile_map *map, const mw_report *report, const char *path) {
    size_t size = ((size_t)map->columns + 1) * (size_t)map->rows;
    page page = {.map = map};
    sink *sink = output_set_open(set, path);
    TRY(sink && ALLOCATE_RAW(&set->arena, page.text, size));
    put_tiles(&page);
    for (size_t i = 0; (set->options.overlays & MW_OVERLAY_ROOMS) && i < map->room_count; i++)
        put_room(&page, map->rooms[i].box);
    for (int32_t i = 0; report && report->traps && i < map->columns * map->rows; i++)
        if (report->traps[i]) *place(&page, i % map->columns, i / map->columns) = '!';
    for (size_t i = 0; i < map->object_count; i++) put_object(&page, &map->objects[i]);
    if (set->options.overlays & MW_OVERLAY_SOLUTION) TRY(put_trail(&set->arena, &page, map->solution, '*', 0));
    if (report) TRY(put_trail(&set->arena, &page, report->trap_moves, 'o', '@'));
    sink_write(sink, page.text, size);
    return sink_is_sound(sink);
}
