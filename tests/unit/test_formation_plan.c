/* Share codes, music, saved levels and edits. */
#include "support/digest.h"
#include "support/formations.h"
#include "support/levels.h"
#include "support/shortage.h"

#include "base/text.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

#define DNA                                                                                                        \
    "length: 40\ndna: {wide: [5, 12], sides: {range: [3, 9], step: 1}, lean: -2.5}\nsteps: [cylinder: {radius: "   \
    "wide, blocks: sides, twist: lean}, jitter: 1]\n"
#define ROUGH                                                                                                      \
    "length: 200\nclearance: 2\nno_intersections: true\nsteps: [cylinder: {blocks: 4}, scatter: {count: 100, "     \
    "radius: 6}, jitter: 1, {select: {every: 3}, tag: third, hue: [0, 360]}]"

static void a_code_grows_the_same_level(void **state) {
    (void)state;
    scratch_path path = formation_recipe(DNA);
    static const uint64_t seeds[] = {0, 7, 123456, UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        mw_level *level =
            given_level_from(path.text, i % 2 ? SETTINGS("dna.wide=6.25", "dna.lean=-40") : NULL, seeds[i]);
        char setting[128];
        snprintf(setting, sizeof setting, "code=%s", level->code);
        mw_level *again = given_level_from(path.text, SETTINGS(setting), 99);
        assert_int_equal(again->seed, seeds[i]);
        assert_int_equal(again->hash, level->hash);
        assert_int_equal(level_digest(again), level_digest(level));
        assert_int_equal(level->piece_count, 10 * metric_of(level, "dna.sides"));
        if (i % 2) assert_near(metric_of(again, "dna.wide"), 6.25, 0);
        mw_level_free(again);
        again = given_level_from(path.text, SETTINGS(setting, "dna.wide=11"), 99);
        assert_int_equal(again->seed, seeds[i]);
        assert_near(metric_of(again, "dna.wide"), 11, 0);
        mw_level_free(again);
        mw_level_free(level);
    }
}

static void a_wrong_code_or_tweak_is_refused(void **state) {
    (void)state;
    scratch_path path = formation_recipe(DNA);
    mw_level *level = given_level_from(path.text, NULL, 7);
    char setting[128];
    assert_true(strlen(level->code) <= 12);
    for (size_t i = 0; level->code[i]; i++) {
        snprintf(setting, sizeof setting, "code=%s", level->code);
        setting[5 + i] = setting[5 + i] == '7' ? '8' : '7';
        assert_contains(refusal_of(path.text, SETTINGS(setting), MW_ERROR_INPUT).message, "checksum");
    }
    snprintf(setting, sizeof setting, "code=%s", level->code);
    assert_contains(
        refusal_of(path.text, SETTINGS(setting, "dna.lean=null", "dna.other=[1, 2]"), MW_ERROR_INPUT).message,
        "lean");
    assert_contains(refusal_of(path.text, SETTINGS("dna.wide=13"), MW_ERROR_INPUT).message, "from 5 to 12, not 13");
    assert_contains(refusal_of(path.text, SETTINGS("dna.wid=6"), MW_ERROR_INPUT).message,
                    "it has wide, sides, lean");
    path = formation_recipe("dna: {a: 1, b: 2, c: 3}\nsteps: [ring]");
    assert_contains(refusal_of(path.text, SETTINGS(setting), MW_ERROR_INPUT).message, "other dna");
    mw_level_free(level);
}

static void a_saved_level_needs_no_media_file(void **state) {
    (void)state;
    char text[4000] = "";
    for (size_t i = 0; i + 1 < sizeof text; i++) text[i] = (char)(i < 2000 ? ' ' : 'a' + i * i % 23);
    scratch_path media = scratch_write("story.txt", text);
    mw_level *level = formation_of(
        "media: story.txt\nsteps: [cylinder: {blocks: 1, radius: {from: loudness, range: [14, 7]}}]", 1);
    assert_true(fabs(radius_of(&level->pieces[20]) - radius_of(&level->pieces[80])) > 1);
    uint64_t digest = level_digest(level), hash = level->hash;
    assert_int_equal(remove(media.text), 0);
    reopen(&level);
    assert_int_equal(level_digest(level), digest);
    assert_int_equal(level->hash, hash);
    must_edit(&level, "set steps.0.cylinder.blocks=2");
    assert_int_equal(level->piece_count, 200);
    mw_level_free(level);
}

static void what_is_passed_is_what_is_heard(void **state) {
    (void)state;
#if !defined(MAPWRIGHT_HAS_SNDFILE) || !defined(MAPWRIGHT_HAS_KISSFFT)
    skip();
#endif
    mw_level *level = formation_of(
        "music: " SOURCE_FOLDER "/examples/music/descent.ogg\nspeed: 20\nsteps:\n- column: {layers_at: beats}\n"
        "- {column: {layer_delta: 1, model: cone}, select: {beat: {every: 4, within: 0.5}}}",
        1);
    double last = 0, bars = 0, beats = 0;
    assert_near(metric_of(level, "tempo"), 120, 1);
    assert_near(metric_of(level, "length"), 64 * 20, 1);
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
        if (strcmp(level->meshes[piece->mesh].name, "cone") == 0) {
            if (bars++ > 0) assert_near(remainder(last - place_of(piece).y, 10), 0, 1.5);
        } else if (beats++ > 0) {
            assert_near(remainder(last - place_of(piece).y, 10), 0, 0.7);
        }
        last = place_of(piece).y;
    }
    assert_in_range(beats, 90, 129);
    assert_near(bars, beats / 4, 4);
    mw_level_free(level);
    scratch_write("noise.ogg", "this is no audio");
    assert_bad_formation("music: noise.ogg\nsteps: [ring]", MW_ERROR_INPUT, "formation.yaml:2:8: ");
}

static void a_stated_tempo_sets_the_pace_of_the_beats(void **state) {
    (void)state;
#if !defined(MAPWRIGHT_HAS_SNDFILE) || !defined(MAPWRIGHT_HAS_KISSFFT)
    skip();
#endif
    mw_level *level =
        formation_of("music: " SOURCE_FOLDER "/examples/music/descent.ogg\nsteps: [column: {layers_at: beats}]", 1);
    double heard = metric_of(level, "objects");
    must_edit(&level, "set tempo=60");
    reopen(&level);
    assert_near(metric_of(level, "tempo"), 60, 0);
    assert_near(metric_of(level, "objects"), heard / 2, 2);
    mw_level_free(level);
    assert_bad_formation("tempo: 90\nsteps: [ring]", MW_ERROR_INPUT, "is that of a \"music\" file");
}

static void keep_warning(void *user, const char *message) {
    text_append(user, 400, "%s", message);
}

static void steps_that_need_beats_warn_if_there_are_none(void **state) {
    (void)state;
    static const char *const recipes[] = {"media: empty.txt\nsteps: [ring, hue: bass]",
                                          "media: empty.txt\nsteps: [ring, scale: 1 + beat]",
                                          "media: empty.txt\nsteps: [column: {layers_at: beats}]"};
    scratch_write("empty.txt", "");
    for (size_t i = 0; i < COUNT_OF(recipes); i++) {
        char warning[400] = "";
        mw_recipe *recipe;
        mw_call call;
        mw_call_init(&call);
        call.warning = keep_warning, call.user = warning;
        assert_int_equal(mw_recipe_load(formation_recipe(recipes[i]).text, &call, &recipe, NULL), MW_OK);
        assert_int_equal(strstr(warning, "no pulse") != NULL, i > 0);
        mw_recipe_free(recipe);
    }
}

/* Counts the pieces of `before` from `from` to `to` metres down that are gone or differ. */
static size_t count_unlike(const mw_level *before, const mw_level *after, double from, double to) {
    size_t count = 0;
    for (const mw_piece *piece = before->pieces; piece < before->pieces + before->piece_count; piece++) {
        const mw_piece *now = piece_with_id(after, piece->id);
        if (-place_of(piece).y >= from && -place_of(piece).y <= to)
            count += !now || looks_of(after, now) != looks_of(before, piece);
    }
    return count;
}

static void a_reroll_changes_its_stretch_but_for_pins(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        mw_level *before = formation_of(ROUGH, seed), *level = formation_of(ROUGH, seed);
        must_edit(&level, "pin 70..80");
        reopen(&level);
        must_edit(&level, "reroll 50..100");
        reopen(&level);
        assert_int_equal(count_unlike(before, level, -9, 49.99) + count_unlike(before, level, 70, 80) +
                             count_unlike(before, level, 100.01, 300),
                         0);
        assert_int_equal(count_unlike(level, before, 70, 80), 0);
        assert_true(count_unlike(before, level, 50, 100) > 40);
        assert_int_equal(metric_of(level, "objects") + metric_of(level, "removed_for_clearance") +
                             metric_of(level, "removed_for_intersection"),
                         300);
        mw_level_free(before);
        mw_level_free(level);
    }
}

static void single_objects_are_edited_within_the_guards(void **state) {
    (void)state;
    mw_level *before = formation_of(ROUGH, 1), *level = formation_of(ROUGH, 1);
    must_edit(&level, "reroll o1_5_0");
    must_edit(&level, "remove o1_6_0");
    must_edit(&level, "move o1_7_0=30,-5,0");
    must_edit(&level, "swap o1_8_0=octahedron");
    must_edit(&level, "add cone=30,-50,0");
    must_edit(&level, "pin o1_7_0");
    reopen(&level);
    assert_int_equal(count_unlike(before, level, -9, 300), 4);
    assert_non_null(piece_with_id(level, "o0_0_0"));
    assert_string_equal(piece_with_id(level, "o1_0_0")->properties->text, "third");
    assert_refused(MW_ERROR_RULES, "is pinned", &level, "remove o1_7_0");
    assert_refused(MW_ERROR_RULES, "from the way", &level, "move o1_9_0=0,0,0");
    assert_refused(MW_ERROR_RULES, "intersects", &level, "add cube=30,-5.5,0");
    assert_refused(MW_ERROR_USAGE, "no object o9_0_0", &level, "pin o9_0_0");
    assert_refused(MW_ERROR_USAGE, "within 0..200", &level, "reroll 500..600");
    assert_refused(MW_ERROR_RULES, "unpin it", &level, "set clearance=100");
    mw_level_free(before);
    mw_level_free(level);
}

static void a_setting_keeps_rerolls_pins_and_removals(void **state) {
    (void)state;
    mw_level *level = formation_of("length: 100\nsteps: [cylinder: {blocks: 4}, jitter: 1, color: red]", 1);
    must_edit(&level, "reroll 20..60");
    must_edit(&level, "remove o1_2_1");
    must_edit(&level, "pin o1_9_0");
    must_edit(&level, "add cone=30,-50,0");
    mw_level *before = level_from_json(level_as_json(level));
    must_edit(&level, "set steps.2.color=blue");
    assert_int_equal(level->piece_count, 100);
    for (const mw_piece *piece = before->pieces; piece < before->pieces + 99; piece++) {
        const mw_piece *now = piece_with_id(level, piece->id);
        assert_memory_equal(&now->transform, &piece->transform, sizeof now->transform);
        assert_int_equal(rgb_of(level, now), strcmp(piece->id, "o1_9_0") == 0 ? 0xff0000 : 0x0000ff);
    }
    reopen(&level);
    mw_level_free(before);
    mw_level_free(level);
}

static void a_damaged_plan_is_an_error(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"plan/objects/0/id", "'o1_0_1'"},
                                           {"plan/objects/0/id", "'m1'"},
                                           {"plan/objects/0/model", "'teapot'"},
                                           {"plan/objects/0/variant", "1"},
                                           {"plan/objects/0/scale", "[1, 0, 1]"},
                                           {"plan/objects/0/color", "'#12'"},
                                           {"plan/objects/0/tags", "['x']"},
                                           {"plan/objects/0", "7"},
                                           {"plan/objects/0/position", "[1, 2]"},
                                           {"plan/way", "[[0, 0, 0]]"},
                                           {"plan/way/1", "[0, 0, 0]"},
                                           {"plan/removed", "{}"},
                                           {"plan/edits", "3"}};
    mw_level *sound = formation_of(ROUGH, 1), *level;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *saved = level_as_json(sound);
        mw_error error;
        json_edit(saved, cases[i][0], "%s", cases[i][1]);
        json_dump_file(saved, scratch("damaged.json").text, 0);
        json_decref(saved);
        assert_int_equal(mw_level_load(scratch("damaged.json").text, NULL, &level, &error), MW_ERROR_INPUT);
        assert_contains(error.message, "damaged.json: plan.");
    }
    mw_level_free(sound);
}

static void model_files_are_found_from_wherever_a_level_is_saved(void **state) {
    (void)state;
    scratch_write("models/wedge.yaml",
                  "generator: shape\nnodes: {ball: {sphere: {radius: [1, 2]}}}\noutput: ball\n");
    scratch_write("far/away/note.txt", "");
    mw_level *level = formation_of(
                 "length: 40\ngroups: {row: {args: {what: cube}, steps: [cylinder: {model: what}, color: red]}}\n"
                 "steps: [{use: row, with: {what: models/wedge.yaml}}]",
                 1),
             *again;
    mw_error error;
    assert_string_equal(level->pieces->name, "wedge");
    assert_int_equal(level->mesh_count, 4);
    assert_int_equal(rgb_of(level, level->pieces), 0xff0000);
    assert_ok(mw_level_load(level_saved_as(level, "far/away/level.json").text, NULL, &again, &error), &error);
    assert_int_equal(level_digest(again), level_digest(level));
    mw_level_free(again);
    mw_level_free(level);
}

static void solid_objects_share_a_collider_for_each_model(void **state) {
    (void)state;
    mw_level *level = formation_of("length: 20\nsteps: [cylinder: {model: [cube, cone]}, hue_by_angle]", 1);
    size_t drawn = level->mesh_count;
    assert_int_equal(level->pieces->collider, -1);
    must_edit(&level, "set solid=true");
    reopen(&level);
    assert_int_equal(level->mesh_count, drawn + 2);
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++)
        assert_ptr_equal(level->meshes[piece->collider].primitives->positions,
                         level->meshes[piece->mesh].primitives->positions);
    mw_level_free(level);
}

static void running_out_of_memory_is_an_error_that_leaks_nothing(void **state) {
    (void)state;
    scratch_path path = formation_recipe(ROUGH "\nbudget: 1500\nsections: [steps: [ring], steps: [ring]]");
    for (shortage shortage = {.thinning = 30}; shortage_next(&shortage);) {
        mw_recipe *recipe;
        mw_level *level = NULL;
        shortage.status = mw_recipe_load(path.text, &shortage.call, &recipe, NULL);
        if (shortage.status == MW_OK) shortage.status = mw_generate(recipe, 1, &shortage.call, &level, NULL);
        if (shortage.status == MW_OK)
            shortage.status =
                mw_level_edit(&level, SETTINGS("reroll 0..50", "set clearance=1"), 2, 1, &shortage.call, NULL);
        mw_level_free(level);
        mw_recipe_free(recipe);
    }
}

static void the_gallery_passes_its_checks_and_can_be_drawn(void **state) {
    (void)state;
    glob_t found;
    assert_int_equal(glob(SOURCE_FOLDER "/examples/formations/*.yaml", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
#if !defined(MAPWRIGHT_HAS_SNDFILE) || !defined(MAPWRIGHT_HAS_KISSFFT)
        if (strstr(found.gl_pathv[i], "song")) continue;
#endif
        mw_level *level = given_level_from(found.gl_pathv[i], NULL, 2);
        mw_error error;
        mw_output output;
        mw_output_init(&output);
        output.picture_size = 64, output.view = i % 2 ? MW_VIEW_ISO : MW_VIEW_TOP;
        assert_ok(mw_level_check(level, NULL, NULL, &error), &error);
        mw_level *again = level_from_json(level_as_json(level));
        assert_int_equal(level_digest(again), level_digest(level));
        mw_level_free(again);
        assert_ok(mw_level_write(level, SETTINGS(scratch("picture.png").text), 1, &output, NULL, &error), &error);
        mw_level_free(level);
    }
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_code_grows_the_same_level),
        cmocka_unit_test(a_wrong_code_or_tweak_is_refused),
        cmocka_unit_test(a_saved_level_needs_no_media_file),
        cmocka_unit_test(what_is_passed_is_what_is_heard),
        cmocka_unit_test(a_reroll_changes_its_stretch_but_for_pins),
        cmocka_unit_test(single_objects_are_edited_within_the_guards),
        cmocka_unit_test(a_setting_keeps_rerolls_pins_and_removals),
        cmocka_unit_test(a_damaged_plan_is_an_error),
        cmocka_unit_test(a_stated_tempo_sets_the_pace_of_the_beats),
        cmocka_unit_test(steps_that_need_beats_warn_if_there_are_none),
        cmocka_unit_test(solid_objects_share_a_collider_for_each_model),
        cmocka_unit_test(model_files_are_found_from_wherever_a_level_is_saved),
        cmocka_unit_test(running_out_of_memory_is_an_error_that_leaks_nothing),
        cmocka_unit_test(the_gallery_passes_its_checks_and_can_be_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
