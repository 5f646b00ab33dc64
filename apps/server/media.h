/* Kinds of file, by their names. */
#ifndef SERVER_MEDIA_H
#define SERVER_MEDIA_H

#include <stdbool.h>

/* In any letter case. */
bool media_has_extension(const char *path, const char *extension);

const char *media_type(const char *path);

/* Whether clients may read and write it: a recipe, rules, a saved level or music that is not hidden. */
bool media_is_shared(const char *path);

#endif
