/* Setting options on a finished level, and editing its props and markers. */
#include "support/edits.h"
#include "support/judge.h"

#include <stdio.h>
#include <string.h>

static mw_level *given_mine(void) {
    return given_level_from(EXAMPLE_MINE, NULL, 1);
}

static mw_level *given_dungeon(void) {
#ifndef MAPWRIGHT_HAS_RECAST
    skip();
#endif
    return given_level_from(EXAMPLE_DUNGEON, NULL, 1);
}

static size_t count_changed_things(const snapshot *before, const mw_level *level) {
    size_t count = 0;
    for (size_t i = 0; i < before->count; i++)
        count += strchr("pe", before->pieces[i].id[0]) && !is_kept(before, level, before->pieces[i].id);
    return count;
}

static void weights_keep_the_level(void **state) {
    (void)state;
    mw_level *level = given_mine();
    uint64_t hash = level->hash;
    must_edit(&level, "set pieces.track.weight=1");
    must_edit(&level, "set winding=0.9");
    must_edit(&level, "set bounds={min: [-999, -999, -999], max: [999, 999, 999]}");
    assert_true(level->hash == hash);
    assert_refused(MW_ERROR_INPUT, "did you mean", &level, "set cuont=3");
    mw_level_free(level);
}

static bool note_reading(void *has_read, const char *stage, double done) {
    (void)done;
    *(bool *)has_read |= strcmp(stage, "reading the kit") == 0;
    return true;
}

static void the_kit_is_prepared_again_only_if_its_shapes_change(void **state) {
    (void)state;
    const char *edits[] = {"set count=16", "set pieces.track.max=12", "set max_slope=28",
                           "set pieces.track.weight=2", "set pieces.track.level=false"};
    mw_level *level = given_level_from(EXAMPLE_MINE, SETTINGS("count=14"), 1);
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        bool has_read = false;
        mw_call call;
        mw_error error;
        mw_call_init(&call);
        call.progress = note_reading, call.user = &has_read;
        assert_ok(mw_level_edit(&level, &edits[i], 1, 1, &call, &error), &error);
        assert_int_equal(has_read, i == 2 || i == 4);
        if (i == 3) reopen(&level);
    }
    mw_level_free(level);
}

static void a_count_grows_on_and_prunes(void **state) {
    (void)state;
    mw_level *old = given_mine(), *level = given_mine();
    snapshot before = snapshot_of(level);
    must_edit(&level, "set count=70");
    assert_int_equal(level->piece_count, 70);
    for (size_t i = 0; i < 40; i++)
        assert_true(is_named(&old->pieces[i], "cap") || is_kept(&before, level, old->pieces[i].id));
    before = snapshot_of(level);
    must_edit(&level, "set count=30");
    assert_int_equal(level->piece_count, 30);
    for (size_t i = 0; i < 30; i++)
        assert_true(is_named(&level->pieces[i], "cap") || is_kept(&before, level, level->pieces[i].id));
    assert_sound(level, MINE_ROOMS, 30);
    assert_refused(MW_ERROR_RULES, "count", &level, "set count=2");
    mw_level_free(old), mw_level_free(level);
}

static void a_count_overrules_what_was_done_by_hand(void **state) {
    (void)state;
    mw_level *level = given_level_from(EXAMPLE_MINE, SETTINGS("pieces.grotto.min=0", "pieces.furnace.min=0"), 1);
    must_edit(&level, "remove m%d", level->pieces[0].sockets[0].piece);
    size_t count = level->piece_count;
    must_edit(&level, "set winding=0.1");
    assert_true(count < 40 && level->piece_count == count);
    must_edit(&level, "set count=40");
    assert_int_equal(level->piece_count, 40);
    mw_level_free(level);
}

static void tracks_change_their_length(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        mw_level *level = given_level_from(i % 2 ? EXAMPLE_RACE : EXAMPLE_RIBBON, NULL, 1);
        snapshot before = snapshot_of(level);
        size_t count = count_kind(level, "module") + (i < 2 ? 4 : (size_t)-2);
        must_edit(&level, "set count=%zu", count);
        assert_int_equal(count_kind(level, "module"), count);
        assert_in_range(count_changed(&before, level), 1, 20);
        mw_level_free(level);
    }
}

static void a_new_rule_redoes_only_what_breaks_it(void **state) {
    (void)state;
    mw_level *old = given_mine(), *level = given_mine();
    snapshot before = snapshot_of(level);
    world world = world_of_level(old);
    double edge = world_box(&world).high.x - 5;
    must_edit(&level, "set keep_out=[{min: [%f, -999, -999], max: [999, 999, 999]}]", edge);
    assert_in_range(count_changed(&before, level), 1, 15);
    world_free(&world);
    world = world_of_level(level);
    assert_true(world_box(&world).high.x <= edge + 1e-3 && level->piece_count == 40);
    must_edit(&level, "set pieces.tunnel.max=%zu", count_named(level, "tunnel") - 1);
    must_edit(&level, "set pieces.furnace.min=3");
    must_edit(&level, "set pieces.track.dials.Left=[0, 0.6]");
    assert_true(count_named(level, "furnace") == 3 && is_kept(&before, level, "m0"));
    assert_sound(level, MINE_ROOMS, 30);
    world_free(&world), mw_level_free(old), mw_level_free(level);
}

static void new_geometry_is_planned_afresh_with_new_ids(void **state) {
    (void)state;
    mw_level *level = given_mine(), *fresh = given_level_from(EXAMPLE_MINE, SETTINGS("gap=0.5"), 1);
    snapshot before = snapshot_of(level);
    reopen(&level);
    must_edit(&level, "pin m0");
    must_edit(&level, "set gap=0.5");
    assert_true(level->hash == fresh->hash && is_kept(&before, level, "m0"));
    assert_string_equal(level->pieces[1].id, "m40");
    mw_level_free(level), mw_level_free(fresh);
}

static void dressing_options_keep_all_modules(void **state) {
    (void)state;
    mw_level *level = given_dungeon();
    snapshot before = snapshot_of(level);
    must_edit(&level, "set props.barrel.count=25");
    must_edit(&level, "set navmesh.radius=0.35");
    assert_true(count_named(level, "barrel") == 25 && count_changed_things(&before, level) <= 2);
    before = snapshot_of(level);
    must_edit(&level, "set props.torch.count=20");
    assert_int_equal(count_changed_things(&before, level), 10);
    must_edit(&level, "set props.cart.scale=0.9");
    assert_int_equal(count_changed_things(&before, level), 11);
    must_edit(&level, "set markers.0.spacing=30");
    must_edit(&level, "set locks=1");
    assert_true(piece_with_id(level, "gate1") && !piece_with_id(level, "gate2"));
    assert_int_equal(count_changed(&before, level), 0);
    reopen(&level);
    mw_level_free(level);
}

static void props_of_redone_pieces_are_placed_again(void **state) {
    (void)state;
    mw_level *old = given_dungeon(), *level = given_dungeon();
    snapshot before = snapshot_of(level);
    const mw_piece *pinned = piece_with_id(old, "p20");
    must_edit(&level, "pin p20");
    must_edit(&level, "reroll 0,-999,999,999");
    assert_true(is_kept(&before, level, pinned->id) && count_changed_things(&before, level) > 0);
    assert_int_equal(level->piece_count, old->piece_count);
    for (const mw_piece *thing = old->pieces; thing < old->pieces + old->piece_count; thing++) {
        if (!strchr("pe", *thing->id)) continue;
        bool has_host =
            is_kept(&before, level, mw_value_find(thing->properties, thing->property_count, "in")->text);
        assert_true(has_host ? is_kept(&before, level, thing->id) : !piece_with_id(level, thing->id));
    }
    reopen(&level);
    mw_level_free(old), mw_level_free(level);
}

static void things_are_moved_added_and_removed(void **state) {
    (void)state;
    mw_level *old = given_dungeon(), *level = given_dungeon();
    snapshot before = snapshot_of(level);
    const mw_piece *chest = old->pieces;
    while (!is_named(chest, "chest")) chest++;
    const double *at = chest->transform.position, *start = piece_with_id(old, "start")->transform.position;
    assert_refused(MW_ERROR_RULES, "overlap another prop", &level, "add chest=%f,%f,%f", at[0], at[1], at[2]);
    must_edit(&level, "remove %s", chest->id);
    reopen(&level);
    assert_true(count_named(level, "chest") == 3 && count_changed_things(&before, level) == 1);
    must_edit(&level, "add barrel=%f,%f,%f,90", at[0], at[1] + 1, at[2]);
    const mw_piece *barrel = piece_with_id(level, "p55");
    assert_true(vec3_distance(vec3_from_doubles(barrel->transform.position), vec3_from_doubles(at)) < 0.1);
    assert_near(frame_in_world(barrel, NULL).z.x, 1, 0.05);
    assert_refused(MW_ERROR_RULES, "in the way", &level, "move p55=%f,%f", start[0], start[2]);
    assert_refused(MW_ERROR_RULES, "no floor", &level, "move p55=5000,0,0");
    assert_refused(MW_ERROR_RULES, "min_distance", &level, "move enemy_0=%f,%f", start[0], start[2]);
    assert_refused(MW_ERROR_USAGE, "torch, enemy", &level, "add dragon=0,0,0");
    must_edit(&level, "add torch=m0");
    const double *enemy = piece_with_id(old, "enemy_0")->transform.position;
    must_edit(&level, "remove enemy_0");
    must_edit(&level, "move enemy_1=%f,%f", enemy[0], enemy[2]);
    assert_true(vec3_distance(vec3_from_doubles(piece_with_id(level, "enemy_1")->transform.position),
                              vec3_from_doubles(enemy)) < 0.01);
    must_edit(&level, "reroll enemy_2");
    assert_true(piece_with_id(level, "enemy_8") && !piece_with_id(level, "enemy_2"));
    reopen(&level);
    assert_true(count_named(level, "barrel") == 21 && count_named(level, "torch") == 31 &&
                count_changed(&before, level) == 0);
    mw_level_free(old), mw_level_free(level);
}

static void a_torch_moves_along_its_wall(void **state) {
    (void)state;
    mw_level *old = given_dungeon(), *level = given_dungeon();
    size_t moved = 0, tried = 0;
    for (const mw_piece *torch = old->pieces; torch < old->pieces + old->piece_count && tried < 6; torch++) {
        if (!is_named(torch, "torch")) continue;
        affine frame = frame_in_world(torch, NULL);
        vec3 to = vec3_add_scaled(frame.origin, frame.x, 0.3);
        tried++;
        if (try_edit(&level, "move %s=%f,%f,%f", torch->id, to.x, to.y, to.z).status != MW_OK) continue;
        moved += vec3_distance(frame_in_world(piece_with_id(level, torch->id), NULL).origin, to) < 0.2;
    }
    assert_true(moved >= 3);
    mw_level_free(old), mw_level_free(level);
}

static void the_figures_in_a_plan_are_checked(void **state) {
    (void)state;
    mw_level *level = given_mine();
    json_t *saved = level_as_json(level);
    mw_error error;
    assert_null(json_object_get(json_at(saved, "plan"), "next_ids"));
    json_edit(saved, "plan/figures", "{'count': 41, 'loops': 1}");
    mw_level *wrong = level_from_json(saved);
    assert_int_equal(mw_level_check(wrong, NULL, NULL, &error), MW_ERROR_CHECK);
    assert_contains(error.message, "2 faults");
    mw_level_free(level), mw_level_free(wrong);
}

static void a_broken_file_is_not_taken_on_trust(void **state) {
    (void)state;
    mw_level *level = given_mine();
    json_t *saved = level_as_json(level);
    json_edit(saved, "plan/pieces/1/position/1", "%f", level->pieces[1].transform.position[1] + 0.01);
    mw_level *broken = level_from_json(saved);
    must_edit(&broken, "pin m0");
    assert_refused(MW_ERROR_RULES, "seam", &broken, "reroll m39");
    mw_level_free(level), mw_level_free(broken);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weights_keep_the_level),
        cmocka_unit_test(the_kit_is_prepared_again_only_if_its_shapes_change),
        cmocka_unit_test(a_count_grows_on_and_prunes),
        cmocka_unit_test(a_count_overrules_what_was_done_by_hand),
        cmocka_unit_test(tracks_change_their_length),
        cmocka_unit_test(a_new_rule_redoes_only_what_breaks_it),
        cmocka_unit_test(new_geometry_is_planned_afresh_with_new_ids),
        cmocka_unit_test(dressing_options_keep_all_modules),
        cmocka_unit_test(props_of_redone_pieces_are_placed_again),
        cmocka_unit_test(things_are_moved_added_and_removed),
        cmocka_unit_test(a_torch_moves_along_its_wall),
        cmocka_unit_test(a_broken_file_is_not_taken_on_trust),
        cmocka_unit_test(the_figures_in_a_plan_are_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
