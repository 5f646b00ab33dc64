/* A YAML or JSON file as a tree that remembers where each value was written. Scalars stay text: the option that
 * receives one decides its type. */
#ifndef RECIPE_DOCUMENT_H
#define RECIPE_DOCUMENT_H

#include "base/input.h"

enum { DOCUMENT_MAX_DEPTH = 64 };

typedef enum document_kind { DOCUMENT_NULL, DOCUMENT_SCALAR, DOCUMENT_LIST, DOCUMENT_MAP } document_kind;

typedef struct document {
    document_kind kind;
    const char *text; /* of a scalar */
    const char *key;  /* in a map */
    struct document *parent;
    LIST(struct document *) children;
    const char *file;
    uint32_t line, column, key_line, key_column; /* from 1; 0 where the format gives none */
    const char *comma_number; /* of a YAML list: the first two items that could be one number, as in "1,5" */
    bool is_comma_odd;        /* it parts other items with a comma and a space, or has one as in "1,024" */
} document;

/* Each returns NULL on failure. `file` must outlive the document. */
document *document_from_yaml(arena *arena, const char *file, bytes text);
document *document_from_json(arena *arena, const char *file, bytes text);

/* A remedy if the text holds what pasting from a web page or a chat leaves behind, and otherwise NULL. */
const char *document_pasting_remedy(bytes text);

/* JSON if `file` ends in .json, and otherwise YAML. */
document *document_parse(arena *arena, const char *file, bytes text);

/* Adds an empty value to a list or map, or starts a tree if `parent` is NULL. */
document *document_add(arena *arena, document *parent, const char *key);

/* The copy is the root of a tree that is said to be in `file`. NULL on failure. */
document *document_copy(arena *arena, const document *from, const char *file);

/* Either may be NULL. Numbers are compared by value, and maps in any order. */
bool documents_are_equal(const document *a, const document *b);

/* Keys match in any letter case, though an exact match wins. NULL if `map` is NULL or no map, or has no such value.
 */
const document *document_find(const document *map, const char *key);

/* Whether the value is true, false, yes, no, on or off, and if so which. */
bool document_is_bool(const document *node, bool *value);

/* Applies "KEY=VALUE", whose KEY is a dotted path and whose VALUE is YAML. A step into a list is an index, or the
 * stem of an item's "file". */
bool document_set(arena *arena, document *root, const char *setting);

/* Warns of the first list such as [1,5, 2], whose spacing suggests a decimal comma. */
void document_warn_of_commas(context *context, const document *root);

/* Puts the place of the value, or of its key, in front of the recorded error. */
void document_locate(context *context, const document *node, bool at_key);

/* Record MW_ERROR_INPUT at a place, and are false. */
#define fail_at(context, node, ...)                                                                                \
    (context_record(context, MW_ERROR_INPUT, __VA_ARGS__), document_locate(context, node, false), false)
#define fail_at_key(context, node, ...)                                                                            \
    (context_record(context, MW_ERROR_INPUT, __VA_ARGS__), document_locate(context, node, true), false)

/* For stored data, which no option table describes. Each fails, naming the place, if the value is not as asked. */
bool document_need(context *context, const document *map, const char *key, document_kind kind,
                   const document **found);
bool document_need_whole(context *context, const document *map, const char *key, uint64_t *value);
bool document_version(context *context, const document *map, const char *key, uint64_t newest);
bool document_number(context *context, const document *node, double low, double high, double *value);
bool document_numbers(context *context, const document *list, double limit, double *values, size_t count);
bool document_index(context *context, const document *node, size_t count, uint32_t *index);

#endif
