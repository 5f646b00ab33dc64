/* Bytes as text. */
#ifndef BASE_BASE64_H
#define BASE_BASE64_H

#include "base/input.h"

/* The standard alphabet, with padding. NULL on failure. */
char *base64_encode(arena *arena, bytes data);

/* Either alphabet, with or without padding and white space. If a character is none of these, `*fault` is its
 * number, counted from 1, and otherwise 0. False only if memory runs out. */
bool base64_decode(arena *arena, bytes text, bytes *data, size_t *fault);

#endif
