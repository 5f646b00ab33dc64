#include "support/painted.h"

#include <stdlib.h>
#include <string.h>

mw_level *painted_chunk(uint64_t seed, int32_t x, int32_t z, const char *const *settings) {
    mw_recipe *recipe = given_recipe(bare_terrain().text, settings);
    mw_error error;
    mw_level *level;
    assert_ok(mw_generate_chunk(recipe, seed, x, z, NULL, &level, &error), &error);
    mw_recipe_free(recipe);
    return level;
}

bitmap image_from_bytes(const void *data, size_t size, pixel_format format) {
    context context;
    bitmap image;
    assert_true(context_init(&context, NULL));
    arena arena = arena_make(&context);
    assert_true(png_decode(&arena, (bytes){data, size}, format, &image));
    size_t count = (size_t)image.width * image.height * format;
    uint8_t *copy = malloc(count);
    if (!copy) abort();
    image.pixels = memcpy(copy, image.pixels, count);
    arena_free(&arena);
    return image;
}

bitmap image_from_file(const char *path, pixel_format format) {
    size_t size = 0;
    char *file = read_whole_file(path, &size);
    assert_non_null(file);
    bitmap image = image_from_bytes(file, size, format);
    free(file);
    return image;
}

scratch_path two_greys(const char *name, uint8_t left, uint8_t right) {
    context context;
    bytes file = {0};
    assert_true(context_init(&context, NULL));
    arena arena = arena_make(&context);
    sink *sink = sink_in_memory(&arena);
    png_encoder *encoder = png_encoder_open(&arena, sink, 2, 1, PIXELS_RGB8);
    assert_true(png_encoder_add_rows(encoder, (const uint8_t[]){left, left, left, right, right, right}, 1));
    assert_true(sink_contents(sink, &file));
    scratch_path path = scratch_write_bytes(name, file.data, file.size);
    arena_free(&arena);
    return path;
}
