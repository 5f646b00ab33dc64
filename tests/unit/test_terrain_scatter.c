/* Where things are scattered, and what the check says of things that are elsewhere. */
#include "level/level.h"
#include "support/edits.h"
#include "support/shortage.h"
#include "support/things.h"

#include <string.h>

#define EACH_PIECE(piece, level)                                                                                   \
    for (const mw_piece *(piece) = (level)->pieces; (piece) < (level)->pieces + (level)->piece_count; (piece)++)

#define FLAT "type=levelled", "dispersion=0", "displace=[]"
#define RAMP "type=rising", "dispersion=0", "displace=[]", "step=[64, 1, 64]", "heights=[0, 160]"

static void things_keep_to_their_heights_scales_and_spacing_and_out_of_the_sea(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        mw_level *level = wood_of(seed, SETTINGS(WOODS, "scatter.0.height=[40, 90]", "resolution=1025"));
        assert_true(count_named(level, "pine") > 300 && count_named(level, "rock") > 300);
        EACH_PIECE(piece, level) {
            const double *at = piece->transform.position, *scale = piece->transform.scale;
            assert_string_equal(piece->kind, "prop");
            assert_ptr_equal(piece_with_id(level, piece->id), piece);
            assert_near(at[1], height_at(level, at[0], at[2]), 1);
            assert_true(at[1] > level->height_field->sea_level);
            if (is_named(piece, "pine")) assert_true(at[1] >= 40 && at[1] <= 90 && scale[0] >= 2 && scale[0] <= 3);
        }
        assert_near(least_distance(level, "pine", level, "pine"), 12.1, 0.1);
        assert_near(least_distance(level, "rock", level, "rock"), 20.2, 0.2);
        assert_true(least_distance(level, "pine", level, "rock") > 2 * 1.5 + 1);
        assert_wood_is_sound(level);
        mw_level_free(level);
    }
}

static size_t count_of(const char *const *settings, area area) {
    mw_level *level = wood_of(1, settings);
    size_t count = count_things(level, area);
    mw_level_free(level);
    return count;
}

static void the_slope_and_the_sea_rule_places_out(void **state) {
    (void)state;
    /* The ramp rises at 9 degrees, and meets the sea half way. */
    const area middle = {300, 100, 700, 900}, wet = {0, 0, 450, 1024};
    assert_true(count_of(SETTINGS(RAMP, "scatter={" PINE ", slope: [6, 12]}"), middle) > 1500);
    assert_int_equal(count_of(SETTINGS(RAMP, "scatter={" PINE ", slope: [0, 4]}"), middle), 0);
    assert_int_equal(count_of(SETTINGS(RAMP, "scatter={" PINE ", slope: [15, 90]}"), middle), 0);
    assert_int_equal(count_of(SETTINGS(RAMP, "sea_level=80", "scatter={" PINE "}"), wet), 0);
    assert_true(count_of(SETTINGS(RAMP, "sea_level=80", "scatter={" PINE ", under_sea: true}"), wet) > 2000);
}

#define BAND(weight) "{points: [[100, 300], [500, 300], [500, 300], [900, 300]], radius: 80, weight: " #weight "}"

static void strokes_paint_over_the_other_weights_and_each_other(void **state) {
    (void)state;
    const area under = {100, 240, 900, 360}, edge = {100, 360, 900, 380}, beyond = {0, 380, 1024, 1024};
    const char *const *plain = SETTINGS(FLAT, "scatter={" PINE "}");
    const char *const *planted = SETTINGS(FLAT, "scatter={" PINE ", density: 0, strokes: [" BAND(1) "]}");
    assert_true(count_of(plain, under) > 300);
    assert_int_equal(count_of(planted, under), count_of(plain, under));
    assert_near((double)count_of(planted, edge) / (double)count_of(plain, edge), 0.5, 0.15);
    assert_int_equal(count_of(planted, beyond), 0);
    const char *const *cleared = SETTINGS(FLAT, "scatter={" PINE ", strokes: [" BAND(1) ", " BAND(0) "]}");
    assert_int_equal(count_of(cleared, under), 0);
    assert_int_equal(count_of(cleared, beyond), count_of(plain, beyond));

    mw_level *level =
        wood_of(1, SETTINGS(FLAT, "scatter={" PINE ", density: 0, strokes: {points: [[500, 500]], radius: 90}}"));
    assert_true(count_named(level, "pine") > 50);
    EACH_PIECE(piece, level)
    assert_true(hypot(piece->transform.position[0] - 500, piece->transform.position[2] - 500) < 90);
    assert_wood_is_sound(level);
    mw_level_free(level);
}

static void weight_maps_thin_the_pattern(void **state) {
    (void)state;
    double all = (double)count_of(SETTINGS(FLAT, "scatter={" PINE "}"), EVERYWHERE);
    assert_near((double)count_of(SETTINGS(FLAT, "scatter={" PINE ", density: 0.3}"), EVERYWHERE) / all, 0.3, 0.03);
    assert_near(
        (double)count_of(SETTINGS(FLAT, "scatter={" PINE ", clumps: {wavelength: 50, cover: 0.25}}"), EVERYWHERE) /
            all,
        0.25, 0.06);
    assert_near(
        (double)count_of(SETTINGS(FLAT, "scatter={" PINE ", clumps: {wavelength: 50, cover: 0.8}}"), EVERYWHERE) /
            all,
        0.8, 0.06);
    const uint16_t white_in_the_south[16] = {[8] = 65535, 65535, 65535, 65535, 65535, 65535, 65535, 65535};
    char setting[1200];
    snprintf(setting, sizeof setting, "scatter={" PINE ", image: '%s'}",
             scratch_write_bytes("south.r16", white_in_the_south, sizeof white_in_the_south).text);
    assert_int_equal(count_of(SETTINGS(FLAT, setting), (area){0, 0, 1024, 340}), 0);
    assert_near((double)count_of(SETTINGS(FLAT, setting), (area){0, 683, 1024, 1024}) / all, 1.0 / 3, 0.02);
}

static void things_keep_to_their_layers(void **state) {
    (void)state;
    mw_level *level =
        given_level_from(bare_terrain().text, SETTINGS("scatter={" PINE ", spacing: 6, layer: sand}"), 1);
    const mw_height_field *field = level->height_field;
    size_t sand = 0, sandy = 0;
    while (strcmp(field->layers[sand].name, "sand") != 0) sand++;
    for (size_t i = 0; i < (size_t)field->columns * field->rows; i++)
        sandy += field->weights[i * field->layer_count + sand] > 127 && field->heights[i] > field->sea_level;
    assert_near((double)count_named(level, "pine") / ((double)sandy * 4 * 4 / (6 * 6)), 0.58, 0.1);
    EACH_PIECE(piece, level) {
        const double *at = piece->transform.position;
        size_t sample = (size_t)lround(at[2] / 4) * field->columns + (size_t)lround(at[0] / 4);
        assert_true(!is_thing(piece) || field->weights[sample * field->layer_count + sand] > 127);
    }
    mw_level_free(level);
    assert_contains(
        refusal_of(bare_terrain().text, SETTINGS("scatter={" PINE ", layer: gras}"), MW_ERROR_INPUT).message,
        "grass");
}

static double distance_from_route(const mw_route *route, const double *at) {
    double least = INFINITY;
    for (size_t i = 1; i < route->waypoint_count; i++) {
        vec3 a = vec3_from_doubles(route->waypoints[i - 1].position),
             b = vec3_from_doubles(route->waypoints[i].position);
        vec3 along = {b.x - a.x, 0, b.z - a.z}, to = {at[0] - a.x, 0, at[2] - a.z};
        double share = clamp(vec3_dot(to, along) / vec3_dot(along, along), 0, 1);
        least = lesser(least, vec3_distance(to, vec3_scale(along, share)));
    }
    return least;
}

static void things_keep_off_roads_and_pads_or_line_them(void **state) {
    (void)state;
    mw_level *level =
        wood_of(1, SETTINGS(FLAT, "scatter=[{" PINE ", radius: 2}, {" ROCK ", off_roads: 5, near_roads: 15}]"));
    edit_wood(&level, SETTINGS("set constraints={roads: {from: [100, 200], to: [900, 200], width: 20}, pads: {at: "
                               "[500, 700], radius: 60}}"));
    double nearest = INFINITY;
    EACH_PIECE(piece, level) {
        const double *at = piece->transform.position;
        double from_edge = distance_from_route(&level->routes[0], at) - 10;
        if (is_named(piece, "rock")) assert_near(from_edge, 10, 5.1);
        assert_true(vec3_length((vec3){at[0] - 500, 0, at[2] - 700}) >= 62);
        nearest = lesser(nearest, from_edge);
    }
    assert_near(nearest, 2.2, 0.3);
    assert_true(count_named(level, "rock") > 30);
    assert_wood_is_sound(level);
    mw_level_free(level);
}

static void a_later_entry_stays_apart_from_earlier_ones(void **state) {
    (void)state;
    mw_level *level = wood_of(1, SETTINGS(FLAT, "scatter=[{" ROCK ", spacing: 120}, {" PINE ", apart: 35}]"));
    assert_near(least_distance(level, "rock", level, "pine"), 35.5, 0.5);
    mw_level_free(level);
}

static void things_turn_tilt_and_sink(void **state) {
    (void)state;
    mw_level *upright = wood_of(1, SETTINGS(RAMP, "scatter={" PINE ", spacing: 40, turn: 90}"));
    mw_level *tilted = wood_of(1, SETTINGS(RAMP, "scatter={" PINE ", spacing: 40, tilt: 1, sink: 0.5}"));
    const mw_piece *a = thing_nearest(upright, "pine", 500, 500), *b = thing_nearest(tilted, "pine", 500, 500);
    const double *at = a->transform.position;
    double rise = (height_at(upright, at[0] + 4, at[2]) - height_at(upright, at[0] - 4, at[2])) / 8;
    affine frame = transform_to_affine(&a->transform);
    assert_near(vec3_distance(frame.y, (vec3){0, 1, 0}) + vec3_distance(frame.z, (vec3){1, 0, 0}), 0, 1e-9);
    assert_true(rise > 0.1);
    assert_near(vec3_distance(transform_to_affine(&b->transform).y, vec3_normalize((vec3){-rise, 1, 0})), 0, 0.01);
    assert_near(at[1] - b->transform.position[1], 0.5, 1e-9);
    mw_level_free(upright), mw_level_free(tilted);
}

#define ENDLESS "unbounded=true", WOODS, "scatter.1.apart=9"

/* Four chunks, and one that covers them all with the same lattice and samples. */
static void chunks_agree_along_their_borders_also_far_out(void **state) {
    (void)state;
    for (int32_t far = -1; far < 2000; far += 1954) {
        mw_level *whole =
            wood_chunk_of(5, far, -far, SETTINGS(ENDLESS, "size=[512, 160, 512]", "step=64", "resolution=129"));
        size_t count = 0;
        for (int32_t i = 0; i < 4; i++) {
            mw_level *part = wood_chunk_of(5, 2 * far + i % 2, -2 * far + i / 2,
                                           SETTINGS(ENDLESS, "size=[256, 160, 256]", "step=64", "resolution=65"));
            count += part->piece_count;
            EACH_PIECE(piece, part) {
                const mw_piece *twin = piece_with_id(whole, piece->id);
                assert_true(twin && distance_between(piece, twin) == 0);
                assert_near(piece->transform.position[1], twin->transform.position[1], 1e-9);
                assert_memory_equal(piece->transform.rotation, twin->transform.rotation, 4 * sizeof(double));
            }
            mw_level_free(part);
        }
        assert_true(count > 500);
        assert_int_equal(count, whole->piece_count);
        assert_true(least_distance(whole, "pine", whole, "pine") >= 12);
        assert_true(least_distance(whole, "pine", whole, "rock") >= 9);
        mw_level_free(whole);
    }
}

static mw_status generate(const char *const *settings, const mw_call *call, mw_level **level, mw_error *error) {
    mw_recipe *recipe = given_recipe(bare_terrain().text, settings);
    mw_status status = mw_generate(recipe, 1, call, level, error);
    mw_recipe_free(recipe);
    return status;
}

static void threads_change_nothing_and_an_entry_has_one_mesh(void **state) {
    (void)state;
    mw_call call;
    mw_error error;
    mw_level *levels[2];
    mw_call_init(&call);
    for (uint32_t i = 0; i < 2; i++) {
        call.threads = 1 + 3 * i;
        assert_ok(generate(SETTINGS(WOODS, "scatter.0.spacing=6"), &call, &levels[i], &error), &error);
    }
    assert_int_equal(levels[0]->piece_count, levels[1]->piece_count);
    for (size_t i = 0; i < levels[0]->piece_count; i++) {
        const mw_piece *a = &levels[0]->pieces[i], *b = &levels[1]->pieces[i];
        assert_string_equal(a->id, b->id);
        assert_memory_equal(&a->transform, &b->transform, sizeof a->transform);
        if (!is_thing(a)) continue;
        assert_string_equal(levels[0]->meshes[a->mesh].name, a->name);
        assert_string_equal(levels[0]->meshes[a->collider].name, is_named(a, "pine") ? "pine_collider" : "rock");
    }
    assert_int_equal(thing_nearest(levels[0], "pine", 0, 0)->mesh,
                     thing_nearest(levels[0], "pine", 999, 999)->mesh);
    mw_level_free(levels[0]), mw_level_free(levels[1]);
}

static void too_many_things_are_refused_unless_none_are_asked_for(void **state) {
    (void)state;
    mw_call call;
    mw_error error;
    mw_level *level = terrain_of(1, SETTINGS("scatter={" PINE ", spacing: 0.05}"));
    assert_int_equal(level->piece_count, 0);
    mw_level_free(level);
    assert_int_equal(count_of(SETTINGS(WOODS, "until=paint"), EVERYWHERE), 0);
    mw_call_init(&call);
    call.parts = MW_PART_SCATTER, call.max_memory = 8 << 20;
    assert_int_equal(generate(SETTINGS("scatter={" PINE ", spacing: 0.05}"), &call, &level, &error),
                     MW_ERROR_LIMIT);
    assert_contains(error.message, "places to try");
    assert_int_equal(generate(SETTINGS("scatter={" PINE ", spacing: 0.3}"), &call, &level, &error), MW_ERROR_LIMIT);
    assert_contains(error.message, "more than the 1000000 pieces");
    call.max_pieces = count_of(SETTINGS(WOODS), EVERYWHERE);
    assert_ok(generate(SETTINGS(WOODS), &call, &level, &error), &error);
    mw_level_free(level);
    call.max_pieces--;
    assert_int_equal(generate(SETTINGS(WOODS), &call, &level, &error), MW_ERROR_LIMIT);
    assert_contains(error.message, "raise max_pieces");
}

static void bad_entries_are_refused(void **state) {
    (void)state;
    scratch_path path = bare_terrain();
    assert_contains(refusal_of(path.text, SETTINGS("scatter={" PINE ", spacing: 0}"), MW_ERROR_INPUT).message,
                    "spacing");
    assert_contains(refusal_of(path.text, SETTINGS("scatter=nowhere.glb"), MW_ERROR_IO).message, "nowhere.glb");
    assert_contains(
        refusal_of(path.text, SETTINGS("unbounded=true", "scatter={" PINE ", image: a.png}"), MW_ERROR_INPUT)
            .message,
        "cannot span an unbounded terrain");
}

static void assert_fault(const mw_level *level, mw_piece *piece, mw_transform broken, const char *message) {
    mw_transform sound = piece->transform;
    mw_error error;
    piece->transform = broken;
    assert_int_equal(mw_level_check(level, NULL, NULL, &error), MW_ERROR_CHECK);
    assert_contains(error.message, message);
    piece->transform = sound;
}

static void the_check_finds_things_that_are_out_of_place(void **state) {
    (void)state;
    mw_level *level = given_level_from(bare_terrain().text, SETTINGS(WOODS), 1);
    mw_piece *pine = (mw_piece *)thing_nearest(level, "pine", 400, 400);
    mw_transform floating = pine->transform, huge = floating, drowned = floating, outside = floating;
    floating.position[1] += 0.01, huge.scale[0] = 3.001, outside.position[0] = -1;
    vec3_to_doubles((vec3){0, height_at(level, 0, 0), 0}, drowned.position);
    assert_fault(level, pine, floating, "0.01 m too high");
    assert_fault(level, pine, huge, "\"scale\"");
    assert_fault(level, pine, drowned, "\"under_sea\"");
    assert_fault(level, pine, outside, "off the land");
    assert_fault(level, pine, thing_nearest(level, "pine", 600, 600)->transform, "must be 12 m from it");
    mw_level_free(level);
}

static void running_out_of_memory_anywhere_is_an_error_and_leaks_nothing(void **state) {
    (void)state;
    mw_recipe *recipe = given_recipe(
        bare_terrain().text, SETTINGS(WOODS, "resolution=17", "scatter.0.spacing=120", "scatter.1.spacing=200"));
    const char *const edits[] = {"reroll 300,300,700,700", "add rock=500,500"};
    for (shortage shortage = {0}; shortage_next(&shortage);) {
        mw_level *level = NULL;
        shortage.call.parts = MW_PART_SCATTER;
        shortage.status = mw_generate(recipe, 1, &shortage.call, &level, NULL);
        if (shortage.status == MW_OK)
            shortage.status = mw_level_edit(&level, edits, COUNT_OF(edits), 1, &shortage.call, NULL);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(things_keep_to_their_heights_scales_and_spacing_and_out_of_the_sea),
        cmocka_unit_test(the_slope_and_the_sea_rule_places_out),
        cmocka_unit_test(weight_maps_thin_the_pattern),
        cmocka_unit_test(strokes_paint_over_the_other_weights_and_each_other),
        cmocka_unit_test(things_keep_to_their_layers),
        cmocka_unit_test(things_keep_off_roads_and_pads_or_line_them),
        cmocka_unit_test(a_later_entry_stays_apart_from_earlier_ones),
        cmocka_unit_test(things_turn_tilt_and_sink),
        cmocka_unit_test(chunks_agree_along_their_borders_also_far_out),
        cmocka_unit_test(threads_change_nothing_and_an_entry_has_one_mesh),
        cmocka_unit_test(too_many_things_are_refused_unless_none_are_asked_for),
        cmocka_unit_test(bad_entries_are_refused),
        cmocka_unit_test(the_check_finds_things_that_are_out_of_place),
        cmocka_unit_test(running_out_of_memory_anywhere_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
