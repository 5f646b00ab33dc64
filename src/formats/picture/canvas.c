#include "formats/picture/canvas.h"

typedef struct pixel_box {
    int32_t left, top, right, bottom;
} pixel_box;

static pixel_box box_round(const canvas *canvas, vec2 a, vec2 b, double reach) {
    return (pixel_box){(int32_t)clamp(lesser(a.x, b.x) - reach - 1, 0, canvas->width),
                       (int32_t)clamp(lesser(a.y, b.y) - reach - 1, 0, canvas->height),
                       (int32_t)clamp(greater(a.x, b.x) + reach + 2, 0, canvas->width),
                       (int32_t)clamp(greater(a.y, b.y) + reach + 2, 0, canvas->height)};
}

bool canvas_make(arena *arena, int32_t width, int32_t height, canvas *canvas) {
    size_t count = (size_t)width * height;
    canvas->width = width, canvas->height = height;
    return ALLOCATE(arena, canvas->pixels, 3 * count) && ALLOCATE(arena, canvas->shadows, count);
}

uint32_t canvas_mix(uint32_t from, uint32_t to, double share) {
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= (uint32_t)(mix(from >> shift & 255, to >> shift & 255, clamp(share, 0, 1)) + 0.5) << shift;
    return mixed;
}

void canvas_put(const canvas *canvas, int32_t x, int32_t y, uint32_t colour, double cover) {
    uint8_t *pixel = canvas->pixels + 3 * ((size_t)y * canvas->width + x);
    for (int i = 0; i < 3 && cover > 0; i++)
        pixel[i] = (uint8_t)(mix(pixel[i], colour >> (16 - 8 * i) & 255, cover) + 0.5);
}

/* The share of a pixel that a band covers, whose middle is this far from the pixel's. */
static double band_cover(double distance, double half_width) {
    return clamp(half_width + 0.5 - fabs(distance), 0, lesser(2 * half_width, 1));
}

void canvas_line(const canvas *canvas, uint32_t colour, vec2 from, vec2 to, double width) {
    pixel_box box = box_round(canvas, from, to, width / 2);
    vec2 along = {to.x - from.x, to.y - from.y};
    double square = greater(along.x * along.x + along.y * along.y, 1e-12);
    for (int32_t y = box.top; y < box.bottom; y++) {
        for (int32_t x = box.left; x < box.right; x++) {
            vec2 at = {x + 0.5 - from.x, y + 0.5 - from.y};
            double share = clamp((at.x * along.x + at.y * along.y) / square, 0, 1);
            at.x -= along.x * share, at.y -= along.y * share;
            canvas_put(canvas, x, y, colour, band_cover(sqrt(at.x * at.x + at.y * at.y), width / 2));
        }
    }
}

static vec2 in_axes(const tablet *tablet, double x, double y) {
    return (vec2){x * tablet->axis.x + y * tablet->axis.y, y * tablet->axis.x - x * tablet->axis.y};
}

void canvas_tablet(const canvas *canvas, uint32_t colour, const tablet *tablet) {
    pixel_box box = box_round(canvas, tablet->centre, tablet->centre, tablet->half.x + tablet->half.y);
    for (int32_t y = box.top; y < box.bottom; y++) {
        for (int32_t x = box.left; x < box.right; x++) {
            vec2 at = in_axes(tablet, x + 0.5 - tablet->centre.x, y + 0.5 - tablet->centre.y);
            canvas_put(canvas, x, y, colour, band_cover(at.x, tablet->half.x) * band_cover(at.y, tablet->half.y));
        }
    }
}

/* A rectangle that is swept along a line is what three bands have in common. */
void canvas_cast_shadow(const canvas *canvas, const tablet *tablet, vec2 reach) {
    vec2 centre = {tablet->centre.x + reach.x / 2, tablet->centre.y + reach.y / 2}, half = tablet->half;
    vec2 sweep = in_axes(tablet, reach.x / 2, reach.y / 2);
    double length = greater(sqrt(sweep.x * sweep.x + sweep.y * sweep.y), 1e-12);
    double breadth = (half.x * fabs(sweep.y) + half.y * fabs(sweep.x)) / length;
    pixel_box box = box_round(canvas, centre, centre, half.x + half.y + length);
    for (int32_t y = box.top; y < box.bottom; y++) {
        for (int32_t x = box.left; x < box.right; x++) {
            vec2 at = in_axes(tablet, x + 0.5 - centre.x, y + 0.5 - centre.y);
            double cover = band_cover(at.x, half.x + fabs(sweep.x)) * band_cover(at.y, half.y + fabs(sweep.y)) *
                           band_cover((at.x * sweep.y - at.y * sweep.x) / length, breadth);
            uint8_t *shadow = &canvas->shadows[(size_t)y * canvas->width + x];
            *shadow = (uint8_t)greater(*shadow, 255 * cover);
        }
    }
}

void canvas_lay_shadows(const canvas *canvas, uint32_t colour, double strength) {
    for (int32_t y = 0; y < canvas->height; y++)
        for (int32_t x = 0; x < canvas->width; x++)
            canvas_put(canvas, x, y, colour, strength * canvas->shadows[(size_t)y * canvas->width + x] / 255);
}
