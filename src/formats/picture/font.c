#include "formats/picture/font.h"

#include "base/text.h"

enum { GLYPH_HEIGHT = 9, CURVE_STEPS = 5 };

/* Of a step across, to one down. */
#define NARROWING 0.88

typedef struct glyph {
    char character;
    int advance;
    const char *path;
} glyph;

static const glyph glyphs[] = {
    {'?', 8, "02~0030~6062~6435 3939"},
    {' ', 4, ""},
    {'0', 8, "30~6064~6939~0904~0030"},
    {'1', 7, "124049"},
    {'2', 8, "02~1030~6062~64450969"},
    {'3', 8, "11~2030~6062~6434~6467~6939~1908"},
    {'4', 8, "59500666"},
    {'5', 8, "60100434~6467~6939~1908"},
    {'6', 8, "50~0006~0939~6966~6434~1406"},
    {'7', 8, "006029"},
    {'8', 8, "34~0402~0030~6062~6434~0407~0939~6967~6434"},
    {'9', 8, "19~6963~6030~0003~0535~5563"},
    {'-', 7, "0545"},
    {'+', 8, "0565 3238"},
    {'.', 4, "1919"},
    {'_', 7, "0:5:"},
    {'a', 8, "6369 66~6333~0306~0939~6966"},
    {'b', 8, "0009 06~0333~6366~6939~0906"},
    {'c', 7, "5333~0306~093959"},
    {'d', 8, "6069 66~6333~0306~0939~6966"},
    {'e', 8, "0666~6333~0306~093959"},
    {'f', 6, "40~101219 0343"},
    {'g', 8, "6369~6<3<1< 66~6333~0306~0939~6966"},
    {'h', 8, "0009 06~0333~636669"},
    {'i', 3, "0309 0000"},
    {'j', 5, "232:~2<0< 2020"},
    {'k', 7, "0009 5307 2559"},
    {'l', 4, "0007~0929"},
    {'m', 10, "0309 05~0323~434549 45~4363~838589"},
    {'n', 8, "0309 06~0333~636669"},
    {'o', 8, "06~0333~6366~6939~0906"},
    {'p', 8, "030< 06~0333~6366~6939~0906"},
    {'q', 8, "636< 66~6333~0306~0939~6966"},
    {'r', 6, "0309 06~0343"},
    {'s', 7, "5323~0304~0526~5658~593909"},
    {'t', 6, "1117~1949 0343"},
    {'u', 8, "6369 0306~0939~6966"},
    {'v', 8, "033963"},
    {'w', 10, "0329446983"},
    {'x', 8, "0369 6309"},
    {'y', 8, "0339 6339~2<0<"},
    {'z', 7, "03530959"},
};

/* Takes one character, of however many bytes. */
static const glyph *take_glyph(const char **text) {
    char character = text_lower(**text);
    size_t size = text_character_size(*text);
    *text += size ? size : 1;
    for (size_t i = 0; i < COUNT_OF(glyphs); i++)
        if (glyphs[i].character == character) return &glyphs[i];
    return &glyphs[0];
}

static vec2 between(vec2 a, vec2 b, double share) {
    return (vec2){mix(a.x, b.x, share), mix(a.y, b.y, share)};
}

static bool add_curve(overlay *overlay, pen pen, vec2 from, vec2 control, vec2 to) {
    vec2 last = from;
    for (int i = 1; i <= CURVE_STEPS; i++) {
        double share = (double)i / CURVE_STEPS;
        vec2 next = between(between(from, control, share), between(control, to, share), share);
        TRY(overlay_add_line(overlay, pen, last, next));
        last = next;
    }
    return true;
}

static vec2 take_point(const char **path, vec2 corner, vec2 unit) {
    const char *digits = *path;
    *path += 2;
    return (vec2){corner.x + (digits[0] - '0') * unit.x, corner.y + (digits[1] - '0') * unit.y};
}

bool font_add_path(overlay *overlay, pen pen, vec2 corner, vec2 unit, const char *path) {
    while (*path) {
        vec2 last = take_point(&path, corner, unit);
        while (*path && *path != ' ') {
            bool is_curved = *path == '~';
            path += is_curved;
            vec2 first = take_point(&path, corner, unit);
            vec2 next = is_curved ? take_point(&path, corner, unit) : first;
            TRY(is_curved ? add_curve(overlay, pen, last, first, next)
                          : overlay_add_line(overlay, pen, last, next));
            last = next;
        }
        path += *path == ' ';
    }
    return true;
}

/* The gap after a glyph is a little more than the two steps that its advance allows. */
static double advance(const glyph *glyph, double height) {
    return (glyph->advance + 0.5) * NARROWING * height / GLYPH_HEIGHT;
}

double font_width(const char *text, double height) {
    double width = -2.5 * NARROWING * height / GLYPH_HEIGHT;
    while (*text) width += advance(take_glyph(&text), height);
    return greater(width, 0);
}

bool font_add_text(overlay *overlay, pen pen, vec2 corner, double height, const char *text) {
    vec2 unit = {NARROWING * height / GLYPH_HEIGHT, height / GLYPH_HEIGHT};
    while (*text) {
        const glyph *glyph = take_glyph(&text);
        TRY(font_add_path(overlay, pen, corner, unit, glyph->path));
        corner.x += advance(glyph, height);
    }
    return true;
}
