/* Edits of a cavern change only what they name, and keep its promises. */
#include "support/caverns.h"
#include "support/edits.h"

#include "base/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 32 };

typedef struct tiles {
    uint8_t at[SIDE][SIDE];
} tiles;

static tiles tiles_of(const mw_level *level) {
    tiles copy;
    memcpy(copy.at, level->tile_map->tiles, sizeof copy.at);
    return copy;
}

static int count_changes(const tiles *before, const mw_level *level, mw_tile_box box) {
    int count = 0;
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++) count += before->at[y][x] != tile_at(level->tile_map, x, y);
    return count;
}

static void assert_changed_only(const tiles *before, const mw_level *level, mw_tile_box box) {
    assert_true(count_changes(before, level, box) > 0);
    assert_int_equal(count_changes(before, level, (mw_tile_box){0, 0, SIDE, SIDE}),
                     count_changes(before, level, box));
    assert_sound_cavern(level);
}

static void every_room_can_be_rerolled(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        mw_level *level =
            sound_cavern(seed % 2 ? SMALL_CAVERN "drops: 1\n" : SMALL_CAVERN "movement: jump\ndrops: 1\n", seed);
        for (int room = 0; room < 16; room++) {
            tiles before = tiles_of(level);
            must_edit(&level, "reroll r%d_%d", room % 4, room / 4);
            assert_changed_only(&before, level, (mw_tile_box){room % 4 * 8, room / 4 * 8, 8, 8});
        }
        mw_level_free(level);
    }
}

static void a_rectangle_is_rerolled_to_the_tile(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        mw_level *level = sound_cavern(seed % 2 ? SMALL_CAVERN : SMALL_CAVERN "movement: jump\n", seed);
        tiles before = tiles_of(level);
        must_edit(&level, "reroll 5,6,20,18");
        assert_changed_only(&before, level, (mw_tile_box){5, 6, 16, 13});
        mw_level_free(level);
    }
}

static void pins_outlast_saving_rerolls_and_settings(void **state) {
    (void)state;
    mw_tile_box room = {8, 8, 8, 8}, rest_of_room = {8, 8, 8, 4}, corner = {20, 20, 3, 3};
    for (uint64_t seed = 1; seed <= 10; seed++) {
        mw_level *level = sound_cavern(SMALL_CAVERN, seed);
        tiles before = tiles_of(level);
        must_edit(&level, "pin r1_1");
        must_edit(&level, "pin 20,20,22,22");
        reopen(&level);
        assert_refused(MW_ERROR_USAGE, "pinned", &level, "reroll r1_1");
        must_edit(&level, "reroll 0,0,31,31");
        must_edit(&level, "set keys=2");
        assert_sound_cavern(level);
        assert_string_equal(tile_object(level->tile_map, "gate2")->name, "key2");
        assert_int_equal(count_changes(&before, level, room) + count_changes(&before, level, corner), 0);
        assert_refused(MW_ERROR_RULES, "unpin", &level, "set rooms=5");
        must_edit(&level, "unpin 0,12,31,31");
        must_edit(&level, "reroll 0,0,31,31");
        assert_int_equal(count_changes(&before, level, rest_of_room), 0);
        must_edit(&level, "unpin r1_1");
        must_edit(&level, "set rooms=5");
        assert_int_equal(level->tile_map->columns, 40);
        mw_level_free(level);
    }
}

static void a_tile_is_swapped_unless_that_traps_the_player(void **state) {
    (void)state;
    mw_level *level = sound_cavern(SMALL_CAVERN, 1);
    int swapped = 0, trapping = 0;
    for (int i = 0; i < SIDE * SIDE; i += 7) {
        int x = i % SIDE, y = i / SIDE;
        bool is_solid = tile_at(level->tile_map, x, y) == MW_TILE_SOLID;
        tiles before = tiles_of(level);
        mw_error error = try_edit(&level, "swap t%d_%d=%s", x, y, is_solid ? "open" : "solid");
        if (error.status == MW_OK) assert_changed_only(&before, level, (mw_tile_box){x, y, 1, 1});
        swapped += error.status == MW_OK;
        trapping += error.status == MW_ERROR_RULES && strstr(error.message, "get stuck");
    }
    assert_true(swapped > 20 && trapping > 0);
    assert_refused(MW_ERROR_USAGE, "open, solid, lava or spikes", &level, "swap t1_1=water");
    assert_refused(MW_ERROR_USAGE, "t31_31", &level, "swap t32_1=open");
    mw_level_free(level);
}

static void swaps_that_follow_one_another_are_judged_together(void **state) {
    (void)state;
    mw_level *level = sound_cavern(SMALL_CAVERN, 1);
    const char *floating[] = {"swap t0_0=lava", "swap t0_0=solid", "swap t0_0=lava"};
    mw_error error;
    assert_int_equal(mw_level_edit(&level, floating, 2, 1, NULL, &error), MW_OK);
    assert_int_equal(mw_level_edit(&level, floating, 3, 1, NULL, &error), MW_ERROR_RULES);
    assert_int_equal(tile_at(level->tile_map, 0, 0), MW_TILE_SOLID);
    mw_level_free(level);
}

static void things_move_and_collectibles_come_and_go(void **state) {
    (void)state;
    mw_level *level = sound_cavern(SMALL_CAVERN "collectibles: 2\n", 1);
    mw_tile_box first = tile_object(level->tile_map, "collectible1")->box,
                goal = tile_object(level->tile_map, "goal")->box;
    assert_refused(MW_ERROR_RULES, "collectible1 is there", &level, "add collectible=%d,%d", first.x, first.y);
    must_edit(&level, "remove collectible1");
    must_edit(&level, "add collectible=%d,%d", first.x, first.y);
    assert_int_equal(tile_object(level->tile_map, "collectible3")->box.x, first.x);
    assert_refused(MW_ERROR_RULES, "cannot be reached", &level, "move collectible2=0,0");
    assert_refused(MW_ERROR_RULES, "", &level, "move key1=%d,%d", goal.x, goal.y - 1);
    assert_refused(MW_ERROR_USAGE, "nothing else can be removed", &level, "remove key1");
    assert_refused(MW_ERROR_USAGE, "X,Y", &level, "move key1=1,2,3");
    must_edit(&level, "remove collectible3");
    must_edit(&level, "move collectible2=%d,%d", first.x, first.y);
    tiles before = tiles_of(level);
    must_edit(&level, "set depth=5");
    assert_memory_equal(before.at, level->tile_map->tiles, sizeof before.at);
    reopen(&level);
    assert_sound_cavern(level);
    mw_level_free(level);
}

/* Whatever a damaged plan still opens as can be checked and edited. */
static void damaged_plans_are_refused_or_usable(void **state) {
    (void)state;
    mw_level *level = sound_cavern(SMALL_CAVERN "drops: 2\ntemplates: [{rows: ['..', '##']}]\n", 1);
    must_edit(&level, "pin 1,1,2,2");
    scratch_path path = scratch("whole.json");
    mw_error error;
    size_t size, opened = 0;
    assert_ok(mw_level_write(level, (const char *[]){path.text}, 1, NULL, NULL, &error), &error);
    mw_level_free(level);
    char *text = read_whole_file(path.text, &size);
    size_t first = (size_t)(strstr(text, "\"tiles\"") - text);
    random_stream random = random_make(1, "damage", 0);
    for (size_t at = first; at < size; at++) {
        char letter = text[at];
        if (letter < '0' || letter > '9') continue;
        text[at] = (char)('0' + random_below(&random, 10));
        if (mw_level_load(scratch_write("damaged.json", text).text, NULL, &level, &error) == MW_OK) {
            opened++;
            mw_status status = mw_level_check(level, NULL, NULL, &error);
            assert_true(status == MW_OK || status == MW_ERROR_CHECK);
            if (try_edit(&level, "reroll 0,0,31,31").status == MW_OK) assert_sound_cavern(level);
            mw_level_free(level);
        } else {
            assert_contains(error.message, "damaged.json");
        }
        text[at] = letter;
    }
    assert_true(opened > 10);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_room_can_be_rerolled),
                                       cmocka_unit_test(a_rectangle_is_rerolled_to_the_tile),
                                       cmocka_unit_test(pins_outlast_saving_rerolls_and_settings),
                                       cmocka_unit_test(a_tile_is_swapped_unless_that_traps_the_player),
                                       cmocka_unit_test(swaps_that_follow_one_another_are_judged_together),
                                       cmocka_unit_test(things_move_and_collectibles_come_and_go),
                                       cmocka_unit_test(damaged_plans_are_refused_or_usable)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
