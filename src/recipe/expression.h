/* The one expression language: of numbers in formations and shapes, and of conditions and scores over metrics.
 *
 * Values are doubles, and a condition is 1 or 0. Results have the same bits on every machine. */
#ifndef RECIPE_EXPRESSION_H
#define RECIPE_EXPRESSION_H

#include "base/random.h"

typedef struct expression expression;

/* The variables that an expression may use. Each name's index is that of its value. If one is called "seed", the
 * function `noise` varies with it. */
typedef struct expression_names {
    const char *const *items;
    size_t count;
} expression_names;

/* NULL on failure: MW_ERROR_INPUT with the column and a suggestion, to which the caller adds the place. */
const expression *expression_parse(arena *arena, const char *text, expression_names names);

bool expression_uses(const expression *expression, size_t variable);

/* Allocates nothing, and any number of threads may share the expression. `random` serves the function of that name,
 * which is an error if it is NULL. Division by zero, and any other result that is not finite, is MW_ERROR_INPUT
 * with the column. */
bool expression_evaluate(context *context, const expression *expression, const double *values,
                         random_stream *random, double *result);

/* The same with no chance in it. `gap` sums how far apart the two sides of each failed comparison are, from 0 to 1.
 */
bool expression_test(context *context, const expression *expression, const double *values, double *result,
                     double *gap);

#endif
