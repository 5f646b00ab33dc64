#include "buffer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool buffer_reserve(buffer *buffer, size_t more) {
    if (more >= SIZE_MAX / 4 - buffer->size) buffer->is_lost = true;
    if (buffer->is_lost) return false;
    size_t needed = buffer->size + more + 1;
    if (needed <= buffer->capacity) return true;
    size_t capacity = needed > 2 * buffer->capacity ? needed : 2 * buffer->capacity;
    char *data = realloc(buffer->data, capacity);
    buffer->is_lost = !data;
    if (!data) return false;
    buffer->data = data, buffer->capacity = capacity;
    data[buffer->size] = '\0';
    return true;
}

bool buffer_add(buffer *buffer, const void *data, size_t size) {
    if (!buffer_reserve(buffer, size)) return false;
    if (size > 0) memcpy(buffer->data + buffer->size, data, size);
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
    return true;
}

bool buffer_add_text(buffer *buffer, const char *text) {
    return buffer_add(buffer, text, strlen(text));
}

void buffer_free(buffer *buffer) {
    free(buffer->data);
    *buffer = (struct buffer){0};
}

etag buffer_etag(const buffer *buffer) {
    uint64_t hash = 0xcbf29ce484222325u; /* FNV-1a */
    for (size_t i = 0; i < buffer->size; i++) hash = (hash ^ (uint8_t)buffer->data[i]) * 0x100000001b3u;
    etag etag;
    (void)snprintf(etag.text, sizeof etag.text, "\"%016" PRIx64 "\"", hash);
    return etag;
}
