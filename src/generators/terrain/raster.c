#include "generators/terrain/raster.h"

#include "base/text.h"
#include "formats/png.h"

static bool find_r16_size(context *context, size_t size, uint32_t columns, bitmap *image) {
    size_t count = size / 2, side = (size_t)(sqrt((double)count) + 0.5);
    if (side * side != count && columns > 0) side = columns;
    if (size % 2 || side == 0 || count % side != 0 || (side * side != count && columns == 0))
        return fail(
            context, MW_ERROR_INPUT,
            "has %zu bytes, which is no square of 16-bit samples; give its \"resolution\" as [columns, rows]",
            size);
    image->width = (uint32_t)side, image->height = (uint32_t)(count / side);
    return true;
}

static bool load(mw_recipe *recipe, arena *scratch, const char *path, uint32_t columns, raster *raster) {
    context *context = scratch->context;
    bool is_raw = text_ends_loosely(path, ".r16") || text_ends_loosely(path, ".raw");
    bytes file;
    bitmap image = {0};
    uint16_t *values;
    TRY(input_read_asset(scratch, &recipe->assets, path, &file));
    if (!(is_raw ? find_r16_size(context, file.size, columns, &image)
                 : png_decode(scratch, file, PIXELS_GREY16, &image))) {
        context_prefix(context, "%s: ", path);
        return false;
    }
    const uint8_t *data = is_raw ? file.data : image.pixels;
    size_t count = (size_t)image.width * image.height;
    TRY(ALLOCATE_RAW(&recipe->arena, values, count));
    for (size_t i = 0; i < count; i++) values[i] = (uint16_t)(data[2 * i + is_raw] << 8 | data[2 * i + !is_raw]);
    *raster = (struct raster){image.width, image.height, values};
    return true;
}

bool raster_load(mw_recipe *recipe, const document *source, const char *path, uint32_t columns, raster *raster) {
    arena scratch = arena_make(recipe->arena.context);
    bool is_loaded = load(recipe, &scratch, path, columns, raster);
    if (!is_loaded) document_locate(scratch.context, source, false);
    arena_free(&scratch);
    return is_loaded;
}

/* Catmull-Rom, which gives each pixel's own value at its place. */
static void find_taps(double share, uint32_t count, size_t taps[4], double weights[4]) {
    double at = clamp(share, 0, 1) * (count - 1), first = floor(at), t = at - first;
    for (int k = 0; k < 4; k++) taps[k] = (size_t)clamp(first + k - 1, 0, count - 1);
    weights[0] = t * (t * (2 - t) - 1) / 2, weights[1] = (t * t * (3 * t - 5) + 2) / 2;
    weights[2] = t * (t * (4 - 3 * t) + 1) / 2, weights[3] = t * t * (t - 1) / 2;
}

float raster_sample(const raster *raster, double u, double v) {
    size_t columns[4], rows[4];
    double across[4], down[4], sum = 0;
    find_taps(u, raster->columns, columns, across);
    find_taps(v, raster->rows, rows, down);
    for (int j = 0; j < 4; j++) {
        const uint16_t *row = raster->values + rows[j] * raster->columns;
        sum += down[j] * (across[0] * row[columns[0]] + across[1] * row[columns[1]] + across[2] * row[columns[2]] +
                          across[3] * row[columns[3]]);
    }
    return (float)clamp(sum / 65535, 0, 1);
}
