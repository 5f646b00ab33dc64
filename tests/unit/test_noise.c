#include "support/support.h"

#include "base/hash.h"
#include "geometry/noise.h"

#include <math.h>
#include <string.h>

enum { SIDE = 150, SAMPLES = SIDE * SIDE, VARIANTS = 6 };

/* Each kind, plain and then warped. */
static noise variant(int index) {
    return (noise){(noise_kind)(index % 3), 7, 40, 5, 0.5, 2, index < 3 ? 0 : 15};
}

static void every_path_gives_the_same_bits(void **state) {
    (void)state;
    static float expected[SAMPLES], values[SAMPLES];
    const noise_window windows[] = {
        {-70, -80, SIDE, SIDE, 1, 1}, {4000000, -4000000, SIDE, SIDE, 0.25, 0.3}, {5, 5, SIDE, SIDE, 97, 61}};
    for (int index = 0; index < VARIANTS; index++) {
        noise noise = variant(index);
        for (size_t i = 0; i < COUNT_OF(windows); i++) {
            noise_fill_by(NOISE_PLAIN, &noise, &windows[i], expected, SIDE);
            for (noise_path path = NOISE_SSE2; path < NOISE_PATH_COUNT; path++) {
                if (!noise_has_path(path)) continue;
                memset(values, 0, sizeof values);
                noise_fill_by(path, &noise, &windows[i], values, SIDE);
                assert_memory_equal(values, expected, sizeof values);
            }
        }
    }
}

static void windows_and_points_agree_a_thousand_kilometres_out(void **state) {
    (void)state;
    static float whole[SAMPLES], part[SAMPLES];
    for (int index = 0; index < VARIANTS; index++) {
        noise noise = variant(index);
        noise_window window = {3333333, -1428571, SIDE, SIDE, 0.3, 0.7};
        noise_fill(&noise, &window, whole, SIDE);
        for (size_t skip = 1; skip < SIDE; skip += 37) {
            noise_window inner = window;
            inner.first_x += (int64_t)skip, inner.count_x -= skip;
            inner.first_z += (int64_t)skip / 2, inner.count_z -= skip;
            memset(part, 0, sizeof part);
            noise_fill(&noise, &inner, part, SIDE);
            for (size_t j = 0; j < inner.count_z; j++) {
                assert_memory_equal(part + j * SIDE, whole + (j + skip / 2) * SIDE + skip, 4 * inner.count_x);
                assert_true(part[j * SIDE + inner.count_x] == 0);
            }
            float point = noise_at(&noise, (double)inner.first_x * 0.3, (double)inner.first_z * 0.7);
            assert_memory_equal(&point, part, sizeof point);
        }
    }
}

static void every_kind_is_centred_and_equally_spread(void **state) {
    (void)state;
    static float values[SAMPLES];
    for (int index = 0; index < 2 * VARIANTS; index++) {
        noise noise = variant(index / 2);
        noise.octaves = index % 2 ? 1 : 8;
        noise_fill(&noise, &(noise_window){0, 0, SIDE, SIDE, 53, 59}, values, SIDE);
        double sum = 0, power = 0, outside = 0;
        for (size_t i = 0; i < SAMPLES; i++)
            sum += values[i], power += values[i] * values[i], outside += fabsf(values[i]) > 1;
        assert_near(sum / SAMPLES, 0, 0.02);
        assert_near(sqrt(power / SAMPLES), 0.35, 0.03);
        assert_near(outside / SAMPLES, 0, 0.01);
    }
}

/* A millimetre is far below what a float can tell apart at this distance. */
static void noise_is_continuous_and_as_fine_far_out(void **state) {
    (void)state;
    static float values[200000];
    for (int index = 0; index < 2 * VARIANTS; index++) {
        noise noise = variant(index / 2);
        noise_window line = {1000000000, 1000000000, 1, 1, 0.001, 0.001};
        *(index % 2 ? &line.count_x : &line.count_z) = COUNT_OF(values);
        noise_fill(&noise, &line, values, 1);
        size_t repeats = 0;
        for (size_t i = 1; i < COUNT_OF(values); i++) {
            assert_near(values[i], values[i - 1], 0.002);
            repeats += values[i] == values[i - 1];
        }
        assert_true(repeats < COUNT_OF(values) / 5);
    }
}

/* Textbook gradient noise is zero at each lattice point, in all octaves at once. */
static void no_place_in_a_cell_is_quiet(void **state) {
    (void)state;
    enum { PHASES = 8, CELLS = 64, WIDTH = PHASES * CELLS };
    static float values[WIDTH * WIDTH];
    noise noise = variant(0);
    double power[PHASES * PHASES] = {0}, spacing = noise.wavelength / PHASES;
    noise_fill(&noise, &(noise_window){0, 0, WIDTH, WIDTH, spacing, spacing}, values, WIDTH);
    for (size_t i = 0; i < COUNT_OF(values); i++)
        power[i / WIDTH % PHASES * PHASES + i % PHASES] += values[i] * values[i];
    for (size_t i = 0; i < COUNT_OF(power); i++) assert_near(sqrt(power[i]) / CELLS, 0.35, 0.12);
}

static void extreme_parameters_give_finite_values(void **state) {
    (void)state;
    static float values[SAMPLES];
    for (int kind = 0; kind < 6; kind++) {
        noise noise = {(noise_kind)(kind % 3), UINT64_MAX, 1e-6, NOISE_MOST_OCTAVES, 1, 4, kind < 3 ? 0 : 1e9};
        noise_fill(&noise, &(noise_window){INT64_MAX / 2, INT64_MIN / 2, SIDE, SIDE, 1e6, 1e-9}, values, SIDE);
        for (size_t i = 0; i < SAMPLES; i++) assert_true(fabsf(values[i]) < 10);
    }
}

static void a_seed_has_its_own_pinned_values(void **state) {
    (void)state;
    static float values[SAMPLES];
    uint64_t hashes[2] = {0};
    for (int index = 0; index < 2 * VARIANTS; index++) {
        noise noise = variant(index / 2);
        noise.seed += index % 2;
        noise_fill(&noise, &(noise_window){-9, -9, SIDE, SIDE, 1.5, 1.5}, values, SIDE);
        for (size_t i = 0; i < SAMPLES; i++) hashes[index % 2] = hash_number(hashes[index % 2], values[i]);
    }
    assert_int_not_equal(hashes[0], hashes[1]);
    assert_int_equal(hashes[0], 0x4561cf98c43b2e59u);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_gives_the_same_bits),
        cmocka_unit_test(windows_and_points_agree_a_thousand_kilometres_out),
        cmocka_unit_test(every_kind_is_centred_and_equally_spread),
        cmocka_unit_test(noise_is_continuous_and_as_fine_far_out),
        cmocka_unit_test(no_place_in_a_cell_is_quiet),
        cmocka_unit_test(extreme_parameters_give_finite_values),
        cmocka_unit_test(a_seed_has_its_own_pinned_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
