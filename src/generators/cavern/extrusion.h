/* The triangles of a block of tiles. Their origin is the block's bottom left corner, at half its depth. */
#ifndef GENERATORS_CAVERN_EXTRUSION_H
#define GENERATORS_CAVERN_EXTRUSION_H

#include "generators/cavern/facets.h"

enum { BLOCK_SIDE = 32 };

typedef struct tile_block {
    const mw_tile_map *map;
    mw_tile_box box; /* at most BLOCK_SIDE a side */
    double depth;
} tile_block;

/* Rock, the far wall, lava and spikes. Floors, walls and ceilings lie exactly on the tiles' edges. */
bool extrusion_add_visible(facets *facets, const tile_block *block);

/* The solid tiles' outer faces, merged. */
bool extrusion_add_collider(facets *facets, const tile_block *block);

#endif
