/* Holds the cavern's solver and checker to a plain search that shares no code with either. */
#include "analysis/platformer/platformer.h"
#include "base/random.h"
#include "support/plain_caverns.h"

#include <stdlib.h>
#include <string.h>

/* The native solver lets a room that it has long failed at keep a blemish, so only most maps have none. */
static void assert_seeds_keep_promises(const char *const *settings, uint64_t seeds) {
    mw_recipe *recipe = plain_cavern_recipe(settings);
    uint64_t flawless = 0;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        mw_level *level = given_level(recipe, seed);
        assert_playable(level);
        flawless += is_flawless_cave(level);
        plain_looks looks = plain_looks_of(level->tile_map);
        assert_true(looks.lava > 0 && looks.spikes > 0);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
    assert_true(flawless >= (settings ? seeds * 9 / 10 : seeds));
}

static void flipping_never_traps_the_player(void **state) {
    (void)state;
    assert_seeds_keep_promises(NULL, 200);
    assert_seeds_keep_promises(SETTINGS("room_size=[16, 16]"), 20);
    assert_seeds_keep_promises(SETTINGS("room_size=[8, 13]", "rooms=[5, 2]"), 30);
    assert_seeds_keep_promises(SETTINGS("room_size=[32, 9]", "rooms=[2, 3]", "keys=0"), 15);
    assert_seeds_keep_promises(SETTINGS("room_size=[32, 32]", "rooms=[2, 2]"), 4);
}

static void jumping_never_traps_the_player(void **state) {
    (void)state;
    assert_seeds_keep_promises(SETTINGS("movement=jump"), 40);
    assert_seeds_keep_promises(SETTINGS("movement=jump", "room_size=[16, 16]"), 8);
    assert_seeds_keep_promises(SETTINGS("movement=jump", "jump_height=2", "jump_distance=4", "room_size=[12, 10]"),
                               15);
    assert_seeds_keep_promises(SETTINGS("movement=jump", "jump_height=5", "jump_distance=8", "room_size=[11, 14]"),
                               8);
}

static void keys_loops_and_drops_keep_the_promises(void **state) {
    (void)state;
    assert_seeds_keep_promises(SETTINGS("keys=3", "loops=3", "drops=3", "room_size=[10, 9]"), 40);
    assert_seeds_keep_promises(SETTINGS("keys=3", "loops=3", "drops=3", "room_size=[10, 9]", "movement=jump"), 20);
}

/* ---- Damaged maps ---- */

static const char *const rule_names[] = {"softlock", "unreachable", "gate", "obstacle", "lava", "spikes"};

static unsigned broken_by_the_checker(const mw_tile_map *map) {
    context context;
    assert_true(context_init(&context, NULL));
    report *report = report_make(&context);
    assert_true(report && platformer_check(map, report, NULL));
    unsigned broken = 0;
    for (size_t i = 0; i < report->findings.count; i++)
        for (size_t rule = 0; rule < COUNT_OF(rule_names); rule++)
            if (report->findings.items[i].severity == MW_SEVERITY_FAULT &&
                strcmp(report->findings.items[i].rule, rule_names[rule]) == 0)
                broken |= 1u << rule;
    report_free(report);
    return broken;
}

static bool has_object(const mw_tile_map *map, int x, int y) {
    for (size_t i = 0; i < map->object_count; i++) {
        mw_tile_box box = map->objects[i].box;
        if (x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height) return true;
    }
    return false;
}

/* A short stroke, as of a brush in an editor. */
static void damage(const mw_tile_map *map, uint8_t *tiles, random_stream *random) {
    static const uint8_t kinds[] = {MW_TILE_OPEN,  MW_TILE_OPEN, MW_TILE_OPEN,  MW_TILE_SOLID,
                                    MW_TILE_SOLID, MW_TILE_LAVA, MW_TILE_SPIKES};
    int x = (int)random_below(random, (uint32_t)map->columns);
    int y = (int)random_below(random, (uint32_t)map->rows);
    uint8_t kind = kinds[random_below(random, COUNT_OF(kinds))];
    int across = (int)random_below(random, 2);
    for (int left = (int)random_below(random, 5); left >= 0 && x < map->columns && y < map->rows; left--) {
        if (!has_object(map, x, y)) tiles[y * map->columns + x] = kind;
        x += across, y += !across;
    }
}

/* Returns the promises that some damage broke. */
static unsigned assert_judges_agree(const char *const *settings, uint64_t seeds) {
    enum { TRIALS = 10 };
    mw_recipe *recipe = plain_cavern_recipe(settings);
    unsigned ever_broken = 0, sound = 0;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        mw_level *level = given_level(recipe, seed);
        mw_tile_map map = *level->tile_map;
        size_t size = (size_t)map.columns * (size_t)map.rows;
        uint8_t *tiles = malloc(size);
        assert_non_null(tiles);
        map.tiles = tiles;
        random_stream random = random_make(seed, "damage", 0);
        for (int trial = 0; trial < TRIALS; trial++) {
            memcpy(tiles, level->tile_map->tiles, size);
            for (int strokes = 0; strokes <= trial / 2; strokes++) damage(&map, tiles, &random);
            unsigned plain = plain_broken_promises(&map), checked = broken_by_the_checker(&map);
            if (plain != checked) {
                print_tile_map(&map);
                fail_msg("seed %d, trial %d: broken are %#x, but the checker says %#x", (int)seed, trial, plain,
                         checked);
            }
            ever_broken |= plain, sound += plain == 0;
        }
        free(tiles);
        mw_level_free(level);
    }
    mw_recipe_free(recipe);
    assert_true(sound >= seeds * TRIALS / 20 && (ever_broken & BROKEN_SOFTLOCK));
    return ever_broken;
}

static void the_checker_and_the_plain_search_agree_on_damaged_maps(void **state) {
    (void)state;
    unsigned broken = assert_judges_agree(SETTINGS("rooms=[3, 3]", "keys=2"), 60);
    broken |= assert_judges_agree(SETTINGS("rooms=[3, 3]", "movement=jump"), 30);
    broken |=
        assert_judges_agree(SETTINGS("rooms=[3, 2]", "room_size=[12, 10]", "movement=jump", "jump_height=2"), 20);
    assert_int_equal(broken, (1u << COUNT_OF(rule_names)) - 1);
}

static void a_spoilt_solution_does_not_win(void **state) {
    (void)state;
    static const char *const movements[] = {"movement=flip", "movement=jump"};
    for (size_t i = 0; i < COUNT_OF(movements); i++) {
        mw_recipe *recipe = plain_cavern_recipe(SETTINGS(movements[i]));
        mw_level *level = given_level(recipe, 1);
        char *moves = strdup(level->tile_map->solution);
        assert_non_null(moves);
        assert_true(plain_moves_win(level->tile_map, moves));
        moves[strlen(moves) - 1] = '\0';
        assert_false(plain_moves_win(level->tile_map, moves));
        assert_false(plain_moves_win(level->tile_map, "D"));
        free(moves);
        mw_level_free(level);
        mw_recipe_free(recipe);
    }
}

/* The share falls with the number of maps, so a larger one may be given to the program. */
static uint64_t map_count = 1000;

static void nine_rooms_in_ten_are_distinct(void **state) {
    (void)state;
    const char *movements[] = {"movement=flip", "movement=jump"};
    for (size_t i = 0; i < 2; i++) {
        double share = distinct_share_of_rooms(SETTINGS(movements[i]), map_count);
        print_message("%s: %.1f%% of rooms are distinct\n", movements[i], 100 * share);
        assert_true(share >= (map_count <= 1000 ? 0.96 : 0.9));
    }
}

int main(int count, char **arguments) {
    if (count > 1) map_count = strtoull(arguments[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flipping_never_traps_the_player),
        cmocka_unit_test(jumping_never_traps_the_player),
        cmocka_unit_test(keys_loops_and_drops_keep_the_promises),
        cmocka_unit_test(the_checker_and_the_plain_search_agree_on_damaged_maps),
        cmocka_unit_test(a_spoilt_solution_does_not_win),
        cmocka_unit_test(nine_rooms_in_ten_are_distinct),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
