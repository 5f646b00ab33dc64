/* The only way to the disk: paths are relative to a folder, and nothing outside it can be reached. Links are
 * followed while they stay inside. Failures are errno values, with 0 for none. */
#ifndef SERVER_FOLDER_H
#define SERVER_FOLDER_H

#include "buffer.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>

enum { FOLDER_OUTSIDE = EXDEV, FOLDER_CHANGED = ESTALE };

typedef struct folder {
    char path[PATH_MAX]; /* absolute, without links */
    int descriptor;
    pthread_mutex_t writing;
} folder;

int folder_open(folder *folder, const char *path);
void folder_close(folder *folder);

/* Differs whenever a file has been written or replaced; "" if there is none. */
typedef struct version {
    char text[96];
} version;

version folder_version(const folder *folder, const char *path);

/* Adds up to `most` bytes of a regular file to `contents`, and gives EFBIG if it has more. */
int folder_read(const folder *folder, const char *path, uint64_t most, buffer *contents);

/* Writes a whole file and then renames it, making folders on the way. `expected` is the etag of the file that may
 * be replaced, or NULL if there must be none; otherwise this gives FOLDER_CHANGED. */
int folder_write(folder *folder, const char *path, const buffer *contents, const char *expected);

/* Calls `visit` for the files in the folder and below, in order. Hidden ones and linked folders are left out. */
void folder_walk(const folder *folder, void (*visit)(void *user, const char *path), void *user);

/* A failure as the end of a sentence that starts with the path. */
const char *folder_reason(int failure);

#endif
