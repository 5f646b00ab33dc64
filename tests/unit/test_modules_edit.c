/* Rerolling, pinning and changing pieces by hand. */
#include "support/edits.h"
#include "support/judge.h"
#include "support/toy_kit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct id {
    char text[24];
} id;

static id id_of(const mw_piece *piece) {
    id id;
    snprintf(id.text, sizeof id.text, "%s", piece->id);
    return id;
}

static const mw_piece *parent_of(const mw_level *level, const mw_piece *piece) {
    for (const mw_socket *socket = piece->sockets; socket < piece->sockets + piece->socket_count; socket++)
        if (socket->piece >= 0 && property_of(&level->pieces[socket->piece], "depth") < property_of(piece, "depth"))
            return &level->pieces[socket->piece];
    return NULL;
}

static bool is_beyond(const mw_level *level, const mw_piece *piece, const mw_piece *root) {
    while (piece && piece != root) piece = parent_of(level, piece);
    return piece != NULL;
}

static size_t branch_size(const mw_level *level, const mw_piece *root) {
    size_t size = 0;
    for (size_t i = 0; i < count_kind(level, "module"); i++) size += is_beyond(level, &level->pieces[i], root);
    return size;
}

/* The first piece of that name, other than the start, whose branch has so many pieces. */
static const mw_piece *branch_of(const mw_level *level, const char *name, size_t least, size_t most) {
    for (const mw_piece *piece = level->pieces + 1; piece < level->pieces + level->piece_count; piece++)
        if (is_named(piece, name) && branch_size(level, piece) >= least && branch_size(level, piece) <= most)
            return piece;
    fail_msg("no %s begins a branch of %zu to %zu", name, least, most);
    return level->pieces;
}

static int load_mine(void **state) {
    *state = given_recipe(EXAMPLE_MINE, SETTINGS("count=60"));
    return 0;
}

static int free_mine(void **state) {
    mw_recipe_free(*state);
    return 0;
}

static void a_reroll_regrows_one_branch_and_keeps_the_rest(void **state) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        mw_level *old = given_level(*state, seed), *level = given_level(*state, seed);
        const mw_piece *root = branch_of(old, "track", 4, 40);
        snapshot before = snapshot_of(old);
        must_edit(&level, "reroll %s", root->id);
        assert_int_equal(level->piece_count, 60);
        for (const mw_piece *piece = old->pieces; piece < old->pieces + 60; piece++)
            assert_true(is_beyond(old, piece, root) ? !piece_with_id(level, piece->id)
                                                    : is_kept(&before, level, piece->id));
        reopen(&level);
        assert_sound(level, MINE_ROOMS, 30);
        mw_level_free(old), mw_level_free(level);
    }
}

static void the_spelling_of_an_edit_changes_nothing(void **state) {
    static const char *const twins[][2] = {{"reroll m3", " REROLL  M3 "},
                                           {"reroll -20,10,90,90", "reroll 90, 90.0, -20, 1e1"}};
    for (size_t i = 0; i < COUNT_OF(twins); i++) {
        mw_level *plain = given_level(*state, 1), *odd = given_level(*state, 1);
        uint64_t before = plain->hash;
        must_edit(&plain, "%s", twins[i][0]);
        must_edit(&odd, "%s", twins[i][1]);
        assert_true(plain->hash == odd->hash && plain->hash != before);
        mw_level_free(plain), mw_level_free(odd);
    }
}

static void the_seed_picks_the_result(void **state) {
    uint64_t hashes[3];
    for (uint64_t i = 0; i < 3; i++) {
        mw_error error;
        mw_level *level = given_level(*state, 1);
        assert_ok(mw_level_edit(&level, SETTINGS("reroll m0"), 1, i / 2, NULL, &error), &error);
        hashes[i] = level->hash;
        mw_level_free(level);
    }
    assert_true(hashes[0] == hashes[1] && hashes[1] != hashes[2]);
}

static void a_pin_survives_with_the_way_to_it(void **state) {
    mw_level *old = given_level(*state, 2), *level = given_level(*state, 2);
    const mw_piece *pinned = &old->pieces[50];
    snapshot before = snapshot_of(old);
    must_edit(&level, "pin %s", pinned->id);
    reopen(&level);
    assert_refused(MW_ERROR_RULES, "is pinned", &level, "reroll %s", pinned->id);
    assert_refused(MW_ERROR_RULES, "pinned", &level, "remove %s", parent_of(old, pinned)->id);
    assert_refused(MW_ERROR_RULES, "lose the pinned", &level, "set gap=1");
    must_edit(&level, "reroll m0");
    must_edit(&level, "reroll -999,-999,999,999");
    must_edit(&level, "set count=40");
    for (const mw_piece *piece = old->pieces; piece < old->pieces + 60; piece++)
        assert_int_equal(is_kept(&before, level, piece->id), is_beyond(old, pinned, piece));
    must_edit(&level, "unpin %s", pinned->id);
    must_edit(&level, "reroll m0");
    assert_int_equal(count_changed(&before, level), 59);
    mw_level_free(old), mw_level_free(level);
}

static void a_rectangle_keeps_what_lies_outside(void **state) {
    mw_level *old = given_level(*state, 3), *level = given_level(*state, 3);
    snapshot before = snapshot_of(old);
    world world = world_of_level(old);
    must_edit(&level, "reroll 0,-999,999,999");
    assert_true(count_changed(&before, level) >= 10);
    for (size_t i = 0; i < 60; i++)
        if (world.pieces[i].box.high.x < 0 && !is_named(&old->pieces[i], "cap"))
            assert_true(is_kept(&before, level, old->pieces[i].id));
    assert_int_equal(level->piece_count, 60);
    assert_refused(MW_ERROR_RULES, "in that rectangle", &level, "reroll 5000,5000,6000,6000");
    world_free(&world), mw_level_free(old), mw_level_free(level);
}

static void a_circuit_is_rerolled_a_stretch_at_a_time(void **state) {
    (void)state;
    mw_level *level = given_level_from(EXAMPLE_RACE, NULL, 1);
    for (size_t i = 1; i < 30; i += 2) {
        snapshot before = snapshot_of(level);
        id rerolled = id_of(&level->pieces[i]);
        must_edit(&level, "reroll %s", rerolled.text);
        assert_null(piece_with_id(level, rerolled.text));
        assert_in_range(count_changed(&before, level), 1, 8);
        assert_true(count_kind(level, "module") == 30 && level->routes[0].is_closed);
    }
    reopen(&level);
    assert_refused(MW_ERROR_RULES, "must stay closed", &level, "remove %s", level->pieces[4].id);
    mw_level_free(level);
}

static void a_dial_clears_its_opposite_and_the_track_bends_back(void **state) {
    (void)state;
    mw_level *level = given_level_from(EXAMPLE_RACE, NULL, 2);
    size_t tried = 0;
    for (size_t i = 1; i < 30 && tried < 3; i++) {
        double left = dial_of(&level->pieces[i], "Left");
        if (left == 0 || left > 0.5) continue;
        snapshot before = snapshot_of(level);
        must_edit(&level, "dial m%zu.right=0.05", i);
        assert_true(dial_of(&level->pieces[i], "Right") == 0.05 && dial_of(&level->pieces[i], "Left") == 0);
        assert_in_range(count_changed(&before, level), 2, 12);
        for (size_t k = 0; k < before.count; k++) assert_string_equal(level->pieces[k].id, before.pieces[k].id);
        tried++;
    }
    assert_true(tried > 0);
    reopen(&level);
    assert_refused(MW_ERROR_USAGE, "its dials are ", &level, "dial m3.Sideways=1");
    assert_refused(MW_ERROR_USAGE, "from 0 to 1", &level, "dial m3.Left=1.5");
    mw_level_free(level);
}

static void a_branch_end_follows_a_dial(void **state) {
    mw_level *level = given_level(*state, 1);
    const mw_piece *last = branch_of(level, "track", 2, 2);
    snapshot before = snapshot_of(level);
    must_edit(&level, "dial %s.Left=%.2f", last->id,
              dial_of(last, "Left") > 0.2 ? dial_of(last, "Left") - 0.2 : 0.3);
    assert_int_equal(count_changed(&before, level), 2);
    for (size_t i = 0; i < 60; i++) assert_string_equal(level->pieces[i].id, before.pieces[i].id);
    assert_sound(level, MINE_ROOMS, 30);
    mw_level_free(level);
}

static void a_swap_keeps_the_id_and_the_branch(void **state) {
    mw_level *level = given_level(*state, 1);
    id swapped = id_of(branch_of(level, "track", 6, 60));
    snapshot before = snapshot_of(level);
    must_edit(&level, "swap %s=tunnel", swapped.text);
    assert_true(is_named(piece_with_id(level, swapped.text), "tunnel"));
    for (size_t i = 0; i < 60; i++) assert_string_equal(level->pieces[i].id, before.pieces[i].id);
    assert_refused(MW_ERROR_USAGE, "it has cavern, track", &level, "swap m1=castle");
    assert_refused(MW_ERROR_USAGE, "no piece, prop or marker", &level, "swap m999=track");
    assert_refused(MW_ERROR_USAGE, "held by its sockets", &level, "move m1=1,2,3");
    assert_sound(level, MINE_ROOMS, 30);
    mw_level_free(level);
}

static mw_level *toy_start(const char *straight) {
    char lines[400];
    snprintf(lines, sizeof lines,
             "count: 5\npieces: [{file: cross.gltf, start: true}, {file: straight.gltf%s}, bend.gltf, tee.gltf, "
             "{file: cap.gltf, cap: true}]",
             straight);
    return given_level_from(toy_recipe(lines).text, NULL, 1);
}

static void pieces_are_attached_swapped_and_removed_by_hand(void **state) {
    (void)state;
    mw_level *level = toy_start(", max: 2");
    snapshot before = snapshot_of(level);
    assert_refused(MW_ERROR_USAGE, "free are 0 (socket), 1 (socket.001)", &level, "attach straight=m0");
    assert_refused(MW_ERROR_USAGE, "no such socket", &level, "attach straight=m0:4");
    must_edit(&level, "attach straight=m0:socket.002");
    assert_int_equal(count_changed(&before, level), 1);
    assert_true(is_named(piece_with_id(level, "m5"), "straight") && is_named(piece_with_id(level, "m6"), "cap"));
    assert_refused(MW_ERROR_RULES, "has a piece on that socket", &level, "attach bend=m0:2");
    must_edit(&level, "attach straight=m5");
    assert_refused(MW_ERROR_RULES, "\"max\" is 2", &level, "attach straight=m8");
    must_edit(&level, "swap m5=tee");
    assert_true(level->piece_count == 8 && piece_with_id(level, "m7"));
    reopen(&level);
    assert_refused(MW_ERROR_RULES, "is the start", &level, "remove m0");
    assert_refused(MW_ERROR_RULES, "closes a socket", &level, "remove m1");
    must_edit(&level, "remove m5");
    reopen(&level);
    assert_true(level->piece_count == 5 && count_named(level, "cap") == 4);
    assert_string_equal(level->pieces[4].id, "m10");
    assert_sound(level, SETTINGS("cross"), 30);
    mw_level_free(level);
}

static void a_socket_that_lands_on_another_joins_it(void **state) {
    (void)state;
    mw_level *level =
        given_level_from(toy_recipe("count: 1\nopen_ends: true\npieces: [cross.gltf, bend.gltf]").text, NULL, 1);
    must_edit(&level, "attach bend=m0:0");
    must_edit(&level, "attach bend=m1");
    assert_true(metric_of(level, "loops") == 0);
    must_edit(&level, "attach bend=m2");
    reopen(&level);
    assert_true(metric_of(level, "loops") == 1 && level->pieces[3].sockets[1].piece == 0);
    mw_level_free(level);
}

static void a_removed_branch_must_leave_each_min(void **state) {
    mw_level *level = given_level(*state, 1);
    must_edit(&level, "set pieces.junction.min=%zu", count_named(level, "junction"));
    assert_refused(MW_ERROR_RULES, "whose \"min\" is", &level, "remove %s",
                   branch_of(level, "junction", 1, 60)->id);
    mw_level_free(level);
}

static mw_level *race_start(void) {
    return given_level_from(
        EXAMPLE_RACE,
        SETTINGS("layout=tree", "banking=0", "count=1", "pieces.straight.rig.turn=45", "pieces.gantry.max=2"), 1);
}

/* Four bends, a straight like the gantry, and four more. The last bend is found, as at rest it would not fit. */
static void a_ring_is_laid_by_hand(void **state) {
    (void)state;
    mw_level *level = race_start();
    for (int i = 1; i <= 9; i++) {
        must_edit(&level, "attach %s=m%d%s", i == 5 ? "gantry" : "straight", i - 1, i == 1 ? ":1" : "");
        if (i != 5 && metric_of(level, "loops") == 0) must_edit(&level, "dial m%d.Left=1", i);
    }
    reopen(&level);
    assert_true(metric_of(level, "loops") == 1 && count_kind(level, "module") == 10);
    must_edit(&level, "remove m7");
    reopen(&level);
    assert_true(metric_of(level, "loops") == 0 && count_kind(level, "module") == 9);
    mw_level_free(level);
}

static void a_track_that_is_laid_by_hand_has_its_route(void **state) {
    (void)state;
    mw_level *level = race_start();
    must_edit(&level, "attach straight=m0:1");
    must_edit(&level, "dial m1.Up=0.5");
    for (int i = 2; i < 20; i++) must_edit(&level, "attach forest=m%d", i - 1);
    const mw_route *route = &level->routes[0];
    assert_int_equal(route->waypoints[route->waypoint_count - 1].piece, 19);
    assert_near(frame_in_world(&level->pieces[19], NULL).y.y, 1, 1e-9);
    assert_true(level->pieces[19].transform.position[1] > 0.1 && dial_of(&level->pieces[19], "Left") == 0);
    mw_level_free(level);
}

static void edit_with_failing_allocations(const mw_recipe *recipe, const char *const *edits) {
    for (; *edits; edits++) {
        mw_level *level = given_level(recipe, 1);
        uint64_t hash = level->hash;
        counting_allocator counter = {0};
        mw_error error;
        mw_call call;
        mw_call_init(&call);
        call.allocator = counting_allocator_use(&counter);
        for (counter.fail_at = 1; mw_level_edit(&level, edits, 1, 1, &call, &error) == MW_ERROR_MEMORY;
             counter.fail_at++) {
            assert_true(counter.live_bytes == 0 && level->hash == hash);
            counter.calls = 0;
        }
        assert_ok(error.status, &error);
        assert_true(counter.fail_at > 1 && counter.calls < counter.fail_at);
        mw_level_free(level);
        assert_int_equal(counter.live_bytes, 0);
    }
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    mw_recipe *recipe = given_recipe(toy_maze().text, SETTINGS("count=12"));
    edit_with_failing_allocations(
        recipe, SETTINGS("reroll m0", "reroll -9,-9,9,9", "swap m0=tee", "set count=20", "set gap=0.5", "pin m2"));
    mw_recipe_free(recipe);
    recipe = given_recipe(EXAMPLE_RACE, SETTINGS("count=14", "markers=[{type: boost, count: 3}]"));
    edit_with_failing_allocations(recipe,
                                  SETTINGS("reroll m5", "swap m5=forest", "add boost=m4", "remove boost_0"));
    mw_recipe_free(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reroll_regrows_one_branch_and_keeps_the_rest),
        cmocka_unit_test(the_seed_picks_the_result),
        cmocka_unit_test(the_spelling_of_an_edit_changes_nothing),
        cmocka_unit_test(a_pin_survives_with_the_way_to_it),
        cmocka_unit_test(a_rectangle_keeps_what_lies_outside),
        cmocka_unit_test(a_circuit_is_rerolled_a_stretch_at_a_time),
        cmocka_unit_test(a_dial_clears_its_opposite_and_the_track_bends_back),
        cmocka_unit_test(a_branch_end_follows_a_dial),
        cmocka_unit_test(a_swap_keeps_the_id_and_the_branch),
        cmocka_unit_test(pieces_are_attached_swapped_and_removed_by_hand),
        cmocka_unit_test(a_socket_that_lands_on_another_joins_it),
        cmocka_unit_test(a_removed_branch_must_leave_each_min),
        cmocka_unit_test(a_ring_is_laid_by_hand),
        cmocka_unit_test(a_track_that_is_laid_by_hand_has_its_route),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, load_mine, free_mine);
}
