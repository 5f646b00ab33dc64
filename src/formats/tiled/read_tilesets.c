/* What each tile number stands for. */
#include "formats/tiled/read.h"

#include "base/text.h"
#include "formats/tile_picture/tileset.h"

static bool note_type(tiled_reader *reader, const document *tile, uint32_t number) {
    const char *type = tiled_type(tile);
    if (text_equals_loosely(type, "spike")) type = "spikes";
    for (mw_tile kind = MW_TILE_OPEN; kind <= MW_TILE_SPIKES; kind++)
        if (text_equals_loosely(type, tile_type_name(kind)))
            return table_set(reader->arena, &reader->kinds, number, kind);
    return true;
}

static bool read_tileset(tiled_reader *reader, const document *entry) {
    int32_t first;
    double count = TILED_NUMBER_BITS;
    TRY(tiled_integer(reader->context, entry, "firstgid", 1, TILED_NUMBER_BITS, &first));
    const document *source =
        *tiled_text(entry, "source") ? tiled_load_named(reader->arena, document_find(entry, "source")) : entry;
    /* A collection of images numbers its tiles with gaps, so its count is no bound. */
    TRY(source && (!document_find(source, "image") ||
                   tiled_number(reader->context, source, "tilecount", 0, TILED_NUMBER_BITS, &count)));

    const document *tiles = document_find(source, "tiles");
    for (size_t i = 0; tiles && i < tiles->children.count; i++) {
        const document *tile = tiles->children.items[i];
        uint64_t key = 0;
        bool is_keyed =
            tile->key && number_parse_unsigned(tile->key, &key) && key <= TILED_NUMBER_BITS; /* before 1.2 */
        int32_t id = (int32_t)key;
        TRY((is_keyed || tiled_integer(reader->context, tile, "id", 0, TILED_NUMBER_BITS, &id)) &&
            note_type(reader, tile, (uint32_t)(first + id)));
    }
    return LIST_PUSH(reader->arena, reader->tilesets, (tiled_tileset){source, (uint32_t)first, (uint32_t)count});
}

bool tiled_read_tilesets(tiled_reader *reader) {
    const document *tilesets;
    TRY(tiled_list(reader->context, reader->root, "tilesets", &tilesets));
    for (size_t i = 0; i < tilesets->children.count; i++) TRY(read_tileset(reader, tilesets->children.items[i]));
    return reader->kinds.count > 0 ||
           fail_at(reader->context, reader->root,
                   "no tile of its tilesets has the type solid, lava or spikes; in Tiled, edit the tileset and set "
                   "each tile's Type or Class");
}

const tiled_tileset *tiled_find_tileset(const tiled_reader *reader, uint32_t number) {
    const tiled_tileset *found = NULL;
    for (size_t i = 0; i < reader->tilesets.count; i++) {
        const tiled_tileset *tileset = &reader->tilesets.items[i];
        if (tileset->first <= number && (!found || tileset->first > found->first)) found = tileset;
    }
    return found && number - found->first < found->count ? found : NULL;
}
