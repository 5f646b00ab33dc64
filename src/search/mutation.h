/* The ways in which a search gets a new level. */
#ifndef SEARCH_MUTATION_H
#define SEARCH_MUTATION_H

#include "base/random.h"
#include "search/evolution.h"

typedef enum mutation {
    MUTATION_FRESH,        /* a new seed, and new values for all varied options */
    MUTATION_SMALL_REROLL, /* of the parent's plan */
    MUTATION_LARGE_REROLL,
    MUTATION_SET,    /* an option changes, and the plan follows as in an edit */
    MUTATION_REPLAN, /* an option changes, and the parent's seed is planned afresh */
    MUTATION_RESEED, /* a new seed with the parent's options */
    MUTATION_COUNT
} mutation;

/* Sets the child's values and its built, judged level. The parent, which a fresh level needs none of, is only read.
 */
bool mutation_apply(context *context, const evolution *evolution, mutation kind, const member *parent,
                    random_stream *random, member *child);

/* The recipe with these values, to be released. NULL on failure. */
const mw_recipe *varied_recipe(context *context, const evolution *evolution, const double *values);

/* Whether a varied recipe's memory counts towards the call's limit until it is freed, or outlives the call. */
void varied_recipe_attach(const evolution *evolution, const mw_recipe *recipe, bool is_attached);

/* The value as a setting gives it. NULL on failure. */
const char *varied_value_text(arena *arena, const varied_option *option, double value);

/* "NAME=VALUE" for each option that the member varies. */
bool member_settings(arena *arena, const evolution *evolution, const member *member, const char ***settings,
                     size_t *count);

#endif
