#include "formats/tiled/read.h"

#include "base/text.h"

static bool is_hidden(const document *layer) {
    const char *visible = tiled_text(layer, "visible");
    return text_equals_loosely(visible, "false") || text_equals_loosely(visible, "0");
}

static bool gather_layers(tiled_reader *reader, tiled_layer group) {
    const document *layers;
    TRY(tiled_list(reader->context, group.source, "layers", &layers));
    for (size_t i = 0; i < layers->children.count; i++) {
        const document *source = layers->children.items[i];
        double x = 0, y = 0;
        TRY(tiled_number(reader->context, source, "offsetx", -1e6, 1e6, &x) &&
            tiled_number(reader->context, source, "offsety", -1e6, 1e6, &y));
        tiled_layer layer = {source, group.x + x / reader->tile_width, group.y + y / reader->tile_height,
                             group.is_visible && !is_hidden(source)};
        const char *type = tiled_text(source, "type");
        if (text_equals_loosely(type, "tilelayer")) TRY(LIST_PUSH(reader->arena, reader->tile_layers, layer));
        if (text_equals_loosely(type, "objectgroup")) TRY(LIST_PUSH(reader->arena, reader->object_layers, layer));
        if (text_equals_loosely(type, "group")) TRY(gather_layers(reader, layer));
    }
    return true;
}

static bool read_grid(tiled_reader *reader) {
    const document *root = reader->root;
    if (!document_find(root, "layers"))
        return fail_at(reader->context, root, "has no layers, so it is no map of Tiled's; give a .tmj or .tmx map");
    const char *orientation = tiled_text(root, "orientation");
    if (*orientation && !text_equals_loosely(orientation, "orthogonal"))
        return fail_at(reader->context, document_find(root, "orientation"),
                       "the map is %.40s; a platformer's must be orthogonal", orientation);
    int32_t width, height;
    TRY(tiled_integer(reader->context, root, "tilewidth", 1, 1 << 16, &width) &&
        tiled_integer(reader->context, root, "tileheight", 1, 1 << 16, &height));
    reader->tile_width = width, reader->tile_height = height;
    return true;
}

bool tiled_read(arena *arena, const document *root, mw_tile_map *map) {
    tiled_reader reader = {.arena = arena, .context = arena->context, .root = root, .map = map};
    *map = (mw_tile_map){0};
    return read_grid(&reader) && gather_layers(&reader, (tiled_layer){.source = root, .is_visible = true}) &&
           tiled_read_tilesets(&reader) && tiled_read_tiles(&reader) && tiled_read_objects(&reader) &&
           tiled_read_properties(&reader);
}
