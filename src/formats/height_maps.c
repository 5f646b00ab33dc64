/* A height field's arrays as the images that engines import. */
#include "formats/formats.h"

#include "base/text.h"
#include "formats/export.h"
#include "formats/png.h"

#include <string.h>

enum { BAND_SAMPLES = 1 << 16, CHANNELS = 4 };

/* NULL, with an error, unless the level has ground and that part of it. */
static const mw_height_field *find_field(context *context, const mw_level *level, const char *path, uint32_t part) {
    if (!level->height_field)
        context_record(context, MW_ERROR_USAGE,
                       "%s: this format holds a height field, which a level of %s does not have; use .glb or .png",
                       path, level->generator);
    else if (!(level->parts & part))
        context_record(context, MW_ERROR_USAGE, "%s: the level was made without %s, which this format needs", path,
                       part == MW_PART_HEIGHTS ? "MW_PART_HEIGHTS" : "MW_PART_LAYERS");
    return level->parts & part ? level->height_field : NULL;
}

/* In double precision, so that a sample is the nearest of the 65536 steps. */
static void quantise(const float *heights, size_t count, double top, bool is_high_byte_first,
                     uint8_t *restrict bytes) {
    double scale = UINT16_MAX / top;
    for (size_t i = 0; i < count; i++) {
        uint16_t step = (uint16_t)(int32_t)(heights[i] * scale + 0.5);
        if (is_high_byte_first) step = (uint16_t)(step << 8 | step >> 8);
        bytes[2 * i] = (uint8_t)step, bytes[2 * i + 1] = (uint8_t)(step >> 8);
    }
}

static bool write_heights(output_set *set, const mw_level *level, const char *path, bool is_png) {
    context *context = set->arena.context;
    const mw_height_field *field = find_field(context, level, path, MW_PART_HEIGHTS);
    sink *sink = field ? output_set_open(set, path) : NULL;
    TRY(sink);
    png_encoder *png =
        is_png ? png_encoder_open(&set->arena, sink, field->columns, field->rows, PIXELS_GREY16) : NULL;
    uint32_t band = BAND_SAMPLES / field->columns + 1;
    uint8_t *bytes;
    TRY((png || !is_png) && ALLOCATE_RAW(&set->arena, bytes, 2 * (size_t)band * field->columns));
    for (uint32_t row = 0; row < field->rows; row += band) {
        uint32_t rows = field->rows - row < band ? field->rows - row : band;
        size_t count = (size_t)rows * field->columns;
        quantise(field->heights + (size_t)row * field->columns, count, field->size[1], is_png, bytes);
        if (!is_png) sink_write(sink, bytes, 2 * count);
        TRY((is_png ? png_encoder_add_rows(png, bytes, rows) : sink_is_sound(sink)) &&
            progress(context, "write heights", (double)row / field->rows));
    }
    return true;
}

bool r16_write(output_set *set, const mw_level *level, const char *path) {
    return write_heights(set, level, path, false);
}

bool height_png_write(output_set *set, const mw_level *level, const char *path) {
    return write_heights(set, level, path, true);
}

/* The layers from `first` on, as far as there are channels. */
static bool write_splat(output_set *set, const mw_height_field *field, size_t first, const char *path) {
    sink *sink = path ? output_set_open(set, path) : NULL;
    png_encoder *png = sink ? png_encoder_open(&set->arena, sink, field->columns, field->rows, PIXELS_RGBA8) : NULL;
    size_t taken = field->layer_count - first < CHANNELS ? field->layer_count - first : CHANNELS;
    uint8_t *pixels;
    TRY(png && ALLOCATE(&set->arena, pixels, (size_t)CHANNELS * field->columns));
    const uint8_t *weights = field->weights + first;
    for (uint32_t row = 0; row < field->rows; row++) {
        for (size_t i = 0; i < field->columns; i++, weights += field->layer_count)
            memcpy(pixels + CHANNELS * i, weights, taken);
        TRY(png_encoder_add_rows(png, pixels, 1) &&
            export_progress(set->arena.context, "write layers", row, field->rows));
    }
    return true;
}

bool splat_png_write(output_set *set, const mw_level *level, const char *path) {
    const mw_height_field *field = find_field(set->arena.context, level, path, MW_PART_LAYERS);
    TRY(field && write_splat(set, field, 0, path));
    int stem = (int)(strlen(path) - strlen(".splat.png"));
    for (size_t first = CHANNELS; first < field->layer_count; first += CHANNELS)
        TRY(write_splat(set, field, first,
                        text_format(&set->arena, "%.*s.%zu%s", stem, path, first / CHANNELS + 1, path + stem)));
    return true;
}
