#include "formats/picture/overlay.h"

enum { GLYPH_HEIGHT = 9, CURVE_STEPS = 5 };

typedef struct glyph {
    char character;
    int advance;
    /* Points as two digits, x then y downward. A space lifts the pen, and '~' marks a curve's control point. */
    const char *path;
} glyph;

static const glyph font[] = {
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
    {'e', 8, "0666~6333~0306~093959"},
    {'m', 10, "0309 05~0323~434549 45~4363~838589"},
};

static const glyph *find_glyph(char character) {
    static const glyph space = {' ', 4, ""};
    for (size_t i = 0; i < COUNT_OF(font); i++)
        if (font[i].character == character) return &font[i];
    return &space;
}

bool overlay_add_line(overlay *overlay, pen pen, vec2 from, vec2 to) {
    return LIST_PUSH(overlay->arena, overlay->strokes, (stroke){from, to, pen});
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

static vec2 take_point(const char **path, vec2 corner, double unit) {
    const char *digits = *path;
    *path += 2;
    return (vec2){corner.x + (digits[0] - '0') * unit * 0.85, corner.y + (digits[1] - '0') * unit};
}

static bool add_glyph(overlay *overlay, pen pen, vec2 corner, double unit, const char *path) {
    while (*path) {
        vec2 last = take_point(&path, corner, unit);
        while (*path && *path != ' ') {
            bool is_curved = *path == '~';
            path += is_curved;
            vec2 first = take_point(&path, corner, unit),
                 next = is_curved ? take_point(&path, corner, unit) : first;
            TRY(is_curved ? add_curve(overlay, pen, last, first, next)
                          : overlay_add_line(overlay, pen, last, next));
            last = next;
        }
        path += *path == ' ';
    }
    return true;
}

bool overlay_add_text(overlay *overlay, pen pen, vec2 top, double height, const char *text) {
    double unit = height / GLYPH_HEIGHT, width = -2 * unit;
    for (const char *c = text; *c; c++) width += find_glyph(*c)->advance * unit * 0.92;
    vec2 corner = {top.x - width / 2, top.y};
    for (; *text; text++) {
        const glyph *glyph = find_glyph(*text);
        TRY(add_glyph(overlay, pen, corner, unit, glyph->path));
        corner.x += glyph->advance * unit * 0.92;
    }
    return true;
}

static double distance_to(const stroke *stroke, double x, double y) {
    double along_x = stroke->to.x - stroke->from.x, along_y = stroke->to.y - stroke->from.y;
    double square = along_x * along_x + along_y * along_y;
    x -= stroke->from.x, y -= stroke->from.y;
    double share = square > 0 ? clamp((x * along_x + y * along_y) / square, 0, 1) : 0;
    x -= along_x * share, y -= along_y * share;
    return sqrt(x * x + y * y);
}

void overlay_draw_row(const overlay *overlay, int32_t y, vec3 *pixels, int32_t width) {
    for (size_t i = 0; i < overlay->strokes.count; i++) {
        const stroke *stroke = &overlay->strokes.items[i];
        double reach = stroke->pen.width / 2 + 0.5, centre = y + 0.5;
        if (centre < lesser(stroke->from.y, stroke->to.y) - reach) continue;
        if (centre > greater(stroke->from.y, stroke->to.y) + reach) continue;
        int32_t first = (int32_t)clamp(lesser(stroke->from.x, stroke->to.x) - reach, 0, width);
        int32_t end = (int32_t)clamp(greater(stroke->from.x, stroke->to.x) + reach + 1, 0, width);
        for (int32_t x = first; x < end; x++) {
            /* Squared, as light lettering on a dark ground looks bold when blended in linear light. */
            double cover = clamp(reach - distance_to(stroke, x + 0.5, centre), 0, 1);
            pixels[x] = vec3_mix(pixels[x], stroke->pen.colour, cover * cover);
        }
    }
}
