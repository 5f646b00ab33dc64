/* Bytes that grow. A zeroed buffer is empty; any other has a zero byte after its end. */
#ifndef SERVER_BUFFER_H
#define SERVER_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct buffer {
    char *data;
    size_t size, capacity;
    bool is_lost; /* memory ran out, and nothing more is added */
} buffer;

/* Makes room for `more` bytes after the end. */
bool buffer_reserve(buffer *buffer, size_t more);

bool buffer_add(buffer *buffer, const void *data, size_t size);
bool buffer_add_text(buffer *buffer, const char *text);
void buffer_free(buffer *buffer);

/* A digest of some bytes in quotes, as HTTP's ETag is written. */
typedef struct etag {
    char text[24];
} etag;

etag buffer_etag(const buffer *buffer);

#endif
