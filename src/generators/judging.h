/* The options that every recipe has: conditions on its levels, a score for them, and what a search may vary. */
#ifndef GENERATORS_JUDGING_H
#define GENERATORS_JUDGING_H

#include "generators/variation.h"
#include "recipe/expression.h"

typedef struct judging_options {
    const document *source;
    OPTION_ITEMS(const char *) require;
    int32_t attempts;
    const char *score;
    any_value vary;
    const char *taste;
} judging_options;

extern const option_table judging_option_table;

typedef struct judging {
    const judging_options *options;
    const expression **conditions; /* one for each of `require` */
    const expression *score;       /* or NULL */
    size_t score_metric;
    varied_list varied;
    const struct taste *taste; /* or NULL */
    size_t taste_metric;
} judging;

/* The generator's options followed by these. Both structs lie in one of `size` bytes, the generator's first. */
bool judging_join_options(arena *arena, const generator *generator, option_table *joined, size_t *size);

/* After the generator's `prepare`. Adds the metrics that are judged. */
bool judging_prepare(mw_recipe *recipe);

/* Whether levels need all of their metrics, whatever parts are asked for. */
bool judging_is_needed(const mw_recipe *recipe);

/* Fills in the judged metrics of a built level. */
bool level_judge(level *level);

/* An expression over the recipe's metrics, and its value for a judged level. */
const expression *metric_expression_parse(arena *arena, const mw_recipe *recipe, const char *text);
bool metric_expression_evaluate(context *context, const expression *expression, const level *level, double *value);

/* How far a judged level is from the recipe's `require`: 0 if it meets them all, and otherwise up to 2 for each. */
bool level_shortfall(context *context, const level *level, double *shortfall);

/* The conditions that it misses, with the values of their metrics, for a message. */
typedef struct miss_text {
    char text[600];
} miss_text;

miss_text level_misses(context *context, const level *level);

/* Tries the seed, and then seeds derived from it, until a level meets the conditions. NULL on failure. */
level *level_generate_required(context *context, const mw_recipe *recipe, uint64_t seed);

#endif
