/* Strings and numbers as text, the same in every locale. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/arena.h"

char *text_copy(arena *arena, const char *text);
char *text_copy_span(arena *arena, const char *text, size_t length);

/* Not for floating-point conversions, which follow the locale: use number_text. */
char *text_format(arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* Appends to a string in a buffer of `size` bytes, cutting it short if need be. */
void text_append(char *buffer, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);

/* A copy in which no line ends in spaces or tabs, and the last that is not blank ends the text with its \n. */
char *text_tidy_lines(arena *arena, const char *text);

/* "Loosely" ignores ASCII letter case. */
char text_lower(char letter);
bool text_equals_loosely(const char *a, const char *b);
bool text_starts_loosely(const char *text, const char *start);
bool text_ends_loosely(const char *text, const char *end);

static inline bool text_is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/* The length of the UTF-8 character at `text`, or 0 if it is malformed. */
size_t text_character_size(const char *text);

/* Replaces control characters and malformed UTF-8 with '?', for messages that quote a user's file. */
void text_make_printable(char *text);

/* Finds the likeliest correction of a misspelt word: offer every known word, then read `best`, which may be NULL.
 */
typedef struct suggestion {
    const char *word, *best;
    size_t distance;
} suggestion;

void suggestion_offer(suggestion *suggestion, const char *known);

/* Returned by value, so that it can be an argument: fail(..., "%s m", number_rounded(gap).text). */
typedef struct number_string {
    char text[32];
} number_string;

/* Short text that reads back as exactly this finite value. */
number_string number_text(double value);
number_string number_text_float(float value);

/* Four significant digits or so, for people. */
number_string number_rounded(double value);

/* Sixteen hexadecimal digits. */
number_string number_text_hash(uint64_t hash);

/* Reads all of `text` as a finite decimal number. */
bool number_parse(const char *text, double *value);

/* Reads all of `text` as decimal digits. */
bool number_parse_unsigned(const char *text, uint64_t *value);

#endif
