/* A small level of each kind, for tests that hold for every generator. */
#ifndef TESTS_SMALL_LEVELS_H
#define TESTS_SMALL_LEVELS_H

#include "support/levels.h"

typedef struct small_level {
    const char *path;
    const char *settings[8]; /* ending in NULL */
    const char *edit;        /* that succeeds for seed 1 */
    const char *formats[4];  /* names of files beside a .glb, a .json and a .png, ending in NULL */
} small_level;

enum { SMALL_LEVEL_COUNT = 7 };
extern const small_level small_levels[SMALL_LEVEL_COUNT];

#endif
