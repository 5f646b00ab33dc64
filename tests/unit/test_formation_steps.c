/* Sequencers, selectors and mutators, judged by the pieces that come out. */
#include "support/formations.h"

#include <stdio.h>
#include <string.h>

#define EACH(piece, level)                                                                                         \
    for (const mw_piece *(piece) = (level)->pieces; (piece) < (level)->pieces + (level)->piece_count; (piece)++)

static void a_tunnel_is_as_its_steps_say(void **state) {
    (void)state;
    mw_level *level = formation_of(
        "length: 400\nsteps:\n- cylinder: {layer_delta: 4, blocks: 6, radius: 10}\n- scale: [1, 4, 1]\n"
        "- face_axis: {}\n- {select: {every: 4}, color: [255, 32, 0]}\n"
        "- cyclic_rotate: {frequency: 0.1, low: [-45, 0, 0], high: [45, 0, 0]}",
        1);
    assert_int_equal(level->piece_count, 600);
    assert_int_equal(metric_of(level, "triangles"), 7200);
    assert_int_equal(level->mesh_count, 2);
    assert_ptr_equal(level->meshes[0].primitives->positions, level->meshes[1].primitives->positions);
    for (size_t i = 0; i < level->piece_count; i++) {
        const mw_piece *piece = &level->pieces[i];
        affine frame = frame_in_world(piece, NULL);
        size_t layer = i / 6;
        double depth = 4.0 * (double)layer, tilt = 45 * DEGREE * sin(0.1 * depth);
        assert_string_equal(piece->kind, "object");
        assert_near(frame.origin.y, -depth, 1e-9);
        assert_near(radius_of(piece), 10, 1e-5);
        assert_near(vec3_length(frame.y), 4, 1e-6);
        assert_near(vec3_dot(frame.z, (vec3){-frame.origin.x / 10, 0, -frame.origin.z / 10}), cos(tilt), 1e-5);
        assert_near(frame.z.y, -sin(tilt), 1e-5);
        assert_int_equal(rgb_of(level, piece) == 0xff2000, i % 4 == 0);
    }
    mw_level_free(level);
}

static void each_sequencer_puts_objects_where_it_should(void **state) {
    (void)state;
    /* The step removes whatever is not where the condition has it. */
    static const struct {
        const char *sequencer, *condition;
        size_t count;
    } cases[] = {
        {"column: {layer_delta: 5, from: 20, to: 60}", "radius == 0 and distance == 20 + 5 * index", 8},
        {"ring: {at: 30, count: 9, radius: 4, arc: 180}", "y == -30 and abs(angle - 20 * index) < 1e-5", 9},
        {"cylinder: {blocks: 3, twist: 2, radius: {curve: [10, 20]}}",
         "abs(radius - 10 - distance / 10) + abs(sin(angle - 2 * distance - 120 * slot)) < 1e-5", 75},
        {"sphere: {blocks: 50, radius: 7}", "abs(hypot(x, y + 50, z) - 7) < 1e-6", 50},
        {"grid: {columns: 3, rows: 2, spacing: 4}", "abs(z) == 2 and x == 4 * (slot % 3 - 1)", 30},
        {"helix: {pitch: 40, radius: 5}", "hypot(x - 5 * cos(9 * distance), z - 5 * sin(9 * distance)) < 1e-6",
         100},
        {"sinusoid: {amplitude: [3, 0, 5], frequency: [0.1, 0, 0.2]}",
         "hypot(x - 3 * sin(distance * 18 / pi), z - 5 * sin(distance * 36 / pi)) < 1e-6", 50},
        {"scatter: {count: 300, radius: 9, inner_radius: 6}",
         "radius >= 6 and radius <= 9 and y <= 0 and y >= -100", 300},
        {"curve: {points: [[0, 0, 0], [30, -40, 0]], layer_delta: 5}", "hypot(x - 3 * index, y + 4 * index) < 1e-4",
         11},
        {"rings: {blocks: 5, radius: 3}", "abs(radius - 3) < 1e-6 and distance == 20 * layer", 25},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[512];
        snprintf(text, sizeof text, "length: 100\nsteps:\n- %s\n- {select: {not: {where: \"%s\"}}, remove: {}}",
                 cases[i].sequencer, cases[i].condition);
        mw_level *level = formation_of(text, 1);
        if (level->piece_count != cases[i].count) fail_msg("%s leaves %zu", cases[i].sequencer, level->piece_count);
        mw_level_free(level);
    }
}

static void each_ring_has_one_model(void **state) {
    (void)state;
    mw_level *level = formation_of("steps: [rings: {blocks: 5, layer_delta: 4}]", 1);
    assert_int_equal(level->mesh_count, 4);
    for (size_t i = 0; i < level->piece_count; i++)
        assert_int_equal(level->pieces[i].mesh, level->pieces[i - i % 5].mesh);
    mw_level_free(level);
}

static void primitives_are_closed_and_face_outward(void **state) {
    (void)state;
    static const struct {
        const char *name;
        double volume;
    } cases[] = {{"cube", 1},       {"sphere", PI / 6},   {"cylinder", PI / 4},
                 {"cone", PI / 12}, {"pyramid", 1.0 / 3}, {"octahedron", 1.0 / 6},
                 {"prism", 0.6495}, {"torus", 0.0653},    {"hoop", 0.00274}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[128];
        snprintf(text, sizeof text, "steps: [ring: {blocks: 1, at: 3, model: %s}]", cases[i].name);
        mw_level *level = formation_of(text, 1);
        const mw_primitive *part = level->meshes->primitives;
        double volume = 0;
        for (size_t t = 0; t < triangles_of(level, level->pieces); t++) {
            vec3 at[3];
            corners_of(level, level->pieces, t, at);
            vec3 front = vec3_cross(vec3_subtract(at[1], at[0]), vec3_subtract(at[2], at[0]));
            volume += vec3_dot(at[0], front) / 6; /* from a point outside it, where a hole would show */
            assert_true(vec3_dot(vec3_normalize(front),
                                 vec3_from_floats(part->normals + 3 * (size_t)part->indices[3 * t])) > 0.8);
        }
        assert_near(volume / cases[i].volume, 0.96, 0.045);
        mw_level_free(level);
    }
}

static void each_selector_chooses_its_share(void **state) {
    (void)state;
    static const struct {
        const char *selector;
        double count, tolerance;
    } cases[] = {
        {"every: 3", 267, 0},
        {"every: {nth: 10, offset: 3, of: layers}", 80, 0},
        {"every: {nth: 8, of: slots}", 100, 0},
        {"plane: [1, 0, 0]", 300, 0},
        {"plane: {normal: [0, -1, 0], point: [0, -90, 0]}", 72, 0},
        {"box: {low: [0, 0, 0], high: [20, -9, 20]}", 30, 0},
        {"sphere: {center: [10, -50, 0], radius: 2}", 5, 0},
        {"sector: [0, 90]", 200, 0},
        {"sector: {from: 300, to: 50}", 300, 0},
        {"distance: {from: 90}", 80, 0},
        {"size: {from: 2}", 200, 0},
        {"tag: big", 200, 0},
        {"model: cone", 200, 0},
        {"chance: 0.25", 200, 45},
        {"noise: {wavelength: 3}", 400, 120},
        {"where: z > 9", 100, 0},
        {"not: {tag: big}", 600, 0},
        {"and: [{tag: big}, {plane: [1, 0, 0]}]", 100, 0},
        {"or: [{tag: big}, {every: {nth: 8, offset: 1}}]", 300, 0},
        {"tag: big, not: {or: [{distance: {to: 49}}, {plane: [1, 0, 0]}]}", 50, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "length: 100\nsteps:\n- cylinder: {layer_delta: 1}\n- {select: {every: 4}, scale: 3, tag: big, "
                 "swap: cone}\n"
                 "- {select: {%s}, remove: true}",
                 cases[i].selector);
        mw_level *level = formation_of(text, 1);
        if (fabs(800 - (double)level->piece_count - cases[i].count) > cases[i].tolerance)
            fail_msg("%s chooses %zu", cases[i].selector, 800 - level->piece_count);
        mw_level_free(level);
    }
}

static void mutators_move_and_paint(void **state) {
    (void)state;
    static const struct {
        const char *steps;
        vec3 place;
        uint32_t rgb;
    } cases[] = {
        {"{move: [1, -2, 3], color: '#08f'}", {1, -2, 13}, 0x0088ff},
        {"{push: 5, colour: gold}", {0, 0, 15}, 0xffd700},
        {"{orbit: 90, hue: 240}", {-10, 0, 0}, 0x3333ff},
        {"{color: red, hue_by_angle: 30}", {0, 0, 10}, 0x00ff00},
        {"{color: [200, 100, 0], saturate: 0.5}", {0, 0, 10}, 0xc89664},
        {"{color: [200, 100, 0], lighten: 0.5}", {0, 0, 10}, 0x643200},
        {"{color: {curve: [black, white], over: z / 50}}", {0, 0, 10}, 0x333333},
        {"{duplicate: {copies: 2, move: [0, -3, 0], orbit: 90}, color: blue}", {0, -6, -10}, 0x0000ff},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[512];
        snprintf(text, sizeof text, "steps: [{ring: {blocks: 4}, select: {plane: [0, 0, 1]}}, %s]", cases[i].steps);
        mw_level *level = formation_of(text, 1);
        const mw_piece *last = &level->pieces[level->piece_count - 1];
        assert_near(vec3_distance(place_of(last), cases[i].place), 0, 1e-5);
        assert_int_equal(rgb_of(level, last), cases[i].rgb);
        mw_level_free(level);
    }
}

static void a_range_is_drawn_once_for_a_structure_and_anew_for_each_object(void **state) {
    (void)state;
    const char *text = "steps: [cylinder: {radius: [5, 9]}, scale: [1, 2], jitter: {position: [0, 1, 0]}]";
    mw_level *level = formation_of(text, 1), *other = formation_of(text, 2);
    double sum = 0;
    EACH(piece, level) {
        assert_near(radius_of(piece), radius_of(level->pieces), 1e-5);
        assert_near(piece->transform.scale[0], 1.5, 0.5);
        sum += fabs(remainder(place_of(piece).y, 4)) + fabs(piece->transform.scale[0] - 1.5);
    }
    assert_near(sum / (double)level->piece_count, 0.5 + 0.25, 0.05);
    assert_true(fabs(radius_of(level->pieces) - radius_of(other->pieces)) > 1e-3);
    mw_level_free(level);
    mw_level_free(other);
}

static void any_step_works_after_any_other(void **state) {
    (void)state;
    static const char *const steps[] = {"column",
                                        "ring",
                                        "cylinder",
                                        "sphere: {blocks: 20}",
                                        "grid",
                                        "helix",
                                        "sinusoid: {blocks: 3, radius: 2}",
                                        "scatter",
                                        "rings",
                                        "curve: {points: [[0, 0, 0], [9, -9, 0], [0, 9, 3]], blocks: 3, radius: 2}",
                                        "duplicate: 2",
                                        "swap: [cone, torus]",
                                        "move: [0, 30, 0]",
                                        "push: -10",
                                        "orbit: index",
                                        "scale: 0",
                                        "face_axis",
                                        "rotate: [0, 360]",
                                        "cyclic_rotate",
                                        "color: black",
                                        "hue: angle",
                                        "hue_by_angle",
                                        "saturate: 9",
                                        "lighten: -1",
                                        "glow: 1",
                                        "jitter: 3",
                                        "tag: a",
                                        "remove",
                                        "{select: {chance: 0.5}, remove: {}}"};
    for (size_t i = 0; i < COUNT_OF(steps) * COUNT_OF(steps); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "length: 8\nclearance: 1\nno_intersections: true\nbudget: 400\nsteps:\n- cylinder: {blocks: 3}\n- "
                 "%s\n- %s",
                 steps[i / COUNT_OF(steps)], steps[i % COUNT_OF(steps)]);
        mw_level *level = formation_of(text, i);
        mw_error error;
        assert_ok(mw_level_check(level, NULL, NULL, &error), &error);
        for (size_t k = 0; k < level->metric_count; k++) assert_true(isfinite(level->metrics[k].number));
        EACH(piece, level) assert_ptr_equal(piece_with_id(level, piece->id), piece);
        mw_level_free(level);
    }
}

static void groups_take_arguments_and_keep_to_their_own(void **state) {
    (void)state;
    mw_level *level = formation_of("length: 8\ngroups:\n"
                                   "  paint: {args: {tint: white}, steps: [color: tint]}\n"
                                   "  wall: {args: {wide: null, form: cube, shade: red},\n"
                                   "         steps: [cylinder: {blocks: 2, radius: wide * 2, model: form}, {use: "
                                   "paint, with: {tint: shade}}]}\n"
                                   "steps:\n- {use: wall, with: {wide: 3}}\n- {use: wall, with: {wide: {curve: [4, "
                                   "8]}, form: cone, shade: [0, 0, 255]}}\n"
                                   "- {use: paint, select: {every: 8}}",
                                   1);
    static const double radii[] = {6, 6, 6, 6, 8, 8, 12, 12};
    assert_int_equal(level->piece_count, 8);
    for (size_t i = 0; i < 8; i++) {
        assert_near(radius_of(&level->pieces[i]), radii[i], 1e-5);
        assert_int_equal(rgb_of(level, &level->pieces[i]), i == 0 ? 0xffffff : i < 4 ? 0xff0000 : 0x0000ff);
        assert_string_equal(level->meshes[level->pieces[i].mesh].name, i < 4 ? "cube" : "cone");
    }
    mw_level_free(level);
}

static void sections_blend_with_no_hard_border(void **state) {
    (void)state;
    mw_level *level = formation_of(
        "blend: 100\nsections:\n"
        "- {length: 150, steps: [cylinder: {layer_delta: 1, blocks: 40, radius: 8}, color: red]}\n"
        "- {length: 150, steps: [cylinder: {layer_delta: 1, blocks: 40, radius: 16, model: cone}, color: blue]}",
        1);
    double cones[30] = {0}, all[30] = {0};
    EACH(piece, level) {
        double depth = -place_of(piece).y, share = clamp((depth - 100) / 100, 0, 1);
        assert_near(radius_of(piece), 8 + 8 * share, 0.8);
        assert_near(rgb_of(level, piece) & 255, 255 * share, 27);
        all[(int)depth / 10]++, cones[(int)depth / 10] += strcmp(level->meshes[piece->mesh].name, "cone") == 0;
    }
    for (int i = 0; i < 30; i++) {
        assert_near(all[i], 400, 45);
        assert_near(cones[i] / all[i], clamp((i - 9.5) / 10, 0, 1), i < 10 || i >= 20 ? 0 : 0.16);
    }
    assert_true(metric_of(level, "monotony") < 5);
    mw_level_free(level);
}

static void monotony_is_the_longest_stretch_of_one_structure(void **state) {
    (void)state;
    static const struct {
        const char *steps;
        double seconds;
    } cases[] = {{"cylinder", 30},
                 {"cylinder: {layer_delta: 50}", 30},
                 {"cylinder, hue: distance", 30},
                 {"ring", 28},
                 {"cylinder, {select: {distance: {from: 600}}, push: 10}", 20},
                 {"cylinder, {select: {distance: {to: 450}}, swap: cone}", 15}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "length: 900\nsteps: [%s]", cases[i].steps);
        mw_level *level = formation_of(text, 1);
        assert_near(metric_of(level, "monotony"), cases[i].seconds, 1);
        mw_level_free(level);
    }
}

static void materials_are_bounded(void **state) {
    (void)state;
    mw_level *level =
        formation_of("max_colors: 100\nsteps: [scatter: {count: 5000}, color: [[0, 255], [0, 255], [0, 255]]]", 1);
    assert_in_range(level->material_count, 27, 100);
    assert_int_equal(level->mesh_count, level->material_count);
    mw_level_free(level);
}

static void bad_steps_are_refused_with_their_place(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"steps:\n- cylindre: {}", ":3:3: unknown option \"cylindre\" for a step; did you mean \"cylinder\"?"},
        {"steps:\n- cylindre", ":3:3: unknown step or group \"cylindre\"; did you mean \"cylinder\"?"},
        {"steps:\n- cylinder: {radius: 3 + * 2}", ":3:22: \"radius\": column 5"},
        {"steps:\n- cylinder\n- scale: 1 / (index - 7) ^ 2", ":4:10: \"scale\": column 3"},
        {"steps: [cylinder, hue: bass]", "\"bass\" comes from music"},
        {"steps: [cylinder: {model: cub}]", "did you mean \"cube\"?"},
        {"steps: [cylinder, select: {every: 2}, color: red]", "its own step alone"},
        {"steps: [cylinder, {select: {tag: a}, color: red}]", "no step gives the tag \"a\""},
        {"steps: [{ring: {}, grid: {}}]", "one sequencer"},
        {"groups: {a: [a]}\nsteps: [ring]", "cycle: a -> a"},
        {"steps: [ring, scale: indx]", "did you mean \"index\"?"},
        {"groups: {a: {args: {j: {rotation: 3}}, steps: [ring, jitter: j]}}\nsteps: [a]", "not a map of options"},
        {"steps: [scale: 2]", "no step makes any object"},
        {"steps: [cylinder: {layer_delta: distance}]", "\"layer_delta\" came to 0"},
        {"groups: {a: {steps: [b]}, b: {steps: [a]}}\nsteps: [a]", "cycle: a -> b -> a"},
        {"groups: {a: {args: {r: null}, steps: [ring]}}\nsteps: [a]", "needs \"r\""},
        {"groups: {a: {steps: [ring]}}\nsteps: [{use: a, with: {q: 1}}]", "has no argument \"q\""},
        {"groups: {a: {args: {r: 1}, steps: [ring: {radius: r + 1}]}}\nsteps: [{use: a, with: {r: indx}}]",
         ":3:28: \"r\": column 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) assert_bad_formation(cases[i][0], MW_ERROR_INPUT, cases[i][1]);
}

static void too_much_is_refused_before_the_memory_is_spent(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"steps:\n- grid: {columns: 100000}", ":3:9: makes at least 10000000000 objects"},
        {"length: 1e7\nsteps:\n- cylinder: {layer_delta: 0.001, blocks: 50}", ":4:13: makes at least"},
        {"steps:\n- scatter: {count: 1e11}", "objects, and the limit is 1000000"},
        {"steps:\n- cylinder\n- duplicate: 5000", ":4:14: makes at least 4000800 objects"},
        {"steps:\n- scatter: {count: 900000, model: torus}", "triangles, and the limit is 50000000"},
        {"max_triangles: 10000\nsteps:\n- cylinder\n- swap: sphere", ":5:9: makes at least 134400 triangles"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mw_call call;
        mw_recipe *recipe = given_recipe(formation_recipe(cases[i][0]).text, NULL);
        mw_level *level;
        mw_error error;
        mw_call_init(&call);
        call.max_memory = 1 << 20;
        assert_int_equal(mw_generate(recipe, 1, &call, &level, &error), MW_ERROR_LIMIT);
        assert_contains(error.message, cases[i][1]);
        mw_recipe_free(recipe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tunnel_is_as_its_steps_say),
        cmocka_unit_test(each_sequencer_puts_objects_where_it_should),
        cmocka_unit_test(each_ring_has_one_model),
        cmocka_unit_test(primitives_are_closed_and_face_outward),
        cmocka_unit_test(each_selector_chooses_its_share),
        cmocka_unit_test(mutators_move_and_paint),
        cmocka_unit_test(a_range_is_drawn_once_for_a_structure_and_anew_for_each_object),
        cmocka_unit_test(any_step_works_after_any_other),
        cmocka_unit_test(groups_take_arguments_and_keep_to_their_own),
        cmocka_unit_test(sections_blend_with_no_hard_border),
        cmocka_unit_test(monotony_is_the_longest_stretch_of_one_structure),
        cmocka_unit_test(materials_are_bounded),
        cmocka_unit_test(bad_steps_are_refused_with_their_place),
        cmocka_unit_test(too_much_is_refused_before_the_memory_is_spent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
