#include "formats/picture/pins.h"

#include "base/text.h"
#include "formats/picture/font.h"

enum { DARK = 0x10131c, LIGHT = 0xffffff, SHARED_COLOUR = 0x9aa3b5 };

/* In order of importance: an earlier one is drawn over a later one. */
static const pin_style usual_styles[] = {
    {"start", 0x35d461, "21742721 3335 4444"},
    {"goal", 0xff5fd2, "2821732523 3343"},
    {"key", 0xffd426, "22~2040~6062~6444~2422 4448 4767"},
    {"gate", 0x58a6ff, "1117 4147 7177 1474"},
    {"enemy", 0xff4438, "1177 7117"},
};

static const uint32_t spare_colours[] = {0x22dcd0, 0xff9426, 0xa478ff, 0xbde640, 0xffb3c1, 0xa9713c,
                                         0x14857a, 0x3a49d6, 0x9c1f58, 0x77801c, 0xb8e4ff};
_Static_assert(COUNT_OF(spare_colours) == MOST_PIN_STYLES - 1, "a colour for each style but the shared one");

/* The index of the style that serves the type, or the count if none does. */
static size_t find_style(const pin_styles *styles, const char *type) {
    size_t i = 0;
    while (i < styles->count && styles->items[i].type && !text_equals_loosely(styles->items[i].type, type)) i++;
    return i;
}

static bool has_type(const scene *scene, const char *type) {
    for (size_t i = 0; i < scene->marker_count; i++)
        if (text_equals_loosely(scene->markers[i].type, type)) return true;
    return false;
}

pin_styles pin_styles_of(const scene *scene) {
    pin_styles styles = {0};
    for (size_t i = 0; i < COUNT_OF(usual_styles); i++)
        if (has_type(scene, usual_styles[i].type)) styles.items[styles.count++] = usual_styles[i];
    for (size_t i = 0, spare = 0; i < scene->marker_count; i++) {
        const char *type = scene->markers[i].type;
        if (find_style(&styles, type) < styles.count) continue;
        bool is_last = styles.count == MOST_PIN_STYLES - 1;
        styles.items[styles.count++] =
            is_last ? (pin_style){NULL, SHARED_COLOUR, NULL} : (pin_style){type, spare_colours[spare++], NULL};
    }
    return styles;
}

bool pins_add_head(overlay *overlay, const scene *scene, const pin_style *style, vec2 centre, double radius) {
    TRY(overlay_add_dot(overlay, (pen){colour_from_hex(&scene->colours, style->colour), 2 * radius}, centre));
    if (!style->symbol || radius < 5) return true;
    double unit = 0.135 * radius;
    return font_add_path(overlay, (pen){colour_from_hex(&scene->colours, DARK), 0.22 * radius},
                         (vec2){centre.x - 4 * unit, centre.y - 4 * unit}, (vec2){unit, unit}, style->symbol);
}

/* A white pin with a dark edge stands out on any ground, the rainbow included. */
static bool add_pin(overlay *overlay, const scene *scene, const pin_style *style, vec2 tip, double radius) {
    vec2 head = {tip.x, tip.y - 2.3 * radius};
    const uint32_t colours[] = {DARK, LIGHT};
    for (int i = 0; i < 2; i++) {
        vec3 colour = colour_from_hex(&scene->colours, colours[i]);
        double edge = i == 0 ? 0.36 * radius : 0;
        TRY(overlay_add_taper(overlay, (pen){colour, 0.1 * radius + edge}, tip, head, 2.2 * radius + edge));
        TRY(overlay_add_dot(overlay, (pen){colour, 2.4 * radius + edge}, head));
    }
    return pins_add_head(overlay, scene, style, head, radius);
}

/* The pins of a type shrink when they are so many that they would hide the level. */
static double pin_radius(const camera *camera, size_t count) {
    double side = greater(camera->width, camera->height);
    return side / 150 * clamp(sqrt(16 / (double)count), 0.2, 1);
}

bool pins_add(overlay *overlay, const scene *scene, const camera *camera) {
    pin_styles styles = pin_styles_of(scene);
    size_t counts[MOST_PIN_STYLES] = {0};
    for (size_t i = 0; i < scene->marker_count; i++) counts[find_style(&styles, scene->markers[i].type)]++;
    for (size_t style = styles.count; style-- > 0;) {
        for (size_t i = 0; i < scene->marker_count; i++) {
            if (find_style(&styles, scene->markers[i].type) != style) continue;
            vec3 tip = camera_project(camera, scene->markers[i].position);
            TRY(add_pin(overlay, scene, &styles.items[style], (vec2){tip.x, tip.y},
                        pin_radius(camera, counts[style])));
        }
    }
    return true;
}
