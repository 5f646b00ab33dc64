/* Follows a setting's dotted path through option tables, to the declaration and the value that it names. */
#ifndef RECIPE_OPTION_PATH_H
#define RECIPE_OPTION_PATH_H

#include "recipe/option.h"

typedef struct option_target {
    option option;    /* for a part of a vector, a range or a quantity, a plain number with the whole's limits */
    const void *slot; /* NULL if the group that holds it is left out */
    const char *path; /* as a setting names it in what options_write gives */
} option_target;

/* Fails with MW_ERROR_INPUT and a suggestion, to which the caller adds the place. */
bool option_follow(arena *arena, const option_table *table, const void *values, const char *path,
                   option_target *target);

/* How many numbers a vector or a list of numbers holds, and 0 for any other target. */
size_t option_number_count(const option_target *target);

#endif
