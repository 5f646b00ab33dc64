#include "analysis/overlap.h"

#include "base/bits.h"

/* Metres that a pose may slide one part of a mesh over another. */
#define SLIDE 0.5f

/* Metres from a point on a surface at which it no longer stops a ray. */
#define CLEAR_OF_WALL 2e-3

bool body_allocate(arena *arena, size_t point_count, size_t node_count, body *body) {
    *body = (struct body){0};
    return ALLOCATE_RAW(arena, body->points, point_count) && ALLOCATE_RAW(arena, body->boxes, node_count);
}

void body_settle(body *body, const shape *shape, vec3 origin, box4 box) {
    body->shape = shape;
    body->origin = origin;
    body->bounds = box3_moved(box4_to_box3(box), origin);
    body->is_fitted = false;
}

void body_fit(body *body) {
    if (!body->is_fitted) bvh_refit(&body->shape->tree, body->points, body->boxes);
    body->is_fitted = true;
}

/* A walk down two trees at once, in the space of `a`. For a fold, both are the same body. */
typedef struct walk {
    const body *a, *b;
    overlap_rules rules;
    vec3 shift;
    box4 reach; /* added to a box of `b`: the shift, and a margin */
    vec3 place;
} walk;

static box4 reach_of(const walk *walk, box4 box) {
    return (box4){float4_add(box.low, walk->reach.low), float4_add(box.high, walk->reach.high)};
}

static bool is_marked(const shape *shape, corners triangle, uint64_t marks) {
    return marks &&
           (shape->marks[triangle.at[0]] & shape->marks[triangle.at[1]] & shape->marks[triangle.at[2]] & marks);
}

static double angle_between(const triangle *a, const triangle *b) {
    return arc_cosine(vec3_dot(vec3_normalize(triangle_normal(a)), vec3_normalize(triangle_normal(b))));
}

/* Artists sink props into walls, and a pose slides them a little: that is no fold. */
static bool is_as_modelled(const walk *walk, corners p, corners q) {
    const shape *shape = walk->a->shape;
    box3 ours = box4_to_box3(corners_box(p, shape->rest)), theirs = box4_to_box3(corners_box(q, shape->rest));
    double size = greater(vec3_length(box3_size(ours)), vec3_length(box3_size(theirs)));
    if (shape->components[p.at[0]] != shape->components[q.at[0]])
        return box3_overlaps(box3_grown(ours, greater(SLIDE, size / 2)), theirs);
    triangle a = corners_triangle(p, shape->rest), b = corners_triangle(q, shape->rest);
    contact_tolerance keener = {walk->rules.tolerance.depth / 8, walk->rules.tolerance.flat * 4};
    if (triangle_contact(&a, &b, keener) != CONTACT_APART) return true;
    /* Faces that lie against each other, as the two sides of a thin road do, graze once a twist warps them. In a
     * fold they would have turned against each other. */
    triangle posed_a = corners_triangle(p, walk->a->points), posed_b = corners_triangle(q, walk->a->points);
    return triangles_are_near(&a, &b, 0.02 * size) &&
           fabs(angle_between(&posed_a, &posed_b) - angle_between(&a, &b)) < 45 * DEGREE;
}

static int shared_corners(corners p, corners q) {
    int count = 0;
    for (int k = 0; k < 3; k++) count += (p.at[k] == q.at[0]) + (p.at[k] == q.at[1]) + (p.at[k] == q.at[2]);
    return count;
}

/* Most pairs within one body are neighbours, or are parts that were modelled close together. */
static bool cannot_fold(const walk *walk, corners p, corners q) {
    const shape *shape = walk->a->shape;
    if (shape->components[p.at[0]] == shape->components[q.at[0]]) {
        int shared = shared_corners(p, q);
        if (shared != 1) return shared > 1;
        /* Triangles round one point can only overlap if some have turned over. */
        float4 terms = float4_multiply(corners_normal(p, walk->a->points), corners_normal(q, walk->a->points));
        return float4_lane(terms, 0) + float4_lane(terms, 1) + float4_lane(terms, 2) > 0;
    }
    box4 ours = corners_box(p, shape->rest);
    float4 margin = float4_all(SLIDE);
    return box4_overlaps((box4){float4_subtract(ours.low, margin), float4_add(ours.high, margin)},
                         corners_box(q, shape->rest));
}

static contact test_triangles(walk *walk, corners p, corners q) {
    if (walk->a == walk->b && cannot_fold(walk, p, q)) return CONTACT_APART;
    triangle a = corners_triangle(p, walk->a->points), b = corners_triangle(q, walk->b->points);
    for (int k = 0; k < 3; k++) b.at[k] = vec3_add(b.at[k], walk->shift);
    contact found = triangle_contact(&a, &b, walk->rules.tolerance);
    if (found == CONTACT_APART || (walk->a == walk->b && is_as_modelled(walk, p, q))) return CONTACT_APART;
    if (found == CONTACT_FLAT && is_marked(walk->a->shape, p, walk->rules.excused_a) &&
        is_marked(walk->b->shape, q, walk->rules.excused_b))
        return CONTACT_APART;
    walk->place = vec3_add(vec3_mix(triangle_centre(&a), triangle_centre(&b), 0.5), walk->a->origin);
    return found;
}

_Static_assert(BVH_LEAF_SIZE == 4, "a leaf's boxes fill the lanes of a float4");

/* All the pairs of boxes are compared without a branch, as few of them overlap and none can be foretold. */
static contact test_leaves(walk *walk, bvh_node left, bvh_node right) {
    const corners *ours = walk->a->shape->tree.triangles + left.first;
    const corners *theirs = walk->b->shape->tree.triangles + right.first;
    float4 lows[4], highs[4];
    for (uint32_t i = 0; i < 4; i++) {
        box4 box = corners_box(ours[i < left.count ? i : 0], walk->a->points);
        lows[i] = box.low, highs[i] = box.high;
    }
    float4_transpose(lows), float4_transpose(highs);
    bool is_one_leaf = ours == theirs && walk->a == walk->b;
    unsigned pairs = 0;
    for (uint32_t j = 0; j < right.count; j++) {
        box4 box = reach_of(walk, corners_box(theirs[j], walk->b->points));
        unsigned apart =
            float4_above(lows[0], float4_spread(box.high, 0)) | float4_above(float4_spread(box.low, 0), highs[0]) |
            float4_above(lows[1], float4_spread(box.high, 1)) | float4_above(float4_spread(box.low, 1), highs[1]) |
            float4_above(lows[2], float4_spread(box.high, 2)) | float4_above(float4_spread(box.low, 2), highs[2]);
        pairs |= (~apart & ((1u << (is_one_leaf ? j : left.count)) - 1)) << 4 * j;
    }
    for (; pairs; pairs &= pairs - 1) {
        int pair = lowest_bit(pairs);
        contact found = test_triangles(walk, ours[pair % 4], theirs[pair / 4]);
        if (found != CONTACT_APART) return found;
    }
    return CONTACT_APART;
}

static float girth(box4 box) {
    float4 size = float4_subtract(box.high, box.low);
    return float4_lane(size, 0) + float4_lane(size, 1) + float4_lane(size, 2);
}

static contact descend(walk *walk, uint32_t i, uint32_t j) {
    box4 ours = walk->a->boxes[i], theirs = walk->b->boxes[j];
    if (!box4_overlaps(ours, reach_of(walk, theirs))) return CONTACT_APART;
    bvh_node left = walk->a->shape->tree.nodes[i], right = walk->b->shape->tree.nodes[j];
    if (left.count && right.count) return test_leaves(walk, left, right);
    contact found;
    if (walk->a == walk->b && i == j) {
        if ((found = descend(walk, i + 1, i + 1)) || (found = descend(walk, left.first, left.first))) return found;
        return descend(walk, i + 1, left.first);
    }
    if (right.count || (!left.count && girth(ours) > girth(theirs)))
        return (found = descend(walk, i + 1, j)) ? found : descend(walk, left.first, j);
    return (found = descend(walk, i, j + 1)) ? found : descend(walk, i, right.first);
}

contact bodies_meet(body *a, body *b, const overlap_rules *rules, vec3 *place) {
    double margin = rules->tolerance.flat;
    if (!a->shape->tree.node_count || !b->shape->tree.node_count ||
        !box3_overlaps(box3_grown(a->bounds, margin), b->bounds))
        return CONTACT_APART;
    body_fit(a);
    body_fit(b);
    walk walk = {.a = a, .b = b, .rules = *rules, .shift = vec3_subtract(b->origin, a->origin)};
    box3 reach = box3_grown((box3){walk.shift, walk.shift}, margin);
    walk.reach = (box4){float4_from_vec3(reach.low), float4_from_vec3(reach.high)};
    contact found = descend(&walk, 0, 0);
    *place = walk.place;
    return found;
}

contact body_folds(body *body, contact_tolerance tolerance, vec3 *place) {
    return bodies_meet(body, body, &(overlap_rules){.tolerance = tolerance}, place);
}

static bool ray_reaches(box3 box, vec3 from, vec3 direction, double limit) {
    double enter = 0, leave = limit;
    for (int axis = 0; axis < 3; axis++) {
        double low = vec3_axis(box.low, axis) - vec3_axis(from, axis) - 1e-6;
        double high = vec3_axis(box.high, axis) - vec3_axis(from, axis) + 1e-6, step = vec3_axis(direction, axis);
        if (step == 0 && (low > 0 || high < 0)) return false;
        if (step == 0) continue;
        enter = greater(enter, lesser(low / step, high / step));
        leave = lesser(leave, greater(low / step, high / step));
    }
    return enter <= leave;
}

double body_ray_corners(body *body, vec3 from, vec3 direction, corners *hit) {
    const bvh *tree = &body->shape->tree;
    double nearest = INFINITY;
    uint32_t stack[BVH_MAX_DEPTH + 1] = {0};
    body_fit(body);
    from = vec3_subtract(from, body->origin);
    for (size_t depth = tree->node_count > 0; depth > 0;) {
        uint32_t index = stack[--depth];
        bvh_node node = tree->nodes[index];
        if (!ray_reaches(box4_to_box3(body->boxes[index]), from, direction, nearest)) continue;
        if (node.count == 0) stack[depth++] = node.first, stack[depth++] = index + 1;
        for (uint32_t i = node.first; i < node.first + node.count; i++) {
            triangle candidate = corners_triangle(tree->triangles[i], body->points);
            double distance = triangle_ray(&candidate, from, direction);
            if (distance < nearest) *hit = tree->triangles[i];
            nearest = lesser(nearest, distance);
        }
    }
    return nearest;
}

double body_ray(body *body, vec3 from, vec3 direction, triangle *hit) {
    corners found = {0};
    double distance = body_ray_corners(body, from, direction, &found);
    if (hit && distance < INFINITY) *hit = corners_triangle(found, body->points);
    return distance;
}

bool body_encloses(body *outer, const body *inner) {
    const bvh *tree = &inner->shape->tree;
    if (!tree->triangle_count || !box3_contains(box3_grown(outer->bounds, 0.01), inner->bounds)) return false;
    /* The probe may lie in a doorway of the outer body or on its wall; from there half the rays miss, as long as
     * they start clear of that wall. */
    triangle probe = corners_triangle(tree->triangles[tree->triangle_count / 2], inner->points);
    vec3 from = vec3_add(triangle_centre(&probe), inner->origin);
    int misses = 0;
    for (int i = 0; i < 27 && misses <= 4; i++) {
        int x = i % 3 - 1, y = i / 3 % 3 - 1, z = i / 9 - 1;
        /* Skewed, so that none runs along a wall of a kit that is built on a grid. */
        vec3 direction = {x + 0.13 * y + 0.07 * z, y + 0.11 * z - 0.05 * x, z + 0.17 * x - 0.03 * y};
        if ((x || y || z) &&
            body_ray(outer, vec3_add_scaled(from, direction, CLEAR_OF_WALL), direction, NULL) == INFINITY)
            misses++;
    }
    return misses <= 4;
}
