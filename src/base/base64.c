#include "base/base64.h"

#include <string.h>

char *base64_encode(arena *arena, bytes data) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = arena_allocate(arena, (data.size + 2) / 3 * 4 + 1, 1), *next = text;
    for (size_t at = 0; text && at < data.size; at += 3) {
        size_t left = data.size - at;
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++) bits = bits << 8 | (i < left ? data.data[at + i] : 0);
        for (size_t i = 0; i < 4; i++) *next++ = (char)(i <= left ? digits[bits >> (18 - 6 * i) & 63] : '=');
    }
    return text;
}

static int digit_value(uint8_t digit) {
    if (digit >= 'A' && digit <= 'Z') return digit - 'A';
    if (digit >= 'a' && digit <= 'z') return digit - 'a' + 26;
    if (digit >= '0' && digit <= '9') return digit - '0' + 52;
    if (digit == '+' || digit == '-') return 62;
    return digit == '/' || digit == '_' ? 63 : -1;
}

bool base64_decode(arena *arena, bytes text, bytes *data, size_t *fault) {
    uint8_t *decoded;
    TRY(ALLOCATE_RAW(arena, decoded, text.size / 4 * 3 + 3));
    *data = (bytes){decoded, 0};
    *fault = 0;
    uint32_t bits = 0, bit_count = 0;
    for (size_t i = 0; i < text.size && text.data[i] != '='; i++) {
        int digit = digit_value(text.data[i]);
        if (digit < 0 && text.data[i] != 0 && strchr(" \t\r\n", text.data[i])) continue;
        if (digit < 0) {
            *fault = i + 1;
            break;
        }
        bits = (bits & 0xffu) << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        decoded[data->size++] = (uint8_t)(bits >> bit_count);
    }
    return true;
}
