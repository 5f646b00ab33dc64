#include "formats/png.h"

#include <png.h>

#include <string.h>

enum {
    LONGEST_DECODED_SIDE = 16384,
    DEFLATE_BEST_RATIO = 1032,
    COMPRESSION_LEVEL = 4 /* higher levels take several times as long to save a few per cent */
};

/* All of libpng's memory comes from an arena, so its structs need not be destroyed after an error. */
static png_voidp allocate(png_structp png, png_alloc_size_t size) {
    return arena_allocate_raw(png_get_mem_ptr(png), size, 1);
}

static void release(png_structp png, png_voidp memory) {
    (void)png;
    (void)memory;
}

static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

/* ---- Decoding ---- */

static void stop_decoding(png_structp png, png_const_charp message) {
    context_record(png_get_error_ptr(png), MW_ERROR_INPUT, "cannot be read as PNG: %s", message);
    png_longjmp(png, 1);
}

static void take_bytes(png_structp png, png_bytep data, size_t size) {
    bytes *left = png_get_io_ptr(png);
    if (size > left->size) png_error(png, "the file is cut short");
    memcpy(data, left->data, size);
    *left = (bytes){left->data + size, left->size - size};
}

static void ask_for_format(png_structp png, pixel_format format) {
    png_set_expand(png);
    if (format == PIXELS_GREY16) {
        png_set_expand_16(png);
        png_set_rgb_to_gray_fixed(png, PNG_ERROR_ACTION_NONE, -1, -1);
    } else {
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
    }
    if (format == PIXELS_RGBA8)
        png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    else
        png_set_strip_alpha(png);
}

static bool read_pixels(png_structp png, png_infop info, arena *arena, size_t file_size, bitmap *result) {
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    result->width = png_get_image_width(png, info);
    result->height = png_get_image_height(png, info);
    if (result->width > LONGEST_DECODED_SIDE || result->height > LONGEST_DECODED_SIDE)
        png_error(png, "a side is longer than 16384 pixels, so scale it down");
    if (png_get_rowbytes(png, info) * result->height / DEFLATE_BEST_RATIO > file_size)
        png_error(png, "the file is too short for the size that it states");

    ask_for_format(png, result->format);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t row_size = (size_t)result->width * result->format;
    if (png_get_rowbytes(png, info) != row_size) png_error(png, "its pixels cannot be converted");
    TRY(ALLOCATE(arena, result->pixels, row_size * result->height));
    for (int pass = 0; pass < passes; pass++)
        for (uint32_t y = 0; y < result->height; y++) png_read_row(png, result->pixels + y * row_size, NULL);
    return true;
}

static bool decode(arena *scratch, arena *arena, bytes *file, bitmap *result) {
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, arena->context, stop_decoding, ignore_warning,
                                               scratch, allocate, release);
    png_infop info = png_create_info_struct(png);
    if (!info) return fail(arena->context, MW_ERROR_MEMORY, "libpng could not start");
    if (setjmp(png_jmpbuf(png))) return false;
    png_set_read_fn(png, file, take_bytes);
    return read_pixels(png, info, arena, file->size, result);
}

bool png_decode(arena *arena, bytes file, pixel_format format, bitmap *result) {
    *result = (bitmap){.format = format};
    struct arena scratch = arena_make(arena->context);
    bool decoded = decode(&scratch, arena, &file, result);
    arena_free(&scratch);
    return decoded && arena->context->error.status == MW_OK;
}

/* ---- Encoding ---- */

struct png_encoder {
    png_structp png;
    png_infop info;
    sink *sink;
    size_t row_size;
    uint32_t rows_left;
};

static void stop_encoding(png_structp png, png_const_charp message) {
    context_record(png_get_error_ptr(png), MW_ERROR_IO, "cannot write a PNG: %s", message);
    png_longjmp(png, 1);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the type is libpng's */
static void give_bytes(png_structp png, png_bytep data, size_t size) {
    sink_write(png_get_io_ptr(png), data, size);
}

static void skip_flush(png_structp png) {
    (void)png;
}

static bool write_header(png_encoder *encoder, uint32_t width, pixel_format format) {
    if (setjmp(png_jmpbuf(encoder->png))) return false;
    int type = format <= PIXELS_GREY16 ? PNG_COLOR_TYPE_GRAY
               : format == PIXELS_RGB8 ? PNG_COLOR_TYPE_RGB
                                       : PNG_COLOR_TYPE_RGB_ALPHA;
    png_set_write_fn(encoder->png, encoder->sink, give_bytes, skip_flush);
    png_set_IHDR(encoder->png, encoder->info, width, encoder->rows_left, format == PIXELS_GREY16 ? 16 : 8, type,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_compression_level(encoder->png, COMPRESSION_LEVEL);
    png_set_filter(encoder->png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB | PNG_FILTER_UP);
    png_write_info(encoder->png, encoder->info);
    return true;
}

static bool write_indexed_header(png_encoder *encoder, uint32_t width, const uint8_t *colours, uint32_t count) {
    png_color palette[256];
    for (size_t i = 0; i < count; i++)
        palette[i] = (png_color){colours[3 * i], colours[3 * i + 1], colours[3 * i + 2]};
    if (setjmp(png_jmpbuf(encoder->png))) return false;
    png_set_write_fn(encoder->png, encoder->sink, give_bytes, skip_flush);
    png_set_IHDR(encoder->png, encoder->info, width, encoder->rows_left, 8, PNG_COLOR_TYPE_PALETTE,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_PLTE(encoder->png, encoder->info, palette, (int)count);
    png_set_compression_level(encoder->png, 9); /* such pictures are small, and their size is the point */
    png_write_info(encoder->png, encoder->info);
    return true;
}

static png_encoder *start_encoder(arena *arena, sink *sink, size_t row_size, uint32_t height) {
    png_encoder *encoder;
    if (!ALLOCATE(arena, encoder, 1)) return NULL;
    *encoder = (png_encoder){.sink = sink, .row_size = row_size, .rows_left = height};
    encoder->png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, arena->context, stop_encoding, ignore_warning,
                                             arena, allocate, release);
    encoder->info = png_create_info_struct(encoder->png);
    if (!encoder->info) context_record(arena->context, MW_ERROR_MEMORY, "libpng could not start");
    return encoder->info ? encoder : NULL;
}

png_encoder *png_encoder_open(arena *arena, sink *sink, uint32_t width, uint32_t height, pixel_format format) {
    png_encoder *encoder = start_encoder(arena, sink, (size_t)width * format, height);
    return encoder && write_header(encoder, width, format) ? encoder : NULL;
}

png_encoder *png_encoder_open_indexed(arena *arena, sink *sink, uint32_t width, uint32_t height,
                                      const uint8_t *colours, uint32_t colour_count) {
    png_encoder *encoder = start_encoder(arena, sink, width, height);
    return encoder && write_indexed_header(encoder, width, colours, colour_count) ? encoder : NULL;
}

static void write_rows(png_encoder *encoder, const uint8_t *pixels, uint32_t row_count) {
    for (uint32_t y = 0; y < row_count && encoder->rows_left > 0; y++) {
        png_write_row(encoder->png, pixels + y * encoder->row_size);
        if (--encoder->rows_left == 0) png_write_end(encoder->png, NULL);
    }
}

bool png_encoder_add_rows(png_encoder *encoder, const uint8_t *pixels, uint32_t row_count) {
    if (setjmp(png_jmpbuf(encoder->png))) return false;
    write_rows(encoder, pixels, row_count);
    return sink_is_sound(encoder->sink);
}
