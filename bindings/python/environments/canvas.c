#include "canvas.h"

#include <stdbool.h>
#include <stddef.h>

canvas canvas_of(uint8_t *pixels, int32_t width, int32_t height) {
    return (canvas){pixels, width, height};
}

static void blend(const canvas *canvas, int32_t x, int32_t y, uint32_t color, double cover) {
    uint8_t *pixel = canvas->pixels + 3 * ((size_t)y * (size_t)canvas->width + (size_t)x);
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)lround(pixel[i] + cover * ((double)(color >> (16 - 8 * i) & 0xff) - pixel[i]));
}

void canvas_fill(const canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height, uint32_t color) {
    for (int32_t row = y; row < y + height; row++) {
        uint8_t *pixel = canvas->pixels + 3 * ((size_t)row * (size_t)canvas->width + (size_t)x);
        for (int32_t i = 0; i < 3 * width; i++) pixel[i] = (uint8_t)(color >> (16 - 8 * (i % 3)));
    }
}

static void draw(const canvas *canvas, point a, point b, double radius, uint32_t color, bool is_round) {
    int32_t left = (int32_t)clamp(fmin(a.x, b.x) - radius - 1, 0, canvas->width);
    int32_t right = (int32_t)clamp(fmax(a.x, b.x) + radius + 2, 0, canvas->width);
    int32_t top = (int32_t)clamp(fmin(a.z, b.z) - radius - 1, 0, canvas->height);
    int32_t bottom = (int32_t)clamp(fmax(a.z, b.z) + radius + 2, 0, canvas->height);
    point forward = unit(minus(b, a));
    double length = length_of(minus(b, a));
    for (int32_t y = top; y < bottom; y++) {
        for (int32_t x = left; x < right; x++) {
            point at = seen_from(a, forward, (point){x + 0.5, y + 0.5});
            double beyond = fmax(-at.x, at.x - length);
            double outside =
                is_round ? length_of((point){fmax(beyond, 0), at.z}) - radius : fmax(beyond, fabs(at.z) - radius);
            if (outside < 0.5) blend(canvas, x, y, color, fmin(0.5 - outside, 1));
        }
    }
}

void canvas_stroke(const canvas *canvas, point a, point b, double radius, uint32_t color) {
    draw(canvas, a, b, radius, color, true);
}

void canvas_bar(const canvas *canvas, point a, point b, double radius, uint32_t color) {
    draw(canvas, a, b, radius, color, false);
}
