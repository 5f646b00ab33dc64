#include "formats/picture/legend.h"

#include "base/text.h"
#include "formats/picture/font.h"
#include "formats/picture/pins.h"

#include <string.h>

enum { SMALLEST_PICTURE = 256, INK = 0xc5cddd };

/* From the picture's left and right edges, as a share of its longer side. */
#define INSET 0.03

typedef struct layout {
    overlay *overlay;
    pen pen;
    double letter; /* the height of a digit, in pixels */
    double y;      /* of the bars' middles */
} layout;

static double letter_height(double longer_side) {
    return round(greater(longer_side / 115, 7));
}

double legend_scales_height(int32_t longer_side) {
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
    vec2 corner = {greater(x - font_width(text, layout->letter) / 2, 2), layout->y + round(1.15 * layout->letter)};
    return font_add_text(layout->overlay, layout->pen, corner, layout->letter, text);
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
        TRY(overlay_add_dot(layout->overlay, pen, (vec2){x, layout->y}));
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

static int32_t longer_side_of(const camera *camera) {
    return camera->width > camera->height ? camera->width : camera->height;
}

/* `lift` is the height of the line's middle over the bottom edge, in pixels. */
static layout layout_make(overlay *overlay, const scene *scene, const camera *camera, double lift) {
    double letter = letter_height(longer_side_of(camera));
    pen pen = {colour_from_hex(&scene->colours, INK), greater(letter / 9, 1.05)};
    return (layout){overlay, pen, letter, floor(camera->height - lift) + 0.5};
}

bool legend_add_scales(overlay *overlay, const scene *scene, const camera *camera, double low, double high) {
    int32_t side = longer_side_of(camera);
    if (legend_scales_height(side) == 0) return true;
    double letter = letter_height(side), inset = INSET * side, room = camera->width - 2 * inset;
    layout layout = layout_make(overlay, scene, camera, 4.2 * letter);
    return add_heights(&layout, scene, inset, floor(lesser(0.6 * room, 36 * letter)),
                       scene->centre.y + low * scene->metres, scene->centre.y + high * scene->metres) &&
           add_scale_bar(&layout, camera->width - inset, 0.25 * room, scene->metres / camera->scale);
}

bool legend_add_layers(overlay *overlay, const scene *scene, const camera *camera, const mw_layer *layers,
                       size_t count) {
    int32_t side = longer_side_of(camera);
    if (legend_scales_height(side) == 0) return true;
    double letter = letter_height(side), inset = INSET * side, room = camera->width - 2 * inset, x = inset;
    layout layout = layout_make(overlay, scene, camera, 4.2 * letter);
    for (size_t i = 0; i < count; i++) {
        double end = x + 1.9 * letter + font_width(layers[i].name, letter);
        if (end > inset + 0.72 * room) break;
        TRY(overlay_add_dot(overlay, (pen){vec3_from_floats(layers[i].color), 1.4 * letter},
                            (vec2){x + 0.7 * letter, layout.y}) &&
            font_add_text(overlay, layout.pen, (vec2){x + 1.9 * letter, layout.y - round(0.6 * letter)}, letter,
                          layers[i].name));
        x = end + 1.6 * letter;
    }
    return add_scale_bar(&layout, camera->width - inset, 0.25 * room, scene->metres / camera->scale);
}

/* ---- The key ---- */

typedef struct key_entry {
    char label[24];
    vec2 place; /* from the key's top left, in pixels */
} key_entry;

/* Lays the entries out in lines that fit the narrowest picture. Returns their height, or 0 if they do not fit. */
static double arrange_key(const pin_styles *styles, int32_t side, key_entry *entries) {
    double letter = letter_height(side), room = (0.5 - 2 * INSET) * side, line = 2.2 * letter;
    vec2 next = {0, 0};
    for (size_t i = 0; i < styles->count; i++) {
        key_entry *entry = &entries[i];
        entry->label[0] = '\0';
        text_append(entry->label, sizeof entry->label, "%s",
                    styles->items[i].type ? styles->items[i].type : "others");
        double width = 1.9 * letter + font_width(entry->label, letter);
        if (i > 0 && next.x + width > room) next = (vec2){0, next.y + line};
        entry->place = next;
        next.x += width + 1.6 * letter;
    }
    return styles->count > 0 && side >= SMALLEST_PICTURE && next.y + line < 0.25 * side ? next.y + line : 0;
}

double legend_key_height(const scene *scene, int32_t longer_side) {
    pin_styles styles = pin_styles_of(scene);
    key_entry entries[MOST_PIN_STYLES];
    return arrange_key(&styles, longer_side, entries);
}

bool legend_add_key(overlay *overlay, const scene *scene, const camera *camera, double below) {
    pin_styles styles = pin_styles_of(scene);
    key_entry entries[MOST_PIN_STYLES];
    int32_t side = longer_side_of(camera);
    double height = arrange_key(&styles, side, entries), letter = letter_height(side);
    layout layout = layout_make(overlay, scene, camera, below + height + 0.3 * letter);
    for (size_t i = 0; height > 0 && i < styles.count; i++) {
        double x = INSET * side + entries[i].place.x, y = layout.y + round(entries[i].place.y);
        TRY(pins_add_head(overlay, scene, &styles.items[i], (vec2){x + 0.6 * letter, y}, 0.75 * letter));
        TRY(font_add_text(overlay, layout.pen, (vec2){x + 1.9 * letter, y - round(0.6 * letter)}, letter,
                          entries[i].label));
    }
    return true;
}
