/* Cuts and fills the land. Each road and lot bounds the heights round it from above and below, ever more loosely
 * with distance, which makes its banks. Then whatever still comes through a road or a plot is pressed down. */
#include "generators/city/town/works.h"

#include "generators/city/town/clip.h"
#include "generators/terrain/build.h"

#include <string.h>

#define WIDEST_CELL 4.0 /* metres */
#define REACH 30.0      /* of a bank */

enum { MOST_CELLS = 2048, MOST_MESH_CELLS = 768 }; /* along a side */

typedef struct digger {
    works *works;
    const mw_height_field *field;
    float *heights, *ceilings;
    double cell[2]; /* along x and z */
    uint32_t stride;
    size_t pressed; /* patches so far */
} digger;

/* The samples from (column, row) `low` to `high`, both included. */
typedef struct window_span {
    uint32_t low[2], high[2];
} window_span;

static window_span span_of(const digger *digger, box3 box, uint32_t stride) {
    const mw_height_field *field = digger->field;
    window_span span;
    for (int i = 0; i < 2; i++) {
        double last = (i ? field->rows : field->columns) - 1, step = digger->cell[i] * stride;
        double low = floor((vec3_axis(box.low, 2 * i) - field->origin[2 * i]) / step),
               high = ceil((vec3_axis(box.high, 2 * i) - field->origin[2 * i]) / step);
        span.low[i] = (uint32_t)clamp(low * stride, 0, last),
        span.high[i] = (uint32_t)clamp(high * stride, 0, last);
    }
    return span;
}

static vec3 sample_at(const digger *digger, uint32_t column, uint32_t row) {
    const mw_height_field *field = digger->field;
    return (vec3){field->origin[0] + column * digger->cell[0],
                  digger->heights[(size_t)row * field->columns + column], field->origin[2] + row * digger->cell[1]};
}

/* Round the rectangle whose middle line runs from a to b. */
static void bank(const digger *digger, vec3 a, vec3 b, double half_width, double reach) {
    vec3 along = {b.x - a.x, 0, b.z - a.z};
    double length = greater(vec3_length(along), 1e-6), level = digger->cell[0] * digger->stride;
    along = length > 1e-6 ? vec3_scale(along, 1 / length) : (vec3){1, 0, 0};
    window_span span = span_of(digger, box3_grown(box3_with((box3){a, a}, b), half_width + reach + level), 1);
    for (uint32_t row = span.low[1]; row <= span.high[1]; row++) {
        for (uint32_t column = span.low[0]; column <= span.high[0]; column++) {
            vec3 offset = vec3_subtract(sample_at(digger, column, row), a);
            double forward = vec3_dot(offset, along), nearest = clamp(forward, 0, length);
            double beside = greater(fabs(offset.x * along.z - offset.z * along.x) - half_width, 0);
            /* The verge beside it is level, but not the ground beyond its ends, where the road goes on up or down.
             */
            double past = fabs(forward - nearest), out = greater(sqrt(beside * beside + past * past) - level, 0);
            if (out >= reach) continue;
            double rise = out * (0.4 + 0.6 * out / (reach - out)) + 0.15 * lesser(past, level);
            double target = mix(a.y, b.y, nearest / length) - GROUND_GAP;
            size_t index = (size_t)row * digger->field->columns + column;
            digger->heights[index] = (float)greater(digger->heights[index], target - rise);
            digger->ceilings[index] = (float)lesser(digger->ceilings[index], target + rise);
        }
    }
}

static bool bank_all(const digger *digger) {
    const works *works = digger->works;
    const paving *paving = &works->paving;
    for (size_t i = 0; i < paving->roads->street_count; i++) {
        const paved_street *street = &paving->streets[i];
        double middle = (street->edges[0] + street->edges[1]) / 2;
        TRY(progress(works->arena->context, "cutting and filling",
                     (double)i / (double)paving->roads->street_count));
        for (const station *a = street->stations; a + 1 < street->stations + street->count; a++)
            if (a->structure == MW_ON_GROUND)
                bank(digger, station_point(a, middle), station_point(a + 1, middle), street->edges[1] - middle,
                     REACH);
    }
    for (size_t i = 0; i < paving->roads->junction_count; i++) {
        const paved_junction *junction = &paving->junctions[i];
        for (uint32_t m = 0; m < junction->count && junction->structure == MW_ON_GROUND; m += 3)
            bank(digger, junction->centre, junction->margins[m].edge, 2.5, REACH);
    }
    for (size_t i = 0; i < paving->islands.count; i++)
        bank(digger, paving->islands.items[i].centre, paving->islands.items[i].centre, 0, REACH);
    for (size_t i = 0; i < works->plan->lots.count; i++) {
        const lot *lot = &works->plan->lots.items[i];
        affine frame = lot_frame(lot);
        bank(digger, affine_point(&frame, (vec3){0, -0.1, -lot->depth / 2}),
             affine_point(&frame, (vec3){0, -0.1, lot->depth / 2 - 2}), lot->width / 2 - 1, REACH / 2);
    }
    return true;
}

/* Lowers a triangle of the ground until it is under the part of the surface that lies over it. */
static void press_triangle(const digger *digger, const convex *surface, const uint32_t (*samples)[2]) {
    vec3 ground[3];
    double lowest = INFINITY, excess = 0;
    for (int i = 0; i < 3; i++) ground[i] = sample_at(digger, samples[i][0], samples[i][1]);
    for (int i = 0; i < surface->count; i++) lowest = lesser(lowest, surface->corners[i].y);
    if (greater(ground[0].y, greater(ground[1].y, ground[2].y)) <= lowest) return;
    convex over = *surface;
    for (int i = 0; i < 3; i++) over = convex_clip(&over, left_of(ground[i], ground[(i + 1) % 3]));
    vec3 normal = vec3_cross(vec3_subtract(ground[1], ground[0]), vec3_subtract(ground[2], ground[0]));
    lowest = INFINITY;
    for (int i = 0; i < over.count; i++) {
        excess = greater(excess, vec3_dot(vec3_subtract(ground[0], over.corners[i]), normal) / normal.y);
        lowest = lesser(lowest, over.corners[i].y);
    }
    /* No corner need go below the surface's lowest point, however high the others were. */
    bool is_steep = excess > 0.3;
    for (int i = 0; i < 3 && excess > 0; i++)
        digger->heights[(size_t)samples[i][1] * digger->field->columns + samples[i][0]] =
            (float)(is_steep ? lesser(ground[i].y, lowest) : ground[i].y - excess);
}

static bool press(void *user, const footprint *patch, mw_structure structure) {
    digger *digger = user;
    if (++digger->pressed % 8192 == 0) TRY(progress(digger->works->arena->context, "cutting and filling", 1));
    convex surface = {.count = 4};
    if (structure == MW_TUNNEL) return true;
    for (int i = 0; i < 4; i++) surface.corners[i] = lifted(patch->corners[i], -GROUND_GAP);
    window_span span = span_of(digger, footprint_bounds(patch), digger->stride);
    for (uint32_t z = span.low[1]; z < span.high[1]; z += digger->stride) {
        for (uint32_t x = span.low[0]; x < span.high[0]; x += digger->stride) {
            uint32_t right = (uint32_t)lesser(x + digger->stride, span.high[0]),
                     far = (uint32_t)lesser(z + digger->stride, span.high[1]);
            press_triangle(digger, &surface, (const uint32_t[][2]){{x, z}, {right, far}, {right, z}});
            press_triangle(digger, &surface, (const uint32_t[][2]){{x, z}, {x, far}, {right, far}});
        }
    }
    return true;
}

static bool press_all(digger *digger, uint32_t stride) {
    const town_plan *plan = digger->works->plan;
    digger->stride = stride;
    for (size_t i = 0; i < plan->lots.count; i++) {
        footprint shape = lot_footprint(&plan->lots.items[i], 0);
        TRY(press(digger, &shape, MW_ON_GROUND));
    }
    return paving_visit(&digger->works->paving, press, digger);
}

/* Bytes of each sample are blended; weights are those of the nearest, so that they keep their sum. */
static bool resample_bytes(arena *arena, const mw_height_field *land, uint32_t factor, size_t size, bool blends,
                           const uint8_t **values) {
    const uint8_t *old = *values;
    size_t columns = (size_t)(land->columns - 1) * factor + 1, rows = (size_t)(land->rows - 1) * factor + 1;
    uint8_t *next;
    if (!old) return true;
    TRY(ALLOCATE_RAW(arena, next, columns * rows * size));
    *values = next;
    for (size_t i = 0; i < columns * rows; i++) {
        size_t x = i % columns, z = i / columns;
        double u = (double)(x % factor) / factor, v = (double)(z % factor) / factor;
        if (!blends) u = round(u), v = round(v);
        const uint8_t *near = old + (z / factor * land->columns + x / factor) * size,
                      *far = v > 0 ? near + land->columns * size : near;
        for (size_t b = 0, right = u > 0 ? size : 0; b < size; b++)
            *next++ = (uint8_t)(mix(mix(near[b], near[b + right], u), mix(far[b], far[b + right], u), v) + 0.5);
    }
    return true;
}

/* The land again, with samples close enough to follow a road. */
static bool copy_land(digger *digger) {
    works *works = digger->works;
    const mw_height_field *land = works->site->land;
    double cell = greater(land->size[0] / (land->columns - 1), land->size[2] / (land->rows - 1));
    double cells = greater(land->columns, land->rows) - 1;
    uint32_t factor = (uint32_t)greater(lesser(ceil(cell / WIDEST_CELL), floor(MOST_CELLS / cells)), 1);
    mw_height_field *field = works->field = arena_copy(works->arena, land, 1, sizeof *land);
    TRY(field);
    field->columns = (land->columns - 1) * factor + 1, field->rows = (land->rows - 1) * factor + 1;
    memcpy(field->changed, (const uint32_t[]){0, 0, field->columns, field->rows}, sizeof field->changed);
    field->normals = NULL;
    works->stride = (uint32_t)greater(floor(WIDEST_CELL * factor / cell), ceil(cells * factor / MOST_MESH_CELLS));
    works->stride = (uint32_t)lesser(works->stride, cells);
    works->extent =
        (area){land->origin[0], land->origin[2], land->origin[0] + land->size[0], land->origin[2] + land->size[2]};
    digger->field = field, digger->stride = works->stride;
    digger->cell[0] = field->size[0] / (field->columns - 1), digger->cell[1] = field->size[2] / (field->rows - 1);
    size_t count = (size_t)field->columns * field->rows;
    TRY(ALLOCATE_RAW(works->arena, digger->heights, count) &&
        ALLOCATE_RAW(works->scratch, digger->ceilings, count));
    field->heights = digger->heights;
    for (size_t i = 0; i < count; i++) {
        size_t column = i % field->columns, row = i / field->columns;
        digger->ceilings[i] = INFINITY;
        digger->heights[i] = factor == 1
                                 ? land->heights[i]
                                 : (float)field_height(land, land->origin[0] + (double)column * digger->cell[0],
                                                       land->origin[2] + (double)row * digger->cell[1]);
    }
    return resample_bytes(works->arena, land, factor, 3, true, &field->colors) &&
           resample_bytes(works->arena, land, factor, land->layer_count, false, &field->weights);
}

vec3 field_normal(const mw_height_field *field, double x, double z, double step) {
    return vec3_normalize((vec3){field_height(field, x - step, z) - field_height(field, x + step, z), 2 * step,
                                 field_height(field, x, z - step) - field_height(field, x, z + step)});
}

static bool add_normals(const digger *digger) {
    mw_height_field *field = digger->works->field;
    float *normals;
    TRY(ALLOCATE_RAW(digger->works->arena, normals, (size_t)3 * field->columns * field->rows));
    field->normals = normals;
    for (uint32_t row = 0; row < field->rows; row++) {
        for (uint32_t column = 0; column < field->columns; column++, normals += 3) {
            vec3 at = sample_at(digger, column, row);
            vec3_to_floats(field_normal(field, at.x, at.z, digger->cell[0]), normals);
        }
    }
    return true;
}

bool earthworks_build(works *works) {
    digger digger = {.works = works};
    TRY(copy_land(&digger) && bank_all(&digger));
    size_t count = (size_t)works->field->columns * works->field->rows;
    for (size_t i = 0; i < count; i++) digger.heights[i] = (float)lesser(digger.heights[i], digger.ceilings[i]);
    TRY(press_all(&digger, 1) && (works->stride == 1 || press_all(&digger, works->stride)));
    for (size_t i = 0; i < count; i++)
        digger.heights[i] = (float)clamp(digger.heights[i], 0, works->field->size[1]);
    return !(works->parts & MW_PART_NORMALS) || add_normals(&digger);
}
