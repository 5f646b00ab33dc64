/* Caverns by "solver: clingo", with and without a user's rules. */
#include "base/os.h"
#include "support/plain_caverns.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#define CLINGO(...) SETTINGS("solver=clingo", __VA_ARGS__)
#define RULED(...) CLINGO("rules=my.lp", "rooms=[2, 2]", __VA_ARGS__)

/* Grounding these takes hours, and little memory. */
#define ENDLESS_RULES "n(1..1000). :- n(A), n(B), n(C), n(D), A + B + C + D < 0."

static mw_level *level_of(const char *const *settings, uint64_t seed) {
    mw_level *level = given_level_from(plain_cavern_path().text, settings, seed);
    assert_playable(level);
    return level;
}

static mw_error refusal_with(const char *rules, const char *setting, mw_status status) {
    scratch_write("my.lp", rules);
    return refusal_of(plain_cavern_path().text, RULED(setting), status);
}

static void assert_no_child_is_left(void) {
    assert_true(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
}

static int tile_at(const mw_tile_map *map, int x, int y) {
    return map->tiles[y * map->columns + x];
}

static mw_tile_box box_of(const mw_tile_map *map, const char *type) {
    for (size_t i = 0; i < map->object_count; i++)
        if (strcmp(map->objects[i].type, type) == 0) return map->objects[i].box;
    fail_msg("there is no %s", type);
    return (mw_tile_box){0};
}

static void its_caverns_keep_the_promises_and_look_like_caves(void **state) {
    (void)state;
    const char *const *const recipes[] = {
        CLINGO("keys=2"),
        CLINGO("rooms=[3, 3]", "movement=jump", "loops=1", "drops=2"),
        CLINGO("rooms=[3, 3]", "room_size=[10, 9]", "loops=1", "drops=2"),
        CLINGO("rooms=[2, 2]", "room_size=[16, 16]"),
        CLINGO("rooms=[3, 1]", "room_size=[14, 12]", "movement=jump", "jump_height=4"),
        CLINGO("rooms=[1, 1]", "room_size=[20, 12]", "keys=0"),
    };
    for (size_t i = 0; i < COUNT_OF(recipes); i++) {
        mw_level *level = level_of(recipes[i], i + 1);
        assert_true(is_flawless_cave(level));
        mw_level_free(level);
    }
    assert_no_child_is_left();
}

static void a_seed_repeats_and_seeds_differ(void **state) {
    (void)state;
    mw_level *first = level_of(CLINGO("rooms=[2, 2]"), 7),
             *again = level_of(CLINGO("rooms=[2, 2]", "time_limit=999"), 7);
    assert_memory_equal(first->tile_map->tiles, again->tile_map->tiles, 16 * 16);
    assert_string_equal(first->tile_map->solution, again->tile_map->solution);
    mw_level_free(first);
    mw_level_free(again);
    assert_true(distinct_share_of_rooms(CLINGO("rooms=[3, 2]"), 6) >= 0.9);
}

static void pins_and_templates_are_kept(void **state) {
    (void)state;
    scratch_write("room.txt", "??????????\n??????????\n??????????\n???....???\n???.##.???\n"
                              "???....???\n??????????\n??????????\n??????????\n??????????\n");
    mw_level *level =
        level_of(CLINGO("rooms=[2, 2]", "room_size=[10, 10]", "pins=[{at: [4, 4], size: [2, 2], tile: solid}]",
                        "templates=[{room: [1, 1], file: room.txt}]"),
                 1);
    assert_int_equal(tile_at(level->tile_map, 5, 5), MW_TILE_SOLID);
    for (int x = 13; x <= 16; x++) {
        assert_int_equal(tile_at(level->tile_map, x, 13), MW_TILE_OPEN);
        assert_int_equal(tile_at(level->tile_map, x, 14), x == 14 || x == 15 ? MW_TILE_SOLID : MW_TILE_OPEN);
    }
    mw_level_free(level);
}

/* The last two constraints would each be broken by the other problem, in which their atoms are never true. */
static void rules_shape_the_graph_and_the_rooms(void **state) {
    (void)state;
    scratch_write("my.lp", "#show room/1. #show 7. #show open(1, 1).\n"
                           ":- spikes(X, Y), not solid(X, Y-1).\n"
                           ":~ lava(X, Y). [-1@1, X, Y]\n"
                           ":- not start((2, 1)). :- not goal((0, 0)).\n"
                           ":- not solid(4, 4).\n");
    for (uint64_t seed = 1; seed <= 2; seed++) {
        mw_level *level = level_of(RULED("rooms=[3, 2]", "room_size=[10, 10]"), seed);
        const mw_tile_map *map = level->tile_map;
        assert_true(box_of(map, "start").x >= 20 && box_of(map, "start").y >= 10);
        assert_true(box_of(map, "goal").x < 10 && box_of(map, "goal").y < 10);
        for (int y = 0; y < map->rows; y++)
            for (int x = 0; x < map->columns; x++) {
                if (x % 10 == 4 && y % 10 == 4) assert_int_equal(tile_at(map, x, y), MW_TILE_SOLID);
                if (tile_at(map, x, y) == MW_TILE_SPIKES) assert_int_equal(tile_at(map, x, y - 1), MW_TILE_SOLID);
            }
        mw_level_free(level);
    }
}

static void impossible_rules_are_named_with_their_lines(void **state) {
    (void)state;
    mw_error error =
        refusal_with(":- start((0, _)).\n:- key(R, _), goal(R).\n:- start((1, _)).", NULL, MW_ERROR_RULES);
    assert_contains(error.message, "my.lp:1 and 3: no graph of rooms satisfies");
    error = refusal_with(":- lava(0, 0).\n:- open(X, Y).", NULL, MW_ERROR_RULES);
    assert_contains(error.message, "my.lp:2: no tiles for room ");
    error = refusal_with("", "keys=5", MW_ERROR_RULES);
    assert_null(strstr(error.message, "my.lp"));
}

static void errors_that_clingo_finds_have_the_users_place(void **state) {
    (void)state;
    assert_contains(refusal_with("% a\n\n:- start(R) goal(R).", NULL, MW_ERROR_INPUT).message,
                    "my.lp:3:13: syntax error");
    assert_contains(refusal_with("a.\n:- lava(X, Y),, a.", NULL, MW_ERROR_INPUT).message,
                    "my.lp:2:15: syntax error");
    assert_contains(refusal_with("\n:- not open(X, 1).", NULL, MW_ERROR_INPUT).message,
                    "my.lp:2:1: the variable 'X' is unsafe");
    assert_contains(refusal_with("#include \"other.lp\".", NULL, MW_ERROR_INPUT).message, "my.lp:1:1: #include");
}

static bool cancel_in_clingo(void *user, const char *stage, double done) {
    (void)done;
    return strcmp(stage, "clingo") != 0 || ++*(int *)user < 5;
}

static void the_time_limit_and_cancelling_end_clingo(void **state) {
    (void)state;
    mw_error error = refusal_with(ENDLESS_RULES, "time_limit=0.2", MW_ERROR_RULES);
    assert_contains(error.message, "time limit of 0.2 s, on the graph of rooms");
    assert_no_child_is_left();

    mw_recipe *recipe = plain_cavern_recipe(RULED(NULL));
    mw_level *level;
    mw_call call;
    int reports = 0;
    mw_call_init(&call);
    call.progress = cancel_in_clingo, call.user = &reports;
    assert_int_equal(mw_generate(recipe, 1, &call, &level, NULL), MW_ERROR_CANCELLED);
    assert_no_child_is_left();
    mw_recipe_free(recipe);
}

static void only_generating_needs_clingo(void **state) {
    (void)state;
    scratch_write("my.lp", ":- start((0, 0)).");
    mw_level *level = level_of(RULED(NULL), 1), *opened;
    scratch_path saved = level_saved_as(level, "level.json");
    mw_error error, missing;
    mw_recipe *recipe = plain_cavern_recipe(RULED(NULL));
    const char *found = getenv("PATH");
    char *path = strdup(found ? found : "");
    assert_non_null(path);
    setenv("PATH", scratch("empty").text, 1);
    mw_generate(recipe, 1, NULL, &opened, &missing);
    mw_status status = mw_level_load(saved.text, NULL, &opened, &error);
    setenv("PATH", path, 1);
    free(path);
    assert_int_equal(missing.status, MW_ERROR_IO);
    assert_contains(missing.message, "Install the package gringo");
    assert_ok(status, &error);
    assert_true(opened->hash == level->hash);
    mw_level_free(opened);

    scratch_write("my.lp", ":- start((1, 0)).");
    assert_int_equal(mw_level_load(saved.text, NULL, &opened, &error), MW_ERROR_INPUT);
    assert_contains(error.message, "my.lp");
    mw_level_free(level);
    mw_recipe_free(recipe);
}

/* More than a socket holds, both ways, and to a program that reads none of it. */
static void a_program_can_take_much_input_or_none(void **state) {
    (void)state;
    enum { SIZE = 3 << 20 };
    context context;
    assert_true(context_init(&context, NULL));
    arena arena = arena_make(&context);
    char *input = arena_allocate(&arena, SIZE + 1, 1);
    assert_non_null(input);
    memset(input, 'x', SIZE);
    os_command command = {SETTINGS("cat"), input, SIZE, os_seconds() + 600, UINT64_MAX, "test", 0};
    os_outcome outcome;
    assert_true(os_run_program(&arena, &command, &outcome) && outcome.ending == OS_RAN);
    assert_true(strcmp(outcome.output, input) == 0);
    command.arguments = SETTINGS("echo", "$HOME; *");
    assert_true(os_run_program(&arena, &command, &outcome) && outcome.ending == OS_RAN);
    assert_string_equal(outcome.output, "$HOME; *\n");
    assert_no_child_is_left();
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_caverns_keep_the_promises_and_look_like_caves),
        cmocka_unit_test(a_seed_repeats_and_seeds_differ),
        cmocka_unit_test(pins_and_templates_are_kept),
        cmocka_unit_test(rules_shape_the_graph_and_the_rooms),
        cmocka_unit_test(impossible_rules_are_named_with_their_lines),
        cmocka_unit_test(errors_that_clingo_finds_have_the_users_place),
        cmocka_unit_test(the_time_limit_and_cancelling_end_clingo),
        cmocka_unit_test(only_generating_needs_clingo),
        cmocka_unit_test(a_program_can_take_much_input_or_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
