#include "generators/terrain/displace_grid.h"

#include "base/text.h"

/* Cells along a side of what is filled at once, which bounds the memory however coarse the window is. */
enum { BLOCK = 160 };

/* Four nodes in a row, and their Catmull-Rom weights, which keep crests sharper than a B-spline's. */
typedef struct taps {
    int64_t first;
    float weights[4];
} taps;

static taps taps_at(double cells) {
    double whole = floor(cells);
    float t = (float)(cells - whole);
    return (taps){(int64_t)whole - 1,
                  {t * (t * (2 - t) - 1) / 2, (t * t * (3 * t - 5) + 2) / 2, t * (t * (4 - 3 * t) + 1) / 2,
                   t * t * (t - 1) / 2}};
}

/* Some of a window's columns or rows. */
typedef struct stretch {
    const taps *taps;
    size_t count;
} stretch;

static stretch stretch_from(const taps *all, size_t first, size_t end) {
    size_t last = first;
    while (last + 1 < end && all[last + 1].first - all[first].first < BLOCK) last++;
    return (stretch){all + first, last + 1 - first};
}

static size_t node_count(stretch stretch) {
    return (size_t)(stretch.taps[stretch.count - 1].first - stretch.taps->first) + 4;
}

/* `lines` is scratch, with a value for each row of nodes and each column. */
static void spread(const window *nodes, const float *filled, stretch columns, stretch rows, float *restrict lines,
                   float *restrict values, size_t stride) {
    size_t width = columns.count;
    for (size_t j = 0; j < nodes->count_z; j++) {
        for (size_t i = 0; i < width; i++) {
            const float *w = columns.taps[i].weights;
            const float *from = filled + j * nodes->count_x + (columns.taps[i].first - nodes->first_x);
            lines[j * width + i] = w[0] * from[0] + w[1] * from[1] + w[2] * from[2] + w[3] * from[3];
        }
    }
    for (size_t j = 0; j < rows.count; j++) {
        const float *w = rows.taps[j].weights,
                    *from = lines + (size_t)(rows.taps[j].first - nodes->first_z) * width;
        for (size_t i = 0; i < width; i++)
            values[j * stride + i] +=
                w[0] * from[i] + w[1] * from[width + i] + w[2] * from[2 * width + i] + w[3] * from[3 * width + i];
    }
}

bool detail_grid_add(const land *land, const window *window, double cell, detail_grid_filler *fill,
                     workspace *workspace, float *values) {
    size_t used = workspace->used;
    taps *across, *down;
    TRY(TAKE(workspace, across, window->count_x) && TAKE(workspace, down, window->count_z));
    for (size_t i = 0; i < window->count_x; i++) across[i] = taps_at(window_x(window, i) / cell);
    for (size_t j = 0; j < window->count_z; j++) down[j] = taps_at(window_z(window, j) / cell);
    size_t kept = workspace->used;
    stretch columns, rows;
    for (size_t top = 0; top < window->count_z; top += rows.count) {
        rows = stretch_from(down, top, window->count_z);
        for (size_t left = 0; left < window->count_x; left += columns.count) {
            columns = stretch_from(across, left, window->count_x);
            noise_window nodes = {
                columns.taps->first, rows.taps->first, node_count(columns), node_count(rows), cell, cell};
            float *filled, *lines;
            /* A grid that is far finer than the samples has thousands of these patches to a window. */
            if (left > 0) TRY(progress(workspace->arena.context, "shaping", (double)top / (double)window->count_z));
            TRY(TAKE(workspace, filled, nodes.count_x * nodes.count_z) &&
                TAKE(workspace, lines, nodes.count_z * columns.count) && fill(land, &nodes, workspace, filled));
            spread(&nodes, filled, columns, rows, lines, values + top * window->count_x + left, window->count_x);
            workspace->used = kept;
        }
    }
    workspace->used = used;
    return true;
}

static double narrowest_cuboid(const terrain *terrain) {
    double narrowest = INFINITY;
    for (const knots *knots = terrain->knots; knots <= terrain->knots + 2; knots += 2) {
        narrowest = lesser(narrowest, knots->widest);
        for (int32_t i = 0; knots->at && i < knots->count; i++)
            narrowest = lesser(narrowest, knots->at[i + 1] - knots->at[i]);
    }
    return narrowest;
}

double detail_grid_step(const terrain *terrain) {
    const knots *x = &terrain->knots[0], *z = &terrain->knots[2];
    return greater(narrowest_cuboid(terrain), greater(x->size / x->count, z->size / z->count) / 4);
}

bool detail_grid_fits(context *context, const terrain *terrain, const document *source) {
    double least = detail_grid_step(terrain) / 16, narrowest = narrowest_cuboid(terrain);
    return narrowest >= least ||
           fail_at(
               context, source,
               "needs a more even lattice: a cuboid is %s m across, and must be at least %s m. Change \"step\".",
               number_rounded(narrowest).text, number_rounded(least).text);
}

double detail_grid_reach(const terrain *terrain, double metres) {
    double steps = metres / narrowest_cuboid(terrain);
    /* Between uneven knots, reaches count in whole steps, and no part of one can be shared. */
    return terrain->knots[0].at || terrain->knots[2].at ? lesser(ceil(steps), MOST_CUBOIDS) : steps;
}
