/* Variants, stats, edits, saved shapes, the check, and what is refused. */
#include "support/digest.h"
#include "support/levels.h"
#include "support/shapes.h"
#include "support/shortage.h"

#include "base/text.h"

#include <string.h>

static scratch_path snowman(void) {
    return shape_recipe("snowman.yaml",
                        "segments: 8\n"
                        "values: {double: 2 * size, size: [1, 2]}\n"
                        "nodes:\n"
                        "  body: {box: {size: [double, 1, 1]}}\n"
                        "  head: {sphere: {radius: [0.3, 0.6]}}\n"
                        "  raised: {move: {of: head, by: [0, 0.6, 0]}}\n"
                        "  whole: {union: [body, raised]}\n"
                        "stats: {health: 10 * body.volume, brains: head.height, both: health + brains}\n");
}

static void each_seed_is_a_variant_whose_stats_follow_its_form(void **state) {
    (void)state;
    double last = 0;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        mw_level *level = given_level_from(snowman().text, NULL, seed);
        double width = box3_size(bounds_of(level)).x;
        assert_true(width >= 2 && width <= 4 && width != last);
        assert_near(property_of(level->pieces, "health"), 10 * width, 1e-4);
        assert_near(metric_of(level, "both"), 10 * width + metric_of(level, "brains"), 1e-4);
        last = width;
        mw_level_free(level);
    }
}

static bool note_stage(void *user, const char *stage, double done) {
    (void)done;
    if (text_starts_loosely(stage, "shaping ")) text_append(user, 200, "%s;", stage + strlen("shaping "));
    return true;
}

static void assert_recomputes(mw_level **level, const char *edit, const char *expected) {
    char stages[200] = "";
    mw_call call;
    mw_error error;
    mw_call_init(&call);
    call.progress = note_stage, call.user = stages;
    assert_ok(mw_level_edit(level, &edit, 1, 1, &call, &error), &error);
    assert_string_equal(stages, expected);
}

static void a_change_recomputes_only_what_follows_it(void **state) {
    (void)state;
    mw_level *level = given_level_from(snowman().text, NULL, 3);
    assert_recomputes(&level, "set values.size=3", "body;whole;");
    assert_recomputes(&level, "set nodes.raised.move.by=[0,0.7,0]", "raised;whole;");
    assert_recomputes(&level, "set crease=0", "");
    mw_level *fresh = given_level_from(snowman().text,
                                       SETTINGS("values.size=3", "nodes.raised.move.by=[0,0.7,0]", "crease=0"), 3);
    assert_int_equal(level->hash, fresh->hash);
    assert_int_equal(mesh_digest(level->meshes), mesh_digest(fresh->meshes));
    assert_recomputes(&level, "reroll head", "head;raised;whole;");
    assert_recomputes(&level, "set segments=12", "body;head;raised;whole;");
    reopen(&level);
    assert_recomputes(&level, "set values.size=2", "body;whole;");
    mw_level_free(fresh);
    mw_level_free(level);
}

static void a_pin_keeps_a_node_and_all_that_it_is_made_from(void **state) {
    (void)state;
    mw_level *level = given_level_from(snowman().text, NULL, 1);
    double health = metric_of(level, "health"), brains = metric_of(level, "brains");
    must_edit(&level, "pin body");
    reopen(&level);
    must_edit(&level, "reroll shape");
    assert_true(metric_of(level, "health") == health && metric_of(level, "brains") != brains);
    assert_refused(MW_ERROR_RULES, "pinned", &level, "reroll size");
    brains = metric_of(level, "brains");
    must_edit(&level, "unpin body");
    must_edit(&level, "reroll body");
    assert_true(metric_of(level, "health") != health && metric_of(level, "brains") == brains);
    assert_refused(MW_ERROR_USAGE, "\"head\"", &level, "reroll haed");
    assert_refused(MW_ERROR_USAGE, "takes reroll", &level, "remove head");
    assert_refused(MW_ERROR_LIMIT, "max_triangles", &level, "set max_triangles=20");
    must_edit(&level, "set values.size=1");
    assert_refused(MW_ERROR_USAGE, "chance", &level, "reroll body");
    mw_level_free(level);
}

static void a_saved_shape_is_built_from_its_stored_numbers(void **state) {
    (void)state;
    mw_level *level = given_level_from(snowman().text, NULL, 1);
    json_t *saved = level_as_json(level);
    json_edit(saved, "plan/nodes/body/size", "[7, 1, 1]");
    mw_level *changed = level_from_json(saved);
    assert_near(metric_of(changed, "width"), 7, 1e-9);
    mw_level_free(changed);

    static const char *const damages[][2] = {{"plan/nodes/body/size", "[7, 1]"},
                                             {"plan/nodes/head/radius", "[-1]"},
                                             {"plan/nodes/head", "3"},
                                             {"plan/values/size/seed", "'x'"},
                                             {"plan/nodes", "{}"}};
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        saved = level_as_json(level);
        json_edit(saved, damages[i][0], "%s", damages[i][1]);
        assert_int_equal(json_dump_file(saved, scratch("damaged.json").text, 0), 0);
        json_decref(saved);
        assert_int_equal(mw_level_load(scratch("damaged.json").text, NULL, &changed, NULL), MW_ERROR_INPUT);
    }
    mw_level_free(level);
}

static void assert_check_fails(const mw_level *level, const char *message) {
    mw_error error;
    assert_int_equal(mw_level_check(level, NULL, NULL, &error), MW_ERROR_CHECK);
    assert_contains(error.message, message);
}

static void the_check_finds_holes_inverted_surfaces_and_loose_parts(void **state) {
    (void)state;
    mw_level *level = shape_of("a: {box: 1}");
    mw_primitive *part = (mw_primitive *)level->meshes->primitives;
    assert_int_equal(mw_level_check(level, NULL, NULL, NULL), MW_OK);
    for (size_t i = 0; i < part->vertex_count; i++) ((float *)part->positions)[3 * i] *= -1;
    assert_check_fails(level, "inside out");
    part->index_count -= 3;
    assert_check_fails(level, "hole");
    mw_level_free(level);
    level = given_level_from(snowman().text, SETTINGS("max_parts=1", "nodes.raised.move.by=[0,5,0]"), 1);
    assert_check_fails(level, "2 separate surfaces");
    mw_level_free(level);
}

static void mistakes_are_refused_with_their_place(void **state) {
    (void)state;
    static const struct {
        const char *text;
        mw_status status;
        const char *message;
    } cases[] = {
        {"nodes:\n  a: {spere: 1}", MW_ERROR_INPUT,
         ":3:7: unknown option \"spere\" for a node; did you mean \"sphere\""},
        {"nodes:\n  body: {box: 1}\n  b: {union: [body, bdoy]}", MW_ERROR_INPUT, ":4:21: unknown node \"bdoy\""},
        {"nodes: {a: {box: 1}}\noutput: b", MW_ERROR_INPUT, ":3:9: unknown node \"b\""},
        {"nodes:\n  a: {smooth: b}\n  b: {smooth: a}", MW_ERROR_INPUT,
         ":3:3: node \"a\" is made from itself, in the cycle a -> b -> a"},
        {"values: {u: v, v: u}\nnodes: {a: {box: 1}}", MW_ERROR_INPUT, "cycle u -> v -> u"},
        {"nodes: {a: {box: 1, sphere: 1}}", MW_ERROR_INPUT, "is both"},
        {"nodes: {a: {}}", MW_ERROR_INPUT, "is empty"},
        {"nodes: {a: {sphere: 1 + wide}}", MW_ERROR_INPUT, "column 5"},
        {"values: {v: 0}\nnodes: {a: {sphere: 1 / v}}", MW_ERROR_INPUT, "by zero"},
        {"nodes: {a: {box: {color: purpel}}}", MW_ERROR_INPUT, "\"purpel\" is no colour"},
        {"nodes: {a: {torus: {tube: 1}}}", MW_ERROR_INPUT, "through itself"},
        {"nodes: {a: {box: 1}, b: {scale: {of: a, by: [1, 0, 1]}}}", MW_ERROR_INPUT, "flattens"},
        {"nodes: {a: {box: 1}, b: {bend: {of: a, angle: 9, towards: y}}}", MW_ERROR_INPUT, "another direction"},
        {"nodes: {a: {box: 1}}\nstats: {volume: 1}", MW_ERROR_INPUT, "measured already"},
        {"nodes: {a: {box: 1}, b: {difference: [a, a]}, c: {smooth: b}}", MW_ERROR_RULES,
         "node \"b\": nothing is left"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(
            refusal_of(shape_recipe("bad.yaml", "%s", cases[i].text).text, NULL, cases[i].status).message,
            cases[i].message);
}

static void too_many_triangles_are_refused_before_the_memory_is_spent(void **state) {
    (void)state;
    static const char *const steps[] = {"subdivide: {of: a, levels: 20}", "ring: {of: a, count: 100000}",
                                        "array: {of: a, count: 5000, by: 0.1}", "bend: {of: long, angle: 36000}"};
    mw_call call;
    mw_call_init(&call);
    call.max_memory = 8 << 20;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        scratch_path path = shape_recipe(
            "huge.yaml", "nodes:\n  a: {sphere: 1}\n  long: {cylinder: {segments: 512}}\n  b: {%s}", steps[i]);
        mw_recipe *recipe = given_recipe(path.text, NULL);
        mw_level *level;
        mw_error error;
        assert_int_equal(mw_generate(recipe, 1, &call, &level, &error), MW_ERROR_LIMIT);
        assert_contains(error.message, "huge.yaml:5:3: node \"b\"");
        assert_contains(error.message, "max_triangles");
        mw_recipe_free(recipe);
    }
}

static void running_out_of_memory_anywhere_is_an_error_and_no_leak(void **state) {
    (void)state;
    snowman();
    scratch_path path =
        shape_recipe("outer.yaml", "nodes: {a: {model: snowman.yaml}, b: {twist: {of: a, angle: 20}}}");
    for (shortage shortage = {0}; shortage_next(&shortage);) {
        mw_recipe *recipe = NULL;
        mw_level *level = NULL;
        shortage.status = mw_recipe_load(path.text, &shortage.call, &recipe, NULL);
        if (shortage.status == MW_OK) shortage.status = mw_generate(recipe, 1, &shortage.call, &level, NULL);
        mw_level_free(level);
        mw_recipe_free(recipe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_seed_is_a_variant_whose_stats_follow_its_form),
                                       cmocka_unit_test(a_change_recomputes_only_what_follows_it),
                                       cmocka_unit_test(a_pin_keeps_a_node_and_all_that_it_is_made_from),
                                       cmocka_unit_test(a_saved_shape_is_built_from_its_stored_numbers),
                                       cmocka_unit_test(the_check_finds_holes_inverted_surfaces_and_loose_parts),
                                       cmocka_unit_test(mistakes_are_refused_with_their_place),
                                       cmocka_unit_test(too_many_triangles_are_refused_before_the_memory_is_spent),
                                       cmocka_unit_test(running_out_of_memory_anywhere_is_an_error_and_no_leak)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
