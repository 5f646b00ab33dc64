#include "base/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *text_copy_span(arena *arena, const char *text, size_t length) {
    char *copy = arena_allocate_raw(arena, length + 1, 1);
    if (!copy) return NULL;
    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *text_copy(arena *arena, const char *text) {
    return text_copy_span(arena, text, strlen(text));
}

char *text_format(arena *arena, const char *format, ...) {
    char start[256];
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(start, sizeof start, format, arguments);
    va_end(arguments);
    if (length < sizeof start) return text_copy_span(arena, start, length);

    char *text = arena_allocate_raw(arena, length + 1, 1);
    if (!text) return NULL;
    va_start(arguments, format);
    (void)vsnprintf(text, length + 1, format, arguments);
    va_end(arguments);
    return text;
}

void text_append(char *buffer, size_t size, const char *format, ...) {
    size_t length = strlen(buffer);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(buffer + length, size - length, format, arguments);
    va_end(arguments);
}

char *text_tidy_lines(arena *arena, const char *text) {
    char *tidy = arena_allocate_raw(arena, strlen(text) + 2, 1), *end = tidy;
    if (!tidy) return NULL;
    for (; *text; text++) {
        while (*text == '\n' && end > tidy && strchr(" \t", end[-1])) end--;
        *end++ = *text;
    }
    while (end > tidy && strchr(" \t\n", end[-1])) end--;
    memcpy(end, "\n", 2);
    return tidy;
}

char text_lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

bool text_starts_loosely(const char *text, const char *start) {
    for (; *start; text++, start++)
        if (text_lower(*text) != text_lower(*start)) return false;
    return true;
}

bool text_equals_loosely(const char *a, const char *b) {
    return strlen(a) == strlen(b) && text_starts_loosely(a, b);
}

bool text_ends_loosely(const char *text, const char *end) {
    size_t length = strlen(text), end_length = strlen(end);
    return length >= end_length && text_starts_loosely(text + length - end_length, end);
}

size_t text_character_size(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) return 1;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4) return 0;
    size_t size = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7fu >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3fu);
    }
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    return code < least[size] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? 0 : size;
}

void text_make_printable(char *text) {
    while (*text) {
        size_t size = text_character_size(text);
        if (size == 0 || (unsigned char)*text < ' ' || *text == 0x7f) *text = '?';
        text += size ? size : 1;
    }
}

enum { LONGEST_WORD = 48 };

/* Insertions, deletions, changes and swaps of neighbours, ignoring case. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            int best = (int)(i + j);
            if (i > 0 && j > 0) {
                char x = text_lower(a[i - 1]), y = text_lower(b[j - 1]);
                best = cost[i - 1][j - 1] + (x != y);
                if (cost[i - 1][j] + 1 < best) best = cost[i - 1][j] + 1;
                if (cost[i][j - 1] + 1 < best) best = cost[i][j - 1] + 1;
                bool swapped = i > 1 && j > 1 && x == text_lower(b[j - 2]) && y == text_lower(a[i - 2]);
                if (swapped && cost[i - 2][j - 2] + 1 < best) best = cost[i - 2][j - 2] + 1;
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

void suggestion_offer(suggestion *suggestion, const char *known) {
    size_t length = strlen(suggestion->word), known_length = strlen(known);
    if (length > LONGEST_WORD || known_length > LONGEST_WORD) return;
    size_t distance = edit_distance(suggestion->word, length, known, known_length);
    if (distance > 1 + length / 4 || distance >= known_length) return;
    if (suggestion->best && distance >= suggestion->distance) return;
    suggestion->best = known;
    suggestion->distance = distance;
}

static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                       1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* `digits` / 10^`decimals`, without trailing zeros. */
static number_string fixed_point(bool negative, uint64_t digits, int decimals) {
    for (; decimals > 0 && digits % 10 == 0; decimals--) digits /= 10;
    char reversed[32];
    int count = 0;
    for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10) {
        if (place == decimals && place > 0) reversed[count++] = '.';
        reversed[count++] = (char)('0' + digits % 10);
    }
    if (negative) reversed[count++] = '-';
    number_string result = {{0}};
    for (int i = 0; i < count; i++) result.text[i] = reversed[count - 1 - i];
    return result;
}

/* The same digits as %.17g gives, several times sooner, for the sizes that it writes with no exponent. */
static bool general_fixed(double value, number_string *result) {
#ifdef __SIZEOF_INT128__
    double size = fabs(value);
    int exponent, decimals = 20;
    TRY(size >= 1e-4 && size < 1e8);
    static const double bounds[] = {1e-3, 1e-2, 1e-1, 1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
    for (size_t i = 0; i < COUNT_OF(bounds); i++) decimals -= size >= bounds[i];
    __extension__ unsigned __int128 scaled = (uint64_t)(frexp(size, &exponent) * 0x1p53), unit = 1;
    for (int i = 0; i < decimals; i++) scaled *= 10;
    unit <<= 53 - exponent;
    uint64_t digits = (uint64_t)(scaled >> (53 - exponent));
    digits += 2 * (scaled & (unit - 1)) + (digits & 1) > unit; /* a tie goes to the even one */
    *result = fixed_point(value < 0, digits, decimals);
    return true;
#else
    (void)value, (void)result;
    return false;
#endif
}

/* printf's %g, with a full stop whatever the locale's decimal mark is. */
static number_string general(double value, int precision) {
    char local[48];
    (void)snprintf(local, sizeof local, "%.*g", precision, value);
    number_string result = {{0}};
    size_t length = 0;
    for (const char *at = local; *at; at++) {
        if (strchr("0123456789+-einfa", *at))
            result.text[length++] = *at;
        else if (length > 0 && result.text[length - 1] != '.')
            result.text[length++] = '.';
    }
    return result;
}

/* A whole number below 2^53 divided by an exact power of ten rounds just as a reader of the text will. */
static bool shortest_fixed(double value, bool as_float, number_string *result) {
    double size = fabs(value);
    for (int decimals = 0; decimals < 16 && size * powers_of_ten[decimals] < 9e15; decimals++) {
        double scaled = size * powers_of_ten[decimals];
        int64_t digits = (int64_t)scaled;
        digits += scaled - (double)digits >= 0.5;
        double back = (double)digits / powers_of_ten[decimals];
        if (as_float ? (float)back != (float)size : back != size) continue;
        *result = fixed_point(value < 0, (uint64_t)digits, decimals);
        return true;
    }
    return false;
}

number_string number_text(double value) {
    number_string result;
    return shortest_fixed(value, false, &result) || general_fixed(value, &result) ? result : general(value, 17);
}

number_string number_text_float(float value) {
    number_string result;
    return shortest_fixed(value, true, &result) ? result : general(value, 9);
}

number_string number_rounded(double value) {
    double size = fabs(value);
    if (!(size < 1e15) || (size < 1e-6 && size > 0)) return general(value, 3);
    int decimals = 0;
    while (decimals < 8 && size * powers_of_ten[decimals] < 1000) decimals++;
    return fixed_point(value < 0, (uint64_t)llround(size * powers_of_ten[decimals]), decimals);
}

/* strtod is handed digits and an exponent but no decimal mark, so the locale cannot matter. */
bool number_parse(const char *text, double *value) {
    char plain[128];
    size_t length = 0;
    long exponent = 0;
    bool after_point = false, has_digit = false;
    if (*text == '-' || *text == '+') plain[length++] = *text++;
    for (; text_is_digit(*text) || (*text == '.' && !after_point); text++) {
        if (*text == '.') {
            after_point = true;
            continue;
        }
        if (length >= sizeof plain - 24) return false;
        plain[length++] = *text;
        exponent -= after_point;
        has_digit = true;
    }
    if (*text == 'e' || *text == 'E') {
        bool negative = *++text == '-';
        uint64_t written;
        if (!number_parse_unsigned(text + (*text == '-' || *text == '+'), &written) || written > 9999) return false;
        exponent += negative ? -(long)written : (long)written;
    } else if (*text) {
        return false;
    }
    (void)snprintf(plain + length, sizeof plain - length, "e%ld", exponent);
    *value = strtod(plain, NULL) + 0.0;
    return has_digit && isfinite(*value);
}

bool number_parse_unsigned(const char *text, uint64_t *value) {
    *value = 0;
    if (!*text) return false;
    for (; *text; text++) {
        if (!text_is_digit(*text) || *value > (UINT64_MAX - (uint64_t)(*text - '0')) / 10) return false;
        *value = *value * 10 + (uint64_t)(*text - '0');
    }
    return true;
}

number_string number_text_hash(uint64_t hash) {
    number_string digits = {""};
    text_append(digits.text, sizeof digits.text, "%016llx", (unsigned long long)hash);
    return digits;
}
