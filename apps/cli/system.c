#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): this is how POSIX is asked for */

#include "system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* A handler has no other way to tell, and may run on any thread. */
static atomic_int stop_signal;

static void note_stop(int number) {
    stop_signal = number;
}

void system_start(void) {
    /* An output file must not take the place of a closed stream. Writes to this stand-in still fail. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0) (void)open("/dev/null", O_RDONLY);

    struct sigaction stop = {.sa_handler = note_stop, .sa_flags = SA_RESTART}, before;
    sigemptyset(&stop.sa_mask);
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    /* One that is ignored, as under nohup, stays so. */
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++)
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(numbers[i], &stop, NULL);
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}

int system_stop_signal(void) {
    return stop_signal;
}

void system_await_stop_signal(void) {
    /* Another thread may be the one that takes the signal, so this one cannot count on being woken. */
    while (!stop_signal) nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
}

void system_obey_stop_signal(void) {
    if (!stop_signal) return;
    (void)signal(stop_signal, SIG_DFL);
    (void)raise(stop_signal);
}

void system_keep_freed_memory(void) {
#ifdef __GLIBC__
    (void)mallopt(M_MMAP_THRESHOLD, 32 << 20); /* the most that it accepts */
    (void)mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

void system_share_freed_memory(void) {
#ifdef __GLIBC__
    (void)mallopt(M_ARENA_MAX, 1);
#endif
}

double system_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int system_terminal_width(void) {
    const char *terminal = getenv("TERM");
    if (!isatty(STDERR_FILENO) || (terminal && strcmp(terminal, "dumb") == 0)) return 0;
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

bool system_output_has_colour(void) {
    const char *terminal = getenv("TERM"), *refusal = getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0) && !(refusal && *refusal);
}

entry_kind system_entry(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return lstat(path, &status) == 0 ? ENTRY_OTHER : ENTRY_NONE;
    return S_ISREG(status.st_mode) ? ENTRY_FILE : S_ISDIR(status.st_mode) ? ENTRY_FOLDER : ENTRY_OTHER;
}

uint64_t system_file_size(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

bool system_is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool system_list_folder(const char *path, bool (*visit)(void *user, const char *name), void *user) {
    DIR *folder = opendir(path);
    if (!folder) return false;
    const struct dirent *entry;
    do {
        errno = 0;
        entry = readdir(folder);
    } while (entry && visit(user, entry->d_name));
    int reason = errno;
    closedir(folder);
    errno = reason;
    return !entry && reason == 0;
}

bool system_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool system_write_new(const char *path, const void *data, size_t size) {
    char temporary[PATH_MAX + 48];
    const char *slash = strrchr(path, '/');
    (void)snprintf(temporary, sizeof temporary, "%.*s.mapwright-%ld.tmp", slash ? (int)(slash + 1 - path) : 0, path,
                   (long)getpid());
    (void)unlink(temporary); /* of a run that was killed */
    FILE *stream = fopen(temporary, "wbx");
    if (!stream) return false;
    bool is_whole = fwrite(data, 1, size, stream) == size;
    is_whole = fclose(stream) == 0 && is_whole;
    /* Unlike rename, link fails if the name has been taken meanwhile, but not every file system has it. */
    bool is_there = is_whole && (link(temporary, path) == 0 || (errno != EEXIST && rename(temporary, path) == 0));
    int reason = errno;
    (void)unlink(temporary);
    errno = reason;
    return is_there;
}
