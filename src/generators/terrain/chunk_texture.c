#include "generators/terrain/chunk.h"

#include "generators/terrain/paint.h"

/* A pixel's place along one axis: between a sample and the next. */
typedef struct tap {
    size_t sample;
    double share;
} tap;

static tap tap_of(const chunk_span *span, uint32_t pixel) {
    double at = (double)pixel * (span->last - span->first) / (span->pixels - 1);
    double whole = lesser(floor(at), span->last - span->first - 1);
    return (tap){span->first + (size_t)whole, at - whole};
}

/* One of the `count` bytes that each sample has. */
static double value_at(const uint8_t *values, size_t count, size_t columns, tap x, tap z) {
    const uint8_t *near = values + (z.sample * columns + x.sample) * count, *far = near + columns * count;
    return mix(mix(near[0], near[count], x.share), mix(far[0], far[count], x.share), z.share);
}

static double fraction(double value) {
    return value - floor(value);
}

/* How much brighter than from afar the layers' textures make this place. `pixel` is its width in metres. */
static vec3 detail_at(const builder *builder, tap x, tap z, double pixel) {
    const mw_height_field *field = builder->field;
    const palette *palette = builder->land.terrain->palette;
    window grid = field_window(&builder->land);
    double world_x = ((double)(grid.first_x + (int64_t)x.sample) + x.share) * grid.spacing_x,
           world_z = ((double)(grid.first_z + (int64_t)z.sample) + z.share) * grid.spacing_z, alpha;
    vec3 sum = {0, 0, 0};
    for (size_t layer = 0; layer < field->layer_count; layer++) {
        const layer_texture *own = &palette->textures[layer];
        double weight = value_at(field->weights + layer, field->layer_count, field->columns, x, z) / 255;
        vec3 ratio = {1, 1, 1};
        if (weight > 0 && own->texture.image) {
            vec3 colour = texture_read(&own->texture, fraction(world_x / own->size), fraction(world_z / own->size),
                                       pixel / own->size, &alpha);
            ratio = (vec3){colour.x / greater(own->mean.x, 1e-4), colour.y / greater(own->mean.y, 1e-4),
                           colour.z / greater(own->mean.z, 1e-4)};
        }
        sum = vec3_add_scaled(sum, ratio, weight);
    }
    return sum;
}

static void bake_row(const builder *builder, const chunk_span *span, tap z, uint8_t *pixels) {
    const terrain *terrain = builder->land.terrain;
    const palette *palette = terrain->palette;
    double pixel = terrain->spacing_x * (span->last - span->first) / (span->pixels - 1);
    for (uint32_t i = 0; i < span->pixels; i++, pixels += 3) {
        tap x = tap_of(span, i);
        for (int c = 0; c < 3; c++)
            pixels[c] = (uint8_t)(value_at(builder->field->colors + c, 3, terrain->columns, x, z) + 0.5);
        if (!palette->has_textures) continue;
        vec3 detail = detail_at(builder, x, z, pixel);
        for (int c = 0; c < 3; c++)
            pixels[c] =
                colour_encode(&palette->colours, palette->colours.linear[pixels[c]] * vec3_axis(detail, c), 0.5f);
    }
}

bool chunk_bake(arena *scratch, const builder *builder, const chunk_span spans[2], bytes *png) {
    sink *sink = sink_in_memory(scratch);
    png_encoder *encoder =
        sink ? png_encoder_open(scratch, sink, spans[0].pixels, spans[1].pixels, PIXELS_RGB8) : NULL;
    uint8_t *pixels;
    TRY(encoder && ALLOCATE_RAW(scratch, pixels, 3 * (size_t)spans[0].pixels));
    for (uint32_t j = 0; j < spans[1].pixels; j++) {
        bake_row(builder, &spans[0], tap_of(&spans[1], j), pixels);
        TRY(png_encoder_add_rows(encoder, pixels, 1) &&
            (j % 128 != 127 || progress(scratch->context, "meshing", 0)));
    }
    return sink_contents(sink, png);
}
