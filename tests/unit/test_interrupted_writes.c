/* A full disk, a kill and a closed pipe, for every command that writes: each file is as it was, or whole. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for F_NOTIFY and F_SETSIG */

#include "support/example.h"
#include "support/straight.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_FILES = 6, NO_NOTICES = 126 };

static const char OLD[] = "old\n";

/* Each writes `files` into out/, from the folder above that. */
static const struct command {
    const char *line, *files[MOST_FILES];
} commands[] = {
    {"generate cave.yaml -o out/a.json -o out/a.tmx -o out/a.gltf", {"a.json", "a.tmx", "a.gltf", "a.bin"}},
    {"export level.json -o out/a.txt -o out/a.obj", {"a.txt", "a.obj", "a.mtl"}},
    {"edit level.json --reroll r0_0 -o out/a.json -o out/a.glb", {"a.json", "a.glb"}},
    {"check level.json -o out/a.txt -o out/a.png --size 64", {"a.txt", "a.png"}},
    {"batch ball.yaml --seeds 1..2 -o out/a.csv -o out/a.html", {"a.csv", "a.html"}},
    {"batch cave.yaml --seeds 1..2 -o 'out/{seed}.json' -o 'out/{seed}.glb'",
     {"1.json", "1.glb", "2.json", "2.glb"}},
    {"merge table.csv -o out/a.csv -o out/a.html", {"a.csv", "a.html"}},
    {"search ball.yaml --maximize volume --budget 2 -o out/a.population.json -o out/a.glb -o 'out/{rank}.json'",
     {"a.population.json", "a.glb", "1.json", "2.json"}},
#ifdef MAPWRIGHT_HAS_LIBLINEAR
    {"learn sorted -o out/taste.json", {"taste.json"}},
#endif
    {"rig straight.glb -o out/a.glb -o out/a.png --size 64", {"a.glb", "a.png"}},
};

typedef struct mishap {
    rlim_t room; /* bytes that a file may have; 0 for any number */
    int signal;  /* that comes with a write in `folder` */
    const char *folder;
    bool is_at_rename; /* it comes when a file there is renamed instead */
    bool is_unread;    /* nobody reads its results and errors */
} mishap;

static char errors[1 << 12];

/* The system sends the signal itself, so it never comes too early or too late. */
static void arrange_signal(mishap mishap) {
#ifdef F_NOTIFY
    int folder = open(mishap.folder, O_RDONLY);
    signal(mishap.signal, SIG_DFL);
    if (fcntl(folder, F_SETSIG, mishap.signal) == 0 &&
        fcntl(folder, F_NOTIFY, mishap.is_at_rename ? DN_RENAME : DN_MODIFY) == 0)
        return;
#endif
    _exit(NO_NOTICES);
}

/* The exit code, or minus the signal that ended it. */
static int run(const char *line, mishap mishap) {
    char script[512];
    int ends[2], status = 0;
    snprintf(script, sizeof script, "exec \"$0\" %s", line);
    assert_int_equal(pipe(ends), 0);
    if (mishap.is_unread) close(ends[0]);
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO), dup2(ends[1], STDERR_FILENO);
        signal(SIGPIPE, SIG_DFL);
        if (mishap.room) setenv("GCOV_PREFIX", "coverage", 1); /* or the limit would cut the real counts short */
        if (mishap.room) setrlimit(RLIMIT_FSIZE, &(struct rlimit){mishap.room, mishap.room});
        if (mishap.signal) arrange_signal(mishap);
        execl("/bin/sh", "sh", "-c", script, BUILD_FOLDER "/mapwright", (char *)NULL);
        _exit(127);
    }
    close(ends[1]);
    size_t length = 0;
    for (ssize_t count;
         !mishap.is_unread && (count = read(ends[0], errors + length, sizeof errors - 1 - length)) > 0;)
        length += (size_t)count;
    errors[length] = '\0';
    for (char rest[512]; !mishap.is_unread && read(ends[0], rest, sizeof rest) > 0;)
        continue; /* or it would wait */
    if (!mishap.is_unread) close(ends[0]);
    assert_int_equal(waitpid(child, &status, 0), child);
    if (WIFEXITED(status) && WEXITSTATUS(status) == NO_NOTICES) skip();
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

static void expect(const char *line, mishap mishap, int outcome) {
    int got = run(line, mishap);
    if (got != outcome) fail_msg("%s: ended with %d, not %d: %s", line, got, outcome, errors);
}

static scratch_path path_in(const char *folder, const char *name) {
    char path[128];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return scratch(path);
}

static scratch_path whole_file(const struct command *command, const char *name) {
    char folder[32];
    snprintf(folder, sizeof folder, "whole%d", (int)(command - commands));
    return path_in(folder, name);
}

/* Gives the number of files. The last out/ is set aside, with whatever it holds. */
static size_t put_old_files(const struct command *command) {
    static int turn;
    char name[128];
    snprintf(name, sizeof name, "used%d", turn++);
    rename("out", name);
    for (const char *const *file = command->files; *file; file++) {
        snprintf(name, sizeof name, "out/%s", *file);
        scratch_write(name, OLD);
    }
    return scratch_count("out");
}

/* Fails if a file is neither old nor whole. Tables and pages hold times, so only their ends can be compared. */
static size_t count_replaced(const struct command *command) {
    size_t count = 0;
    for (const char *const *name = command->files; *name; name++) {
        size_t size, whole_size;
        char *found = read_whole_file(path_in("out", *name).text, &size);
        char *whole = read_whole_file(whole_file(command, *name).text, &whole_size);
        assert_true(found && whole);
        bool is_old = strcmp(found, OLD) == 0, has_times = strstr(*name, ".csv") || strstr(*name, ".html");
        size_t compared = has_times ? 16 : whole_size;
        bool is_whole =
            size >= compared && memcmp(found + size - compared, whole + whole_size - compared, compared) == 0;
        free(found), free(whole);
        if (!is_old && !is_whole) fail_msg("%s: %s is neither old nor whole", command->line, *name);
        count += !is_old;
    }
    return count;
}

static int set_up(void **state) {
    (void)state;
    scratch_write("cave.yaml", "generator: cavern\nrooms: [2, 1]\nroom_size: 8\n");
    scratch_write("ball.yaml", "generator: shape\nnodes: { a: { sphere: { radius: [1, 2], segments: 8 } } }\n");
    assert_int_equal(chdir(scratch("").text), 0);
    model_shelf shelf;
    shelf_open(&shelf, NULL);
    model straight = straight_make(&shelf, 3);
    straight_write(&shelf, &straight, "straight.glb");
    shelf_close(&shelf);
    expect("generate cave.yaml -o level.json", (mishap){0}, 0);
    expect("batch ball.yaml --seeds 1..5 -o table.csv -o 'sorted/good/{seed}.json'", (mishap){0}, 0);
    expect("batch ball.yaml --seeds 6..10 -o 'sorted/bad/{seed}.json'", (mishap){0}, 0);
    for (const struct command *command = commands; command < commands + COUNT_OF(commands); command++) {
        put_old_files(command);
        expect(command->line, (mishap){0}, 0);
        assert_int_equal(rename("out", whole_file(command, "").text), 0);
    }
    return 0;
}

/* There is room for the smaller files, and for nearly all of the largest. */
static void a_full_disk_is_an_error_that_leaves_nothing_behind(void **state) {
    (void)state;
    for (const struct command *command = commands; command < commands + COUNT_OF(commands); command++) {
        size_t count = put_old_files(command);
        off_t largest = 0;
        for (const char *const *name = command->files; *name; name++) {
            struct stat status;
            assert_int_equal(stat(whole_file(command, *name).text, &status), 0);
            if (status.st_size > largest) largest = status.st_size;
        }
        expect(command->line, (mishap){.room = (rlim_t)(largest - largest / 10)}, 2);
        assert_contains(errors, "cannot be written: File too large");
        /* Each level of a pattern is put in place by itself. */
        assert_in_range(count_replaced(command), 0, strchr(command->line, '{') ? count - 1 : 0);
        assert_int_equal(scratch_count("out"), count);
    }
}

static void a_kill_leaves_each_file_old_or_whole(void **state) {
    (void)state;
    for (const struct command *command = commands; command < commands + COUNT_OF(commands); command++) {
        size_t count = put_old_files(command);
        expect(command->line, (mishap){.signal = SIGKILL, .folder = "out"}, -SIGKILL);
        assert_int_equal(count_replaced(command), 0);
        expect(command->line, (mishap){.signal = SIGKILL, .folder = "out", .is_at_rename = true}, -SIGKILL);
        assert_true(count_replaced(command) > 0);
        expect(command->line, (mishap){0}, 0); /* what they left is not in the way */
        assert_int_equal(count_replaced(command), count);
    }
}

static void a_request_to_stop_leaves_nothing_behind(void **state) {
    (void)state;
    for (const struct command *command = commands; command < commands + COUNT_OF(commands); command++) {
        size_t count = put_old_files(command);
        expect(command->line, (mishap){.signal = SIGTERM, .folder = "out"}, -SIGTERM);
        assert_true(!strstr(errors, "no file was changed") || count_replaced(command) == 0);
        count_replaced(command);
        assert_int_equal(scratch_count("out"), count);
    }
}

static void a_closed_pipe_stops_no_write(void **state) {
    (void)state;
    for (const struct command *command = commands; command < commands + COUNT_OF(commands); command++) {
        size_t count = put_old_files(command);
        expect(command->line, (mishap){.is_unread = true}, 0);
        assert_int_equal(count_replaced(command), count);
    }
}

static void new_can_be_run_again_after_any_of_them(void **state) {
    (void)state;
    expect("new modules fresh", (mishap){.room = 100}, 2);
    assert_int_not_equal(access("fresh", F_OK), 0);
    scratch_write("fresh/kits/mine/mine", OLD);
    expect("new modules fresh", (mishap){.room = 100, .signal = SIGKILL, .folder = "fresh/kits/mine"}, -SIGKILL);
    expect("new modules fresh", (mishap){.room = 1 << 24, .signal = SIGKILL, .folder = "fresh"}, -SIGKILL);
    assert_int_not_equal(access("fresh/mine.yaml", F_OK), 0);
    expect("new modules fresh", (mishap){.is_unread = true}, 0);
    assert_same_file("fresh/mine.yaml", EXAMPLE_RECIPE);
    assert_same_file("fresh/kits/mine/cap.glb", SOURCE_FOLDER "/examples/kits/mine/cap.glb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_disk_is_an_error_that_leaves_nothing_behind),
        cmocka_unit_test(a_kill_leaves_each_file_old_or_whole),
        cmocka_unit_test(a_request_to_stop_leaves_nothing_behind),
        cmocka_unit_test(a_closed_pipe_stops_no_write),
        cmocka_unit_test(new_can_be_run_again_after_any_of_them),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
