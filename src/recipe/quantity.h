/* "Any number" of a recipe: a constant, a seeded range, a curve, a share mapped onto a range, or an expression.
 *
 * Declare an option as OPTION_QUANTITY or OPTION_QUANTITY3. Once the options are read, call quantities_compile with
 * the generator's variables; from then on any number of threads may evaluate them. An option that has no default
 * and is not given evaluates to 0. */
#ifndef RECIPE_QUANTITY_H
#define RECIPE_QUANTITY_H

#include "recipe/expression.h"
#include "recipe/option.h"

typedef enum quantity_form {
    QUANTITY_SINGLE, /* 4, or "2 + sin(distance)" */
    QUANTITY_RANGE,  /* [2, 6], or {range: [2, 6]} */
    QUANTITY_MAPPED, /* {from: loudness, range: [14, 7]} */
    QUANTITY_CURVE,  /* {curve: [[0, 10], [200, 4]]} */
    QUANTITY_SPREAD  /* {curve: [10, 4, 8]} */
} quantity_form;

/* A number, or an expression. */
typedef struct quantity_term {
    const document *source; /* NULL for a number */
    const expression *expression;
    double constant;
    double position; /* along a curve */
} quantity_term;

typedef struct quantity {
    const document *source; /* NULL if the option was left out */
    const char *name;
    double low, high; /* the option's limits; none if they are equal */
    bool is_whole, is_smooth;
    quantity_form form;
    quantity_term *terms; /* the value, the range's ends or the curve's points */
    size_t count;
    quantity_term driver; /* "from", or what a curve runs over */
} quantity;

/* [x, y, z] of quantities; a range or curve whose values are [x, y, z]; or one quantity for all three. */
typedef struct quantity3 {
    const document *source;
    quantity axes[3];
    bool is_uniform; /* the first axis is evaluated once, for all three */
} quantity3;

typedef struct quantity_scope {
    expression_names names;
    /* Expressions for what a curve runs over unless it says: `distance` if its points have positions, and
     * `progress`, from 0 to 1, if they are spread evenly. With NULL, such a curve must say. */
    const char *distance, *progress;
} quantity_scope;

/* Compiles, in place, every quantity among the options, through groups, lists and maps. */
bool quantities_compile(arena *arena, const option_table *table, void *values, const quantity_scope *scope);

/* The same for one. To compile it for several scopes, copy the struct first: the copies share nothing that changes.
 */
bool quantity_compile(arena *arena, quantity *quantity, const quantity_scope *scope);

/* `values` are those of the scope's names. A range draws once from `random`. A result outside the option's limits
 * is MW_ERROR_INPUT, as is a fault in an expression; both name the place. Allocates nothing. */
bool quantity_evaluate(context *context, const quantity *quantity, const double *values, random_stream *random,
                       double *result);
bool quantity3_evaluate(context *context, const quantity3 *quantity, const double *values, random_stream *random,
                        vec3 *result);

/* Whether it is a plain number, which needs neither values nor a stream. */
bool quantity_is_constant(const quantity *quantity);

bool quantity_uses(const quantity *quantity, size_t variable);

/* Whether any quantity in the value of the option does. */
bool quantities_use(const option *option, const void *slot, size_t variable);

/* For the option tables. `slot` is a quantity or a quantity3, as the option's type says; either starts with its
 * source, which is all that writing needs. */
bool quantity_read(arena *arena, const option *option, const char *name, const document *node, void *slot);
void quantity_write(json_writer *writer, const char *key, const document *source);
void quantity_schema(json_writer *writer, const option *option);

#endif
