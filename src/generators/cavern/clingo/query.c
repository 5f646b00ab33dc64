#include "generators/cavern/clingo/query.h"

#include "base/os.h"
#include "base/text.h"
#include "generators/cavern/clingo/statements.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

const char *const side_names[SIDE_COUNT + 1] = {"left", "right", "top", "bottom", "none"};

static void add_span(query *query, const char *text, size_t length) {
    query->is_lost = query->is_lost || !LIST_RESERVE(query->arena, query->text, query->text.count + length + 1);
    if (query->is_lost) return;
    memcpy(query->text.items + query->text.count, text, length);
    query->text.count += length;
}

void query_add_text(query *query, const char *text) {
    add_span(query, text, strlen(text));
}

void query_add(query *query, const char *format, ...) {
    char fact[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fact, sizeof fact, format, arguments);
    va_end(arguments);
    query_add_text(query, fact);
}

static size_t count_lines(const char *text, size_t length) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++) count += text[i] == '\n';
    return count;
}

/* Clingo writes "-:LINE:COLUMN-COLUMN: error: CAUSE", then indented lines and notes that go with it. */
static bool fail_in_rules(context *context, const char *path, const char *errors, size_t lines_before) {
    const char *cause = strstr(errors, ": error: "), *start = cause;
    while (start && start > errors && start[-1] != '\n') start--;
    if (!start || strncmp(start, "-:", 2) != 0) return true;
    char *after;
    unsigned long line = strtoul(start + 2, &after, 10), column = strtoul(after + (*after == ':'), NULL, 10);
    if (line <= lines_before) return true;
    cause += strlen(": error: ");
    int length = (int)strcspn(cause, "\n");
    const char *note = strstr(cause, ": note: "), *end = strstr(cause, "\n\n");
    if (strncmp(cause, "unsafe variables", 16) == 0 && note && (!end || note < end)) {
        note += strlen(": note: ");
        return fail(context, MW_ERROR_INPUT,
                    "%s:%zu:%lu: the variable %.*s: each must occur in an atom of the body that has no \"not\"",
                    path, line - lines_before, column, (int)strcspn(note, "\n"), note);
    }
    return fail(context, MW_ERROR_INPUT, "%s:%zu:%lu: %.*s", path, line - lines_before, column,
                length - (length > 0 && cause[length - 1] == ':'), cause);
}

static bool fail_with_errors(context *context, const clingo_session *session, const char *errors) {
    if (strstr(errors, "bad_alloc") || strstr(errors, "MemoryError"))
        return fail(context, MW_ERROR_LIMIT,
                    "clingo ran out of memory on %s. Use fewer rooms, or rules with fewer variables",
                    session->subject);
    errors += strspn(errors, "\n");
    return fail(context, MW_ERROR_IO,
                "clingo stopped without an answer for %s%s%.*s. Version 5.4 or later is needed", session->subject,
                *errors ? ": " : "", (int)strcspn(errors, "\n"), errors);
}

static bool run_clingo(query *query, const clingo_session *session, search search, os_outcome *outcome) {
    char seed[32] = "", conflicts[32] = "", seconds[32] = "";
    text_append(seed, sizeof seed, "--seed=%u", search.seed >> 1);
    text_append(conflicts, sizeof conflicts, "--solve-limit=%u", search.most_conflicts);
    /* Only in case this process dies before it can kill that one. */
    text_append(seconds, sizeof seconds, "--time-limit=%d", (int)session->terms->options->time_limit + 10);
    const char *const arguments[] = {"clingo",
                                     "--fast-exit",
                                     "--warn=none",
                                     "--verbose=0",
                                     "--quiet=1,2",
                                     "--eq=0",
                                     search.is_guided ? "--heuristic=Domain" : "--heuristic=Vsids",
                                     search.is_guided ? "--sign-def=neg" : "--sign-def=rnd",
                                     seed,
                                     conflicts,
                                     seconds,
                                     NULL};
    const uint64_t least_memory = 1 << 30, most_memory = query->arena->context->call.max_memory;
    os_command command = {.arguments = arguments,
                          .input = query->text.items,
                          .input_size = query->text.count,
                          .deadline = session->deadline,
                          .most_memory = most_memory > least_memory ? most_memory : least_memory,
                          .stage = "clingo",
                          .done = session->done};
    return os_run_program(query->arena, &command, outcome);
}

static bool ends_with_line(const char *text, const char *line) {
    size_t length = strlen(text), wanted = strlen(line);
    return length >= wanted && strcmp(text + length - wanted, line) == 0;
}

bool query_solve(query *query, const clingo_session *session, search search, answer *answer) {
    context *context = query->arena->context;
    size_t own_size = query->text.count;
    os_outcome outcome;
    query_add_text(query, "\n");
    size_t lines_before = count_lines(query->text.items, query->text.count);
    if (search.rules) query_add_text(query, search.rules);
    TRY(!query->is_lost && run_clingo(query, session, search, &outcome));
    query->text.count = own_size;
    if (outcome.ending == OS_NOT_FOUND)
        return fail(context, MW_ERROR_IO,
                    "\"solver: clingo\" needs the clingo program, which is not on PATH. Install the package gringo "
                    "(Debian, Ubuntu), or use \"solver: native\"");
    if (outcome.ending == OS_TIMED_OUT)
        return fail(context, MW_ERROR_RULES,
                    "clingo reached the time limit of %s s, on %s. Raise \"time_limit\", or use fewer or smaller "
                    "rooms%s",
                    number_rounded(session->terms->options->time_limit).text, session->subject,
                    session->rules->path ? " or simpler rules" : "");
    if (strstr(outcome.errors, "ERROR") || strstr(outcome.errors, "INTERRUPTED"))
        return fail_in_rules(context, session->rules->path, outcome.errors, lines_before) &&
               fail_with_errors(context, session, outcome.errors);
    answer->atoms = outcome.output;
    if (ends_with_line(outcome.output, "UNSATISFIABLE\n"))
        answer->verdict = VERDICT_IMPOSSIBLE;
    else if (ends_with_line(outcome.output, "UNKNOWN\n"))
        answer->verdict = VERDICT_GAVE_UP;
    else if (ends_with_line(outcome.output, "\nSATISFIABLE\n") ||
             ends_with_line(outcome.output, "\nOPTIMUM FOUND\n"))
        answer->verdict = VERDICT_FOUND;
    else
        return fail_with_errors(context, session, outcome.errors);
    return true;
}

/* Each constraint is left out in turn, and stays out if the rest are still impossible. */
bool query_blame(query *query, const clingo_session *session, const rule_text *rules, culprits *culprits) {
    enum { MOST_TRIED = 24 };
    search search = {.is_guided = true, .most_conflicts = 5000};
    answer answer;
    culprits->text[0] = '\0';
    if (!rules->text) return true;
    TRY(query_solve(query, session, search, &answer));
    if (answer.verdict == VERDICT_IMPOSSIBLE) return true;
    char *text = text_copy(query->arena, rules->text);
    TRY(text);
    search.rules = text;
    size_t lines[MOST_TRIED], count = 0;
    for (size_t i = 0; i < rules->constraints.count && rules->constraints.count <= MOST_TRIED; i++) {
        constraint tried = rules->constraints.items[i];
        statements_blank(text + tried.start, tried.end - tried.start);
        if (rules->constraints.count > 1) TRY(query_solve(query, session, search, &answer));
        if (answer.verdict == VERDICT_IMPOSSIBLE) continue;
        memcpy(text + tried.start, rules->text + tried.start, tried.end - tried.start);
        if (count == 0 || lines[count - 1] != tried.line) lines[count++] = tried.line;
    }
    text_append(culprits->text, sizeof culprits->text, "%s", session->rules->path);
    for (size_t i = 0; i < count; i++)
        text_append(culprits->text, sizeof culprits->text, "%s%zu",
                    i == 0          ? ":"
                    : i + 1 < count ? ", "
                                    : " and ",
                    lines[i]);
    return true;
}

/* Copies up to the next bracket or comma, and passes over those. */
static void take_word(const char **text, const char *end, char word[16]) {
    size_t length = strcspn(*text, "(), \n");
    word[0] = '\0';
    text_append(word, 16, "%.*s", (int)length, *text);
    *text += length;
    while (*text < end && strchr("(),", **text)) ++*text;
}

bool answer_next(answer *answer, int32_t width, int32_t height, atom *atom) {
    while (*answer->atoms && *answer->atoms != '\n') {
        const char *text = answer->atoms, *end = text + strcspn(text, " \n");
        answer->atoms = end + (*end == ' ');
        char x_text[16], y_text[16];
        uint64_t x, y;
        take_word(&text, end, atom->name);
        take_word(&text, end, x_text);
        take_word(&text, end, y_text);
        take_word(&text, end, atom->last);
        if (!number_parse_unsigned(x_text, &x) || !number_parse_unsigned(y_text, &y)) continue;
        atom->x = (int32_t)x, atom->y = (int32_t)y;
        if (x < (uint64_t)width && y < (uint64_t)height) return true;
    }
    return false;
}
