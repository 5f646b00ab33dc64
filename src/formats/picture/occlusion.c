#include "formats/picture/occlusion.h"

#include "base/tasks.h"

/* Each pixel of a square of TILE a side has its own taps, and the blur over such a square then pools them all. */
enum { TILE = 3, TAP_COUNT = 12 };

typedef struct tap {
    int32_t x, y;
} tap;

typedef struct estimate {
    const raster *raster;
    float scale, reach; /* pixels in a unit of nearness; pixels */
    tap taps[TILE * TILE][TAP_COUNT];
    uint8_t *noisy, *smooth;
} estimate;

static void spread_taps(estimate *estimate, double radius) {
    const int total = TILE * TILE * TAP_COUNT;
    const double golden_angle = 2.399963229728653;
    for (int i = 0; i < total; i++) {
        double share = (i + 0.5) / total, distance = 1 + (radius - 1) * share * (0.4 + 0.6 * share);
        double angle =
            i / (TILE * TILE) * golden_angle + i % (TILE * TILE) * 4 * (2 * PI / (TILE * TILE)); // NOLINT
        estimate->taps[i % (TILE * TILE)][i / (TILE * TILE)] =
            (tap){(int32_t)round(distance * cosine(angle)), (int32_t)round(distance * sine(angle))};
    }
}

static float nearness_at(const raster *raster, int32_t x, int32_t y) {
    bool is_inside = (uint32_t)x < (uint32_t)raster->width && (uint32_t)y < (uint32_t)raster->height;
    return is_inside ? raster->nearness[(size_t)y * raster->width + x] : NOTHING_NEAR;
}

/* Of the slopes on the two sides, the gentler is the one that does not cross an edge. */
static float slope_at(const raster *raster, int32_t x, int32_t y, tap step) {
    float here = nearness_at(raster, x, y);
    float before = here - nearness_at(raster, x - step.x, y - step.y);
    float after = nearness_at(raster, x + step.x, y + step.y) - here;
    float gentler = fabsf(before) < fabsf(after) ? before : after;
    return fabsf(gentler) < 2 ? gentler : 0;
}

/* The mean sine of the angle at which the taps rise over the surface. */
static float estimate_pixel(const estimate *estimate, int32_t x, int32_t y) {
    const raster *raster = estimate->raster;
    float here = nearness_at(raster, x, y);
    float across = slope_at(raster, x, y, (tap){1, 0}) * estimate->scale;
    float down = slope_at(raster, x, y, (tap){0, 1}) * estimate->scale;
    float facing = 1 / sqrtf(1 + across * across + down * down), sum = 0;
    const tap *taps = estimate->taps[y % TILE * TILE + x % TILE];
    for (int i = 0; i < TAP_COUNT; i++) {
        float dx = (float)taps[i].x, dy = (float)taps[i].y;
        float dz = (nearness_at(raster, x + taps[i].x, y + taps[i].y) - here) * estimate->scale;
        float rise = (dz - across * dx - down * dy) * facing;
        if (rise <= 0.05f || fabsf(dz) > estimate->reach) continue;
        float distance = sqrtf(dx * dx + dy * dy + dz * dz), sine = rise / distance - 0.1f;
        if (sine > 0) sum += sine * (1 - fabsf(dz) / estimate->reach);
    }
    return sum / TAP_COUNT;
}

static bool estimate_row(context *task, void *user, size_t y, uint32_t worker) {
    (void)task, (void)worker;
    const estimate *estimate = user;
    size_t row = y * estimate->raster->width;
    for (int32_t x = 0; x < estimate->raster->width; x++)
        if (estimate->raster->nearness[row + x] != NOTHING_NEAR)
            estimate->noisy[row + x] = (uint8_t)(255 * clamp(2.2 * estimate_pixel(estimate, x, (int32_t)y), 0, 1));
    return true;
}

/* Whether two pixels side by side are likely to show one surface. */
static bool is_continuous(float a, float b, float scale) {
    return fabsf(a - b) * scale < 5;
}

static bool blur_row(context *task, void *user, size_t y, uint32_t worker) {
    (void)task, (void)worker;
    const estimate *estimate = user;
    const raster *raster = estimate->raster;
    for (int32_t x = 0; x < raster->width; x++) {
        float here = raster->nearness[y * raster->width + x];
        if (here == NOTHING_NEAR) continue;
        uint32_t sum = 0, count = 0;
        for (int32_t row = (int32_t)y - TILE / 2; row <= (int32_t)y + TILE / 2; row++)
            for (int32_t column = x - TILE / 2; column <= x + TILE / 2; column++)
                if (is_continuous(here, nearness_at(raster, column, row), estimate->scale))
                    sum += estimate->noisy[(size_t)row * raster->width + column], count++;
        estimate->smooth[y * raster->width + x] = (uint8_t)(count ? sum / count : 0);
    }
    return true;
}

bool occlusion_make(arena *arena, const survey *survey, double radius, double reach, occlusion *result) {
    const raster *raster = &survey->raster;
    double scale = survey->camera.scale;
    estimate estimate = {.raster = raster, .scale = (float)scale, .reach = (float)(reach * scale)};
    spread_taps(&estimate, greater(radius * scale, 2));
    size_t count = (size_t)raster->width * raster->height;
    TRY(ALLOCATE(arena, estimate.noisy, count) && ALLOCATE(arena, estimate.smooth, count));
    *result = (occlusion){survey, estimate.smooth};
    return tasks_run(arena->context, "shading corners", raster->height, estimate_row, &estimate) &&
           tasks_run(arena->context, NULL, raster->height, blur_row, &estimate);
}

double occlusion_at(const occlusion *occlusion, vec3 place) {
    const survey *survey = occlusion->survey;
    const raster *raster = &survey->raster;
    double x = clamp(place.x * survey->shrink - 0.5, 0, raster->width - 1.001);
    double y = clamp(place.y * survey->shrink - 0.5, 0, raster->height - 1.001);
    int32_t left = (int32_t)x, top = (int32_t)y;
    double sum = 0, total = 1e-3;
    for (int i = 0; i < 4; i++) {
        size_t index = (size_t)(top + i / 2) * raster->width + left + i % 2;
        if (!is_continuous((float)place.z, raster->nearness[index], (float)survey->camera.scale)) continue;
        double weight = (i % 2 ? x - left : 1.01 - (x - left)) * (i / 2 ? y - top : 1.01 - (y - top));
        sum += weight * occlusion->amounts[index];
        total += weight;
    }
    return sum / (255 * total);
}
