/* Kits that cannot be used and rules that cannot be met: each is refused promptly, with its cause. */
#include "support/toy_kit.h"

static void expect(mw_status status, const char *path, const char *const *settings, const char *const *words) {
    mw_error error = refusal_of(path, settings, status);
    for (; *words; words++) assert_contains(error.message, *words);
}

#define expect_unmet(path, settings, ...) expect(MW_ERROR_RULES, path, settings, SETTINGS(__VA_ARGS__))
#define expect_bad(path, settings, ...) expect(MW_ERROR_INPUT, path, settings, SETTINGS(__VA_ARGS__))

static void a_piece_without_a_socket_is_bad_input(void **state) {
    (void)state;
    toy_piece("boneless", "Bone", NULL, "sockets", NULL);
    expect_bad(toy_maze().text, SETTINGS("pieces.1.file=boneless.gltf"), "boneless.gltf", "no socket",
               "deformation bones only");
}

static void a_recipe_that_does_not_suit_its_models_is_bad_input(void **state) {
    (void)state;
    expect_bad(UNTIDY, SETTINGS("pieces.corridor.dials={Lfet: 1}"), "no dial \"Lfet\"", "Left");
    expect_bad(UNTIDY, SETTINGS("pieces.corridor.cap=true"), "corridor.glb has 2 sockets");
    expect_bad(UNTIDY, SETTINGS("pieces.corridor.sockets=[Knocken.1]"), "no node \"Knocken.1\"", "did you mean");
    expect_bad(UNTIDY, SETTINGS("joins=[[default, rail]]"), "no socket has the type \"rail\"");
    expect(MW_ERROR_IO, UNTIDY, SETTINGS("pieces.1.file=absent.glb"), SETTINGS("absent.glb"));
}

static void options_that_contradict_each_other_are_bad_input(void **state) {
    (void)state;
    expect_bad(UNTIDY, SETTINGS("pieces.1.min=3", "pieces.1.max=2"), "\"max\" (2) is below \"min\" (3)");
    expect_bad(UNTIDY, SETTINGS("pieces.0.max=0"), "start piece");
    expect_bad(UNTIDY, SETTINGS("bounds={min: [0, 0, 0], max: [9, 0, 9]}"), "\"min\" must be below");
    expect_bad(UNTIDY, SETTINGS("keep_out=[{min: [0, 0, 0], max: [9, 9, -9]}]"), "\"min\" must be below");
    expect_bad(UNTIDY, SETTINGS("pieces.1.sockets=[{at: [0, 0, 0]}]"), "needs \"out\"");
    expect_bad(UNTIDY, SETTINGS("pieces.1.sockets=[{at: [0, 0, 0], out: [1, 0, 0], up: [2, 0, 0]}]"),
               "no direction");
    expect_bad(UNTIDY, SETTINGS("pieces.1.dials={Left: [0, 2]}"), "Left");
}

static void tight_bounds_are_named(void **state) {
    (void)state;
    const char *const *tight = SETTINGS("count=300", "bounds={min: [-30, -10, -30], max: [30, 10, 30]}");
    expect_unmet(EXAMPLE_MINE, tight, "of 300 pieces", "left the bounds", "Enlarge \"bounds\"");
    if (has_shared()) expect_unmet(SHARED_MINE, tight, "of 300 pieces", "left the bounds");
    expect_unmet(UNTIDY, SETTINGS("bounds={min: [0, 0, 0], max: [3, 3, 3]}"), "start piece", "left the bounds");
    expect_unmet(toy_maze().text, SETTINGS("count=100000", "bounds={min: [-50, -1, -50], max: [50, 3, 50]}"),
                 "of 100000 pieces", "\"bounds\"");
}

static void a_keep_out_box_in_the_way_is_named(void **state) {
    (void)state;
    expect_unmet(UNTIDY, SETTINGS("keep_out=[{min: [-9e4, -9e4, -9e4], max: [9e4, 9e4, 9e4]}]"), "keep-out box");
}

static void counts_that_cannot_come_out_are_explained(void **state) {
    (void)state;
    scratch_path maze = toy_maze();
    expect_unmet(maze.text, SETTINGS("count=4"), "take 5 pieces", "Raise \"count\"");
    expect_unmet(maze.text, SETTINGS("pieces.tee.min=30"), "take 65 pieces", "lower a \"min\"");
    expect_unmet(maze.text, SETTINGS("pieces.0.max=1", "pieces.1.max=2", "pieces.2.max=0", "pieces.3.max=1"),
                 "at most 9 of the 40");
    expect_unmet(maze.text, SETTINGS("pieces.1.weight=0", "pieces.2.weight=0", "pieces.3.weight=0"), "exactly 40",
                 "Set \"count\" to 41");
    expect_unmet(maze.text, SETTINGS("pieces.cap.max=3"), "\"max\"");
    expect_unmet(maze.text, SETTINGS("depth=1", "pieces.tee.min=5"), "tee", "\"min\"");
}

static void a_socket_that_nothing_closes_is_named(void **state) {
    (void)state;
    toy_piece("station", "socket", NULL, "socket_rail", NULL);
    scratch_path path =
        toy_recipe("count: 9\npieces: [{file: station.gltf, max: 1}, straight.gltf, {file: cap.gltf, cap: true}]");
    expect_unmet(path.text, NULL, "nothing closes", "socket_rail", "open_ends");
    mw_level *level = given_level_from(path.text, SETTINGS("open_ends=true"), 1);
    assert_int_equal(level->pieces[0].sockets[1].piece, -1);
    assert_int_equal(mw_level_check(level, NULL, NULL, NULL), MW_OK);
    mw_level_free(level);
}

static void rims_that_differ_do_not_join(void **state) {
    (void)state;
    expect_unmet(toy_maze().text, SETTINGS("pieces.cap.scale=1.01"), "rim does not match", "loose_rims");
}

static void a_dial_that_always_folds_or_climbs_is_named(void **state) {
    (void)state;
    const char *hairpins = "pieces=[{file: hall.glb, max: 1}, hairpin.glb, {file: plug.gltf, cap: true}]";
    expect_unmet(UNTIDY, SETTINGS(hairpins, "pieces.1={file: hairpin.glb, dials: {Fold: 1}}"), "folded a piece");
    expect_unmet(UNTIDY,
                 SETTINGS(hairpins, "pieces.1={file: hairpin.glb, level: false, dials: {Down: 1}}", "max_slope=4"),
                 "too steep", "max_slope");
}

static void a_kit_that_runs_into_itself_is_named(void **state) {
    (void)state;
    toy_piece("curl", "socket_peg", "socket_hole", NULL, NULL);
    expect_unmet(toy_recipe("count: 9\nopen_ends: true\njoins: [[peg, hole]]\npieces: [curl.gltf]").text, NULL,
                 "placed 4 of 9", "overlapped");
}

static void loops_that_cannot_close_are_explained(void **state) {
    (void)state;
    expect_unmet(UNTIDY, SETTINGS("loops=2", "pieces=[corridor.glb, {file: plug.gltf, cap: true}]"),
                 "needs a junction");
    expect_unmet(UNTIDY, SETTINGS("loops=4", "pieces.hall.max=1", "pieces.4.max=1"), "at most 2 of the 4 loops");
    expect_unmet(UNTIDY, SETTINGS("loops=30", "count=40"), "of 30 loops");
}

static void a_circuit_that_cannot_turn_far_enough_is_explained(void **state) {
    (void)state;
    expect_unmet(UNTIDY, SETTINGS("layout=circuit", "count=5", "pieces=[corridor.glb]"), "360 degrees", "at most");
    expect_unmet(toy_maze().text, SETTINGS("layout=circuit", "pieces=[straight.gltf]"), "can turn at most 0");
    /* On a grid, every ring has an even number of pieces. */
    expect_unmet(toy_maze().text, SETTINGS("layout=circuit", "count=21", "pieces=[straight.gltf, bend.gltf]"),
                 "could not close a circuit of 21");
    if (!has_shared()) return;
    const char *shared = SHARED_FOLDER "/recipes/circuit.yaml";
    expect_unmet(shared, SETTINGS("pieces.0.rig.turn=5"), "360 degrees");
    expect_unmet(shared, SETTINGS("bounds={min: [-30, -2, -30], max: [30, 3, 30]}"), "could not close a circuit");
}

static void a_main_path_that_cannot_be_laid_is_explained(void **state) {
    (void)state;
    expect_unmet(UNTIDY, SETTINGS("main_path=81"), "does not fit a \"count\" of 80");
    expect_unmet(UNTIDY, SETTINGS("main_path=10", "depth=4"), "needs a \"depth\" of 9");
    expect_unmet(UNTIDY, SETTINGS("main_path=3", "locks=3"), "2 of the 3 gates");
    expect_unmet(EXAMPLE_MINE, SETTINGS("main_path=5", "fixed=[{piece: grotto, at: [900, 0, 0], goal: true}]"),
                 "the fixed grotto");
    expect_unmet(UNTIDY, SETTINGS("count=30", "fixed=[{piece: hall, at: [0, 900, 0]}]"),
                 "could not reach the fixed hall");
    expect_bad(UNTIDY, SETTINGS("fixed=[{piece: hal, at: [0, 0, 0]}]"), "no piece is called \"hal\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_piece_without_a_socket_is_bad_input),
        cmocka_unit_test(a_recipe_that_does_not_suit_its_models_is_bad_input),
        cmocka_unit_test(options_that_contradict_each_other_are_bad_input),
        cmocka_unit_test(tight_bounds_are_named),
        cmocka_unit_test(a_keep_out_box_in_the_way_is_named),
        cmocka_unit_test(counts_that_cannot_come_out_are_explained),
        cmocka_unit_test(a_socket_that_nothing_closes_is_named),
        cmocka_unit_test(rims_that_differ_do_not_join),
        cmocka_unit_test(a_dial_that_always_folds_or_climbs_is_named),
        cmocka_unit_test(a_kit_that_runs_into_itself_is_named),
        cmocka_unit_test(loops_that_cannot_close_are_explained),
        cmocka_unit_test(a_circuit_that_cannot_turn_far_enough_is_explained),
        cmocka_unit_test(a_main_path_that_cannot_be_laid_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
