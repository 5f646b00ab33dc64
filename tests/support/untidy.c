#include "support/untidy.h"

#include "support/levels.h"

#include <ctype.h>
#include <string.h>

static void put(text *text, const char *data, size_t size) {
    assert_true(text->size + size < sizeof text->data);
    memcpy(text->data + text->size, data, size);
    text->data[text->size += size] = '\0';
}

static void replace(const char *clean, const char *old, const char *new, text *out) {
    for (const char *at; (at = strstr(clean, old)); clean = at + strlen(old))
        put(out, clean, (size_t)(at - clean)), put(out, new, strlen(new));
    put(out, clean, strlen(clean));
}

static void with_mark(const char *clean, text *out) {
    put(out, "\xef\xbb\xbf", 3), put(out, clean, strlen(clean));
}

static void widen(const char *clean, bool is_big_endian, text *out) {
    static text declared;
    declared.size = 0;
    /* Tools for XML change its declaration, and plain editors do not. */
    replace(clean, "UTF-8", is_big_endian ? "UTF-16" : "UTF-8", &declared);
    put(out, is_big_endian ? "\xfe\xff" : "\xff\xfe", 2);
    for (const char *at = declared.data; *at; at++) put(out, (char[]){0, *at, 0} + !is_big_endian, 2);
}

static void as_utf16(const char *clean, text *out) {
    widen(clean, false, out);
}

static void as_big_endian_utf16(const char *clean, text *out) {
    widen(clean, true, out);
}

void with_crlf(const char *clean, text *out) {
    replace(clean, "\n", "\r\n", out);
}

static void with_cr(const char *clean, text *out) {
    replace(clean, "\n", "\r", out);
}

static void with_trailing_spaces(const char *clean, text *out) {
    replace(clean, "\n", " \t \n", out);
}

static void without_final_newline(const char *clean, text *out) {
    put(out, clean, strlen(clean) - 1);
}

static void with_quoted_numbers(const char *clean, text *out) {
    bool is_quoted = false;
    for (const char *at = clean; *at;) {
        size_t length =
            is_quoted || !(isdigit(*at) || (*at == '-' && isdigit(at[1]))) ? 0 : strspn(at, "0123456789.-+e");
        bool is_number = length > 0 && (at == clean || strchr(" [,:\n", at[-1])) && strchr(" ,]}\n", at[length]);
        is_quoted ^= *at == '"';
        if (!is_number) length = 1;
        put(out, "\"", is_number), put(out, at, length), put(out, "\"", is_number);
        at += length;
    }
}

/* JSON's own words and escapes have only one spelling. */
static void in_capitals(const char *clean, text *out) {
    for (const char *at = clean; *at; at++) {
        bool is_json = *clean == '{';
        size_t kept = !is_json                                                     ? 0
                      : strncmp(at, "false", 5) == 0                               ? 5
                      : strncmp(at, "true", 4) == 0 || strncmp(at, "null", 4) == 0 ? 4
                      : *at == '\\'                                                ? 2
                                                                                   : 0;
        put(out, kept ? at : &(char){(char)toupper(*at)}, kept ? kept : 1);
        at += kept ? kept - 1 : 0;
    }
}

static void with_capital_keys(const char *clean, text *out) {
    put(out, clean, strlen(clean));
    for (char *colon = strchr(out->data, ':'); colon; colon = strchr(colon + 1, ':'))
        for (char *at = colon - 1 - (colon[-1] == '"'); at >= out->data && (isalnum(*at) || *at == '_'); at--)
            *at = (char)toupper(*at);
}

static void with_trailing_commas(const char *clean, text *out) {
    replace(clean, "\n", ",\n", out);
}

static void with_backslashes(const char *clean, text *out) {
    replace(clean, "/", *clean == '{' ? "\\\\" : "\\", out);
}

void unchanged(const char *clean, text *out) {
    put(out, clean, strlen(clean));
}

const change changes[] = {
    {"a byte order mark", with_mark, 0, false},
    {"UTF-16", as_utf16, 0, false},
    {"big-endian UTF-16", as_big_endian_utf16, 0, false},
    {"CRLF", with_crlf, 0, false},
    {"CR", with_cr, 0, false},
    {"trailing spaces", with_trailing_spaces, 0, false},
    {"no final newline", without_final_newline, 0, false},
    {"quoted numbers", with_quoted_numbers, QUOTES, false},
    {"capitals", in_capitals, CAPITALS, false},
    {"keys in capitals", with_capital_keys, KEYS, false},
    {"trailing commas", with_trailing_commas, COLUMNS, false},
    {"backslashes", with_backslashes, PATHS, false},
    {"an extension in capitals", unchanged, 0, true},
};
const size_t change_count = COUNT_OF(changes);
