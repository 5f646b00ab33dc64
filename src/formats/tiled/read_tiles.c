/* From tile layers, whole or in chunks, to one grid. */
#include "formats/tiled/read.h"

#include "base/text.h"

#include <math.h>

/* A layer or a chunk. Its numbers have become mw_tiles. */
typedef struct patch {
    mw_tile_box box;
    uint32_t *tiles;
} patch;

typedef struct patchwork {
    LIST(patch) patches;
    size_t untyped_count;
    tile_point first_untyped;
} patchwork;

static bool check_size(tiled_reader *reader, const document *place, int32_t width, int32_t height) {
    if ((int64_t)width * height <= MOST_MAP_TILES) return true;
    context_record(reader->context, MW_ERROR_LIMIT, "%d x %d tiles are over the limit of %d; split the map", width,
                   height, MOST_MAP_TILES);
    document_locate(reader->context, place, false);
    return false;
}

static bool read_size(tiled_reader *reader, const document *holder, mw_tile_box *box) {
    if (!document_find(holder, "width")) holder = reader->root;
    return tiled_integer(reader->context, holder, "width", 1, FURTHEST_TILE, &box->width) &&
           tiled_integer(reader->context, holder, "height", 1, FURTHEST_TILE, &box->height) &&
           check_size(reader, holder, box->width, box->height);
}

static bool read_patch(tiled_reader *reader, const tiled_layer *layer, const document *holder, patchwork *work) {
    patch patch = {0};
    if (holder != layer->source)
        TRY(tiled_integer(reader->context, holder, "x", -FURTHEST_TILE, FURTHEST_TILE, &patch.box.x) &&
            tiled_integer(reader->context, holder, "y", -FURTHEST_TILE, FURTHEST_TILE, &patch.box.y));
    patch.box.x += (int32_t)round(layer->x), patch.box.y += (int32_t)round(layer->y);
    TRY(read_size(reader, holder, &patch.box) &&
        tiled_decode(reader, layer->source, holder, (size_t)patch.box.width * (size_t)patch.box.height,
                     &patch.tiles));
    for (int32_t i = 0; i < patch.box.width * patch.box.height; i++) {
        uint32_t number = patch.tiles[i] & TILED_NUMBER_BITS;
        patch.tiles[i] = number ? table_get(&reader->kinds, number) : MW_TILE_OPEN;
        if (patch.tiles[i] != TABLE_NONE) continue;
        tile_point at = {patch.box.x + i % patch.box.width, patch.box.y + i / patch.box.width};
        if (!tiled_find_tileset(reader, number))
            return fail_at(reader->context, holder,
                           "tile %d,%d has the number %u, which is in no tileset; paint it again", at.x, at.y,
                           number);
        if (work->untyped_count++ == 0) work->first_untyped = at;
        patch.tiles[i] = MW_TILE_OPEN;
    }
    return LIST_PUSH(reader->arena, work->patches, patch) && progress(reader->context, "read tiles", 0);
}

static bool read_layer(tiled_reader *reader, const tiled_layer *layer, bool is_infinite, patchwork *work) {
    const document *chunks;
    TRY(tiled_list(reader->context, layer->source, "chunks", &chunks));
    for (size_t i = 0; i < chunks->children.count; i++)
        TRY(read_patch(reader, layer, chunks->children.items[i], work));
    return is_infinite || chunks->children.count > 0 || read_patch(reader, layer, layer->source, work);
}

static bool is_main(const tiled_layer *layer) {
    return text_equals_loosely(tiled_text(layer->source, "name"), "tiles");
}

/* Beside a layer named "tiles", the others are decoration. */
static bool read_layers(tiled_reader *reader, bool is_infinite, patchwork *work) {
    const tiled_layers *layers = &reader->tile_layers;
    bool has_main = false, has_any = false;
    for (size_t i = 0; i < layers->count; i++) has_main |= is_main(&layers->items[i]);
    for (size_t i = 0; i < layers->count; i++) {
        const tiled_layer *layer = &layers->items[i];
        if (has_main ? is_main(layer) : layer->is_visible) {
            TRY(read_layer(reader, layer, is_infinite, work));
            has_any = true;
        } else if (layer->is_visible) {
            warn(reader->context,
                 "%s: the layer \"%.80s\" is taken as decoration; only those named \"tiles\" are played",
                 reader->root->file, tiled_text(layer->source, "name"));
        }
    }
    if (work->untyped_count > 0)
        warn(reader->context,
             "%s: tiles with no type of solid, lava or spikes count as open: %zu, the first at %d,%d",
             reader->root->file, work->untyped_count, work->first_untyped.x, work->first_untyped.y);
    return has_any || fail_at(reader->context, reader->root, "has no visible tile layer; add one named \"tiles\"");
}

/* An infinite map ends where its tiles do. */
static bool find_bounds(tiled_reader *reader, const patchwork *work, mw_tile_box *bounds) {
    tile_point low = {INT32_MAX, INT32_MAX}, high = {INT32_MIN, INT32_MIN};
    for (size_t k = 0; k < work->patches.count; k++) {
        const patch *patch = &work->patches.items[k];
        for (int32_t i = 0; i < patch->box.width * patch->box.height; i++) {
            if (patch->tiles[i] == MW_TILE_OPEN) continue;
            int32_t x = patch->box.x + i % patch->box.width, y = patch->box.y + i / patch->box.width;
            low = (tile_point){x < low.x ? x : low.x, y < low.y ? y : low.y};
            high = (tile_point){x > high.x ? x : high.x, y > high.y ? y : high.y};
        }
    }
    if (low.x > high.x)
        return fail_at(reader->context, reader->root, "the map is infinite and has no tiles; paint some");
    *bounds = (mw_tile_box){low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
    if (low.x != 0 || low.y != 0)
        warn(reader->context,
             "%s: the map is infinite, so tiles are counted from its corner, which Tiled calls %d,%d",
             reader->root->file, low.x, low.y);
    return check_size(reader, reader->root, bounds->width, bounds->height);
}

static void lay(const patch *patch, mw_tile_box bounds, uint8_t *tiles) {
    for (int32_t i = 0; i < patch->box.width * patch->box.height; i++) {
        int32_t x = patch->box.x + i % patch->box.width - bounds.x,
                y = patch->box.y + i / patch->box.width - bounds.y;
        if (patch->tiles[i] != MW_TILE_OPEN && x >= 0 && y >= 0 && x < bounds.width && y < bounds.height)
            tiles[y * bounds.width + x] = (uint8_t)patch->tiles[i];
    }
}

bool tiled_read_tiles(tiled_reader *reader) {
    const char *infinite = tiled_text(reader->root, "infinite");
    bool is_infinite = text_equals_loosely(infinite, "true") || text_equals_loosely(infinite, "1");
    patchwork work = {0};
    mw_tile_box bounds = {0};
    uint8_t *tiles;
    TRY((is_infinite || read_size(reader, reader->root, &bounds)) && read_layers(reader, is_infinite, &work) &&
        (!is_infinite || find_bounds(reader, &work, &bounds)) &&
        ALLOCATE(reader->arena, tiles, (size_t)bounds.width * (size_t)bounds.height));
    for (size_t i = 0; i < work.patches.count; i++) lay(&work.patches.items[i], bounds, tiles);
    reader->origin = (tile_point){bounds.x, bounds.y};
    reader->map->columns = bounds.width, reader->map->rows = bounds.height;
    reader->map->tiles = tiles;
    return true;
}
