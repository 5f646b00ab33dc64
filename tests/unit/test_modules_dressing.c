/* Props and markers, judged from the level's triangles; and the check, given broken ones. */
#include "support/fixtures.h"
#include "support/judge.h"
#include "support/toy_kit.h"

#include <stdlib.h>
#include <string.h>

static box3 triangle_box(const vec3 *at) {
    return box3_with(box3_with((box3){at[0], at[0]}, at[1]), at[2]);
}

static bool soups_meet(const soup *small, const soup *other) {
    box3 near = box3_grown(small->box, 1e-3);
    for (size_t i = 0; box3_overlaps(near, other->box) && i < other->count; i += 3) {
        if (!box3_overlaps(near, triangle_box(other->points + i))) continue;
        for (size_t k = 0; k < small->count; k += 3)
            if (judge_triangles(small->points + k, other->points + i, 1e-4) != MEETING_NONE) return true;
    }
    return false;
}

/* The shortest way from any vertex of the prop to its host, down its own -Y or -Z. */
static double gap_behind(const mw_piece *prop, const soup *own, const soup *host, bool hangs) {
    affine frame = frame_in_world(prop, NULL);
    vec3 inward = vec3_scale(hangs ? frame.z : frame.y, -1);
    double furthest = -INFINITY, gap = INFINITY;
    for (size_t i = 0; i < own->count; i++) furthest = greater(furthest, vec3_dot(own->points[i], inward));
    for (size_t i = 0, rays = 0; i < own->count && rays < 24; i++)
        if (vec3_dot(own->points[i], inward) > furthest - 0.01)
            gap = lesser(gap, soup_ray(host, own->points[i], inward)), rays++;
    return gap;
}

static void assert_well_dressed(const mw_level *level) {
    soup *soups = calloc(level->piece_count, sizeof *soups);
    for (size_t i = 0; i < level->piece_count; i++) {
        const mw_piece *piece = &level->pieces[i];
        if (!is_kind(piece, "module") && !is_kind(piece, "prop")) continue;
        soups[i] = soup_of(level, piece);
        if (!is_kind(piece, "prop")) continue;
        for (size_t k = 0; k < i; k++)
            if (soups_meet(&soups[i], &soups[k])) fail_msg("%s overlaps %s", piece->id, level->pieces[k].id);
        const soup *host = &soups[given_piece(level, text_of(piece, "in")) - level->pieces];
        double gap = gap_behind(piece, &soups[i], host, is_named(piece, "torch"));
        if (gap > 0.15) fail_msg("%s %s floats by %g m", piece->name, piece->id, gap);
    }
    for (size_t i = 0; i < level->piece_count; i++) free(soups[i].points);
    free(soups);
    assert_passes(level);
}

static void assert_marker(const mw_level *level, const mw_piece *marker) {
    soup host = soup_of(level, given_piece(level, text_of(marker, "in")));
    vec3 inward = frame_in_world(marker, NULL).z, knee = vec3_add(position_of(marker), (vec3){0, 0.5, 0});
    /* A gate stands on the very rim. */
    assert_near(soup_ray(&host, vec3_add_scaled(knee, inward, 0.05), (vec3){0, -1, 0}), 0.5, 0.3);
    free(host.points);
    if (strcmp(text_of(marker, "type"), "enemy") != 0) return;
    assert_true(vec3_distance(position_of(marker), position_of(given_piece(level, "start"))) >= 25);
    for (const mw_piece *other = marker - 1; strcmp(text_of(other, "type"), "enemy") == 0; other--)
        assert_true(vec3_distance(position_of(marker), position_of(other)) >= 10);
}

static mw_recipe *given_dungeon(void) {
    const char *markers = "markers=[{type: enemy, count: 8, min_distance: 25, spacing: 10}]";
    const char *props = "props=[{file: kits/props/chest.glb, count: 4, in: [cavern, grotto]},"
                        "{file: kits/props/barrel.glb, count: 20, place: edge},"
                        "{file: kits/props/torch.glb, count: 30, place: wall}]";
    return given_recipe(EXAMPLE_DUNGEON, SETTINGS("navmesh=false", "locks=2", markers, props));
}

static void props_rest_on_something_and_overlap_nothing(void **state) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        mw_level *level = given_level(*state, seed);
        assert_int_equal(count_named(level, "chest"), 4);
        assert_int_equal(count_named(level, "barrel"), 20);
        assert_int_equal(count_named(level, "torch"), 30);
        for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
            const mw_piece *host = is_named(piece, "chest") ? given_piece(level, text_of(piece, "in")) : NULL;
            assert_true(!host || is_named(host, "cavern") || is_named(host, "grotto"));
        }
        assert_well_dressed(level);
        mw_level_free(level);
    }
}

static void markers_stand_on_the_floor_at_their_distances(void **state) {
    for (uint64_t seed = 1; seed <= 12; seed++) {
        mw_level *level = given_level(*state, seed);
        assert_int_equal(count_markers(level, "enemy"), 8);
        assert_int_equal(count_markers(level, "start") * count_markers(level, "goal"), 1);
        assert_int_equal(count_markers(level, "key") * count_markers(level, "gate"), 4);
        assert_string_equal(text_of(given_piece(level, "key2"), "name"),
                            text_of(given_piece(level, "gate2"), "name"));
        assert_string_not_equal(text_of(given_piece(level, "key1"), "name"),
                                text_of(given_piece(level, "key2"), "name"));
        for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++)
            if (is_kind(piece, "marker")) assert_marker(level, piece);
        mw_level_free(level);
    }
}

static void open_and_twisting_kits_are_dressed_too(void **state) {
    (void)state;
    const char *const paths[] = {SOURCE_FOLDER "/examples/race.yaml", SOURCE_FOLDER "/examples/ribbon.yaml",
                                 SOURCE_FOLDER "/examples/islands.yaml", UNTIDY};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        mw_recipe *recipe =
            given_recipe(paths[i], SETTINGS("props=[{file: " EXAMPLE_PROPS "/barrel.glb, count: 25, scale: 0.5}]",
                                            "markers=[{type: coin, count: 10}]"));
        for (uint64_t seed = 1; seed <= 2; seed++) {
            mw_level *level = given_level(recipe, seed);
            assert_int_equal(count_named(level, "barrel") + count_markers(level, "coin"), 35);
            assert_well_dressed(level);
            mw_level_free(level);
        }
        mw_recipe_free(recipe);
    }
}

/* A cross with a hollow pillar, half as wide as its corridors, on the very centre. */
static scratch_path pillared_maze(bool is_pillar_solid) {
    scratch_path path =
        toy_recipe("count: 9\npieces: [{file: cross.gltf, scale: 3}, {file: straight.gltf, scale: 3},"
                   " {file: cap.gltf, scale: 3, cap: true}]");
    toy_piece("cube", NULL, NULL, NULL, NULL);
    json_t *cross = json_load_file(scratch("cross.gltf").text, 0, NULL);
    json_t *cube = json_load_file(scratch("cube.gltf").text, 0, NULL);
    json_edit(cube, "meshes/0/primitives/0/attributes/POSITION", "1");
    json_edit(cube, "accessors/0/bufferView", "1");
    json_edit(cube, "bufferViews/0/buffer", "1");
    json_edit(cube, "nodes", "[{'mesh': 1, 'translation': [0, -0.1, 0], 'scale': [0.5, 1.1, 0.5]}%s]",
              is_pillar_solid ? "" : ", {'name': 'TrueCollider', 'mesh': 0}");
    const char *const lists[] = {"meshes", "accessors", "bufferViews", "buffers", "nodes"};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        json_array_extend(json_at(cross, lists[i]), json_at(cube, lists[i]));
    json_edit(cross, "scenes/0/nodes", "[0, 1, 2, 3, 4, 5%s]", is_pillar_solid ? "" : ", 6");
    assert_int_equal(json_dump_file(cross, scratch("cross.gltf").text, 0), 0);
    json_decref(cross);
    json_decref(cube);
    return path;
}

static void nothing_is_put_inside_a_pillar_and_the_way_round_it_stays_open(void **state) {
    (void)state;
    for (int is_solid = 0; is_solid < 2; is_solid++) {
        mw_level *level = given_level_from(pillared_maze(is_solid).text,
                                           SETTINGS(NAVMESH, "markers=[{type: enemy, count: 30}]",
                                                    "props=[{file: " EXAMPLE_PROPS
                                                    "/barrel.glb, count: 60, scale: 0.8, in: cross}]"),
                                           1);
        for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
            if (!is_kind(piece, "prop") && !is_kind(piece, "marker")) continue;
            const mw_piece *host = given_piece(level, text_of(piece, "in"));
            vec3 offset = vec3_subtract(position_of(piece), position_of(host));
            assert_true(!is_named(host, "cross") || greater(fabs(offset.x), fabs(offset.z)) > 1.5);
        }
        assert_well_dressed(level);
        mw_level_free(level);
    }
}

static void a_plain_tree_has_no_markers_and_props_move_no_piece(void **state) {
    (void)state;
    mw_level *plain = given_level_from(EXAMPLE_MINE, SETTINGS("count=30"), 1);
    mw_level *dressed = given_level_from(EXAMPLE_MINE, SETTINGS("count=30", "props=kits/props/barrel.glb"), 1);
    assert_int_equal(plain->piece_count, 30);
    assert_int_equal(dressed->piece_count, 31);
    assert_int_not_equal(plain->hash, dressed->hash);
    for (size_t i = 0; i < 30; i++)
        assert_near(vec3_distance(position_of(&plain->pieces[i]), position_of(&dressed->pieces[i])), 0, 0);
    mw_level_free(plain);
    mw_level_free(dressed);
}

static void a_saved_level_keeps_its_dressing(void **state) {
    mw_level *level = given_level(*state, 1), *loaded = level_from_json(level_as_json(level));
    assert_int_equal(loaded->hash, level->hash);
    assert_int_equal(loaded->piece_count, level->piece_count);
    for (size_t i = 0; i < level->piece_count; i++) {
        assert_string_equal(loaded->pieces[i].id, level->pieces[i].id);
        assert_memory_equal(&loaded->pieces[i].transform, &level->pieces[i].transform, sizeof(mw_transform));
    }
    mw_level_free(level);
    mw_level_free(loaded);
}

static void what_cannot_be_dressed_is_explained(void **state) {
    (void)state;
    const struct {
        const char *setting;
        mw_status status;
        const char *words;
    } cases[] = {
        {"props=[{file: kits/props/barrel.glb, scale: 20}]", MW_ERROR_RULES, "placed 0 of 1 barrel"},
        {"props=[{file: kits/props/barrel.glb, count: 20000}]", MW_ERROR_RULES, "of 20000 barrel"},
        {"props=[{file: kits/props/torch.glb, place: wall, height: 40}]", MW_ERROR_RULES, "flat wall"},
        {"markers=[{type: boss, min_distance: 5000}]", MW_ERROR_RULES, "placed 0 of 1 \"boss\""},
        {"props=[{file: kits/props/barrel.glb, in: cavrn}]", MW_ERROR_INPUT, "such as \"cavern\""},
        {"props=[{file: kits/props/barrel.glb, height: 2}]", MW_ERROR_INPUT, "place: wall"},
        {"props=nothing.glb", MW_ERROR_IO, "nothing.glb"},
        {"markers=key", MW_ERROR_INPUT, "another type"},
        {"markers=[{type: enemy, count: 1000000}]", MW_ERROR_LIMIT, "the call allows"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal_of(EXAMPLE_MINE, SETTINGS("count=12", cases[i].setting), cases[i].status).message,
                        cases[i].words);
}

static json_t *with_position(const mw_level *level, const char *place, vec3 to) {
    json_t *saved = level_as_json(level);
    json_edit(json_at(saved, place), "position", "[%.17g, %.17g, %.17g]", to.x, to.y, to.z);
    return saved;
}

static json_t *with_value(const mw_level *level, const char *place, const char *value) {
    json_t *saved = level_as_json(level);
    json_edit(saved, place, "%s", value);
    return saved;
}

static void the_check_finds_misplaced_props(void **state) {
    (void)state;
    mw_level *level = given_level_from(
        toy_maze().text, SETTINGS("props=[{file: " EXAMPLE_PROPS "/barrel.glb, count: 5, scale: 0.3}]"), 1);
    vec3 first = position_of(given_piece(level, "p0")), second = position_of(given_piece(level, "p1"));
    assert_passes(level);
    assert_saved_fault(with_position(level, "plan/props/0", vec3_add(first, (vec3){0, -0.05, 0})), "overlap",
                       "barrel p0 overlaps");
    assert_saved_fault(with_position(level, "plan/props/0", vec3_add(first, (vec3){0, 0.1, 0})), "prop",
                       "p0 floats");
    assert_saved_fault(with_position(level, "plan/props/0", vec3_add(second, (vec3){0.05, 0.01, 0})), "overlap",
                       "p1 overlaps barrel p0");
    assert_saved_fault(with_value(level, "plan/options/props/0/count", "6"), "count", "5 of barrel");
    assert_saved_fault(with_value(level, "plan/options/props/0/in", "['cap']"), "in", "does not allow");
    mw_level_free(level);
}

static void the_check_finds_misplaced_markers(void **state) {
    mw_level *level = given_level(*state, 1);
    vec3 enemy = position_of(given_piece(level, "enemy_0"));
    assert_saved_fault(with_position(level, "plan/markers/0", vec3_add(enemy, (vec3){0, 100, 0})), "marker",
                       "not on the floor");
    assert_saved_fault(with_position(level, "plan/markers/1", enemy), "marker", "\"spacing\"");
    assert_saved_fault(with_value(level, "plan/options/markers/0/min_distance", "900"), "marker", "from the start");
    assert_saved_fault(with_value(level, "plan/markers", "[]"), "count", "0 of enemy");
    mw_level_free(level);
}

static void a_malformed_saved_prop_is_refused(void **state) {
    const char *const edits[][3] = {{"plan/props/0/entry", "3", "entry"},
                                    {"plan/props/0/in", "'m999'", "no piece has the id"},
                                    {"plan/markers/0/rotation", "[0, 0, 0, 0]", "unit quaternion"},
                                    {"plan/options/props", "[]", "list no props"}};
    mw_level *level = given_level(*state, 1), *loaded;
    mw_error error;
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        json_t *saved = with_value(level, edits[i][0], edits[i][1]);
        assert_int_equal(json_dump_file(saved, scratch("bad.json").text, 0), 0);
        json_decref(saved);
        assert_int_equal(mw_level_load(scratch("bad.json").text, NULL, &loaded, &error), MW_ERROR_INPUT);
        assert_contains(error.message, edits[i][2]);
    }
    mw_level_free(level);
}

static int load(void **state) {
    *state = given_dungeon();
    return 0;
}

static int unload(void **state) {
    mw_recipe_free(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(props_rest_on_something_and_overlap_nothing),
        cmocka_unit_test(markers_stand_on_the_floor_at_their_distances),
        cmocka_unit_test(open_and_twisting_kits_are_dressed_too),
        cmocka_unit_test(nothing_is_put_inside_a_pillar_and_the_way_round_it_stays_open),
        cmocka_unit_test(a_plain_tree_has_no_markers_and_props_move_no_piece),
        cmocka_unit_test(a_saved_level_keeps_its_dressing),
        cmocka_unit_test(what_cannot_be_dressed_is_explained),
        cmocka_unit_test(the_check_finds_misplaced_props),
        cmocka_unit_test(the_check_finds_misplaced_markers),
        cmocka_unit_test(a_malformed_saved_prop_is_refused),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
