#include "generators/edit_text.h"

#include "base/text.h"

#include <string.h>

#define FURTHEST 1e9
#define PLACE "an id, or a rectangle X0,Z0,X1,Z1; in a formation also a stretch FROM..TO"

static const struct verb {
    const char *name, *form;
    edit_verb verb;
    bool has_value;
} verbs[] = {
    {"reroll", PLACE, EDIT_REROLL, false},         {"pin", PLACE, EDIT_PIN, false},
    {"unpin", PLACE, EDIT_UNPIN, false},           {"remove", PLACE, EDIT_REMOVE, false},
    {"move", "ID=X,Y,Z", EDIT_MOVE, true},         {"add", "NAME=PLACE", EDIT_ADD, true},
    {"attach", "PIECE=ID:SOCKET", EDIT_ADD, true}, {"swap", "ID=NAME", EDIT_SWAP, true},
    {"dial", "ID.DIAL=VALUE", EDIT_DIAL, true},    {"set", "KEY=VALUE", EDIT_SET, true},
};

static char *trimmed(char *text) {
    text += strspn(text, " \t");
    for (size_t end = strlen(text); end > 0 && (text[end - 1] == ' ' || text[end - 1] == '\t');) text[--end] = '\0';
    return text;
}

/* Returns how many, or 0 if the text is anything but numbers between commas. */
static size_t parse_numbers(const char *text, double *numbers, size_t most) {
    for (size_t count = 0; count < most; text++) {
        char word[64] = "";
        size_t length = strcspn(text, ",");
        text_append(word, sizeof word, "%.*s", (int)length, text);
        if (length >= sizeof word || !number_parse(trimmed(word), &numbers[count]) ||
            fabs(numbers[count++]) > FURTHEST)
            return 0;
        text += length;
        if (!*text) return count;
    }
    return 0;
}

static bool parse_place(char *argument, edit *edit) {
    double n[4];
    if (!strchr(argument, ',')) {
        edit->target = argument;
        return *argument != '\0';
    }
    TRY(parse_numbers(argument, n, 4) == 4);
    edit->area = area_of_numbers(n);
    return true;
}

static bool parse_assignment(char *argument, edit *edit) {
    char *equals = strrchr(argument, '=');
    TRY(equals);
    *equals = '\0';
    edit->value = trimmed(equals + 1);
    edit->number_count = parse_numbers(edit->value, edit->numbers, COUNT_OF(edit->numbers));
    if (edit->verb == EDIT_DIAL) {
        char *dot = argument + strcspn(argument, ".:");
        TRY(*dot && edit->number_count == 1);
        *dot = '\0';
        edit->part = trimmed(dot + 1);
    }
    edit->target = trimmed(argument);
    return *edit->target && *edit->value && (edit->verb != EDIT_MOVE || edit->number_count > 0);
}

/* In lower case, and with no spaces round commas and signs. NULL on failure. */
static const char *spell(arena *arena, const struct verb *verb, const char *argument, const edit *edit) {
    area at = edit->area;
    if (verb->verb == EDIT_SET) return text_format(arena, "set %s", argument);
    if (!edit->target)
        return text_format(arena, "%s %s,%s,%s,%s", verb->name, number_text(at.x0).text, number_text(at.z0).text,
                           number_text(at.x1).text, number_text(at.z1).text);
    char *text = (char *)text_format(arena, "%s %s", verb->name, argument), *out = text;
    for (const char *in = text; in && *in; in++) {
        bool is_spare = strchr(" \t", *in) && (strchr(" \t,=", in[1]) || strchr(",=", out[-1]));
        if (!is_spare) *out++ = text_lower(*in);
    }
    if (out) *out = '\0';
    return text;
}

bool edit_parse(arena *arena, const char *text, edit *edit) {
    char *name = text_copy(arena, text), known[128] = "";
    TRY(name);
    name = trimmed(name);
    char *argument = name + strcspn(name, " \t");
    if (*argument) *argument++ = '\0';
    argument = trimmed(argument);
    for (const struct verb *verb = verbs; verb < verbs + COUNT_OF(verbs); verb++) {
        text_append(known, sizeof known, "%s%s", verb > verbs ? ", " : "", verb->name);
        if (!text_equals_loosely(name, verb->name)) continue;
        *edit = (struct edit){.verb = verb->verb, .value = argument};
        const char *whole = text_copy(arena, argument); /* which parsing cuts up */
        TRY(whole);
        if (verb->verb != EDIT_SET && !(verb->has_value ? parse_assignment : parse_place)(argument, edit))
            return fail(arena->context, MW_ERROR_USAGE, "%s takes %s", verb->name, verb->form);
        return (edit->spelling = spell(arena, verb, whole, edit)) != NULL;
    }
    return fail(arena->context, MW_ERROR_USAGE, "an edit starts with one of: %s", known);
}

bool edit_parse_grid_id(const char *id, char letter, uint64_t *column, uint64_t *row) {
    char first[24] = "";
    const char *bar = strchr(id, '_');
    TRY(text_lower(id[0]) == letter && bar && bar - id < 20);
    text_append(first, sizeof first, "%.*s", (int)(bar - id - 1), id + 1);
    return number_parse_unsigned(first, column) && number_parse_unsigned(bar + 1, row);
}
