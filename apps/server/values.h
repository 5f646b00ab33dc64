/* The library's texts and numbers as JSON. Each gives a new reference, or NULL if memory runs out. */
#ifndef SERVER_VALUES_H
#define SERVER_VALUES_H

#include "buffer.h"

#include <mapwright/mapwright.h>

#include <jansson.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Bytes that are not UTF-8 become question marks. NULL gives NULL, which json_pack's "o*" leaves out. */
json_t *value_text(const char *text);

/* null if it is not finite. */
json_t *value_number(double number);

json_t *value_numbers(const double *numbers, size_t count);
json_t *value_hash(uint64_t hash);
json_t *value_metrics(const mw_level *level);

/* Both take over `list` and `item`, and give NULL if either is. */
json_t *value_push(json_t *list, json_t *item);
json_t *value_put(json_t *object, const char *key, json_t *item);

/* Adds the value as compact JSON, with no more digits than it takes to read it back. */
bool value_write_short(const json_t *value, buffer *text);

bool value_write(const json_t *value, buffer *text);

#endif
