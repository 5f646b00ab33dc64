/* The cells of a piece's floor that can be walked to from its doorways, at rest. */
#ifndef MODULES_FLOOR_GRID_H
#define MODULES_FLOOR_GRID_H

#include "generators/modules/navigation/agent.h"
#include "generators/modules/navigation/footing.h"

enum { NO_CELL = -1 };

typedef struct floor_cell {
    int32_t x, z;
    vec3 position;
    corners triangle; /* of the walked hull, facing up */
    int32_t next[4];  /* towards +X, +Z, -X and -Z */
    int32_t other;    /* in the same column, on another storey */
    int32_t doorway;  /* the socket that it borders, or -1 */
    uint8_t edges;    /* a bit for each direction in which it borders a wall or a drop */
} floor_cell;

typedef struct floor_grid {
    double pitch;
    LIST(floor_cell) cells;
} floor_grid;

extern const vec3 floor_directions[4];

bool floor_grid_make(arena *arena, const piece *piece, const footing *footing, const agent *agent,
                     floor_grid *grid);

/* Directions 0 to 3 are those of `next`, and 4 to 7 the diagonals that follow each. */
int32_t floor_grid_neighbour(const floor_grid *grid, int32_t cell, int direction);

/* The room that the agent needs above a cell. */
turned_box floor_grid_headroom(const floor_grid *grid, const agent *agent, vec3 position);

#endif
