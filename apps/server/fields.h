/* Takes checked values out of a request's JSON. Each function leaves `value` alone if the member is missing or
 * null, and records a problem if it is wrong. Texts belong to the JSON. */
#ifndef SERVER_FIELDS_H
#define SERVER_FIELDS_H

#include "exchange.h"

typedef struct fields {
    exchange *exchange;
    json_t *object;
} fields;

/* Parses a body, which must be an object. NULL on failure. */
json_t *fields_parse(exchange *exchange, const buffer *body);

/* Fails unless this is an object with no members but `names`, which have spaces between them. */
bool fields_allow(fields fields, const char *names);

bool fields_text(fields fields, const char *name, const char **value);
bool fields_switch(fields fields, const char *name, bool *value);

/* A string of digits will do too, as JSON readers round large numbers. */
bool fields_number(fields fields, const char *name, uint64_t least, uint64_t most, uint64_t *value);

/* The index of a word in `choices`, which have spaces between them. */
bool fields_choice(fields fields, const char *name, const char *choices, uint64_t *value);

/* A list of such words, as a bit for each. */
bool fields_choices(fields fields, const char *name, const char *choices, uint32_t *value);

bool fields_object(fields fields, const char *name, json_t **value);
bool fields_list(fields fields, const char *name, size_t most, json_t **value);
bool fields_texts(fields fields, const char *name, size_t most, json_t **value);

#endif
