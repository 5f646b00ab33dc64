/* Detour's tiles in the container that Recast's own demo loads. Numbers are in this machine's byte order, as they
 * are within the tiles. */
#include "formats/formats.h"

enum { SET_MAGIC = 'M' << 24 | 'S' << 16 | 'E' << 8 | 'T', SET_VERSION = 1 };

typedef struct set_header {
    int32_t magic, version, tile_count;
    float origin[3], tile_width, tile_length; /* from here on, a dtNavMeshParams */
    uint32_t max_tiles, max_polygons;
} set_header;

typedef struct tile_header {
    uint32_t reference, size;
} tile_header;

bool detour_write(output_set *set, const mw_level *level, const char *path) {
    const mw_navmesh *navmesh = level->navmesh;
    if (!navmesh)
        return fail(set->arena.context, MW_ERROR_USAGE,
                    "%s: the level has no navmesh; add \"navmesh: true\" to its recipe", path);
    sink *file = output_set_open(set, path);
    TRY(file);
    float size = (float)navmesh->tile_size;
    set_header header = {SET_MAGIC,          SET_VERSION,          0, {0, 0, 0}, size, size,
                         navmesh->max_tiles, navmesh->max_polygons};
    for (size_t i = 0; i < navmesh->tile_count; i++) header.tile_count += navmesh->tiles[i].size > 0;
    sink_write(file, &header, sizeof header);
    for (uint32_t i = 0; i < navmesh->tile_count; i++) {
        const mw_navmesh_tile *tile = &navmesh->tiles[i];
        if (tile->size == 0) continue;
        /* From the highest bits down: a salt of 1, the tile's slot, and polygon 0. */
        tile_header before = {(navmesh->max_tiles + i) * navmesh->max_polygons, (uint32_t)tile->size};
        sink_write(file, &before, sizeof before);
        sink_write(file, tile->data, tile->size);
    }
    return sink_is_sound(file);
}
