/* Each test is made in doubles first, with a bound on its error, and in wide integers only if that leaves doubt. */
#include "geometry/solid/arrangement.h"
#include "geometry/solid/wide.h"

/* A point is (x, y, z) / w with w above zero. A plane holds the points whose dot product with it is zero. */
typedef struct wide4 {
    wide at[4];
} wide4;

static void set_vector(wide4 *result, vec3 vector, double w) {
    for (int k = 0; k < 3; k++) wide_set(&result->at[k], vec3_axis(vector, k));
    wide_set(&result->at[3], w);
}

static void set_cross(wide4 *result, const wide4 *a, const wide4 *b) {
    set_vector(result, (vec3){0, 0, 0}, 0);
    for (int k = 0; k < 3; k++) {
        wide_add_product(&result->at[k], &a->at[(k + 1) % 3], &b->at[(k + 2) % 3], 1);
        wide_add_product(&result->at[k], &a->at[(k + 2) % 3], &b->at[(k + 1) % 3], -1);
    }
}

static void set_dot(wide *result, const wide4 *a, const wide4 *b, int length) {
    wide_set(result, 0);
    for (int k = 0; k < length; k++) wide_add_product(result, &a->at[k], &b->at[k], 1);
}

static void set_plane(const arrangement *work, wide4 *plane, const uint32_t *through) {
    const vec3 *points = work->points.items;
    wide4 first, second;
    set_vector(&first, vec3_subtract(points[through[1]], points[through[0]]), 0);
    set_vector(&second, vec3_subtract(points[through[2]], points[through[0]]), 0);
    set_cross(plane, &first, &second);
    set_vector(&first, vec3_scale(points[through[0]], -1), 0);
    set_dot(&plane->at[3], plane, &first, 3);
}

static void add_piercing(const arrangement *work, wide4 *point, const uint32_t *of) {
    wide4 plane, ends[2];
    set_plane(work, &plane, face_corners(work, of[2]));
    for (int end = 0; end < 2; end++) set_vector(&ends[end], work->points.items[of[end]], 1);
    for (int end = 0; end < 2; end++) {
        wide height;
        set_dot(&height, &plane, &ends[end], 4);
        for (int k = 0; k < 4; k++) wide_add_product(&point->at[k], &height, &ends[1 - end].at[k], end ? -1 : 1);
    }
}

static void add_meeting(const arrangement *work, wide4 *point, const uint32_t *faces) {
    wide4 planes[3], cross;
    for (int i = 0; i < 3; i++) set_plane(work, &planes[i], face_corners(work, faces[i]));
    for (int i = 0; i < 3; i++) {
        set_cross(&cross, &planes[(i + 1) % 3], &planes[(i + 2) % 3]);
        for (int k = 0; k < 3; k++) wide_add_product(&point->at[k], &planes[i].at[3], &cross.at[k], -1);
    }
    set_dot(&point->at[3], &planes[2], &cross, 3);
}

static void set_point(const arrangement *work, wide4 *point, uint32_t index) {
    const point_source *source = &work->sources.items[index];
    if (source->kind == POINT_WHOLE) {
        set_vector(point, work->points.items[index], 1);
        return;
    }
    set_vector(point, (vec3){0, 0, 0}, 0);
    (source->kind == POINT_PIERCING ? add_piercing : add_meeting)(work, point, source->of);
    for (int k = 0; k < 4; k++) point->at[k].sign *= point->at[3].sign;
}

bool point_add_whole(arrangement *work, vec3 position) {
    return LIST_PUSH(work->arena, work->points, position) &&
           LIST_PUSH(work->arena, work->sources, (point_source){.kind = POINT_WHOLE});
}

bool point_add(arrangement *work, point_source source) {
    TRY(LIST_PUSH(work->arena, work->sources, source));
    wide4 point;
    set_point(work, &point, (uint32_t)work->points.count);
    double w = wide_value(&point.at[3]);
    if (w == 0) return set_back(work, SETBACK_TIE);
    return LIST_PUSH(
        work->arena, work->points,
        (vec3){wide_value(&point.at[0]) / w, wide_value(&point.at[1]) / w, wide_value(&point.at[2]) / w});
}

static vec3 sizes_of(vec3 a) {
    return (vec3){fabs(a.x), fabs(a.y), fabs(a.z)};
}

whole_plane whole_plane_make(const arrangement *work, uint32_t a, uint32_t b, uint32_t c) {
    const vec3 *points = work->points.items;
    vec3 first = vec3_subtract(points[b], points[a]), second = vec3_subtract(points[c], points[a]);
    vec3 p = sizes_of(first), q = sizes_of(second);
    vec3 terms = {p.y * q.z + p.z * q.y, p.z * q.x + p.x * q.z, p.x * q.y + p.y * q.x};
    return (whole_plane){{a, b, c}, points[a], vec3_cross(first, second), vec3_scale(terms, 0x1p-50)};
}

int point_side(const arrangement *work, const whole_plane *plane, uint32_t point) {
    vec3 arm = vec3_subtract(work->points.items[point], plane->origin);
    double rough = vec3_dot(plane->normal, arm), doubt = vec3_dot(plane->doubt, sizes_of(arm));
    /* A point that was worked out is within a step of the truth, and its arm loses less than another. */
    if (point >= work->input.vertex_count)
        doubt += vec3_dot(vec3_add(sizes_of(plane->normal), plane->doubt), (vec3){4, 4, 4});
    if (fabs(rough) > doubt) return rough > 0 ? 1 : -1;
    wide4 exact_plane, exact_point;
    wide height;
    set_plane(work, &exact_plane, plane->through);
    set_point(work, &exact_point, point);
    set_dot(&height, &exact_plane, &exact_point, 4);
    return height.sign;
}

static int exact_turn(const arrangement *work, int axis, const uint32_t indices[3]) {
    wide4 points[3];
    wide total, minor;
    int u = (axis + 1) % 3, v = (axis + 2) % 3;
    for (int i = 0; i < 3; i++) set_point(work, &points[i], indices[i]);
    wide_set(&total, 0);
    for (int i = 0; i < 3; i++) {
        const wide4 *b = &points[(i + 1) % 3], *c = &points[(i + 2) % 3];
        wide_set(&minor, 0);
        wide_add_product(&minor, &b->at[u], &c->at[v], 1);
        wide_add_product(&minor, &b->at[v], &c->at[u], -1);
        wide_add_product(&total, &minor, &points[i].at[3], 1);
    }
    return total.sign;
}

int points_turn(const arrangement *work, int axis, uint32_t a, uint32_t b, uint32_t c) {
    const vec3 *points = work->points.items;
    vec3 first = vec3_subtract(points[b], points[a]), second = vec3_subtract(points[c], points[a]);
    double pu = vec3_axis(first, (axis + 1) % 3), pv = vec3_axis(first, (axis + 2) % 3);
    double qu = vec3_axis(second, (axis + 1) % 3), qv = vec3_axis(second, (axis + 2) % 3);
    /* Each point is within a step of the truth, and the arithmetic loses less than another. */
    double area = pu * qv - pv * qu, doubt = 4 * (fabs(pu) + fabs(pv) + fabs(qu) + fabs(qv)) + 32;
    if (fabs(area) > doubt) return area > 0 ? 1 : -1;
    return exact_turn(work, axis, (uint32_t[]){a, b, c});
}

int face_axis(const arrangement *work, uint32_t face) {
    vec3 size = sizes_of(face_normal(work, work->points.items, face));
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}
