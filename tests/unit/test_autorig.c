/* Rigging a static straight: its geometry, its dials, the written file and the levels that it makes. */
#include "support/shortage.h"
#include "support/straight.h"

#include "generators/modules/check/model.h"

#include <stdio.h>

static model_shelf shelf;

static int set_up(void **state) {
    (void)state;
    shelf_open(&shelf, NULL);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    shelf_close(&shelf);
    return 0;
}

static scratch_path write_straight(size_t sleepers) {
    model source = straight_make(&shelf, sleepers);
    return straight_write(&shelf, &source, "straight.glb");
}

static mw_recipe *load(const char *file, const char *piece, const char *rest) {
    char text[1024];
    mw_recipe *recipe;
    mw_error error;
    snprintf(text, sizeof text, "{generator: modules, open_ends: true, pieces: [{file: '%s', %s}], %s}", file,
             piece, rest);
    assert_ok(mw_recipe_parse(text, strlen(text), "recipe.yaml", NULL, &recipe, &error), &error);
    return recipe;
}

static const piece *piece_of(const mw_recipe *recipe) {
    return ((const kit *)recipe->prepared)->pieces;
}

static examination posed(const mw_recipe *recipe, const char *dial, double value) {
    const piece *piece = piece_of(recipe);
    examination exam;
    int32_t found = -1;
    for (int32_t i = 0; i < (int32_t)piece->rig.dials.count; i++)
        if (strcmp(piece->rig.dials.items[i], dial) == 0) found = i;
    assert_true(found >= 0);
    assert_true(examination_begin(&shelf.arena, recipe->prepared, piece, NULL, &exam));
    examination_pose_dial(&exam, found, value);
    return exam;
}

/* The one at the high z. */
static affine exit_of(const examination *exam) {
    return exam->pose.sockets[exam->piece->sockets.items[0].rest.z.z > 0];
}

static void assert_vector(vec3 value, vec3 expected, double tolerance) {
    for (int axis = 0; axis < 3; axis++) assert_near(vec3_axis(value, axis), vec3_axis(expected, axis), tolerance);
}

static vec3 vertex_of(const mw_primitive *primitive, size_t index) {
    return vec3_from_floats(primitive->positions + 3 * index);
}

static double signed_area(const mw_primitive *primitive, vec3 middle) {
    double area = 0;
    for (size_t i = 0; i < primitive->index_count; i += 3) {
        triangle face;
        for (size_t k = 0; k < 3; k++) face.at[k] = vertex_of(primitive, primitive->indices[i + k]);
        vec3 normal = triangle_normal(&face);
        area += copysign(vec3_length(normal) / 2, vec3_dot(normal, vec3_subtract(middle, face.at[0])));
    }
    return area;
}

static void slicing_keeps_the_surface_and_its_texture(void **state) {
    (void)state;
    model source = straight_make(&shelf, 0);
    const char *const options[] = {"{turn: 40}", "{twist: 45}", "{bones: 128}"};
    for (size_t o = 0; o < COUNT_OF(options); o++) {
        const mw_primitive *tunnel = &straight_rig(&shelf, &source, options[o]).meshes[0].primitives[0].base;
        assert_near(signed_area(tunnel, (vec3){0, 2, 5}), 2 * (STRAIGHT_WIDTH + STRAIGHT_HEIGHT) * STRAIGHT_LENGTH,
                    1e-4);
        for (size_t i = 0; i < tunnel->vertex_count; i++) {
            vec3 at = vertex_of(tunnel, i);
            assert_near(tunnel->attributes[0].values[2 * i], at.x + at.y, 1e-5);
            assert_near(tunnel->attributes[0].values[2 * i + 1], at.z / STRAIGHT_LENGTH, 1e-6);
        }
        /* Eight slices of four quads, and nothing left on their diagonals. */
        if (o == 0) assert_int_equal(tunnel->index_count, 8 * 4 * 6);
    }
}

static void a_mirrored_and_turned_node_is_applied(void **state) {
    (void)state;
    model source = straight_make(&shelf, 0);
    model_node *node = (model_node *)source.nodes;
    node->scale.x = -1, node->position = (vec3){5, 0, 7}, node->rotation = quat_from_vector((vec3){0, PI / 2, 0});
    model rigged = straight_rig(&shelf, &source, "{}");
    assert_near(signed_area(&rigged.meshes[0].primitives[0].base, (vec3){10, 2, 7}), 140, 1e-3);
    assert_vector(model_node_named(&rigged, "bone.000")->position, (vec3){5, STRAIGHT_FLOOR, 7}, 1e-5);
}

static void dials_bend_the_exit_along_an_arc(void **state) {
    (void)state;
    mw_recipe *recipe = load(write_straight(0).text, "rig: {turn: 60, slope: 20, stretch: 0.5, twist: 30}", "");
    for (int step = 1; step <= 2; step++) {
        double share = step / 2.0, turn = 60 * DEGREE * share, slope = 20 * DEGREE * share,
               twist = 30 * DEGREE * share;
        vec3 left = vec3_scale((vec3){1 - cosine(turn), 0, sine(turn)}, STRAIGHT_LENGTH / turn);
        vec3 up = vec3_scale((vec3){0, 1 - cosine(slope), sine(slope)}, STRAIGHT_LENGTH / slope);
        const struct {
            const char *dial;
            vec3 at, out, up;
        } cases[] = {
            {"Left", left, {sine(turn), 0, cosine(turn)}, {0, 1, 0}},
            {"Right", {-left.x, 0, left.z}, {-sine(turn), 0, cosine(turn)}, {0, 1, 0}},
            {"Up", up, {0, sine(slope), cosine(slope)}, {0, cosine(slope), -sine(slope)}},
            {"Down", {0, -up.y, up.z}, {0, -sine(slope), cosine(slope)}, {0, cosine(slope), sine(slope)}},
            {"Long", {0, 0, STRAIGHT_LENGTH * (1 + share / 2)}, {0, 0, 1}, {0, 1, 0}},
            {"TwistLeft", {0, 0, STRAIGHT_LENGTH}, {0, 0, 1}, {sine(twist), cosine(twist), 0}},
        };
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            examination exam = posed(recipe, cases[i].dial, share);
            affine exit = exit_of(&exam);
            assert_vector(exit.origin, vec3_add(cases[i].at, (vec3){0, STRAIGHT_FLOOR, 0}), 0.02);
            assert_vector(frame_out(&exit), cases[i].out, 1e-9);
            assert_vector(exit.y, cases[i].up, 1e-9);
        }
    }
    assert_int_equal(piece_of(recipe)->axes.count, 4);
    for (size_t s = 0; s < 2; s++) assert_true(piece_of(recipe)->sockets.items[s].stray_weight == 0);
    mw_recipe_free(recipe);
}

static void sleepers_keep_their_shape_and_move_apart(void **state) {
    (void)state;
    mw_recipe *recipe = load(write_straight(7).text,
                             "rig: {turn: 60, stretch: 1}, dials: {Left: 1, Long: 1, Up: 0, Down: 0}", "count: 1");
    mw_level *level;
    mw_error error;
    assert_ok(mw_generate(recipe, 1, NULL, &level, &error), &error);
    const mw_primitive *baked = level->meshes[level->pieces[0].mesh].primitives,
                       *rest = piece_of(recipe)->visible.primitives;
    for (size_t p = 1; p <= 7; p++) {
        assert_int_equal(baked[p].vertex_count, 8);
        for (size_t i = 0; i < 64; i++) {
            double length = vec3_distance(vertex_of(&rest[p], i / 8), vertex_of(&rest[p], i % 8));
            assert_near(vec3_distance(vertex_of(&baked[p], i / 8), vertex_of(&baked[p], i % 8)), length,
                        0.002 * length + 1e-5);
        }
    }
    assert_true(vec3_distance(vertex_of(&baked[3], 0), vertex_of(&baked[4], 0)) > 1.5 * STRAIGHT_LENGTH / 7);
    mw_level_free(level);
    mw_recipe_free(recipe);
}

static void assert_levels_pass(const mw_recipe *recipe, uint64_t seeds) {
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        mw_level *level;
        mw_error error;
        assert_ok(mw_generate(recipe, seed, NULL, &level, &error), &error);
        assert_ok(mw_level_check(level, NULL, NULL, &error), &error);
        assert_int_not_equal(level->pieces[0].collider, level->pieces[0].mesh);
        mw_level_free(level);
    }
}

static void a_rigged_straight_makes_sound_levels_without_its_collider(void **state) {
    (void)state;
    mw_recipe *recipe = load(write_straight(5).text, "rig: true", "count: 20");
    assert_levels_pass(recipe, 10);
    assert_true(piece_of(recipe)->safe_twist >= 10);
    /* Planning knows a collider by its hull alone. */
    assert_int_equal(piece_of(recipe)->collider.hull.shape.point_count, 0);
    mw_recipe_free(recipe);
}

static void published_straights_make_sound_levels(void **state) {
    (void)state;
    if (!has_shared()) skip();
    static const struct {
        const char *file;
        vec3 out;
        double floor;
    } cases[] = {
        {"kenney-starter-racing/track-straight.glb", {0, 0, 1}, 0},
        {"kenney-racing-kit/roadStraightBridge.glb", {0, 0, 1}, 0.51},
        {"kaykit-city/road_straight.gltf", {0, 0, 1}, 0.07},
        {"kenney-nature-kit/bridge_wood.glb", {1, 0, 0}, 0.1},
        {"kaykit-dungeon/wall.gltf.glb", {1, 0, 0}, 4},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char path[512];
        snprintf(path, sizeof path, SHARED_FOLDER "/assets/%s", cases[i].file);
        mw_recipe *recipe = load(path, "rig: true", "count: 10");
        const piece *piece = piece_of(recipe);
        assert_near(fabs(vec3_dot(piece->sockets.items[0].rest.z, cases[i].out)), 1, 1e-9);
        assert_near(piece->sockets.items[0].rest.origin.y - piece->bounds.low.y, cases[i].floor, 1e-3);
        /* The track's underside lies against its road. */
        if (i == 0) assert_true(piece->safe_twist >= 10);
        assert_levels_pass(recipe, 2);
        mw_recipe_free(recipe);
    }
}

static void the_written_piece_has_the_same_sockets_and_dials(void **state) {
    (void)state;
    scratch_path source = write_straight(3), written = scratch("rigged.glb");
    const char *settings[] = {"turn=45", "twist=20", "type=Rail"}, *paths[] = {written.text};
    mw_call call;
    mw_error error;
    mw_call_init(&call);
    call.settings = settings, call.setting_count = COUNT_OF(settings);
    assert_ok(mw_model_rig(source.text, paths, 1, NULL, &call, &error), &error);
    assert_ok(mw_file_check(written.text, 1, NULL, NULL, &error), &error);
    mw_recipe *direct = load(source.text, "rig: {turn: 45, twist: 20, type: Rail}", ""),
              *twin = load(written.text, "", "");
    assert_int_equal(piece_of(twin)->rig.dials.count, 7);
    assert_string_equal(piece_of(twin)->sockets.items[0].type, "rail");
    assert_true(piece_of(twin)->collider.primitive_count > 0);
    for (size_t d = 0; d < 7; d++) {
        const char *dial = piece_of(direct)->rig.dials.items[d];
        examination a = posed(direct, dial, 1), b = posed(twin, dial, 1);
        affine ours = exit_of(&a), theirs = exit_of(&b);
        assert_vector(theirs.origin, ours.origin, 1e-4);
        assert_vector(theirs.y, ours.y, 1e-5);
        assert_vector(theirs.z, ours.z, 1e-5);
    }
    mw_recipe_free(direct);
    mw_recipe_free(twin);
}

static void a_model_keeps_its_own_collider(void **state) {
    (void)state;
    model source = straight_make(&shelf, 0);
    model_node nodes[] = {source.nodes[0], source.nodes[0]};
    nodes[1].name = "TrueCollider", nodes[1].scale.x = 0.5;
    source.nodes = nodes, source.node_count = 2;
    rigged_model rigged;
    assert_true(straight_try_rig(&shelf, &source, "{}", &rigged));
    assert_false(rigged.has_derived_collider);
    assert_near(signed_area(&rigged.model.meshes[rigged.collider].primitives[0].base, (vec3){0, 2, 5}), 100, 1e-4);
}

static void assert_refused(const model *source, const char *options, const char *message) {
    rigged_model rigged;
    assert_false(straight_try_rig(&shelf, source, options, &rigged));
    assert_contains(shelf.context.error.message, message);
}

static void what_cannot_be_rigged_is_refused(void **state) {
    (void)state;
    model source = straight_make(&shelf, 0), rigged = straight_rig(&shelf, &source, "{}");
    assert_refused(&rigged, "{}", "has bones already");
    assert_refused(&source, "{along: x, turn: 60}", "rig:1:18: a \"turn\" of 60 degrees folds straight.glb");
    assert_refused(&source, "{along: x, turn: 60}", "use at most 43");
    assert_refused(&source, "{along: x, slope: 90}", "a \"slope\" of 90 degrees folds");
    ((model_node *)source.nodes)->scale.z = 0;
    assert_refused(&source, "{along: z}", "has next to no length along z");
    ((model_node *)source.nodes)->mesh = -1;
    assert_refused(&source, "{}", "has no visible faces");

    scratch_path path = write_straight(0);
    mw_error error;
    assert_int_not_equal(mw_model_rig(path.text, (const char *[]){path.text}, 1, NULL, NULL, &error), MW_OK);
    assert_int_equal(shelf_read(&shelf, path.text).skin_count, 0);
    assert_int_equal(mw_model_rig(path.text, (const char *[]){"rigged.obj"}, 1, NULL, NULL, &error),
                     MW_ERROR_USAGE);
    assert_int_equal(mw_model_rig(NULL, NULL, 0, NULL, NULL, &error), MW_ERROR_USAGE);
}

static void running_out_of_memory_leaks_nothing(void **state) {
    (void)state;
    scratch_path source = write_straight(2), written = scratch("starved.glb"), sheet = scratch("starved.png");
    mw_output output;
    mw_output_init(&output);
    output.picture_size = 16;
    for (shortage shortage = {0}; shortage_next(&shortage);)
        shortage.status =
            mw_model_rig(source.text, (const char *[]){written.text, sheet.text}, 2, &output, &shortage.call, NULL);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(slicing_keeps_the_surface_and_its_texture),
        TEST(a_mirrored_and_turned_node_is_applied),
        TEST(dials_bend_the_exit_along_an_arc),
        TEST(sleepers_keep_their_shape_and_move_apart),
        TEST(a_rigged_straight_makes_sound_levels_without_its_collider),
        TEST(published_straights_make_sound_levels),
        TEST(the_written_piece_has_the_same_sockets_and_dials),
        TEST(a_model_keeps_its_own_collider),
        TEST(what_cannot_be_rigged_is_refused),
        TEST(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
