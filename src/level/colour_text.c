#include "level/colour_text.h"

#include "base/text.h"

#include <string.h>

bool colour_parse(const char *text, uint32_t *rgb) {
    /* As in CSS. */
    static const struct {
        const char *name;
        uint32_t rgb;
    } names[] = {{"black", 0},          {"white", 0xffffff},   {"grey", 0x808080},   {"gray", 0x808080},
                 {"silver", 0xc0c0c0},  {"red", 0xff0000},     {"orange", 0xffa500}, {"gold", 0xffd700},
                 {"yellow", 0xffff00},  {"lime", 0x00ff00},    {"green", 0x008000},  {"teal", 0x008080},
                 {"cyan", 0x00ffff},    {"blue", 0x0000ff},    {"navy", 0x000080},   {"purple", 0x800080},
                 {"magenta", 0xff00ff}, {"crimson", 0xdc143c}, {"pink", 0xffc0cb},   {"brown", 0xa52a2a}};
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        *rgb = names[i].rgb;
        if (text_equals_loosely(text, names[i].name)) return true;
    }
    size_t length = strlen(text);
    TRY(*text == '#' && (length == 4 || length == 7));
    *rgb = 0;
    for (size_t i = 0; i < 6; i++) {
        const char *digit = strchr(digits, text_lower(text[1 + (length == 4 ? i / 2 : i)]));
        TRY(digit);
        *rgb = *rgb << 4 | (uint32_t)(digit - digits);
    }
    return true;
}
