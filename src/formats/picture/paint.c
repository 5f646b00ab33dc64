#include "formats/picture/paint.h"

#include "base/tasks.h"

enum {
    BAND_ROWS = 32,
    BANDS_AT_ONCE = 16,
    MOST_SAMPLES = 4,   /* along a pixel's side */
    KEPT_FACETS = 2048, /* a power of two */
    BACKDROP_CENTRE = 0x232b3f,
    BACKDROP_CORNER = 0x0b0e17
};

/* The outline where one piece passes in front of another. It is all that parts two tunnels of one colour. */
#define CROSSING_OUTLINE 0.92

/* A worker's scratch memory. */
typedef struct easel {
    raster samples; /* of a band and its margins */
    facet *facets;  /* the latest, by a hash of their ids */
    vec3 *light;    /* of the band's pixels */
} easel;

typedef struct painting {
    const look *look;
    raster_pass pass;
    int32_t samples; /* along a pixel's side */
    int32_t margin;  /* the width of an outline, in samples */
    float step;      /* the difference in nearness that gets half of a full outline */
    easel *easels;
    int32_t top;     /* the first row of the bands being painted */
    uint8_t *pixels; /* of those bands */
} painting;

/* The samples of one pixel that show one triangle, which is shaded once for all of them. */
typedef struct fragment {
    uint32_t triangle;
    int32_t count, x_sum, y_sum;
    double weight; /* the count, less what outlines take */
} fragment;

/* How far the samples on either side stand in front of the line through this one. A plane gives 0 at any slope. */
static float sunkenness(const float *nearness, ptrdiff_t offset) {
    float before = nearness[-offset], after = nearness[offset];
    return (before > NOTHING_NEAR ? before - *nearness : 0) + (after > NOTHING_NEAR ? after - *nearness : 0);
}

static bool is_other_piece(const scene *scene, uint32_t triangle, uint32_t other) {
    return other / BATCH_SIZE != triangle / BATCH_SIZE && other != NO_TRIANGLE &&
           scene_part_of(scene, other)->piece != scene_part_of(scene, triangle)->piece;
}

static bool is_behind_other_piece(const painting *painting, const raster *samples, size_t index) {
    ptrdiff_t across = painting->margin, down = across * samples->width;
    const ptrdiff_t offsets[] = {-across, across, -down, down};
    const float *nearness = samples->nearness + index;
    const uint32_t *triangle = samples->triangles + index;
    for (size_t i = 0; i < COUNT_OF(offsets); i++)
        if (nearness[offsets[i]] > *nearness + painting->step &&
            is_other_piece(painting->look->scene, *triangle, triangle[offsets[i]]))
            return true;
    return false;
}

/* The share of a sample's light that outlines and seams leave. */
static double unlined_share(const painting *painting, const raster *samples, int32_t x, size_t index) {
    const look *look = painting->look;
    ptrdiff_t across = painting->margin, down = across * samples->width;
    if (x < across || x >= samples->width - across) return 1;
    float depth = fmaxf(sunkenness(samples->nearness + index, across), sunkenness(samples->nearness + index, down));
    double dark = 0;
    if (depth > painting->step / 2)
        dark = (!look->is_crowded && is_behind_other_piece(painting, samples, index) ? CROSSING_OUTLINE
                                                                                     : look->outline) *
               lesser(depth / painting->step - 0.5, 1);
    const uint32_t *triangle = samples->triangles + index;
    if (look->seam > dark && (is_other_piece(look->scene, *triangle, triangle[across]) ||
                              is_other_piece(look->scene, *triangle, triangle[down])))
        dark = look->seam;
    return 1 - dark;
}

static int32_t gather_fragments(const painting *painting, const raster *samples, int32_t x, int32_t y,
                                fragment *fragments) {
    int32_t side = painting->samples, count = 0;
    for (int32_t row = y * side; row < (y + 1) * side; row++) {
        for (int32_t column = x * side; column < (x + 1) * side; column++) {
            size_t index = (size_t)(row - samples->top) * samples->width + column;
            uint32_t triangle = samples->triangles[index];
            if (triangle == NO_TRIANGLE) continue;
            fragment *same = fragments;
            while (same < fragments + count && same->triangle != triangle) same++;
            if (same == fragments + count) fragments[count++] = (fragment){.triangle = triangle};
            same->count++, same->x_sum += column, same->y_sum += row;
            same->weight += unlined_share(painting, samples, column, index);
        }
    }
    return count;
}

static vec3 shade_fragment(const painting *painting, const easel *easel, const fragment *fragment) {
    const look *look = painting->look;
    facet *facet = &easel->facets[(fragment->triangle * 0x9e3779b1u >> 16) % KEPT_FACETS];
    if (!facet->part || facet->triangle != fragment->triangle)
        facet_make(look->scene, &look->camera, fragment->triangle, facet);
    /* The middle of the samples is inside the triangle, which the middle of the pixel need not be. */
    double to_pixels = 0.5 / (fragment->count * painting->samples);
    spot spot = facet_spot(facet, (2 * fragment->x_sum + fragment->count) * to_pixels,
                           (2 * fragment->y_sum + fragment->count) * to_pixels);
    return look->shade(look, facet, &spot);
}

static void paint_backdrop(const look *look, int32_t y, vec3 *row) {
    vec3 centre = colour_from_hex(&look->scene->colours, BACKDROP_CENTRE);
    vec3 corner = colour_from_hex(&look->scene->colours, BACKDROP_CORNER);
    double down = (y + 0.5) / look->camera.height - 0.45, pixel = 1.0 / look->camera.width;
    for (int32_t x = 0; x < look->camera.width; x++) {
        double across = (x + 0.5) * pixel - 0.5, light = greater(1 - 1.7 * (across * across + down * down), 0);
        row[x] = vec3_mix(corner, centre, light * light);
    }
}

static void paint_level(const painting *painting, const easel *easel, int32_t y, vec3 *row) {
    double share = 1.0 / (painting->samples * painting->samples);
    for (int32_t x = 0; x < painting->look->camera.width; x++) {
        fragment fragments[MOST_SAMPLES * MOST_SAMPLES];
        int32_t count = gather_fragments(painting, &easel->samples, x, y, fragments);
        vec3 backdrop = row[x];
        for (const fragment *f = fragments; f < fragments + count; f++) {
            vec3 light =
                vec3_add_scaled(vec3_scale(shade_fragment(painting, easel, f), f->weight), backdrop, -f->count);
            row[x] = vec3_add_scaled(row[x], light, share);
        }
    }
}

/* Added in proportion to the room that is left, so that a lamp keeps its colour. */
static void paint_glow(const look *look, int32_t y, vec3 *row) {
    for (int32_t x = 0; look->glow.cells && x < look->camera.width; x++) {
        vec3 glow = glow_at(&look->glow, x + 0.5, y + 0.5);
        vec3 room = vec3_subtract((vec3){1, 1, 1}, row[x]);
        row[x] = vec3_add_scaled(row[x], colour_multiply(glow, room), 0.45 / (1 + colour_peak(glow)));
    }
}

/* An ordered dither keeps the dark gradients free of bands, and still compresses well. */
static void encode_row(const look *look, int32_t y, const vec3 *row, uint8_t *pixels) {
    static const float dithers[2][2] = {{0.125f, 0.625f}, {0.875f, 0.375f}};
    for (int32_t x = 0; x < look->camera.width; x++)
        for (int i = 0; i < 3; i++)
            *pixels++ = colour_encode(&look->scene->colours, vec3_axis(row[x], i), dithers[y % 2][x % 2]);
}

static bool paint_band(context *task, void *user, size_t index, uint32_t worker) {
    (void)task;
    const painting *painting = user;
    const look *look = painting->look;
    easel *easel = &painting->easels[worker];
    int32_t top = painting->top + (int32_t)index * BAND_ROWS, width = look->camera.width;
    easel->samples.top = top * painting->samples - painting->margin;
    raster_draw(&painting->pass, &easel->samples);
    int32_t bottom = top + BAND_ROWS < look->camera.height ? top + BAND_ROWS : look->camera.height;
    for (int32_t y = top; y < bottom; y++) {
        vec3 *row = easel->light + (size_t)(y - top) * width;
        paint_backdrop(look, y, row);
        if (look->underlay) look->underlay(look, y, row);
        if (look->scene->batch_count > 0) paint_level(painting, easel, y, row);
        paint_glow(look, y, row);
    }
    overlay_draw(&look->overlay, top, bottom, width, easel->light);
    for (int32_t y = top; y < bottom; y++)
        encode_row(look, y, easel->light + (size_t)(y - top) * width,
                   painting->pixels + 3 * (size_t)(y - painting->top) * width);
    return true;
}

static bool easel_make(arena *arena, const painting *painting, easel *easel) {
    raster *samples = &easel->samples;
    samples->width = painting->pass.camera.width;
    samples->height = BAND_ROWS * painting->samples + 2 * painting->margin;
    size_t count = (size_t)samples->width * samples->height;
    return ALLOCATE_RAW(arena, samples->nearness, count) && ALLOCATE_RAW(arena, samples->triangles, count) &&
           ALLOCATE(arena, easel->facets, KEPT_FACETS) &&
           ALLOCATE_RAW(arena, easel->light, (size_t)BAND_ROWS * painting->look->camera.width);
}

static bool painting_make(arena *arena, const look *look, painting *painting) {
    const camera *camera = &look->camera;
    double side = greater(camera->width, camera->height), line_width = ceil(side / 2560);
    int32_t samples = side <= 1024 ? MOST_SAMPLES : side <= 2560 ? 3 : 2;
    *painting = (struct painting){
        .look = look,
        .pass = {look->scene, camera_resized(camera, samples), look->backs, camera->back, samples, NULL},
        .samples = samples,
        .margin = (int32_t)line_width * samples, /* whole pixels, or it would outline the grain of blending */
        .step = (float)(7 * line_width / camera->scale),
    };
    uint32_t workers = tasks_worker_count(arena->context, BANDS_AT_ONCE);
    TRY(raster_prepare(arena, &painting->pass) && ALLOCATE(arena, painting->easels, workers));
    for (uint32_t i = 0; i < workers; i++) TRY(easel_make(arena, painting, &painting->easels[i]));
    return ALLOCATE_RAW(arena, painting->pixels, 3 * (size_t)camera->width * BAND_ROWS * BANDS_AT_ONCE);
}

bool paint(arena *arena, const look *look, rows_function *take_rows, void *user) {
    const char *stage = "painting the picture";
    painting painting;
    TRY(painting_make(arena, look, &painting));
    int32_t height = look->camera.height;
    int32_t most_rows = BAND_ROWS * (int32_t)lesser(4 * arena->context->call.threads, BANDS_AT_ONCE);
    for (; painting.top < height; painting.top += most_rows) {
        int32_t rows = height - painting.top < most_rows ? height - painting.top : most_rows;
        TRY(progress(arena->context, stage, (double)painting.top / height));
        TRY(tasks_run(arena->context, NULL, (rows + BAND_ROWS - 1) / BAND_ROWS, paint_band, &painting));
        TRY(take_rows(user, painting.pixels, rows));
    }
    return true;
}
