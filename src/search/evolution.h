/* A search for the best levels of a recipe. */
#ifndef SEARCH_EVOLUTION_H
#define SEARCH_EVOLUTION_H

#include "generators/judging.h"
#include "search/population.h"

#include <mapwright/search.h>

enum { MOST_POPULATION = 1000, MOST_CELLS = 32, LARGEST_ROUND = 64 };

typedef struct evolution {
    arena arena;
    context *context;
    const mw_recipe *recipe;
    mw_search search; /* with the defaults filled in */
    const expression *objective, *traits[2];
    const document *spelt_out; /* the recipe's options as a saved level has them; NULL if none is varied */
    uint32_t parts;            /* of the members' levels */
    population population;
    uint64_t earlier_evaluations; /* of the searches that this one goes on from */
    mw_search_state state;
    bool was_cancelled;
} evolution;

/* Called once, as soon as a long search has a level. Returns false, with an error, to end it. */
typedef bool rehearsal(const evolution *evolution);

/* Whatever these return, end with evolution_close. On success at least `pick` members meet "require". */
bool evolution_open(evolution *evolution, context *context, const mw_recipe *recipe, const mw_search *search);
bool evolution_run(evolution *evolution, rehearsal *rehearse);
void evolution_close(evolution *evolution);

/* Tells the caller's function, if there is one, with `member` (which may be NULL) as the best. */
bool evolution_report(evolution *evolution, const member *member, const level *shown, bool *goes_on);

/* Scores a member's built level, and sets `*is_wanted` if the population has a use for it and it is sound. */
bool evolution_assess(context *context, const evolution *evolution, member *member, bool *is_wanted);

/* The level as saving and opening it would give, with these parts. NULL on failure. */
level *member_rebuild(context *context, const member *member, uint32_t parts);

#endif
