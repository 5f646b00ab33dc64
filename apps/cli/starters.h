/* The files that `mapwright new` writes. The build embeds them, as listed in CMakeLists.txt. */
#ifndef CLI_STARTERS_H
#define CLI_STARTERS_H

#include <stddef.h>

typedef struct starter_file {
    const char *generator;
    const char *path; /* relative to the recipe's folder */
    const char *data;
    size_t size;
} starter_file;

/* Each generator's recipe, followed by its assets. A NULL generator ends the table. */
extern const starter_file starter_files[];

#endif
