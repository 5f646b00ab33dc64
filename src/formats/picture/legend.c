#include "formats/picture/legend.h"

#include "base/text.h"

#include <string.h>

enum { SMALLEST_PICTURE = 256, INK = 0xc5cddd };

typedef struct layout {
    overlay *overlay;
    pen pen;
    double letter; /* the height of a digit, in pixels */
    double y;      /* of the bars' middles */
} layout;

static double letter_height(double longer_side) {
    return round(greater(longer_side / 115, 7));
}

double legend_height(int32_t longer_side) {
    return longer_side < SMALLEST_PICTURE ? 0 : 4 * letter_height(longer_side);
}

/* The largest of 1, 2 and 5 times a power of ten that is at most `limit`, which is positive and finite. */
static double round_step(double limit) {
    double power = 1;
    while (power > limit) power /= 10;
    while (power * 10 <= limit) power *= 10;
    return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
}

/* Large heights get the digits that tell one tick from the next. */
static number_string label_text(double metres, double step) {
    if (step >= 1 || step < 1e-9 || fabs(metres) < 1000 * step) return number_rounded(metres);
    double steps_a_metre = round(1 / step);
    return number_text(round(metres * steps_a_metre) / steps_a_metre);
}

static bool add_label(const layout *layout, double x, number_string number, bool has_unit) {
    char text[sizeof number.text + 2] = "";
    text_append(text, sizeof text, "%s%s", number.text, has_unit ? " m" : "");
    return overlay_add_text(layout->overlay, layout->pen, (vec2){x, layout->y + 1.15 * layout->letter},
                            layout->letter, text);
}

static bool add_tick(const layout *layout, double x, double from, double to) {
    return overlay_add_line(layout->overlay, layout->pen, (vec2){x, layout->y + from * layout->letter},
                            (vec2){x, layout->y + to * layout->letter});
}

static bool add_heights(const layout *layout, const scene *scene, double left, double length, double low,
                        double high) {
    for (int i = 0; i <= (int)length; i++) {
        double x = left + i, thickness = 0.7 * layout->letter;
        /* Each dot covers most of the one before, so the colour that shows is that of its left edge. */
        pen pen = {colour_rainbow(&scene->colours, (i - thickness / 2) / length), thickness};
        TRY(overlay_add_line(layout->overlay, pen, (vec2){x, layout->y}, (vec2){x, layout->y}));
    }
    if (!(high > low)) return true;
    double finest = round_step((high - low) / 10);
    double digits = (double)strlen(label_text(ceil(greater(fabs(low), fabs(high)) / finest) * finest, finest).text);
    double room = (digits + 3.5) * 0.82 * layout->letter;
    double step = round_step((high - low) * lesser(2.5 * room / length, 1));
    double first = ceil(low / step - 1e-3), last = floor(high / step + 1e-3);
    for (int i = 0; i <= (int)clamp(last - first, -1, 32); i++) {
        double metres = (first + i) * step + 0.0, x = left + length * clamp((metres - low) / (high - low), 0, 1);
        TRY(add_tick(layout, x, 0.5, 0.7) && add_label(layout, x, label_text(metres, step), first + i >= last));
    }
    return true;
}

static bool add_scale_bar(const layout *layout, double right, double longest, double metres_a_pixel) {
    double metres = round_step(longest * metres_a_pixel), left = right - metres / metres_a_pixel;
    return overlay_add_line(layout->overlay, layout->pen, (vec2){left, layout->y}, (vec2){right, layout->y}) &&
           add_tick(layout, left, -0.35, 0.35) && add_tick(layout, right, -0.35, 0.35) &&
           add_label(layout, (left + right) / 2, number_rounded(metres), true);
}

bool legend_add(overlay *overlay, const scene *scene, const camera *camera, double low, double high) {
    int32_t side = camera->width > camera->height ? camera->width : camera->height;
    if (legend_height(side) == 0 || scene->batch_count == 0) return true;
    double letter = letter_height(side), inset = 3.5 * letter, room = camera->width - 2 * inset;
    layout layout = {overlay, {colour_from_hex(&scene->colours, INK), greater(letter / 8.5, 1.2)}, letter, 0};
    layout.y = floor(camera->height - 4.2 * letter) + 0.5;
    return add_heights(&layout, scene, inset, floor(lesser(0.6 * room, 36 * letter)),
                       scene->centre.y + low * scene->metres, scene->centre.y + high * scene->metres) &&
           add_scale_bar(&layout, camera->width - inset, 0.25 * room, scene->metres / camera->scale);
}
