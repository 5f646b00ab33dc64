/* Shared by the files that implement include/mapwright/. */
#ifndef API_API_H
#define API_API_H

#include "generators/generator.h"

/* Fails unless the caller passed the argument. */
#define REQUIRE(context, argument)                                                                                 \
    ((argument) != NULL || fail((context), MW_ERROR_USAGE, "%s: \"%s\" is NULL", __func__, #argument))

/* Gives a level, which may be NULL, to the caller. */
mw_level *api_hand_over(level *level);

/* Adds the files of each path's format to the set. */
bool api_write_level(output_set *set, const mw_level *level, const char *const *paths, size_t path_count);

#endif
