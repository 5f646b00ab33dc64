#include "formats/picture/raster.h"

#include "base/tasks.h"
#include "formats/picture/facet.h"

enum { BAND_ROWS = 128 };

/* More than a scene's depth, so that it puts a back face behind every front face. */
#define SETBACK 4.0f

/* A triangle must be this much nearer to win, so that of two in one plane the first is drawn and not a mixture. */
#define TIE 5e-7f

typedef struct row_range {
    int32_t first, end;
} row_range;

/* The first pixel whose centre is at or after the coordinate, from `low` to `high`. NaN gives `low`. */
static int32_t pixel_from(double coordinate, int32_t low, int32_t high) {
    double place = clamp(coordinate - 0.5, low, high);
    int32_t whole = (int32_t)place;
    return whole + (whole < place);
}

bool raster_prepare(arena *arena, raster_pass *pass) {
    const scene *scene = pass->scene;
    TRY(ALLOCATE_RAW(arena, pass->rows, scene->batch_count));
    affine projection = camera_projection(&pass->camera);
    for (size_t i = 0; i < scene->batch_count; i++) {
        const batch *batch = &scene->batches[i];
        const part *part = &scene->parts[batch->part];
        affine transform = affine_multiply(&projection, &part->placement);
        double low = INFINITY, high = -INFINITY;
        for (uint32_t v = 0; v < 3 * batch->count; v++) {
            double y = part_vertex(part, &transform, batch->indices[v]).y;
            low = lesser(low, y), high = greater(high, y);
        }
        int32_t height = pass->camera.height;
        pass->rows[i] = (row_range){pixel_from(low, 0, height), pixel_from(high, 0, height)};
    }
    return true;
}

typedef struct triangle {
    uint32_t id;
    vec3 a, b, c;        /* from top to bottom, in the camera's space */
    double across, down; /* the change in nearness a pixel */
    const facet *holes;  /* NULL if it is opaque */
} triangle;

static bool is_hole(const raster_pass *pass, const facet *facet, int32_t x, int32_t y) {
    const mw_material *material = facet->part->surface->material;
    spot spot = facet_spot(facet, x + 0.5, y + 0.5);
    double alpha;
    facet_base_colour(facet, &spot, &alpha);
    if (material->alpha_mode == MW_ALPHA_MASK) return alpha < material->alpha_cutoff;
    int32_t side = pass->samples, rank = x % side * side + (x + y) % side;
    return alpha * side * side < rank + 0.5;
}

static void fill_span(const raster_pass *pass, const raster *target, const triangle *t, int32_t y, int32_t first,
                      int32_t end) {
    size_t row = (size_t)(y - target->top) * target->width;
    double start = t->a.z + t->across * (first + 0.5 - t->a.x) + t->down * (y + 0.5 - t->a.y);
    for (int32_t x = first; x < end; x++) {
        double nearness = start + t->across * (x - first);
        if (!((float)nearness > target->nearness[row + x] + TIE)) continue;
        if (t->holes && is_hole(pass, t->holes, x, y)) continue;
        target->nearness[row + x] = (float)nearness;
        if (target->triangles) target->triangles[row + x] = t->id;
    }
}

static double slope(vec3 upper, vec3 lower) {
    return lower.y > upper.y ? (lower.x - upper.x) / (lower.y - upper.y) : 0;
}

/* Every edge is followed from its upper end, so two triangles that share it leave no gap. */
static void fill_rows(const raster_pass *pass, const raster *target, const triangle *t, row_range rows) {
    double whole = slope(t->a, t->c), upper = slope(t->a, t->b), lower = slope(t->b, t->c);
    for (int32_t y = rows.first; y < rows.end; y++) {
        double centre = y + 0.5, one = t->a.x + (centre - t->a.y) * whole;
        double other = centre < t->b.y ? t->a.x + (centre - t->a.y) * upper : t->b.x + (centre - t->b.y) * lower;
        fill_span(pass, target, t, y, pixel_from(lesser(one, other), 0, target->width),
                  pixel_from(greater(one, other), 0, target->width));
    }
}

static void put_in_order(vec3 *upper, vec3 *lower) {
    if (upper->y <= lower->y) return;
    vec3 held = *upper;
    *upper = *lower, *lower = held;
}

/* `viewer` is such that its dot product with a front face's cross product in the camera's space is positive. */
static void draw_batch(const raster_pass *pass, const raster *target, const affine *projection, vec3 viewer,
                       uint32_t index) {
    const batch *batch = &pass->scene->batches[index];
    const part *part = &pass->scene->parts[batch->part];
    const mw_material *material = part->surface->material;
    affine transform = affine_multiply(projection, &part->placement);
    int32_t bottom = target->top + target->height, top = target->top > 0 ? target->top : 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t *indices = batch->indices + 3 * i;
        vec3 a = part_vertex(part, &transform, indices[0]), b = part_vertex(part, &transform, indices[1]);
        vec3 c = part_vertex(part, &transform, indices[2]);
        row_range rows = {pixel_from(lesser(a.y, lesser(b.y, c.y)), top, bottom),
                          pixel_from(greater(a.y, greater(b.y, c.y)), top, bottom)};
        if (rows.first >= rows.end) continue;
        vec3 normal = vec3_cross(vec3_subtract(b, a), vec3_subtract(c, a));
        bool is_back = (vec3_dot(normal, viewer) < 0) != part->is_mirrored;
        if (!(fabs(normal.z) > 1e-9) || (is_back && pass->backs == BACKS_CULLED && !part->shows_backs)) continue;

        triangle t = {index * BATCH_SIZE + i, a, b, c, -normal.x / normal.z, -normal.y / normal.z, NULL};
        put_in_order(&t.a, &t.b), put_in_order(&t.b, &t.c), put_in_order(&t.a, &t.b);
        if (is_back && pass->backs == BACKS_BEHIND) t.a.z -= SETBACK;
        facet facet;
        if (material->alpha_mode != MW_ALPHA_OPAQUE) {
            facet_make(pass->scene, &pass->camera, t.id, &facet);
            t.holes = &facet;
        }
        fill_rows(pass, target, &t, rows);
    }
}

void raster_draw(const raster_pass *pass, const raster *target) {
    size_t count = (size_t)target->width * target->height;
    float *nearness = target->nearness;
    uint32_t *triangles = target->triangles;
    for (size_t i = 0; i < count; i++) nearness[i] = NOTHING_NEAR;
    if (triangles)
        for (size_t i = 0; i < count; i++) triangles[i] = NO_TRIANGLE;

    /* With y down, the projection is a mirror. */
    affine projection = camera_projection(&pass->camera);
    vec3 viewer = vec3_scale(affine_direction(&projection, pass->viewer), -1);
    for (uint32_t i = 0; i < pass->scene->batch_count; i++) {
        row_range rows = pass->rows[i];
        if (rows.first < rows.end && rows.end > target->top && rows.first < target->top + target->height)
            draw_batch(pass, target, &projection, viewer, i);
    }
    if (pass->backs != BACKS_BEHIND) return;
    for (size_t i = 0; i < count; i++)
        nearness[i] += ((nearness[i] < -SETBACK / 2) & (nearness[i] != NOTHING_NEAR)) ? SETBACK : 0;
}

typedef struct whole_job {
    const raster_pass *pass;
    const raster *whole;
} whole_job;

static bool draw_band(context *task, void *user, size_t index, uint32_t worker) {
    (void)task, (void)worker;
    const whole_job *job = user;
    raster band = *job->whole;
    band.top = (int32_t)index * BAND_ROWS;
    band.height = band.height - band.top < BAND_ROWS ? band.height - band.top : BAND_ROWS;
    band.nearness += (size_t)band.top * band.width;
    if (band.triangles) band.triangles += (size_t)band.top * band.width;
    raster_draw(job->pass, &band);
    return true;
}

bool raster_draw_whole(arena *arena, raster_pass pass, const char *stage, bool wants_triangles, raster *result) {
    *result = (raster){.width = pass.camera.width, .height = pass.camera.height};
    size_t count = (size_t)result->width * result->height;
    TRY(raster_prepare(arena, &pass) && ALLOCATE_RAW(arena, result->nearness, count));
    TRY(!wants_triangles || ALLOCATE_RAW(arena, result->triangles, count));
    whole_job job = {&pass, result};
    return tasks_run(arena->context, stage, (result->height + BAND_ROWS - 1) / BAND_ROWS, draw_band, &job);
}
