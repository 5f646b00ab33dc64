#include "generators/formation/steps/track.h"

enum { SAMPLES_A_SEGMENT = 64 };

quat turn_between(vec3 from, vec3 to) {
    vec3 axis = vec3_cross(from, to);
    double closeness = 1 + vec3_dot(from, to);
    if (closeness > 1e-12) return quat_normalize((quat){axis.x, axis.y, axis.z, closeness});
    axis = vec3_normalize(vec3_cross(from, fabs(from.x) < 0.9 ? (vec3){1, 0, 0} : (vec3){0, 1, 0}));
    return (quat){axis.x, axis.y, axis.z, 0};
}

/* Unit, between those of the segments on either side. */
static vec3 heading_at(const vec3 *points, size_t count, size_t index) {
    vec3 in = vec3_normalize(vec3_subtract(points[index], points[index - (index > 0)]));
    return vec3_normalize(
        vec3_add(in, vec3_normalize(vec3_subtract(points[index + (index + 1 < count)], points[index]))));
}

/* Each segment is a cubic whose handles suit its own length, so uneven points make no loops. */
static vec3 point_at(const vec3 *points, size_t count, size_t segment, double share) {
    vec3 from = points[segment], to = points[segment + 1];
    double handle = vec3_distance(from, to) / 3;
    vec3 controls[] = {from, vec3_add_scaled(from, heading_at(points, count, segment), handle),
                       vec3_add_scaled(to, heading_at(points, count, segment + 1), -handle), to};
    for (size_t left = 3; left > 0; left--)
        for (size_t i = 0; i < left; i++) controls[i] = vec3_mix(controls[i], controls[i + 1], share);
    return controls[0];
}

bool track_make(arena *arena, const vec3 *points, size_t count, track *track) {
    size_t last = (count - 1) * SAMPLES_A_SEGMENT;
    track_sample *samples;
    TRY(ALLOCATE(arena, samples, last + 1));
    for (size_t i = 0; i < last; i++)
        samples[i].position =
            point_at(points, count, i / SAMPLES_A_SEGMENT, (double)(i % SAMPLES_A_SEGMENT) / SAMPLES_A_SEGMENT);
    samples[last].position = points[count - 1];
    vec3 heading = {0, -1, 0};
    quat rotation = QUAT_IDENTITY;
    for (size_t i = 0; i <= last; i++) {
        vec3 before = samples[i - (i > 0)].position,
             next = vec3_normalize(vec3_subtract(samples[i + (i < last)].position, before));
        if (vec3_length(next) > 0) rotation = quat_multiply(turn_between(heading, next), rotation), heading = next;
        samples[i].rotation = rotation;
        samples[i].along = samples[i - (i > 0)].along + vec3_distance(before, samples[i].position);
    }
    *track = (struct track){samples, last + 1, samples[last].along};
    return true;
}

track_sample track_at(const track *track, double along) {
    size_t low = 0, high = track->count - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(track->samples[middle].along <= along ? &low : &high) = middle;
    }
    const track_sample *from = &track->samples[low], *to = &track->samples[high];
    double share = to->along > from->along ? clamp((along - from->along) / (to->along - from->along), 0, 1) : 0;
    quat a = from->rotation, b = to->rotation;
    return (track_sample){along, vec3_mix(from->position, to->position, share),
                          quat_normalize((quat){mix(a.x, b.x, share), mix(a.y, b.y, share), mix(a.z, b.z, share),
                                                mix(a.w, b.w, share)})};
}
