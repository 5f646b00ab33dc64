/* Logistic regression, by LIBLINEAR. */
#ifndef SEARCH_LEARN_REGRESSION_H
#define SEARCH_LEARN_REGRESSION_H

#include "base/arena.h"

typedef struct regression {
    size_t row_count, column_count;
    const double *const *columns; /* each of a value a row, with a mean of 0 and a deviation of 1 */
    const bool *is_good;          /* for each row; both kinds occur, and weigh the same in all */
    double cost;                  /* of a mistake, against the size of the weights */
} regression;

/* Gives a weight for each column, and then the bias. Only a build with MAPWRIGHT_HAS_LIBLINEAR has it. */
bool regression_solve(context *context, const regression *regression, double *weights);

#endif
