/* What the parser of expressions hands to their evaluator: steps over a stack of numbers. */
#ifndef RECIPE_EXPRESSION_CODE_H
#define RECIPE_EXPRESSION_CODE_H

#include "recipe/expression.h"

enum { EXPRESSION_MOST_CHARACTERS = 4000, EXPRESSION_MOST_DEPTH = 48, EXPRESSION_STACK = 256 };

typedef enum operation {
    OPERATION_CONSTANT,
    OPERATION_VARIABLE,
    OPERATION_JUMP,
    OPERATION_JUMP_UNLESS, /* takes the condition */
    OPERATION_NEGATE,
    OPERATION_NOT,
    OPERATION_TRUTH,
    OPERATION_ADD,
    OPERATION_SUBTRACT,
    OPERATION_MULTIPLY,
    OPERATION_DIVIDE,
    OPERATION_REMAINDER,
    OPERATION_POWER,
    OPERATION_LESS,
    OPERATION_AT_MOST,
    OPERATION_GREATER,
    OPERATION_AT_LEAST,
    OPERATION_EQUAL,
    OPERATION_UNEQUAL,
    OPERATION_CALL
} operation;

typedef struct expression_call {
    const double *arguments;
    size_t count;
    random_stream *random;
    double seed;
} expression_call;

typedef struct expression_function {
    const char *name;
    const char *form; /* for messages: "clamp(x, low, high)" */
    uint8_t fewest, most;
    double (*evaluate)(const expression_call *call);
    bool is_random;
} expression_function;

/* Ends in one with no name. */
extern const expression_function expression_functions[];

typedef struct expression_step {
    operation operation;
    uint16_t offset; /* in the text */
    uint16_t taken;  /* values that it takes off the stack */
    union {
        double constant;
        size_t index; /* of a variable, or of the step to jump to */
        const expression_function *function;
    };
} expression_step;

struct expression {
    const char *text;
    LIST(expression_step) steps;
    size_t seed_variable; /* SIZE_MAX if there is none, or no need of it */
};

/* Puts the column, and the text around it, in front of the recorded error. */
void expression_locate(context *context, const char *text, size_t offset);

#endif
