#include "folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

int folder_open(folder *folder, const char *path) {
    folder->descriptor = realpath(path, folder->path) ? open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    return folder->descriptor < 0 ? errno : pthread_mutex_init(&folder->writing, NULL);
}

void folder_close(folder *folder) {
    if (folder->descriptor < 0) return;
    close(folder->descriptor);
    pthread_mutex_destroy(&folder->writing);
}

/* ---- Finding ---- */

/* Where a file is or would be: an open folder, and a name in it. */
typedef struct place {
    int parent;
    const char *name;
    char path[PATH_MAX];
} place;

static bool climbs(const char *path) {
    for (const char *dots = strstr(path, ".."); dots; dots = strstr(dots + 1, ".."))
        if ((dots == path || dots[-1] == '/') && (!dots[2] || dots[2] == '/')) return true;
    return false;
}

/* Resolves the links in as much of the path as exists, and gives the result relative to the folder. */
static int resolve(const folder *folder, const char *path, char relative[PATH_MAX]) {
    char joined[PATH_MAX], real[PATH_MAX];
    if (path[0] == '/' || climbs(path)) return FOLDER_OUTSIDE;
    if (snprintf(joined, sizeof joined, "%s/%s", folder->path, path) >= PATH_MAX) return ENAMETOOLONG;
    size_t root = strlen(folder->path), known = strlen(joined);
    while (!realpath(joined, real)) {
        if (known <= root) return errno;
        known = (size_t)(strrchr(joined, '/') - joined);
        joined[known] = '\0';
    }
    const char *inside = real + root, *rest = known > root ? path + (known - root - 1) : path;
    if (strncmp(real, folder->path, root) != 0 || (root > 1 && *inside && *inside != '/')) return FOLDER_OUTSIDE;
    return snprintf(relative, PATH_MAX, "%s%s", inside, rest) < PATH_MAX ? 0 : ENAMETOOLONG;
}

/* The walk follows no link, so one that is put in after `resolve` leads nowhere. Close `parent` after success. */
static int locate(const folder *folder, const char *path, bool makes_folders, place *place) {
    int failure = resolve(folder, path, place->path);
    if (failure) return failure;
    char *name = place->path;
    int parent = fcntl(folder->descriptor, F_DUPFD_CLOEXEC, 0);
    for (char *slash; parent >= 0 && (slash = strchr(name, '/')); name = slash + 1) {
        if (slash == name) continue;
        *slash = '\0';
        if (makes_folders) (void)mkdirat(parent, name, 0777);
        int child = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        failure = errno;
        close(parent);
        parent = child;
    }
    place->parent = parent, place->name = name;
    return parent >= 0 ? 0 : failure ? failure : EMFILE;
}

/* ---- Reading ---- */

version folder_version(const folder *folder, const char *path) {
    version version = {""};
    place place;
    struct stat status;
    if (locate(folder, path, false, &place) != 0) return version;
    if (fstatat(place.parent, place.name, &status, AT_SYMLINK_NOFOLLOW) == 0)
        (void)snprintf(version.text, sizeof version.text, "%llx %llx %llx.%lx", (unsigned long long)status.st_ino,
                       (unsigned long long)status.st_size, (unsigned long long)status.st_ctim.tv_sec,
                       (unsigned long)status.st_ctim.tv_nsec);
    close(place.parent);
    return version;
}

static int read_open_file(int file, uint64_t most, buffer *contents) {
    struct stat status;
    if (fstat(file, &status) != 0) return errno;
    if (!S_ISREG(status.st_mode)) return EISDIR;
    size_t left = (uint64_t)status.st_size < most ? (size_t)status.st_size : (size_t)most;
    if (!buffer_reserve(contents, left)) return ENOMEM;
    for (ssize_t count; left > 0 && (count = read(file, contents->data + contents->size, left)) != 0;) {
        if (count < 0) return errno;
        contents->size += (size_t)count, left -= (size_t)count;
        contents->data[contents->size] = '\0';
    }
    return (uint64_t)status.st_size > most ? EFBIG : 0;
}

static int read_place(const place *place, uint64_t most, buffer *contents) {
    /* Without O_NONBLOCK, a named pipe would hold the thread for ever. */
    int file = openat(place->parent, place->name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) return errno;
    int failure = read_open_file(file, most, contents);
    close(file);
    return failure;
}

int folder_read(const folder *folder, const char *path, uint64_t most, buffer *contents) {
    place place;
    int failure = locate(folder, path, false, &place);
    if (failure) return failure;
    failure = read_place(&place, most, contents);
    close(place.parent);
    return failure;
}

/* ---- Writing ---- */

static int fill(int file, const place *place, const buffer *contents) {
    struct stat old;
    if (fstatat(place->parent, place->name, &old, AT_SYMLINK_NOFOLLOW) == 0 && S_ISREG(old.st_mode)) {
        if (!(old.st_mode & 0222)) return EACCES;
        (void)fchmod(file, old.st_mode & 0777);
    }
    for (size_t done = 0; done < contents->size;) {
        ssize_t count = write(file, contents->data + done, contents->size - done);
        if (count < 0) return errno;
        done += (size_t)count;
    }
    return fsync(file) == 0 ? 0 : errno;
}

static int compare(const place *place, const char *expected) {
    buffer old = {0};
    int failure = read_place(place, expected ? UINT64_MAX : 0, &old);
    bool is_same = expected ? !failure && strcmp(buffer_etag(&old).text, expected) == 0 : failure == ENOENT;
    buffer_free(&old);
    if (is_same) return 0;
    return !failure || failure == ENOENT || failure == EFBIG ? FOLDER_CHANGED : failure;
}

/* The comparison comes last, which leaves another program the least time to write unnoticed. */
static int replace(const place *place, const buffer *contents, const char *expected) {
    char temporary[48];
    (void)snprintf(temporary, sizeof temporary, ".mapwright-%ld.tmp", (long)getpid());
    (void)unlinkat(place->parent, temporary, 0);
    int file = openat(place->parent, temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) return errno;
    int failure = fill(file, place, contents);
    if (close(file) != 0 && !failure) failure = errno;
    if (!failure) failure = compare(place, expected);
    if (!failure && renameat(place->parent, temporary, place->parent, place->name) != 0) failure = errno;
    if (failure) (void)unlinkat(place->parent, temporary, 0);
    return failure;
}

int folder_write(folder *folder, const char *path, const buffer *contents, const char *expected) {
    place place;
    int failure = locate(folder, path, !expected, &place);
    if (failure) return failure == ENOENT && expected ? FOLDER_CHANGED : failure;
    pthread_mutex_lock(&folder->writing);
    failure = replace(&place, contents, expected);
    pthread_mutex_unlock(&folder->writing);
    close(place.parent);
    return failure;
}

/* ---- Listing ---- */

typedef struct walk {
    void (*visit)(void *user, const char *path);
    void *user;
    char path[PATH_MAX];
    size_t root;
    int entries_left;
} walk;

static int is_shown(const struct dirent *entry) {
    return entry->d_name[0] != '.' && strcmp(entry->d_name, "node_modules") != 0;
}

static void walk_below(walk *walk, int depth_left) {
    struct dirent **entries;
    int count = scandir(walk->path, &entries, is_shown, alphasort);
    size_t length = strlen(walk->path), room = PATH_MAX - length;
    for (int i = 0; i < count; i++) {
        struct stat status;
        if (walk->entries_left-- > 0 &&
            (size_t)snprintf(walk->path + length, room, "/%s", entries[i]->d_name) < room &&
            lstat(walk->path, &status) == 0) {
            if (!S_ISDIR(status.st_mode))
                walk->visit(walk->user, walk->path + walk->root + 1);
            else if (depth_left > 0)
                walk_below(walk, depth_left - 1);
        }
        free(entries[i]);
    }
    if (count >= 0) free(entries);
}

void folder_walk(const folder *folder, void (*visit)(void *user, const char *path), void *user) {
    enum { MOST_DEPTH = 12, MOST_ENTRIES = 100000 };
    walk walk = {.visit = visit, .user = user, .root = strlen(folder->path), .entries_left = MOST_ENTRIES};
    memcpy(walk.path, folder->path, walk.root + 1);
    walk_below(&walk, MOST_DEPTH);
}

const char *folder_reason(int failure) {
    switch (failure) {
    case FOLDER_OUTSIDE:
    case ELOOP:
        return "leads out of the folder that is served; use a relative path that stays inside it, or "
               "serve a folder that holds this file too";
    case FOLDER_CHANGED:
        return "is not as it was when it was read, so it has been left alone; read it again";
    case ENOENT:
    case ENOTDIR:
    case ENAMETOOLONG:
        return "there is no such file; check the path";
    case EISDIR:
        return "is not a file; check the path";
    case EFBIG:
        return "is too large; use a smaller file, or serve with a larger --max-file-size";
    default:
        return strerror(failure);
    }
}
