/* What each kind of node makes, against volumes and places that are known from geometry. */
#include "support/shapes.h"

#include <stdio.h>
#include <string.h>

#define BALL (4 * PI / 3)

typedef struct known_volume {
    const char *nodes;
    double volume, parts;
} known_volume;

static void assert_volumes(const known_volume *cases, size_t count) {
    for (const known_volume *known = cases; known < cases + count; known++) {
        mw_level *level = shape_of(known->nodes);
        double volume = closed_volume(level->meshes);
        if (fabs(volume / known->volume - 1) > 0.02 || metric_of(level, "parts") != known->parts)
            fail_msg("%s: volume %g in %g parts, not %g in %g", known->nodes, volume, metric_of(level, "parts"),
                     known->volume, known->parts);
        assert_near(metric_of(level, "volume"), volume, 1e-4 * volume);
        mw_level_free(level);
    }
}

static void primitives_are_closed_and_have_their_volumes(void **state) {
    (void)state;
    static const known_volume cases[] = {
        {"a: {sphere: 1}", BALL, 1},
        {"a: {box: {size: [1, 2, 3]}}", 6, 1},
        {"a: {box: {size: 2, round: 0.5}}", 1 + 3 + 3 * PI / 4 + BALL / 8, 1},
        {"a: {cylinder: {radius: 1, length: 2}}", 2 * PI, 1},
        {"a: {cylinder: {radius: 1, length: 4, round: 9}}", 2 * PI + BALL, 1},
        {"a: {cylinder: {radius: 1, length: 2, round: 1}}", BALL, 1},
        {"a: {cylinder: {radius: 1, length: 1, segments: 4}}", 2, 1},
        {"a: {cone: {radius: 1, length: 3}}", PI, 1},
        {"a: {cone: {radius: 2, top: 1, length: 3}}", 7 * PI, 1},
        {"a: {torus: {radius: 2, tube: 0.5}}", PI * PI, 1},
    };
    assert_volumes(cases, COUNT_OF(cases));
}

static void booleans_have_their_volumes(void **state) {
    (void)state;
    static const known_volume cases[] = {
        {"a: {sphere: 1}, b: {move: {of: a, by: [1, 0, 0]}}, c: {intersection: [a, b]}", 5 * PI / 12, 1},
        {"a: {sphere: 1}, b: {move: {of: a, by: [1, 0, 0]}}, c: {union: [a, b]}", 2 * BALL - 5 * PI / 12, 1},
        {"a: {sphere: 1}, b: {move: {of: a, by: [1, 0, 0]}}, c: {difference: [a, b]}", BALL - 5 * PI / 12, 1},
        {"a: {box: 2}, b: {sphere: 1.2}, c: {difference: [a, b]}", 8 - BALL * 1.728 + 2 * PI * 0.04 * 3.4, 1},
        {"a: {box: 2}, b: {cylinder: {radius: 0.9, length: 2}}, c: {difference: [a, b]}", 8 - 1.62 * PI, 1},
        {"a: {cylinder: {radius: 1, length: 4}}, b: {rotate: {of: a, by: [90, 0, 0]}}, c: {intersection: [a, b]}",
         16.0 / 3, 1},
        {"a: {box: 1}, b: {box: {at: [1, 0, 0]}}, c: {union: [a, b]}", 2, 1},
        {"a: {box: 1}, b: {box: {at: [0.5, 0, 0]}}, c: {difference: [a, b]}", 0.5, 1},
        {"a: {sphere: 1}, c: {union: [a, a]}", BALL, 1},
        {"a: {box: 1}, none: {difference: [a, a]}, b: {bend: {of: none, angle: 9}}, c: {union: [b, a]}", 1, 1},
    };
    assert_volumes(cases, COUNT_OF(cases));
}

static void options_have_their_other_obvious_names(void **state) {
    (void)state;
    static const known_volume cases[] = {
        {"a: {cylinder: {radius: 1, height: 2}}", 2 * PI, 1},
        {"a: {cone: {radius: 1, height: [2.99, 3.01]}}", PI, 1},
        {"a: {box: {width: 2, height: 3, depth: 4}}", 24, 1},
        {"a: {box: {size: 2, height: 5}}", 20, 1},
        {"a: {sphere: 1}, b: {noise: {of: a, amplitude: 0}}, c: {smooth: {of: b, iterations: 2}}", BALL, 1},
    };
    assert_volumes(cases, COUNT_OF(cases));
    mw_level *level = shape_of("a: {box: [0.02, 3.1416, 0.02]}, b: {bend: {of: a, by: 180}}");
    reopen(&level);
    assert_near(metric_of(level, "width"), 2, 0.03);
    mw_level_free(level);

    mw_recipe *recipe;
    mw_error error;
    scratch_path path = shape_recipe("both.yaml", "nodes: {a: {cylinder: {length: 3, height: 2}}}");
    assert_int_equal(mw_recipe_load(path.text, NULL, &recipe, &error), MW_ERROR_INPUT);
    assert_non_null(strstr(error.message, "mean the same"));
}

static void a_profile_may_give_the_positions_of_its_factors(void **state) {
    (void)state;
    static const known_volume cases[] = {
        {"a: {box: 1}, b: {taper: {of: a, across: x, profile: [[0, 1], [0.1, 3], [1, 1 + 1]]}}", 0.2 + 2.25, 1},
        {"a: {box: 1}, b: {contour: {of: a, across: x, profile: [[0, 1], [0.37, 1.74], [1, 3]]}}", 2, 1},
        {"a: {box: 1}, b: {taper: {of: a, across: x, profile: {curve: [1, 1 + 2, 1]}}}", 2, 1},
        {"a: {box: 1}, b: {taper: {of: a, across: x, profile: {curve: [[0, 1], [0.1, 3], [1, 2]]}}}", 2.45, 1},
        {"a: {box: 1}, b: {taper: {of: a, across: x, profile: [[2, 2.01], [1, 1.01]]}}", 1.5, 1},
    };
    assert_volumes(cases, COUNT_OF(cases));
}

static void long_rows_are_united_only_where_they_touch(void **state) {
    (void)state;
    static const known_volume cases[] = {
        {"a: {box: 1}, b: {array: {of: a, count: 3000, by: [2, 0, 0]}}", 3000, 3000},
        {"a: {box: 1}, b: {array: {of: a, count: 500, by: [1, 0, 0]}}", 500, 1},
    };
    assert_volumes(cases, COUNT_OF(cases));
}

/* No two places of the mesh are so near that a weld at 0.01 mm could join them. */
static void sheets_that_meet_are_kept_apart(void **state) {
    (void)state;
    static const char *const shapes[] = {"a: {box: 1}, b: {box: {at: [1, 1, 0]}}, c: {union: [a, b]}",
                                         "a: {box: [0.4, 2, 0.4]}, b: {bend: {of: a, angle: 360}}"};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        mw_level *level = shape_of(shapes[i]);
        const mw_primitive *mesh = level->meshes->primitives;
        assert_true(closed_volume(level->meshes) > 0);
        for (const float *a = mesh->positions; a < mesh->positions + 3 * mesh->vertex_count; a += 3) {
            for (const float *b = mesh->positions; b < a; b += 3) {
                double gap = vec3_distance((vec3){a[0], a[1], a[2]}, (vec3){b[0], b[1], b[2]});
                assert_true(gap == 0 || gap > 1.75e-5);
            }
        }
        mw_level_free(level);
    }
}

static void copies_are_merged_where_they_meet(void **state) {
    (void)state;
    static const known_volume cases[] = {
        {"a: {box: {at: [0.5, 0, 0]}}, b: {mirror: a}", 2, 1},
        {"a: {box: {at: [0, 2, 0]}}, b: {mirror: {of: a, axis: y}}", 2, 2},
        {"a: {box: {at: [2, 0, 0]}}, b: {mirror: {of: a, keep: false}}", 1, 1},
        {"a: {box: 1}, b: {array: {of: a, count: 4, by: [0.5, 0, 0]}}", 2.5, 1},
        {"a: {box: 1}, b: {array: {of: a, count: 4, by: [1, 0, 0], merge: false}}", 4, 4},
        {"a: {box: 1}, b: {array: {of: a, count: 3, by: [5, 0, 0], grow: 3}}", 36, 3},
        {"a: {box: 1}, b: {ring: {of: a, count: 5, radius: 3}}", 5, 5},
        {"a: {box: {size: [3, 1, 1]}}, b: {ring: {of: a, count: 4}}", 5, 1},
        {"a: {box: 1}, b: {box: 2}, c: {group: [a, b]}", 9, 2},
        {"a: {box: 1}, b: {box: 2}, c: {choose: {of: [a, b], pick: 3}}", 8, 1},
    };
    assert_volumes(cases, COUNT_OF(cases));
}

static void deformed_solids_have_their_volumes(void **state) {
    (void)state;
    static const known_volume cases[] = {
        {"a: {cylinder: {radius: 1, length: 3}}, b: {taper: {of: a, profile: [1, 0]}}", PI, 1},
        {"a: {box: 1}, b: {taper: {of: a, axis: x, profile: [1, 2, 1]}}", 7.0 / 3, 1},
        {"a: {box: 1}, b: {taper: {of: a, across: z, profile: [1, 3]}}", 2, 1},
        {"a: {cone: {radius: 1, length: 3}}, b: {taper: {of: a, profile: [0, 1], steps: 32}}", PI / 10, 1},
        {"a: {box: 1}, b: {contour: {of: a, across: x, profile: [1, 2, 1]}}", 1 + 7.0 / 12, 1},
        {"a: {box: {size: [1, 6, 1]}}, b: {bend: {of: a, angle: 180}}", 6, 1},
        {"a: {box: {size: [1, 3, 1]}}, b: {twist: {of: a, angle: 270}}", 3, 1},
        {"a: {box: 1}, b: {scale: {of: a, by: [-1, 2, 3]}}", 6, 1},
        {"a: {sphere: 1}, b: {subdivide: a}", BALL, 1},
        {"a: {sphere: 1}, b: {smooth: a}", BALL, 1},
        {"a: {sphere: 1}, b: {simplify: a}", BALL, 1},
    };
    assert_volumes(cases, COUNT_OF(cases));
}

static void every_deformer_keeps_every_primitive_closed_on_every_axis(void **state) {
    (void)state;
    static const char *const primitives[] = {"sphere", "box", "cylinder", "cone", "torus"};
    static const char *const steps[] = {"taper: {profile: [0, 1, 0.3]", "contour: {profile: [1, 0.2, 2, 0]",
                                        "bend: {angle: -300", "twist: {angle: 100"};
    for (size_t i = 0; i < COUNT_OF(primitives) * COUNT_OF(steps) * 3; i++) {
        char nodes[200];
        (void)snprintf(nodes, sizeof nodes, "a: {%s: {segments: 12}}, b: {%s, of: a, axis: %c}}", primitives[i % 5],
                       steps[i / 5 % 4], "xyz"[i / 20]);
        mw_level *level = shape_of(nodes);
        assert_true(closed_volume(level->meshes) > 0);
        mw_level_free(level);
    }
}

static void assert_bounds(const char *nodes, vec3 low, vec3 high) {
    mw_level *level = shape_of(nodes);
    box3 bounds = bounds_of(level);
    assert_near(vec3_distance(bounds.low, low), 0, 1e-5);
    assert_near(vec3_distance(bounds.high, high), 0, 1e-5);
    mw_level_free(level);
}

static void nodes_put_things_where_the_manual_says(void **state) {
    (void)state;
    assert_bounds("a: {sphere: {radius: 2, at: [1, 0, 0]}}", (vec3){-1, -2, -2}, (vec3){3, 2, 2});
    assert_bounds("a: {box: {at: [0, 2, 0]}}, b: {rotate: {of: a, by: [90, 90, 0]}}", (vec3){1.5, -0.5, -0.5},
                  (vec3){2.5, 0.5, 0.5});
    assert_bounds("a: {box: 2}, b: {ring: {of: a, count: 2, radius: 5, arc: 180, rise: 3}}", (vec3){-6, -1, -1},
                  (vec3){1, 4, 6});
    /* A quarter circle of radius 2, from y = -pi / 2. */
    assert_bounds("a: {box: {size: [1, pi, 1]}}, b: {bend: {of: a, angle: 90}}", (vec3){-0.5, -PI / 2, -0.5},
                  (vec3){2, 2.5 - PI / 2, 0.5});
    assert_bounds(
        "a: {box: 2}, b: {taper: {of: a, profile: [1, 3]}}, c: {box: {size: [9, 1, 9], at: [0, -0.5, 0]}}, "
        "d: {intersection: [b, c]}",
        (vec3){-2, -1, -2}, (vec3){2, 0, 2});
}

static void a_taper_adds_rings_and_nothing_else(void **state) {
    (void)state;
    mw_level *level = shape_of("a: {cylinder: {segments: 10}}, b: {taper: {of: a, profile: [1, 2], steps: 5}}");
    assert_int_equal(metric_of(level, "triangles"), 2 * 10 * 5 + 2 * 10);
    mw_level_free(level);
}

static void a_finished_shape_has_no_vertices_in_its_straight_seams(void **state) {
    (void)state;
    mw_level *level = shape_of("a: {box: {size: [1, 3, 1]}}, b: {box: {size: [3, 0.7, 3]}}, c: {union: [a, b]}");
    assert_int_equal(metric_of(level, "triangles"), 2 * 24 - 4); /* a closed surface of 24 corners */
    assert_near(closed_volume(level->meshes), 2.3 + 6.3, 1e-4);
    mw_level_free(level);
}

static void noise_moves_the_surface_by_at_most_its_amount(void **state) {
    (void)state;
    mw_level *level = shape_of("a: {sphere: 1}, b: {noise: {of: a, amount: 0.2, wavelength: 0.7}}");
    const mw_primitive *part = level->meshes->primitives;
    double least = 1, most = 1;
    for (size_t i = 0; i < part->vertex_count; i++) {
        double radius = vec3_length(vec3_from_floats(part->positions + 3 * i));
        least = lesser(least, radius), most = greater(most, radius);
    }
    assert_true(least > 0.795 && least < 0.9 && most > 1.1 && most < 1.205);
    mw_level_free(level);
}

static void normals_are_smooth_round_a_cylinder_and_sharp_at_its_rims(void **state) {
    (void)state;
    mw_level *level = shape_of("a: {cylinder: {radius: 1}}");
    const mw_primitive *part = level->meshes->primitives;
    assert_int_equal(part->vertex_count, 4 * 48 + 2);
    for (size_t i = 0; i < part->vertex_count; i++) {
        vec3 at = vec3_from_floats(part->positions + 3 * i), normal = vec3_from_floats(part->normals + 3 * i);
        vec3 expected = fabs(normal.y) > 0.5 ? (vec3){0, 2 * at.y, 0} : (vec3){at.x, 0, at.z};
        assert_near(vec3_distance(normal, expected), 0, 1e-5);
    }
    mw_level_free(level);
}

static void colours_become_materials_and_survive_a_boolean(void **state) {
    (void)state;
    mw_level *level =
        shape_of("a: {box: {color: '#f00', finish: metal}}, b: {box: {at: [0.5, 0, 0], size: 0.5}}, "
                 "c: {colour: {of: b, to: [0, 0, 255], slope: 10, finish: glow}}, d: {union: [a, c]}");
    assert_int_equal(level->material_count, 3);
    assert_int_equal(level->meshes->primitive_count, 3);
    int found = 0;
    for (const mw_primitive *part = level->meshes->primitives; part < level->meshes->primitives + 3; part++) {
        const mw_material *material = &level->materials[part->material];
        found += material->base_color[0] > 0.999f && material->base_color[1] == 0 && material->metallic == 1;
        found += material->emissive[2] > 0.999f && part->normals[1] == 1 && part->positions[1] == 0.25f;
    }
    assert_int_equal(found, 2);
    mw_level_free(level);
}

static void the_tick_is_one_closed_surface(void **state) {
    (void)state;
    if (!has_shared()) skip();
    mw_level *level = given_level_from(SHARED_FOLDER "/recipes/tick.yaml", NULL, 1);
    assert_true(closed_volume(level->meshes) > 1);
    assert_int_equal(metric_of(level, "parts"), 1);
    assert_true(metric_of(level, "width") > 3);
    assert_true(metric_of(level, "triangles") < 30000);
    assert_string_equal(level->pieces->kind, "shape");
    mw_level_free(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(primitives_are_closed_and_have_their_volumes),
                                       cmocka_unit_test(booleans_have_their_volumes),
                                       cmocka_unit_test(options_have_their_other_obvious_names),
                                       cmocka_unit_test(a_profile_may_give_the_positions_of_its_factors),
                                       cmocka_unit_test(long_rows_are_united_only_where_they_touch),
                                       cmocka_unit_test(sheets_that_meet_are_kept_apart),
                                       cmocka_unit_test(copies_are_merged_where_they_meet),
                                       cmocka_unit_test(deformed_solids_have_their_volumes),
                                       cmocka_unit_test(every_deformer_keeps_every_primitive_closed_on_every_axis),
                                       cmocka_unit_test(nodes_put_things_where_the_manual_says),
                                       cmocka_unit_test(a_taper_adds_rings_and_nothing_else),
                                       cmocka_unit_test(a_finished_shape_has_no_vertices_in_its_straight_seams),
                                       cmocka_unit_test(noise_moves_the_surface_by_at_most_its_amount),
                                       cmocka_unit_test(normals_are_smooth_round_a_cylinder_and_sharp_at_its_rims),
                                       cmocka_unit_test(colours_become_materials_and_survive_a_boolean),
                                       cmocka_unit_test(the_tick_is_one_closed_surface)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
