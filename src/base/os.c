#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): this is how POSIX is asked for */
#define _DEFAULT_SOURCE   /* NOLINT(bugprone-reserved-identifier): and madvise */

#include "base/os.h"

#include "base/path.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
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
