#include "formats/picture/texture.h"

enum { GL_NEAREST = 9728, GL_CLAMP_TO_EDGE = 33071, GL_MIRRORED_REPEAT = 33648 };

static const uint8_t *texel_at(const bitmap *level, uint32_t x, uint32_t y) {
    return level->pixels + 4 * ((size_t)y * level->width + x);
}

static vec3 texel_colour(const colour_tables *colours, const uint8_t *texel) {
    return (vec3){colours->linear[texel[0]], colours->linear[texel[1]], colours->linear[texel[2]]};
}

/* Weighted by alpha, so that the colour of what is cut away does not bleed into what is left. */
static void average_block(const colour_tables *colours, const bitmap *from, uint32_t x, uint32_t y, uint8_t *to) {
    vec3 sum = {0, 0, 0};
    uint32_t alpha = 0;
    for (uint32_t i = 0; i < 4; i++) {
        const uint8_t *texel = texel_at(from, (x + i % 2) % from->width, (y + i / 2) % from->height);
        sum = vec3_add_scaled(sum, texel_colour(colours, texel), texel[3] + 1);
        alpha += texel[3];
    }
    for (int i = 0; i < 3; i++) to[i] = colour_encode(colours, vec3_axis(sum, i) / (alpha + 4), 0.5f);
    to[3] = (uint8_t)((alpha + 2) / 4);
}

static bool halve(arena *arena, const colour_tables *colours, const bitmap *from, bitmap *to) {
    *to = (bitmap){(from->width + 1) / 2, (from->height + 1) / 2, PIXELS_RGBA8, NULL};
    TRY(ALLOCATE_RAW(arena, to->pixels, (size_t)to->width * to->height * 4));
    uint8_t *texel = to->pixels;
    for (uint32_t y = 0; y < to->height; y++)
        for (uint32_t x = 0; x < to->width; x++, texel += 4) average_block(colours, from, 2 * x, 2 * y, texel);
    return true;
}

bool mipmaps_make(arena *arena, const colour_tables *colours, const mw_image *image, mipmaps *result) {
    context *context = arena->context;
    *result = (mipmaps){.colours = colours};
    if (!png_decode(arena, (bytes){image->data, image->size}, PIXELS_RGBA8, &result->levels[0])) {
        TRY(context->error.status == MW_ERROR_INPUT);
        warn(context, "the picture leaves out the image \"%s\", which %s; save it as PNG to see it there",
             image->name ? image->name : "", context->error.message);
        context_clear(context);
        return true;
    }
    for (result->count = 1; result->count < MAX_MIPMAPS; result->count++) {
        const bitmap *last = &result->levels[result->count - 1];
        if (last->width == 1 && last->height == 1) break;
        TRY(halve(arena, colours, last, &result->levels[result->count]));
    }
    return true;
}

static uint32_t wrap(int32_t index, int32_t size, int32_t mode) {
    if (index >= 0 && index < size) return index;
    if (mode == GL_CLAMP_TO_EDGE) return index < 0 ? 0 : size - 1;
    int32_t period = mode == GL_MIRRORED_REPEAT ? 2 * size : size;
    index = (index % period + period) % period;
    return index < size ? index : period - 1 - index;
}

/* The two texels round a coordinate, and the share of the second. */
static double straddle(double coordinate, uint32_t size, int32_t mode, uint32_t texels[2]) {
    const int32_t limit = 1 << 29;
    double place = clamp(coordinate * size - 0.5, -limit, limit);
    int32_t first = (int32_t)(place + limit) - limit;
    for (int i = 0; i < 2; i++) texels[i] = wrap(first + i, (int32_t)size, mode);
    return place - first;
}

vec3 texture_read(const texture *texture, double u, double v, double footprint, double *alpha) {
    const mipmaps *image = texture->image;
    const bitmap *level = image->levels;
    double area = footprint * footprint * level->width * level->height;
    bool is_blocky = texture->sampler->mag_filter == GL_NEAREST && area < 0.5;
    for (; area > 2 && level + 1 < image->levels + image->count; level++) area /= 4;

    uint32_t columns[2], rows[2];
    double across = straddle(u, level->width, texture->sampler->wrap_s, columns);
    double down = straddle(v, level->height, texture->sampler->wrap_t, rows);
    if (is_blocky) across = across >= 0.5, down = down >= 0.5;

    vec3 colour = {0, 0, 0};
    *alpha = 0;
    for (int i = 0; i < 4; i++) {
        double weight = (i % 2 ? across : 1 - across) * (i / 2 ? down : 1 - down);
        const uint8_t *texel = texel_at(level, columns[i % 2], rows[i / 2]);
        colour = vec3_add_scaled(colour, texel_colour(image->colours, texel), weight);
        *alpha += weight * texel[3] * (1.0 / 255);
    }
    return colour;
}
