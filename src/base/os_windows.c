/* os.h for Windows, whose calls take UTF-16. Elsewhere this file is empty. */
#include "base/os.h"

#ifdef _WIN32

#include "base/path.h"
#include "base/text.h"

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <share.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

typedef struct wide_path {
    wchar_t text[4096];
} wide_path;

static bool widen(const char *path, wide_path *wide) {
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text, COUNT_OF(wide->text))) return true;
    errno = GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EILSEQ;
    return false;
}

uint32_t os_processor_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors < 1 ? 1 : system.dwNumberOfProcessors;
}

void *os_allocate(size_t size) {
    return malloc(size);
}

double os_seconds(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}

void os_sleep(double seconds) {
    Sleep((DWORD)(seconds * 1000 + 0.999));
}

typedef struct worker {
    HANDLE thread;
    void (*function)(void *user, uint32_t worker);
    void *user;
    uint32_t index;
} worker;

static unsigned __stdcall worker_main(void *argument) {
    worker *self = argument;
    self->function(self->user, self->index);
    return 0;
}

void os_run_threads(uint32_t count, void (*function)(void *user, uint32_t worker), void *user) {
    const unsigned stack = 8 << 20; /* as on Linux; the default is an eighth of that */
    worker workers[255];
    uint32_t started = 0;
    for (; started + 1 < count && started < COUNT_OF(workers); started++) {
        worker *next = &workers[started];
        *next = (worker){.function = function, .user = user, .index = started + 1};
        next->thread =
            (HANDLE)_beginthreadex(NULL, stack, worker_main, next, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
        if (!next->thread) break;
    }
    function(user, 0);
    for (uint32_t i = 0; i < started; i++) {
        WaitForSingleObject(workers[i].thread, INFINITE);
        CloseHandle(workers[i].thread);
    }
}

const char *os_reason(void) {
    return strerror(errno);
}

static bool is_folder(const wide_path *path) {
    DWORD attributes = GetFileAttributesW(path->text);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
}

static FILE *open_file(const char *path, int flags, int sharing, const char *mode) {
    wide_path wide;
    if (!widen(path, &wide)) return NULL;
    if (is_folder(&wide)) {
        errno = EISDIR;
        return NULL;
    }
    int descriptor = _wsopen(wide.text, flags | _O_BINARY | _O_NOINHERIT, sharing, _S_IREAD | _S_IWRITE);
    FILE *file = descriptor >= 0 ? _fdopen(descriptor, mode) : NULL;
    if (!file && descriptor >= 0) _close(descriptor);
    return file;
}

FILE *os_open_to_read(const char *path, uint64_t *size, const char **reason) {
    FILE *file = open_file(path, _O_RDONLY, _SH_DENYNO, "rb");
    struct _stat64 status;
    *reason = errno == EISDIR ? "It is a folder" : os_reason();
    if (!file) return NULL;
    if (_fstat64(_fileno(file), &status) == 0 && (status.st_mode & _S_IFMT) == _S_IFREG) {
        *size = (uint64_t)status.st_size;
        return file;
    }
    (void)fclose(file);
    *reason = "It is not a regular file";
    return NULL;
}

FILE *os_create_beside(arena *arena, const char *path, const char **temporary) {
    wide_path wide;
    if (!widen(path, &wide)) return NULL;
    errno = is_folder(&wide) ? EISDIR : EEXIST;
    int folder_length = (int)(path_name(path) - path);
    for (int attempt = 0; attempt < 10000 && errno == EEXIST; attempt++) {
        *temporary = text_format(arena, "%.*s.mapwright-%d-%d.tmp", folder_length, path, _getpid(), attempt);
        if (!*temporary) return NULL;
        FILE *file = open_file(*temporary, _O_WRONLY | _O_CREAT | _O_EXCL, _SH_DENYNO, "wb");
        if (file) return file;
    }
    return NULL;
}

bool os_close_written(FILE *file) {
    bool written = fflush(file) == 0 && _commit(_fileno(file)) == 0;
    int reason = errno;
    if (fclose(file) != 0) return false;
    errno = reason;
    return written;
}

FILE *os_open_alone(const char *path, bool *is_taken) {
    FILE *file = open_file(path, _O_RDWR | _O_CREAT, _SH_DENYWR, "r+b");
    *is_taken = !file && errno == EACCES && _doserrno == ERROR_SHARING_VIOLATION;
    return file;
}

/* An open file cannot be removed, so one that another process takes meanwhile stays. */
void os_close_and_remove(FILE *held, const char *path) {
    (void)fclose(held);
    os_remove(path);
}

bool os_cut_short(FILE *file, uint64_t size) {
    return _fseeki64(file, (int64_t)size, SEEK_SET) == 0 && _chsize_s(_fileno(file), (int64_t)size) == 0;
}

bool os_make_folders(char *path) {
    /* A drive or a server on the way cannot be made, so only the last folder decides. */
    bool is_there = true;
    for (char *slash = strpbrk(path + (*path != '\0'), "/\\"); slash; slash = strpbrk(slash + 1, "/\\")) {
        const char kept = *slash;
        wide_path wide;
        *slash = '\0';
        is_there = widen(path, &wide) && (is_folder(&wide) || _wmkdir(wide.text) == 0 || errno == EEXIST);
        *slash = kept;
    }
    return is_there;
}

bool os_replace(const char *temporary, const char *path) {
    wide_path from, to;
    TRY(widen(temporary, &from) && widen(path, &to));
    if (MoveFileExW(from.text, to.text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) return true;
    errno = GetLastError() == ERROR_FILE_NOT_FOUND || GetLastError() == ERROR_PATH_NOT_FOUND ? ENOENT : EACCES;
    return false;
}

void os_remove(const char *path) {
    wide_path wide;
    if (widen(path, &wide)) (void)_wremove(wide.text);
}

/* Windows finds a file in any letter case by itself. */
void os_mend_letter_case(char *path) {
    (void)path;
}

/* Windows folds "a/.." away before it follows a link, so there are none to resolve. */
const char *os_absolute_path(arena *arena, const char *path) {
    wide_path wide, whole;
    char narrow[3 * COUNT_OF(whole.text)];
    if (widen(*path ? path : ".", &wide) && _wfullpath(whole.text, wide.text, COUNT_OF(whole.text)) &&
        WideCharToMultiByte(CP_UTF8, 0, whole.text, -1, narrow, sizeof narrow, NULL, NULL))
        return path_join(arena, "", narrow);
    context_record(arena->context, MW_ERROR_IO, "%s: its full path cannot be found: %s", path, os_reason());
    return NULL;
}

bool os_run_program(arena *arena, const os_command *command, os_outcome *outcome) {
    *outcome = (os_outcome){OS_NOT_FOUND, "", ""};
    return fail(arena->context, MW_ERROR_IO,
                "the library cannot run %s on Windows; use the native solver, or fetch the level from the service",
                command->arguments[0]);
}

#endif
