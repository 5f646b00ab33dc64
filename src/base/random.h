/* Seeded random streams. Each stage and each piece takes its own, so that one's draws never shift another's. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include "base/hash.h"

typedef struct random_stream {
    uint64_t key, counter;
} random_stream;

static inline random_stream random_make(uint64_t seed, const char *stage, uint64_t index) {
    return (random_stream){hash_integer(hash_text(hash_integer(0, seed), stage), index), 0};
}

static inline uint64_t random_bits(random_stream *stream) {
    return hash_integer(stream->key, ++stream->counter * 0x9e3779b97f4a7c15u);
}

/* From 0 up to, but not including, 1. */
static inline double random_unit(random_stream *stream) {
    return (double)(random_bits(stream) >> 11) * 0x1p-53;
}

static inline double random_between(random_stream *stream, double low, double high) {
    return low + (high - low) * random_unit(stream);
}

/* From 0 up to, but not including, `count`. */
static inline uint32_t random_below(random_stream *stream, uint32_t count) {
    return (uint32_t)((random_bits(stream) >> 32) * count >> 32);
}

/* An index drawn in proportion to its weight, or -1 if all weights are 0. */
static inline int32_t random_weighted(random_stream *stream, const double *weights, size_t count) {
    double total = 0;
    for (size_t i = 0; i < count; i++) total += weights[i];
    double left = random_unit(stream) * total;
    int32_t chosen = -1;
    for (size_t i = 0; i < count && left >= 0; i++) {
        if (weights[i] > 0) chosen = (int32_t)i;
        left -= weights[i];
    }
    return chosen;
}

#endif
