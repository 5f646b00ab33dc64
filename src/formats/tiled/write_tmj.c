/* Tiled's JSON format. */
#include "formats/formats.h"

#include "base/json_writer.h"
#include "formats/tiled/write.h"

#include <stdio.h>

static void put_properties(json_writer *json, const mw_value *properties, size_t count) {
    json_open_array(json, "properties");
    for (size_t i = 0; i < count; i++) {
        json_open_object(json, NULL);
        json_put_text(json, "name", properties[i].name);
        json_put_text(json, "type", properties[i].text ? "string" : "int");
        json_put_members(json, &(mw_value){"value", properties[i].number, properties[i].text}, 1);
        json_close_object(json);
    }
    json_close_array(json);
}

static void put_wang_set(json_writer *json, const tileset *tileset) {
    json_open_array(json, "wangsets");
    json_open_object(json, NULL);
    json_put_text(json, "name", "rock");
    json_put_text(json, "type", "mixed");
    json_put_integer(json, "tile", -1);
    json_put_raw(json, "colors",
                 "[{\"name\": \"rock\", \"color\": \"" TILED_ROCK_COLOUR "\", \"tile\": -1, \"probability\": 1}]");
    json_open_array(json, "wangtiles");
    for (int32_t i = 0; i < TILESET_COUNT; i++) {
        tiled_wang_id id;
        if (!tiled_find_wang_id(&tileset->looks[i], id)) continue;
        json_put_raw(json, NULL, "");
        sink_format(json->sink, "{\"tileid\": %d, \"wangid\": [%s]}", i, id);
    }
    json_close_array(json);
    json_close_object(json);
    json_close_array(json);
}

static void put_tileset(json_writer *json, const tiled_writer *writer) {
    json_open_object(json, NULL);
    json_put_integer(json, "firstgid", 1);
    json_put_text(json, "name", "cavern");
    json_put_integer(json, "tilewidth", TILE_PIXELS);
    json_put_integer(json, "tileheight", TILE_PIXELS);
    json_put_integer(json, "tilecount", TILESET_COUNT);
    json_put_integer(json, "columns", TILESET_COLUMNS);
    json_put_integer(json, "margin", 0);
    json_put_integer(json, "spacing", 0);
    json_put_text(json, "image", writer->image);
    json_put_integer(json, "imagewidth", SHEET_WIDTH);
    json_put_integer(json, "imageheight", SHEET_HEIGHT);
    json_open_array(json, "tiles");
    for (int32_t i = 0; i < TILESET_COUNT; i++) {
        json_open_object(json, NULL);
        json_put_integer(json, "id", i);
        json_put_text(json, "type", tile_type_name(writer->tileset.looks[i].kind));
        if (writer->tileset.looks[i].has_crystals) json_put_raw(json, "probability", TILED_CRYSTAL_PROBABILITY);
        json_close_object(json);
    }
    json_close_array(json);
    put_wang_set(json, &writer->tileset);
    json_close_object(json);
}

static void open_layer(json_writer *json, int32_t id, const char *name, const char *type) {
    json_open_object(json, NULL);
    json_put_integer(json, "id", id);
    json_put_text(json, "name", name);
    json_put_text(json, "type", type);
    json_put_integer(json, "x", 0);
    json_put_integer(json, "y", 0);
    json_put_integer(json, "opacity", 1);
    json_put_bool(json, "visible", true);
}

static void put_object(json_writer *json, const mw_tile_object *object, size_t number) {
    json_open_object(json, NULL);
    json_put_integer(json, "id", (int64_t)number);
    json_put_text(json, "name", object->name);
    json_put_text(json, "type", object->type);
    json_put_integer(json, "x", object->box.x * TILE_PIXELS);
    json_put_integer(json, "y", object->box.y * TILE_PIXELS);
    json_put_integer(json, "width", object->box.width * TILE_PIXELS);
    json_put_integer(json, "height", object->box.height * TILE_PIXELS);
    json_put_integer(json, "rotation", 0);
    json_put_bool(json, "visible", true);
    put_properties(json, &(mw_value){"mapwright_id", 0, object->id}, 1);
    json_close_object(json);
}

static bool put_layers(json_writer *json, const tiled_writer *writer, context *context) {
    const mw_tile_map *map = writer->map;
    open_layer(json, 1, "tiles", "tilelayer");
    json_put_integer(json, "width", map->columns);
    json_put_integer(json, "height", map->rows);
    json_put_raw(json, "data", "[");
    TRY(tiled_write_tiles(writer, context, "        "));
    sink_text(json->sink, "]");
    json_close_object(json);

    open_layer(json, 2, "objects", "objectgroup");
    json_put_text(json, "color", TILED_OBJECT_COLOUR);
    json_put_text(json, "draworder", "topdown");
    json_open_array(json, "objects");
    for (size_t i = 0; i < map->object_count; i++) put_object(json, &map->objects[i], i + 1);
    json_close_array(json);
    json_close_object(json);
    return true;
}

bool tmj_write(output_set *set, const mw_level *level, const char *path) {
    tiled_writer writer;
    TRY(tiled_writer_open(&writer, set, level, path));
    json_writer json = {.sink = writer.sink, .indented_depth = 4};
    char background[16];
    (void)snprintf(background, sizeof background, "#%06x", CAVE_AIR_COLOUR);
    json_open_object(&json, NULL);
    json_put_text(&json, "type", "map");
    json_put_text(&json, "version", TILED_FORMAT_VERSION);
    json_put_text(&json, "orientation", "orthogonal");
    json_put_text(&json, "renderorder", "right-down");
    json_put_integer(&json, "width", writer.map->columns);
    json_put_integer(&json, "height", writer.map->rows);
    json_put_integer(&json, "tilewidth", TILE_PIXELS);
    json_put_integer(&json, "tileheight", TILE_PIXELS);
    json_put_bool(&json, "infinite", false);
    json_put_text(&json, "backgroundcolor", background);
    json_put_integer(&json, "nextlayerid", 3);
    json_put_integer(&json, "nextobjectid", (int64_t)writer.map->object_count + 1);
    put_properties(&json, writer.properties.items, writer.properties.count);
    json_open_array(&json, "layers");
    TRY(put_layers(&json, &writer, set->arena.context));
    json_close_array(&json);
    json_open_array(&json, "tilesets");
    put_tileset(&json, &writer);
    json_close_array(&json);
    json_close_object(&json);
    return sink_is_sound(writer.sink);
}
