#include "formats/tiled/write.h"

#include "formats/export.h"
#include "formats/formats.h"
#include "formats/png.h"
#include "formats/tile_picture/art.h"

bool tiled_draw_sheet(arena *arena, bytes *file) {
    tileset tileset;
    tileset_fill(&tileset);
    const size_t stride = (size_t)4 * SHEET_WIDTH;
    sink *sink = sink_in_memory(arena);
    png_encoder *encoder = sink ? png_encoder_open(arena, sink, SHEET_WIDTH, SHEET_HEIGHT, PIXELS_RGBA8) : NULL;
    uint8_t *row;
    TRY(encoder && ALLOCATE_RAW(arena, row, stride * TILE_PIXELS));
    for (size_t i = 0; i < TILESET_COUNT; i++) {
        art_draw_tile(&tileset.looks[i], TILE_PIXELS, row + i % TILESET_COLUMNS * 4 * TILE_PIXELS, stride);
        if ((i + 1) % TILESET_COLUMNS == 0) TRY(png_encoder_add_rows(encoder, row, TILE_PIXELS));
    }
    return sink_contents(sink, file);
}

static void put_box(sink *sink, mw_tile_box box) {
    sink_format(sink, " %d,%d,%d,%d", box.x, box.y, box.width, box.height);
}

/* The size comes first, which tells a reader whether the map has been resized under its rooms. */
static bool describe_rooms(arena *arena, const mw_tile_map *map, bytes *text) {
    sink *sink = sink_in_memory(arena);
    TRY(sink);
    sink_format(sink, "%dx%d", map->columns, map->rows);
    for (size_t i = 0; i < map->room_count; i++) {
        const mw_tile_room *room = &map->rooms[i];
        sink_format(sink, "; %s", room->id);
        put_box(sink, room->box);
        if (room->entrance.width > 0) put_box(sink, room->entrance), put_box(sink, room->exit);
    }
    return sink_contents(sink, text);
}

static bool list_properties(arena *arena, tiled_writer *writer) {
    const mw_tile_map *map = writer->map;
    bool is_jump = map->movement == MW_MOVEMENT_JUMP;
    bytes rooms;
    TRY(describe_rooms(arena, map, &rooms) &&
        LIST_PUSH(arena, writer->properties, (mw_value){"movement", 0, is_jump ? "jump" : "flip"}));
    if (is_jump)
        TRY(LIST_PUSH(arena, writer->properties, (mw_value){"jump_height", map->jump_height, NULL}) &&
            LIST_PUSH(arena, writer->properties, (mw_value){"jump_distance", map->jump_distance, NULL}));
    if (map->room_count > 0)
        TRY(LIST_PUSH(arena, writer->properties, (mw_value){"rooms", 0, (const char *)rooms.data}));
    return !map->solution || LIST_PUSH(arena, writer->properties, (mw_value){"solution", 0, map->solution});
}

bool tiled_writer_open(tiled_writer *writer, output_set *set, const mw_level *level, const char *path) {
    *writer = (tiled_writer){.map = level->tile_map};
    if (!writer->map)
        return fail(
            set->arena.context, MW_ERROR_USAGE,
            "%s: this format holds a cavern's tile map, which a level of %s does not have; use .glb or .png", path,
            level->generator);
    tileset_fill(&writer->tileset);
    writer->sink = output_set_open(set, path);
    TRY(writer->sink && (set->tile_sheet.data || tiled_draw_sheet(&set->arena, &set->tile_sheet)));
    bytes sheet = set->tile_sheet;
    writer->image = export_image(set, &(mw_image){"tileset", "image/png", sheet.data, sheet.size}, path);
    return writer->image && list_properties(&set->arena, writer);
}

bool tiled_write_tiles(const tiled_writer *writer, context *context, const char *indent) {
    const mw_tile_map *map = writer->map;
    for (int32_t y = 0; y < map->rows; y++) {
        sink_format(writer->sink, "%s\n%s", y > 0 ? "," : "", indent);
        for (int32_t x = 0; x < map->columns; x++)
            sink_format(writer->sink, "%s%d", x > 0 ? "," : "", tileset_choose(&writer->tileset, map, x, y) + 1);
        TRY(export_progress(context, "write tiles", (size_t)y, (size_t)map->rows));
    }
    return true;
}

bool tiled_find_wang_id(const tile_look *look, tiled_wang_id id) {
    for (size_t i = 0; i < 8; i++) id[2 * i] = look->joins >> i & 1 ? '1' : '0', id[2 * i + 1] = i < 7 ? ',' : '\0';
    return look->kind == MW_TILE_SOLID && look->joins != 0;
}
