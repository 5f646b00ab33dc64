/* The navmesh: where it lies, the paths on it, its files, and the check that walks it. */
#include "support/fixtures.h"
#include "support/toy_kit.h"

#include <stdlib.h>
#include <string.h>

#ifndef MAPWRIGHT_HAS_RECAST

static void a_navmesh_names_the_package_that_it_needs(void **state) {
    (void)state;
    assert_contains(refusal_of(toy_maze().text, SETTINGS("navmesh=true"), MW_ERROR_INPUT).message, "librecast-dev");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_navmesh_names_the_package_that_it_needs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

/* NULL if there is no way. */
static mw_path *path_between(const mw_level *level, vec3 from, vec3 to, const char *const *shut_gates) {
    mw_path_query query;
    mw_path *path;
    mw_error error;
    mw_path_query_init(&query);
    vec3_to_doubles(from, query.from);
    vec3_to_doubles(to, query.to);
    query.shut_gates = shut_gates;
    while (shut_gates && shut_gates[query.shut_gate_count]) query.shut_gate_count++;
    if (mw_navmesh_path(level->navmesh, &query, NULL, &path, &error) != MW_OK)
        assert_contains(error.message, "no way leads");
    return path;
}

static bool can_reach(const mw_level *level, const char *id, const char *const *shut_gates) {
    mw_path *path = path_between(level, position_of(given_piece(level, "start")),
                                 position_of(given_piece(level, id)), shut_gates);
    bool has_way = path != NULL;
    mw_path_free(path);
    return has_way;
}

/* Over the floor, and through nothing at chest height. */
static void assert_walkable(const mw_level *level, const mw_path *path) {
    double *drops = calloc(path->point_count, sizeof *drops);
    for (const mw_piece *piece = level->pieces; piece < level->pieces + level->piece_count; piece++) {
        if (!is_kind(piece, "module") && !is_kind(piece, "prop")) continue;
        soup soup = soup_of(level, piece);
        for (size_t i = 1; i < path->point_count; i++) {
            vec3 from = vec3_add(vec3_from_doubles(path->points + 3 * i - 3), (vec3){0, 0.6, 0});
            vec3 to = vec3_add(vec3_from_doubles(path->points + 3 * i), (vec3){0, 0.6, 0});
            if (!box3_overlaps(box3_grown(box3_with((box3){from, from}, to), 1), soup.box)) continue;
            if (soup_ray(&soup, from, vec3_subtract(to, from)) <= 1)
                fail_msg("the path goes through %s", piece->id);
            double drop = soup_ray(&soup, to, (vec3){0, -1, 0});
            if (drop < 1.2) drops[i] = drop;
        }
        free(soup.points);
    }
    for (size_t i = 1; i < path->point_count; i++) assert_near(drops[i], 0.65, 0.35);
    free(drops);
}

static void a_path_in_a_straight_row_is_straight(void **state) {
    (void)state;
    scratch_path recipe = toy_recipe("layout: path\ncount: 7\nnavmesh: true\n"
                                     "pieces: [{file: cap.gltf, start: true, cap: true}, straight.gltf]");
    mw_level *level = given_level_from(recipe.text, NULL, 1);
    mw_path *path = path_between(level, (vec3){0, 0, 0}, (vec3){0, 0, -36}, NULL);
    double nearest[3];
    mw_error error;
    assert_near(path->length, 36, 0.01);
    assert_near(path->points[2], 0, 0.01);
    assert_ok(mw_navmesh_nearest(level->navmesh, (double[]){50, 0, -10}, 100, nearest, &error), &error);
    /* The wall is at x = 1, and the agent's radius is 0.4. */
    assert_near(nearest[0], 0.5, 0.11);
    assert_near(nearest[1], 0, 0.11);
    assert_near(nearest[2], -10, 0.01);
    assert_int_equal(mw_navmesh_nearest(level->navmesh, (double[]){50, 0, -10}, 49, nearest, &error),
                     MW_ERROR_RULES);
    /* 38 m along the line between two columns of tiles, and no more. */
    assert_int_equal(level->navmesh->tile_count, 8);
    mw_path_free(path);
    mw_level_free(level);
}

static void paths_go_round_walls_and_props(void **state) {
    (void)state;
    mw_recipe *recipe = given_recipe(toy_maze().text, SETTINGS("navmesh={radius: 0.2, height: 1.5}", "main_path=10",
                                                               "props=[{file: " EXAMPLE_PROPS
                                                               "/barrel.glb, count: 150, scale: 0.6}]"));
    for (uint64_t seed = 1; seed <= 3; seed++) {
        mw_level *level = given_level(recipe, seed);
        mw_path *path = path_between(level, position_of(given_piece(level, "start")),
                                     position_of(given_piece(level, "goal")), NULL);
        assert_walkable(level, path);
        assert_near(path->length / metric_of(level, "path_length"), 0.95, 0.1);
        soup surface = soup_of(level, given_piece(level, "navmesh"));
        for (const mw_piece *prop = level->pieces; prop < level->pieces + level->piece_count; prop++)
            if (is_kind(prop, "prop"))
                assert_true(soup_ray(&surface, vec3_add(position_of(prop), (vec3){0, 1, 0}), (vec3){0, -1, 0}) ==
                            INFINITY);
        for (const vec3 *at = surface.points; at < surface.points + surface.count; at += 3)
            assert_true(vec3_cross(vec3_subtract(at[1], at[0]), vec3_subtract(at[2], at[0])).y >= -1e-4);
        free(surface.points);
        mw_path_free(path);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
}

static void assert_opens_in_order(const mw_level *level) {
    assert_true(can_reach(level, "key1", SETTINGS("lock1", "lock2")));
    assert_true(can_reach(level, "gate1", SETTINGS("lock1", "lock2")));
    assert_false(can_reach(level, "key2", SETTINGS("lock1", "lock2")));
    assert_true(can_reach(level, "key2", SETTINGS("lock2")));
    assert_false(can_reach(level, "goal", SETTINGS("lock1")));
    assert_false(can_reach(level, "goal", SETTINGS("lock2")));
    assert_true(can_reach(level, "goal", NULL));
    assert_passes(level);
}

static void gates_open_in_order(void **state) {
    assert_opens_in_order(*state);
}

static void the_shared_dungeon_can_be_played(void **state) {
    (void)state;
    if (!has_shared()) skip();
    mw_recipe *recipe = given_recipe(SHARED_DUNGEON, NULL);
    for (uint64_t seed = 1; seed <= 3; seed++) {
        mw_level *level = given_level(recipe, seed);
        mw_path *path = path_between(level, position_of(given_piece(level, "start")),
                                     position_of(given_piece(level, "goal")), NULL);
        assert_opens_in_order(level);
        assert_walkable(level, path);
        mw_path_free(path);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
}

static void a_gap_is_jumped_unless_its_gate_is_shut(void **state) {
    (void)state;
    mw_level *level =
        given_level_from(toy_maze().text, SETTINGS("navmesh=true", "gap=2", "main_path=12", "locks=2"), 1);
    mw_path *path = path_between(level, position_of(given_piece(level, "start")),
                                 position_of(given_piece(level, "goal")), NULL);
    assert_near(path->length / metric_of(level, "path_length"), 0.97, 0.07);
    assert_false(can_reach(level, "goal", SETTINGS("lock1")));
    assert_passes(level);
    mw_path_free(path);
    mw_level_free(level);
}

static void crowds_of_props_leave_every_doorway_open(void **state) {
    (void)state;
    mw_recipe *recipe =
        given_recipe(EXAMPLE_MINE, SETTINGS("count=16", "navmesh=true", "markers=[{type: enemy, count: 20}]",
                                            "props=[{file: kits/props/barrel.glb, count: 150, scale: 0.7}]"));
    for (uint64_t seed = 1; seed <= 8; seed++) {
        mw_level *level = given_level(recipe, seed);
        for (const mw_piece *piece = level->pieces; is_kind(piece, "module"); piece++) {
            mw_path *path = path_between(level, position_of(given_piece(level, "start")),
                                         frame_in_world(piece, &piece->sockets[0].transform).origin, NULL);
            if (!path) fail_msg("seed %d: %s is cut off", (int)seed, piece->id);
            mw_path_free(path);
        }
        assert_passes(level);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
}

static void the_check_finds_what_cannot_be_reached(void **state) {
    (void)state;
    const char *props = "props=[{file: " EXAMPLE_PROPS "/barrel.glb, scale: 0.15}]";
    mw_level *level = given_level_from(
        toy_maze().text, SETTINGS("navmesh=true", "main_path=12", "locks=2", "markers=enemy", props), 1);
    assert_passes(level);
    json_t *saved = level_as_json(level);
    vec3 gate = position_of(given_piece(level, "gate1"));
    json_edit(saved, "plan/options/props/0/scale", "1.2");
    json_edit(saved, "plan/props/0/position", "[%.17g, 0.01, %.17g]", gate.x, gate.z);
    assert_saved_fault(saved, "reach", "goal cannot be reached from the start");

    saved = level_as_json(level);
    json_edit(saved, "plan/locks/0/key", "'%s'", text_of(given_piece(level, "key2"), "in"));
    assert_saved_fault(saved, "reach", "key1 cannot be reached on the navmesh until gate1 is open");

    saved = level_as_json(level);
    json_edit(saved, "plan/markers/0/position", "[0, 30, 0]");
    assert_saved_fault(saved, "reach", "enemy_0 is off the navmesh");

    saved = level_as_json(level);
    json_edit(saved, "plan/options/navmesh/height", "2.5");
    assert_saved_fault(saved, "reach", "start is off the navmesh");
    mw_level_free(level);
}

static void the_check_finds_a_way_round_a_gate(void **state) {
    const mw_level *level = *state;
    const mw_piece *end = level->pieces;
    while (end->socket_count != 1 || strcmp(end->id, text_of(given_piece(level, "goal"), "in")) == 0) end++;
    json_t *saved = level_as_json(level);
    json_edit(saved, "plan/locks/0/gate", "'%s'", end->id);
    json_edit(saved, "plan/locks/0/socket", "0");
    assert_saved_fault(saved, "reach", "leads round marker gate1");
}

static void tiles_are_the_same_on_any_number_of_threads_and_after_saving(void **state) {
    const mw_navmesh *first = ((const mw_level *)*state)->navmesh;
    mw_level *again;
    mw_call call;
    mw_error error;
    mw_call_init(&call);
    call.threads = 3;
    assert_ok(mw_level_load(level_saved_as(*state, "again.json").text, &call, &again, &error), &error);
    assert_int_equal(again->navmesh->tile_count, first->tile_count);
    for (size_t i = 0; i < first->tile_count; i++) {
        assert_int_equal(again->navmesh->tiles[i].size, first->tiles[i].size);
        assert_memory_equal(again->navmesh->tiles[i].data, first->tiles[i].data, first->tiles[i].size);
    }
    mw_level_free(again);
}

static void the_files_hold_the_navmesh(void **state) {
    const mw_level *level = *state;
    size_t size, at = 40;
    char *file = read_whole_file(level_saved_as(level, "level.navmesh").text, &size);
    uint32_t words[10];
    memcpy(words, file, sizeof words);
    assert_int_equal(words[0], 0x4d534554);
    assert_int_equal(words[2], level->navmesh->tile_count);
    for (size_t i = 0; i < level->navmesh->tile_count; i++, at += 8 + words[1]) {
        memcpy(words, file + at, sizeof words);
        assert_int_equal(words[2], 0x444e4156); /* DT_NAVMESH_MAGIC */
        assert_int_equal((int32_t)words[4], level->navmesh->tiles[i].x);
    }
    assert_int_equal(at, size);
    free(file);

    json_t *gltf = json_load_file(level_saved_as(level, "level.gltf").text, 0, NULL);
    json_t *node = json_array_get(json_at(gltf, "nodes"), level->piece_count - 1);
    assert_string_equal(json_string_value(json_at(node, "extras/kind")), "navmesh");
    assert_true(json_is_integer(json_at(node, "mesh")));
    json_decref(gltf);
}

static void bad_questions_and_options_are_explained(void **state) {
    const mw_navmesh *navmesh = ((const mw_level *)*state)->navmesh;
    double point[3] = {0, NAN, 0};
    mw_path_query query;
    mw_path *path;
    mw_error error;
    assert_int_equal(mw_navmesh_nearest(navmesh, point, 1, point, &error), MW_ERROR_USAGE);
    assert_int_equal(mw_navmesh_nearest(navmesh, (double[]){1e100, 0, 0}, 1, point, &error), MW_ERROR_RULES);
    assert_int_equal(mw_navmesh_nearest(navmesh, (double[]){0, 0, 0}, INFINITY, point, &error), MW_ERROR_USAGE);
    assert_int_equal(mw_navmesh_nearest(NULL, point, 1, point, &error), MW_ERROR_USAGE);
    assert_contains(error.message, "navmesh: true");
    mw_path_query_init(&query);
    query.shut_gates = SETTINGS("door"), query.shut_gate_count = 1;
    assert_int_equal(mw_navmesh_path(navmesh, &query, NULL, &path, &error), MW_ERROR_USAGE);
    assert_contains(error.message, "no gate \"door\"");

    scratch_path maze = toy_maze();
    assert_contains(refusal_of(maze.text, SETTINGS("navmesh=true", "gravity=surface"), MW_ERROR_INPUT).message,
                    "waypoints");
    assert_contains(refusal_of(maze.text, SETTINGS("navmesh={cell: 5}"), MW_ERROR_INPUT).message,
                    "\"cell\" must be");
    assert_contains(refusal_of(maze.text, SETTINGS("navmesh={climb: 2}"), MW_ERROR_INPUT).message,
                    "\"climb\" must be");
    assert_contains(refusal_of(maze.text, SETTINGS("navmesh={radius: 0.001}"), MW_ERROR_LIMIT).message,
                    "raise its \"cell\"");
}

static int load(void **state) {
    *state = given_level_from(EXAMPLE_DUNGEON, SETTINGS("navmesh=true", "locks=2"), 1);
    return 0;
}

static int unload(void **state) {
    mw_level_free(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_in_a_straight_row_is_straight),
        cmocka_unit_test(paths_go_round_walls_and_props),
        cmocka_unit_test(gates_open_in_order),
        cmocka_unit_test(the_shared_dungeon_can_be_played),
        cmocka_unit_test(a_gap_is_jumped_unless_its_gate_is_shut),
        cmocka_unit_test(crowds_of_props_leave_every_doorway_open),
        cmocka_unit_test(the_check_finds_what_cannot_be_reached),
        cmocka_unit_test(the_check_finds_a_way_round_a_gate),
        cmocka_unit_test(tiles_are_the_same_on_any_number_of_threads_and_after_saving),
        cmocka_unit_test(the_files_hold_the_navmesh),
        cmocka_unit_test(bad_questions_and_options_are_explained),
    };
    return cmocka_run_group_tests(tests, load, unload);
}

#endif
