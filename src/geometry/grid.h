/* Finds the boxes near a box, in a world of any extent. Boxes are numbered as they are added, and the latest can
 * be taken out again. */
#ifndef GEOMETRY_GRID_H
#define GEOMETRY_GRID_H

#include "base/arena.h"
#include "base/maths.h"

typedef struct grid_entry {
    uint32_t item, next;
    uint32_t hash; /* of the cell */
} grid_entry;

typedef struct grid_item {
    box3 box;
    uint32_t visit; /* the last search that came to it */
} grid_item;

typedef struct grid {
    arena *arena;
    double cell_size;
    LIST(grid_item) items;
    LIST(grid_entry) entries;
    LIST(uint32_t) giants; /* items that span too many cells to be entered in each */
    uint32_t *heads;
    size_t head_count;
    uint32_t visit;
    LIST(uint32_t) found;
} grid;

/* `cell_size` is best about the size of a typical box. */
grid grid_make(arena *arena, double cell_size);
bool grid_add(grid *grid, box3 box);

/* Keeps the first `count` boxes. */
void grid_truncate(grid *grid, size_t count);

/* Fills `found` with the boxes that overlap this one. */
void grid_search(grid *grid, box3 box);

/* For a grid whose boxes are points. */
bool grid_has_point_within(grid *grid, vec3 centre, double distance);

#endif
