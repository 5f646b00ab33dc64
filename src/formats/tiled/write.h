/* What the writers of Tiled's two formats share. */
#ifndef FORMATS_TILED_WRITE_H
#define FORMATS_TILED_WRITE_H

#include "base/output.h"
#include "formats/tile_picture/tileset.h"

/* Tiled 1.9 alone spells "type" as "class". Every release reads this version. */
#define TILED_FORMAT_VERSION "1.8"
#define TILED_ROCK_COLOUR "#86707d"
#define TILED_OBJECT_COLOUR "#ffc933"
#define TILED_CRYSTAL_PROBABILITY "0.15"

enum { SHEET_WIDTH = TILESET_COLUMNS * TILE_PIXELS, SHEET_HEIGHT = TILESET_COUNT / TILESET_COLUMNS * TILE_PIXELS };

typedef struct tiled_writer {
    sink *sink;
    const mw_tile_map *map;
    tileset tileset;
    const char *image;         /* the name of the tileset's file */
    LIST(mw_value) properties; /* of the map; each number is whole */
} tiled_writer;

/* Opens the file, and writes the tileset's image beside it. */
bool tiled_writer_open(tiled_writer *writer, output_set *set, const mw_level *level, const char *path);

/* The tile layer's numbers with commas between them, a row a line. */
bool tiled_write_tiles(const tiled_writer *writer, context *context, const char *indent);

/* Tiled's terrain brush paints rock with the tiles that have a Wang id. Gives false for the others. */
typedef char tiled_wang_id[16];
bool tiled_find_wang_id(const tile_look *look, tiled_wang_id id);

#endif
