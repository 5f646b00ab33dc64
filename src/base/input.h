/* Reading whole files, from the file system or the caller's reader. */
#ifndef BASE_INPUT_H
#define BASE_INPUT_H

#include "base/arena.h"

typedef struct bytes {
    const uint8_t *data;
    size_t size;
} bytes;

/* Whether the letters of `mark` stand at that offset. */
bool bytes_hold(bytes data, size_t offset, const char *mark);

/* The contents are followed by a zero byte that `size` does not count. */
bool input_read(arena *arena, const char *path, bytes *contents);

/* By its byte order mark. */
bool input_is_utf16(bytes text);

/* Drops a byte order mark, and converts what one marks as UTF-16. Other bytes are left where and as they are. */
bool input_as_utf8(arena *arena, bytes *text);

/* Likewise, but as a string of its own, whose lines end in \n alone. A zero becomes U+FFFD. */
char *input_as_text(arena *arena, bytes file);

/* The files that a recipe rests on, in the order first read. A saved level lists them. */
typedef struct asset {
    const char *path;
    uint64_t hash;          /* of what it says: how an editor or a checkout saved a text makes no difference */
    uint64_t hash_of_bytes; /* which some saved levels list instead */
} asset;

typedef struct asset_list {
    arena *arena;
    LIST(asset) files;
} asset_list;

/* input_read into `arena`, noting the file in `assets` unless that is NULL. */
bool input_read_asset(arena *arena, asset_list *assets, const char *path, bytes *contents);

/* For a reader that can hash what a file says better than its text does. */
void asset_set_hash(asset_list *assets, const char *path, uint64_t hash);

#endif
