/* Kits with thick walls, whose doorways have no open edges, and what a level's check says of itself. */
#include "generators/modules/kit/kit.h"
#include "geometry/topology.h"
#include "support/models.h"
#include "support/toy_kit.h"

#include <stdio.h>
#include <string.h>

#define WALL 0.5
#define FRONT "sockets: [{at: [0, 0, 0], out: [0, 0, -1]}]"

/* Four boxes round a hole 2 m high, from z = 0 to `length`. `side` is the walls' thickness. */
static void make_tube(box3 boxes[4], double width, double side, double length) {
    double inner = width / 2, outer = inner + side;
    boxes[0] = (box3){{-outer, -WALL, 0}, {outer, 0, length}};
    boxes[1] = (box3){{-outer, 2, 0}, {outer, 2 + WALL, length}};
    boxes[2] = (box3){{-outer, 0, 0}, {-inner, 2, length}};
    boxes[3] = (box3){{inner, 0, 0}, {outer, 2, length}};
}

static void write_tube(const char *name, double width) {
    box3 boxes[4];
    make_tube(boxes, width, WALL, 6);
    toy_solid(name, boxes, 4);
}

static void write_plate(const char *name, double width) {
    toy_solid(name, &(box3){{-width / 2, 0, 0}, {width / 2, 2, 0.2}}, 1);
}

/* 10 m square and open at the back, with a door of 2 m in its front wall. A porch of that depth, if any, stands
 * before the door. */
static void write_hall(double porch) {
    box3 boxes[12];
    make_tube(boxes, 2, 4.5, WALL);
    make_tube(boxes + 4, 10, WALL, 10);
    for (int i = 4; i < 8; i++) boxes[i].low.z = WALL;
    make_tube(boxes + 8, 2.2, WALL, 0);
    for (int i = 8; i < 12; i++) boxes[i].low.z = -porch;
    boxes[8].high.y = -0.1, boxes[9].low.y = 2.1;
    toy_solid("hall", boxes, porch > 0 ? 12 : 8);
}

static scratch_path recipe_of(const char *lines) {
    char text[1000];
    snprintf(text, sizeof text, "generator: modules\n%s\n", lines);
    return scratch_write("walls.yaml", text);
}

static void assert_says(const char *path, mw_status status, const char *words) {
    mw_report *report;
    mw_error error = {0};
    if (mw_file_check(path, 1, NULL, &report, &error) != status) fail_msg("%s", error.message);
    bool is_said = status != MW_OK && strstr(error.message, words);
    for (size_t i = 0; report && i < report->finding_count; i++)
        is_said |= strstr(report->findings[i].message, words) != NULL;
    mw_report_free(report);
    if (!is_said) fail_msg("the check of %s does not say \"%s\"", path, words);
}

static scratch_path capped_hall(double porch) {
    write_hall(porch);
    write_plate("plate", 2.1);
    return recipe_of("count: 2\npieces: [{file: hall.gltf, " FRONT "}, {file: plate.gltf, cap: true, " FRONT "}]");
}

static void a_door_flush_with_its_wall_leads_into_a_room(void **state) {
    (void)state;
    mw_recipe *recipe = given_recipe(capped_hall(0).text, NULL);
    const piece *pieces = ((const kit *)recipe->prepared)->pieces;
    assert_true(pieces[0].is_room && pieces[0].stands_level && !pieces[1].is_room);
    assert_true(vec3_distance(box3_size(pieces[0].sockets.items->mouth), (vec3){2, 2, 0}) < 1e-6);
    mw_level *level = given_level(recipe, 1);
    assert_int_equal(mw_level_check(level, NULL, NULL, NULL), MW_OK);
    mw_level_free(level);
    mw_recipe_free(recipe);
}

static void a_cap_deep_in_a_porch_is_not_inside_the_room(void **state) {
    (void)state;
    assert_says(capped_hall(12).text, MW_OK, "joints: 1,");
}

#define TUBE_SOCKETS "sockets: [{at: [0, 0, 0], out: [0, 0, -1]}, {at: [0, 0, 6], out: [0, 0, 1]}]"

static void a_narrow_tube_does_not_join_a_wide_one(void **state) {
    (void)state;
    write_tube("narrow", 2), write_tube("similar", 2.4), write_tube("wide", 5);
    scratch_path path =
        recipe_of("count: 30\nopen_ends: true\npieces: [{file: narrow.gltf, " TUBE_SOCKETS
                  "}, {file: similar.gltf, " TUBE_SOCKETS "}, {file: wide.gltf, " TUBE_SOCKETS "}]");
    mw_level *level = given_level_from(path.text, NULL, 1);
    assert_int_equal(count_named(level, "wide"), 0);
    assert_true(count_named(level, "similar") > 0);
    mw_level_free(level);
}

static void a_cap_must_cover_its_doorway(void **state) {
    (void)state;
    write_tube("tube", 2), write_plate("plate", 1.5);
    scratch_path path = recipe_of("count: 3\npieces: [{file: tube.gltf, " TUBE_SOCKETS
                                  "}, {file: plate.gltf, cap: true, " FRONT "}]");
    assert_non_null(strstr(refusal_of(path.text, NULL, MW_ERROR_RULES).message, "its rim does not match"));

    mw_level *loose = given_level_from(path.text, SETTINGS("loose_rims=true"), 1);
    json_t *saved = level_as_json(loose);
    json_edit(saved, "plan/options/loose_rims", "false");
    mw_level *strict = level_from_json(saved);
    assert_says(level_saved_as(strict, "strict.json").text, MW_ERROR_CHECK, "leave a hole");
    mw_level_free(strict);
    mw_level_free(loose);
}

static void a_recipe_that_gives_no_level_still_has_its_kit_checked(void **state) {
    (void)state;
    scratch_path path = toy_recipe("pieces: [straight.gltf, {file: cap.gltf, cap: true, scale: 1.1}]");
    assert_says(path.text, MW_ERROR_CHECK, "their rims differ");
    assert_says(path.text, MW_ERROR_CHECK, "nothing closes");
}

static void a_socket_a_hair_off_a_solid_end_is_moved_onto_it(void **state) {
    (void)state;
    write_tube("tube", 2);
    scratch_path path = recipe_of("count: 5\nopen_ends: true\npieces: [{file: tube.gltf, sockets: [{at: [0, 0, "
                                  "0.01], out: [0, 0, -1]}, {at: [0, 0, 6.03], out: [0, 0, 1]}]}]");
    mw_level *level = given_level_from(path.text, NULL, 1);
    assert_true(fabs(level->pieces->sockets[0].transform.position[2]) < 1e-6);
    assert_true(fabs(level->pieces->sockets[1].transform.position[2] - 6) < 1e-6);
    mw_level_free(level);
}

static void a_pass_says_what_it_measured_and_an_export_points_to_the_json(void **state) {
    (void)state;
    mw_level *level = given_level_from(toy_maze().text, NULL, 1);
    assert_says(level_saved_as(level, "maze.json").text, MW_OK, "joints: 39, of which 39 compared edge by edge");
    assert_says(level_saved_as(level, "maze.glb").text, MW_ERROR_USAGE, "-o level.json");
    mw_level_free(level);
}

/* Such as 1.40625, which is in the very middle of a cell of 0.1 mm. */
static void twins_weld_wherever_they_are(void **state) {
    (void)state;
    enum { PLACES = 4000 };
    static vec3 points[2 * PLACES];
    model_shelf shelf;
    topology topology;
    for (size_t i = 0; i < PLACES; i++) points[i] = points[PLACES + i] = (vec3){(double)i / 64 - 30, 0, 0};
    shelf_open(&shelf, NULL);
    assert_true(topology_find(&shelf.arena, points, COUNT_OF(points), NULL, 0, 5e-5, &topology));
    for (size_t i = 0; i < PLACES; i++) assert_int_equal(topology.welded[PLACES + i], i);
    shelf_close(&shelf);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_flush_with_its_wall_leads_into_a_room),
        cmocka_unit_test(a_cap_deep_in_a_porch_is_not_inside_the_room),
        cmocka_unit_test(a_narrow_tube_does_not_join_a_wide_one),
        cmocka_unit_test(a_cap_must_cover_its_doorway),
        cmocka_unit_test(a_recipe_that_gives_no_level_still_has_its_kit_checked),
        cmocka_unit_test(a_socket_a_hair_off_a_solid_end_is_moved_onto_it),
        cmocka_unit_test(a_pass_says_what_it_measured_and_an_export_points_to_the_json),
        cmocka_unit_test(twins_weld_wherever_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
