/* Prints a result on stdout as one line of JSON.
 *
 * Every function takes the member's key, which is NULL inside an array. */
#ifndef CLI_RESULT_H
#define CLI_RESULT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct result {
    bool has_member;
} result;

/* Open and close the outermost object. */
result result_begin(void);
void result_end(void);

/* `bracket` is '{' or '[', and then '}' or ']'. */
void result_open(result *result, const char *key, char bracket);
void result_close(result *result, char bracket);

/* NULL becomes null, and malformed UTF-8 becomes U+FFFD. */
void result_text(result *result, const char *key, const char *text);
void result_texts(result *result, const char *key, const char *const *texts, size_t count);
void result_bool(result *result, const char *key, bool value);
void result_count(result *result, const char *key, uint64_t value);

/* A value that is not finite becomes null. */
void result_number(result *result, const char *key, double value);
void result_milliseconds(result *result, const char *key, double seconds);

#endif
