/* Runs the steps of an expression. */
#include "recipe/expression_code.h"

#include "base/maths.h"
#include "base/text.h"

#include <string.h>

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

void expression_locate(context *context, const char *text, size_t offset) {
    enum { SHOWN = 40 };
    size_t length = strlen(text), column = 1;
    for (size_t i = 0; i < offset; i++) column += !continues_character(text[i]);
    size_t first = offset > SHOWN ? offset - SHOWN : 0, end = length - offset > SHOWN ? offset + SHOWN : length;
    char excerpt[2 * SHOWN + 8] = "";
    text_append(excerpt, sizeof excerpt, "%s%.*s%s", first > 0 ? "..." : "", (int)(end - first), text + first,
                end < length ? "..." : "");
    text_make_printable(excerpt);
    context_prefix(context, "column %zu of \"%s\": ", column, excerpt);
}

bool expression_uses(const expression *expression, size_t variable) {
    for (size_t i = 0; i < expression->steps.count; i++) {
        const expression_step *step = &expression->steps.items[i];
        if (step->operation == OPERATION_VARIABLE && step->index == variable) return true;
    }
    return variable == expression->seed_variable;
}

/* `taken` are the values that the step was given. */
static bool refuse(context *context, const expression *expression, const expression_step *step,
                   const double *taken) {
    bool divides = step->operation == OPERATION_DIVIDE || step->operation == OPERATION_REMAINDER;
    if (divides && taken[1] == 0) {
        context_record(context, MW_ERROR_INPUT, "division by zero; guard it, as in if(b == 0, 0, a / b)");
    } else if (step->operation == OPERATION_CALL && step->function->is_random && !taken) {
        context_record(context, MW_ERROR_INPUT, "random() cannot be used here, where the result must not vary");
    } else if (step->operation == OPERATION_CALL) {
        char list[120] = "";
        for (size_t i = 0; i < step->taken; i++)
            text_append(list, sizeof list, "%s%s", i ? ", " : "", number_rounded(taken[i]).text);
        context_record(context, MW_ERROR_INPUT, "%s(%s) has no finite value; limit what it is given with clamp",
                       step->function->name, list);
    } else if (step->operation == OPERATION_VARIABLE) {
        context_record(context, MW_ERROR_INPUT, "this variable has no value here");
    } else {
        context_record(context, MW_ERROR_INPUT, "%s %c %s has no finite value; limit the numbers with clamp",
                       number_rounded(taken[0]).text,
                       step->operation == OPERATION_POWER ? '^' : expression->text[step->offset],
                       number_rounded(taken[1]).text);
    }
    expression_locate(context, expression->text, step->offset);
    return false;
}

/* Takes the divisor's sign, so that patterns carry on through zero. */
static double floored_remainder(double a, double b) {
    double rest = fmod(a, b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

static inline double operate(operation operation, const double *taken) {
    switch (operation) {
    case OPERATION_NEGATE:
        return -taken[0];
    case OPERATION_NOT:
        return taken[0] == 0;
    case OPERATION_TRUTH:
        return taken[0] != 0;
    case OPERATION_ADD:
        return taken[0] + taken[1];
    case OPERATION_SUBTRACT:
        return taken[0] - taken[1];
    case OPERATION_MULTIPLY:
        return taken[0] * taken[1];
    case OPERATION_DIVIDE:
        return taken[0] / taken[1];
    case OPERATION_REMAINDER:
        return floored_remainder(taken[0], taken[1]);
    case OPERATION_POWER:
        return raised(taken[0], taken[1]);
    case OPERATION_LESS:
        return taken[0] < taken[1];
    case OPERATION_AT_MOST:
        return taken[0] <= taken[1];
    case OPERATION_GREATER:
        return taken[0] > taken[1];
    case OPERATION_AT_LEAST:
        return taken[0] >= taken[1];
    case OPERATION_EQUAL:
        return taken[0] == taken[1];
    default:
        return taken[0] != taken[1];
    }
}

/* NOLINTBEGIN(clang-analyzer-core.*): the parser ensures that no step takes more than is on the stack. */
static inline bool run(context *context, const expression *expression, const double *values, random_stream *random,
                       double *result, double *gap) {
    double stack[EXPRESSION_STACK], *top = stack;
    const expression_step *first = expression->steps.items, *end = first + expression->steps.count;
    for (const expression_step *next = first; next < end;) {
        const expression_step *step = next++;
        double value;
        top -= step->taken;
        if (step->operation == OPERATION_CONSTANT) {
            value = step->constant;
        } else if (step->operation == OPERATION_VARIABLE) {
            value = values[step->index];
        } else if (step->operation == OPERATION_CALL) {
            if (step->function->is_random && !random) return refuse(context, expression, step, NULL);
            double seed = expression->seed_variable == SIZE_MAX ? 0 : values[expression->seed_variable];
            value = step->function->evaluate(&(expression_call){top, step->taken, random, seed});
        } else if (step->operation == OPERATION_JUMP || step->operation == OPERATION_JUMP_UNLESS) {
            if (step->operation == OPERATION_JUMP || *top == 0) next = first + step->index;
            continue;
        } else {
            value = operate(step->operation, top);
            if (gap && value == 0 && step->operation >= OPERATION_LESS)
                *gap += fabs(top[0] - top[1]) / greater(fabs(top[0]) + fabs(top[1]), 1e-300);
        }
        if (!isfinite(value)) return refuse(context, expression, step, top);
        *top++ = value;
    }
    *result = stack[0] + 0.0; /* never -0, which would be printed and hashed as another number */
    return true;
}
/* NOLINTEND(clang-analyzer-core.*) */

bool expression_evaluate(context *context, const expression *expression, const double *values,
                         random_stream *random, double *result) {
    return run(context, expression, values, random, result, NULL);
}

bool expression_test(context *context, const expression *expression, const double *values, double *result,
                     double *gap) {
    *gap = 0;
    return run(context, expression, values, NULL, result, gap);
}
