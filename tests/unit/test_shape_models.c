/* Models in shapes, shapes in place of models, and the example shapes. */
#include "support/shapes.h"

#include "base/text.h"
#include "level/level.h"

#include <string.h>

static void a_model_file_is_welded_and_keeps_its_colours(void **state) {
    (void)state;
    mw_level *made = shape_of("a: {box: {size: 2, color: '#336699'}}");
    level_saved_as(made, "cube.glb");
    mw_level *level = shape_of(
        "a: {model: cube.glb}, b: {box: {size: 2, at: [1, 0, 0], color: '#336699'}}, c: {difference: [a, b]}");
    assert_near(closed_volume(level->meshes), 4, 1e-5);
    assert_int_equal(level->material_count, 1);
    assert_string_equal(level->materials->name, made->materials->name);
    reopen(&level);
    mw_level_free(level);

    ((mw_primitive *)made->meshes->primitives)->index_count -= 3;
    level_saved_as(made, "open.glb");
    level = shape_of("a: {model: open.glb}, b: {twist: {of: a, angle: 30}}, c: {ring: {of: b, count: 2}}");
    assert_int_equal(metric_of(level, "closed"), 0);
    mw_error error =
        refusal_of(shape_recipe("cut.yaml", "nodes:\n  a: {model: open.glb}\n  b: {union: [a, a]}").text, NULL,
                   MW_ERROR_INPUT);
    assert_contains(error.message, "cut.yaml:4:3: node \"b\": \"a\" is not a closed surface");
    mw_level_free(level);
    mw_level_free(made);
}

static void a_shape_within_a_shape_is_that_of_its_seed(void **state) {
    (void)state;
    mw_level *inner = given_level_from(shape_recipe("parts/inner.yaml", "nodes: {a: {box: [1, 2]}}").text, NULL, 7);
    mw_level *outer = shape_of("a: {model: {file: parts/inner.yaml, variant: 7}}");
    assert_true(metric_of(inner, "volume") == metric_of(outer, "volume"));
    reopen(&outer);
    mw_level_free(inner);
    mw_level_free(outer);
}

static void cycles_and_endless_nesting_are_refused(void **state) {
    (void)state;
    shape_recipe("hen.yaml", "nodes: {a: {model: egg.yaml}}");
    assert_contains(
        refusal_of(shape_recipe("egg.yaml", "nodes: {a: {model: ./hen.yaml}}").text, NULL, MW_ERROR_INPUT).message,
        "egg.yaml: is a part of itself");
    scratch_path path = shape_recipe("0.yaml", "nodes: {a: {box: 1}}");
    for (int i = 1; i < 10; i++)
        path = shape_recipe((char[]){(char)('0' + i), '.', 'y', 'a', 'm', 'l', 0}, "nodes: {a: {model: %d.yaml}}",
                            i - 1);
    assert_contains(refusal_of(path.text, NULL, MW_ERROR_INPUT).message, "more than 8 other shapes");
    path = shape_recipe("land.yaml", "nodes: {a: {model: '%s'}}", EXAMPLE_MINE);
    assert_contains(refusal_of(path.text, NULL, MW_ERROR_INPUT).message, "generator: shape");
}

static size_t count_forms(const mw_level *level, const char *name) {
    bool is_seen[256] = {0};
    size_t count = 0;
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
        if (!piece->name || !is_named(piece, name)) continue;
        assert_in_range(piece->mesh, 0, COUNT_OF(is_seen) - 1);
        count += !is_seen[piece->mesh], is_seen[piece->mesh] = true;
    }
    return count;
}

static void a_terrain_scatters_the_variants_of_a_shape(void **state) {
    (void)state;
    shape_recipe("stone.yaml", "nodes: {a: {box: [1, 2]}}");
    shape_recipe("post.yaml", "nodes: {a: {box: 0.5}}");
    scratch_path path = scratch_write("field.yaml", "generator: terrain\nsize: [200, 10, 200]\nresolution: 33\n"
                                                    "scatter: [stone.yaml, {file: post.yaml, variants: 9}]\n");
    mw_level *level = given_level_from(path.text, NULL, 1);
    assert_int_equal(count_forms(level, "stone"), 4);
    assert_int_equal(count_forms(level, "post"), 1);
    must_edit(&level, "set scatter.stone.variants=7");
    assert_int_equal(count_forms(level, "stone"), 7);
    assert_int_equal(mw_level_check(level, NULL, NULL, NULL), MW_OK);
    mw_level_free(level);
}

static void a_node_may_be_the_collider_also_where_the_shape_is_scattered(void **state) {
    (void)state;
    scratch_path post = shape_recipe("post.yaml", "collider: hull\nnodes: {hull: {box: 2}, a: {sphere: 1}}");
    scratch_path field = scratch_write("field.yaml", "generator: terrain\nsize: [200, 10, 200]\nresolution: 33\n"
                                                     "scatter: [post.yaml]\n");
    const char *paths[] = {post.text, field.text};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        mw_level *level = given_level_from(paths[i], NULL, 1);
        size_t found = 0;
        for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
            if (piece->collider < 0) continue;
            assert_near(closed_volume(&level->meshes[piece->collider]), 8, 1e-4);
            assert_near(closed_volume(&level->meshes[piece->mesh]), 4 * PI / 3, 0.05);
            found++;
        }
        assert_true(found > 0);
        mw_level_free(level);
    }
}

static void props_of_any_variant_stand_on_the_floor(void **state) {
    (void)state;
    char setting[700] = "";
    text_append(setting, sizeof setting, "props={file: '%s', count: 20, scale: 0.5}",
                shape_recipe("crate.yaml", "nodes: {a: {box: {size: [0.5, 1], at: [[0, 3], [0, 3], 0]}}}").text);
    mw_level *level = given_level_from(EXAMPLE_MINE, SETTINGS("count=30", setting), 1);
    assert_int_equal(count_forms(level, "crate"), 4);
    double foot = NAN;
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
        if (strcmp(piece->kind, "prop") != 0) continue;
        double own = mesh_bounds(&level->meshes[piece->mesh], &AFFINE_IDENTITY).low.y;
        if (isnan(foot)) foot = own;
        assert_near(own, foot, 1e-5);
    }
    reopen(&level);
    mw_level_free(level);
}

static void every_copy_has_the_stats_of_its_variant(void **state) {
    (void)state;
    static const char *const recipes[] = {
        "generator: formation\nlength: 40\nsteps: [{cylinder: {model: crate.yaml}, select: {every: 2}, tag: a}]",
        "generator: terrain\nsize: [200, 10, 200]\nresolution: 33\nscatter: [crate.yaml]",
        "generator: city\nsize: 2\nbuildings: [crate.yaml]\nfurniture: [crate.yaml]", NULL};
    char setting[700] = "";
    text_append(setting, sizeof setting, "props={file: '%s', count: 20}",
                shape_recipe("crate.yaml", "nodes: {a: {box: [0.5, 1]}}\nstats: {mass: 10 * volume}").text);
    for (size_t i = 0; i < COUNT_OF(recipes); i++) {
        mw_level *level = recipes[i] ? given_level_from(scratch_write("user.yaml", recipes[i]).text, NULL, 1)
                                     : given_level_from(EXAMPLE_MINE, SETTINGS("count=30", setting), 1);
        assert_true(count_forms(level, "crate") > 1);
        for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
            if (!piece->name || !is_named(piece, "crate")) continue;
            const mw_value *mass = mw_value_find(piece->properties, piece->property_count, "mass");
            assert_non_null(mass);
            assert_near(mass->number, 10 * closed_volume(&level->meshes[piece->mesh]), 1e-4);
        }
        mw_level_free(level);
    }
}

static void the_examples_are_one_light_closed_surface_for_every_seed(void **state) {
    (void)state;
    static const struct {
        const char *path;
        double most_triangles;
    } examples[] = {{EXAMPLE_SHAPES "/rock.yaml", 1000},
                    {EXAMPLE_SHAPES "/tree.yaml", 1500},
                    {EXAMPLE_SHAPES "/gun.yaml", 5000},
                    {EXAMPLE_SHAPES "/creature.yaml", 5000}};
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        mw_recipe *recipe = given_recipe(examples[i].path, NULL);
        for (uint64_t seed = 1; seed <= 6; seed++) {
            mw_level *level = given_level(recipe, seed);
            assert_true(closed_volume(level->meshes) > 0);
            assert_int_equal(metric_of(level, "parts"), 1);
            assert_true(metric_of(level, "triangles") <= examples[i].most_triangles);
            mw_level_free(level);
        }
        mw_recipe_free(recipe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_file_is_welded_and_keeps_its_colours),
        cmocka_unit_test(a_shape_within_a_shape_is_that_of_its_seed),
        cmocka_unit_test(cycles_and_endless_nesting_are_refused),
        cmocka_unit_test(a_terrain_scatters_the_variants_of_a_shape),
        cmocka_unit_test(a_node_may_be_the_collider_also_where_the_shape_is_scattered),
        cmocka_unit_test(props_of_any_variant_stand_on_the_floor),
        cmocka_unit_test(every_copy_has_the_stats_of_its_variant),
        cmocka_unit_test(the_examples_are_one_light_closed_surface_for_every_seed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
