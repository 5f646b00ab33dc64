/* Random edits, one upon another: each gives a sound level or a refusal, and never an id that was used before. */
#include "base/random.h"
#include "support/edits.h"
#include "support/judge.h"
#include "support/toy_kit.h"

#include <stdlib.h>
#include <string.h>

enum { REROLL, REROLL_AREA, DIAL, SWAP, ATTACH, REMOVE, PIN, UNPIN, MOVE, SET, VERBS };

typedef struct trial {
    mw_level *level;
    random_stream random;
    bool is_retired[1 << 14]; /* for each module's number */
} trial;

static const mw_piece *any_piece(trial *trial, bool is_module) {
    const mw_level *level = trial->level;
    size_t count = is_module ? count_kind(level, "module") : level->piece_count;
    return &level->pieces[random_below(&trial->random, (uint32_t)count)];
}

static mw_error edit_at_random(trial *trial, int verb) {
    mw_level **level = &trial->level;
    const mw_piece *piece = any_piece(trial, true), *other = any_piece(trial, true),
                   *thing = any_piece(trial, false);
    const double *at = piece->transform.position;
    double share = random_unit(&trial->random);
    switch (verb) {
    case REROLL:
        return try_edit(level, "reroll %s", piece->id);
    case REROLL_AREA:
        return try_edit(level, "reroll %.0f,%.0f,%.0f,%.0f", at[0] - 25, at[2] - 25, at[0] + 25, at[2] + 25);
    case DIAL:
        return try_edit(level, "dial %s.%s=%.2f", piece->id,
                        piece->dial_count ? piece->dials[(size_t)(share * 1000) % piece->dial_count].name : "None",
                        share);
    case SWAP:
        return try_edit(level, "swap %s=%s", piece->id, other->name);
    case ATTACH:
        return try_edit(level, "attach %s=%s", other->name, piece->id);
    case REMOVE:
        return try_edit(level, "remove %s", thing->id);
    case PIN:
        return try_edit(level, "pin %s", thing->id);
    case UNPIN:
        return try_edit(level, "unpin -1000,-1000,1000,1000");
    case MOVE:
        return try_edit(level, "move %s=%.2f,%.2f", thing->id, thing->transform.position[0] + share,
                        thing->transform.position[2]);
    default:
        return try_edit(level, "set count=%zu", count_kind(*level, "module") + (size_t)(share * 12) - 4);
    }
}

static void retire_ids(trial *trial, const snapshot *before) {
    for (size_t i = 0; i < before->count; i++)
        if (before->pieces[i].id[0] == 'm' && !piece_with_id(trial->level, before->pieces[i].id))
            trial->is_retired[strtoul(before->pieces[i].id + 1, NULL, 10) % COUNT_OF(trial->is_retired)] = true;
    for (size_t i = 0; i < count_kind(trial->level, "module"); i++)
        assert_false(
            trial->is_retired[strtoul(trial->level->pieces[i].id + 1, NULL, 10) % COUNT_OF(trial->is_retired)]);
}

static void judge(const mw_level *level, const char *const *rooms) {
    world world = world_of_level(level);
    overlaps found = judge_overlaps(&world);
    assert_int_equal(found.crossing + found.flat + found.inside, 0);
    world_free(&world);
    if (rooms) assert_sound(level, rooms, 30);
}

/* `verbs` has a bit for each that must succeed at least once. */
static void edit_on_and_on(const char *path, const char *const *settings, const char *const *rooms,
                           unsigned verbs) {
    mw_recipe *recipe = given_recipe(path, settings);
    size_t done[VERBS] = {0};
    for (uint64_t seed = 1; seed <= 2; seed++) {
        trial trial = {.level = given_level(recipe, seed), .random = random_make(seed, "edits", 0)};
        for (int step = 0; step < 4 * VERBS; step++) {
            snapshot before = snapshot_of(trial.level);
            int verb = (int)random_below(&trial.random, VERBS);
            mw_error error = edit_at_random(&trial, verb);
            if (error.status != MW_OK && error.status != MW_ERROR_RULES && error.status != MW_ERROR_USAGE)
                fail_msg("%s", error.message);
            done[verb] += error.status == MW_OK;
            if (error.status == MW_OK && verb != PIN && verb != UNPIN && !trial.level->navmesh)
                assert_ok(mw_level_check(trial.level, NULL, NULL, &error), &error);
            retire_ids(&trial, &before);
            if (step % (2 * VERBS) < 2 * VERBS - 1) continue;
            reopen(&trial.level);
            judge(trial.level, rooms);
        }
        mw_level_free(trial.level);
    }
    for (int verb = 0; verb < VERBS; verb++)
        if (verbs >> verb & 1 && done[verb] == 0) fail_msg("verb %d was always refused", verb);
    mw_recipe_free(recipe);
}

enum { USUAL = 1 << REROLL | 1 << REROLL_AREA | 1 << SWAP | 1 << PIN | 1 << SET };

static void a_mine_stays_sound(void **state) {
    (void)state;
    edit_on_and_on(EXAMPLE_MINE, NULL, MINE_ROOMS, USUAL | 1 << DIAL | 1 << REMOVE);
}

static void a_dungeon_stays_sound(void **state) {
    (void)state;
#ifndef MAPWRIGHT_HAS_RECAST
    skip();
#endif
    edit_on_and_on(EXAMPLE_DUNGEON, NULL, MINE_ROOMS, USUAL | 1 << DIAL | 1 << REMOVE | 1 << MOVE);
}

static void a_banked_circuit_stays_sound(void **state) {
    (void)state;
    edit_on_and_on(EXAMPLE_RACE, NULL, NULL, USUAL | 1 << DIAL);
}

static void a_twisting_path_stays_sound(void **state) {
    (void)state;
    edit_on_and_on(EXAMPLE_RIBBON, NULL, NULL, USUAL | 1 << DIAL);
}

static void a_rigid_maze_stays_sound(void **state) {
    (void)state;
    edit_on_and_on(toy_maze().text, SETTINGS("loops=1"), SETTINGS("tee", "cross"), USUAL | 1 << REMOVE);
}

static void a_mine_of_limited_depth_stays_sound(void **state) {
    (void)state;
    edit_on_and_on(EXAMPLE_MINE, SETTINGS("depth=6", "count=60"), MINE_ROOMS, USUAL);
}

static void a_mine_with_a_fixed_room_stays_sound(void **state) {
    (void)state;
    edit_on_and_on(EXAMPLE_MINE, SETTINGS("fixed=[{piece: grotto, at: [90, 0, 60]}]", "main_path=7"), MINE_ROOMS,
                   USUAL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mine_stays_sound),
        cmocka_unit_test(a_dungeon_stays_sound),
        cmocka_unit_test(a_banked_circuit_stays_sound),
        cmocka_unit_test(a_twisting_path_stays_sound),
        cmocka_unit_test(a_rigid_maze_stays_sound),
        cmocka_unit_test(a_mine_of_limited_depth_stays_sound),
        cmocka_unit_test(a_mine_with_a_fixed_room_stays_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
