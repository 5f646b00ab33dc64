/* Each primitive is a profile that is turned round the Y axis. */
#include "generators/formation/primitives.h"

#include "base/maths.h"

enum { MOST_POINTS = 9 };

typedef struct profile_point {
    double radius, height;
} profile_point;

/* From the bottom up on the outside. A radius is that of the middle of a side if it `is_square`. */
typedef struct profile {
    const char *name;
    uint32_t sides, point_count;
    profile_point points[MOST_POINTS];
    bool is_square;
    bool is_round, is_soft; /* shaded smoothly round the axis, and along the profile */
} profile;

/* clang-format off */
static const profile profiles[PRIMITIVE_COUNT] = {
    {"cube", 4, 4, {{0, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {0, 0.5}}, .is_square = true},
    {"sphere", 12, 9, {{0, -0.5}, {0.1913, -0.4619}, {0.3536, -0.3536}, {0.4619, -0.1913}, {0.5, 0}, {0.4619, 0.1913},
                       {0.3536, 0.3536}, {0.1913, 0.4619}, {0, 0.5}}, .is_round = true, .is_soft = true},
    {"cylinder", 16, 4, {{0, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {0, 0.5}}, .is_round = true},
    {"cone", 16, 3, {{0, -0.5}, {0.5, -0.5}, {0, 0.5}}, .is_round = true},
    {"pyramid", 4, 3, {{0, -0.5}, {0.5, -0.5}, {0, 0.5}}, .is_square = true},
    {"octahedron", 4, 3, {{0, -0.5}, {0.5, 0}, {0, 0.5}}, .is_square = false},
    {"prism", 6, 4, {{0, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {0, 0.5}}, .is_square = false},
    {"torus", 24, 7, {{0.5, 0}, {0.45, 0.0866}, {0.35, 0.0866}, {0.3, 0}, {0.35, -0.0866}, {0.45, -0.0866}, {0.5, 0}},
     .is_round = true, .is_soft = true},
    {"hoop", 32, 5, {{0.5, -0.015}, {0.5, 0.015}, {0.47, 0.015}, {0.47, -0.015}, {0.5, -0.015}}, .is_round = true},
};
/* clang-format on */

typedef struct lathe {
    const profile *profile;
    float *positions, *normals;
    uint32_t *indices;
    uint32_t vertex_count, index_count;
} lathe;

/* `side` may be a fraction. */
static vec3 outward(const profile *profile, double side) {
    double angle = 2 * PI * (fmod(side, profile->sides) + (profile->is_square ? 0.5 : 0)) / profile->sides;
    return (vec3){sine(angle), 0, cosine(angle)};
}

static profile_point band_normal(const profile *profile, uint32_t band) {
    profile_point from = profile->points[band], to = profile->points[band + 1];
    vec3 normal = vec3_normalize((vec3){to.height - from.height, from.radius - to.radius, 0});
    return (profile_point){normal.x, normal.y};
}

static profile_point point_normal(const profile *profile, uint32_t band, uint32_t point) {
    uint32_t bands = profile->point_count - 1;
    if (!profile->is_soft) return band_normal(profile, band);
    if (profile->points[point].radius == 0) return (profile_point){0, profile->points[point].height};
    profile_point a = band_normal(profile, (point + bands - 1) % bands), b = band_normal(profile, point % bands);
    return (profile_point){a.radius + b.radius, a.height + b.height};
}

static uint32_t add_vertex(lathe *lathe, uint32_t band, uint32_t point, uint32_t side, double normal_side) {
    const profile *profile = lathe->profile;
    profile_point at = profile->points[point], facing = point_normal(profile, band, point);
    vec3 position = vec3_scale(outward(profile, side), at.radius * (profile->is_square ? sqrt(2) : 1));
    /* A flat side lies nearer to the axis than its corners, and so is steeper than their profile. */
    double flattening = profile->is_round || profile->is_square ? 1 : cosine(PI / profile->sides);
    vec3 normal = vec3_scale(outward(profile, profile->is_round ? side : normal_side), facing.radius);
    position.y = at.height, normal.y = facing.height * flattening;
    vec3_to_floats(position, lathe->positions + 3 * (size_t)lathe->vertex_count);
    vec3_to_floats(vec3_normalize(normal), lathe->normals + 3 * (size_t)lathe->vertex_count);
    return lathe->vertex_count++;
}

static void add_triangle(lathe *lathe, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t *indices = lathe->indices + lathe->index_count;
    indices[0] = a, indices[1] = b, indices[2] = c;
    lathe->index_count += 3;
}

/* A fan from a corner, which takes two triangles fewer than one from the middle. */
static void add_cap(lathe *lathe, uint32_t band, bool is_top) {
    uint32_t sides = lathe->profile->sides, first = lathe->vertex_count;
    for (uint32_t i = 0; i < sides; i++) add_vertex(lathe, band, band + !is_top, is_top ? i : sides - i, 0);
    for (uint32_t i = 2; i < sides; i++) add_triangle(lathe, first, first + i - 1, first + i);
}

static void add_band(lathe *lathe, uint32_t band) {
    profile_point low = lathe->profile->points[band], high = lathe->profile->points[band + 1];
    if (low.height == high.height && (low.radius == 0 || high.radius == 0)) {
        add_cap(lathe, band, high.radius == 0);
        return;
    }
    for (uint32_t side = 0; side < lathe->profile->sides; side++) {
        uint32_t first = add_vertex(lathe, band, band, side, side + 0.5);
        if (low.radius > 0) add_vertex(lathe, band, band, side + 1, side + 0.5);
        if (high.radius > 0) add_vertex(lathe, band, band + 1, side + 1, side + 0.5);
        uint32_t last = add_vertex(lathe, band, band + 1, side, side + 0.5);
        for (uint32_t corner = first + 2; corner <= last; corner++) add_triangle(lathe, first, corner - 1, corner);
    }
}

bool primitive_make(arena *arena, size_t index, mw_mesh *mesh) {
    lathe lathe = {.profile = &profiles[index]};
    size_t faces = (size_t)lathe.profile->sides * (lathe.profile->point_count - 1);
    mw_primitive *primitive;
    TRY(ALLOCATE(arena, lathe.positions, 12 * faces) && ALLOCATE(arena, lathe.normals, 12 * faces) &&
        ALLOCATE(arena, lathe.indices, 6 * faces) && ALLOCATE(arena, primitive, 1));
    for (uint32_t band = 0; band + 1 < lathe.profile->point_count; band++) add_band(&lathe, band);
    *primitive = (mw_primitive){.topology = MW_TRIANGLES,
                                .material = -1,
                                .vertex_count = lathe.vertex_count,
                                .positions = lathe.positions,
                                .normals = lathe.normals,
                                .indices = lathe.indices,
                                .index_count = lathe.index_count};
    *mesh = (mw_mesh){lathe.profile->name, primitive, 1};
    return true;
}
