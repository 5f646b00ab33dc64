/* The one source of every path, each of which includes it with its own LANE_COUNT and NOISE_FILL. A lane is a
 * column, and no lane reads another, so the bits cannot depend on their number.
 *
 * A window is filled in strips of LANE_COUNT columns. Down a strip, gradient noise is a line in z blended with
 * another, and the two lines change only where a lattice row is crossed: a sample takes no hash and no fade. */
#ifndef GEOMETRY_NOISE_KERNEL_H
#define GEOMETRY_NOISE_KERNEL_H

#include "geometry/noise_lanes.h"
#include "geometry/noise_paths.h"

/* Rows in a strip. More would share each column's set-up further, and take more than these 42 KB of stack. */
enum { STRIP_ROWS = 72 };

/* A lattice point's number is x * STRIDE_X + z * STRIDE_Z + the octave's key, modulo 2^32. */
#define STRIDE_X 0x9e3779b1u
#define STRIDE_Z 0x85ebca77u

/* A lattice point's weight at a distance of up to 1 along one axis. The product of two of these is nearly round,
 * where that of Perlin's fade curves is square and shows as streaks along the axes. For floats and for lanes. */
#define SQUARED(a) ((a) * (a))
#define FADE(distance) SQUARED(SQUARED(1.0f - SQUARED(distance)))

/* Where the rows of a strip lie in one octave's lattice. */
typedef struct row_places {
    uint32_t cell[STRIP_ROWS];
    float within[STRIP_ROWS], near_fade[STRIP_ROWS], far_fade[STRIP_ROWS];
} row_places;

typedef struct lane_places {
    words cell;
    lanes within; /* 0 to 1 */
} lane_places;

/* Along one lattice row, at each lane's x: the noise, and its slope in z. */
typedef struct lattice_line {
    lanes height, slope;
} lattice_line;

typedef struct strip {
    lanes sum[STRIP_ROWS];
    lanes weight[STRIP_ROWS];  /* of the next ridged octave */
    lanes push[2][STRIP_ROWS]; /* the warp in metres, along x and along z */
    double x[LANE_COUNT];
    size_t row_count;
} strip;

/* Only the place within the cell is rounded to a float, so it is as fine far from the origin as near it. Adding
 * 1.5 * 2^52 rounds to a whole number and leaves that in the low bits, with no conversion that could overflow. */
LANES_FUNCTION void place(const double *metres, size_t count, double frequency, double offset, uint32_t *cells,
                          float *within) {
    for (size_t i = 0; i < count; i++) {
        double position = metres[i] * frequency + offset, rounded = position + 0x1.8p52;
        uint64_t bits;
        memcpy(&bits, &rounded, sizeof bits);
        cells[i] = (uint32_t)bits;
        within[i] = (float)(position - (rounded - 0x1.8p52) + 0.5);
    }
    /* Past 2^51 cells the rounding is coarser than a cell. */
    for (size_t i = 0; i < count; i++) within[i] = within[i] > 0 ? within[i] : 0;
    for (size_t i = 0; i < count; i++) within[i] = within[i] < 1 ? within[i] : 1;
}

LANES_FUNCTION void place_rows(const noise_octave *octave, const double *z, size_t count, row_places *rows) {
    place(z, count, octave->frequency, octave->offset_z, rows->cell, rows->within);
    for (size_t j = 0; j < count; j++) {
        rows->near_fade[j] = FADE(rows->within[j]);
        rows->far_fade[j] = FADE(1.0f - rows->within[j]);
    }
}

LANES_FUNCTION lane_places place_columns(const noise_octave *octave, const double *x) {
    uint32_t cells[LANE_COUNT];
    float within[LANE_COUNT];
    place(x, LANE_COUNT, octave->frequency, octave->offset_x, cells, within);
    lane_places columns;
    memcpy(&columns.cell, cells, sizeof cells);
    memcpy(&columns.within, within, sizeof within);
    return columns;
}

/* The rounding of `place`, in floats. */
LANES_FUNCTION lane_places pushed(lane_places from, lanes cells) {
    lanes position = lanes_clamp(from.within + cells, -0x1p21f, 0x1p21f);
    lanes rounded = (position - 0.5f) + 0x1.8p23f;
    return (lane_places){from.cell + (lanes_bits(rounded) - lanes_bits(lanes_all(0x1.8p23f))),
                         position - (rounded - 0x1.8p23f)};
}

LANES_FUNCTION words scramble(words point) {
    point = (point ^ point >> 16) * 0x7feb352du;
    point = (point ^ point >> 15) * 0x846ca68bu;
    return point ^ point >> 16;
}

/* A lattice point has a small height as well as a gradient. With none, the noise would be zero at every one of
 * them, and ridges, which follow the zeros, would draw the lattice. */
LANES_FUNCTION lattice_line corner(words point, lanes across) {
    words bits = scramble(point);
    lanes slope_x = (lanes_from_words(bits >> 21) - 1023.5f) * (2.55f / 1024);
    lanes slope_z = (lanes_from_words(bits >> 10 & 2047) - 1023.5f) * (2.55f / 1024);
    lanes height = (lanes_from_words(bits & 1023) - 511.5f) * (0.56f / 512);
    return (lattice_line){height + slope_x * across, slope_z};
}

LANES_FUNCTION lattice_line line_between(words point, lanes x) {
    lattice_line left = corner(point, x), right = corner(point + STRIDE_X, x - 1.0f);
    lanes left_fade = FADE(x), right_fade = FADE(1.0f - x);
    return (lattice_line){left_fade * left.height + right_fade * right.height,
                          left_fade * left.slope + right_fade * right.slope};
}

LANES_FUNCTION lanes gradient_at(words point, lanes x, lanes z) {
    lattice_line near = line_between(point, x), far = line_between(point + STRIDE_Z, x);
    return FADE(z) * (near.height + near.slope * z) + FADE(1.0f - z) * (far.height - far.slope + far.slope * z);
}

/* Points beyond the nine cells are at least 1 away, so stopping at 1 keeps the noise continuous. */
LANES_FUNCTION lanes cellular_at(words point, lanes x, lanes z) {
    lanes nearest = lanes_all(1);
    for (int j = -1; j <= 1; j++) {
        for (int i = -1; i <= 1; i++) {
            words bits = scramble(point + ((uint32_t)i * STRIDE_X + (uint32_t)j * STRIDE_Z));
            lanes across = lanes_from_words(bits >> 16) * 0x1p-16f + ((float)i - x);
            lanes along = lanes_from_words(bits & 0xffff) * 0x1p-16f + ((float)j - z);
            nearest = lanes_lesser(nearest, across * across + along * along);
        }
    }
    return (lanes_root(nearest) - 0.43f) * 1.85f;
}

/* Folds gradient noise at its zeros. Each octave is weighted by the one before, which keeps hollows smooth. */
LANES_FUNCTION lanes ridge(lanes value, lanes *weight) {
    lanes crest = lanes_greater(1.0f - lanes_greater(value, -value), lanes_all(0));
    crest = crest * crest;
    lanes result = (crest - 0.555f) * 1.4f * *weight;
    *weight = lanes_lesser(*weight * crest * 1.7f, lanes_all(1));
    return result;
}

/* `weight` is NULL unless the noise is ridged. */
LANES_FUNCTION void add_shared_octave(const noise_octave *octave, const row_places *rows, const strip *strip,
                                      lanes *sum, lanes *weight) {
    lane_places columns = place_columns(octave, strip->x);
    words points = columns.cell * STRIDE_X + octave->key;
    lanes amplitude = lanes_all(octave->amplitude);
    lattice_line far = {0};
    for (size_t j = 0, count = strip->row_count; j < count;) {
        uint32_t cell = rows->cell[j];
        bool follows = j > 0 && cell == rows->cell[j - 1] + 1;
        lattice_line near = follows ? far : line_between(points + cell * STRIDE_Z, columns.within);
        far = line_between(points + (cell + 1) * STRIDE_Z, columns.within);
        /* Scaling the lines saves scaling each sample, but ridges must be folded first. */
        float scale = weight ? 1 : octave->amplitude;
        lattice_line from = {scale * near.height, scale * near.slope};
        lattice_line to = {scale * (far.height - far.slope), scale * far.slope};
        do {
            float z = rows->within[j];
            lanes value = rows->near_fade[j] * (from.height + from.slope * z) +
                          rows->far_fade[j] * (to.height + to.slope * z);
            sum[j] += weight ? amplitude * ridge(value, &weight[j]) : value;
        } while (++j < count && rows->cell[j] == cell);
    }
}

/* For warped and cellular noise, whose samples share nothing. */
LANES_FUNCTION void add_separate_octave(const noise_plan *plan, const noise_octave *octave, const row_places *rows,
                                        strip *strip) {
    lane_places columns = place_columns(octave, strip->x);
    float frequency = (float)octave->frequency;
    for (size_t j = 0; j < strip->row_count; j++) {
        lane_places x = columns, z = {(words){0} + rows->cell[j], lanes_all(rows->within[j])};
        if (plan->is_warped) {
            x = pushed(x, strip->push[0][j] * frequency);
            z = pushed(z, strip->push[1][j] * frequency);
        }
        words point = x.cell * STRIDE_X + z.cell * STRIDE_Z + octave->key;
        lanes value = plan->kind == NOISE_CELLULAR ? cellular_at(point, x.within, z.within)
                                                   : gradient_at(point, x.within, z.within);
        strip->sum[j] += octave->amplitude * (plan->kind == NOISE_RIDGED ? ridge(value, &strip->weight[j]) : value);
    }
}

typedef struct band {
    row_places octaves[NOISE_MOST_OCTAVES], warp[2][NOISE_WARP_OCTAVES];
} band;

LANES_FUNCTION void place_band(const noise_plan *plan, const double *z, size_t count, band *band) {
    for (int32_t i = 0; i < plan->octave_count; i++) place_rows(&plan->octaves[i], z, count, &band->octaves[i]);
    for (int axis = 0; plan->is_warped && axis < 2; axis++)
        for (int i = 0; i < NOISE_WARP_OCTAVES; i++)
            place_rows(&plan->warp[axis][i], z, count, &band->warp[axis][i]);
}

LANES_FUNCTION void fill_strip(const noise_plan *plan, const band *band, strip *strip) {
    for (int axis = 0; plan->is_warped && axis < 2; axis++) {
        memset(strip->push[axis], 0, strip->row_count * sizeof(lanes));
        for (int i = 0; i < NOISE_WARP_OCTAVES; i++)
            add_shared_octave(&plan->warp[axis][i], &band->warp[axis][i], strip, strip->push[axis], NULL);
    }
    memset(strip->sum, 0, strip->row_count * sizeof(lanes));
    for (size_t j = 0; plan->kind == NOISE_RIDGED && j < strip->row_count; j++) strip->weight[j] = lanes_all(1);
    for (int32_t i = 0; i < plan->octave_count; i++) {
        const noise_octave *octave = &plan->octaves[i];
        if (plan->is_warped || plan->kind == NOISE_CELLULAR)
            add_separate_octave(plan, octave, &band->octaves[i], strip);
        else if (plan->kind == NOISE_RIDGED)
            add_shared_octave(octave, &band->octaves[i], strip, strip->sum, strip->weight);
        else
            add_shared_octave(octave, &band->octaves[i], strip, strip->sum, NULL);
    }
}

LANES_FUNCTION void store_strip(const strip *strip, size_t columns, float *values, size_t stride) {
    /* A copy of a known size is one instruction. */
    if (columns >= LANE_COUNT)
        for (size_t j = 0; j < strip->row_count; j++) memcpy(values + j * stride, &strip->sum[j], sizeof(lanes));
    else
        for (size_t j = 0; j < strip->row_count; j++)
            memcpy(values + j * stride, &strip->sum[j], columns * sizeof(float));
}

/* NOLINTNEXTLINE(misc-definitions-in-headers): each includer gives it another name */
LANES_ENTRY void NOISE_FILL(const noise_plan *plan, const noise_window *window, float *values, size_t stride) {
    band band;
    strip strip;
    for (size_t top = 0; top < window->count_z; top += STRIP_ROWS) {
        strip.row_count = window->count_z - top < STRIP_ROWS ? window->count_z - top : STRIP_ROWS;
        double z[STRIP_ROWS];
        for (size_t j = 0; j < strip.row_count; j++)
            z[j] = (double)(window->first_z + (int64_t)(top + j)) * window->spacing_z;
        place_band(plan, z, strip.row_count, &band);
        for (size_t left = 0; left < window->count_x; left += LANE_COUNT) {
            for (size_t i = 0; i < LANE_COUNT; i++)
                strip.x[i] = (double)(window->first_x + (int64_t)(left + i)) * window->spacing_x;
            fill_strip(plan, &band, &strip);
            store_strip(&strip, window->count_x - left, values + top * stride + left, stride);
        }
    }
}

#endif
