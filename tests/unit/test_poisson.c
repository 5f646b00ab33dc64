/* The endless Poisson-disk pattern. */
#include "geometry/poisson.h"

#include "base/maths.h"
#include "support/support.h"

static context test_context;
static arena test_arena;

static poisson_points points_in(uint64_t seed, double spacing, double x, double z, double side) {
    poisson_points points;
    assert_true(poisson_find(&test_arena, seed, spacing, (poisson_window){x, z, x + side, z + side}, &points));
    return points;
}

static double distance_to_nearest(const poisson_points *points, double x, double z, size_t but) {
    double least = INFINITY;
    for (size_t i = 0; i < points->count; i++)
        if (i != but) least = lesser(least, vec3_length((vec3){points->items[i].x - x, 0, points->items[i].z - z}));
    return least;
}

static void points_keep_their_distance_and_leave_no_holes_however_far_out(void **state) {
    (void)state;
    const double places[] = {0, -100, 1e6, -1e9};
    for (uint64_t seed = 0; seed < COUNT_OF(places); seed++) {
        double at = places[seed], least = INFINITY;
        poisson_points points = points_in(seed, 3, at, at, 180);
        for (size_t i = 0; i < points.count; i++)
            least = lesser(least, distance_to_nearest(&points, points.items[i].x, points.items[i].z, i));
        assert_true(least >= 3 && least < 3.01);
        assert_near((double)points.count / (60 * 60), POISSON_DENSITY, 0.02);
        for (int j = 5; j < 175; j += 3)
            for (int i = 5; i < 175; i += 3)
                assert_true(distance_to_nearest(&points, at + i, at + j, SIZE_MAX) < 6);
    }
}

static void small_windows_add_up_to_the_large_one(void **state) {
    (void)state;
    poisson_points whole = points_in(7, 1, 1e6 - 20, -20, 40);
    size_t count = 0;
    for (int j = 0; j < 40; j += 2) {
        for (int i = 0; i < 40; i += 2) {
            poisson_points part = points_in(7, 1, 1e6 - 20 + i, j - 20, 2);
            count += part.count;
            for (size_t k = 0; k < part.count; k++)
                assert_true(distance_to_nearest(&whole, part.items[k].x, part.items[k].z, SIZE_MAX) == 0);
        }
    }
    assert_int_equal(count, whole.count);
}

/* A grid would show as a peak at its own frequency, of about the count where noise gives about 1. */
static void the_cells_do_not_show(void **state) {
    (void)state;
    const int waves[][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}, {2, 0}, {0, 2}};
    poisson_points points = points_in(3, 1, 0, 0, 300);
    for (size_t w = 0; w < COUNT_OF(waves); w++) {
        double real = 0, imaginary = 0;
        for (size_t i = 0; i < points.count; i++) {
            double angle =
                360 * DEGREE * (waves[w][0] * points.items[i].x + waves[w][1] * points.items[i].z) / POISSON_CELL;
            real += cos(angle), imaginary += sin(angle);
        }
        assert_in_range((real * real + imaginary * imaginary) / (double)points.count, 0, 10);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_keep_their_distance_and_leave_no_holes_however_far_out),
        cmocka_unit_test(small_windows_add_up_to_the_large_one),
        cmocka_unit_test(the_cells_do_not_show),
    };
    context_init(&test_context, NULL);
    test_arena = arena_make(&test_context);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&test_arena);
    return failures;
}
