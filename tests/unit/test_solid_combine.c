/* Boolean operations. SOLID_ROUNDS in the environment multiplies the number of random cases. */
#include "base/random.h"
#include "support/shortage.h"
#include "support/solids.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static context test_context;
static arena test_arena, *const memory = &test_arena;
static uint64_t rounds = 1, seed;

#define EXPECT(holds, ...)                                                                                         \
    ((holds) ? (void)0 : (print_error("seed %llu: ", (unsigned long long)seed), fail_msg(__VA_ARGS__)))

static random_stream start_case(const char *name) {
    arena_free(memory);
    return random_make(seed, name, 0);
}

static solid combined_all(solid_operation operation, const solid *inputs, size_t count) {
    solid result = {0};
    EXPECT(solid_combine(memory, operation, inputs, count, 1000000, &result), "%s", test_context.error.message);
    const char *fault = solids_fault(memory, result);
    EXPECT(!fault, "operation %d: %s", operation, fault);
    return result;
}

static solid combined(solid_operation operation, solid a, solid b) {
    return combined_all(operation, (solid[]){a, b}, 2);
}

static double volume_of(solid input) {
    return solids_facts(memory, input).volume;
}

static void expect_near(const char *what, double value, double expected, double tolerance) {
    EXPECT(fabs(value - expected) <= tolerance, "%s is %.9g, not %.9g", what, value, expected);
}

static solid box(double x, double y, double z, double width, double height, double depth) {
    return solids_box(memory, (vec3){x, y, z}, (vec3){x + width, y + height, z + depth});
}

static vec3 random_vector(random_stream *random, double reach) {
    double values[3];
    for (int k = 0; k < 3; k++) values[k] = random_between(random, -reach, reach);
    return vec3_from_doubles(values);
}

/* Every other seed is turned, and sizes run from millimetres to kilometres. */
static affine random_frame(random_stream *random, double *scale) {
    *scale = (double[]){1, 0.001, 3000}[seed % 3];
    if (seed % 2 == 0) return affine_compose((vec3){0, 0, 0}, QUAT_IDENTITY, (vec3){*scale, *scale, *scale});
    vec3 position = random_vector(random, *scale);
    return affine_compose(position, quat_from_vector(random_vector(random, 3)), (vec3){*scale, *scale, *scale});
}

typedef struct contact_case {
    const char *name;
    solid a, b;
    double common;   /* volume */
    size_t parts[3]; /* after each operation */
} contact_case;

static void touching_and_coplanar_solids_give_the_right_parts(void **state) {
    (void)state;
    for (seed = 0; seed < 12 * rounds; seed++) {
        random_stream random = start_case("contacts");
        solid cube = box(-1, -1, -1, 2, 2, 2), ball = solids_sphere(memory, 1, 12),
              ring = solids_torus(memory, 1, 0.3, 8);
        solid drill = solids_cylinder(memory, 0.5, 2, 12), bore = solids_cylinder(memory, 1, 2, 12);
        solid cone = solids_cone(memory, 0.5, 2, 9);
        const contact_case cases[] = {
            {"a face", cube, box(1, -1, -1, 2, 2, 2), 0, {1, 1, 0}},
            {"part of a face", cube, box(1, 0, 0.3, 2, 2, 2), 0, {1, 1, 0}},
            {"an edge", cube, box(1, 1, -1, 2, 2, 2), 0, {2, 1, 0}},
            {"part of an edge", cube, box(1, 1, 0, 2, 2, 2), 0, {2, 1, 0}},
            {"a corner", cube, box(1, 1, 1, 2, 2, 2), 0, {2, 1, 0}},
            {"four planes", cube, box(0, -1, -1, 2, 2, 2), 4, {1, 1, 1}},
            {"a slice", cube, box(-0.5, -1, -1, 1, 2, 2), 4, {1, 2, 1}},
            {"equal boxes", cube, cube, 8, {1, 0, 1}},
            {"equal spheres", ball, ball, volume_of(ball), {1, 0, 1}},
            {"equal rings", ring, ring, volume_of(ring), {1, 0, 1}},
            {"a flush hole", cube, drill, volume_of(drill), {1, 1, 1}},
            {"a hole that touches the sides", cube, bore, volume_of(bore), {1, 4, 1}},
            {"tangent spheres", ball, solids_moved(memory, ball, (vec3){2, 0, 0}), 0, {2, 1, 0}},
            {"a sphere that just fits", cube, ball, volume_of(ball), {1, 2, 1}},
            {"a cone that just fits", cube, cone, volume_of(cone), {1, 1, 1}},
            {"a cone on its tip", cube, solids_moved(memory, cone, (vec3){0.2, -2, 0.1}), 0, {2, 1, 0}},
            {"a hollow", cube, box(0, 0, 0, 0.5, 0.5, 0.5), 0.125, {1, 2, 1}},
            {"a huge cutter", cube, box(0, -500, -500, 1000, 1000, 1000), 4, {1, 1, 1}},
        };
        double scale;
        affine frame = random_frame(&random, &scale);
        for (const contact_case *one = cases; one < cases + COUNT_OF(cases); one++) {
            double a = volume_of(one->a), b = volume_of(one->b),
                   volumes[] = {a + b - one->common, a - one->common, one->common};
            for (solid_operation operation = 0; operation < 3; operation++) {
                solid result =
                    combined(operation, solids_placed(memory, one->a, frame), solids_placed(memory, one->b, frame));
                solid_facts facts = solids_facts(memory, result);
                EXPECT(facts.part_count == one->parts[operation], "%s, operation %d: %zu parts", one->name,
                       operation, facts.part_count);
                expect_near(one->name, facts.volume / (scale * scale * scale), volumes[operation],
                            1e-4 * volumes[operation]);
            }
        }
    }
}

enum { SIDE = 5 };

/* With an empty layer all round. */
typedef struct voxels {
    bool at[SIDE + 2][SIDE + 2][SIDE + 2];
} voxels;

static solid random_blocks(random_stream *random, affine frame, voxels *filled) {
    solid blocks[4];
    uint32_t count = 1 + random_below(random, 4), low[3], high[3];
    *filled = (voxels){0};
    for (uint32_t i = 0; i < count; i++) {
        for (int k = 0; k < 3; k++) {
            low[k] = random_below(random, SIDE);
            high[k] = low[k] + 1 + random_below(random, SIDE - low[k]);
        }
        blocks[i] = solids_box(memory, (vec3){low[0], low[1], low[2]}, (vec3){high[0], high[1], high[2]});
        for (uint32_t x = low[0]; x < high[0]; x++)
            for (uint32_t y = low[1]; y < high[1]; y++)
                for (uint32_t z = low[2]; z < high[2]; z++) filled->at[x + 1][y + 1][z + 1] = true;
    }
    return solids_placed(memory, solids_gathered(memory, blocks, count), frame);
}

/* The area shows any inner wall or fin, which the volume would not. */
static void expect_voxels(solid result, const voxels *filled, double scale) {
    int volume = 0, area = 0;
    for (int x = 1; x < SIDE + 2; x++) {
        for (int y = 1; y < SIDE + 2; y++) {
            for (int z = 1; z < SIDE + 2; z++) {
                bool is_in = filled->at[x][y][z];
                volume += is_in;
                area += (is_in != filled->at[x - 1][y][z]) + (is_in != filled->at[x][y - 1][z]) +
                        (is_in != filled->at[x][y][z - 1]);
            }
        }
    }
    solid_facts facts = solids_facts(memory, result);
    expect_near("the volume", facts.volume / (scale * scale * scale), volume, 0.01);
    expect_near("the area", facts.area / (scale * scale), area, 0.02);
}

static void chains_of_boxes_on_a_grid_match_their_voxels(void **state) {
    (void)state;
    for (seed = 400; seed < 400 + 60 * rounds; seed++) {
        random_stream random = start_case("voxels");
        double scale;
        affine frame = random_frame(&random, &scale);
        voxels filled, other;
        solid result = random_blocks(&random, frame, &filled);
        for (int step = 0; step < 12; step++) {
            uint32_t draw = random_below(&random, 10);
            solid_operation operation = draw < 5 ? SOLID_UNION : draw < 9 ? SOLID_DIFFERENCE : SOLID_INTERSECTION;
            result = combined(operation, result, random_blocks(&random, frame, &other));
            bool *a = (bool *)&filled, *b = (bool *)&other;
            for (size_t i = 0; i < sizeof filled / sizeof *a; i++)
                a[i] = operation == SOLID_UNION ? a[i] || b[i] : a[i] && b[i] == (operation == SOLID_INTERSECTION);
            expect_voxels(result, &filled, scale);
        }
    }
}

/* Round numbers, as people write them, make many contacts. */
static solid random_primitive(random_stream *random, bool is_round) {
    uint32_t segments = 4 + 4 * random_below(random, 4), kind = random_below(random, 5);
    double radius = 0.5 * (1 + random_below(random, 2));
    solid made = kind == 0   ? box(-radius, -1, -radius, 2 * radius, 2, 2 * radius)
                 : kind == 1 ? solids_sphere(memory, radius, segments)
                 : kind == 2 ? solids_cylinder(memory, radius, 2, segments)
                 : kind == 3 ? solids_cone(memory, radius, 2, segments)
                             : solids_torus(memory, radius, radius / 2, segments);
    vec3 at = random_vector(random, 0.9), turn = random_vector(random, 3);
    if (is_round) {
        at = (vec3){trunc(2 * at.x) / 2, trunc(2 * at.y) / 2, trunc(2 * at.z) / 2};
        double angle = trunc(turn.x * 2) * PI / 4;
        turn = turn.y < -1 ? (vec3){angle, 0, 0} : turn.y < 1 ? (vec3){0, angle, 0} : (vec3){0, 0, angle};
    }
    return solids_placed(memory, made, affine_rigid(at, quat_from_vector(turn)));
}

static void volumes_add_up_along_chains_of_primitives(void **state) {
    (void)state;
    for (seed = 0; seed < 28 * rounds; seed++) {
        random_stream random = start_case("primitives");
        double scale;
        affine frame = random_frame(&random, &scale);
        double slack = 3e-4 * scale * scale * scale;
        solid a = solids_placed(memory, random_primitive(&random, seed % 8 > 1), frame);
        for (int step = 0; step < 6; step++) {
            solid b = solids_placed(memory, random_primitive(&random, seed % 8 > 1), frame), results[3];
            for (solid_operation operation = 0; operation < 3; operation++)
                results[operation] = combined(operation, a, b);
            double common = volume_of(results[SOLID_INTERSECTION]);
            expect_near("the union", volume_of(results[SOLID_UNION]), volume_of(a) + volume_of(b) - common, slack);
            expect_near("the difference", volume_of(results[SOLID_DIFFERENCE]), volume_of(a) - common, slack);
            solid_facts mended =
                solids_facts(memory, combined(SOLID_UNION, results[SOLID_DIFFERENCE], results[SOLID_INTERSECTION]));
            expect_near("the mended volume", mended.volume, volume_of(a), slack);
            expect_near("the mended area", mended.area, solids_facts(memory, a).area, 0.02 * scale * scale);
            EXPECT(combined(SOLID_DIFFERENCE, a, a).triangle_count == 0,
                   "something is left of a solid less itself");
            a = results[random_below(&random, 2)];
        }
        solid finer;
        assert_true(solid_subdivide(memory, &a, &finer));
        EXPECT(!solids_fault(memory, finer), "subdivided, %s", solids_fault(memory, finer));
    }
}

static solid ring_of(solid leg, uint32_t count) {
    solid legs[64];
    for (uint32_t i = 0; i < count; i++)
        legs[i] = solids_placed(memory, leg,
                                affine_rigid((vec3){0, 0, 0}, quat_from_vector((vec3){0, 2 * PI * i / count, 0})));
    return solids_gathered(memory, legs, count);
}

static void many_parts_through_one_place_unite_and_keep_their_hollows(void **state) {
    (void)state;
    for (seed = 2; seed <= 32; seed += 10) {
        start_case("spokes");
        solid rod = solids_placed(memory, solids_cylinder(memory, 0.1, 2, 12),
                                  affine_rigid((vec3){1, 0, 0}, quat_from_vector((vec3){0, 0, PI / 2})));
        solid hollow = combined(SOLID_DIFFERENCE, rod, box(1.8, 0, 0, 0.05, 0.05, 0.05));
        solid spokes = ring_of(hollow, (uint32_t)seed), united = combined_all(SOLID_UNION, &spokes, 1);
        assert_int_equal(solids_facts(memory, united).part_count, 1 + seed);
        solid slab = box(-3, 0, -3, 6, 1, 6);
        double common = volume_of(combined(SOLID_INTERSECTION, spokes, slab));
        expect_near("the upper half", common, (volume_of(united) - (double)seed * 0.05 * 0.05 * 0.05) / 2, 1e-4);
        expect_near("the carved slab", volume_of(combined(SOLID_DIFFERENCE, slab, spokes)), 36 - common, 1e-3);
    }
}

static void a_solid_that_passes_through_itself_is_resolved(void **state) {
    (void)state;
    for (seed = 0; seed < 6 * rounds; seed++) {
        random_stream random = start_case("crumpled");
        solid crumpled = solids_sphere(memory, 1, 16);
        vec3 *positions = (vec3 *)crumpled.positions;
        for (size_t i = 0; i < crumpled.vertex_count; i++)
            positions[i] = vec3_add(positions[i], random_vector(&random, 0.3));
        solid whole = combined_all(SOLID_UNION, &crumpled, 1), knife = box(0, -2, -2, 4, 4, 4);
        double halves = volume_of(combined(SOLID_DIFFERENCE, crumpled, knife)) +
                        volume_of(combined(SOLID_INTERSECTION, crumpled, knife));
        expect_near("the halves", halves, volume_of(whole), 1e-3);
        EXPECT(volume_of(whole) > 3, "the volume is %g", volume_of(whole));
    }
}

static void pieces_keep_their_paints_and_the_later_input_is_on_top(void **state) {
    (void)state;
    solid cube = box(0, 0, 0, 2, 2, 2), other = solids_painted(memory, box(1, 0, 0, 2, 2, 2), 5);
    assert_near(solids_painted_area(memory, combined(SOLID_UNION, cube, other), 5), 20, 1e-9);
    assert_near(solids_painted_area(memory, combined(SOLID_DIFFERENCE, cube, other), 5), 4, 1e-9);
    assert_near(solids_painted_area(
                    memory, combined(SOLID_DIFFERENCE, cube, solids_moved(memory, other, (vec3){1, 1, 1})), 5),
                0, 0);
}

static void large_solids_are_combined_with_few_new_triangles(void **state) {
    (void)state;
    solid ball = solids_sphere(memory, 1, 160), other = solids_moved(memory, ball, (vec3){1, 0, 0});
    solid lens = combined(SOLID_INTERSECTION, ball, other);
    assert_near(volume_of(lens), 5 * PI / 12, 0.002);
    assert_true(lens.triangle_count < ball.triangle_count / 2);
}

static void results_have_the_same_bits_everywhere(void **state) {
    (void)state;
    solid legs = ring_of(box(0, 0, 0, 2, 0.5, 0.5), 5),
          carved = combined(SOLID_DIFFERENCE, solids_sphere(memory, 1, 12), legs);
    uint64_t hash = 0;
    for (size_t i = 0; i < 3 * carved.triangle_count; i++)
        for (int k = 0; k < 3; k++) hash = hash_number(hash, vec3_axis(carved.positions[carved.indices[i]], k));
    assert_int_equal(hash, 0xce52eb759ae4628eu);
}

static void expect_refusal(const solid *inputs, size_t most_triangles, mw_status status, const char *words) {
    solid result;
    assert_false(solid_combine(memory, SOLID_UNION, inputs, 2, most_triangles, &result));
    assert_int_equal(test_context.error.status, status);
    assert_contains(test_context.error.message, words);
    context_clear(&test_context);
}

static void empty_inputs_are_fine_and_bad_ones_are_refused(void **state) {
    (void)state;
    solid cube = box(0, 0, 0, 1, 1, 1), open = cube, nothing = {0};
    assert_near(volume_of(combined(SOLID_UNION, nothing, cube)), 1, 1e-12);
    assert_near(volume_of(combined(SOLID_DIFFERENCE, cube, nothing)), 1, 1e-12);
    assert_near(volume_of(combined(SOLID_DIFFERENCE, cube, box(0.5, -1, -1, 0, 3, 3))), 1, 1e-4);
    assert_near(volume_of(combined(SOLID_UNION, box(1, 0, 0, -1, 1, 1), nothing)), 1, 1e-12);
    assert_int_equal(combined(SOLID_DIFFERENCE, nothing, cube).triangle_count, 0);
    assert_int_equal(combined(SOLID_INTERSECTION, cube, nothing).triangle_count, 0);
    assert_int_equal(combined(SOLID_UNION, box(0, 0, 0, 1, 0, 1), nothing).triangle_count, 0);
    open.triangle_count--;
    expect_refusal((solid[]){cube, open}, 1000, MW_ERROR_INPUT, "solid 2 is not a closed surface");
    expect_refusal((solid[]){cube, box(0, 0, 0, NAN, 1, 1)}, 1000, MW_ERROR_INPUT, "solid 2 is too large");
    expect_refusal((solid[]){cube, solids_sphere(memory, 1, 16)}, 100, MW_ERROR_LIMIT, "more than 100 triangles");
}

static void running_out_of_memory_anywhere_is_an_error_that_leaks_nothing(void **state) {
    (void)state;
    solid inputs[] = {ring_of(box(0, 0, 0, 2, 1, 1), 3), solids_sphere(memory, 1, 8)}, result;
    for (shortage shortage = {0}; shortage_next(&shortage);) {
        context failing;
        assert_true(context_init(&failing, &shortage.call));
        arena held = arena_make(&failing);
        bool is_done = solid_combine(&held, SOLID_DIFFERENCE, inputs, 2, 10000, &result);
        arena_free(&held);
        shortage.status = failing.error.status;
        assert_int_equal(is_done, shortage.status == MW_OK);
    }
}

static bool refuse_to_go_on(void *user, const char *stage, double done) {
    (void)user, (void)stage, (void)done;
    return false;
}

/* A crowd of parts is united in hundreds of steps as small as this one. */
static void even_a_small_operation_can_be_cancelled(void **state) {
    (void)state;
    solid inputs[] = {box(0, 0, 0, 2, 1, 1), solids_sphere(memory, 1, 8)}, result;
    context cancelling;
    context_init(&cancelling, NULL);
    cancelling.call.progress = refuse_to_go_on;
    arena held = arena_make(&cancelling);
    assert_false(solid_combine(&held, SOLID_UNION, inputs, 2, 10000, &result));
    assert_int_equal(cancelling.error.status, MW_ERROR_CANCELLED);
    arena_free(&held);
}

int main(void) {
    const char *asked = getenv("SOLID_ROUNDS");
    if (asked) rounds = strtoull(asked, NULL, 10);
    context_init(&test_context, NULL);
    test_context.call.max_memory = 500 << 20;
    test_arena = arena_make(&test_context);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(touching_and_coplanar_solids_give_the_right_parts),
        cmocka_unit_test(chains_of_boxes_on_a_grid_match_their_voxels),
        cmocka_unit_test(volumes_add_up_along_chains_of_primitives),
        cmocka_unit_test(many_parts_through_one_place_unite_and_keep_their_hollows),
        cmocka_unit_test(a_solid_that_passes_through_itself_is_resolved),
        cmocka_unit_test(pieces_keep_their_paints_and_the_later_input_is_on_top),
        cmocka_unit_test(large_solids_are_combined_with_few_new_triangles),
        cmocka_unit_test(results_have_the_same_bits_everywhere),
        cmocka_unit_test(empty_inputs_are_fine_and_bad_ones_are_refused),
        cmocka_unit_test(running_out_of_memory_anywhere_is_an_error_that_leaks_nothing),
        cmocka_unit_test(even_a_small_operation_can_be_cancelled),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&test_arena);
    return failures;
}
