/* A search's population as a file, for a later search to start from. docs/search.md gives the format. */
#ifndef SEARCH_POPULATION_FILE_H
#define SEARCH_POPULATION_FILE_H

#include "search/evolution.h"

bool population_file_write(output_set *set, const evolution *evolution, const char *path);

/* Reads the search's `from`, verifies that it is of this recipe, and takes from it the aims that the search leaves
 * open. NULL on failure. */
const document *population_file_open(arena *scratch, evolution *evolution);

/* Builds, scores and checks the stored levels, and puts them in the population. */
bool population_file_take(arena *scratch, evolution *evolution, const document *stored);

#endif
