/* os.h for POSIX systems. */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): this is how POSIX is asked for */
#define _GNU_SOURCE       /* NOLINT(bugprone-reserved-identifier): and madvise, prlimit and environ */

#include "base/os.h"

#ifndef _WIN32

#include "base/path.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

uint32_t os_processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : (uint32_t)count;
}

void *os_allocate(size_t size) {
    char *memory = malloc(size);
#ifdef MADV_HUGEPAGE
    const size_t huge_page = 2 << 20, lead = (huge_page - (uintptr_t)memory % huge_page) % huge_page;
    if (memory && size >= 8 * huge_page)
        (void)madvise(memory + lead, (size - lead) / huge_page * huge_page, MADV_HUGEPAGE);
#endif
    return memory;
}

double os_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void os_sleep(double seconds) {
    struct timespec length = {.tv_sec = (time_t)seconds};
    length.tv_nsec = (long)((seconds - (double)length.tv_sec) * 1e9);
    (void)nanosleep(&length, NULL);
}

typedef struct worker {
    pthread_t thread;
    void (*function)(void *user, uint32_t worker);
    void *user;
    uint32_t index;
} worker;

static void *worker_main(void *argument) {
    worker *self = argument;
    self->function(self->user, self->index);
    return NULL;
}

void os_run_threads(uint32_t count, void (*function)(void *user, uint32_t worker), void *user) {
    worker workers[255];
    uint32_t started = 0;
    for (; started + 1 < count && started < COUNT_OF(workers); started++) {
        workers[started] = (worker){.function = function, .user = user, .index = started + 1};
        if (pthread_create(&workers[started].thread, NULL, worker_main, &workers[started]) != 0) break;
    }
    function(user, 0);
    for (uint32_t i = 0; i < started; i++) pthread_join(workers[i].thread, NULL);
}

const char *os_reason(void) {
    return strerror(errno);
}

FILE *os_open_to_read(const char *path, uint64_t *size, const char **reason) {
    /* Without O_NONBLOCK, opening a pipe would wait for ever. */
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    FILE *file = NULL;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        *reason = os_reason();
    } else if (!S_ISREG(status.st_mode)) {
        *reason = S_ISDIR(status.st_mode) ? "It is a folder" : "It is not a regular file";
    } else {
        *size = (uint64_t)status.st_size;
        file = fdopen(descriptor, "rb");
        *reason = os_reason();
    }
    if (!file && descriptor >= 0) close(descriptor);
    return file;
}

FILE *os_create_beside(arena *arena, const char *path, const char **temporary) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
        return NULL;
    }
    int folder_length = (int)(path_name(path) - path);
    for (int attempt = 0; attempt < 10000; attempt++) {
        *temporary = text_format(arena, "%.*s.mapwright-%ld-%d.tmp", folder_length, path, (long)getpid(), attempt);
        if (!*temporary) return NULL;
        FILE *file = fopen(*temporary, "wbx");
        if (file && exists) (void)fchmod(fileno(file), status.st_mode & 0777);
        if (file || errno != EEXIST) return file;
    }
    return NULL;
}

bool os_close_written(FILE *file) {
    bool written = fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
    int reason = errno;
    if (fclose(file) != 0) return false;
    errno = reason;
    return written;
}

FILE *os_open_alone(const char *path, bool *is_taken) {
    int descriptor = open(path, O_RDWR | O_CREAT | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC, 0666);
    /* A file system that has no locks is used without one. */
    *is_taken = descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    FILE *file = descriptor >= 0 && !*is_taken ? fdopen(descriptor, "r+b") : NULL;
    if (!file && descriptor >= 0) close(descriptor);
    return file;
}

/* Once it is closed, another process may have taken it. */
void os_close_and_remove(FILE *held, const char *path) {
    os_remove(path);
    (void)fclose(held);
}

bool os_cut_short(FILE *file, uint64_t size) {
    return fseeko(file, (off_t)size, SEEK_SET) == 0 && ftruncate(fileno(file), (off_t)size) == 0;
}

bool os_make_folders(char *path) {
    for (char *slash = strchr(path + (*path == '/'), '/'); slash; slash = strchr(slash + 1, '/')) {
        struct stat status;
        *slash = '\0';
        bool is_there = stat(path, &status) == 0 || mkdir(path, 0777) == 0 || errno == EEXIST;
        *slash = '/';
        TRY(is_there);
    }
    return true;
}

bool os_replace(const char *temporary, const char *path) {
    return rename(temporary, path) == 0;
}

void os_remove(const char *path) {
    (void)remove(path);
}

const char *os_absolute_path(arena *arena, const char *path) {
    char resolved[PATH_MAX];
    char *start = text_copy(arena, path);
    if (!start) return NULL;
    for (char *slash = strrchr(start, '/'); slash; slash = strrchr(start, '/')) {
        *slash = '\0';
        if (realpath(slash == start ? "/" : start, resolved))
            return path_join(arena, resolved, path + (slash - start) + 1);
    }
    if (realpath(".", resolved)) return path_join(arena, resolved, path);
    context_record(arena->context, MW_ERROR_IO, "cannot find the current folder: %s", os_reason());
    return NULL;
}

/* `name` is the end of `path`. */
static bool mend_name(char *path, char *name) {
    char first = *name;
    *name = '\0';
    DIR *folder = opendir(name == path ? "." : path);
    *name = first;
    size_t matches = 0;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        if (!text_equals_loosely(entry->d_name, name)) continue;
        memcpy(name, entry->d_name, strlen(name));
        matches++;
    }
    if (folder) closedir(folder);
    return matches == 1;
}

void os_mend_letter_case(char *path) {
    char mended[PATH_MAX];
    size_t length = strlen(path);
    if (length >= sizeof mended || access(path, F_OK) == 0) return;
    for (size_t start = *path == '/', end; start < length; start = end + 1) {
        end = start + strcspn(path + start, "/");
        size_t copied = start - (start > 0);
        memcpy(mended + copied, path + copied, end - copied);
        mended[end] = '\0';
        if (access(mended, F_OK) != 0 && !mend_name(mended, mended + start)) return;
        if (end == length) memcpy(path, mended, length);
    }
}

/* ---- Running a program ---- */

#ifndef __linux__
extern char **environ;
#endif

enum { STREAM_COUNT = 3 };

typedef struct child {
    pid_t id;
    struct pollfd streams[STREAM_COUNT]; /* our ends of its input, output and errors; -1 once closed */
    LIST(char) written[STREAM_COUNT];
    size_t sent;
} child;

static void close_stream(int *descriptor) {
    if (*descriptor >= 0) close(*descriptor);
    *descriptor = -1;
}

/* Socket pairs stand in for pipes, as only they can be written to without the risk of SIGPIPE. They close on exec,
 * or a program that another thread starts would hold them open. Returns 0 or an error number. */
static int child_start(child *child, const os_command *command) {
    int theirs[STREAM_COUNT] = {-1, -1, -1};
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) return error;
    for (int i = 0; !error && i < STREAM_COUNT; i++) {
        int ends[2] = {-1, -1};
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0) {
            child->streams[i] = (struct pollfd){.fd = ends[0], .events = i == 0 ? POLLOUT : POLLIN};
            theirs[i] = fcntl(ends[1], F_DUPFD_CLOEXEC, STREAM_COUNT); /* in case our own streams are closed */
        }
        error = theirs[i] < 0 ? errno : posix_spawn_file_actions_adddup2(&actions, theirs[i], i);
        close_stream(&ends[1]);
    }
    union {
        const char *const *given;
        char *const *wanted;
    } arguments = {command->arguments};
    if (!error) error = posix_spawnp(&child->id, command->arguments[0], &actions, NULL, arguments.wanted, environ);
    posix_spawn_file_actions_destroy(&actions);
    for (int i = 0; i < STREAM_COUNT; i++) close_stream(&theirs[i]);
#ifdef __linux__
    struct rlimit most = {command->most_memory, command->most_memory};
    if (!error) (void)prlimit(child->id, RLIMIT_AS, &most, NULL);
#endif
    return error;
}

static bool is_passing(ssize_t result) {
    return result < 0 && (errno == EINTR || errno == EAGAIN);
}

static void child_feed(child *child, const os_command *command) {
    ssize_t size = send(child->streams[0].fd, command->input + child->sent, command->input_size - child->sent,
                        MSG_NOSIGNAL | MSG_DONTWAIT);
    if (is_passing(size)) return;
    if (size > 0) child->sent += (size_t)size;
    if (size < 0 || child->sent == command->input_size) {
        (void)shutdown(child->streams[0].fd, SHUT_WR);
        close_stream(&child->streams[0].fd);
    }
}

static bool child_read(arena *arena, child *child, int stream) {
    const size_t most = 16384, count = child->written[stream].count;
    TRY(LIST_RESERVE(arena, child->written[stream], count + most));
    ssize_t size = recv(child->streams[stream].fd, child->written[stream].items + count, most, MSG_DONTWAIT);
    if (size > 0)
        child->written[stream].count += (size_t)size;
    else if (!is_passing(size))
        close_stream(&child->streams[stream].fd);
    return true;
}

static bool child_follow(arena *arena, child *child, const os_command *command, os_outcome *outcome) {
    const int patience = 20; /* milliseconds between looks at the clock and at the caller's wish to cancel */
    while (child->streams[1].fd >= 0 || child->streams[2].fd >= 0) {
        TRY(progress(arena->context, command->stage, command->done));
        if (os_seconds() > command->deadline) {
            outcome->ending = OS_TIMED_OUT;
            return true;
        }
        int ready = poll(child->streams, STREAM_COUNT, patience);
        if (ready < 0 && !is_passing(ready))
            return fail(arena->context, MW_ERROR_IO, "cannot wait for %s: %s", command->arguments[0], os_reason());
        if (ready <= 0) continue;
        if (child->streams[0].revents) child_feed(child, command);
        for (int i = 1; i < STREAM_COUNT; i++)
            if (child->streams[i].revents) TRY(child_read(arena, child, i));
    }
    TRY(LIST_PUSH(arena, child->written[1], '\0') && LIST_PUSH(arena, child->written[2], '\0'));
    outcome->output = child->written[1].items, outcome->errors = child->written[2].items;
    return true;
}

/* One that has closed its streams has nothing more to say, so it is killed too. It is looked for first, because its
 * id may be another's by now if the caller ignores SIGCHLD. */
static void child_end(const child *child) {
    if (waitpid(child->id, NULL, WNOHANG) != 0) return;
    (void)kill(child->id, SIGKILL);
    while (waitpid(child->id, NULL, 0) < 0 && errno == EINTR) continue;
}

bool os_run_program(arena *arena, const os_command *command, os_outcome *outcome) {
    child child = {.streams = {{.fd = -1}, {.fd = -1}, {.fd = -1}}};
    int error = child_start(&child, command);
    *outcome = (os_outcome){error ? OS_NOT_FOUND : OS_RAN, "", ""};
    bool is_fine = error ? error == ENOENT : child_follow(arena, &child, command, outcome);
    if (!error) child_end(&child);
    for (int i = 0; i < STREAM_COUNT; i++) close_stream(&child.streams[i].fd);
    if (error && !is_fine)
        return fail(arena->context, MW_ERROR_IO, "cannot run %s: %s", command->arguments[0], strerror(error));
    return is_fine;
}

#endif
