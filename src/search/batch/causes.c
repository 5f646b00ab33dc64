#include "search/batch/causes.h"

#include "base/hash.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static bool is_in_word(char letter) {
    return text_is_digit(letter) || letter == '_' || (text_lower(letter) >= 'a' && text_lower(letter) <= 'z');
}

/* Of the word at `text`, in which a sign or a point before a digit belongs. */
static size_t word_length(const char *text) {
    size_t length = 0;
    while (is_in_word(text[length]) ||
           (text[length] && strchr("-+.", text[length]) && text_is_digit(text[length + 1])))
        length++;
    return length;
}

mw_error cause_pattern(const char *message) {
    mw_error pattern = {0};
    bool is_quoted = false; /* a name or a condition of the user's, whose digits tell causes apart */
    for (size_t size = 0; *message && size + 1 < sizeof pattern.message;) {
        size_t length = is_quoted ? 0 : word_length(message), digit = 0;
        while (digit < length && !text_is_digit(message[digit])) digit++;
        if (digit < length) {
            pattern.message[size++] = '#';
            message += length;
            continue;
        }
        if (*message == '"') is_quoted = !is_quoted;
        pattern.message[size++] = *message++;
    }
    return pattern;
}

/* "1 room" and "2 rooms" are one cause, and a check goes by its first fault however many follow. */
static uint64_t key_of(const char *message) {
    mw_error pattern = cause_pattern(message);
    uint64_t key = 0;
    const char *lead = "# faults, the first being ";
    size_t start = strncmp(pattern.message, lead, strlen(lead)) == 0 ? strlen(lead) : 0;
    for (const char *at = pattern.message + start; *at; at++)
        if (*at != 's' || is_in_word(at[1])) key = hash_integer(key, (unsigned char)*at);
    return key;
}

static batch_cause *find(batch_causes *causes, uint64_t key) {
    for (size_t i = 0; i < causes->count; i++)
        if (causes->items[i].key == key) return &causes->items[i];
    if (causes->count == MOST_CAUSES) return NULL;
    causes->items[causes->count] = (batch_cause){.key = key};
    return &causes->items[causes->count++];
}

static const char *without_path(const char *message, const char *path) {
    size_t length = path ? strlen(path) : 0;
    return length > 0 && strncmp(message, path, length) == 0 && strncmp(message + length, ": ", 2) == 0
               ? message + length + 2
               : message;
}

bool causes_add_row(batch_causes *causes, const batch_layout *layout, const batch_row *row) {
    const char *message = without_path(row->message, layout->path);
    batch_cause *cause = find(causes, key_of(message));
    if (!cause) return true;
    for (size_t i = 0; i < TIME_COUNT; i++) cause->milliseconds += row->milliseconds[i];
    if (cause->count++ > 0) return true;
    const char *command = layout_command(layout->arena, layout, row->has_level ? "check" : "generate",
                                         &layout->variants[row->variant]);
    cause->seed = row->seed;
    cause->message = text_copy(layout->arena, message);
    cause->command =
        command ? text_format(layout->arena, "%s --seed %llu", command, (unsigned long long)row->seed) : NULL;
    return cause->message && cause->command;
}

void causes_add_group(batch_causes *causes, batch_cause group) {
    batch_cause *cause = find(causes, key_of(group.message));
    if (!cause) return;
    if (cause->count == 0 || group.seed < cause->seed)
        cause->seed = group.seed, cause->message = group.message, cause->command = group.command;
    cause->count += group.count;
    cause->milliseconds += group.milliseconds;
}

static int compare_causes(const void *left, const void *right) {
    const batch_cause *a = left, *b = right;
    if (a->count != b->count) return a->count > b->count ? -1 : 1;
    return (a->key > b->key) - (a->key < b->key);
}

void causes_sort(batch_causes *causes) {
    qsort(causes->items, causes->count, sizeof *causes->items, compare_causes);
}
