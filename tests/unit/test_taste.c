/* What a taste sees of a level, and using a taste's file. None of it needs LIBLINEAR. */
#include "support/caverns.h"
#include "support/edits.h"
#include "support/fixtures.h"

#include "analysis/taste/features.h"
#include "base/hash.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXAMPLES SOURCE_FOLDER "/examples/"
#define SAVED SOURCE_FOLDER "/tests/data/saved/"
#define HEAD(generator) "{\"kind\": \"taste\", \"format\": 1, \"features\": 1, \"generator\": \"" generator "\", "
#define OPEN_CAVERNS                                                                                               \
    HEAD("cavern") "\"bias\": 0, \"terms\": [{\"feature\": \"body.share\", \"centre\": 0.5, \"weight\": 10}]}"

typedef struct seen {
    double values[TASTE_FEATURES];
} seen;

static seen see(const mw_level *level) {
    context context;
    seen seen = {0};
    assert_true(context_init(&context, NULL) && taste_features_of(&context, level, seen.values));
    for (size_t i = 0; i < TASTE_FEATURES; i++) assert_true(isfinite(seen.values[i]));
    return seen;
}

static double feature(const seen *seen, const char *name) {
    for (size_t i = 0; i < TASTE_FEATURES; i++)
        if (strcmp(taste_feature_name(i).text, name) == 0) return seen->values[i];
    fail_msg("there is no feature %s", name);
    return 0;
}

/* Two corridors of 80 m by 8 m, each a floor and a roof 3 m above it. The second lies across the first. */
static seen see_corridors(double rise, affine moved) {
    static const float positions[] = {-40, 0, -4, 40, 0, -4, 40, 0, 4, -40, 0, 4,
                                      -40, 3, -4, 40, 3, -4, 40, 3, 4, -40, 3, 4};
    static const uint32_t indices[] = {0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7};
    const mw_primitive primitive = {
        .topology = MW_TRIANGLES, .vertex_count = 8, .positions = positions, .indices = indices, .index_count = 12};
    const mw_mesh mesh = {"corridor", &primitive, 1};
    affine across = {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}, {20, rise, 10}};
    across = affine_multiply(&moved, &across);
    const mw_piece pieces[] = {{.kind = "module", .transform = transform_from_affine(&moved)},
                               {.kind = "module", .transform = transform_from_affine(&across)}};
    return see(&(mw_level){.pieces = pieces, .piece_count = 2, .meshes = &mesh, .mesh_count = 1});
}

static void a_bridge_is_a_crossing_and_a_junction_is_not(void **state) {
    (void)state;
    seen bridge = see_corridors(10, AFFINE_IDENTITY), junction = see_corridors(0, AFFINE_IDENTITY);
    assert_near(feature(&bridge, "crossing.area"), 8, 1e-9);
    assert_near(feature(&bridge, "crossing.patches"), log(2), 1e-9);
    assert_near(feature(&bridge, "layers.clearance"), 13, 1e-6);
    assert_near(feature(&bridge, "height.range"), 13, 1e-6);
    assert_near(feature(&bridge, "body.area"), sqrt(2 * 640 - 64), 1e-9);
    assert_near(feature(&bridge, "gap.patches"), log(5), 1e-9);
    assert_near(feature(&junction, "crossing.present"), 0, 0);
    assert_near(feature(&junction, "layers.most"), 1, 0);
}

static void moving_turning_and_mirroring_change_nothing(void **state) {
    (void)state;
    const affine moves[] = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-3000, 250, 77}},
                            {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}, {0, 0, 0}},
                            {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {5, 0, 0}}};
    seen still = see_corridors(10, AFFINE_IDENTITY);
    for (size_t k = 0; k < COUNT_OF(moves); k++) {
        seen moved = see_corridors(10, moves[k]);
        for (size_t i = 0; i < TASTE_FEATURES; i++)
            if (fabs(moved.values[i] - still.values[i]) > 1e-6)
                fail_msg("move %zu takes %s from %g to %g", k, taste_feature_name(i).text, still.values[i],
                         moved.values[i]);
    }
}

static void an_empty_level_has_features_too(void **state) {
    (void)state;
    seen seen = see(&(mw_level){0});
    assert_near(feature(&seen, "body.present"), 0, 0);
}

/* Stored tastes rest on the names and on the bits. */
static void the_first_feature_set_never_changes(void **state) {
    (void)state;
    static const struct {
        const char *path;
        uint64_t digest;
    } levels[] = {
        {SAVED "format1-modules.json", 0xe6c425e4c9621c51u},   {SAVED "format1-terrain.json", 0xefda29f2a960059cu},
        {SAVED "format1-shape.json", 0x197ed1c4cff1abb9u},     {SAVED "format1-cavern.json", 0x2f56ad334ef9752du},
        {SAVED "format1-formation.json", 0x32036783bd87200eu}, {SAVED "format1-city.json", 0xd7be0230ec921e8du}};
    mw_call call;
    mw_call_init(&call);
    call.parts = TOP_VIEW_PARTS;
    for (size_t k = 0; k < COUNT_OF(levels); k++) {
        mw_level *level;
        mw_error error;
        assert_ok(mw_level_load(levels[k].path, &call, &level, &error), &error);
        seen seen = see(level);
        uint64_t digest = 0;
        for (size_t i = 0; i < 187; i++)
            digest = hash_number(hash_text(digest, taste_feature_name(i).text), seen.values[i]);
        assert_true(feature(&seen, "body.area") > 0);
        assert_int_equal(digest, levels[k].digest);
        mw_level_free(level);
    }
}

static void a_taste_of_format_1_keeps_its_verdict(void **state) {
    (void)state;
    mw_level *level;
    mw_error error;
    assert_ok(mw_level_load(SAVED "format1-modules.json", NULL, &level, &error), &error);
    uint64_t hash = level->hash;
    must_edit(&level, "set taste=" SAVED "format1-taste.json");
    assert_near(metric_of(level, "taste"), 0.032021267021496345, 0);
    assert_int_equal(level->hash, hash);
    mw_level_free(level);
}

/* A setting for a taste in which every feature has a say. */
static scratch_path taste_for(const char *generator) {
    static char text[1 << 15];
    int length = snprintf(text, sizeof text, HEAD("%s") "\"bias\": 0, \"terms\": [", generator);
    for (size_t i = 0; i < TASTE_FEATURES; i++)
        length += snprintf(text + length, sizeof text - (size_t)length,
                           "{\"feature\": \"%s\", \"centre\": 0, \"weight\": 1e-5}%s", taste_feature_name(i).text,
                           i + 1 < TASTE_FEATURES ? "," : "]}");
    scratch_path setting;
    (void)snprintf(setting.text, sizeof setting.text, "taste=%.400s", scratch_write("every.json", text).text);
    return setting;
}

static void the_verdict_is_the_same_for_any_parts_and_leaves_the_hash(void **state) {
    (void)state;
    static const char *const recipes[][3] = {{"modules", EXAMPLES "mine.yaml", "count=20"},
                                             {"terrain", EXAMPLES "island.yaml", "resolution=65"},
                                             {"cavern", EXAMPLES "cavern.yaml", "keys=1"},
                                             {"formation", EXAMPLES "formations/gates.yaml", "length=60"},
                                             {"shape", EXAMPLES "shapes/rock.yaml", "attempts=1"},
                                             {"city", EXAMPLES "cities/patterns.yaml", "size=5"}};
    const uint32_t parts[] = {0, MW_PART_ROADS, MW_PART_HEIGHTS, TOP_VIEW_PARTS, MW_PART_ALL & ~MW_PART_CHUNKS};
    for (size_t k = 0; k < COUNT_OF(recipes); k++) {
        scratch_path setting = taste_for(recipes[k][0]);
        mw_recipe *recipe = given_recipe(recipes[k][1], SETTINGS(recipes[k][2], setting.text));
        mw_level *whole = given_level(recipe, 3), *level;
        mw_level *plain = given_level_from(recipes[k][1], SETTINGS(recipes[k][2]), 3);
        assert_int_equal(whole->hash, plain->hash);
        assert_true(metric_of(whole, "taste") > 0.5 && metric_of(whole, "taste") < 1);
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            mw_call call;
            mw_error error;
            mw_call_init(&call);
            call.parts = parts[i];
            assert_ok(mw_generate(recipe, 3, &call, &level, &error), &error);
            assert_near(metric_of(level, "taste"), metric_of(whole, "taste"), 0);
            mw_level_free(level);
        }
        level = level_from_json(level_as_json(whole));
        assert_near(metric_of(level, "taste"), metric_of(whole, "taste"), 0);
        mw_level_free(level), mw_level_free(whole), mw_level_free(plain), mw_recipe_free(recipe);
    }
}

static void require_and_score_can_use_it(void **state) {
    (void)state;
    scratch_write("open.json", OPEN_CAVERNS);
    for (uint64_t seed = 1; seed <= 5; seed++) {
        mw_level *level =
            sound_cavern(SMALL_CAVERN "taste: open.json\nscore: 2 * taste\nrequire: taste > 0.4\n", seed);
        seen seen = see(level);
        assert_near(metric_of(level, "taste"), 1 / (1 + exp(5 - 10 * feature(&seen, "body.share"))), 1e-12);
        assert_near(metric_of(level, "score"), 2 * metric_of(level, "taste"), 0);
        assert_true(metric_of(level, "taste") > 0.4);
        mw_level_free(level);
    }
}

static void note_warning(void *user, const char *message) {
    (void)snprintf(user, 512, "%s", message);
}

static void a_level_opens_after_its_taste_is_learnt_again(void **state) {
    (void)state;
    scratch_write("open.json", OPEN_CAVERNS);
    mw_level *level = sound_cavern(SMALL_CAVERN "taste: open.json\n", 1);
    scratch_path saved = level_saved_as(level, "level.json");
    mw_level_free(level);
    scratch_write("open.json", HEAD("cavern") "\"bias\": 1e9, \"terms\": []}");
    char warning[512] = "";
    mw_call call;
    mw_error error;
    mw_call_init(&call);
    call.warning = note_warning, call.user = warning;
    assert_ok(mw_level_load(saved.text, &call, &level, &error), &error);
    assert_contains(warning, "open.json has changed");
    assert_true(metric_of(level, "taste") > 0.999 && metric_of(level, "taste") < 1);
    mw_level_free(level);
}

static void unfit_files_are_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{\"format\": 1, \"seed\": 1}", "is not a taste"},
        {"", "a damaged one"},
        {HEAD("cavern") "\"bias\": 0, \"ter", "a damaged one"},
        {HEAD("cavern") "\"bias\": 0}", "terms"},
        {HEAD("cavern") "\"bias\": 1e200, \"terms\": []}", "a damaged one"},
        {HEAD("cavern") "\"bias\": 0, \"terms\": [3]}", "a damaged one"},
        {HEAD("cavern") "\"bias\": 0, \"terms\": [{\"feature\": \"fun\"}]}", "no feature \"fun\""},
        {HEAD("cavern") "\"bias\": 0, \"terms\": [{\"metric\": \"taste\", \"centre\": 0, \"weight\": 1}]}",
         "the metric \"taste\", which this recipe does not have"},
        {HEAD("city") "\"bias\": 0, \"terms\": []}", "learnt from city levels"},
        {"{\"kind\": \"taste\", \"format\": 2}", "newer than this release"},
        {"{\"kind\": \"taste\", \"format\": 1, \"features\": 99}", "newer than this release"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_write("unfit.json", cases[i][0]);
        mw_error error = try_cavern("taste: unfit.json\n", 1, NULL);
        assert_int_equal(error.status, MW_ERROR_INPUT);
        assert_contains(error.message, "unfit.json");
        assert_contains(error.message, cases[i][1]);
    }
    assert_int_equal(try_cavern("taste: absent.json\n", 1, NULL).status, MW_ERROR_IO);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bridge_is_a_crossing_and_a_junction_is_not),
        cmocka_unit_test(moving_turning_and_mirroring_change_nothing),
        cmocka_unit_test(an_empty_level_has_features_too),
        cmocka_unit_test(the_first_feature_set_never_changes),
        cmocka_unit_test(a_taste_of_format_1_keeps_its_verdict),
        cmocka_unit_test(the_verdict_is_the_same_for_any_parts_and_leaves_the_hash),
        cmocka_unit_test(require_and_score_can_use_it),
        cmocka_unit_test(a_level_opens_after_its_taste_is_learnt_again),
        cmocka_unit_test(unfit_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
