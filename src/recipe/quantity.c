/* Compiles and evaluates quantities. */
#include "recipe/quantity.h"

#include "base/text.h"

#include <string.h>

static bool locate(context *context, const quantity *quantity, const document *node) {
    context_prefix(context, "\"%s\": ", quantity->name);
    document_locate(context, node, false);
    return false;
}

static bool compile_term(arena *arena, const quantity *quantity, quantity_term *term, expression_names names) {
    if (!term->source) return true;
    term->expression = expression_parse(arena, term->source->text, names);
    return term->expression || locate(arena->context, quantity, term->source);
}

/* The scope's own expression stands in for "over", at the place of the curve. */
static bool supply_driver(arena *arena, quantity *quantity, const quantity_scope *scope) {
    const char *text = quantity->form == QUANTITY_CURVE ? scope->distance : scope->progress;
    if (!text)
        return fail_at(arena->context, quantity->source,
                       "the curve of \"%s\" has nothing to run along here; give it \"over\", or write a number",
                       quantity->name);
    quantity->driver.expression = expression_parse(arena, text, scope->names);
    return quantity->driver.expression || locate(arena->context, quantity, quantity->source);
}

bool quantity_compile(arena *arena, quantity *quantity, const quantity_scope *scope) {
    if (quantity_is_constant(quantity)) return true;
    quantity->terms = arena_copy(arena, quantity->terms, quantity->count, sizeof *quantity->terms);
    TRY(quantity->terms);
    for (size_t i = 0; i < quantity->count; i++)
        TRY(compile_term(arena, quantity, &quantity->terms[i], scope->names));
    bool is_curve = quantity->form == QUANTITY_CURVE || quantity->form == QUANTITY_SPREAD;
    if (is_curve && !quantity->driver.source) return supply_driver(arena, quantity, scope);
    return compile_term(arena, quantity, &quantity->driver, scope->names);
}

static bool quantity3_compile(arena *arena, quantity3 *quantity, const quantity_scope *scope) {
    for (int axis = 0; axis < 3; axis++) TRY(quantity_compile(arena, &quantity->axes[axis], scope));
    return true;
}

static bool compile_value(arena *arena, const option *option, char *slot, const quantity_scope *scope) {
    if (option->type == OPTION_QUANTITY) return quantity_compile(arena, (quantity *)slot, scope);
    if (option->type == OPTION_QUANTITY3) return quantity3_compile(arena, (quantity3 *)slot, scope);
    if (option->type == OPTION_GROUP)
        return !*(const document **)slot || quantities_compile(arena, option->table, slot, scope);
    if (option->type != OPTION_LIST && option->type != OPTION_MAP) return true;
    struct {
        char *items;
        size_t count;
    } list;
    memcpy(&list, slot, sizeof list);
    for (size_t i = 0; i < list.count; i++)
        TRY(compile_value(arena, option->element, list.items + i * option->item_size + option->element->offset,
                          scope));
    return true;
}

bool quantities_compile(arena *arena, const option_table *table, void *values, const quantity_scope *scope) {
    for (const option *option = table->options; option < table->options + table->count; option++)
        TRY(compile_value(arena, option, (char *)values + option->offset, scope));
    return true;
}

typedef struct evaluation {
    context *context;
    const quantity *quantity;
    const double *values;
    random_stream *random;
} evaluation;

static bool evaluate_term(const evaluation *at, const quantity_term *term, double *result) {
    *result = term->constant;
    if (!term->expression) return true;
    return expression_evaluate(at->context, term->expression, at->values, at->random, result) ||
           locate(at->context, at->quantity, term->source ? term->source : at->quantity->source);
}

static bool evaluate_range(const evaluation *at, double *result) {
    double a, b;
    TRY(evaluate_term(at, &at->quantity->terms[0], &a) && evaluate_term(at, &at->quantity->terms[1], &b));
    if (!at->random)
        return fail_at(at->context, at->quantity->source, "\"%s\" cannot be a range here; write one number",
                       at->quantity->name);
    double low = lesser(a, b), high = greater(a, b);
    if (at->quantity->is_whole) /* each whole number, the ends too, is as likely */
        *result = lesser(floor(random_between(at->random, round(low), round(high) + 1)), round(high));
    else
        *result = lesser(random_between(at->random, low, high), high);
    return true;
}

/* A mapped range is a curve of two points, at 0 and 1. */
static bool evaluate_curve(const evaluation *at, double *result) {
    const quantity_term *terms = at->quantity->terms;
    double position, before, after;
    TRY(evaluate_term(at, &at->quantity->driver, &position));
    size_t first = 0, last = at->quantity->count - 1;
    if (position >= terms[last].position) return evaluate_term(at, &terms[last], result);
    if (position < terms[first].position) return evaluate_term(at, &terms[first], result);
    while (last - first > 1) {
        size_t middle = (first + last) / 2;
        *(terms[middle].position <= position ? &first : &last) = middle;
    }
    TRY(evaluate_term(at, &terms[first], &before) && evaluate_term(at, &terms[last], &after));
    double share = (position - terms[first].position) / (terms[last].position - terms[first].position);
    if (at->quantity->is_smooth) share = share * share * (3 - 2 * share);
    *result = clamp(mix(before, after, share), lesser(before, after), greater(before, after));
    return true;
}

bool quantity_evaluate(context *context, const quantity *quantity, const double *values, random_stream *random,
                       double *result) {
    if (quantity_is_constant(quantity)) {
        *result = quantity->count > 0 ? quantity->terms->constant : 0;
        return true;
    }
    evaluation at = {context, quantity, values, random};
    TRY(quantity->form == QUANTITY_SINGLE  ? evaluate_term(&at, quantity->terms, result)
        : quantity->form == QUANTITY_RANGE ? evaluate_range(&at, result)
                                           : evaluate_curve(&at, result));
    if (quantity->is_whole) *result = round(*result) + 0.0;
    if (quantity->low == quantity->high || (*result >= quantity->low && *result <= quantity->high)) return true;
    return fail_at(context, quantity->source, "\"%s\" came to %s, but must be from %s to %s; limit it with clamp",
                   quantity->name, number_rounded(*result).text, number_text(quantity->low).text,
                   number_text(quantity->high).text);
}

bool quantity3_evaluate(context *context, const quantity3 *quantity, const double *values, random_stream *random,
                        vec3 *result) {
    double axes[3];
    for (int axis = 0; axis < 3; axis++) {
        if (axis > 0 && quantity->is_uniform)
            axes[axis] = axes[0];
        else
            TRY(quantity_evaluate(context, &quantity->axes[axis], values, random, &axes[axis]));
    }
    *result = vec3_from_doubles(axes);
    return true;
}

bool quantity_is_constant(const quantity *quantity) {
    return quantity->count == 0 || (quantity->form == QUANTITY_SINGLE && !quantity->terms->source);
}

static bool term_uses(const quantity_term *term, size_t variable) {
    return term->expression && expression_uses(term->expression, variable);
}

bool quantity_uses(const quantity *quantity, size_t variable) {
    for (size_t i = 0; i < quantity->count; i++)
        if (term_uses(&quantity->terms[i], variable)) return true;
    return term_uses(&quantity->driver, variable);
}

static bool quantity3_uses(const quantity3 *quantity, size_t variable) {
    for (int axis = 0; axis < 3; axis++)
        if (quantity_uses(&quantity->axes[axis], variable)) return true;
    return false;
}

bool quantities_use(const option *option, const void *slot, size_t variable) {
    if (option->type == OPTION_QUANTITY) return quantity_uses(slot, variable);
    if (option->type == OPTION_QUANTITY3) return quantity3_uses(slot, variable);
    if (option->type == OPTION_GROUP && *(const document *const *)slot) {
        const option_table *table = option->table;
        for (const struct option *inner = table->options; inner < table->options + table->count; inner++)
            if (quantities_use(inner, (const char *)slot + inner->offset, variable)) return true;
    } else if (option->element) {
        OPTION_ITEMS(char) list;
        memcpy(&list, slot, sizeof list);
        for (size_t i = 0; i < list.count; i++)
            if (quantities_use(option->element, list.items + i * option->item_size + option->element->offset,
                               variable))
                return true;
    }
    return false;
}
