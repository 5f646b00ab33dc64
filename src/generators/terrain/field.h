/* The land's heights over any window of any regular grid. A sample's bits depend on its place alone. */
#ifndef TERRAIN_FIELD_H
#define TERRAIN_FIELD_H

#include "generators/terrain/terrain.h"
#include "geometry/noise.h"

typedef noise_window window;

/* Scratch memory that is used again and again, as by one thread for tile after tile. */
typedef struct workspace {
    arena arena;
    char *memory;
    size_t used, capacity;
} workspace;

/* Not zeroed. NULL means that an error is recorded in the arena's context. */
void *workspace_take(workspace *workspace, size_t count, size_t size);
#define TAKE(workspace, pointer, count)                                                                            \
    (((pointer) = workspace_take((workspace), (count), sizeof *(pointer))) != NULL)

/* Fills count_x * count_z heights, as they are after the stage `until`, or the recipe's last if that is earlier.
 * The window may reach beyond the level. What it takes from the workspace is free again when it returns. */
bool field_fill(const land *land, const window *window, stage until, workspace *workspace, float *heights);

/* Stage 2 alone: the faces between the lattice's points, rounded off if `is_smooth`. */
bool surface_fill(const land *land, const window *window, bool is_smooth, workspace *workspace, float *heights);

/* The level's own samples. */
window field_window(const land *land);

static inline window window_grown(window from, size_t by) {
    from.first_x -= (int64_t)by, from.first_z -= (int64_t)by;
    from.count_x += 2 * by, from.count_z += 2 * by;
    return from;
}

static inline double window_x(const window *window, size_t column) {
    return (double)(window->first_x + (int64_t)column) * window->spacing_x;
}

static inline double window_z(const window *window, size_t row) {
    return (double)(window->first_z + (int64_t)row) * window->spacing_z;
}

static inline area window_area(const window *window) {
    return (area){window_x(window, 0), window_z(window, 0), window_x(window, window->count_x - 1),
                  window_z(window, window->count_z - 1)};
}

#endif
