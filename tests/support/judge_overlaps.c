#include "support/judge.h"

#include <stdlib.h>

#define CROSSING_DEPTH 2e-4
/* A wall that stands on the middle of a floor's face sinks a little into it when both are bent. */
#define FOLD_DEPTH 5e-3
#define FLAT_DISTANCE 5e-4
#define FLAT_AREA 1e-4

static vec3 unit_normal(const vec3 a[3]) {
    return vec3_normalize(vec3_cross(vec3_subtract(a[1], a[0]), vec3_subtract(a[2], a[0])));
}

/* Keeps the part of a polygon that is no further along `normal` than `limit`. */
static size_t clip(vec3 *polygon, size_t count, vec3 normal, double limit) {
    vec3 kept[16];
    size_t kept_count = 0;
    for (size_t i = 0; i < count && kept_count + 2 <= COUNT_OF(kept); i++) {
        vec3 from = polygon[i], to = polygon[(i + 1) % count];
        double p = vec3_dot(from, normal) - limit, q = vec3_dot(to, normal) - limit;
        if (p <= 0) kept[kept_count++] = from;
        if (p * q < 0) kept[kept_count++] = vec3_mix(from, to, p / (p - q));
    }
    for (size_t i = 0; i < kept_count; i++) polygon[i] = kept[i];
    return kept_count;
}

/* The area of `b` that is straight above or below `a`. */
static double shared_area(const vec3 a[3], vec3 normal, const vec3 b[3]) {
    vec3 polygon[16] = {b[0], b[1], b[2]}, sum = {0};
    size_t count = 3;
    for (int i = 0; i < 3; i++) {
        vec3 outward = vec3_cross(vec3_subtract(a[(i + 1) % 3], a[i]), normal);
        count = clip(polygon, count, outward, vec3_dot(a[i], outward));
    }
    for (size_t i = 2; i < count; i++)
        sum = vec3_add(
            sum, vec3_cross(vec3_subtract(polygon[i - 1], polygon[0]), vec3_subtract(polygon[i], polygon[0])));
    return fabs(vec3_dot(sum, normal)) / 2;
}

typedef struct stretch {
    double low, high;
} stretch;

static stretch stretch_with(stretch stretch, double value) {
    return (struct stretch){fmin(stretch.low, value), fmax(stretch.high, value)};
}

static stretch heights_over(const vec3 a[3], vec3 on_plane, vec3 normal, double heights[3]) {
    stretch all = {INFINITY, -INFINITY};
    for (int i = 0; i < 3; i++)
        all = stretch_with(all, heights[i] = vec3_dot(vec3_subtract(a[i], on_plane), normal));
    return all;
}

/* Where the triangle cuts the plane that the heights are measured from, along a line in that plane. */
static stretch cut_along(const vec3 a[3], const double heights[3], vec3 line) {
    stretch cut = {INFINITY, -INFINITY};
    for (int i = 0; i < 3; i++) {
        double p = heights[i], q = heights[(i + 1) % 3];
        if ((p > 0) != (q > 0))
            cut = stretch_with(cut, vec3_dot(vec3_mix(a[i], a[(i + 1) % 3], p / (p - q)), line));
    }
    return cut;
}

meeting judge_triangles(const vec3 a[3], const vec3 b[3], double depth) {
    vec3 m = unit_normal(a), n = unit_normal(b);
    double a_heights[3], b_heights[3];
    stretch p = heights_over(a, b[0], n, a_heights), q = heights_over(b, a[0], m, b_heights);
    if (fmin(fmax(-p.low, p.high), fmax(-q.low, q.high)) < FLAT_DISTANCE && fabs(vec3_dot(m, n)) > 0.99)
        return shared_area(a, m, b) > FLAT_AREA ? MEETING_FLAT : MEETING_NONE;
    if (p.low > -depth || p.high < depth || q.low > -depth || q.high < depth) return MEETING_NONE;
    vec3 line = vec3_normalize(vec3_cross(m, n));
    p = cut_along(a, a_heights, line), q = cut_along(b, b_heights, line);
    return fmin(p.high - q.low, q.high - p.low) > depth ? MEETING_CROSSING : MEETING_NONE;
}

typedef struct boxed_face {
    box3 box;
    vec3 at[3];
    uint32_t group; /* its piece, or for a fold its connected surface */
} boxed_face;

static boxed_face boxed(const world *world, size_t index, uint32_t group) {
    boxed_face face = {.box = BOX3_EMPTY, .group = group};
    for (int k = 0; k < 3; k++)
        face.box = box3_with(face.box, face.at[k] = world->points[world->faces[index].at[k]]);
    face.box = box3_grown(face.box, FLAT_DISTANCE / 2);
    return face;
}

static int compare_left_sides(const void *left, const void *right) {
    const boxed_face *a = left, *b = right;
    return (a->box.low.x > b->box.low.x) - (a->box.low.x < b->box.low.x);
}

/* Tries every two faces whose boxes touch, and sets a bit for each kind of meeting. */
static unsigned try_all_pairs(boxed_face *faces, size_t count, bool within_groups) {
    unsigned found = 0;
    qsort(faces, count, sizeof *faces, compare_left_sides);
    for (const boxed_face *a = faces; a < faces + count; a++)
        for (const boxed_face *b = a + 1; b < faces + count && b->box.low.x <= a->box.high.x; b++)
            if ((a->group == b->group) == within_groups && box3_overlaps(a->box, b->box))
                found |= 1u << judge_triangles(a->at, b->at, within_groups ? FOLD_DEPTH : CROSSING_DEPTH);
    return found;
}

/* The share of all directions from the point in which the piece is seen: its winding number. */
static double surrounding(const world *world, const world_piece *piece, vec3 point) {
    double angle = 0;
    for (size_t f = piece->first_face; f < piece->first_face + piece->face_count; f++) {
        vec3 to[3];
        for (int k = 0; k < 3; k++)
            to[k] = vec3_normalize(vec3_subtract(world->points[world->faces[f].at[k]], point));
        angle += 2 * atan2(vec3_dot(to[0], vec3_cross(to[1], to[2])),
                           1 + vec3_dot(to[0], to[1]) + vec3_dot(to[1], to[2]) + vec3_dot(to[2], to[0]));
    }
    return fabs(angle) / (720 * DEGREE);
}

static bool is_inside(const world *world, const world_piece *inner, const world_piece *outer) {
    return box3_contains(box3_grown(outer->box, 0.01), inner->box) &&
           surrounding(world, outer, box3_centre(inner->box)) > 0.6;
}

static void judge_pair(const world *world, const world_piece *const pair[2], boxed_face *faces, overlaps *found) {
    size_t count = 0;
    for (uint32_t side = 0; side < 2; side++) {
        box3 other = box3_grown(pair[1 - side]->box, FLAT_DISTANCE);
        for (size_t f = 0; f < pair[side]->face_count; f++) {
            faces[count] = boxed(world, pair[side]->first_face + f, side);
            count += box3_overlaps(faces[count].box, other);
        }
    }
    unsigned meetings = try_all_pairs(faces, count, false);
    found->crossing += meetings >> MEETING_CROSSING & 1;
    found->flat += meetings >> MEETING_FLAT & 1;
    found->inside += is_inside(world, pair[0], pair[1]) || is_inside(world, pair[1], pair[0]);
}

/* Separate parts, such as a post that is sunk into the floor, may cross. */
static bool is_folded(const world *world, const world_piece *piece, uint32_t *surfaces, boxed_face *faces) {
    const world_face *own = world->faces + piece->first_face;
    for (size_t f = 0; f < piece->face_count; f++)
        for (int k = 0; k < 3; k++) surfaces[world->welded[own[f].at[k]]] = world->welded[own[f].at[k]];
    for (size_t f = 0; f < piece->face_count; f++)
        for (int k = 1; k < 3; k++) groups_join(surfaces, world->welded[own[f].at[0]], world->welded[own[f].at[k]]);
    for (size_t f = 0; f < piece->face_count; f++)
        faces[f] = boxed(world, piece->first_face + f, groups_find(surfaces, world->welded[own[f].at[0]]));
    return try_all_pairs(faces, piece->face_count, true) >> MEETING_CROSSING & 1;
}

overlaps judge_overlaps(const world *world) {
    overlaps found = {0};
    boxed_face *faces = calloc(world->face_count + 1, sizeof *faces);
    uint32_t *surfaces = groups_make(world->point_count);
    for (const world_piece *a = world->pieces; a < world->pieces + world->piece_count; a++) {
        found.folded += is_folded(world, a, surfaces, faces);
        for (const world_piece *b = world->pieces; b < a; b++)
            if (box3_overlaps(box3_grown(a->box, FLAT_DISTANCE), b->box))
                judge_pair(world, (const world_piece *[]){a, b}, faces, &found);
    }
    free(faces), free(surfaces);
    return found;
}
