#include "analysis/probe.h"

/* Each of a box's six sides adds at most one corner to a triangle; the rest is room for rounding. */
enum { MOST_CORNERS = 16 };

/* Half of the box's extent along a direction. */
static double half_extent(const turned_box *box, vec3 direction) {
    vec3 size = box3_size(box->box);
    return (fabs(vec3_dot(box->frame.x, direction)) * size.x + fabs(vec3_dot(box->frame.y, direction)) * size.y +
            fabs(vec3_dot(box->frame.z, direction)) * size.z) /
           2;
}

static vec3 middle(const turned_box *box) {
    return affine_point(&box->frame, box3_centre(box->box));
}

box3 turned_box_bounds(const turned_box *box) {
    vec3 half = {half_extent(box, (vec3){1, 0, 0}), half_extent(box, (vec3){0, 1, 0}),
                 half_extent(box, (vec3){0, 0, 1})};
    return box3_moved((box3){vec3_scale(half, -1), half}, middle(box));
}

bool turned_boxes_meet(const turned_box *a, const turned_box *b) {
    const vec3 axes[] = {a->frame.x, a->frame.y, a->frame.z, b->frame.x, b->frame.y, b->frame.z};
    vec3 between = vec3_subtract(middle(b), middle(a));
    for (int i = 0; i < 15; i++) {
        vec3 axis = i < 6 ? axes[i] : vec3_cross(axes[(i - 6) / 3], axes[3 + i % 3]);
        if (fabs(vec3_dot(between, axis)) > half_extent(a, axis) + half_extent(b, axis) + 1e-12) return false;
    }
    return true;
}

/* Keeps the part of a polygon where `side` times its coordinate is at most `side` times the limit. */
static size_t clip(vec3 *corners, size_t count, int axis, double side, double limit) {
    vec3 kept[MOST_CORNERS];
    size_t kept_count = 0;
    for (size_t i = 0, last = count - 1; i < count && kept_count + 2 <= MOST_CORNERS; last = i++) {
        double from = side * (vec3_axis(corners[last], axis) - limit),
               to = side * (vec3_axis(corners[i], axis) - limit);
        if ((from > 0) != (to > 0)) kept[kept_count++] = vec3_mix(corners[last], corners[i], from / (from - to));
        if (to <= 0) kept[kept_count++] = corners[i];
    }
    memcpy(corners, kept, kept_count * sizeof *kept);
    return kept_count;
}

/* `frame` is measured from where the triangle is. */
static double triangle_reach(const triangle *face, const affine *frame, box3 box, int axis, double best) {
    vec3 corners[MOST_CORNERS];
    box3 bounds = BOX3_EMPTY;
    size_t count = 3;
    for (int k = 0; k < 3; k++) bounds = box3_with(bounds, corners[k] = frame_local(frame, face->at[k]));
    if (!box3_overlaps(bounds, box) || vec3_axis(bounds.high, axis) <= best) return best;
    for (int k = 0; k < 3; k++) {
        double low = vec3_axis(box.low, k), high = vec3_axis(box.high, k);
        if (vec3_axis(bounds.low, k) < low) count = clip(corners, count, k, -1, low);
        if (vec3_axis(bounds.high, k) > high) count = clip(corners, count, k, 1, high);
    }
    for (size_t i = 0; i < count; i++) best = greater(best, vec3_axis(corners[i], axis));
    return best;
}

/* Stops as soon as the reach is above `enough`. */
static double reach(body *body, const turned_box *box, int axis, double enough) {
    const bvh *tree = &body->shape->tree;
    turned_box near = *box;
    near.frame.origin = vec3_subtract(box->frame.origin, body->origin);
    box3 bounds = box3_grown(turned_box_bounds(&near), 1e-4);
    box4 sought = {float4_from_vec3(bounds.low), float4_from_vec3(bounds.high)};
    uint32_t stack[BVH_MAX_DEPTH + 1] = {0};
    double best = -INFINITY;
    body_fit(body);
    for (size_t depth = tree->node_count > 0; depth > 0 && best <= enough;) {
        uint32_t index = stack[--depth];
        bvh_node node = tree->nodes[index];
        if (!box4_overlaps(body->boxes[index], sought)) continue;
        if (node.count == 0) stack[depth++] = node.first, stack[depth++] = index + 1;
        for (uint32_t i = node.first; i < node.first + node.count; i++) {
            if (!box4_overlaps(corners_box(tree->triangles[i], body->points), sought)) continue;
            triangle face = corners_triangle(tree->triangles[i], body->points);
            best = triangle_reach(&face, &near.frame, box->box, axis, best);
        }
    }
    return best;
}

double body_reach(body *body, const turned_box *box, int axis) {
    return reach(body, box, axis, vec3_axis(box->box.high, axis) - 1e-9);
}

bool body_enters(body *body, const turned_box *box) {
    return reach(body, box, 0, -INFINITY) > -INFINITY;
}

bool body_at_rest(arena *arena, const shape *shape, body *body) {
    box4 box = box4_empty();
    TRY(body_allocate(arena, shape->point_count, shape->tree.node_count, body));
    for (size_t i = 0; i < shape->point_count; i++) box = box4_with(box, body->points[i] = shape->rest[i]);
    body_settle(body, shape, (vec3){0}, box);
    return true;
}
