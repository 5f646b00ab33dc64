/* Examining, subdividing, refining, smoothing and simplifying solids. */
#include "base/random.h"
#include "support/solids.h"
#include "support/support.h"

static context test_context;
static arena test_arena, *const memory = &test_arena;

static solid cube(void) {
    return solids_box(memory, (vec3){-1, -1, -1}, (vec3){1, 1, 1});
}

static solid_facts sound_facts(solid input) {
    const char *fault = solids_fault(memory, input);
    if (fault) fail_msg("%s", fault);
    return solids_facts(memory, input);
}

static void examining_measures_and_finds_holes_turned_faces_and_pinches(void **state) {
    (void)state;
    solid two[] = {cube(), solids_moved(memory, cube(), (vec3){2, 2, 2})}, both = solids_gathered(memory, two, 2);
    solid_facts facts = solids_facts(memory, both);
    assert_true(facts.is_closed && facts.part_count == 2 && facts.bounds.high.y == 3);
    assert_near(facts.volume, 16, 1e-12);
    assert_near(facts.area, 48, 1e-12);
    assert_string_equal(solids_fault(memory, both), "two vertices would be welded");

    uint32_t *indices = (uint32_t *)both.indices;
    for (size_t i = 0; i < 3 * both.triangle_count; i++) indices[i] -= indices[i] == 8;
    assert_false(solids_facts(memory, both).is_closed);
    two[0].triangle_count--;
    assert_false(solids_facts(memory, two[0]).is_closed);
    indices = (uint32_t *)two[1].indices;
    uint32_t first = indices[0];
    indices[0] = indices[1], indices[1] = first;
    assert_false(solids_facts(memory, two[1]).is_closed);
}

static void subdividing_rounds_a_solid_and_keeps_an_open_sheet_flat(void **state) {
    (void)state;
    solid result, sheet = cube();
    assert_true(solid_subdivide(memory, &sheet, &result));
    solid_facts facts = sound_facts(result);
    assert_true(result.triangle_count == 48 && facts.volume > 2.5 && facts.volume < 6);
    sheet.triangle_count = 2;
    assert_true(solid_subdivide(memory, &sheet, &result));
    for (size_t i = 0; i < 3 * result.triangle_count; i++) assert_true(result.positions[result.indices[i]].x == -1);
}

static void refining_shortens_edges_without_moving_the_surface(void **state) {
    (void)state;
    solid inputs[] = {cube(), solids_cylinder(memory, 0.05, 4, 16), solids_cone(memory, 1, 0.2, 7)}, result;
    for (size_t n = 0; n < COUNT_OF(inputs); n++) {
        for (int parts = 1; parts < 12; parts++) {
            assert_true(solid_refine(memory, &inputs[n], 1.0 / parts, 100000, &result));
            assert_near(sound_facts(result).volume, solids_facts(memory, inputs[n]).volume, 1e-9);
            assert_near(sound_facts(result).area, solids_facts(memory, inputs[n]).area, 1e-9);
            for (size_t i = 0; i < 3 * result.triangle_count; i++)
                assert_true(vec3_distance(result.positions[result.indices[i]],
                                          result.positions[result.indices[i - i % 3 + (i + 1) % 3]]) <=
                            1.0 / parts);
        }
        if (n == 1) assert_true(result.triangle_count < 16 * 4 * 56 + 40);
    }
    assert_false(solid_refine(memory, &inputs[0], 1e-9, 100000, &result));
    assert_int_equal(test_context.error.status, MW_ERROR_LIMIT);
    context_clear(&test_context);
}

static void smoothing_removes_bumps_and_keeps_the_volume(void **state) {
    (void)state;
    solid bumpy = solids_sphere(memory, 1, 32), coarse = cube(), result;
    random_stream random = random_make(1, "bumps", 0);
    vec3 *positions = (vec3 *)bumpy.positions;
    for (size_t i = 0; i < bumpy.vertex_count; i++)
        positions[i] = vec3_scale(positions[i], random_between(&random, 0.9, 1.1));
    assert_true(solid_smooth(memory, &bumpy, 10, 1, &result));
    assert_true(solids_facts(memory, bumpy).area > 14 && sound_facts(result).area < 12.7);
    assert_near(sound_facts(result).volume, solids_facts(memory, bumpy).volume, 1e-6);
    assert_true(solid_smooth(memory, &coarse, 10, 1, &result));
    assert_near(sound_facts(result).volume, 8, 1e-6);
}

static void simplifying_keeps_the_form_the_holes_and_the_paints(void **state) {
    (void)state;
    solid torus = solids_torus(memory, 1, 0.4, 48), box = cube(), fine, result;
    assert_true(solid_simplify(memory, &torus, 500, &result));
    assert_int_equal(result.triangle_count, 500);
    assert_near(sound_facts(result).volume / solids_facts(memory, torus).volume, 1, 0.03);
    assert_true(solid_simplify(memory, &torus, 0, &result));
    assert_true(sound_facts(result).volume > 0 && result.triangle_count == 2 * result.vertex_count);

    ((uint32_t *)box.paints)[3] = 7;
    assert_true(solid_refine(memory, &box, 0.3, 100000, &fine));
    assert_true(solid_simplify(memory, &fine, 12, &result));
    assert_int_equal(result.triangle_count, 12);
    assert_near(sound_facts(result).volume, 8, 0.02);
    assert_near(solids_painted_area(memory, result, 7), 2, 1e-9);
}

static void tidying_removes_what_welding_would_spoil(void **state) {
    (void)state;
    solid two[] = {cube(), solids_moved(memory, cube(), (vec3){2, 2, 0})}, both = solids_gathered(memory, two, 2),
          result;
    assert_non_null(solids_fault(memory, both));
    assert_true(solid_tidy(memory, &both, &result));
    assert_near(sound_facts(result).volume, 16, 1e-3);

    solid pinched = solids_cylinder(memory, 1, 3, 16);
    vec3 *positions = (vec3 *)pinched.positions;
    for (size_t i = 0; i < pinched.vertex_count; i++)
        if (positions[i].y > 0) positions[i].x = positions[i].z = 0;
    assert_non_null(solids_fault(memory, pinched));
    assert_true(solid_tidy(memory, &pinched, &result));
    assert_int_equal(result.triangle_count, 32);
    assert_near(sound_facts(result).volume, 8 * sine(PI / 8), 1e-9);
}

int main(void) {
    context_init(&test_context, NULL);
    test_arena = arena_make(&test_context);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(examining_measures_and_finds_holes_turned_faces_and_pinches),
        cmocka_unit_test(subdividing_rounds_a_solid_and_keeps_an_open_sheet_flat),
        cmocka_unit_test(refining_shortens_edges_without_moving_the_surface),
        cmocka_unit_test(smoothing_removes_bumps_and_keeps_the_volume),
        cmocka_unit_test(tidying_removes_what_welding_would_spoil),
        cmocka_unit_test(simplifying_keeps_the_form_the_holes_and_the_paints),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&test_arena);
    return failures;
}
