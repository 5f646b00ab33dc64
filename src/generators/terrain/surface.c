/* Stage 2. Subdividing a grid of faces for ever gives the bicubic B-spline of its points, so that is evaluated
 * directly: at a few places a cuboid, which are then smoothed and spread over the samples a row at a time. A point
 * that is off its knot drags the surface sideways with it. */
#include "generators/terrain/field.h"
#include "generators/terrain/lattice.h"
#include "generators/terrain/relief.h"
#include "geometry/float4.h"

/* A lattice point. Its offset from its knots is in steps. */
typedef struct control {
    double height, aside_x, aside_z;
} control;

/* Those that bear on a window. */
typedef struct net {
    int64_t first_x, first_z;
    size_t count_x, count_z;
    control *controls;
    float *heights; /* theirs again, packed */
} net;

static control control_of(const land *land, vec3 point, int64_t column, int64_t row) {
    const terrain *terrain = land->terrain;
    const knots *knots = terrain->knots;
    /* Over an imported heightmap, the lattice only adds what it has been changed by. */
    double under = terrain->heightmap.values ? relief_heightmap(terrain, knots_position(&knots[0], column),
                                                                knots_position(&knots[2], row))
                                             : 0;
    return (control){point.y - under, clamp(knots_index(&knots[0], point.x) - (double)column, -0.5, 0.5),
                     clamp(knots_index(&knots[2], point.z) - (double)row, -0.5, 0.5)};
}

/* Beyond a border the land goes straight on for a step, which makes the surface meet the border's own points. */
static control control_at(const land *land, int64_t column, int64_t row) {
    const terrain *terrain = land->terrain;
    int64_t last_x = terrain->knots[0].count, last_z = terrain->knots[2].count;
    int64_t x = column - land->plan->chunk[0] * last_x, z = row - land->plan->chunk[1] * last_z;
    if (x >= 0 && x <= last_x && z >= 0 && z <= last_z)
        return control_of(land, land->plan->points[z * (last_x + 1) + x], column, row);
    if (land->options->is_unbounded)
        return control_of(land, lattice_draw(terrain, land->seed, column, row), column, row);
    bool is_beside = x < 0 || x > last_x;
    control edge = is_beside ? control_at(land, x < 0 ? 0 : last_x, z) : control_at(land, x, z < 0 ? 0 : last_z);
    control inner =
        is_beside ? control_at(land, x < 0 ? 1 : last_x - 1, z) : control_at(land, x, z < 0 ? 1 : last_z - 1);
    edge.height = 2 * edge.height - inner.height;
    return edge;
}

/* `margin` is in steps. */
static bool gather(const land *land, const window *window, int64_t margin, workspace *workspace, net *net) {
    const knots *knots = land->terrain->knots;
    area ground = window_area(window);
    net->first_x = (int64_t)floor(knots_index(&knots[0], ground.x0)) - margin;
    net->first_z = (int64_t)floor(knots_index(&knots[2], ground.z0)) - margin;
    net->count_x = (size_t)((int64_t)floor(knots_index(&knots[0], ground.x1)) + margin + 2 - net->first_x);
    net->count_z = (size_t)((int64_t)floor(knots_index(&knots[2], ground.z1)) + margin + 2 - net->first_z);
    size_t count = net->count_x * net->count_z;
    TRY(TAKE(workspace, net->controls, count) && TAKE(workspace, net->heights, count));
    for (size_t j = 0; j < net->count_z; j++)
        for (size_t i = 0; i < net->count_x; i++)
            net->controls[j * net->count_x + i] =
                control_at(land, net->first_x + (int64_t)i, net->first_z + (int64_t)j);
    for (size_t i = 0; i < count; i++) net->heights[i] = (float)net->controls[i].height;
    return true;
}

/* Four neighbours in a row, and their weights. */
typedef struct taps {
    int64_t first;
    double weights[4];
} taps;

static inline taps spline_taps(double index) {
    int64_t whole = (int64_t)index;
    whole -= (double)whole > index;
    double t = index - (double)whole, u = 1 - t, sixth = 1.0 / 6;
    return (taps){whole - 1,
                  {u * u * u * sixth, (t * t * (3 * t - 6) + 4) * sixth, (u * u * (3 * u - 6) + 4) * sixth,
                   t * t * t * sixth}};
}

static inline const control *net_at(const net *net, int64_t column, int64_t row) {
    return &net->controls[(size_t)(row - net->first_z) * net->count_x + (size_t)(column - net->first_x)];
}

/* As spline_taps, with the four weights at once. */
static inline float4 spline_weights(double index, int64_t *first) {
    int64_t whole = (int64_t)index;
    whole -= (double)whole > index;
    *first = whole - 1;
    float4 t = float4_all((float)(index - (double)whole));
    float4 sum = float4_add_product(float4_make(3, -6, 3, 0), t, float4_make(-1, 3, -3, 1));
    sum = float4_add_product(float4_make(1, 4, 1, 0), t, float4_add_product(float4_make(-3, 0, 3, 0), t, sum));
    return float4_multiply(sum, float4_all(1.0f / 6));
}

static inline float spline_height(const net *net, double column, double row) {
    int64_t left, top;
    float4 across = spline_weights(column, &left), down = spline_weights(row, &top);
    const float *from = net->heights + (net_at(net, left, top) - net->controls);
    size_t stride = net->count_x;
    float4 sum = float4_add_product(float4_multiply(float4_load(from), float4_spread(down, 0)),
                                    float4_load(from + stride), float4_spread(down, 1));
    sum = float4_add_product(sum, float4_load(from + 2 * stride), float4_spread(down, 2));
    sum = float4_multiply(float4_add_product(sum, float4_load(from + 3 * stride), float4_spread(down, 3)), across);
    return (float4_lane(sum, 0) + float4_lane(sum, 1)) + (float4_lane(sum, 2) + float4_lane(sum, 3));
}

/* The surface at `fineness` places a cuboid. */
typedef struct sheet {
    int64_t first_x, first_z;
    size_t count_x, count_z;
    float *heights;
} sheet;

static bool evaluate_sheet(const net *net, double fineness, workspace *workspace, const sheet *sheet) {
    control *line;
    taps *columns;
    TRY(TAKE(workspace, line, net->count_x) && TAKE(workspace, columns, sheet->count_x));
    for (size_t i = 0; i < sheet->count_x; i++)
        columns[i] = spline_taps((double)(sheet->first_x + (int64_t)i) / fineness);
    for (size_t j = 0; j < sheet->count_z; j++) {
        double row = (double)(sheet->first_z + (int64_t)j) / fineness;
        taps down = spline_taps(row);
        for (size_t i = 0; i < net->count_x; i++) {
            line[i] = (control){0};
            for (int k = 0; k < 4; k++) {
                const control *c = net_at(net, net->first_x + (int64_t)i, down.first + k);
                line[i].aside_x += down.weights[k] * c->aside_x, line[i].aside_z += down.weights[k] * c->aside_z;
            }
        }
        for (size_t i = 0; i < sheet->count_x; i++) {
            const control *c = line + (columns[i].first - net->first_x);
            const double *w = columns[i].weights;
            double x = w[0] * c[0].aside_x + w[1] * c[1].aside_x + w[2] * c[2].aside_x + w[3] * c[3].aside_x;
            double z = w[0] * c[0].aside_z + w[1] * c[1].aside_z + w[2] * c[2].aside_z + w[3] * c[3].aside_z;
            sheet->heights[j * sheet->count_x + i] =
                spline_height(net, (double)(sheet->first_x + (int64_t)i) / fineness - x, row - z);
        }
    }
    return true;
}

/* Each pass spoils one more ring at the sheet's edge, which is there to be spoilt. */
static bool smooth_sheet(int32_t passes, workspace *workspace, const sheet *sheet) {
    size_t width = sheet->count_x, count = width * sheet->count_z;
    float *heights = sheet->heights, *other;
    TRY(TAKE(workspace, other, count));
    other[0] = heights[0], other[count - 1] = heights[count - 1];
    for (int32_t pass = 0; pass < passes; pass++) {
        for (size_t i = 1; i + 1 < count; i++)
            other[i] = (heights[i - 1] + heights[i + 1]) * 0.25f + heights[i] * 0.5f;
        for (size_t i = width; i + width < count; i++)
            heights[i] = (other[i - width] + other[i + width]) * 0.25f + other[i] * 0.5f;
    }
    return true;
}

static void blend_rows(const float *restrict rows, size_t width, const float weights[4], float *restrict out) {
    float a = weights[0], b = weights[1], c = weights[2], d = weights[3];
    for (size_t i = 0; i < width; i++)
        out[i] = a * rows[i] + b * rows[width + i] + c * rows[2 * width + i] + d * rows[3 * width + i];
}

static bool spread_sheet(const land *land, const window *window, const sheet *sheet, workspace *workspace,
                         float *heights) {
    const knots *knots = land->terrain->knots;
    double fineness = land->terrain->fineness;
    size_t width = window->count_x;
    float *rows, w[4];
    TRY(TAKE(workspace, rows, sheet->count_z * width));
    for (size_t i = 0; i < width; i++) {
        taps across = spline_taps(knots_smooth_index(&knots[0], window_x(window, i)) * fineness);
        const float *from = sheet->heights + (across.first - sheet->first_x);
        for (int k = 0; k < 4; k++) w[k] = (float)across.weights[k];
        for (size_t j = 0; j < sheet->count_z; j++, from += sheet->count_x)
            rows[j * width + i] = w[0] * from[0] + w[1] * from[1] + w[2] * from[2] + w[3] * from[3];
    }
    for (size_t j = 0; j < window->count_z; j++) {
        taps down = spline_taps(knots_smooth_index(&knots[2], window_z(window, j)) * fineness);
        for (int k = 0; k < 4; k++) w[k] = (float)down.weights[k];
        blend_rows(rows + (size_t)(down.first - sheet->first_z) * width, width, w, heights + j * width);
    }
    return true;
}

static bool fill_smooth(const land *land, const window *window, workspace *workspace, float *heights) {
    const terrain *terrain = land->terrain;
    int32_t passes = terrain->smoothing_passes;
    double fineness = terrain->fineness;
    area ground = window_area(window);
    net net;
    sheet sheet;
    sheet.first_x = spline_taps(knots_smooth_index(&terrain->knots[0], ground.x0) * fineness).first - passes;
    sheet.first_z = spline_taps(knots_smooth_index(&terrain->knots[2], ground.z0) * fineness).first - passes;
    sheet.count_x = (size_t)(spline_taps(knots_smooth_index(&terrain->knots[0], ground.x1) * fineness).first + 4 +
                             passes - sheet.first_x);
    sheet.count_z = (size_t)(spline_taps(knots_smooth_index(&terrain->knots[2], ground.z1) * fineness).first + 4 +
                             passes - sheet.first_z);
    return gather(land, window,
                  (terrain->knots[0].at || terrain->knots[2].at ? 4 : 2) +
                      (int64_t)ceil(0.5 + (2.0 + passes) / fineness),
                  workspace, &net) &&
           TAKE(workspace, sheet.heights, sheet.count_x * sheet.count_z) &&
           evaluate_sheet(&net, fineness, workspace, &sheet) && smooth_sheet(passes, workspace, &sheet) &&
           spread_sheet(land, window, &sheet, workspace, heights);
}

static control face_at(const net *net, double column, double row) {
    double left = floor(column), top = floor(row), u = column - left, v = row - top;
    const control *a = net_at(net, (int64_t)left, (int64_t)top), *b = a + net->count_x;
    return (control){mix(mix(a[0].height, a[1].height, u), mix(b[0].height, b[1].height, u), v),
                     mix(mix(a[0].aside_x, a[1].aside_x, u), mix(b[0].aside_x, b[1].aside_x, u), v),
                     mix(mix(a[0].aside_z, a[1].aside_z, u), mix(b[0].aside_z, b[1].aside_z, u), v)};
}

static bool fill_faces(const land *land, const window *window, workspace *workspace, float *heights) {
    enum { SEARCH_STEPS = 4 };
    net net;
    TRY(gather(land, window, 2, workspace, &net));
    for (size_t j = 0; j < window->count_z; j++) {
        double row = knots_index(&land->terrain->knots[2], window_z(window, j));
        for (size_t i = 0; i < window->count_x; i++) {
            double column = knots_index(&land->terrain->knots[0], window_x(window, i));
            control found = {0};
            for (int step = 0; step < SEARCH_STEPS; step++)
                found = face_at(&net, column - found.aside_x, row - found.aside_z);
            heights[j * window->count_x + i] = (float)found.height;
        }
    }
    return true;
}

bool surface_fill(const land *land, const window *window, bool is_smooth, workspace *workspace, float *heights) {
    size_t used = workspace->used;
    TRY((is_smooth ? fill_smooth : fill_faces)(land, window, workspace, heights));
    workspace->used = used;
    for (size_t j = 0; land->terrain->heightmap.values && j < window->count_z; j++)
        for (size_t i = 0; i < window->count_x; i++)
            heights[j * window->count_x + i] +=
                (float)relief_heightmap(land->terrain, window_x(window, i), window_z(window, j));
    return true;
}
