/* Why no directive can hide from this: clingo is given the text that was looked at here, without its comments, so
 * only strings are left to disagree about. Just those that clingo's lexer takes for strings are let through, and
 * #theory, within which it takes none, is refused. */
#include "generators/cavern/clingo/statements.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define WORD_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_'"
#define SPACES " \t\r\n"

place_string statements_place(const statement_file *file, size_t offset) {
    size_t line = 1, line_start = 0;
    for (size_t i = 0; i < offset; i++)
        if (file->text[i] == '\n') line++, line_start = i + 1;
    place_string place;
    snprintf(place.text, sizeof place.text, "%s:%zu:%zu", file->path, line, offset - line_start + 1);
    return place;
}

/* With both quotes; 0 if it is malformed. */
static size_t string_length(const char *text) {
    size_t at = 1;
    for (; text[at] != '"'; at++) {
        if (text[at] == '\0' || text[at] == '\n') return 0;
        if (text[at] == '\\' && (text[++at] == '\0' || !strchr("\"\\n", text[at]))) return 0;
    }
    return at + 1;
}

/* Block comments nest, and a line comment within one hides its end. Returns 0 if there is no end. */
static size_t comment_length(const char *text) {
    size_t at = 0, depth = 0;
    do {
        if (text[at] == '\0') return 0;
        if (strncmp(text + at, "%*", 2) == 0)
            depth++, at += 2;
        else if (strncmp(text + at, "*%", 2) == 0)
            depth--, at += 2;
        else if (text[at] == '%' || depth == 0)
            at += strcspn(text + at, "\n");
        else
            at++;
    } while (depth > 0);
    return at;
}

void statements_blank(char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (text[i] != '\n') text[i] = ' ';
}

static bool remove_comments(context *context, statement_file *file) {
    char *text = file->text;
    for (size_t at = 0, length = 0; text[at]; at += length) {
        length = 1;
        if (text[at] == '"') {
            length = string_length(text + at);
            if (!length)
                return fail_in(
                    context, file, at,
                    "syntax error: a string ends on its line, and has no escapes but \\\", \\\\ and \\n");
        } else if (text[at] == '%' || strncmp(text + at, "#!", 2) == 0) {
            length = comment_length(text + at);
            if (!length) return fail_in(context, file, at, "syntax error: this comment has no end; add \"*%%\"");
            statements_blank(text + at, length);
        } else if (strncmp(text + at, "#script", 7) == 0) {
            return true; /* what follows is another language, and refuse_code stops here */
        } else if ((text[at] < ' ' || text[at] > '~') && !strchr(SPACES, text[at])) {
            return fail_in(context, file, at, "syntax error: outside strings and comments, write only plain ASCII");
        }
    }
    return true;
}

static bool is_among(const char *word, size_t length, const char *const *words) {
    for (; *words; words++)
        if (strlen(*words) == length && strncmp(word, *words, length) == 0) return true;
    return false;
}

#define IS_AMONG(word, length, ...) is_among((word), (length), (const char *const[]){__VA_ARGS__, NULL})

static bool check_directive(context *context, const statement_file *file, size_t at) {
    const char *word = file->text + at + 1 + strspn(file->text + at + 1, SPACES);
    size_t length = strspn(word, WORD_LETTERS);
    const char *next = word + length + strspn(word + length, SPACES);
    if (strncmp(word, "script", 6) == 0)
        return fail_in(context, file, at, "#script is not allowed: rule files are data, and run no code");
    if (IS_AMONG(word, length, "include"))
        return fail_in(context, file, at,
                       "#include is not allowed: rule files are data. Copy its rules into this one");
    if (IS_AMONG(word, length, "program") && !IS_AMONG(next, strspn(next, WORD_LETTERS), "base"))
        return fail_in(
            context, file, at,
            "#program is not supported; remove it. A rule's predicates say whether it is about the graph "
            "or the rooms");
    if (IS_AMONG(word, length, "const", "count", "defined", "edge", "external", "false", "heuristic", "inf",
                 "infimum", "max", "maximise", "maximize", "min", "minimise", "minimize", "program", "project",
                 "show", "sum", "sup", "supremum", "true"))
        return true;
    return fail_in(context, file, at, "syntax error: \"#%.*s\" is not a directive that rule files can use",
                   (int)(length < 40 ? length : 40), word);
}

static bool refuse_code(context *context, const statement_file *file) {
    const char *text = file->text;
    for (size_t at = 0; text[at]; at += text[at] == '"' ? string_length(text + at) : 1) {
        if (text[at] == '#') TRY(check_directive(context, file, at));
        if (text[at] != '@') continue;
        /* After a weight, it gives a priority. */
        const char *word = text + at + 1 + strspn(text + at + 1, SPACES "_'");
        if (*word >= 'a' && *word <= 'z')
            return fail_in(context, file, at,
                           "external functions (@name) are not allowed: rule files are data, and run no code");
    }
    return true;
}

/* Of the arguments that follow a name, if any do. Of a pool, such as (1, 2; 3, 4), the first counts. */
static int arity_at(const char *text) {
    text += strspn(text, SPACES);
    if (*text != '(' || text[1 + strspn(text + 1, SPACES)] == ')') return 0;
    int arity = 1;
    for (int depth = 0; *text; text += *text == '"' ? string_length(text) : 1) {
        depth += (*text == '(') - (*text == ')');
        if (depth == 0 || (depth == 1 && *text == ';')) break;
        arity += depth == 1 && *text == ',';
    }
    return arity;
}

typedef struct scan {
    size_t at;
    int depth;         /* of round brackets */
    bool in_head;      /* before ":-" */
    bool in_condition; /* after the ":" of an element */
    bool is_negated;   /* after "not" */
} scan;

static bool scan_word(arena *arena, statement_file *file, scan *scan) {
    const char *word = file->text + scan->at;
    size_t length = strspn(word + 1, WORD_LETTERS) + 1;
    char first = word[strspn(word, "_'")];
    bool is_not = IS_AMONG(word, length, "not");
    if (scan->depth == 0 && first >= 'a' && first <= 'z' && !is_not) {
        mention found = {text_copy_span(arena, word, length), arity_at(word + length), scan->at,
                         file->statements.count, scan->in_head && !scan->in_condition && !scan->is_negated};
        TRY(found.name && LIST_PUSH(arena, file->mentions, found));
    }
    scan->is_negated = is_not;
    scan->at += length;
    return true;
}

static void scan_sign(const char *text, scan *scan) {
    const char *sign = text + scan->at;
    scan->depth += (*sign == '(') - (*sign == ')');
    if (*sign == ':' && (sign[1] == '-' || sign[1] == '~'))
        scan->in_head = false;
    else if (*sign == ':')
        scan->in_condition = true;
    else if (scan->depth == 0 && strchr(";}|", *sign))
        scan->in_condition = false;
    scan->at += *sign == '"' ? string_length(sign) : strncmp(sign, "..", 2) == 0 ? 2 : 1;
}

/* From `start`, which is no space. */
static bool scan_statement(arena *arena, statement_file *file, size_t start) {
    const char *text = file->text, *first = text + start;
    size_t length = *first == '#' ? strspn(first + 1, WORD_LETTERS) + 1 : 0, mentions_before = file->mentions.count;
    scan scan = {.at = start,
                 .in_head = !IS_AMONG(first, length, "#heuristic", "#edge", "#minimize", "#minimise", "#maximize",
                                      "#maximise")};
    while (text[scan.at] != '.' || text[scan.at + 1] == '.') {
        if (text[scan.at] == '\0')
            return fail_in(arena->context, file, start, "syntax error: this statement has no full stop at its end");
        if (strchr(WORD_LETTERS "#", text[scan.at]))
            TRY(scan_word(arena, file, &scan));
        else
            scan_sign(text, &scan);
    }
    statement found = {start, scan.at + 1, STATEMENT_RULE};
    /* A weight or a modifier follows the full stop. */
    scan.at = found.end + strspn(text + found.end, SPACES);
    if (text[scan.at] == '[') {
        while (text[scan.at] && text[scan.at] != ']') scan_sign(text, &scan);
        found.end = scan.at + (text[scan.at] != '\0');
    }
    if (IS_AMONG(first, length, "#show", "#project", "#defined", "#program")) {
        found.kind = STATEMENT_IGNORED;
        file->mentions.count = mentions_before;
    } else if (IS_AMONG(first, length, "#const") && file->mentions.count > mentions_before) {
        found.kind = STATEMENT_CONSTANT;
        file->mentions.count = mentions_before + 1;
    }
    return LIST_PUSH(arena, file->statements, found);
}

bool statements_read(arena *arena, const char *path, bytes contents, statement_file *file) {
    TRY(input_as_utf8(arena, &contents));
    if (memchr(contents.data, '\0', contents.size))
        return fail(arena->context, MW_ERROR_INPUT, "%s: this is not UTF-8 text; save it as that", path);
    *file = (statement_file){.path = path, .text = input_as_text(arena, contents)};
    TRY(file->text);
    TRY(remove_comments(arena->context, file) && refuse_code(arena->context, file));
    for (size_t at = strspn(file->text, SPACES); file->text[at]; at += strspn(file->text + at, SPACES)) {
        TRY(scan_statement(arena, file, at));
        at = file->statements.items[file->statements.count - 1].end;
    }
    return true;
}
