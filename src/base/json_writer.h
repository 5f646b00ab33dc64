/* Streams JSON to a sink, so that a large level never exists as a tree in memory.
 *
 * Every function takes the member's key, which is NULL inside an array and at the top. */
#ifndef BASE_JSON_WRITER_H
#define BASE_JSON_WRITER_H

#include "base/output.h"

typedef struct json_writer {
    sink *sink;
    uint32_t indented_depth; /* containers down to this depth put each member on a line; 0 gives compact text */
    uint32_t depth;
    bool has_member;
} json_writer;

void json_open_object(json_writer *writer, const char *key);
void json_close_object(json_writer *writer);
void json_open_array(json_writer *writer, const char *key);
void json_close_array(json_writer *writer);

/* Malformed UTF-8 becomes U+FFFD. */
void json_put_text(json_writer *writer, const char *key, const char *text);
void json_put_bool(json_writer *writer, const char *key, bool value);
void json_put_integer(json_writer *writer, const char *key, int64_t value);
void json_put_number(json_writer *writer, const char *key, double value);
void json_put_numbers(json_writer *writer, const char *key, const double *values, size_t count);
void json_put_floats(json_writer *writer, const char *key, const float *values, size_t count);

/* `json` is already a JSON value. */
void json_put_raw(json_writer *writer, const char *key, const char *json);

/* The values as members of the open object. */
void json_put_members(json_writer *writer, const mw_value *values, size_t count);

#endif
