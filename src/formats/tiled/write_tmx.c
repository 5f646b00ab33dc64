/* Tiled's XML format. */
#include "formats/formats.h"

#include "base/text.h"
#include "formats/tiled/write.h"

#include <string.h>

/* What XML cannot hold becomes a question mark. */
static void put_attribute(sink *sink, const char *name, const char *text) {
    sink_format(sink, " %s=\"", name);
    while (*text) {
        size_t size = text_character_size(text);
        if (strchr("&<>\"\t\n\r", *text))
            sink_format(sink, "&#%d;", *text);
        else if (size == 0 || (unsigned char)*text < ' ')
            sink_text(sink, "?");
        else
            sink_write(sink, text, size);
        text += size > 0 ? size : 1;
    }
    sink_text(sink, "\"");
}

static void put_properties(sink *sink, const char *indent, const mw_value *properties, size_t count) {
    sink_format(sink, "%s<properties>\n", indent);
    for (size_t i = 0; i < count; i++) {
        const mw_value *property = &properties[i];
        sink_format(sink, "%s <property name=\"%s\"%s", indent, property->name,
                    property->text ? "" : " type=\"int\"");
        put_attribute(sink, "value", property->text ? property->text : number_text(property->number).text);
        sink_text(sink, "/>\n");
    }
    sink_format(sink, "%s</properties>\n", indent);
}

static void put_tileset(const tiled_writer *writer) {
    sink *sink = writer->sink;
    const tile_look *looks = writer->tileset.looks;
    sink_format(sink,
                " <tileset firstgid=\"1\" name=\"cavern\" tilewidth=\"%d\" tileheight=\"%d\" tilecount=\"%d\" "
                "columns=\"%d\">\n  <image source=\"%s\" width=\"%d\" height=\"%d\"/>\n",
                TILE_PIXELS, TILE_PIXELS, TILESET_COUNT, TILESET_COLUMNS, writer->image, SHEET_WIDTH, SHEET_HEIGHT);
    for (int32_t i = 0; i < TILESET_COUNT; i++)
        sink_format(sink, "  <tile id=\"%d\" type=\"%s\"%s/>\n", i, tile_type_name(looks[i].kind),
                    looks[i].has_crystals ? " probability=\"" TILED_CRYSTAL_PROBABILITY "\"" : "");
    sink_text(sink,
              "  <wangsets>\n   <wangset name=\"rock\" type=\"mixed\" tile=\"-1\">\n"
              "    <wangcolor name=\"rock\" color=\"" TILED_ROCK_COLOUR "\" tile=\"-1\" probability=\"1\"/>\n");
    for (int32_t i = 0; i < TILESET_COUNT; i++) {
        tiled_wang_id id;
        if (tiled_find_wang_id(&looks[i], id))
            sink_format(sink, "    <wangtile tileid=\"%d\" wangid=\"%s\"/>\n", i, id);
    }
    sink_text(sink, "   </wangset>\n  </wangsets>\n </tileset>\n");
}

static void put_object(sink *sink, const mw_tile_object *object, size_t number) {
    mw_tile_box box = object->box;
    sink_format(sink, "  <object id=\"%zu\"", number);
    put_attribute(sink, "name", object->name);
    put_attribute(sink, "type", object->type);
    sink_format(sink, " x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\">\n", box.x * TILE_PIXELS, box.y * TILE_PIXELS,
                box.width * TILE_PIXELS, box.height * TILE_PIXELS);
    put_properties(sink, "   ", &(mw_value){"mapwright_id", 0, object->id}, 1);
    sink_text(sink, "  </object>\n");
}

bool tmx_write(output_set *set, const mw_level *level, const char *path) {
    tiled_writer writer;
    TRY(tiled_writer_open(&writer, set, level, path));
    const mw_tile_map *map = writer.map;
    sink *sink = writer.sink;
    sink_format(sink,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"" TILED_FORMAT_VERSION
                "\" orientation=\"orthogonal\" renderorder=\"right-down\" width=\"%d\" height=\"%d\" "
                "tilewidth=\"%d\" tileheight=\"%d\" infinite=\"0\" backgroundcolor=\"#%06x\" nextlayerid=\"3\" "
                "nextobjectid=\"%zu\">\n",
                map->columns, map->rows, TILE_PIXELS, TILE_PIXELS, CAVE_AIR_COLOUR, map->object_count + 1);
    put_properties(sink, " ", writer.properties.items, writer.properties.count);
    put_tileset(&writer);
    sink_format(sink, " <layer id=\"1\" name=\"tiles\" width=\"%d\" height=\"%d\">\n  <data encoding=\"csv\">",
                map->columns, map->rows);
    TRY(tiled_write_tiles(&writer, set->arena.context, ""));
    sink_text(sink,
              "\n</data>\n </layer>\n <objectgroup id=\"2\" name=\"objects\" color=\"" TILED_OBJECT_COLOUR "\">\n");
    for (size_t i = 0; i < map->object_count; i++) put_object(sink, &map->objects[i], i + 1);
    sink_text(sink, " </objectgroup>\n</map>\n");
    return sink_is_sound(sink);
}
