#include "words.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const char *word_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool is_same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

bool word_ends_with(const char *word, const char *end) {
    size_t length = strlen(word), end_length = strlen(end);
    if (length < end_length) return false;
    for (word += length - end_length; *word; word++, end++)
        if (!is_same_letter(*word, *end)) return false;
    return true;
}

bool word_take_number(const char **text, uint64_t *value) {
    const char *start = *text;
    for (*value = 0; isdigit((unsigned char)**text); ++*text) {
        uint64_t digit = (uint64_t)(**text - '0');
        if (*value > (UINT64_MAX - digit) / 10) return false;
        *value = *value * 10 + digit;
    }
    return *text != start;
}

/* Whether so many added, dropped, changed or swapped letters can turn `known` into `typed`. */
static bool is_within(const char *typed, const char *known, size_t mistakes) {
    for (; *typed && is_same_letter(*typed, *known); typed++) known++;
    if (!*typed || !*known) return strlen(typed) + strlen(known) <= mistakes;
    if (mistakes == 0) return false;
    bool is_swapped = is_same_letter(typed[0], known[1]) && is_same_letter(typed[1], known[0]);
    return is_within(typed + 1, known, mistakes - 1) || is_within(typed, known + 1, mistakes - 1) ||
           is_within(typed + 1, known + 1, mistakes - 1) ||
           (is_swapped && is_within(typed + 2, known + 2, mistakes - 1));
}

void correction_offer(correction *correction, const char *known) {
    size_t most = strlen(known) < 6 ? 1 : 2;
    for (size_t mistakes = 0; mistakes <= most; mistakes++) {
        if (correction->best && mistakes >= correction->mistakes) return;
        if (!is_within(correction->word, known, mistakes)) continue;
        correction->best = known;
        correction->mistakes = mistakes;
    }
}

/* About three significant digits, never with an exponent. */
static amount amount_in(double value, const char *unit) {
    amount amount;
    (void)snprintf(amount.text, sizeof amount.text, "%.*f %s", value < 10 ? 2 : value < 100, value, unit);
    return amount;
}

amount amount_of_time(double seconds) {
    return seconds < 1 ? amount_in(seconds * 1000, "ms") : amount_in(seconds, "s");
}

amount amount_of_bytes(uint64_t bytes) {
    if (bytes < 1 << 10) return amount_of(bytes, "byte");
    if (bytes < 1 << 20) return amount_in((double)bytes / (1 << 10), "KiB");
    if (bytes < 1 << 30) return amount_in((double)bytes / (1 << 20), "MiB");
    return amount_in((double)bytes / (1 << 30), "GiB");
}

amount amount_of(uint64_t count, const char *noun) {
    amount amount;
    (void)snprintf(amount.text, sizeof amount.text, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
    return amount;
}

amount amount_hash(uint64_t hash) {
    amount amount;
    (void)snprintf(amount.text, sizeof amount.text, "%016" PRIx64, hash);
    return amount;
}
