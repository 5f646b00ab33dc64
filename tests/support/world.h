/* A level's modules as bare triangles in world space, welded at 0.1 mm: what an engine would be given, with none of
 * the planner's knowledge. This and judge.h use nothing from src/geometry or src/analysis. */
#ifndef TESTS_WORLD_H
#define TESTS_WORLD_H

#include "support/levels.h"

#define WELD_DISTANCE 1e-4

typedef struct world_face {
    uint32_t at[3];
} world_face;

typedef struct world_piece {
    char id[32];
    size_t first_face, face_count;
    box3 box;
} world_piece;

/* An edge that only one face of its piece has. */
typedef struct world_edge {
    uint32_t low, high; /* welded points */
    uint32_t piece;
    int32_t mate;     /* the piece that has the same edge, or -1 if it is open */
    bool is_rising;   /* its face runs from `low` to `high` */
    bool is_miswound; /* so does its mate's: one of the two is inside out */
} world_edge;

typedef struct world {
    vec3 *points;
    uint32_t *welded; /* for each point, one that stands for all at its place */
    world_face *faces;
    world_piece *pieces;
    world_edge *edges;
    size_t point_count, face_count, piece_count, edge_count;
} world;

/* Both keep the order of the modules. */
world world_of_level(const mw_level *level);
world world_of_glb(const char *path);
void world_free(world *world);

box3 world_box(const world *world);

/* Disjoint sets. The array is to be freed. */
uint32_t *groups_make(size_t count);
uint32_t groups_find(uint32_t *groups, uint32_t member);
void groups_join(uint32_t *groups, uint32_t a, uint32_t b);

#endif
