/* Terrains with every part, and their images. */
#ifndef TESTS_PAINTED_H
#define TESTS_PAINTED_H

#include "formats/png.h"
#include "support/terrains.h"

mw_level *painted_chunk(uint64_t seed, int32_t x, int32_t z, const char *const *settings);

static inline mw_level *painted_terrain(uint64_t seed, const char *const *settings) {
    return painted_chunk(seed, 0, 0, settings);
}

/* The pixels of both are to be freed. */
bitmap image_from_bytes(const void *data, size_t size, pixel_format format);
bitmap image_from_file(const char *path, pixel_format format);

/* A scratch PNG of two grey pixels side by side. */
scratch_path two_greys(const char *name, uint8_t left, uint8_t right);

#endif
