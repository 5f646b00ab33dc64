/* A height field's arrays as the images that engines import. */
#include "formats/formats.h"

#include "base/text.h"
#include "formats/export.h"
#include "formats/map_grid.h"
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

static void warn_of_resampling(output_set *set, const mw_height_field *field, map_grid grid, const char *path) {
    if (map_grid_is_own(grid, field)) return;
    warn(set->arena.context,
         "%s: resampled from %u x %u to %u x %u, a size that %s takes; make that the \"resolution\" for exact "
         "heights",
         path, field->columns, field->rows, grid.columns, grid.rows,
         set->options.engine == MW_ENGINE_UNITY ? "Unity" : "Unreal");
}

static bool write_heights(output_set *set, const mw_level *level, const char *path, bool is_png) {
    context *context = set->arena.context;
    const mw_height_field *field = find_field(context, level, path, MW_PART_HEIGHTS);
    sink *sink = field ? output_set_open(set, path) : NULL;
    TRY(sink);
    map_grid grid = map_grid_for_heights(field, (mw_engine)set->options.engine);
    warn_of_resampling(set, field, grid, path);
    /* Unity is left-handed, so its z runs the other way. It counts a picture's rows from the bottom already. */
    bool is_reversed = set->options.engine == MW_ENGINE_UNITY && !is_png;
    png_encoder *png = is_png ? png_encoder_open(&set->arena, sink, grid.columns, grid.rows, PIXELS_GREY16) : NULL;
    uint32_t band = BAND_SAMPLES / grid.columns + 1;
    size_t row_size = 2 * (size_t)grid.columns;
    uint8_t *bytes;
    float *room;
    TRY((png || !is_png) && ALLOCATE_RAW(&set->arena, bytes, band * row_size) &&
        ALLOCATE_RAW(&set->arena, room, grid.columns));
    for (uint32_t first = 0; first < grid.rows; first += band) {
        uint32_t rows = grid.rows - first < band ? grid.rows - first : band;
        for (uint32_t i = 0; i < rows; i++) {
            uint32_t row = is_reversed ? grid.rows - 1 - (first + i) : first + i;
            quantise(map_grid_heights(grid, field, row, room), grid.columns, field->size[1], is_png,
                     bytes + i * row_size);
        }
        if (!is_png) sink_write(sink, bytes, rows * row_size);
        TRY((is_png ? png_encoder_add_rows(png, bytes, rows) : sink_is_sound(sink)) &&
            progress(context, "write heights", (double)first / grid.rows));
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
static bool write_splat(output_set *set, const mw_height_field *field, size_t first, pixel_format format,
                        const char *path) {
    map_grid grid = map_grid_for_layers(field, (mw_engine)set->options.engine);
    sink *sink = path ? output_set_open(set, path) : NULL;
    png_encoder *png = sink ? png_encoder_open(&set->arena, sink, grid.columns, grid.rows, format) : NULL;
    size_t channels = format, taken = field->layer_count - first < channels ? field->layer_count - first : channels;
    uint8_t *pixels, *room;
    TRY(png && ALLOCATE(&set->arena, pixels, channels * grid.columns) &&
        ALLOCATE_RAW(&set->arena, room, field->layer_count * grid.columns));
    for (uint32_t row = 0; row < grid.rows; row++) {
        const uint8_t *weights = map_grid_weights(grid, field, row, room) + first;
        for (size_t i = 0; i < grid.columns; i++)
            memcpy(pixels + channels * i, weights + field->layer_count * i, taken);
        TRY(png_encoder_add_rows(png, pixels, 1) &&
            export_progress(set->arena.context, "write layers", row, grid.rows));
    }
    return true;
}

/* Unreal takes a grey picture for each layer. */
static bool write_each_layer(output_set *set, const mw_height_field *field, const char *path, int stem) {
    for (size_t i = 0; i < field->layer_count; i++) {
        const char *name = export_plain_name(text_copy(&set->arena, field->layers[i].name));
        TRY(name && write_splat(set, field, i, PIXELS_GREY8,
                                text_format(&set->arena, "%.*s.layer%zu-%s.png", stem, path, i + 1, name)));
    }
    return true;
}

bool splat_png_write(output_set *set, const mw_level *level, const char *path) {
    const mw_height_field *field = find_field(set->arena.context, level, path, MW_PART_LAYERS);
    TRY(field && write_splat(set, field, 0, PIXELS_RGBA8, path));
    int stem = (int)(strlen(path) - strlen(".splat.png"));
    for (size_t first = CHANNELS; first < field->layer_count; first += CHANNELS)
        TRY(write_splat(set, field, first, PIXELS_RGBA8,
                        text_format(&set->arena, "%.*s.%zu%s", stem, path, first / CHANNELS + 1, path + stem)));
    return set->options.engine != MW_ENGINE_UNREAL || write_each_layer(set, field, path, stem);
}
