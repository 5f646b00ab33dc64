/* Broken levels, made by editing a saved one. The library's check must name each fault, and the judge of the other
 * tests must see it too. */
#include "support/fixtures.h"
#include "support/judge.h"
#include "support/toy_kit.h"

#include <stdio.h>
#include <string.h>

typedef struct place_text {
    char text[80];
} place_text;

static place_text place_of(size_t piece, const char *member) {
    place_text place;
    snprintf(place.text, sizeof place.text, "plan/pieces/%zu/%s", piece, member);
    return place;
}

typedef struct opinion {
    overlaps overlaps;
    size_t open_edges;
    double roll;
} opinion;

/* Frees the JSON. */
static opinion expect_fault(json_t *saved, const char *rule, const char *words) {
    mw_level *level = level_from_json(saved);
    assert_fault(level, rule, words);
    world world = world_of_level(level);
    opinion opinion = {judge_overlaps(&world), judge_open_edges(&world), judge_roll(&world)};
    world_free(&world);
    mw_level_free(level);
    return opinion;
}

static json_t *with_piece_moved(const mw_level *level, size_t piece, vec3 by) {
    json_t *saved = level_as_json(level);
    vec3 to = vec3_add(vec3_from_doubles(level->pieces[piece].transform.position), by);
    json_edit(saved, place_of(piece, "position").text, "[%.17g, %.17g, %.17g]", to.x, to.y, to.z);
    return saved;
}

static json_t *with_option(const mw_level *level, const char *place, const char *value) {
    json_t *saved = level_as_json(level);
    json_edit(json_at(saved, "plan/options"), place, "%s", value);
    return saved;
}

static box3 box_of(const mw_level *level, size_t piece) {
    world world = world_of_level(level);
    box3 box = world.pieces[piece].box;
    world_free(&world);
    return box;
}

static void a_seam_of_a_third_of_a_millimetre_is_found(void **state) {
    const mw_level *level = *state;
    size_t plug = first_named(level, "plug");
    vec3 away = frame_in_world(&level->pieces[plug], &level->pieces[plug].sockets[0].transform).z;
    opinion opinion = expect_fault(with_piece_moved(level, plug, vec3_scale(away, 3e-4)), "seam", "mm apart");
    assert_true(opinion.open_edges >= 8);

    mw_level *near_enough = level_from_json(with_piece_moved(level, plug, vec3_scale(away, 2e-5)));
    assert_sound(near_enough, UNTIDY_ROOMS, 30);
    mw_level_free(near_enough);
}

static void a_doorway_that_a_dial_has_moved_is_a_seam(void **state) {
    const mw_level *level = *state;
    json_t *saved = level_as_json(level);
    json_edit(saved, place_of(0, "dials/LongDoor").text, "%d", dial_of(level->pieces, "LongDoor") < 0.5);
    assert_true(expect_fault(saved, "seam", "hall").open_edges > 0);
}

static void a_piece_through_a_wall_is_found(void **state) {
    const mw_level *level = *state;
    size_t plug = first_named(level, "plug");
    box3 hall = box_of(level, 0);
    vec3 floor = {box3_centre(hall).x, hall.low.y, box3_centre(hall).z};
    json_t *saved = with_piece_moved(level, plug, vec3_subtract(floor, box3_centre(box_of(level, plug))));
    assert_int_equal(expect_fault(saved, "overlap", "crosses").overlaps.crossing, 1);
}

static void a_piece_inside_another_is_found(void **state) {
    const mw_level *level = *state;
    size_t plug = first_named(level, "plug");
    box3 hall = box_of(level, 0), own = box_of(level, plug);
    vec3 by = vec3_subtract(box3_centre(hall), box3_centre(own));
    by.y = hall.low.y + 0.1 - own.low.y;
    overlaps found = expect_fault(with_piece_moved(level, plug, by), "overlap", "inside").overlaps;
    assert_int_equal(found.inside, 1);
    assert_int_equal(found.crossing + found.flat, 0);
}

static void a_piece_lying_on_another_is_found(void **state) {
    (void)state;
    mw_level *level = given_level_from(toy_maze().text, NULL, 1);
    size_t cap = first_named(level, "cap");
    vec3 by = vec3_subtract(vec3_from_doubles(level->pieces[0].transform.position),
                            vec3_from_doubles(level->pieces[cap].transform.position));
    overlaps found = expect_fault(with_piece_moved(level, cap, by), "overlap", "lies flat upon").overlaps;
    assert_int_equal(found.flat, 1);
    assert_int_equal(found.crossing, 0);
    mw_level_free(level);
}

static void a_folded_piece_is_found(void **state) {
    json_t *saved = level_as_json(*state);
    json_edit(saved, place_of(first_named(*state, "hairpin"), "dials").text, "{'Fold': 1, 'Down': 0}");
    assert_int_equal(expect_fault(saved, "fold", "hairpin").overlaps.folded, 1);
}

static void a_rolled_joint_is_found(void **state) {
    const mw_level *level = *state;
    size_t pipe = first_named(level, "bent pipe");
    const mw_socket *socket = &level->pieces[pipe].sockets[1];
    json_t *saved = level_as_json(level);
    json_t *sides[] = {
        json_at(saved, place_of(pipe, "sockets/1").text),
        json_array_get(json_at(saved, place_of((size_t)socket->piece, "sockets").text), (size_t)socket->socket)};
    /* Both sides turn, so that the joint stays tight. */
    for (int i = 0; i < 2; i++)
        json_edit(sides[i], "twist", "%.17g", json_number_value(json_object_get(sides[i], "twist")) + (i ? -2 : 2));
    opinion opinion = expect_fault(saved, "roll", "rolled by 2 degrees");
    assert_near(opinion.roll, 2, 0.2);
    assert_int_equal(opinion.open_edges, 0);
}

static void a_level_that_has_curled_up_is_found(void **state) {
    (void)state;
    mw_level *curled = given_level_from(UNTIDY, SETTINGS("gravity=surface", "count=40"), 1);
    mw_level *level = level_from_json(with_option(curled, "gravity", "'down'"));
    assert_fault(level, "lean", "should stand level");
    assert_true(judge_lean(level, UNTIDY_ROOMS) > 1);
    mw_level_free(level), mw_level_free(curled);
}

static void a_steep_floor_is_found_where_the_judge_measures_it(void **state) {
    world world = world_of_level(*state);
    double steepest = judge_slope(&world, *state);
    char limit[32];
    assert_true(steepest > 8);
    snprintf(limit, sizeof limit, "%g", steepest - 0.2);
    expect_fault(with_option(*state, "max_slope", limit), "slope", "max_slope");
    world_free(&world);
}

static void leaving_the_allowed_region_is_found(void **state) {
    world world = world_of_level(*state);
    double edge = world_box(&world).high.x - 0.01;
    char box[200];
    snprintf(box, sizeof box, "{'min': [-999, -999, -999], 'max': [%.4f, 999, 999]}", edge);
    expect_fault(with_option(*state, "bounds", box), "bounds", "leaves the bounds");
    snprintf(box, sizeof box, "[{'min': [%.4f, -999, -999], 'max': [999, 999, 999]}]", edge);
    expect_fault(with_option(*state, "keep_out", box), "keep_out", "keep-out box 0");
    world_free(&world);
}

static void wrong_counts_and_dials_are_found(void **state) {
    expect_fault(with_option(*state, "count", "39"), "count", "has 40 pieces");
    expect_fault(with_option(*state, "count", "41"), "count", "has 40 pieces");
    expect_fault(with_option(*state, "pieces/2/min", "30"), "count", "hairpin, whose \"min\" is 30");
    expect_fault(with_option(*state, "pieces/5/max", "1"), "count", "plug, whose \"max\" is 1");
    expect_fault(with_option(*state, "pieces/2/dials", "{'Fold': [0.99, 1]}"), "dial", "\"Fold\" of hairpin");
}

static json_t *with_piece_unjoined(const mw_level *level, size_t cap) {
    const mw_socket *socket = level->pieces[cap].sockets;
    json_t *saved = level_as_json(level);
    json_t *mates = json_at(saved, place_of((size_t)socket->piece, "sockets").text);
    json_object_del(json_array_get(mates, (size_t)socket->socket), "to");
    json_object_del(json_at(saved, place_of(cap, "sockets/0").text), "to");
    json_edit(saved, "plan/goal", "'%s'", level->pieces[0].id);
    return saved;
}

static void a_missing_cap_and_a_stray_piece_are_found(void **state) {
    const mw_level *level = *state;
    size_t last = level->piece_count - 1;
    assert_true(is_named(&level->pieces[last], "plug"));
    expect_fault(with_piece_unjoined(level, last), "connected", "cut off from the start");
    json_t *saved = with_piece_unjoined(level, last);
    json_array_remove(json_at(saved, "plan/pieces"), last);
    assert_true(expect_fault(saved, "open_socket", "has no cap").open_edges >= 4);
}

static void sockets_of_types_that_do_not_join_are_found(void **state) {
    (void)state;
    toy_piece("hub", "socket_hole", NULL, "socket_hole.001", NULL);
    toy_piece("bung", "socket_peg", NULL, NULL, NULL);
    scratch_path path =
        toy_recipe("count: 3\njoins: [[peg, hole]]\npieces: [hub.gltf, {file: bung.gltf, cap: true}]");
    mw_level *level = given_level_from(path.text, NULL, 1);
    expect_fault(with_option(level, "joins", "[]"), "socket_type", "\"peg\"");
    mw_level_free(level);
}

static void a_structure_other_than_the_recipes_is_found(void **state) {
    expect_fault(with_option(*state, "depth", "1"), "depth", "\"depth\" is 1");
    expect_fault(with_option(*state, "layout", "'circuit'"), "loops", "has 0 loops, and should have 1");
    mw_level *level = given_level_from(UNTIDY, SETTINGS("count=50", "main_path=9", "loops=1", "locks=2"), 1);
    expect_fault(with_option(level, "loops", "2"), "loops", "has 1 loops, and should have 2");
    expect_fault(with_option(level, "locks", "3"), "locks", "has 2 locks, and should have 3");
    expect_fault(with_option(level, "main_path", "10"), "main_path", "has 9 pieces");
    expect_fault(with_option(level, "branch_depth", "1"), "branch", "off the main path");
    expect_fault(with_option(level, "fixed", "[{'piece': 'hall', 'at': [500, 0, 0]}]"), "fixed", "hall");
    mw_level_free(level);
}

static void a_key_behind_its_gate_and_a_gate_that_bars_nothing_are_found(void **state) {
    (void)state;
    mw_level *level = given_level_from(UNTIDY, SETTINGS("count=40", "main_path=9", "locks=2"), 1);
    json_t *saved = level_as_json(level);
    json_edit(saved, "plan/locks/0/key", "'%s'", json_string_value(json_at(saved, "plan/locks/1/key")));
    expect_fault(saved, "locks", "key 1 is behind");
    saved = level_as_json(level);
    json_edit(saved, "plan/locks/1/gate", "'%s'", level->pieces[first_named(level, "plug")].id);
    json_edit(saved, "plan/locks/1/socket", "0");
    expect_fault(saved, "locks", "without passing gate 2");
    mw_level_free(level);
}

static void a_loop_of_four_is_found(void **state) {
    (void)state;
    mw_level *level =
        given_level_from(toy_maze().text, SETTINGS("layout=circuit", "count=4", "pieces=[bend.gltf]"), 1);
    json_t *saved = with_option(level, "layout", "'tree'");
    json_edit(saved, "plan/options/loops", "1");
    expect_fault(saved, "loops", "a loop of only 4");
    mw_level_free(level);
}

static int set_up(void **state) {
    *state = given_level_from(UNTIDY, SETTINGS("count=40", "pieces.hairpin.min=1", "pieces.3.min=1"), 2);
    return 0;
}

static int tear_down(void **state) {
    mw_level_free(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seam_of_a_third_of_a_millimetre_is_found),
        cmocka_unit_test(a_doorway_that_a_dial_has_moved_is_a_seam),
        cmocka_unit_test(a_piece_through_a_wall_is_found),
        cmocka_unit_test(a_piece_inside_another_is_found),
        cmocka_unit_test(a_piece_lying_on_another_is_found),
        cmocka_unit_test(a_folded_piece_is_found),
        cmocka_unit_test(a_rolled_joint_is_found),
        cmocka_unit_test(a_level_that_has_curled_up_is_found),
        cmocka_unit_test(a_steep_floor_is_found_where_the_judge_measures_it),
        cmocka_unit_test(leaving_the_allowed_region_is_found),
        cmocka_unit_test(wrong_counts_and_dials_are_found),
        cmocka_unit_test(a_missing_cap_and_a_stray_piece_are_found),
        cmocka_unit_test(sockets_of_types_that_do_not_join_are_found),
        cmocka_unit_test(a_structure_other_than_the_recipes_is_found),
        cmocka_unit_test(a_key_behind_its_gate_and_a_gate_that_bars_nothing_are_found),
        cmocka_unit_test(a_loop_of_four_is_found),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
