/* Paths as text. Results use forward slashes; backslashes in a path from a user's file count as slashes. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "base/arena.h"

/* What follows the last slash. */
const char *path_name(const char *path);

/* The name without its extension. A doubled one, as in "wall.gltf.glb", loses only the last. */
char *path_stem(arena *arena, const char *path);

/* Up to the last slash, or "" if there is none. */
char *path_folder(arena *arena, const char *path);

/* `path` as seen from `folder`, unless it is absolute. "." and "a/.." are folded away. */
char *path_join(arena *arena, const char *folder, const char *path);

/* The file that `path` means when it is written inside `file`. Unlike path_join, it lets the file system resolve
 * "..", which leads somewhere else behind a link to a folder, and finds a file whose letter case differs, as
 * Windows and macOS would. */
const char *path_beside(arena *arena, const char *file, const char *path);

/* How to write `path` inside `file`: the inverse of path_beside. */
const char *path_from(arena *arena, const char *file, const char *path);

#endif
