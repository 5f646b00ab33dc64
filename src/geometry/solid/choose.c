/* Chooses the pieces that have the result on one side only. One ray a part counts how many times each operand winds
 * round the space in front of one piece. From there the counts spread, changing by one at each cut. */
#include "geometry/solid/arrangement.h"

typedef struct winding {
    int32_t counts[2]; /* of each operand */
    bool is_known;
} winding;

/* In steps of the grid: more than a ray's foot can be from its start. */
#define FOOT_SLACK 64.0

typedef struct ray {
    arrangement *work;
    const box3 *part_bounds;
    uint32_t start, foot; /* `start` is on the face, and `foot` is a whole point on the same line */
    int axis, way;
    winding found;
} ray;

static int operand_of(const arrangement *work, uint32_t face) {
    return face >= work->second_start;
}

/* 1 or -1, as the triangle turns, if the ray's line passes through it, and otherwise 0. */
static int facing_where_hit(const ray *ray, const uint32_t *at) {
    int turns[3];
    for (int k = 0; k < 3; k++) {
        turns[k] = points_turn(ray->work, ray->axis, at[k], at[(k + 1) % 3], ray->foot);
        if (turns[k] == 0) set_back(ray->work, SETBACK_TIE);
        if (turns[k] != turns[0]) return 0;
    }
    return turns[0];
}

static bool count_hit(void *user, uint32_t own_face, uint32_t face) {
    ray *ray = user;
    const uint32_t *at = face_corners(ray->work, face);
    /* A ray leaves a part as often as it enters, unless it starts inside. */
    vec3 foot = ray->work->points.items[ray->foot];
    if (!box3_contains(ray->part_bounds[ray->work->parts[at[0]]], (box3){foot, foot})) return true;
    int leaves = face == own_face ? 0 : ray->way * facing_where_hit(ray, at);
    if (leaves != 0) {
        whole_plane plane = whole_plane_make(ray->work, at[0], at[1], at[2]);
        int side = point_side(ray->work, &plane, ray->start);
        if (side == 0) return set_back(ray->work, SETBACK_TIE);
        if (side != leaves) ray->found.counts[operand_of(ray->work, face)] += leaves;
    }
    return ray->work->setback == SETBACK_NONE;
}

/* Finds the winding in front of one piece of the face. */
static bool probe(arrangement *work, const box3 *part_bounds, uint32_t face, winding *windings, uint32_t *piece) {
    const uint32_t *at = face_corners(work, face);
    double first_share = random_between(&work->random, 0.3, 0.7),
           second_share = random_between(&work->random, 0.2, 0.5);
    const vec3 *points = work->points.items;
    vec3 foot = vec3_mix(vec3_mix(points[at[0]], points[at[1]], first_share), points[at[2]], second_share);
    foot = (vec3){floor(foot.x), floor(foot.y), floor(foot.z)};
    uint32_t count = (uint32_t)work->points.count;
    ray ray = {work, part_bounds, count + 2, count, face_axis(work, face), 0, {.is_known = true}};
    TRY(point_add_whole(work, foot) && point_add_whole(work, vec3_add(foot, vec3_on_axis(ray.axis, 1))) &&
        point_add(work, (point_source){POINT_PIERCING, {count, count + 1, face}}));
    for (*piece = work->first_pieces[face]; *piece < work->first_pieces[face + 1]; ++*piece)
        if ((ray.way = facing_where_hit(&ray, &work->piece_corners.items[3 * (size_t)*piece])) != 0) break;
    if (ray.way == 0) return set_back(work, SETBACK_TIE);

    box4 box =
        box4_with(box4_empty(), float4_from_vec3(vec3_add(foot, vec3_on_axis(ray.axis, -FOOT_SLACK * ray.way))));
    box = box4_with(box, float4_from_vec3(vec3_add(foot, vec3_on_axis(ray.axis, 4 * GRID_REACH * ray.way))));
    TRY(box_tree_find(&work->tree, box, face, count_hit, &ray));
    windings[*piece] = ray.found;
    return work->setback == SETBACK_NONE;
}

static bool spread(arrangement *work, const uint32_t *twins, winding *windings, uint32_t *stack) {
    for (size_t count = 1; count > 0;) {
        uint32_t index = stack[--count];
        const face_piece *piece = &work->pieces.items[index];
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t tag = piece->tags[k], twin = twins[3 * index + k], next = tag ? piece->across[k] : twin / 3;
            if (!tag && twin == NO_INDEX) return set_back(work, SETBACK_TIE);
            if (windings[next].is_known) continue;
            windings[next] = windings[index];
            if (tag) windings[next].counts[operand_of(work, tag_cutter(tag))] += tag & 1 ? -1 : 1;
            stack[count++] = next;
        }
    }
    return true;
}

static bool is_in_result(solid_operation operation, winding at) {
    if (operation == SOLID_UNION) return at.counts[0] + at.counts[1] > 0;
    return at.counts[0] > 0 && (at.counts[1] > 0) == (operation == SOLID_INTERSECTION);
}

static bool find_largest_faces(const arrangement *work, uint32_t *largest) {
    double *sizes;
    TRY(ALLOCATE(work->arena, sizes, work->part_count));
    for (uint32_t face = 0; face < work->input.triangle_count; face++) {
        vec3 normal = face_normal(work, work->points.items, face);
        uint32_t part = work->parts[face_corners(work, face)[0]];
        if (vec3_dot(normal, normal) >= sizes[part]) sizes[part] = vec3_dot(normal, normal), largest[part] = face;
    }
    return true;
}

static void bound_parts(const arrangement *work, box3 *bounds) {
    for (size_t part = 0; part < work->part_count; part++) bounds[part] = BOX3_EMPTY;
    for (size_t i = 0; i < 3 * work->input.triangle_count; i++) {
        uint32_t vertex = work->input.indices[i];
        bounds[work->parts[vertex]] = box3_with(bounds[work->parts[vertex]], work->points.items[vertex]);
    }
    for (size_t part = 0; part < work->part_count; part++) bounds[part] = box3_grown(bounds[part], FOOT_SLACK);
}

bool arrangement_choose(arrangement *work, int8_t *choices) {
    size_t count = work->pieces.count;
    solid pieces = {NULL, work->points.count, work->piece_corners.items, NULL, count};
    uint32_t *twins, *stack, *largest;
    winding *windings;
    TRY(ALLOCATE_RAW(work->arena, twins, 3 * count) && ALLOCATE_RAW(work->arena, stack, count) &&
        ALLOCATE(work->arena, largest, work->part_count) && ALLOCATE(work->arena, windings, count));
    TRY(sides_match(work->arena->context, &pieces, twins, NULL) && find_largest_faces(work, largest));
    box3 *bounds;
    TRY(ALLOCATE_RAW(work->arena, bounds, work->part_count));
    bound_parts(work, bounds);
    for (size_t part = 0; part < work->part_count; part++)
        TRY(probe(work, bounds, largest[part], windings, &stack[0]) && spread(work, twins, windings, stack));
    for (size_t i = 0; i < count; i++) {
        winding behind = windings[i];
        behind.counts[operand_of(work, work->pieces.items[i].face)]++;
        choices[i] = (int8_t)(is_in_result(work->operation, behind) - is_in_result(work->operation, windings[i]));
    }
    return true;
}
