/* Recast and Detour behind a C interface. Their memory comes from malloc, as their allocator is a global. */
#ifndef NAVMESH_RECAST_H
#define NAVMESH_RECAST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    RECAST_WALKABLE = 63,      /* a triangle's area; any other is 0 */
    RECAST_MOST_STEPS = 8000,  /* of `cell_height` in one tile */
    RECAST_REFERENCE_BITS = 22 /* that tiles and their polygons share */
};

/* A box in which the floor is blocked, or is a gate's. */
typedef struct recast_block {
    float origin[3], axes[3][3];
    float low[3], high[3];
    int32_t gate; /* -1 for an obstacle */
} recast_block;

/* Lengths are in metres, and positions are measured from `origin`, the tile's lowest corner. */
typedef struct recast_tile_input {
    int32_t x, z;
    float origin[3], top;
    float cell, cell_height;
    int32_t side, border; /* cells */
    float radius, height, climb;
    const float *triangles; /* nine numbers each */
    const uint8_t *areas;
    size_t triangle_count;
    const recast_block *blocks;
    size_t block_count;
} recast_tile_input;

typedef struct recast_tile {
    uint8_t *data; /* NULL if nothing in the tile can be walked on */
    size_t size;
} recast_tile;

/* False if memory runs out or the tile is too intricate. */
bool recast_tile_build(const recast_tile_input *input, recast_tile *tile);
void recast_tile_free(recast_tile *tile);

typedef struct recast_counts {
    size_t polygons, vertices, triangles;
} recast_counts;

recast_counts recast_tile_counts(const uint8_t *data);

/* Tiles that are linked to one another. Any number of threads may ask it questions at once. */
typedef struct recast_mesh recast_mesh;

/* Both limits are powers of two. NULL if memory runs out. */
recast_mesh *recast_mesh_make(float tile_size, uint32_t most_tiles, uint32_t most_polygons);
void recast_mesh_free(recast_mesh *mesh);

/* The mesh writes its links into the data, which must last until the tile is removed. */
void recast_mesh_add(recast_mesh *mesh, uint8_t *data, size_t size);
void recast_mesh_remove(recast_mesh *mesh, int32_t x, int32_t z);

/* Writes as many as recast_tile_counts gives, numbering the vertices from `first`. */
void recast_mesh_triangles(const recast_mesh *mesh, int32_t x, int32_t z, uint32_t first, float *positions,
                           uint32_t *indices);

/* 0 is none. */
typedef uint32_t recast_polygon;

/* Among those within `reach` along each axis. */
recast_polygon recast_mesh_nearest(const recast_mesh *mesh, const float point[3], float reach, float nearest[3]);

/* The gate that a polygon belongs to, or -1. */
int32_t recast_mesh_gate(const recast_mesh *mesh, recast_polygon polygon);

typedef struct recast_portal {
    recast_polygon to;
    float ends[2][3];
} recast_portal;

/* The ways out of a polygon, one a call. `cursor` starts at 0. */
bool recast_mesh_next_portal(const recast_mesh *mesh, recast_polygon polygon, uint32_t *cursor,
                             recast_portal *portal);

/* The shortest line through a run of neighbouring polygons, with a point wherever it goes from one to the next.
 * Returns the number of points, for which there must be room for twice `count`, and two. */
size_t recast_mesh_straighten(const recast_mesh *mesh, const float from[3], const float to[3],
                              const recast_polygon *polygons, size_t count, float *points);

#ifdef __cplusplus
}
#endif

#endif
