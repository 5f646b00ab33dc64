#include "api/api.h"

#include "search/learn/learn.h"

#include <string.h>

typedef struct owned_learnt {
    mw_learnt learnt; /* first, so that the caller's pointer is this one's */
    arena arena;
} owned_learnt;

void mw_examples_init_sized(mw_examples *examples, size_t size) {
    memset(examples, 0, size);
    examples->size = size;
}

/* NULL on failure. */
static owned_learnt *learn(context *context, const mw_examples *examples, const char *path,
                           const mw_output *output) {
#ifdef MAPWRIGHT_HAS_LIBLINEAR
    arena kept = arena_make(context);
    output_set set;
    owned_learnt *owned = NULL;
    bool is_learnt = output_set_init(&set, context, output) && ALLOCATE(&kept, owned, 1) &&
                     learn_taste(&set, examples, path, &kept, &owned->learnt);
    if (!output_set_finish(&set) || !is_learnt) {
        arena_free(&kept);
        return NULL;
    }
    arena_detach(&kept);
    owned->arena = kept;
    return owned;
#else
    (void)examples, (void)path, (void)output;
    context_record(context, MW_ERROR_INPUT,
                   "this build cannot learn a taste, though it can use one; install liblinear-dev and build again");
    return NULL;
#endif
}

mw_status mw_taste_learn(const mw_examples *examples, const char *path, const mw_output *output,
                         const mw_call *call, mw_learnt **learnt, mw_error *error) {
    context context;
    mw_examples given;
    mw_examples_init(&given);
    mw_learnt *result = NULL;
    if (context_init(&context, call) && REQUIRE(&context, examples) &&
        context_take_sized(&context, &given, sizeof given, examples, "mw_examples") &&
        (given.good_count == 0 || REQUIRE(&context, given.good)) &&
        (given.bad_count == 0 || REQUIRE(&context, given.bad)))
        result = (mw_learnt *)learn(&context, &given, path, output);
    if (learnt)
        *learnt = result;
    else
        mw_learnt_free(result);
    return context_finish(&context, error);
}

void mw_learnt_free(mw_learnt *learnt) {
    if (learnt) arena_free(&((owned_learnt *)learnt)->arena);
}
