/* The example mine, for tests of what lies round the generators. */
#ifndef TESTS_EXAMPLE_H
#define TESTS_EXAMPLE_H

#include "support/support.h"

#define EXAMPLE_RECIPE SOURCE_FOLDER "/examples/mine.yaml"

/* A small level of the example kit, as a recipe that belongs beside EXAMPLE_RECIPE. */
#define SMALL_RECIPE_TEXT                                                                                          \
    "generator: modules\n"                                                                                         \
    "count: 12\n"                                                                                                  \
    "pieces:\n"                                                                                                    \
    "  - {file: kits/mine/junction.glb, start: true}\n"                                                            \
    "  - {file: kits/mine/tunnel.glb, weight: 3}\n"                                                                \
    "  - {file: kits/mine/cap.glb, cap: true}\n"

/* Writes that recipe as FOLDER/small.yaml among the scratch files, with copies of its assets. */
scratch_path small_recipe_write(const char *folder);

/* Loads it, with one setting unless that is NULL. */
mw_recipe *small_recipe_load(const char *setting);

/* Copies a file to a scratch file. */
scratch_path scratch_copy(const char *name, const char *source);

#define assert_same_file(a, b) check_same_file((a), (b), __FILE__, __LINE__)
void check_same_file(const char *a, const char *b, const char *file, int line);

/* How many files and folders a scratch folder holds, hidden ones included. */
size_t scratch_count(const char *folder);

#endif
