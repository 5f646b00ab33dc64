/* Learning a taste from saved levels that are sorted into good and bad. A recipe that names the resulting file
 * under "taste" gives each level a metric of that name, from 0 to 1.
 *
 * Later releases add fields only at the end of mw_examples and mw_learnt. */
#ifndef MAPWRIGHT_TASTE_H
#define MAPWRIGHT_TASTE_H

#include "mapwright.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Start from mw_examples_init. */
typedef struct mw_examples {
    size_t size;
    const char *const *good; /* paths of saved levels: at least 5 of each, all of one generator, in any order */
    size_t good_count;
    const char *const *bad;
    size_t bad_count;
    uint64_t use_metrics; /* nonzero to learn from the levels' metrics as well as from their pictures */
} mw_examples;

/* Something that a taste looks at. */
typedef struct mw_taste_cue {
    const char *name; /* of a metric, or of a feature of the picture such as "height.range" */
    double weight;    /* in log odds for one standard deviation; positive if more is better */
    bool is_distance; /* what counts is how far it is from the mean of the good levels */
} mw_taste_cue;

/* Each level is judged by a model that was chosen and trained without it. */
typedef struct mw_learnt {
    const char *generator;
    size_t good_count, bad_count; /* without repeats */
    size_t good_right, bad_right; /* how many of each were judged rightly */
    uint32_t folds;
    double accuracy;          /* the share of all that were */
    double baseline;          /* the share of the larger class */
    bool beats_chance;        /* the accuracy is above that, and chance sorts as well under once in 100 times */
    const mw_taste_cue *cues; /* the strongest first */
    size_t cue_count;
} mw_learnt;

#define mw_examples_init(examples) mw_examples_init_sized((examples), sizeof(mw_examples))
MW_API void mw_examples_init_sized(mw_examples *examples, size_t size);

/* Learns a taste and writes it to `path`; with NULL it only measures. Warns if the taste does not beat chance.
 * `output` and `learnt` may be NULL. Needs a build with LIBLINEAR, which using a taste does not.
 *
 * It may run on several threads at once. The first call silences LIBLINEAR for the whole process, as that library
 * has no other way. Its working memory, a few numbers a level, does not come from the call's allocator. */
MW_API mw_status mw_taste_learn(const mw_examples *examples, const char *path, const mw_output *output,
                                const mw_call *call, mw_learnt **learnt, mw_error *error);

MW_API void mw_learnt_free(mw_learnt *learnt);

#ifdef __cplusplus
}
#endif

#endif
