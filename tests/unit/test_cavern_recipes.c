/* What a cavern's options ask for, and what is refused. */
#include "support/caverns.h"
#include "support/shortage.h"

#include "analysis/platformer/platformer.h"

#include <stdio.h>
#include <string.h>

#define BRIDGE "'########', '########', '##....##', '........', '........', '###~~###', '########', '########'"

static bool has_drawing(const mw_tile_map *map, int left, int top, const char *const *rows, int height) {
    for (int y = 0; y < height; y++)
        for (int x = 0; rows[y][x]; x++)
            if (rows[y][x] != '?' && rows[y][x] != ".#~^"[tile_at(map, left + x, top + y)]) return false;
    return true;
}

static int count_drawings(const mw_tile_map *map, const char *const *rows, int height) {
    int count = 0;
    for (int y = 0; y + height <= map->rows; y++)
        for (int x = 0; x + (int)strlen(rows[0]) <= map->columns; x++)
            count += has_drawing(map, x, y, rows, height);
    return count;
}

static void every_shape_of_map_works(void **state) {
    (void)state;
    const char *shapes[] = {"rooms: 1\nroom_size: 8\n",
                            "rooms: 1\nroom_size: 32\n",
                            "rooms: [2, 1]\nroom_size: 8\nkeys: 1\n",
                            "rooms: [1, 4]\nroom_size: 8\nkeys: 3\n",
                            "rooms: 2\nroom_size: [8, 32]\n",
                            "rooms: 2\nroom_size: [32, 8]\n",
                            "rooms: 3\nroom_size: 9\nkeys: 8\n",
                            "rooms: 3\nroom_size: 8\nloops: 9\nhazards: []\n",
                            "rooms: 3\nobstacles: 0\n"};
    for (size_t i = 0; i < 2 * COUNT_OF(shapes); i++) {
        char options[256];
        (void)snprintf(options, sizeof options, "%smovement: %s\n", shapes[i / 2], i % 2 ? "jump" : "flip");
        for (uint64_t seed = 1; seed <= 5; seed++) mw_level_free(sound_cavern(options, seed));
    }
}

static void a_steep_jump_gets_hazards_that_it_clears_under_the_ceiling(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 5; seed++)
        mw_level_free(sound_cavern(SMALL_CAVERN "movement: jump\njump_height: 6\njump_distance: 3\n", seed));
}

static void things_are_where_the_recipe_says(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        mw_level *level = sound_cavern(
            SMALL_CAVERN "start: [0, 3]\ngoal: [3, 0]\ncollectibles: 20\nhazards: lava\nloops: 0\n", seed);
        const mw_tile_map *map = level->tile_map;
        mw_tile_box start = tile_object(map, "start")->box, goal = tile_object(map, "goal")->box;
        assert_true(start.x < 8 && start.y >= 24 && goal.x >= 24 && goal.y < 8);
        assert_int_equal(map->object_count, 2 + 2 + 20);
        assert_string_equal(tile_object(map, "gate1")->name, tile_object(map, "key1")->name);
        assert_true(metric_of(level, "lava_rooms") > 0);
        assert_true(metric_of(level, "spike_rooms") == 0 && metric_of(level, "loops") == 0);
        assert_int_equal(metric_of(level, "solution_length"), strlen(map->solution));
        mw_level_free(level);
    }
}

static void open_steers_the_share_of_open_tiles(void **state) {
    (void)state;
    mw_level *tight = sound_cavern("room_size: 16\nopen: 0.3\n", 1),
             *wide = sound_cavern("room_size: 16\nopen: 0.7\n", 1);
    assert_near(metric_of(tight, "open_share"), 0.3, 0.07);
    assert_near(metric_of(wide, "open_share"), 0.7, 0.07);
    mw_level_free(tight), mw_level_free(wide);
}

static void hard_rooms_push_their_neighbours_aside(void **state) {
    (void)state;
    double redone = 0, refused = 0;
    for (uint64_t seed = 1; seed <= 30; seed++) {
        mw_level *level = sound_cavern(SMALL_CAVERN "loops: 6\n", seed);
        redone += metric_of(level, "rooms_solved") - metric_of(level, "rooms");
        refused += metric_of(level, "rooms_unsatisfiable");
        mw_level_free(level);
    }
    assert_true(redone > 0 && refused > 0);
}

/* This seed's only obstacle is hard, and has a loop for its exit. */
static void an_obstacle_keeps_its_exit(void **state) {
    (void)state;
    mw_level *level = sound_cavern("rooms: [3, 2]\nroom_size: [8, 32]\nmovement: jump\nhazards: spikes\nloops: 1\n"
                                   "drops: 1\ncollectibles: 6\njump_height: 2\njump_distance: 3\n",
                                   568);
    mw_tile_map map = *level->tile_map;
    while (map.rooms->entrance.width == 0) map.rooms++;
    mw_tile_room room = *map.rooms;
    room.exit.x = (room.exit.x + 8) % 24;
    map.rooms = &room, map.room_count = 1;
    context context;
    assert_true(context_init(&context, NULL));
    report *report = report_make(&context);
    assert_true(report && platformer_check(&map, report, NULL));
    int faults = 0;
    for (size_t i = 0; report && i < report->findings.count; i++)
        faults += strstr(report->findings.items[i].message, "has no way through") != NULL;
    assert_int_equal(faults, 1);
    report_free(report);
    mw_level_free(level);
}

static void whole_rooms_can_be_drawn(void **state) {
    (void)state;
    const char *rows[] = {"########", "########", "##....##", "........",
                          "........", "###~~###", "########", "########"};
    for (uint64_t seed = 1; seed <= 20; seed++) {
        mw_level *level = sound_cavern(
            SMALL_CAVERN "templates: [{rows: [" BRIDGE "], count: 2}, {rows: [" BRIDGE "], room: [1, 2]}]\n", seed);
        assert_true(has_drawing(level->tile_map, 8, 16, rows, 8));
        assert_true(count_drawings(level->tile_map, rows, 8) >= 3);
        mw_level_free(level);
    }
}

/* No state within the shaft leads to both of its ends. */
static void a_drawn_room_may_lean_on_its_neighbours(void **state) {
    (void)state;
    const char *rows[] = {"###..###", "#......#", "#......#", "#......#",
                          "#......#", "#......#", "#......#", "###..###"};
    for (uint64_t seed = 1; seed <= 5; seed++) {
        mw_level *level = sound_cavern("rooms: [1, 3]\nroom_size: 8\nhazards: none\n"
                                       "templates: [{room: [0, 1], rows: ['###..###', '#......#', '#......#', "
                                       "'#......#', '#......#', '#......#', '#......#', '###..###']}]\n",
                                       seed);
        assert_true(has_drawing(level->tile_map, 0, 8, rows, 8));
        assert_true(metric_of(level, "lava_rooms") + metric_of(level, "spike_rooms") == 0);
        mw_level_free(level);
    }
}

static void no_door_is_planned_into_a_drawn_floor(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        mw_level *level = sound_cavern("rooms: 3\nroom_size: 8\nmovement: jump\nhazards: lava\n"
                                       "templates: [{count: 3, rows: ['......', '......', '......', '......', "
                                       "'......', '##~~##']}]\n",
                                       seed);
        assert_true(metric_of(level, "lava_rooms") >= 3);
        mw_level_free(level);
    }
}

static void wildcards_are_filled_round_a_small_template(void **state) {
    (void)state;
    const char *rows[] = {"?....?", "......", "..##..", "#^##^#"};
    scratch_write("altar.txt", "\xef\xbb\xbf?....? \r\n......\r\n..##..\r\n#^##v#\r\n\r\n");
    for (uint64_t seed = 1; seed <= 20; seed++) {
        mw_level *level =
            sound_cavern(seed % 2 ? "rooms: 3\nroom_size: 14\ntemplates: [{file: altar.txt, count: 3}]\n"
                                  : "rooms: 3\nroom_size: 14\ntemplates: [altar.txt]\nmovement: jump\n",
                         seed);
        assert_true(count_drawings(level->tile_map, rows, 4) >= (seed % 2 ? 3 : 1));
        mw_level_free(level);
    }
}

static void pins_hold_also_across_walls(void **state) {
    (void)state;
    const char *hall[] = {"......", "......", "......"};
    for (uint64_t seed = 1; seed <= 20; seed++) {
        mw_level *level =
            sound_cavern(SMALL_CAVERN "pins: [{at: [5, 11], size: [6, 3], tile: open}, {at: [20, 21], tile: lava},"
                                      "{at: [26, 2], size: 3, tile: solid}, {at: [3, 27], tile: spikes}]\n",
                         seed);
        const mw_tile_map *map = level->tile_map;
        assert_true(has_drawing(map, 5, 11, hall, 3));
        assert_true(tile_at(map, 20, 21) == MW_TILE_LAVA && tile_at(map, 27, 3) == MW_TILE_SOLID &&
                    tile_at(map, 3, 27) == MW_TILE_SPIKES);
        mw_level_free(level);
    }
}

static void assert_refusal(const char *options, mw_status status, const char *words) {
    mw_error error = try_cavern(options, 1, NULL);
    assert_contains(error.message, words);
    assert_int_equal(error.status, status);
}

static void bad_options_name_their_place(void **state) {
    (void)state;
    scratch_write("ragged.txt", "###\n\n##\n");
    assert_refusal("room_size: 7\n", MW_ERROR_INPUT, "cavern.yaml:2:12");
    assert_refusal("rooms: 256\nroom_size: 32\n", MW_ERROR_INPUT, "more than the limit");
    assert_refusal("start: [4, 0]\n", MW_ERROR_INPUT, "cavern.yaml:2:8: there is no room 4,0");
    assert_refusal("start: [1, 1]\ngoal: [1, 1]\n", MW_ERROR_INPUT, "another room");
    assert_refusal("collectibles: 65\n", MW_ERROR_INPUT, "at most 64");
    assert_refusal("pins: [{at: [47, 0], size: 2, tile: open}]\n", MW_ERROR_INPUT, "not within the map");
    assert_refusal("templates: [ragged.txt]\n", MW_ERROR_INPUT, "ragged.txt:3: this row has 2 tiles");
    assert_refusal("templates: [missing.txt]\n", MW_ERROR_IO, "cavern.yaml:2:13");
    assert_refusal("templates: [{rows: [\"..\", \".\xc3\xa9\"]}]\n", MW_ERROR_INPUT, "\"\xc3\xa9\", at place 2");
    assert_refusal("templates: [{rows: [\".............\"]}]\n", MW_ERROR_INPUT, "larger than a room");
    assert_refusal("templates: [{rows: [\"..\"], count: 17}]\n", MW_ERROR_INPUT, "only 16");
    assert_refusal("templates:\n  - |\n    ..\n    ##\n", MW_ERROR_INPUT, "\"rows: |\"");
    assert_refusal("templates: [{rows: ['....', '#~~.']}]\n", MW_ERROR_INPUT,
                   "place 3 of the template's row 2: lava needs");
    assert_refusal("templates: [{rows: ['.', '^', '.']}]\n", MW_ERROR_INPUT, "spikes need a solid tile");
    assert_refusal("templates: [{count: 2}]\n", MW_ERROR_INPUT, "either");
}

static void rules_that_cannot_be_met_say_what_to_loosen(void **state) {
    (void)state;
    assert_refusal("rooms: 2\nkeys: 4\n", MW_ERROR_RULES, "Lower \"keys\"");
    assert_refusal("rooms: [3, 1]\ngoal: [1, 0]\n", MW_ERROR_RULES, "another \"start\" or \"goal\"");
    assert_refusal(SMALL_CAVERN "pins: [{at: [8, 8], size: 8, tile: solid}]\n", MW_ERROR_RULES,
                   "leaves room r1_1 no way in");
    assert_refusal(
        SMALL_CAVERN
        "movement: jump\ngoal: [3, 3]\ntemplates: [{room: [1, 1], rows: ['########', '........', '........', "
        "'###..###', '###..###', '###..###', '###..###', '########']}]\n",
        MW_ERROR_RULES, "in room r1_1 could not be made playable");
    assert_refusal("rooms: [2, 1]\nroom_size: 8\nmovement: jump\njump_height: 8\njump_distance: 2\n",
                   MW_ERROR_RULES, "Raise \"jump_distance\"");
}

static void count_warning(void *count, const char *message) {
    assert_contains(message, "movement: jump");
    ++*(int *)count;
}

/* A saved level states every option, so a stated movement must not warn. */
static void jump_sizes_without_a_movement_warn(void **state) {
    (void)state;
    const char *texts[] = {"generator: cavern\nmovement: flip\njump_height: 4\n",
                           "generator: cavern\njump_height: 4\n"};
    for (int i = 0; i < 2; i++) {
        int count = 0;
        mw_call call;
        mw_recipe *recipe;
        mw_error error;
        mw_call_init(&call);
        call.warning = count_warning, call.user = &count;
        assert_ok(mw_recipe_parse(texts[i], strlen(texts[i]), "cavern.yaml", &call, &recipe, &error), &error);
        assert_int_equal(count, i);
        mw_recipe_free(recipe);
    }
}

static void failing_allocations_leak_nothing(void **state) {
    (void)state;
    const char *text = "generator: cavern\n" SMALL_CAVERN "pins: [{at: [3, 3], tile: open}]\n";
    mw_recipe *recipe;
    mw_error error;
    assert_ok(mw_recipe_parse(text, strlen(text), "cavern.yaml", NULL, &recipe, &error), &error);
    shortage shortage = {0};
    while (shortage_next(&shortage)) {
        mw_level *level;
        shortage.status = mw_generate(recipe, 1, &shortage.call, &level, &error);
        if (shortage.status == MW_OK) shortage.status = mw_level_check(level, &shortage.call, NULL, &error);
        mw_level_free(level);
    }
    assert_true(shortage.counter.fail_at > 4);
    mw_recipe_free(recipe);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_shape_of_map_works),
                                       cmocka_unit_test(a_steep_jump_gets_hazards_that_it_clears_under_the_ceiling),
                                       cmocka_unit_test(things_are_where_the_recipe_says),
                                       cmocka_unit_test(open_steers_the_share_of_open_tiles),
                                       cmocka_unit_test(hard_rooms_push_their_neighbours_aside),
                                       cmocka_unit_test(an_obstacle_keeps_its_exit),
                                       cmocka_unit_test(whole_rooms_can_be_drawn),
                                       cmocka_unit_test(a_drawn_room_may_lean_on_its_neighbours),
                                       cmocka_unit_test(no_door_is_planned_into_a_drawn_floor),
                                       cmocka_unit_test(wildcards_are_filled_round_a_small_template),
                                       cmocka_unit_test(pins_hold_also_across_walls),
                                       cmocka_unit_test(bad_options_name_their_place),
                                       cmocka_unit_test(rules_that_cannot_be_met_say_what_to_loosen),
                                       cmocka_unit_test(jump_sizes_without_a_movement_warn),
                                       cmocka_unit_test(failing_allocations_leak_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
