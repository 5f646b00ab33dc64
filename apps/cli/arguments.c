#include "commands.h"
#include "words.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* ---- Values ---- */

static bool read_number(const flag *flag, const char *text, uint64_t *value) {
    return word_take_number(&text, value) && !*text && *value >= flag->least && *value <= flag->most;
}

static bool read_bytes(const char *text, uint64_t *value) {
    static const char *const units[][3] = {
        {"", "B", "B"}, {"K", "KB", "KiB"}, {"M", "MB", "MiB"}, {"G", "GB", "GiB"}, {"T", "TB", "TiB"}};
    TRY(word_take_number(&text, value) && *value > 0);
    for (size_t power = 0; power < sizeof units / sizeof units[0]; power++) {
        for (size_t spelling = 0; spelling < 3; spelling++) {
            const char *unit = units[power][spelling];
            if (strlen(text) != strlen(unit) || !word_ends_with(text, unit)) continue;
            TRY(*value <= UINT64_MAX >> (10 * power));
            *value <<= 10 * power;
            return true;
        }
    }
    return false;
}

static bool read_choice(const char *choices, const char *text, uint64_t *index) {
    for (*index = 0;; ++*index) {
        size_t length = strcspn(choices, "|");
        if (strlen(text) == length && strncmp(choices, text, length) == 0) return true;
        TRY(choices[length]);
        choices += length + 1;
    }
}

static bool read_set(const char *choices, const char *text, uint64_t *bits) {
    for (text += strspn(text, ", "); *text; text += strspn(text, ", ")) {
        char word[32];
        uint64_t index;
        size_t length = strcspn(text, ", ");
        (void)snprintf(word, sizeof word, "%.*s", (int)length, text);
        TRY(read_choice(choices, word, &index));
        *bits |= UINT64_C(1) << index;
        text += length;
    }
    return true;
}

static bool read_range(const char *text, seed_range *range) {
    TRY(word_take_number(&text, &range->first) && strncmp(text, "..", 2) == 0);
    text += 2;
    return word_take_number(&text, &range->last) && !*text && range->first <= range->last;
}

static void add_word(word_list *list, const char *word) {
    list->items[list->count++] = word;
}

static bool read_pair(const char *text, int32_t *pair) {
    for (int i = 0; i < 2; i++) {
        bool is_negative = *text == '-';
        uint64_t size;
        text += is_negative;
        TRY(word_take_number(&text, &size) && size <= INT32_MAX && *text++ == (i == 0 ? ',' : '\0'));
        pair[i] = is_negative ? -(int32_t)size : (int32_t)size;
    }
    return true;
}

static bool add_phrase(request *request, word_list *list, const char *lead, const char *text) {
    size_t size = strlen(lead) + strlen(text) + 1;
    char *phrase = malloc(size);
    if (!phrase) return fail(request, MW_ERROR_MEMORY, "out of memory");
    (void)snprintf(phrase, size, "%s%s", lead, text);
    add_word(&request->phrases, phrase);
    add_word(list, phrase);
    return true;
}

static bool store_value(request *request, const flag *flag, const char *text) {
    void *field = (char *)request + flag->offset;
    char expected[96] = "";
    switch (flag->kind) {
    case FLAG_SWITCH:
        *(bool *)field = true;
        return true;
    case FLAG_TEXT:
        *(const char **)field = text;
        return true;
    case FLAG_LIST:
    case FLAG_FILES:
        add_word(field, text);
        return true;
    case FLAG_PHRASE:
        return add_phrase(request, field, flag->lead, text);
    case FLAG_PAIR:
        if (read_pair(text, field)) return true;
        (void)snprintf(expected, sizeof expected, "two whole numbers, such as 3,-1");
        break;
    case FLAG_NUMBER:
        if (read_number(flag, text, field)) return true;
        (void)snprintf(expected, sizeof expected, "a whole number from %" PRIu64 " to %" PRIu64, flag->least,
                       flag->most);
        break;
    case FLAG_BYTES:
        if (read_bytes(text, field)) return true;
        (void)snprintf(expected, sizeof expected, "a whole number above 0 of bytes, K, M, G or T, such as 512M");
        break;
    case FLAG_CHOICE:
        if (read_choice(flag->value, text, field)) return true;
        (void)snprintf(expected, sizeof expected, "one of %s", flag->value);
        break;
    case FLAG_SET:
        if (read_set(flag->value, text, field)) return true;
        (void)snprintf(expected, sizeof expected, "any of %s, with commas between", flag->value);
        break;
    case FLAG_RANGE:
        if (read_range(text, field)) return true;
        (void)snprintf(expected, sizeof expected, "two whole numbers, the lower first, such as 1..1000");
        break;
    }
    return fail(request, MW_ERROR_USAGE, "--%s takes %s, not \"%s\"", flag->name, expected, text);
}

/* ---- Flags ---- */

/* A word such as "--seed", "--seed=7", "-o" or "-omine.glb", taken apart. */
typedef struct typed_flag {
    const char *word;
    char name[64];     /* up to any "=", without its dashes */
    bool is_short;     /* it has one dash */
    const char *value; /* NULL unless it is in the same word */
} typed_flag;

static typed_flag split_flag(const char *word) {
    typed_flag typed = {.word = word, .is_short = word[1] != '-'};
    const char *name = word + (typed.is_short ? 1 : 2);
    size_t length = strcspn(name, "=");
    (void)snprintf(typed.name, sizeof typed.name, "%.*s", (int)length, name);
    const char *rest = name + (typed.is_short ? 1 : length);
    if (*rest) typed.value = rest + (*rest == '=');
    return typed;
}

/* The index among the command's flags, or -1. */
static int find_flag(const command *command, const typed_flag *typed) {
    for (int i = 0; command->flags[i]; i++) {
        const flag *flag = command->flags[i];
        if (typed->is_short ? flag->letter == typed->word[1] : strcmp(flag->name, typed->name) == 0) return i;
    }
    return -1;
}

static bool refuse_flag(request *request, const typed_flag *typed) {
    const command *own = request->command;
    request_record(request, MW_ERROR_USAGE, "%s has no flag \"%.*s\"", own->name, (int)strcspn(typed->word, "="),
                   typed->word);
    correction correction = {.word = typed->name};
    for (const flag *const *flag = own->flags; *flag; flag++) correction_offer(&correction, (*flag)->name);

    const char *joint = "; it belongs to ";
    for (const command *other = commands; other->name; other++) {
        if (find_flag(other, typed) < 0) continue;
        request_explain(request, "%s%s", joint, other->name);
        joint = ", ";
    }
    if (correction.best) request_explain(request, "; did you mean \"--%s\"?", correction.best);
    return false;
}

/* Takes the flag at `words[*at]`, and the next word too if that is its value. */
static bool take_flag(request *request, int count, char **words, int *at, bool is_given[MAX_FLAGS]) {
    typed_flag typed = split_flag(words[*at]);
    int index = find_flag(request->command, &typed);
    if (index < 0) return refuse_flag(request, &typed);
    const flag *flag = request->command->flags[index];
    is_given[index] = true;

    /* "-output" and "-quiet" lack a dash; they are not -o and -q with a value. */
    if (typed.is_short && strcmp(typed.name, flag->name) == 0)
        return fail(request, MW_ERROR_USAGE, "\"-%s\" lacks a dash; did you mean \"--%s\"?", flag->name,
                    flag->name);
    if (flag->kind == FLAG_SWITCH) {
        if (typed.value)
            return fail(request, MW_ERROR_USAGE, "\"%s\": --%s takes no value", typed.word, flag->name);
        return store_value(request, flag, "");
    }
    if (!typed.value && *at + 1 < count && strncmp(words[*at + 1], "--", 2) != 0) typed.value = words[++*at];
    if (!typed.value || !*typed.value)
        return fail(request, MW_ERROR_USAGE, "\"%s\" needs a value: %s", typed.word, flag->value);
    TRY(store_value(request, flag, typed.value));
    while (flag->kind == FLAG_FILES && *at + 1 < count && words[*at + 1][0] != '-')
        TRY(store_value(request, flag, words[++*at]));
    return true;
}

/* ---- Commands ---- */

const command *command_find(request *request, const char *name) {
    if (strcmp(name, "-h") == 0) name = "--help";
    if (strcmp(name, "-V") == 0) name = "--version";
    bool has_dashes = strcmp(name, "--help") == 0 || strcmp(name, "--version") == 0;
    correction correction = {.word = name + strspn(name, "-")};
    for (const command *command = commands; command->name; command++) {
        if (strcmp(command->name, has_dashes ? correction.word : name) == 0) return command;
        correction_offer(&correction, command->name);
    }
    request_record(request, MW_ERROR_USAGE, "unknown command \"%s\"", name);
    if (correction.best) {
        request_explain(request, "; did you mean \"%s\"?", correction.best);
    } else if (name[0] == '-') {
        request_explain(request, "; flags go after the command");
    } else if (word_ends_with(name, ".yaml") || word_ends_with(name, ".yml")) {
        request_explain(request, "; did you mean \"generate %s\"?", name);
    }
    return NULL;
}

static bool check_complete(request *request, const bool is_given[MAX_FLAGS]) {
    const command *command = request->command;
    const word_list *operands = &request->operands;
    if (operands->count < command->least_operands)
        return fail(request, MW_ERROR_USAGE, "%s needs %s", command->name, command->operands);
    if (operands->count > command->most_operands)
        return fail(request, MW_ERROR_USAGE, "\"%s\" is one argument too many for %s%s",
                    operands->items[command->most_operands], command->name,
                    request->outputs.count > 0 ? "; each output needs its own -o" : "");
    for (size_t i = 0; i < operands->count; i++)
        if (!*operands->items[i])
            return fail(request, MW_ERROR_USAGE, "an argument is empty; %s takes %s", command->name,
                        command->operands);
    for (int i = 0; command->flags[i]; i++) {
        const flag *flag = command->flags[i];
        if (flag->is_required && !is_given[i])
            return fail(request, MW_ERROR_USAGE, "%s needs --%s %s, as in: mapwright %s %s", command->name,
                        flag->name, flag->value, command->name, command->examples[0]);
    }
    return true;
}

bool arguments_parse(request *request, int count, char **words) {
    request->command = command_find(request, words[0]);
    TRY(request->command);
    bool is_given[MAX_FLAGS] = {false}, flags_have_ended = false;
    for (int at = 1; at < count && !request->help; at++) {
        const char *word = words[at];
        if (flags_have_ended || word[0] != '-' || !word[1]) {
            add_word(&request->operands, word);
        } else if (strcmp(word, "--") == 0) {
            flags_have_ended = true;
        } else {
            TRY(take_flag(request, count, words, &at, is_given));
        }
    }
    return request->help || check_complete(request, is_given);
}
