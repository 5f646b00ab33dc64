/* The command as a user meets it: through a shell, in a folder that holds the small recipe. */
#include "support/example.h"
#include "support/straight.h"

#include <fcntl.h>
#include <jansson.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct outcome {
    int code;
    char out[1 << 15], errors[1 << 12];
} outcome;

static int set_up(void **state) {
    (void)state;
    char path[8192];
    snprintf(path, sizeof path, "%s:%s", BUILD_FOLDER, getenv("PATH"));
    small_recipe_write("work");
    return setenv("PATH", path, 1) || setenv("TERM", "xterm", 1) || chdir(scratch("work").text);
}

static void read_into(char *text, size_t size, const char *name) {
    char *whole = read_whole_file(scratch(name).text, NULL);
    snprintf(text, size, "%s", whole);
    free(whole);
}

static outcome run(const char *line) {
    char script[2048];
    snprintf(script, sizeof script, "(%s) >../out 2>../errors", line);
    int status = system(script);
    assert_true(WIFEXITED(status));
    outcome outcome = {.code = WEXITSTATUS(status)};
    read_into(outcome.out, sizeof outcome.out, "out");
    read_into(outcome.errors, sizeof outcome.errors, "errors");
    return outcome;
}

static outcome succeed(const char *line) {
    outcome outcome = run(line);
    if (outcome.code != 0 || *outcome.errors) fail_msg("%s: exit %d, %s", line, outcome.code, outcome.errors);
    return outcome;
}

/* It also prints no result and leaves no file. */
static void assert_fails(const char *line, int code, const char *message) {
    size_t files = scratch_count("work");
    outcome outcome = run(line);
    assert_contains(outcome.errors, message);
    assert_int_equal(outcome.code, code);
    assert_string_equal(outcome.out, "");
    assert_int_equal(scratch_count("work"), files);
}

static void help_and_version_go_to_stdout(void **state) {
    (void)state;
    assert_contains(succeed("mapwright --help").out, "  generate  Make a level");
    assert_contains(succeed("mapwright batch -h").out, "Usage: mapwright batch RECIPE --seeds A..B");
    assert_contains(succeed("mapwright help export").out, "--accept-changed-assets");
    assert_contains(succeed("mapwright --version").out, mw_version());
    assert_contains(succeed("mapwright describe modules").out, "  pieces[].weight: a number");
}

static void a_piece_is_rigged_checked_and_drawn(void **state) {
    (void)state;
    model_shelf shelf;
    shelf_open(&shelf, NULL);
    model source = straight_make(&shelf, 3);
    straight_write(&shelf, &source, "work/straight.glb");
    shelf_close(&shelf);
    outcome bare = run("mapwright check straight.glb -o bare.png");
    assert_int_equal(bare.code, 1);
    assert_contains(bare.out, "fault   no_socket");
    assert_contains(succeed("mapwright rig straight.glb --set turn=50 -o bendy.glb").out, "Wrote bendy.glb");
    outcome checked = succeed("mapwright check bendy.glb -o poses.png --size 200");
    assert_contains(checked.out, "\"Left\" turns a socket by 50 degrees");
    assert_contains(checked.out, "Wrote poses.png");
    assert_fails("mapwright rig straight.glb --set trun=5 -o b.glb", 2, "did you mean \"turn\"?");
    assert_fails("mapwright rig bendy.glb -o b.glb", 2, "has bones already");
    assert_fails("mapwright check -q bendy.glb -o poses.glb", 2, "is written as .png");
    assert_fails("mapwright check -q small.yaml -o poses.png", 2, "only a model has a sheet of poses");
}

static void the_page_of_options_is_current(void **state) {
    (void)state;
    succeed("mapwright describe --markdown >options.md");
    if (run("cmp options.md '" SOURCE_FOLDER "/docs/options.md'").code != 0)
        fail_msg("%s", "docs/options.md is stale; run \"make docs\"");
}

static void a_level_is_generated_exported_and_checked(void **state) {
    (void)state;
    outcome made =
        succeed("mapwright generate small.yaml --seed=7 --set count=20 -o a.glb -oa.json -o a.PNG --size 64");
    assert_contains(made.out, "modules, seed 7, hash ");
    assert_contains(made.out, "pieces 20,");
    assert_contains(made.out, "Wrote a.PNG (");
    assert_string_equal(succeed("cd kits && mapwright export -q ../a.json --threads 1 -o ../b.glb").out, "");
    assert_same_file("a.glb", "b.glb");
    assert_contains(succeed("mapwright check a.json").out, "a.json: passed");
    assert_contains(succeed("mapwright check small.yaml").out, "small.yaml: passed");
    assert_contains(run("mapwright check kits/mine/tunnel.glb").out, "tunnel.glb: passed");
}

/* The number at that key of the line's JSON result. */
static double number_from(const char *line, const char *key) {
    json_t *result = json_loads(run(line).out, JSON_REJECT_DUPLICATES, NULL);
    assert_true(json_is_number(json_object_get(result, key)));
    double number = json_number_value(json_object_get(result, key));
    json_decref(result);
    return number;
}

static void results_come_as_json(void **state) {
    (void)state;
    assert_near(number_from("mapwright generate small.yaml --seed 9 --json -o 'a\"\xc3\xa9\xff.json'", "seed"), 9,
                0);
    assert_near(number_from("mapwright check small.yaml --json", "faults"), 0, 0);
    assert_near(number_from("mapwright batch small.yaml --seeds 1..5 --check --json", "passed"), 5, 0);
    assert_near(number_from("mapwright batch small.yaml --seeds 1..5 --set count=2 --json", "failed"), 5, 0);
}

static void a_search_gives_a_gallery_and_any_of_its_levels(void **state) {
    (void)state;
    double best = number_from("mapwright search small.yaml --maximize depth --diverse 'min(depth, 9),dead_ends' "
                              "--budget 10 -o all.html -o all.population.json --json",
                              "score");
    assert_true(number_from("mapwright search small.yaml --from all.population.json --budget 0 -o best.json --json",
                            "score") == best);
    succeed("mapwright check best.json");
    assert_fails("mapwright search small.yaml --diverse depth", 2, "with a comma between");
    assert_fails("mapwright search small.yaml --maximize depth --budget 2 --set 'require=depth > 999' -o no.json",
                 1, "The closest misses");
}

static void bad_usage_exits_with_2(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"mapwright", "Usage: mapwright COMMAND"},
        {"mapwright generat", "did you mean \"generate\"?"},
        {"mapwright small.yaml", "did you mean \"generate small.yaml\"?"},
        {"mapwright generate", "generate needs RECIPE"},
        {"mapwright generate small.yaml --sede 1", "did you mean \"--seed\"?"},
        {"mapwright generate small.yaml --check", "it belongs to batch"},
        {"mapwright generate small.yaml --seed -1", "--seed takes a whole number"},
        {"mapwright generate small.yaml --seed 18446744073709551616", "--seed takes a whole number"},
        {"mapwright generate small.yaml -o", "\"-o\" needs a value"},
        {"mapwright generate small.yaml -o x.glb x.png", "each output needs its own -o"},
        {"mapwright generate small.yaml -o x.glb -o x.fbx", "x.fbx: the extension picks the format"},
        {"mapwright generate small.yaml -o x.height.png", "holds a height field"},
        {"mapwright generate small.yaml -o x.glb -o ./x.glb", "would be written twice"},
        {"mapwright generate small.yaml --view side", "--view takes one of top|iso"},
        {"mapwright batch small.yaml", "batch needs --seeds"},
        {"mapwright batch small.yaml --seeds 9..1", "the lower first"},
        {"mapwright check kits/mine/cap.glb --set count=5", "settings change a recipe"},
        {"mapwright describe moduels", "did you mean \"modules\"?"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) assert_fails(cases[i][0], 2, cases[i][1]);
}

static void bad_input_exits_with_2(void **state) {
    (void)state;
    scratch_write("work/bad.yaml", SMALL_RECIPE_TEXT "  - {file: kits/mine/cap.glb, wieght: 1}\n");
    scratch_write("work/seeded.yaml", SMALL_RECIPE_TEXT "seed: 4\n");
    scratch_write("work/empty.yaml", "");
    succeed("head -c 5000 kits/mine/cap.glb >short.glb && mapwright generate small.yaml -o saved.json");
    static const char *const cases[][2] = {
        {"mapwright generate bad.yaml -o x.glb", "bad.yaml:7:31: unknown option \"wieght\" for a piece"},
        {"mapwright generate seeded.yaml", "seeded.yaml:7:1: a recipe has no seed"},
        {"mapwright generate empty.yaml", "empty.yaml: a recipe is a map"},
        {"mapwright generate none.yaml", "none.yaml: cannot be read: No such file"},
        {"mapwright generate kits", "kits: cannot be read: It is a folder"},
        {"mapwright generate kits/mine/cap.glb", "is a model, not a recipe"},
        {"mapwright generate saved.json", "is a saved level, not a recipe"},
        {"mapwright export small.yaml -o x.glb", "is not a saved level"},
        {"mapwright generate small.yaml --set count=-3", "setting \"count=-3\": \"count\" must be"},
        {"mapwright generate small.yaml --set pieces.cap.file=none.glb", "none.glb: cannot be read"},
        {"mapwright generate small.yaml --set pieces.cap.file=short.glb -o x.glb", "short.glb: "},
        {"mapwright generate small.yaml --max-memory 64K", "--max-memory"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) assert_fails(cases[i][0], 2, cases[i][1]);
}

static void rules_that_cannot_be_met_exit_with_1(void **state) {
    (void)state;
    assert_fails("mapwright generate small.yaml --set count=2 -o x.glb", 1, "small.yaml: ");
    assert_fails("mapwright check small.yaml --set count=2", 1, "\"count\"");
    outcome batch = run("mapwright batch small.yaml --set count=2 --seeds 3..4 -o failed.csv");
    assert_int_equal(batch.code, 1);
    assert_contains(batch.errors, "2 of 2 seeds failed, the first being seed 3: ");
    assert_contains(succeed("cat failed.csv").out, "\n4,0,,");
}

static void a_failed_write_leaves_every_file_as_it_was(void **state) {
    (void)state;
    succeed("echo old | tee old.json old.glb >old && mkdir folder.glb");
    assert_fails("mapwright generate small.yaml -o old.json -o none/x.glb", 2, "there is no folder none/");
    assert_fails("mapwright generate small.yaml -o old.json -o folder.glb", 2, "folder.glb: is a folder");
    assert_fails("ulimit -f 64; mapwright generate small.yaml -o old.json -o old.glb", 2,
                 "old.glb: cannot be written");
    assert_same_file("old.json", "old");
    assert_same_file("old.glb", "old");
    assert_fails("mapwright describe >/dev/full", 2, "standard output cannot be written");
}

static void no_output_replaces_an_input(void **state) {
    (void)state;
    scratch_write("work/recipe.json", "{}");
    assert_fails("mapwright generate recipe.json -o ./recipe.json", 2, "is the recipe, which would be lost");
    assert_fails("mapwright generate small.yaml -o kits/../kits/mine/cap.glb", 2, "is an asset of this level");
    assert_same_file("kits/mine/cap.glb", SOURCE_FOLDER "/examples/kits/mine/cap.glb");
}

static void new_works_from_any_folder_and_overwrites_nothing(void **state) {
    (void)state;
    /* Its last line is the command to run next. */
    succeed("mkdir far && cd far && eval \"$(mapwright new \"Zo\xc3\xab's map\" | tail -n 1) --size 64 --set "
            "count=40\"");
    assert_int_equal(access("far/Zo\xc3\xab's map/mine.png", R_OK), 0);
    succeed("cd far && mapwright new && mapwright new modules -o second.yaml");
    assert_same_file("far/second.yaml", EXAMPLE_RECIPE);
    assert_fails("mapwright new far", 2, "far/mine.yaml: already exists");
    assert_fails("mapwright new modulse", 2, "did you mean \"modules\"?");
    assert_fails("ulimit -f 8; mapwright new half/made", 2, "cannot be written");
}

/* Adds what the terminal shows to `screen` until that holds `wanted`. False if it never does. */
static bool await(int terminal, char *screen, size_t size, const char *wanted) {
    struct pollfd waiting = {.fd = terminal, .events = POLLIN};
    for (size_t length = strlen(screen); !strstr(screen, wanted);) {
        ssize_t count = poll(&waiting, 1, 60000) == 1 ? read(terminal, screen + length, size - length - 1) : 0;
        if (count <= 0) return false;
        length += (size_t)count;
    }
    return true;
}

static void a_terminal_shows_a_bar_and_ctrl_c_changes_no_file(void **state) {
    (void)state;
    size_t files = scratch_count("work");
    int terminal = posix_openpt(O_RDWR | O_NOCTTY), status = 0;
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    pid_t child = fork();
    if (child == 0) {
        signal(SIGINT, SIG_DFL);
        dup2(open(ptsname(terminal), O_RDWR | O_NOCTTY), STDERR_FILENO);
        execlp("mapwright", "mapwright", "batch", "small.yaml", "--seeds", "1..1000000", "-o", "long.csv",
               (char *)NULL);
        _exit(127);
    }
    assert_true(child > 0);
    char screen[1 << 14] = "";
    bool has_bar = await(terminal, screen, sizeof screen, "-] generating");
    kill(child, SIGINT);
    bool is_erased = await(terminal, screen, sizeof screen, "\r\033[KCancelled; no file was changed.");
    waitpid(child, &status, 0);
    close(terminal);
    assert_true(has_bar && is_erased);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
    assert_int_equal(scratch_count("work"), files);
}

static void an_edit_replaces_the_level_or_leaves_it_be(void **state) {
    (void)state;
    succeed("mapwright generate small.yaml -o edited.json && cp edited.json before.json");
    assert_fails("mapwright edit edited.json --reroll m0 --remove m0 -o edited.json", 1, "cannot remove m0");
    assert_fails("mapwright edit edited.json --swap m1=castle -o edited.json", 2, "no \"castle\"");
    succeed("cmp edited.json before.json");
    succeed("mapwright edit edited.json --reroll m0 --set count=15 -o edited.json -o edited.glb");
    succeed("mapwright check edited.json && mapwright export edited.json -o twin.glb && cmp edited.glb twin.glb");
    assert_contains(succeed("mapwright export edited.json -o twin.glb --json").out, "\"pieces\": 15");
    succeed("rm edited.json edited.glb before.json twin.glb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_go_to_stdout),
        cmocka_unit_test(a_piece_is_rigged_checked_and_drawn),
        cmocka_unit_test(the_page_of_options_is_current),
        cmocka_unit_test(a_level_is_generated_exported_and_checked),
        cmocka_unit_test(results_come_as_json),
        cmocka_unit_test(a_search_gives_a_gallery_and_any_of_its_levels),
        cmocka_unit_test(bad_usage_exits_with_2),
        cmocka_unit_test(bad_input_exits_with_2),
        cmocka_unit_test(rules_that_cannot_be_met_exit_with_1),
        cmocka_unit_test(a_failed_write_leaves_every_file_as_it_was),
        cmocka_unit_test(no_output_replaces_an_input),
        cmocka_unit_test(new_works_from_any_folder_and_overwrites_nothing),
        cmocka_unit_test(a_terminal_shows_a_bar_and_ctrl_c_changes_no_file),
        cmocka_unit_test(an_edit_replaces_the_level_or_leaves_it_be),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
