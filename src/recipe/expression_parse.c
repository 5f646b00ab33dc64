/* Turns the text of an expression into steps, by precedence climbing. */
#include "recipe/expression_code.h"

#include "base/maths.h"
#include "base/text.h"

#include <string.h>

typedef struct parser {
    arena *arena;
    expression *expression;
    expression_names names;
    const char *at;
    size_t depth, height; /* of the nesting, and of the stack once the steps so far have run */
} parser;

/* From the loosest to the tightest. */
typedef enum binding {
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT,
    BINDS_COMPARE,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_SIGN
} binding;

/* A spelling comes before any that it starts with. */
static const struct infix {
    const char *spelling;
    binding binding;
    operation operation;
} infixes[] = {
    {"or", BINDS_OR, OPERATION_JUMP},          {"||", BINDS_OR, OPERATION_JUMP},
    {"and", BINDS_AND, OPERATION_JUMP},        {"&&", BINDS_AND, OPERATION_JUMP},
    {"<=", BINDS_COMPARE, OPERATION_AT_MOST},  {"<", BINDS_COMPARE, OPERATION_LESS},
    {">=", BINDS_COMPARE, OPERATION_AT_LEAST}, {">", BINDS_COMPARE, OPERATION_GREATER},
    {"==", BINDS_COMPARE, OPERATION_EQUAL},    {"=", BINDS_COMPARE, OPERATION_EQUAL},
    {"!=", BINDS_COMPARE, OPERATION_UNEQUAL},  {"+", BINDS_SUM, OPERATION_ADD},
    {"-", BINDS_SUM, OPERATION_SUBTRACT},      {"**", BINDS_SIGN, OPERATION_POWER},
    {"^", BINDS_SIGN, OPERATION_POWER},        {"*", BINDS_PRODUCT, OPERATION_MULTIPLY},
    {"/", BINDS_PRODUCT, OPERATION_DIVIDE},    {"%", BINDS_PRODUCT, OPERATION_REMAINDER},
};

static const struct {
    const char *name;
    double value;
} constants[] = {{"pi", PI}, {"true", 1}, {"false", 0}};

#define refuse(parser, place, ...)                                                                                 \
    (context_record((parser)->arena->context, MW_ERROR_INPUT, __VA_ARGS__),                                        \
     expression_locate((parser)->arena->context, (parser)->expression->text,                                       \
                       (size_t)((place) - (parser)->expression->text)),                                            \
     false)

static bool parse_binding(parser *parser, binding loosest);

static bool starts_name(char letter) {
    return (text_lower(letter) >= 'a' && text_lower(letter) <= 'z') || letter == '_';
}

static bool continues_name(char letter) {
    return starts_name(letter) || text_is_digit(letter) || letter == '.';
}

static const char *skip_space(parser *parser) {
    parser->at += strspn(parser->at, " \t\r\n");
    return parser->at;
}

static bool is_next(parser *parser, const char *spelling) {
    return text_starts_loosely(skip_space(parser), spelling) &&
           !(starts_name(*spelling) && continues_name(parser->at[strlen(spelling)]));
}

static bool accept(parser *parser, const char *spelling) {
    TRY(is_next(parser, spelling));
    parser->at += strlen(spelling);
    return true;
}

static bool refuse_next(parser *parser, const char *expected) {
    const char *at = skip_space(parser);
    if (!*at) return refuse(parser, at, "expected %s, but the expression ends", expected);
    size_t length = text_character_size(at);
    while (continues_name(*at) && continues_name(at[length]) && length < 40) length++;
    return refuse(parser, at, "expected %s, not \"%.*s\"", expected, (int)length, at);
}

static bool emit(parser *parser, const char *place, expression_step step) {
    bool is_jump = step.operation == OPERATION_JUMP || step.operation == OPERATION_JUMP_UNLESS;
    parser->height = parser->height - step.taken + !is_jump;
    if (parser->height >= EXPRESSION_STACK) return refuse(parser, place, "too much is nested here; simplify it");
    step.offset = (uint16_t)(place - parser->expression->text);
    return LIST_PUSH(parser->arena, parser->expression->steps, step);
}

static bool emit_operation(parser *parser, const char *place, operation operation, uint16_t taken) {
    return emit(parser, place, (expression_step){.operation = operation, .taken = taken});
}

static bool emit_constant(parser *parser, const char *place, double value) {
    return emit(parser, place, (expression_step){.operation = OPERATION_CONSTANT, .constant = value});
}

/* A choice is: the condition, begin_choice, one value, turn_choice, the other value, end_choice. `jump` is the step
 * that still waits for its target. */
static bool begin_choice(parser *parser, size_t *jump) {
    *jump = parser->expression->steps.count;
    return emit_operation(parser, parser->at, OPERATION_JUMP_UNLESS, 1);
}

static void end_choice(parser *parser, size_t jump) {
    parser->expression->steps.items[jump].index = parser->expression->steps.count;
}

static bool turn_choice(parser *parser, size_t *jump) {
    TRY(emit_operation(parser, parser->at, OPERATION_JUMP, 0));
    end_choice(parser, *jump);
    *jump = parser->expression->steps.count - 1;
    parser->height--; /* only one of the two values is ever made */
    return true;
}

static bool expect(parser *parser, const char *spelling, const char *expected) {
    return accept(parser, spelling) || refuse_next(parser, expected);
}

static bool parse_if(parser *parser) {
    static const char comma[] = "a comma, as in if(condition, a, b)";
    size_t jump;
    TRY(parse_binding(parser, BINDS_OR) && expect(parser, ",", comma) && begin_choice(parser, &jump));
    TRY(parse_binding(parser, BINDS_OR) && expect(parser, ",", comma) && turn_choice(parser, &jump));
    TRY(parse_binding(parser, BINDS_OR));
    end_choice(parser, jump);
    return expect(parser, ")", "\")\"");
}

static const expression_function *find_function(const char *name) {
    for (const expression_function *function = expression_functions; function->name; function++)
        if (text_equals_loosely(function->name, name)) return function;
    return NULL;
}

/* An exact match wins over one in another letter case. SIZE_MAX if there is neither. */
static size_t find_variable(expression_names names, const char *name) {
    size_t found = SIZE_MAX;
    for (size_t i = 0; i < names.count; i++) {
        if (strcmp(names.items[i], name) == 0) return i;
        if (found == SIZE_MAX && text_equals_loosely(names.items[i], name)) found = i;
    }
    return found;
}

static bool refuse_function(parser *parser, const char *place, const char *name) {
    suggestion suggestion = {.word = name};
    char list[300] = "if";
    for (const expression_function *function = expression_functions; function->name; function++) {
        suggestion_offer(&suggestion, function->name);
        text_append(list, sizeof list, ", %s", function->name);
    }
    if (find_variable(parser->names, name) != SIZE_MAX)
        return refuse(parser, place, "\"%.60s\" is not a function; to multiply, write *", name);
    if (suggestion.best)
        return refuse(parser, place, "unknown function \"%s\"; did you mean \"%s\"?", name, suggestion.best);
    return refuse(parser, place, "unknown function \"%.60s\"; the functions are %s", name, list);
}

static bool parse_call(parser *parser, const char *place, const char *name) {
    if (text_equals_loosely(name, "if")) return parse_if(parser);
    const expression_function *function = find_function(name);
    if (!function) return refuse_function(parser, place, name);
    uint16_t count = 0;
    for (; !accept(parser, ")"); count++)
        TRY((count == 0 || expect(parser, ",", "\",\" or \")\"")) && parse_binding(parser, BINDS_OR));
    if (count < function->fewest || count > function->most)
        return refuse(parser, place, "%s is given %d value%s; write %s", function->name, count,
                      count == 1 ? "" : "s", function->form);
    if (strcmp(function->name, "noise") == 0)
        parser->expression->seed_variable = find_variable(parser->names, "seed");
    return emit(parser, place, (expression_step){OPERATION_CALL, .taken = count, .function = function});
}

static bool is_plain_name(const char *name) {
    for (const char *at = name; *at; at++) TRY(continues_name(*at));
    return starts_name(*name);
}

static bool refuse_variable(parser *parser, const char *place, const char *name) {
    suggestion suggestion = {.word = name};
    char list[320] = "";
    for (size_t i = 0; i < parser->names.count; i++) {
        const char *known = parser->names.items[i];
        if (!*known) continue; /* a place that no variable has */
        if (!is_plain_name(known) && text_starts_loosely(place, known))
            return refuse(parser, place, "write this name in quotes: '%.80s'", known);
        suggestion_offer(&suggestion, known);
        if (strlen(list) + strlen(known) + 8 < sizeof list)
            text_append(list, sizeof list, "%s%s", *list ? ", " : "", known);
        else if (!text_ends_loosely(list, "..."))
            text_append(list, sizeof list, ", ...");
    }
    if (find_function(name))
        return refuse(parser, place, "\"%s\" is a function; write %s", name, find_function(name)->form);
    if (suggestion.best)
        return refuse(parser, place, "unknown variable \"%s\"; did you mean \"%s\"?", name, suggestion.best);
    return refuse(parser, place, "unknown variable \"%.60s\"; %s%s", name,
                  *list ? "the variables are " : "there are none here", list);
}

static bool parse_name(parser *parser) {
    const char *place = parser->at, *end = place;
    bool is_quoted = !starts_name(*place);
    while (continues_name(*end)) end++;
    if (is_quoted) end = strchr(place + 1, *place);
    if (!end) return refuse(parser, place, "this quote is never closed");
    const char *name = text_copy_span(parser->arena, place + is_quoted, (size_t)(end - place) - is_quoted);
    TRY(name);
    parser->at = end + is_quoted;
    if (!is_quoted && accept(parser, "(")) return parse_call(parser, place, name);
    size_t variable = find_variable(parser->names, name);
    if (variable != SIZE_MAX) return emit(parser, place, (expression_step){OPERATION_VARIABLE, .index = variable});
    for (size_t i = 0; i < COUNT_OF(constants); i++)
        if (text_equals_loosely(constants[i].name, name)) return emit_constant(parser, place, constants[i].value);
    return refuse_variable(parser, place, name);
}

static bool parse_number(parser *parser) {
    const char *place = parser->at, *end = place + strspn(place, "0123456789.");
    if (text_lower(*end) == 'e') {
        const char *digits = end + 1 + (end[1] == '-' || end[1] == '+');
        if (text_is_digit(*digits)) end = digits + strspn(digits, "0123456789");
    }
    const char *text = text_copy_span(parser->arena, place, (size_t)(end - place));
    double value;
    TRY(text);
    if (!number_parse(text, &value)) return refuse(parser, place, "\"%.40s\" is not a finite number", text);
    if (starts_name(*end)) return refuse(parser, end, "write a number alone, with no unit; to multiply, write *");
    parser->at = end;
    return emit_constant(parser, place, value);
}

static bool parse_operand(parser *parser) {
    const char *place = skip_space(parser);
    if (accept(parser, "not"))
        return parse_binding(parser, BINDS_NOT) && emit_operation(parser, place, OPERATION_NOT, 1);
    if (accept(parser, "!"))
        return parse_binding(parser, BINDS_SIGN) && emit_operation(parser, place, OPERATION_NOT, 1);
    if (accept(parser, "-"))
        return parse_binding(parser, BINDS_SIGN) && emit_operation(parser, place, OPERATION_NEGATE, 1);
    if (accept(parser, "+")) return parse_binding(parser, BINDS_SIGN);
    if (accept(parser, "(")) return parse_binding(parser, BINDS_OR) && expect(parser, ")", "an operator or \")\"");
    if (text_is_digit(*place) || *place == '.') return parse_number(parser);
    if (starts_name(*place) || (*place && strchr("'\"`", *place))) return parse_name(parser);
    return refuse_next(parser, "a number, a name or \"(\"");
}

/* "a and b" is if(a, b != 0, 0), and "a or b" is if(not a, b != 0, 1). */
static bool parse_logic(parser *parser, const char *place, binding binding) {
    size_t jump;
    if (binding == BINDS_OR) TRY(emit_operation(parser, place, OPERATION_NOT, 1));
    TRY(begin_choice(parser, &jump) && parse_binding(parser, binding + 1));
    TRY(emit_operation(parser, place, OPERATION_TRUTH, 1) && turn_choice(parser, &jump));
    TRY(emit_constant(parser, place, binding == BINDS_OR));
    end_choice(parser, jump);
    return true;
}

static const struct infix *next_infix(parser *parser) {
    for (size_t i = 0; i < COUNT_OF(infixes); i++)
        if (is_next(parser, infixes[i].spelling)) return &infixes[i];
    return NULL;
}

static bool parse_binding(parser *parser, binding loosest) {
    if (++parser->depth > EXPRESSION_MOST_DEPTH)
        return refuse(parser, parser->at, "this is nested more than %d deep; simplify it", EXPRESSION_MOST_DEPTH);
    TRY(parse_operand(parser));
    bool has_compared = false;
    for (const struct infix *infix; (infix = next_infix(parser)) && infix->binding >= loosest;) {
        const char *place = parser->at;
        parser->at += strlen(infix->spelling);
        if (infix->binding == BINDS_COMPARE && has_compared)
            return refuse(parser, place, "comparisons do not chain; write a < b and b < c");
        has_compared = infix->binding == BINDS_COMPARE;
        if (infix->binding <= BINDS_AND) {
            TRY(parse_logic(parser, place, infix->binding));
            continue;
        }
        /* Powers group from the right. */
        TRY(parse_binding(parser, infix->binding == BINDS_SIGN ? BINDS_SIGN : infix->binding + 1));
        TRY(emit_operation(parser, place, infix->operation, 2));
    }
    parser->depth--;
    return true;
}

static bool parse_whole(parser *parser) {
    if (strlen(parser->at) > EXPRESSION_MOST_CHARACTERS)
        return refuse(parser, parser->at, "an expression may have at most %d characters; simplify it",
                      EXPRESSION_MOST_CHARACTERS);
    TRY(parse_binding(parser, BINDS_OR));
    if (is_next(parser, "?")) return refuse(parser, parser->at, "write a choice as if(condition, a, b)");
    if (is_next(parser, ")")) return refuse(parser, parser->at, "this \")\" closes nothing");
    return !*parser->at || refuse_next(parser, "an operator");
}

const expression *expression_parse(arena *arena, const char *text, expression_names names) {
    expression *result;
    if (!ALLOCATE(arena, result, 1)) return NULL;
    result->text = text_copy(arena, text);
    result->seed_variable = SIZE_MAX;
    parser parser = {.arena = arena, .expression = result, .names = names, .at = result->text};
    return result->text && parse_whole(&parser) ? result : NULL;
}
