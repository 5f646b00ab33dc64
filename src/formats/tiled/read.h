/* The stages of reading a map. */
#ifndef FORMATS_TILED_READ_H
#define FORMATS_TILED_READ_H

#include "base/hash.h"
#include "formats/tiled/tiled.h"

/* Without the four bits that flip and turn a tile. */
#define TILED_NUMBER_BITS 0x0fffffffu

enum { FURTHEST_TILE = 1 << 26 };

typedef struct tiled_layer {
    const document *source;
    double x, y; /* its offset and its groups', in tiles */
    bool is_visible;
} tiled_layer;

typedef LIST(tiled_layer) tiled_layers;

typedef struct tiled_tileset {
    const document *source; /* from its own file, if it has one */
    uint32_t first, count;  /* of its tiles' numbers in the map */
} tiled_tileset;

typedef struct tiled_reader {
    arena *arena;
    context *context;
    const document *root;
    mw_tile_map *map;
    double tile_width, tile_height; /* pixels */
    tile_point origin;              /* of an infinite map: where in Tiled the first tile is */
    tiled_layers tile_layers, object_layers;
    LIST(tiled_tileset) tilesets;
    table kinds; /* the mw_tile of each tile number that has a type */
} tiled_reader;

/* Only if MAPWRIGHT_HAS_EXPAT is defined. */
const document *tiled_parse_xml(arena *arena, const char *path, bytes text);

bool tiled_read_tilesets(tiled_reader *reader);
bool tiled_read_tiles(tiled_reader *reader);
bool tiled_read_objects(tiled_reader *reader);
bool tiled_read_properties(tiled_reader *reader);

/* The `count` tile numbers of a layer, or of a chunk of it. */
bool tiled_decode(tiled_reader *reader, const document *layer, const document *holder, size_t count,
                  uint32_t **numbers);

/* NULL if no tileset has this tile. */
const tiled_tileset *tiled_find_tileset(const tiled_reader *reader, uint32_t number);

/* "" if the value is missing. */
const char *tiled_text(const document *map, const char *key);

/* Leaves `*value` as it is if the value is missing. */
bool tiled_number(context *context, const document *map, const char *key, double low, double high, double *value);

/* The value must be there, and whole. */
bool tiled_integer(context *context, const document *map, const char *key, int32_t low, int32_t high,
                   int32_t *value);

/* An empty list if the value is missing. */
bool tiled_list(context *context, const document *map, const char *key, const document **list);

/* The value of a custom property, or NULL. */
const document *tiled_property(const document *holder, const char *name);

/* Of a tile or an object: its type, its class or a property of either name; otherwise "". */
const char *tiled_type(const document *holder);

/* The file that a value names, beside the file that holds the value. NULL on failure. */
const document *tiled_load_named(arena *arena, const document *name);

#endif
