/* The triangle test, the box tree, the grid and welding, each against brute force. */
#include "analysis/overlap.h"
#include "base/random.h"
#include "geometry/grid.h"
#include "geometry/topology.h"
#include "support/judge.h"
#include "support/models.h"

#define TOLERANCE ((contact_tolerance){.depth = 1e-4, .flat = 1e-3})

static vec3 draw_vector(random_stream *random, double reach) {
    double v[3];
    for (int k = 0; k < 3; k++) v[k] = random_between(random, -reach, reach);
    return vec3_from_doubles(v);
}

static triangle draw_triangle(random_stream *random, vec3 centre, double reach) {
    triangle drawn;
    for (int k = 0; k < 3; k++) drawn.at[k] = vec3_add(centre, draw_vector(random, reach));
    return drawn;
}

static void touching_is_not_crossing(void **state) {
    (void)state;
    const triangle floor = {{{0, 0, 0}, {4, 0, 0}, {0, 0, 4}}};
    const struct {
        triangle other;
        contact expected;
    } cases[] = {
        {{{{1, -1, 1}, {1, 1, 1}, {2, 1, 1}}}, CONTACT_CROSSING},
        {{{{1, -0.001, 1}, {1, 1, 1}, {2, 1, 1}}}, CONTACT_CROSSING},
        {{{{1, 0, 1}, {2, 0, 1}, {1, 1, 1}}}, CONTACT_APART},          /* stands on it */
        {{{{0, 0, 0}, {4, 0, 0}, {0, 0, -4}}}, CONTACT_APART},         /* continues it */
        {{{{0, 0, 0}, {4, 0, 0}, {0, 1, 4}}}, CONTACT_APART},          /* is hinged to it */
        {{{{0, 0, 0}, {0, 0, 4}, {4, 0, 0}}}, CONTACT_FLAT},           /* back to back */
        {{{{1, 2e-4, 1}, {2, 2e-4, 1}, {1, 2e-4, 2}}}, CONTACT_FLAT},  /* within it */
        {{{{1, 0.01, 1}, {2, 0.01, 1}, {1, 0.01, 2}}}, CONTACT_APART}, /* above it */
        {{{{3, 0, 3}, {5, 0, 3}, {3, 0, 5}}}, CONTACT_APART},          /* in its plane and its box */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(triangle_contact(&floor, &cases[i].other, TOLERANCE), cases[i].expected);
        assert_int_equal(triangle_contact(&cases[i].other, &floor, TOLERANCE), cases[i].expected);
        assert_int_equal(judge_triangles(floor.at, cases[i].other.at, TOLERANCE.depth), cases[i].expected);
    }
}

/* The two measure depth differently, so pairs that barely cross may go either way. */
static void random_triangles_cross_when_the_judge_says_so(void **state) {
    (void)state;
    random_stream random = random_make(1, "triangles", 0);
    size_t crossing = 0;
    for (int i = 0; i < 50000; i++) {
        triangle a = draw_triangle(&random, (vec3){0}, 1);
        triangle b = draw_triangle(&random, (vec3){0}, 1);
        contact found = triangle_contact(&a, &b, (contact_tolerance){1e-9, 1e-6});
        if (judge_triangles(a.at, b.at, 1e-4) == MEETING_CROSSING) assert_int_equal(found, CONTACT_CROSSING);
        if (judge_triangles(a.at, b.at, 0) == MEETING_NONE) assert_int_equal(found, CONTACT_APART);
        crossing += found == CONTACT_CROSSING;
    }
    assert_in_range(crossing, 5000, 25000);
}

enum { SPLINTERS = 61 };

typedef struct cloud {
    corners triangles[SPLINTERS];
    shape shape;
    body body;
} cloud;

static void cloud_scatter(cloud *cloud, random_stream *random, vec3 origin) {
    box4 box = box4_empty();
    for (uint32_t t = 0; t < SPLINTERS; t++) {
        triangle drawn = draw_triangle(random, draw_vector(random, 5), 0.7);
        for (int k = 0; k < 3; k++)
            box = box4_with(box, cloud->body.points[3 * t + k] = float4_from_vec3(drawn.at[k]));
    }
    body_settle(&cloud->body, &cloud->shape, origin, box);
}

/* The tree is built for one scattering and refitted to all later ones. */
static void cloud_make(arena *arena, cloud *cloud, random_stream *random) {
    cloud->shape = (shape){.point_count = 3 * SPLINTERS};
    for (uint32_t t = 0; t < SPLINTERS; t++) cloud->triangles[t] = (corners){{3 * t, 3 * t + 1, 3 * t + 2}};
    assert_true(body_allocate(arena, 3 * SPLINTERS, 2 * SPLINTERS, &cloud->body));
    cloud_scatter(cloud, random, (vec3){0});
    assert_true(bvh_build(arena, cloud->triangles, SPLINTERS, cloud->body.points, &cloud->shape.tree));
}

static triangle cloud_triangle(const cloud *cloud, size_t index) {
    triangle face = corners_triangle(cloud->triangles[index], cloud->body.points);
    for (int k = 0; k < 3; k++) face.at[k] = vec3_add(face.at[k], cloud->body.origin);
    return face;
}

static void a_refitted_tree_misses_nothing_far_from_the_origin(void **state) {
    random_stream random = random_make(1, "clouds", 0);
    const vec3 far = {3e5, -2e4, 1e6};
    cloud a, b;
    size_t met = 0, hit = 0;
    cloud_make(*state, &a, &random), cloud_make(*state, &b, &random);
    for (int round = 0; round < 150; round++) {
        cloud_scatter(&a, &random, far);
        cloud_scatter(&b, &random, vec3_add(far, draw_vector(&random, 3)));
        vec3 place, direction = vec3_subtract(triangle_centre((triangle[]){cloud_triangle(&a, 7)}), b.body.origin);
        bool expected = false;
        double nearest = INFINITY;
        for (size_t i = 0; i < SPLINTERS; i++) {
            triangle ours = cloud_triangle(&a, i);
            nearest = fmin(nearest, triangle_ray(&ours, b.body.origin, direction));
            for (size_t k = 0; k < SPLINTERS; k++)
                expected |=
                    triangle_contact(&ours, (triangle[]){cloud_triangle(&b, k)}, TOLERANCE) != CONTACT_APART;
        }
        assert_int_equal(bodies_meet(&a.body, &b.body, &(overlap_rules){.tolerance = TOLERANCE}, &place) !=
                             CONTACT_APART,
                         expected);
        assert_near(body_ray(&a.body, b.body.origin, direction, NULL), nearest, 1e-6);
        met += expected, hit += nearest < 0.999;
    }
    assert_in_range(met, 15, 135);
    assert_true(hit > 0);
}

static box3 draw_box(random_stream *random) {
    vec3 centre = draw_vector(random, 100);
    double reach = random_below(random, 20) == 0 ? 90 : 8;
    return box3_grown((box3){centre, centre}, reach * random_unit(random));
}

static void the_grid_finds_exactly_the_boxes_that_overlap(void **state) {
    random_stream random = random_make(1, "grid", 0);
    grid grid = grid_make(*state, 10);
    box3 boxes[2000];
    size_t count = 0, total = 0;
    for (size_t round = 0; round < COUNT_OF(boxes); round++) {
        box3 box = draw_box(&random);
        size_t expected = 0;
        for (size_t i = 0; i < count; i++) expected += box3_overlaps(boxes[i], box);
        grid_search(&grid, box);
        assert_int_equal(grid.found.count, expected);
        for (size_t i = 0; i < expected; i++)
            assert_true(grid.found.items[i] < count && box3_overlaps(boxes[grid.found.items[i]], box));
        assert_true(grid_add(&grid, boxes[count++] = box));
        if (round % 100 == 99) grid_truncate(&grid, count -= random_below(&random, 80));
        total += expected;
    }
    assert_true(total > 2000);
}

static void split_vertices_are_welded_and_open_edges_found(void **state) {
    const vec3 points[] = {{0, 0, 0},     {1, 0, 0},    {0, 0, 1},    {1 + 5e-6, 0, 0}, {1, 0, 1},
                           {-5e-6, 0, 1}, {0, 0.01, 0}, {1, 0.01, 0}, {0, 0.01, 1}};
    const corners triangles[] = {{{0, 1, 2}}, {{3, 4, 5}}, {{6, 7, 8}}};
    topology topology;
    assert_true(topology_find(*state, points, COUNT_OF(points), triangles, COUNT_OF(triangles), 1e-5, &topology));
    assert_memory_equal(topology.welded, ((uint32_t[]){0, 1, 2, 1, 4, 2, 6, 7, 8}), 9 * sizeof(uint32_t));
    assert_memory_equal(topology.components, ((uint32_t[]){0, 0, 0, 0, 0, 0, 6, 6, 6}), 9 * sizeof(uint32_t));
    assert_int_equal(topology.open_edges.count, 4 + 3);
}

static model_shelf shelf;

static int set_up(void **state) {
    shelf_open(&shelf, NULL);
    *state = &shelf.arena;
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    shelf_close(&shelf);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(touching_is_not_crossing),
        cmocka_unit_test(random_triangles_cross_when_the_judge_says_so),
        cmocka_unit_test(a_refitted_tree_misses_nothing_far_from_the_origin),
        cmocka_unit_test(the_grid_finds_exactly_the_boxes_that_overlap),
        cmocka_unit_test(split_vertices_are_welded_and_open_edges_found),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
