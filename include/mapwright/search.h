/* Finds the best levels of a recipe by evolving them. docs/search.md tells how. */
#ifndef MAPWRIGHT_SEARCH_H
#define MAPWRIGHT_SEARCH_H

#include "mapwright.h"

#ifdef __cplusplus
extern "C" {
#endif

/* How far a search has come. It is valid only during the `report` call. Later releases add fields only at the end.
 */
typedef struct mw_search_state {
    uint64_t evaluations;
    uint64_t failures; /* the evaluations that gave no level, no score, or a level that failed its check */
    size_t kept;       /* levels that meet the recipe's "require"; with `diverse`, the cells that are filled */

    const mw_level *best;        /* with the call's parts; NULL while none is kept */
    double score;                /* of `best` */
    const char *const *settings; /* "KEY=VALUE" for each option of the recipe's "vary", as `best` has it */
    size_t setting_count;

    double seconds;         /* since the search began */
    double working_seconds; /* spent on making, measuring and checking levels, summed over the threads */
    bool has_new_best;      /* since the last report */
    bool is_final;          /* the files are written, and `best` is the level that `pick` names */
} mw_search_state;

/* Start from mw_search_init. */
typedef struct mw_search {
    size_t size;
    uint64_t budget; /* evaluations; default 1000. It may be 0 with `from` */
    uint64_t seed;   /* default 1 */

    /* An expression of the metrics. Default: that of `from`, or else the recipe's "score". */
    const char *objective;
    /* In the place of `objective`. It gets a level with the call's parts, and returns NAN to reject it. It is
     * called from several threads at once if `threads` is above 1. */
    double (*score)(void *user, const mw_level *level);
    /* Optional: called on the calling thread after each round, and at the end. Return false to finish early. */
    bool (*report)(void *user, const mw_search_state *state);
    void *user;

    const char *diverse[2]; /* two expressions, to keep the best level in each cell of a grid over them */
    const char *from;       /* a population that an earlier search of this recipe wrote */

    /* Files to write: a level's format for the best level, or for each if the path holds "{rank}"; .html for a
     * gallery; .population.json for a later search to start from. */
    const char *const *paths;
    size_t path_count;
    const mw_output *output; /* optional */

    uint32_t minimize;   /* nonzero if a lower score is better */
    uint32_t population; /* levels to keep, up to 1000; default 16 */
    uint32_t cells;      /* the most along each side of the grid, 2 to 32; 0 takes that of `from`, or else 10 */
    uint32_t pick;       /* the rank of the level that is returned and written; default 1, the best */
} mw_search;

#define mw_search_init(search) mw_search_init_sized((search), sizeof(mw_search))
MW_API void mw_search_init_sized(mw_search *search, size_t size);

/* Searches across `call->threads`; the results do not depend on how many. Each of them has passed its check and
 * meets the recipe's "require". If none does, the status is MW_ERROR_RULES and no file is written.
 *
 * `best` may be NULL. A search that the call's `progress` cancels still writes its files and sets `best`, if it has
 * a result by then; the status is MW_ERROR_CANCELLED either way.
 *
 * Each change to an option of "vary" prepares the assets again, through the call's reader and on any thread.
 * The call's settings change nothing, but a gallery's commands repeat them. */
MW_API mw_status mw_search_run(const mw_recipe *recipe, const mw_search *search, const mw_call *call,
                               mw_level **best, mw_error *error);

#ifdef __cplusplus
}
#endif

#endif
