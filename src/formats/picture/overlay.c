#include "formats/picture/overlay.h"

bool overlay_add_taper(overlay *overlay, pen pen, vec2 from, vec2 to, double end_width) {
    return LIST_PUSH(overlay->arena, overlay->strokes, (stroke){from, to, pen, end_width});
}

/* The share that the stroke covers of the pixel with this centre. */
static double cover(const stroke *stroke, double x, double y) {
    double along_x = stroke->to.x - stroke->from.x, along_y = stroke->to.y - stroke->from.y;
    double square = along_x * along_x + along_y * along_y;
    x -= stroke->from.x, y -= stroke->from.y;
    double share = square > 0 ? clamp((x * along_x + y * along_y) / square, 0, 1) : 0;
    x -= along_x * share, y -= along_y * share;
    return clamp(mix(stroke->pen.width, stroke->end_width, share) / 2 + 0.5 - sqrt(x * x + y * y), 0, 1);
}

static vec3 square_roots(vec3 a) {
    return (vec3){sqrt(greater(a.x, 0)), sqrt(greater(a.y, 0)), sqrt(greater(a.z, 0))};
}

/* Roughly as the eye would: in linear light, pale lettering looks bold and dark lettering thin. */
static vec3 blend(vec3 under, vec3 over, double share) {
    vec3 root = vec3_mix(square_roots(under), square_roots(over), share);
    return (vec3){root.x * root.x, root.y * root.y, root.z * root.z};
}

void overlay_draw(const overlay *overlay, int32_t top, int32_t bottom, int32_t width, vec3 *pixels) {
    for (size_t i = 0; i < overlay->strokes.count; i++) {
        const stroke *stroke = &overlay->strokes.items[i];
        vec2 a = stroke->from, b = stroke->to;
        double reach = greater(stroke->pen.width, stroke->end_width) / 2 + 1;
        int32_t left = (int32_t)clamp(lesser(a.x, b.x) - reach, 0, width);
        int32_t right = (int32_t)clamp(greater(a.x, b.x) + reach + 1, 0, width);
        int32_t end = (int32_t)clamp(greater(a.y, b.y) + reach + 1, top, bottom);
        for (int32_t y = (int32_t)clamp(lesser(a.y, b.y) - reach, top, bottom); y < end; y++) {
            vec3 *row = pixels + (size_t)(y - top) * width;
            for (int32_t x = left; x < right; x++) {
                double share = cover(stroke, x + 0.5, y + 0.5);
                if (share > 0) row[x] = blend(row[x], stroke->pen.colour, share);
            }
        }
    }
}
