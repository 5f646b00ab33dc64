#include "support/support.h"

#include "base/random.h"
#include "formats/png.h"

#include <png.h>
#include <string.h>

typedef struct fixture {
    context context;
    arena arena;
} fixture;

static int set_up(void **state) {
    static fixture fixture;
    context_init(&fixture.context, NULL);
    fixture.arena = arena_make(&fixture.context);
    *state = &fixture.arena;
    return 0;
}

static int tear_down(void **state) {
    arena_free(*state);
    return 0;
}

static bitmap noise(arena *arena, pixel_format format) {
    bitmap result = {37, 21, format, NULL};
    size_t size = (size_t)result.width * result.height * format;
    assert_true(ALLOCATE(arena, result.pixels, size));
    random_stream stream = random_make(1, "pixels", 0);
    for (size_t i = 0; result.pixels && i < size; i++) result.pixels[i] = (uint8_t)random_bits(&stream);
    return result;
}

/* In two helpings of rows, as a picture is written. */
static bytes encoded(arena *arena, const bitmap *image) {
    sink *file = sink_in_memory(arena);
    png_encoder *encoder = png_encoder_open(arena, file, image->width, image->height, image->format);
    assert_true(png_encoder_add_rows(encoder, image->pixels, 1));
    assert_true(png_encoder_add_rows(encoder, image->pixels + image->width * image->format, image->height - 1));
    bytes contents;
    assert_true(sink_contents(file, &contents));
    return contents;
}

static void every_format_survives_a_round_trip(void **state) {
    const pixel_format formats[] = {PIXELS_GREY16, PIXELS_RGB8, PIXELS_RGBA8};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        bitmap given = noise(*state, formats[i]), read;
        assert_true(png_decode(*state, encoded(*state, &given), formats[i], &read));
        assert_int_equal(read.width, given.width);
        assert_int_equal(read.height, given.height);
        assert_memory_equal(read.pixels, given.pixels, given.width * given.height * formats[i]);
    }
}

static void a_palette_and_grey_become_rgba(void **state) {
    const uint8_t palette[] = {10, 20, 30, 255, 200, 100, 50, 128}, indices[] = {1, 0};
    png_image image = {.version = PNG_IMAGE_VERSION, 2, 1, PNG_FORMAT_RGBA_COLORMAP, .colormap_entries = 2};
    uint8_t file[256];
    png_alloc_size_t size = sizeof file;
    assert_true(png_image_write_to_memory(&image, file, &size, 0, indices, 0, palette));
    bitmap read;
    assert_true(png_decode(*state, (bytes){file, size}, PIXELS_RGBA8, &read));
    assert_memory_equal(read.pixels, "\xc8\x64\x32\x80\x0a\x14\x1e\xff", 8);

    bitmap grey = {1, 2, PIXELS_GREY16, (uint8_t[]){0x40, 0x40, 0xff, 0xff}};
    assert_true(png_decode(*state, encoded(*state, &grey), PIXELS_RGBA8, &read));
    assert_memory_equal(read.pixels, "\x40\x40\x40\xff\xff\xff\xff\xff", 8);
}

static void assert_refused(arena *arena, bytes file, const char *cause) {
    bitmap read;
    assert_false(png_decode(arena, file, PIXELS_RGBA8, &read));
    assert_int_equal(arena->context->error.status, MW_ERROR_INPUT);
    assert_contains(arena->context->error.message, cause);
    context_clear(arena->context);
}

static void a_cut_or_damaged_file_is_bad_input(void **state) {
    const size_t end_chunk_size = 12;
    bitmap given = noise(*state, PIXELS_RGB8);
    bytes file = encoded(*state, &given);
    uint8_t *damaged = arena_copy(*state, file.data, file.size, 1);
    for (size_t place = 0; place < file.size - end_chunk_size; place++) {
        assert_refused(*state, (bytes){file.data, place}, "cut short");
        damaged[place] ^= 0x10;
        assert_refused(*state, (bytes){damaged, file.size}, "cannot be read as PNG");
        damaged[place] ^= 0x10;
    }
}

static void a_huge_stated_size_is_refused_before_it_is_allocated(void **state) {
    const struct {
        uint32_t side;
        const char *cause;
    } cases[] = {{16385, "longer than 16384"}, {16000, "too short for the size"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sink *file = sink_in_memory(*state);
        assert_non_null(png_encoder_open(*state, file, cases[i].side, cases[i].side, PIXELS_RGBA8));
        sink_write(file, "\0\0\1\0IDAT", 8);
        bytes contents;
        assert_true(sink_contents(file, &contents));
        assert_refused(*state, contents, cases[i].cause);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(every_format_survives_a_round_trip, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_palette_and_grey_become_rgba, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_cut_or_damaged_file_is_bad_input, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_huge_stated_size_is_refused_before_it_is_allocated, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
