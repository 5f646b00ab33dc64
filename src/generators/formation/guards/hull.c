#include "generators/formation/guards/hull.h"

/* Metres by which a body is shrunk on each side before a test, so that two that only touch are apart. */
#define TOUCH 5e-4

/* A part that is nearer by less than this, in metres, is not worth finding. */
#define NO_GAIN 1e-7

bool hull_make(arena *arena, const mw_mesh *mesh, hull *hull) {
    const mw_primitive *end = mesh->primitives + mesh->primitive_count;
    size_t point_count = 0, triangle_count = 0;
    for (const mw_primitive *part = mesh->primitives; part < end; part++)
        if (part->topology == MW_TRIANGLES)
            point_count += part->vertex_count, triangle_count += part->index_count / 3;
    float4 *points;
    corners *triangles;
    box4 *boxes;
    TRY(ALLOCATE_RAW(arena, points, point_count) && ALLOCATE_RAW(arena, triangles, triangle_count));
    *hull = (struct hull){.shape = {.point_count = point_count, .rest = points}};
    uint32_t first = 0, count = 0;
    for (const mw_primitive *part = mesh->primitives; part < end; part++) {
        if (part->topology != MW_TRIANGLES) continue;
        for (size_t i = 0; i < part->vertex_count; i++)
            points[first + i] = float4_from_vec3(vec3_from_floats(part->positions + 3 * i));
        for (const uint32_t *at = part->indices; at + 3 <= part->indices + part->index_count; at += 3)
            triangles[count++] = (corners){{first + at[0], first + at[1], first + at[2]}};
        first += (uint32_t)part->vertex_count;
    }
    TRY(bvh_build(arena, triangles, triangle_count, points, &hull->shape.tree) &&
        ALLOCATE_RAW(arena, boxes, hull->shape.tree.node_count));
    bvh_refit(&hull->shape.tree, points, boxes);
    hull->boxes = boxes;
    if (triangle_count > 0) hull->box = box4_to_box3(boxes[0]);
    return true;
}

/* How far a box of that size reaches from its middle along a unit direction, once placed. */
static double reach_along(const affine *placement, vec3 size, vec3 direction) {
    return (fabs(vec3_dot(placement->x, direction)) * size.x + fabs(vec3_dot(placement->y, direction)) * size.y +
            fabs(vec3_dot(placement->z, direction)) * size.z) /
           2;
}

box3 hull_bounds(const placed_hull *placed) {
    const affine *placement = &placed->placement;
    vec3 size = box3_size(placed->hull->box), middle = affine_point(placement, box3_centre(placed->hull->box));
    vec3 half = {reach_along(placement, size, (vec3){1, 0, 0}), reach_along(placement, size, (vec3){0, 1, 0}),
                 reach_along(placement, size, (vec3){0, 0, 1})};
    return (box3){vec3_subtract(middle, half), vec3_add(middle, half)};
}

static vec3 stretched(vec3 point, vec3 by) {
    return (vec3){point.x * by.x, point.y * by.y, point.z * by.z};
}

turned_box hull_turned_box(const placed_hull *placed) {
    const affine *at = &placed->placement;
    vec3 scale = placed->scale;
    return (turned_box){{vec3_scale(at->x, 1 / scale.x), vec3_scale(at->y, 1 / scale.y),
                         vec3_scale(at->z, 1 / scale.z), at->origin},
                        {stretched(placed->hull->box.low, scale), stretched(placed->hull->box.high, scale)}};
}

static triangle placed_triangle(const placed_hull *placed, uint32_t index) {
    triangle face = corners_triangle(placed->hull->shape.tree.triangles[index], placed->hull->shape.rest);
    for (int k = 0; k < 3; k++) face.at[k] = affine_point(&placed->placement, face.at[k]);
    return face;
}

static double segments_distance(vec3 a0, vec3 a1, vec3 b0, vec3 b1) {
    vec3 u = vec3_subtract(a1, a0), v = vec3_subtract(b1, b0), across = vec3_cross(u, v);
    double square = vec3_dot(across, across);
    double share = square > 0 ? vec3_dot(vec3_cross(vec3_subtract(b0, a0), v), across) / square : 0;
    vec3 on_b = segment_nearest(b0, b1, vec3_add_scaled(a0, u, clamp(share, 0, 1)));
    return vec3_distance(on_b, segment_nearest(a0, a1, on_b));
}

/* INFINITY unless the point lies straight over the triangle. */
static double height_over(const triangle *face, vec3 normal, vec3 point) {
    for (int k = 0; k < 3; k++) {
        vec3 edge = vec3_subtract(face->at[(k + 1) % 3], face->at[k]);
        if (vec3_dot(vec3_cross(edge, vec3_subtract(point, face->at[k])), normal) <= 0) return INFINITY;
    }
    return fabs(vec3_dot(vec3_subtract(point, face->at[0]), normal)) / vec3_length(normal);
}

static double triangle_distance(const triangle *face, vec3 from, vec3 to) {
    if (triangle_ray(face, from, vec3_subtract(to, from)) <= 1) return 0;
    vec3 normal = triangle_normal(face);
    double least = lesser(height_over(face, normal, from), height_over(face, normal, to));
    for (int k = 0; k < 3; k++)
        least = lesser(least, segments_distance(from, to, face->at[k], face->at[(k + 1) % 3]));
    return least;
}

/* Never more than the distance: the gap along the line from the segment to the box's middle. */
static double box_gap(const affine *placement, box3 box, vec3 from, vec3 to) {
    vec3 middle = affine_point(placement, box3_centre(box));
    vec3 apart = vec3_subtract(middle, segment_nearest(from, to, middle));
    double length = vec3_length(apart);
    return length > 0 ? length - reach_along(placement, box3_size(box), vec3_scale(apart, 1 / length)) : 0;
}

double hull_distance(const placed_hull *placed, vec3 from, vec3 to, double limit) {
    const bvh *tree = &placed->hull->shape.tree;
    uint32_t stack[BVH_MAX_DEPTH + 1];
    stack[0] = 0;
    for (size_t depth = tree->node_count > 0; depth > 0 && limit > 0;) {
        uint32_t index = stack[--depth];
        bvh_node node = tree->nodes[index];
        if (box_gap(&placed->placement, box4_to_box3(placed->hull->boxes[index]), from, to) >= limit - NO_GAIN)
            continue;
        if (node.count == 0) stack[depth++] = node.first, stack[depth++] = index + 1;
        for (uint32_t i = node.first; i < node.first + node.count; i++) {
            triangle face = placed_triangle(placed, i);
            limit = lesser(limit, triangle_distance(&face, from, to));
        }
    }
    return limit;
}

bool hull_holds(const placed_hull *placed, vec3 point) {
    /* Skewed, so that none runs along a face or through an edge of a regular form. */
    static const vec3 directions[] = {{1, 0.13, 0.07}, {-0.41, 1, 0.17}, {-0.53, -0.37, 1}, {-0.29, -1, -0.83}};
    const hull *hull = placed->hull;
    affine inverse;
    TRY(hull->shape.tree.node_count > 0 && affine_inverse(&placed->placement, &inverse));
    vec3 local = affine_point(&inverse, point);
    TRY(box3_contains(hull->box, (box3){local, local}));
    body rest = {&hull->shape, {0, 0, 0}, (float4 *)hull->shape.rest, hull->box, (box4 *)hull->boxes, true};
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        triangle face;
        TRY(body_ray(&rest, local, directions[i], &face) < INFINITY &&
            vec3_dot(triangle_normal(&face), directions[i]) > 0);
    }
    return true;
}

static placed_hull shrunk(const placed_hull *placed) {
    vec3 size = stretched(box3_size(placed->hull->box), placed->scale), middle = box3_centre(placed->hull->box);
    vec3 by = {1 - 2 * TOUCH / greater(size.x, 4 * TOUCH), 1 - 2 * TOUCH / greater(size.y, 4 * TOUCH),
               1 - 2 * TOUCH / greater(size.z, 4 * TOUCH)};
    affine shrink = {{by.x, 0, 0}, {0, by.y, 0}, {0, 0, by.z}, vec3_subtract(middle, stretched(middle, by))};
    return (placed_hull){placed->hull, affine_multiply(&placed->placement, &shrink), stretched(placed->scale, by)};
}

static bool make_room(hull_bench *bench, const shape *shape) {
    if (shape->point_count <= bench->point_room && shape->tree.node_count <= bench->node_room) return true;
    bench->point_room += shape->point_count, bench->node_room += shape->tree.node_count;
    return body_allocate(bench->arena, bench->point_room, bench->node_room, &bench->bodies[0]) &&
           body_allocate(bench->arena, bench->point_room, bench->node_room, &bench->bodies[1]);
}

static void pose_body(body *body, const placed_hull *placed) {
    const shape *shape = &placed->hull->shape;
    box4 box = box4_empty();
    for (size_t i = 0; i < shape->point_count; i++) {
        body->points[i] = float4_from_vec3(affine_direction(&placed->placement, float4_to_vec3(shape->rest[i])));
        box = box4_with(box, body->points[i]);
    }
    body_settle(body, shape, placed->placement.origin, box);
}

bool hulls_intersect(hull_bench *bench, const placed_hull *a, const placed_hull *b, bool *do_intersect) {
    const placed_hull pair[] = {shrunk(a), shrunk(b)};
    const turned_box boxes[] = {hull_turned_box(&pair[0]), hull_turned_box(&pair[1])};
    *do_intersect = false;
    if (!a->hull->shape.tree.node_count || !b->hull->shape.tree.node_count || !turned_boxes_meet(boxes, boxes + 1))
        return true;
    TRY(make_room(bench, &a->hull->shape) && make_room(bench, &b->hull->shape));
    pose_body(&bench->bodies[0], &pair[0]);
    pose_body(&bench->bodies[1], &pair[1]);
    vec3 place;
    overlap_rules rules = {.tolerance = {TOUCH / 10, TOUCH / 5}};
    *do_intersect = bodies_meet(&bench->bodies[0], &bench->bodies[1], &rules, &place) != CONTACT_APART ||
                    hull_holds(&pair[0], placed_triangle(&pair[1], 0).at[0]) ||
                    hull_holds(&pair[1], placed_triangle(&pair[0], 0).at[0]);
    return true;
}
