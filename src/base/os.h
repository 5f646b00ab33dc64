/* Everything that the library asks of the operating system. Paths are UTF-8. */
#ifndef BASE_OS_H
#define BASE_OS_H

#include "base/arena.h"

#include <stdio.h>

uint32_t os_processor_count(void);

/* malloc, with a hint that a large block will be used whole. Faulting it in page by page would otherwise take as
 * long as filling it. */
void *os_allocate(size_t size);

/* Seconds on a steady clock. */
double os_seconds(void);

void os_sleep(double seconds);

/* Runs `function` on the calling thread (as worker 0) and on up to `count` - 1 more, and waits for them. If a
 * thread cannot be started, fewer run. */
void os_run_threads(uint32_t count, void (*function)(void *user, uint32_t worker), void *user);

/* Opens a regular file for reading. On failure `reason` says why. */
FILE *os_open_to_read(const char *path, uint64_t *size, const char **reason);

/* Creates a file of a new name in the folder of `path`, which os_replace can later put in its place. */
FILE *os_create_beside(arena *arena, const char *path, const char **temporary);

/* Closes a written file once its bytes are on the disk. */
bool os_close_written(FILE *file);

/* Opens a file for reading and writing, creating it if need be, and holds it until it is closed or the process
 * ends. NULL on failure, with `is_taken` set if another holds it. */
FILE *os_open_alone(const char *path, bool *is_taken);
void os_close_and_remove(FILE *held, const char *path);

/* Drops all but the first `size` bytes, and moves to the end of those. */
bool os_cut_short(FILE *file, uint64_t size);

/* Makes each folder that is missing on the way to the last slash. `path` is changed only meanwhile. */
bool os_make_folders(char *path);

bool os_replace(const char *temporary, const char *path);
void os_remove(const char *path);

/* Why the last call here, or of stdio, failed. */
const char *os_reason(void);

/* The absolute form of `path`, with links in the folders that exist resolved. */
const char *os_absolute_path(arena *arena, const char *path);

/* If nothing is at `path`, respells each name in it that is missing as the one entry of its folder that differs
 * only in ASCII letter case. It stays as it is unless that leads to something. */
void os_mend_letter_case(char *path);

/* A program to run, without a shell. */
typedef struct os_command {
    const char *const *arguments; /* ending in NULL; the first is looked for on PATH */
    const char *input;
    size_t input_size;
    double deadline;      /* by os_seconds */
    uint64_t most_memory; /* bytes; kept to on Linux only */
    const char *stage;    /* for `progress`, with `done` */
    double done;
} os_command;

typedef struct os_outcome {
    enum { OS_RAN, OS_NOT_FOUND, OS_TIMED_OUT } ending;
    const char *output, *errors; /* what it wrote to each stream, with a zero byte after it */
} os_outcome;

/* The program has ended, or has been killed, by the time this returns. Any thread may call it. It fails if the call
 * is cancelled, or the system refuses. */
bool os_run_program(arena *arena, const os_command *command, os_outcome *outcome);

#endif
