/* Moves a surface's vertices and keeps its triangles, so what was closed stays closed. */
#include "generators/shape/forms.h"

#include "base/hash.h"

/* A cross-section of no size would weld into a point that is no surface. */
#define THINNEST 0.004

/* The inside of a bend stays this far short of its centre, beyond which it would turn inside out. */
#define TIGHTEST 0.95

typedef struct spine {
    vec3 centre, size;
    double low, length;
} spine;

static spine spine_of(const sculpture *sculpture, int axis) {
    solid whole = sculpture_solid(sculpture);
    box3 bounds = solid_bounds(&whole);
    return (spine){box3_centre(bounds), box3_size(bounds), vec3_axis(bounds.low, axis),
                   vec3_axis(box3_size(bounds), axis)};
}

static double share_along(const spine *spine, vec3 point, int axis) {
    return spine->length > 0 ? clamp((vec3_axis(point, axis) - spine->low) / spine->length, 0, 1) : 0;
}

/* In spans of the average length. */
static double place_of(const profile *profile, size_t i) {
    return profile->positions ? profile->positions[i] * (double)(profile->count - 1) : (double)i;
}

static double span_after(const profile *profile, size_t i) {
    return greater(place_of(profile, i + 1) - place_of(profile, i), 1e-9);
}

static double slope_after(const profile *profile, size_t i) {
    return (profile->factors[i + 1] - profile->factors[i]) / span_after(profile, i);
}

/* The harmonic mean of the slopes on either side is flat at a peak, and never steep enough to overshoot. */
static double slope_at(const profile *profile, size_t i) {
    if (i == 0) return slope_after(profile, 0);
    double before = slope_after(profile, i - 1), after = i + 1 < profile->count ? slope_after(profile, i) : before;
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

static double profile_at(const profile *profile, double share) {
    if (profile->count == 1) return profile->factors[0];
    double place = share * (double)(profile->count - 1);
    size_t i = 0;
    while (i + 2 < profile->count && place >= place_of(profile, i + 1)) i++;
    double span = span_after(profile, i), t = (place - place_of(profile, i)) / span;
    double rise = profile->factors[i + 1] - profile->factors[i], straight = profile->factors[i] + rise * t;
    if (!profile->is_smooth) return straight;
    return straight +
           t * (1 - t) * mix(span * slope_at(profile, i) - rise, rise - span * slope_at(profile, i + 1), t);
}

void deform_by_profile(sculpture *sculpture, int axis, const bool scales_axis[3], const profile *profile) {
    spine spine = spine_of(sculpture, axis);
    for (size_t i = 0; i < sculpture->positions.count; i++) {
        vec3 *point = &sculpture->positions.items[i], centre = spine.centre;
        double factor = greater(profile_at(profile, share_along(&spine, *point, axis)), THINNEST);
        if (scales_axis[0]) point->x = mix(centre.x, point->x, factor);
        if (scales_axis[1]) point->y = mix(centre.y, point->y, factor);
        if (scales_axis[2]) point->z = mix(centre.z, point->z, factor);
    }
}

void deform_bend(sculpture *sculpture, int axis, int towards, double angle) {
    spine spine = spine_of(sculpture, axis);
    if (fabs(angle) < 1e-6 || spine.length <= 0) return;
    double radius = spine.length / angle, middle = vec3_axis(spine.centre, towards);
    double squeeze = lesser(1, TIGHTEST * fabs(radius) / (vec3_axis(spine.size, towards) / 2));
    for (size_t i = 0; i < sculpture->positions.count; i++) {
        double point[3], sine, cosine;
        vec3_to_doubles(sculpture->positions.items[i], point);
        sine_cosine((point[axis] - spine.low) / radius, &sine, &cosine);
        double aside = point[towards] - middle, arm = radius - (aside * angle > 0 ? aside * squeeze : aside);
        point[towards] = middle + radius - arm * cosine, point[axis] = spine.low + arm * sine;
        sculpture->positions.items[i] = vec3_from_doubles(point);
    }
}

void deform_twist(sculpture *sculpture, int axis, double angle) {
    spine spine = spine_of(sculpture, axis);
    for (size_t i = 0; i < sculpture->positions.count; i++) {
        vec3 *point = &sculpture->positions.items[i];
        quat turn = quat_from_vector(vec3_on_axis(axis, angle * share_along(&spine, *point, axis)));
        affine about_centre = affine_rigid(spine.centre, turn);
        *point = affine_point(&about_centre, vec3_subtract(*point, spine.centre));
    }
}

static double fade(double t) {
    return t * t * t * (t * (6 * t - 15) + 10);
}

/* Gradient noise in three dimensions, from about -1 to 1. The terrain's has only two. */
static double noise_in_space(uint64_t seed, vec3 point) {
    vec3 cell = {floor(point.x), floor(point.y), floor(point.z)}, within = vec3_subtract(point, cell);
    vec3 share = {fade(within.x), fade(within.y), fade(within.z)};
    double sum = 0;
    for (int k = 0; k < 8; k++) {
        vec3 corner = {k & 1, k >> 1 & 1, k >> 2}, at = vec3_add(cell, corner);
        uint64_t bits = hash_number(hash_number(hash_number(seed, at.x), at.y), at.z);
        vec3 gradient = {(double)(bits & 0xffff) - 32767.5, (double)(bits >> 16 & 0xffff) - 32767.5,
                         (double)(bits >> 32 & 0xffff) - 32767.5};
        sum += vec3_dot(vec3_normalize(gradient), vec3_subtract(within, corner)) *
               mix(1 - share.x, share.x, corner.x) * mix(1 - share.y, share.y, corner.y) *
               mix(1 - share.z, share.z, corner.z);
    }
    return 2 * sum;
}

static double height_at(const bumps *bumps, vec3 point) {
    double sum = 0, total = 0, weight = 1;
    point = vec3_scale(point, 1 / bumps->wavelength);
    for (int32_t octave = 0; octave < bumps->octaves; octave++) {
        /* The offset keeps the lattice's zeros away from round coordinates. */
        point = vec3_add(point, (vec3){0.37, 0.61, 0.23});
        sum += weight * noise_in_space(hash_integer(bumps->seed, (uint64_t)octave), point);
        total += weight * weight, weight /= 2, point = vec3_scale(point, 2);
    }
    return bumps->amount * clamp(sum / sqrt(total), -1, 1);
}

bool deform_by_noise(sculpture *sculpture, const bumps *bumps) {
    solid whole = sculpture_solid(sculpture);
    vec3 *normals;
    TRY(ALLOCATE(sculpture->arena, normals, whole.vertex_count));
    for (size_t t = 0; t < whole.triangle_count; t++) {
        vec3 normal = solid_face_normal(&whole, t);
        for (const uint32_t *at = whole.indices + 3 * t; at < whole.indices + 3 * t + 3; at++)
            normals[*at] = vec3_add(normals[*at], normal);
    }
    for (size_t i = 0; i < whole.vertex_count; i++) {
        vec3 *point = &sculpture->positions.items[i];
        if (i % 65536 == 0)
            TRY(progress(sculpture->arena->context, "adding noise", (double)i / (double)whole.vertex_count));
        *point = vec3_add_scaled(*point, vec3_normalize(normals[i]), height_at(bumps, *point));
    }
    return true;
}
