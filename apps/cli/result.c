#include "result.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The length of the UTF-8 character at `text`, or 0 if it is malformed. */
static int character_length(const unsigned char *text) {
    unsigned first = text[0];
    if (first < 0x80) return 1;
    /* These bounds on the second byte rule out long forms, surrogates and what lies past U+10FFFF. */
    unsigned least = first == 0xe0 ? 0xa0 : first == 0xf0 ? 0x90 : 0x80;
    unsigned most = first == 0xed ? 0x9f : first == 0xf4 ? 0x8f : 0xbf;
    if (first < 0xc2 || first > 0xf4 || text[1] < least || text[1] > most) return 0;
    int length = 2 + (first >= 0xe0) + (first >= 0xf0);
    for (int i = 2; i < length; i++)
        if (text[i] >> 6 != 2) return 0;
    return length;
}

static void print_quoted(const char *text) {
    putchar('"');
    while (*text) {
        int length = character_length((const unsigned char *)text);
        if (length == 0 || (unsigned char)*text < ' ') {
            printf("\\u%04x", length == 0 ? 0xfffdu : (unsigned)*text);
        } else {
            printf("%s%.*s", *text == '"' || *text == '\\' ? "\\" : "", length, text);
        }
        text += length == 0 ? 1 : length;
    }
    putchar('"');
}

static void start_member(result *result, const char *key) {
    if (result->has_member) fputs(", ", stdout);
    result->has_member = true;
    if (!key) return;
    print_quoted(key);
    fputs(": ", stdout);
}

result result_begin(void) {
    putchar('{');
    return (result){false};
}

void result_end(void) {
    puts("}");
}

void result_open(result *result, const char *key, char bracket) {
    start_member(result, key);
    putchar(bracket);
    result->has_member = false;
}

void result_close(result *result, char bracket) {
    putchar(bracket);
    result->has_member = true;
}

static void put_word(result *result, const char *key, const char *word) {
    start_member(result, key);
    fputs(word, stdout);
}

void result_text(result *result, const char *key, const char *text) {
    put_word(result, key, text ? "" : "null");
    if (text) print_quoted(text);
}

void result_texts(result *result, const char *key, const char *const *texts, size_t count) {
    result_open(result, key, '[');
    for (size_t i = 0; i < count; i++) result_text(result, NULL, texts[i]);
    result_close(result, ']');
}

void result_bool(result *result, const char *key, bool value) {
    put_word(result, key, value ? "true" : "false");
}

void result_count(result *result, const char *key, uint64_t value) {
    start_member(result, key);
    printf("%" PRIu64, value);
}

void result_number(result *result, const char *key, double value) {
    char text[32] = "null";
    for (int digits = 15; digits <= 17 && isfinite(value); digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value) break;
    }
    put_word(result, key, text);
}

void result_milliseconds(result *result, const char *key, double seconds) {
    result_number(result, key, round(seconds * 1e6) / 1e3);
}
